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
  #hasSources;

  constructor(hasSources) {
    this.#hasSources = hasSources;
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

  async say(query, requestId) {
    const earlier = this.entries.map((entry) => entry.reply);
    const reply = await (this.#hasSources ? api.ask(this.#sessionId, query, requestId) : rewrite(query, earlier));
    return this.#keep({ reply });
  }

  async removeChip({ text }) {
    return this.#keep({ reply: await api.removeChip(this.#sessionId, text), deed: `Removed “${text}”` });
  }

  async decide(action, decision) {
    const reply = await api.decide(this.#sessionId, action, decision);
    return this.#keep({ reply, deed: `${DEEDS[decision]} the ${action.action_type}` });
  }

  #keep(entry) {
    this.entries = [...this.entries, entry].slice(-MOST_KEPT);
    save("conversation", { entries: this.entries, turnCount: ++this.#turnCount });
    return entry;
  }
}
