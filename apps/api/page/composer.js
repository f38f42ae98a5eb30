// Where the user types, and the suggestion beside it.

import { button, byId, el } from "./dom.js";

const input = byId("utterance");
let say;

export function openComposer(onSay) {
  say = onSay;
  byId("dock").hidden = false;
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) say(input.value.trim());
  };
}

/** Words stay in the box until they are answered, so a failure loses nothing. */
export function clearComposer(answered) {
  if (input.value.trim() === answered) input.value = "";
}

export function suggest(query, isUnderWay) {
  const offer = query && button(".suggestion", () => say(query), el("span.quiet", "Try "), query);
  byId("next").replaceChildren(offer ?? "");
  input.placeholder = isUnderWay ? "Ask a follow-up…" : "Ask a question…";
}

/** On a touch screen that would raise a keyboard over the answer, so there `instead` gets the focus. */
export function focusComposer(instead) {
  const isTouch = matchMedia("(pointer: coarse)").matches && document.activeElement !== input;
  (isTouch ? instead : input)?.focus({ preventScroll: true });
}
