// Marks each reference in the user's own words, and says beneath them what it was taken to mean.

import { el } from "./dom.js";

const HUES = 3;

export function readReferences({ resolution, display }) {
  const references = resolution.references.map((reference, at) => {
    const referent = display?.referents[at] ?? { label: null, records: [] };
    const hue = referent.label === null ? "none" : at % HUES;
    return { ...reference, ...referent, hue, gloss: gloss(reference, referent, hue) };
  });
  const glosses = references.length > 0 && el("ul.glosses", references.map((it) => el("li", it.gloss)));
  return { words: marked(resolution.original_query, references), glosses, references };
}

/** Of references that overlap, the first is marked. Each one that is gets its `mark`. */
function marked(text, references) {
  // Positions count Unicode scalar values, where a string's own indices count UTF-16 units.
  const scalars = [...text];
  const parts = [];
  let done = 0;
  for (const reference of references.toSorted((a, b) => a.position - b.position)) {
    const end = reference.position + reference.length;
    const words = scalars.slice(reference.position, end).join("");
    if (reference.position < done || !words || words !== reference.reference_text) continue;
    reference.mark = el("mark", { "data-hue": reference.hue }, words);
    parts.push(scalars.slice(done, reference.position).join(""), reference.mark);
    done = end;
  }
  return [...parts, scalars.slice(done).join("")];
}

function gloss({ reference_text, type }, { label, records }, hue) {
  const isEllipsis = type === "Implicit" && records.length === 0;
  const parts = [
    el("span.words", reference_text || "…"),
    el("span.unseen", isEllipsis ? " builds on " : " means "),
    el("span.arrow", { "aria-hidden": "true" }, isEllipsis ? "builds on" : "→"),
    el("span.referent", label ?? "nothing yet"),
  ];
  return el(label === null ? "span.gloss" : "button.gloss", { "data-hue": hue }, parts);
}
