// One conversation with the server, and the transcript that lets it outlast a reload.
// An entry of the transcript is `{reply, deed}`, where `deed` says what was pressed if nothing was said.

import * as api from "./api.js";
import { rewrite } from "./rewriting.js";
import { load, save } from "./store.js";

const MOST_KEPT = 40;
const DEEDS = { approve: "Approved", resend: "Sent again", dismiss: "Dismissed" };

export class Conversation {
  entries = [];
  #turnCount = 0;
  #unanswered = null;
  #hasSources;

  constructor(hasSources) {
    this.#hasSources = hasSources;
  }

  get replies() {
    return this.entries.map((entry) => entry.reply);
  }

  get #sessionId() {
    return this.entries.at(-1)?.reply.session_id;
  }

  /** Takes up the stored transcript, unless the session has expired or moved on: "the second one" would mislead. */
  async resume() {
    const kept = load("conversation");
    const sessionId = kept?.entries.at(-1).reply.session_id;
    if (!kept || Boolean(sessionId) !== this.#hasSources) return;
    if (sessionId && (await api.context(sessionId)).query_count !== kept.turnCount) return this.forget();
    [this.entries, this.#turnCount] = [kept.entries, kept.turnCount];
  }

  forget() {
    [this.entries, this.#turnCount] = [[], 0];
    save("conversation", null);
  }

  async say(query) {
    if (!this.#hasSources) return this.#keep({ reply: await rewrite(query, this.replies) });
    // A second try has the same id, so a turn whose reply was lost is not taken twice.
    if (this.#unanswered?.query !== query) this.#unanswered = { query, requestId: api.newRequestId() };
    return this.#keep({ reply: await api.ask(this.#sessionId, query, this.#unanswered.requestId) });
  }

  async removeChip({ text, label }) {
    return this.#keep({ reply: await api.removeChip(this.#sessionId, text), deed: `Removed “${label}”` });
  }

  async decide(action, decision) {
    const reply = await api.decide(this.#sessionId, action, decision);
    return this.#keep({ reply, deed: `${DEEDS[decision]} the ${action.action_type}` });
  }

  #keep(entry) {
    this.#unanswered = null;
    this.entries = [...this.entries, entry].slice(-MOST_KEPT);
    save("conversation", { entries: this.entries, turnCount: ++this.#turnCount });
    return entry;
  }
}
