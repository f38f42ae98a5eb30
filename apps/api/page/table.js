// Records and tables, from the server's columns of text.

import { button, el } from "./dom.js";

/** So many rows of an earlier list stay in sight. */
const FOLDED_ROWS = 3;
/** A longer cell is cut to a few lines until it is opened. */
const LONG_CELL = 90;

export function records({ type, total, items }, columns) {
  const identities = items.map(({ id }) => ({ "data-id": id, "data-type": type }));
  if (total === 1) return record(identities[0], columns);
  // Each page counts from 1, as "the second one" and "#2" do.
  const places = { heading: "#", role: "place", cells: items.map((_, at) => String(at + 1)) };
  // What the question was about comes first, where a narrow screen shows it.
  const isLeading = ({ role }) => role === "label" || role === "asked";
  return table([places, ...columns.toSorted((a, b) => isLeading(b) - isLeading(a))], identities);
}

export function table(columns, identities = []) {
  const rowHeadings = columns.find((column) => column.role !== "place");
  const looks = (column) => ({ "data-role": column.role, class: column.is_figures && "figures" });
  const cell = (column, at) =>
    column === rowHeadings
      ? el("th", { scope: "row", ...looks(column) }, contents(column.cells[at]))
      : el("td", looks(column), contents(column.cells[at]));
  const row = (_, at) => el("tr", identities[at] ?? {}, columns.map((column) => cell(column, at)));
  const head = el("tr", columns.map((column) => el("th", { scope: "col", ...looks(column) }, column.heading)));
  const grid = el("table", el("thead", head), el("tbody", columns[0].cells.map(row)));
  // It takes the focus so that the arrow keys can scroll it.
  return el("div.card.grid", el("div.scroller", { tabindex: 0, role: "group", "aria-label": "Results" }, grid));
}

/** Once a newer list is what "the second one" counts in, the earlier ones need little room. */
export function foldEarlierLists(turns) {
  for (const grid of turns.querySelectorAll(".grid:not(.earlier)")) {
    const rows = [...grid.querySelectorAll("tr[data-id]")];
    grid.classList.add("earlier");
    if (rows.length <= FOLDED_ROWS + 1) continue;
    for (const row of rows.slice(FOLDED_ROWS)) row.classList.add("folded");
    const unfold = (pressed) => {
      for (const row of rows) row.classList.remove("folded");
      grid.querySelector(".scroller").focus({ preventScroll: true });
      pressed.remove();
    };
    grid.append(button(".unfold", unfold, `Show all ${rows.length} rows`));
  }
}

function record(identity, [label, ...fields]) {
  const field = ({ heading, cells: [text] }) =>
    el("div", { class: text.length > 30 && "wide" }, el("dt", heading), el("dd", contents(text)));
  return el("div.card.record", el("h3", identity, label.cells[0]), el("dl", fields.map(field)));
}

function contents(text) {
  if (!text) return el("span.quiet", { role: "img", "aria-label": "missing" }, "–");
  if (text.length <= LONG_CELL) return text;
  const toggle = (pressed) => (pressed.ariaExpanded = pressed.ariaExpanded !== "true");
  return button(".long", toggle, { "aria-expanded": "false" }, el("span", text));
}
