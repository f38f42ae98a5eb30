use std::ops::Range;
use std::sync::Arc;

use segue_core::rewrite::{Tagging, Tags, Window};
use segue_ports::{LlmError, ModelError, Prompt};

use super::{Adapted, Failure, async_trait};
use crate::Builder;
use crate::builder::EmbeddingChoice;

/// The last resort, where a local result is unsure. Segue checks what it says, and goes on without it if it fails.
#[async_trait]
pub trait Llm: Send + Sync + 'static {
    /// The whole answer as plain text. Segue sets it no deadline.
    async fn complete(&self, system: &str, user: &str) -> Result<String, Failure>;
}

/// Turns texts into vectors that are close where their meanings are.
#[async_trait]
pub trait Embedder: Send + Sync + 'static {
    /// Passages' vectors are cached under this, so it must change whenever they would.
    fn name(&self) -> String;

    /// One vector for each text, in order and all of one length. Segue scales them.
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure>;
}

/// Picks the words of a history that a follow-up in free text lacks, where no rule does.
#[async_trait]
pub trait Tagger: Send + Sync + 'static {
    /// `words` are the parts of the history that matter most, and then the follow-up.
    async fn tag(&self, words: &[Word<'_>]) -> Result<Restoration, Failure>;
}

/// What a [`Tagger`] reads.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Word<'a> {
    /// In lower case. It is empty for the mark that closes each message.
    pub text: &'a str,
    /// Counts the messages, and is odd for the assistant's. The follow-up has the highest.
    pub message: usize,
}

/// A [`Tagger`]'s verdict, in positions among the words that it read.
#[derive(Clone, Debug)]
pub struct Restoration {
    restored: Vec<usize>,
    replaced: Range<usize>,
    confidence: f64,
}

impl Restoration {
    /// The history's `restored` words go in place of the follow-up's `replaced` ones, or where that range starts if it
    /// is empty. With none restored, the follow-up is complete. `confidence` is from 0 to 1.
    pub fn new(restored: Vec<usize>, replaced: Range<usize>, confidence: f64) -> Self {
        Self { restored, replaced, confidence: if confidence.is_nan() { 0.0 } else { confidence.clamp(0.0, 1.0) } }
    }
}

impl Builder {
    /// Asks this LLM, and not one that the settings name.
    pub fn llm(mut self, llm: impl Llm) -> Self {
        self.plugged.llm = Some(Arc::new(Adapted(llm)));
        self
    }

    /// Matches words and passages by meaning with this model.
    pub fn embedder(mut self, embedder: impl Embedder) -> Self {
        let identity = format!("plugged {}", embedder.name());
        self.plugged.embedder = Some(EmbeddingChoice::of_service(Arc::new(Adapted(embedder)), identity));
        self
    }

    /// Rewrites free text with this model, and not the built-in one.
    pub fn tagger(mut self, tagger: impl Tagger) -> Self {
        self.plugged.tagger = Some(Arc::new(Adapted(tagger)));
        self
    }
}

#[async_trait]
impl<T: Llm> segue_ports::Llm for Adapted<T> {
    async fn complete(&self, prompt: &Prompt) -> Result<String, LlmError> {
        let answer = self.0.complete(&prompt.system, &prompt.user).await;
        let answer = answer.map_err(|failure| LlmError::Unreachable(failure.to_string()))?;
        Some(answer.trim().to_owned()).filter(|answer| !answer.is_empty()).ok_or(LlmError::Empty)
    }
}

#[async_trait]
impl<T: Embedder> segue_ports::Embedder for Adapted<T> {
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, ModelError> {
        let vectors = self.0.embed(texts).await.map_err(failed)?;
        if vectors.len() != texts.len() || vectors.iter().any(|vector| vector.len() != vectors[0].len()) {
            return Err(failed("it did not give one vector of one length for each text"));
        }
        let scaled = |vector: Vec<f32>| {
            let length = vector.iter().map(|part| part * part).sum::<f32>().sqrt();
            length.is_normal().then(|| vector.iter().map(|part| part / length).collect())
        };
        vectors.into_iter().map(scaled).collect::<Option<_>>().ok_or_else(|| failed("a vector is zero, or not finite"))
    }
}

#[async_trait]
impl<T: Tagger> segue_ports::Tagger for Adapted<T> {
    async fn tag(&self, Window(window): &Window) -> Result<Tagging, ModelError> {
        let words: Vec<_> = window.iter().map(|word| Word { text: &word.text, message: word.message }).collect();
        let Restoration { restored, replaced, confidence } = self.0.tag(&words).await.map_err(failed)?;
        let tags = |at: usize| Tags {
            is_chosen: restored.contains(&at),
            restored: restored.contains(&at).into(),
            dropped: replaced.contains(&at).into(),
            likeness: 0.0,
            gaps: (0..words.len()).map(|gap| (gap == replaced.start).into()).collect(),
            leads: vec![1.0],
            tails: vec![1.0],
            ranks: vec![1.0],
        };
        let no_link: Arc<[String]> = [String::new()].into();
        Ok(Tagging { confidence, words: (0..words.len()).map(tags).collect(), leads: no_link.clone(), tails: no_link })
    }
}

fn failed(cause: impl ToString) -> ModelError {
    ModelError::Failed(cause.to_string())
}
