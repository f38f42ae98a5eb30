// One turn: what was said, how it was read, and what came of it.

import { withPreviews } from "./actions.js";
import { canChart, chart } from "./chart.js";
import { button, byId, el } from "./dom.js";
import { counted, milliseconds, percent } from "./format.js";
import { link } from "./links.js";
import { passages, withCitations, withTables } from "./passages.js";
import { readReferences } from "./references.js";
import { foldEarlierLists, records, table } from "./table.js";
import { trace } from "./trace.js";

const METHODS = { local: "Resolved locally", llm: "Resolved by the LLM", unchanged: "Taken as said" };

export function appendTurn({ reply, deed }, controls) {
  const turns = byId("turns");
  // "Yes" and "more" answer the latest turn only.
  for (const stale of turns.querySelectorAll(".offers")) stale.remove();
  if (reply.result?.kind === "records" && reply.result.items.length > 1) foldEarlierLists(turns);

  const turn = el("article.turn", { tabindex: -1, "data-status": reply.status, "data-kind": reply.result?.kind });
  const { words, glosses, references } = readReferences(reply);
  const heading = deed ? [el("h2.deed", deed)] : [line("h2.said", words), glosses, reading(reply)];
  const prose = (text) => !onlyNames(text, reply.result) && line("p.reply", withCitations(text, reply, turn));
  const isQuoted = reply.result?.kind === "passages";
  const told = isQuoted ? withTables(reply.reply, prose) : withPreviews(reply, prose, controls.decide);
  const answer = [told, notes(reply), result(reply)];
  turn.append(el("header", heading), el("div.answer", answer, offers(reply, controls.say), !deed && trace(reply)));
  turns.append(turn);
  link(turn, deed ? [] : references);
  return turn;
}

/** Tells a screen reader the gist, and leaves tables to be explored. */
export function announce({ reply: { reply, resolution }, deed }) {
  const isRewritten = !deed && resolution.method !== "unchanged";
  byId("announcer").textContent = isRewritten ? `Understood as: ${resolution.resolved_query}. ${reply}` : reply;
}

/** Words that a later reference may point back to. */
function line(selector, words) {
  return el(selector, { dir: "auto" }, el("span.line", words));
}

/** A record's card has its name already. */
function onlyNames(text, result) {
  return result?.total === 1 && text === `${result.items[0]?.label}.`;
}

function reading({ resolution, display, status }) {
  const isRewritten = resolution.method !== "unchanged";
  const method = !isRewritten && status === "clarify" ? "Not sure" : METHODS[resolution.method];
  const measures = el(
    "p.measures",
    el("span.method", method ?? resolution.method),
    el("span.confidence", `${percent(resolution.confidence)} confidence`),
    el("span.time", milliseconds(display.time_ms), display.is_round_trip && " round trip"),
  );
  if (!isRewritten) return el("div.reading", measures);
  const standalone = line("p.standalone", resolution.resolved_query);
  return el("div.reading.rewritten", el("p.caption", "Standalone question"), measures, standalone);
}

function notes({ ignored, warnings }) {
  const unused = ignored.length > 0 && `Not used: ${ignored.map((word) => `“${word}”`).join(", ")}`;
  return [unused, ...warnings].filter(Boolean).map((text) => el("p.note", text));
}

function result({ result, display, status }) {
  if (result?.kind === "passages") return passages(result.items, status === "clarify");
  if (!display?.columns?.length) return null;
  if (result.kind === "records") return records(result, display.columns);
  return display.is_grouped && canChart(result) ? chart(result, display.columns) : table(display.columns);
}

/** Buttons for what could be said next. */
function offers({ clarification, relaxation, result }, say) {
  const offer = (label, words = label) => button(".button", () => say(words), label);
  const isPage = result?.kind === "records" && result.items.length > 0;
  const buttons = [
    ...(clarification?.options ?? []).map((option) => offer(option)),
    relaxation && offer(`Drop “${relaxation.dropped}” for ${counted(relaxation.total, "result")}`, "yes"),
    isPage && result.offset > 0 && offer("Previous page", "previous page"),
    isPage && result.offset + result.items.length < result.total && offer("Next page", "next page"),
  ].filter(Boolean);
  return buttons.length > 0 && el("div.offers", { role: "group", "aria-label": "Replies on offer" }, buttons);
}
