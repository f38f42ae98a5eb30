// The only way that the page makes elements. A string child is always a text node, so data never becomes markup.

export const byId = (id) => document.getElementById(id);

/** `el("p.note", {dir: "auto"}, "text", child)`. False, null and empty attributes or children are left out. */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...parts.flat(Infinity).filter(isPresent));
  return element;
}

/** A button that does not hear the second click of a double click, which may land on whatever replaced the first. */
export function button(classes, onPress, ...parts) {
  const element = el(`button${classes}`, ...parts);
  element.type = "button";
  element.addEventListener("click", (event) => event.detail <= 1 && onPress(element));
  return element;
}

/** A fold-out whose contents are made when it is first opened. */
export function foldOut(classes, summary, contents) {
  const details = el(`details${classes}`, el("summary", summary));
  details.addEventListener("toggle", () => details.append(contents()), { once: true });
  return details;
}

export function reveal(element, block = "center") {
  element.scrollIntoView({ block });
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined && value !== "";
}
