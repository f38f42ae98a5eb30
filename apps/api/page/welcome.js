// What is loaded, and things to say about it.

import { button, byId, el } from "./dom.js";
import { counted } from "./format.js";

const MOST_NAMED = 4;

export function describeSources({ tables, documents }) {
  const named = tables.slice(0, MOST_NAMED).map((table) => counted(table.rows, table.singular, table.plural));
  const others = tables.length > MOST_NAMED && counted(tables.length - MOST_NAMED, "more table");
  const sources = [...named, others, documents && counted(documents.files, "document")].filter(Boolean);
  byId("sources").textContent = sources.join(" · ") || "No data loaded";
  byId("invitation").textContent = sources.length
    ? `Segue has ${new Intl.ListFormat("en-GB").format(sources)} loaded. Follow up as you would with a person.`
    : "No data is loaded, so Segue will not answer. Ask anything and follow it up, to see the follow-up rewritten " +
      "to stand alone. For answers, start it with --data, --docs or --demo vehicles.";
}

/** Each example may lean on those before it, so they are played from the first. */
export function showStarters(examples, play) {
  const starter = (example, at) => el("li", button(".starter", () => play(examples.slice(0, at + 1)), example));
  byId("starters").hidden = examples.length === 0;
  byId("starters").querySelector("ol").replaceChildren(...examples.map(starter));
}
