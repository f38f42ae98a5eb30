// With no data loaded there is nothing to answer from, but a follow-up can still be made to stand alone.

import { resolve } from "./api.js";

export const EXAMPLES = ["What is the minimum wage in Spain?", "and in Norway?", "Who sets it?"];

/** Rewrites `query` after the `earlier` replies, and gives the outcome the shape of a conversation's reply. */
export async function rewrite(query, earlier) {
  const history = earlier.map((reply) => ({ role: "user", content: reply.resolution.resolved_query }));
  const started = performance.now();
  const found = await resolve(query, history);
  const references = found.resolvedReferences;
  return {
    reply: found.clarification?.question ?? (history.length ? "" : "Now ask a follow-up that leans on this question."),
    resolution: {
      original_query: found.originalQuery,
      resolved_query: found.resolvedQuery,
      confidence: found.confidence,
      method: found.method,
      references: references.map((reference) => ({ ...reference, reference_text: reference.referenceText })),
    },
    ignored: found.ignored,
    warnings: found.warnings,
    display: {
      time_ms: performance.now() - started,
      is_round_trip: true,
      chips: [],
      referents: references.map((reference) => ({ label: reference.resolvedValue, records: [] })),
    },
  };
}
