//! Asks the LLM for a standalone question. Over records, the same parser then reads it as it would the user's own.

use segue_core::rewrite::{Exchange, Flaw, Instructions, Paraphrase};
use segue_core::{Decision, Reason, Resolution, State};
use segue_ports::{Llm, Prompt};

use crate::catalogue::Enquiry;
use crate::{Engine, EngineError, Request, Warning};

pub(crate) async fn paraphrase(
    llm: &dyn Llm,
    Instructions { task, case }: Instructions,
    query: &str,
    earlier: &[Exchange<'_>],
) -> Result<Paraphrase, Warning> {
    let reply = llm.complete(&Prompt { system: task.to_owned(), user: case }).await.map_err(Warning::LlmFailed)?;
    Paraphrase::check(&reply, query, earlier).map_err(Warning::LlmRejected)
}

impl Engine {
    pub(crate) fn llm_for(&self, request: &Request) -> Option<&dyn Llm> {
        self.llm.as_deref().filter(|_| !request.skips_llm)
    }
}

impl Enquiry<'_> {
    /// The resolution of the LLM's words if `local` is unsure and they read better, or else `local`.
    pub(crate) async fn second_opinion(
        &mut self,
        llm: Option<&dyn Llm>,
        local: Resolution,
        state: &State,
        warnings: &mut Vec<Warning>,
    ) -> Result<Resolution, EngineError> {
        let (schema, policy) = (self.resolver.domain.schema(), self.resolver.policy);
        let is_unsure = local.confidence < policy.accept_confidence && is_open_to_rewriting(&local);
        let Some(llm) = llm.filter(|_| is_unsure && !schema.classes.is_empty()) else { return Ok(local) };

        let turns = state.turns.iter().map(|turn| Exchange::new(&turn.resolved_query, &turn.summary));
        let (earlier, query): (Vec<_>, _) = (turns.collect(), local.original.as_str());
        if earlier.is_empty() && !segue_core::rewrite::is_foreign(query) {
            return Ok(local);
        }
        let graph = self.graph_context(state).await;
        let instructions = Instructions::to_rewrite(query, &earlier).over_records(schema, &graph);
        let warning = match paraphrase(llm, instructions, query, &earlier).await {
            Ok(paraphrase) if paraphrase.text == query => return Ok(local),
            // With no clerk, the LLM's words can neither prepare an action nor approve one.
            Ok(paraphrase) => match self.resolve(&paraphrase.text, state, None).await? {
                second if is_clearer(&second, &local) => return Ok(paraphrase.into_rewrite(query).answered_by(second)),
                _ => Warning::LlmRejected(Flaw::IsNoClearer),
            },
            Err(warning) => warning,
        };
        warnings.push(warning);
        Ok(local)
    }
}

/// A tie or a place past the end is for the user to settle, and so is all that concerns an action.
fn is_open_to_rewriting(local: &Resolution) -> bool {
    match &local.decision {
        Decision::Ask(_) => true,
        Decision::Clarify(asking) => {
            matches!(asking.reason, Reason::NotUnderstood | Reason::NoReferent | Reason::NoBaseline)
        }
        _ => false,
    }
}

fn is_clearer(second: &Resolution, local: &Resolution) -> bool {
    let ignores_no_other = second.ignored.iter().all(|word| local.ignored.contains(word));
    let gains = second.confidence > local.confidence || second.ignored.len() < local.ignored.len();
    second.question().is_some() && ignores_no_other && gains
}
