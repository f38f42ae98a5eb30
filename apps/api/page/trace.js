// What each stage made of a turn, and how long it took.

import { el, foldOut } from "./dom.js";
import { counted, milliseconds, percent } from "./format.js";

/** For each stage of the server's trace: its title, and its lines. */
const STAGES = {
  canonical_question: [
    "Tagging",
    ({ entities, dates, units }) => [
      ...entities.map(({ text, type, field }) => `${text} → ${field ? `${type}.${field}` : type}`),
      ...dates.map(({ text }) => `${text} → a date`),
      ...units.map(({ text, number, unit }) => `${text} → ${number} ${unit ?? ""}`),
    ],
  ],
  parse_tree: ["Parse tree", ({ text }) => [text]],
  mappings: [
    "Mappings",
    ({ words }) => words.map(({ text, kind, target, score }) => `${text} → ${kind} ${target} (${score.toFixed(2)})`),
  ],
  resolution: [
    "Resolution",
    ({ decision, reading, readings }) => [reading ? `${decision}, from reading ${reading} of ${readings}` : decision],
  ],
  logical_form: [
    "Logical form",
    ({ atoms, whereNot }) => [...atoms, ...whereNot.map((negated) => `not ${[negated].flat().join(", ")}`)],
  ],
  datascript: ["DataScript", ({ query }) => [query.replace(" :where ", "\n :where\n  ").replaceAll("] [", "]\n  [")]],
  execution: ["Execution", ({ queries }) => queries.map(({ query, found }) => `${query} → ${found}`)],
  graph_context: ["Graph context", ({ entities }) => entities.map(neighbourhood)],
};

export function trace(reply) {
  return foldOut(".trace", "Trace", () => {
    const stages = Object.entries(STAGES).map(([name, [title, lines]]) => {
      const made = reply.trace?.[name];
      return made && stage(title, lines(made), made.time_ms);
    });
    const json = foldOut("", "The whole reply as JSON", () => el("pre", JSON.stringify(reply, null, 2)));
    return el("div.card", el("dl", references(reply.resolution), searches(reply.retrieval), stages), json);
  });
}

function stage(title, lines, time) {
  const name = el("dt", title, time !== undefined && el("span.quiet", milliseconds(time)));
  return el("div", name, el("dd", lines.filter(Boolean).join("\n") || el("span.quiet", "nothing")));
}

function references({ references, context_used = [] }) {
  const lines = references.map(({ reference_text, type, rule }) => `${reference_text}: ${type}, by the rule ${rule}`);
  return stage("References", [...lines, context_used.length > 0 && `read: ${context_used.join(", ")}`]);
}

function searches(retrieval) {
  const line = ({ query, strategy, quality, chance }) => `${query} (${strategy}) → ${quality}, ${percent(chance)}`;
  return retrieval && stage("Searches", retrieval.attempts.map(line));
}

function neighbourhood({ label, type, relations }) {
  const around = relations.map(({ relation, count }) => `; ${relation}: ${counted(count, "record")}`);
  return `${label} (${type})${around.join("")}`;
}
