// Calls to the server. Addresses are relative to this file, so the page works under any prefix.

import { askForKey, authorization } from "./key.js";
import { Problem } from "./problems.js";

/** Longer than the server's own limit, so that its explanation comes first. */
const PATIENCE_MS = 90_000;

let timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;

export const describeData = () => call("v2/data");

export const context = (sessionId) => call(`v2/conversation/context?session_id=${encodeURIComponent(sessionId)}`);

export const resolve = (query, history) => call("v1/query/resolve", { query, history });

export const removeChip = (session_id, text) =>
  call("v2/conversation/filters", { session_id, remove_chips: [text], display: true });

/** It names the revision that was previewed, so that a draft that has changed since is not sent. */
export const decide = (session_id, { id, revision }, decision) =>
  call("v2/conversation/action", { session_id, action_id: id, revision, decision });

export async function ask(session_id, query, request_id) {
  const body = { session_id, query, request_id, timezone, explain: true, display: true };
  try {
    return await call("v2/conversation/query", body);
  } catch (problem) {
    // The browser may name a zone that the server has not heard of.
    if (problem.code !== "invalid_timezone" || !timezone) throw problem;
    timezone = undefined;
    return ask(session_id, query, request_id);
  }
}

/** `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function call(route, body) {
  const response = await fetch(new URL(`../api/${route}`, import.meta.url), {
    method: body ? "POST" : "GET",
    headers: { ...authorization(), ...(body && { "content-type": "application/json" }) },
    body: JSON.stringify(body),
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => Promise.reject(new Problem()));
  if (response.status === 401) return askForKey().then(() => call(route, body));
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Problem(response, answer);
}
