// A failed call, in words, with another try where one could help.

import { button, byId, el, reveal } from "./dom.js";
import { counted } from "./format.js";

const BY_CODE = {
  conflict: "This conversation was changed from somewhere else at the same moment.",
  stale_revision: "That draft has changed since this preview, so nothing was done. Say “the draft” to see it.",
  action_dismissed: "That draft was dismissed, so nothing was sent.",
  action_not_found: "That draft is no longer waiting, so nothing was sent.",
  too_many_sessions: "The server holds as many of your conversations as it may.",
  overloaded: "The server is busy.",
  timeout: "The server took too long.",
};

export class Problem extends Error {
  /** With no `response`, the server was not reached. `body` is its problem document, if it sent one. */
  constructor(response, body) {
    super(inWords(response, body));
    this.code = body?.code;
    this.mayPass = !body || response.status >= 500 || response.status === 429 || this.code === "conflict";
  }
}

export function showProblem(problem, retry) {
  const again = problem.mayPass && button(".button", retry, "Try again");
  const note = el("div.note.problem", el("p", problem.message), again);
  byId("problem").replaceChildren(note);
  reveal(note);
  // The button that was pressed may be gone, and the focus with it.
  if (again && document.activeElement === document.body) again.focus();
}

export const clearProblem = () => byId("problem").replaceChildren();

function inWords(response, body) {
  if (!response) return "The server could not be reached.";
  if (body?.code === "rate_limited") {
    const wait = Number(response.headers.get("retry-after"));
    return `That was too many requests. Wait ${wait ? counted(wait, "second") : "a moment"}.`;
  }
  if (body?.detail) return BY_CODE[body.code] ?? `That did not work: ${body.detail}.`;
  return `The server's answer could not be read (status ${response.status}).`;
}
