// The API key, and the form that asks for it.

import { byId, reveal } from "./dom.js";
import { load, save } from "./store.js";

let key = load("key");

export const authorization = () => (key ? { authorization: `Bearer ${key}` } : {});

/** Resolves once the user has given another key. */
export function askForKey() {
  const [form, input] = [byId("key"), byId("key-input")];
  byId("key-refusal").textContent = key ? "The server did not accept that key." : "";
  keep(null);
  form.hidden = false;
  reveal(form);
  input.focus();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      keep(input.value.trim());
      form.reset();
      form.hidden = true;
      resolve();
    };
  });
}

function keep(given) {
  key = given;
  save("key", given);
}
