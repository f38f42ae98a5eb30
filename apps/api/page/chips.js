// The active filters, order and limit. Pressing one removes it.

import { button, byId, el } from "./dom.js";

export function showChips(replies, remove) {
  const latest = replies.findLast((reply) => reply.display);
  const item = ({ text, kind }, at) => {
    const label = (kind === "condition" && byNames(latest.query.conditions[at], latest.query.type, replies)) || text;
    const attributes = { "aria-label": `Remove ${label}`, title: `Remove ${label}`, "data-kind": kind };
    return el("li", button(".chip", () => remove({ text, label }), attributes, el("span", label)));
  };
  byId("chips").replaceChildren(...(latest?.display.chips ?? []).map(item));
}

/** "Acme Joinery" in place of "id C01", if the condition lists records whose names have come up. */
function byNames(condition, type, replies) {
  const known = replies.flatMap(({ result, actions = [] }) => [
    ...(result?.type === type ? result.items : []),
    ...actions.map((action) => action.target_entity).filter((target) => target?.type === type),
  ]);
  const names = (condition.not ?? condition).ids?.map((id) => known.find((record) => record.id === id)?.label);
  return names?.every(Boolean) && `${condition.not ? "other than " : ""}${names.join(" or ")}`;
}
