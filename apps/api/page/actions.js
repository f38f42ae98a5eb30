// Previews of emails, tasks, meetings and messages, with the buttons that decide them.

import { button, el } from "./dom.js";

const STATES = {
  prepared: "Waiting for you",
  dispatched: "Dispatched",
  dismissed: "Dismissed",
  failed: "Failed",
  unknown: "Outcome unknown",
  superseded: "See below",
};

/** The states that can still be decided, each with its way forward. */
const APPROVALS = {
  prepared: ["Approve", "approve"],
  failed: ["Try sending again", "approve"],
  unknown: ["Send again, even if it arrived", "resend"],
};

/** The reply's words, with a card in place of each preview that they quote. */
export function withPreviews({ reply, actions = [] }, prose, decide) {
  const parts = [];
  let rest = reply;
  for (const action of actions) {
    const at = rest.indexOf(action.preview);
    const needsCard = at >= 0 || action.state in APPROVALS;
    retireCards(action.id, needsCard ? "superseded" : action.state);
    if (!needsCard) continue;
    const [before, after] = at < 0 ? [rest, ""] : [rest.slice(0, at), rest.slice(at + action.preview.length)];
    parts.push(before.trim() && prose(before.trim()), card(action, decide));
    rest = after;
  }
  return [...parts, rest.trim() && prose(rest.trim())];
}

function card(action, decide) {
  const [label, decision] = APPROVALS[action.state] ?? [];
  const buttons = decision && [
    button(".button.primary", () => decide(action, decision), label),
    button(".button", () => decide(action, "dismiss"), "Dismiss"),
  ];
  const name = `${action.action_type}: ${action.subject}`;
  return el(
    "div.card.action",
    { role: "group", "aria-label": name, "data-action": action.id, "data-state": action.state },
    el("div.action-head", el("h3.caption", action.action_type), el("span.state", STATES[action.state] ?? action.state)),
    preview(action.preview),
    action.error && el("p.note.problem", action.error),
    buttons && el("div.decisions", buttons),
  );
}

/** All of it is shown as it is, since it is what will be sent. Its first lines say to whom and when. */
function preview(text) {
  const [envelope, ...body] = text.split("\n\n");
  return el("div.preview", el("p.envelope", envelope), body.length > 0 && el("p", { dir: "auto" }, body.join("\n\n")));
}

/** Only the latest preview of an action can be decided. */
function retireCards(id, state) {
  for (const earlier of document.querySelectorAll(".action:has(.decisions)")) {
    if (earlier.dataset.action !== id) continue;
    earlier.querySelector(".decisions").remove();
    earlier.querySelector(".state").textContent = STATES[state] ?? state;
    earlier.dataset.state = state;
  }
}
