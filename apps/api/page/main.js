// Wires the page together. One call is under way at a time, so nothing is said to a reply that has not been seen.

import { describeData } from "./api.js";
import { chartQuestion } from "./chart.js";
import { showChips } from "./chips.js";
import { clearComposer, focusComposer, openComposer, suggest } from "./composer.js";
import { Conversation } from "./conversation.js";
import { byId, reveal } from "./dom.js";
import { clearProblem, showProblem } from "./problems.js";
import { EXAMPLES } from "./rewriting.js";
import { announce, appendTurn } from "./turn.js";
import { describeSources, showStarters } from "./welcome.js";

let conversation;
let examples;
let isBusy = false;

/** What the page's buttons can do. */
const controls = {
  say: (query) =>
    takeTurn(async () => {
      const entry = await conversation.say(query);
      clearComposer(query);
      return entry;
    }),
  removeChip: (chip) => takeTurn(() => conversation.removeChip(chip)),
  decide: (action, decision) => takeTurn(() => conversation.decide(action, decision)),
};

async function start() {
  const data = await describeData();
  const hasSources = data.tables.length > 0 || data.documents !== null;
  examples = hasSources ? data.examples : EXAMPLES;
  conversation = new Conversation(hasSources);
  await conversation.resume();

  describeSources(data);
  showStarters(examples, play);
  openComposer(controls.say);
  byId("restart").onclick = restart;
  showTranscript();
}

function restart() {
  if (isBusy) return;
  conversation.forget();
  clearProblem();
  showTranscript();
  byId("announcer").textContent = "A new conversation has started.";
}

async function play(queries) {
  for (const query of queries) {
    if (!(await controls.say(query))) return;
  }
}

function takeTurn(call) {
  return attempt(async () => {
    const entry = await call();
    const turn = appendTurn(entry, controls);
    announce(entry);
    settleOn(turn);
  });
}

/** Resolves to whether the work was done. */
async function attempt(work) {
  if (isBusy) return false;
  setBusy(true);
  clearProblem();
  try {
    await work();
    return true;
  } catch (problem) {
    showProblem(problem, () => attempt(work));
    return false;
  } finally {
    setBusy(false);
  }
}

function setBusy(is) {
  isBusy = is;
  byId("turns").ariaBusy = is;
}

function showTranscript() {
  byId("turns").replaceChildren();
  settleOn(conversation.entries.map((entry) => appendTurn(entry, controls)).at(-1));
}

/** Brings the rest of the page into line with the latest turn, or with there being none. */
function settleOn(turn) {
  const { replies } = conversation;
  const step = examples.indexOf(replies.at(-1)?.resolution.original_query);
  byId("welcome").hidden = Boolean(turn);
  showChips(replies, controls.removeChip);
  suggest(step < 0 ? undefined : (examples[step + 1] ?? chartQuestion(replies)), Boolean(turn));
  focusComposer(turn);
  reveal(turn ?? document.body, "start");
}

attempt(start);
