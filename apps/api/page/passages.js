// Passages of the documents, and the citations that lead to them.

import { button, el, reveal } from "./dom.js";
import { counted } from "./format.js";
import { table } from "./table.js";

/** A document's table arrives as rows of cells between bars, with a rule under the first. */
const BARRED_TABLE = /(^\|.*\|\n\|[-:| ]+\|(?:\n\|.*\|$)+)/m;

export function passages(items, areOnlyClosest) {
  const cards = items.map((item, at) => passage(item, at + 1));
  const cited = cards.filter((_, at) => items[at].cited);
  const others = cards.filter((card) => !cited.includes(card));
  const summary = counted(others.length, areOnlyClosest || !cited.length ? "close passage" : "more passage");
  return [cited, others.length > 0 && el("details.others", el("summary", summary), others)];
}

/** The text, with each `[1]` that names a cited passage of this turn as a button. */
export function withCitations(text, { result }, turn) {
  if (result?.kind !== "passages") return text;
  return text.split(/(\[\d+\])/).map((part) => {
    const number = /^\[(\d+)\]$/.exec(part)?.[1];
    if (!result.items[number - 1]?.cited) return part;
    const visit = () => {
      const card = turn.querySelector(`.passage[data-number="${Number(number)}"]`);
      reveal(card);
      card.focus({ preventScroll: true });
    };
    return button(".citation", visit, { "aria-label": `Passage ${number}` }, number);
  });
}

/** Words from a document, with its tables drawn. `prose` lays out the rest. */
export function withTables(text, prose) {
  return text.split(BARRED_TABLE).map((part, at) => (at % 2 ? drawn(part) : part.trim() && prose(part.trim())));
}

function drawn(barred) {
  const [headings, , ...rows] = barred.split("\n").map((row) => row.slice(1, -1).split(/(?<!\\)\|/));
  const width = Math.max(...[headings, ...rows].map((row) => row.length));
  const column = (_, at) => ({ heading: headings[at]?.trim(), cells: rows.map((row) => row[at]?.trim()) });
  return table(Array.from({ length: width }, column));
}

function passage({ title, headings, text, document, source }, number) {
  const isWebPage = source === "external" && /^https?:\/\//i.test(document);
  const origin = isWebPage ? el("a", { href: document, target: "_blank", rel: "noreferrer" }, document) : document;
  const place = [title, ...headings].filter(Boolean).join(" › ");
  const paragraphs = (words) => words.split(/\n{2,}/).map((paragraph) => el("p", paragraph));
  return el(
    "figure.card.passage",
    { tabindex: -1, "data-number": number },
    el("figcaption", el("span.citation", String(number)), el("strong", place), el("cite", origin)),
    el("blockquote", { dir: "auto" }, withTables(text, paragraphs)),
  );
}
