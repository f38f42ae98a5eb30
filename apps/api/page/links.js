// Ties a reference to where its referent came up: the rows light up, and a thread runs to them down the margin.

import { byId, el, reveal } from "./dom.js";

const turns = byId("turns");
/** Those of the latest turn, which show unless another is pointed at. */
let latest = [];
let shown = [];

new ResizeObserver(() => show(shown)).observe(turns);

export function link(turn, references) {
  const resolved = references.filter((reference) => reference.label !== null);
  latest = resolved.map((reference) => ({ ...reference, sources: sourcesOf(reference, turn) }));
  for (const tie of latest) {
    for (const handle of [tie.mark, tie.gloss].filter(Boolean)) {
      handle.onpointerenter = handle.onfocus = () => show([tie]);
      handle.onpointerleave = handle.onblur = () => show(latest);
      handle.onclick = () => {
        show([tie]);
        if (tie.sources.length) reveal(tie.sources[0]);
      };
    }
    // A row that was referred to stays in sight when its list is folded.
    if (tie.sources.length === 1) tie.sources[0].classList.add("kept");
  }
  show(latest);
}

/** The rows of the records in the nearest turn that has them all; else the nearest words that hold the referent. */
function sourcesOf({ records, label }, turn) {
  const earlier = [...turns.querySelectorAll(".turn")].filter((other) => other !== turn).reverse();
  const isMeant = ({ dataset }) => records.some(({ id, type }) => dataset.id === id && dataset.type === type);
  for (const other of records.length ? earlier : []) {
    const rows = [...other.querySelectorAll("[data-id]")].filter(isMeant);
    if (rows.length === records.length) return rows;
  }
  const lines = earlier.flatMap((other) => [...other.querySelectorAll(".line")]);
  const naming = lines.find((line) => line.textContent.toLowerCase().includes(label.toLowerCase()));
  const lastAnswer = earlier.find((other) => other.dataset.kind)?.querySelector(".reply .line, .record h3");
  return [naming ?? lastAnswer].filter(Boolean);
}

function show(ties) {
  shown = ties.filter((tie) => tie.gloss.isConnected);
  for (const thread of turns.querySelectorAll(".thread")) thread.remove();
  for (const source of turns.querySelectorAll("[data-meant]")) delete source.dataset.meant;
  for (const { sources, gloss, hue } of shown) {
    for (const source of sources) source.dataset.meant = hue;
    if (sources.length) turns.append(thread(sources[0], gloss, hue));
  }
}

function thread(source, gloss, hue) {
  const origin = turns.getBoundingClientRect().top;
  const [from, to] = [source, gloss].map((element) => {
    const { top, height } = element.getBoundingClientRect();
    return top - origin + Math.min(height / 2, 20);
  });
  const line = el("div.thread", { "data-hue": hue });
  Object.assign(line.style, { top: `${from}px`, height: `${to - from}px` });
  return line;
}
