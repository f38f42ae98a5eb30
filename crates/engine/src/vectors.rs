//! Sentences' vectors, remembered so that the model sees a schema's words once.

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use segue_ports::{Embedder, ModelError};

/// Two generations of this many take about 6 MB with the default model.
const GENERATION: usize = 2048;

type BySentence = HashMap<String, Arc<[f32]>>;

pub(crate) struct Vectors {
    embedder: Arc<dyn Embedder>,
    memory: Mutex<Memory>,
}

/// Forgets what has not been used for a whole generation.
#[derive(Default)]
struct Memory {
    recent: BySentence,
    older: BySentence,
}

impl Vectors {
    pub fn new(embedder: Arc<dyn Embedder>) -> Self {
        Self { embedder, memory: Mutex::default() }
    }

    pub async fn of(&self, sentences: Vec<String>) -> Result<BySentence, ModelError> {
        let (mut found, mut missing) = (BySentence::new(), Vec::new());
        for sentence in sentences {
            match self.memory().recall(&sentence) {
                Some(vector) => found.extend([(sentence, vector)]),
                None => missing.push(sentence),
            }
        }
        if !missing.is_empty() {
            let vectors = self.embedder.embed(&missing).await?;
            for (sentence, vector) in missing.into_iter().zip(vectors.into_iter().map(Arc::from)) {
                self.memory().keep(sentence.clone(), Arc::clone(&vector));
                found.insert(sentence, vector);
            }
        }
        Ok(found)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Memory {
    fn recall(&mut self, sentence: &str) -> Option<Arc<[f32]>> {
        if let Some((sentence, vector)) = self.older.remove_entry(sentence) {
            self.keep(sentence, vector);
        }
        self.recent.get(sentence).cloned()
    }

    fn keep(&mut self, sentence: String, vector: Arc<[f32]>) {
        if self.recent.len() >= GENERATION {
            self.older = mem::take(&mut self.recent);
        }
        self.recent.insert(sentence, vector);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_bounded_and_keeps_what_is_in_use() {
        let mut memory = Memory::default();
        memory.keep("in use".to_owned(), [1.0].into());
        for word in 0..GENERATION * 5 {
            memory.keep(word.to_string(), [0.0].into());
            assert!(memory.recall("in use").is_some());
        }
        assert!(memory.recall("0").is_none());
        assert!(memory.recent.len() + memory.older.len() <= 2 * GENERATION);
    }
}
