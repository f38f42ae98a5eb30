//! The ladder for free text: rules, the tagger, an LLM if the two are unsure, and last the original.

use segue_core::rewrite::{self, Exchange, Instructions, Rewrite, Speaker, Tagging, Window, stands_alone};
use segue_ports::{Message, ModelError, Role};

use crate::llm::paraphrase;
use crate::{Engine, Request, Warning};

/// A chain of fragments may need earlier questions tagged too. This bounds the time that takes.
const MOST_TAGGINGS: usize = 3;

pub(crate) struct Standalone {
    pub best: Rewrite,
    /// The rewrite that gave way to the original, which a search may yet bear out.
    pub unsure: Option<Rewrite>,
}

impl From<Rewrite> for Standalone {
    fn from(best: Rewrite) -> Self {
        Self { best, unsure: None }
    }
}

pub(crate) fn exchanges(messages: &[Message]) -> Vec<Exchange<'_>> {
    rewrite::exchanges(messages.iter().filter_map(|message| match message.role {
        Role::User => Some((Speaker::User, message.content.as_str())),
        Role::Assistant => Some((Speaker::Assistant, message.content.as_str())),
        Role::System => None,
    }))
}

impl Engine {
    pub(crate) async fn standalone(
        &self,
        request: &Request,
        earlier: &[Exchange<'_>],
        warnings: &mut Vec<Warning>,
    ) -> Standalone {
        let query = request.query.as_str();
        if earlier.is_empty() {
            return Rewrite::unchanged(query, 1.0).into();
        }
        let is_foreign = rewrite::is_foreign(query);
        let mut best = match is_foreign {
            true => Rewrite::unchanged(query, 0.0),
            false => self.rewrite_locally(query, earlier, warnings).await,
        };
        if best.clarification.is_some() {
            return best.into();
        }
        best.confidence = (best.confidence * 100.0).round() / 100.0;
        if !is_foreign && best.confidence >= self.policy.accept_confidence {
            return if best.is_unchanged() { Rewrite::unchanged(query, 1.0) } else { best }.into();
        }
        if let Some(llm) = self.llm_for(request) {
            match paraphrase(llm, Instructions::to_rewrite(query, earlier), query, earlier).await {
                // A weak model echoes whatever it is given, so an echo only confirms a query that looks complete.
                Ok(echo) if echo.text == query && !(best.is_unchanged() && (is_foreign || stands_alone(query))) => {}
                Ok(better) if better.confidence >= self.policy.min_confidence => {
                    return better.into_rewrite(query).into();
                }
                Ok(_) => {}
                Err(warning) => warnings.push(warning),
            }
        }
        if is_foreign || best.confidence < self.policy.min_confidence {
            warnings.push(if is_foreign { Warning::NotEnglish } else { Warning::Unsure });
            return Standalone { best: Rewrite::unchanged(query, best.confidence), unsure: Some(best) };
        }
        best.into()
    }

    async fn rewrite_locally(&self, query: &str, earlier: &[Exchange<'_>], warnings: &mut Vec<Warning>) -> Rewrite {
        let (mut taggings, mut failure) = (Vec::new(), None);
        loop {
            let window = match rewrite::rewrite(query, earlier, &taggings) {
                Ok(rewrite) => {
                    warnings.extend(failure.map(Warning::NoTagger));
                    return rewrite;
                }
                Err(window) => window,
            };
            let tagging = match taggings.len() < MOST_TAGGINGS && failure.is_none() {
                true => self.tag(&window).await.map_err(|error| failure = Some(error)).ok(),
                false => None,
            };
            taggings.push((window, tagging));
        }
    }

    async fn tag(&self, window: &Window) -> Result<Tagging, ModelError> {
        self.watch.timed("tagger", self.tagger.as_ref().ok_or(ModelError::Unavailable)?.tag(window)).await
    }
}
