// The active filters, order and limit. Pressing one removes it.

import { button, byId, el } from "./dom.js";

export function showChips(chips, remove) {
  const item = (chip) => {
    const attributes = { "aria-label": `Remove ${chip.text}`, title: `Remove ${chip.text}`, "data-kind": chip.kind };
    return el("li", button(".chip", () => remove(chip), attributes, el("span", chip.text)));
  };
  byId("chips").replaceChildren(...chips.map(item));
}
