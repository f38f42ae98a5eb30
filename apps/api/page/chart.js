// A bar for each group. It is a table underneath, so a screen reader gets the figures.

import { el } from "./dom.js";

/** The latest date of each group, say, has no length to draw. */
export const canChart = ({ rows }) => rows.some(([, value]) => typeof value === "number");

/** A question that would draw a chart, if the latest list has figures and a column whose values repeat. */
export function chartQuestion(replies) {
  const list = replies.findLast(({ result }) => result?.kind === "records" && result.items.length > 1);
  const columns = list?.display.columns.filter(({ role }) => role === "asked" || role === "plain") ?? [];
  const repeats = ({ cells }) => new Set(cells).size > 1 && new Set(cells).size <= cells.length / 2;
  const groups = columns.find((column) => !column.is_figures && repeats(column));
  const figures = columns.find((column) => column.is_figures && column.role === "asked");
  return groups && figures && `average ${figures.heading} by ${groups.heading}`.toLowerCase();
}

export function chart({ rows }, [groups, figures]) {
  const values = rows.map(([, value]) => (typeof value === "number" ? value : null));
  // The scale takes in zero, so that lengths compare and negative bars run the other way.
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const share = (length) => `${(100 * length) / (high - low || 1)}%`;

  const bar = (value) => {
    const element = el(value < 0 ? "div.bar.negative" : "div.bar");
    Object.assign(element.style, { marginLeft: share(Math.min(value, 0) - low), width: share(Math.abs(value)) });
    return element;
  };
  const row = (value, at) =>
    el(
      "tr",
      el("th", { scope: "row" }, groups.cells[at]),
      el("td.track", { "aria-hidden": "true" }, el("div", value !== null && bar(value))),
      el("td.figures", value === null ? el("span.quiet", "no figure") : figures.cells[at]),
    );
  const head = el(
    "tr",
    el("th", { scope: "col" }, groups.heading),
    el("td", { "aria-hidden": "true" }),
    el("th.figures", { scope: "col" }, figures.heading),
  );
  const grid = el("table", { "aria-label": `${figures.heading} by ${groups.heading}` });
  grid.append(el("thead", head), el("tbody", values.map(row)));
  grid.style.setProperty("--zero", share(-low));
  return el("div.card.chart", grid);
}
