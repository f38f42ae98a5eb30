//! The `Embedder` port over the OpenAI-compatible `/embeddings` route.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use segue_ports::{Embedder, LlmError, ModelError};
use serde_json::{Value, json};

use super::endpoint::{Api, Endpoint};
use super::openai;
use super::service::{Exchange, Service};
use crate::Config;

const API: Api = Api { route: "/embeddings", longest_reply: 16 << 20, ..openai::CHAT };
/// The most that text-embeddings-inference takes by default. Hosted services take more.
const BATCH: usize = 32;
/// For one batch, with its retries. A local server may have to load the model first.
const DEADLINE: Duration = Duration::from_secs(15);

pub struct Embeddings {
    service: Arc<Service>,
    model: String,
    prefix: String,
    /// That of the first vector. Callers keep vectors, and compare them with later ones.
    width: Arc<OnceLock<usize>>,
}

struct Batch {
    model: String,
    inputs: Vec<String>,
    width: Arc<OnceLock<usize>>,
}

impl Embeddings {
    pub fn new(config: &Config, model: &str) -> Result<Self, String> {
        let service = Service::new(Endpoint::new(&API, &config.embedding, DEADLINE)?);
        Ok(Self { service, model: model.to_owned(), prefix: config.embedding_prefix.clone(), width: Arc::default() })
    }

    fn input(&self, text: &str) -> String {
        // OpenAI rejects the whole batch for one empty text.
        format!("{}{}", self.prefix, if text.is_empty() { " " } else { text })
    }
}

#[async_trait]
impl Embedder for Embeddings {
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, ModelError> {
        let mut vectors = Vec::with_capacity(texts.len());
        for texts in texts.chunks(BATCH) {
            let inputs = texts.iter().map(|text| self.input(text)).collect();
            let batch = Batch { model: self.model.clone(), inputs, width: Arc::clone(&self.width) };
            vectors.extend(self.service.call(batch).await.map_err(|error| match error {
                LlmError::Busy => ModelError::Busy,
                LlmError::CircuitOpen => ModelError::Unavailable,
                error => ModelError::Failed(error.to_string()),
            })?);
        }
        Ok(vectors)
    }
}

impl Exchange for Batch {
    type Answer = Vec<Vec<f32>>;

    fn request(&self) -> Value {
        json!({"model": self.model, "input": self.inputs})
    }

    fn read(&self, reply: &Value) -> Result<Self::Answer, LlmError> {
        let malformed = |fault: &str| LlmError::Malformed(fault.to_owned());
        let items = reply["data"].as_array().filter(|items| items.len() == self.inputs.len());
        let items = items.ok_or_else(|| malformed("it does not hold one vector for each text"))?;
        // Gemini leaves out an index of 0, and some servers leave out all.
        let indexed = (0..).zip(items).map(|(place, item)| (item["index"].as_u64().unwrap_or(place), item));
        let mut items: Vec<_> = indexed.collect();
        items.sort_by_key(|(index, _)| *index);
        if !items.iter().map(|(index, _)| *index).eq(0..items.len() as u64) {
            return Err(malformed("its indexes do not match the texts"));
        }
        let vectors: Option<Vec<_>> = items.iter().map(|(_, item)| unit_vector(&item["embedding"])).collect();
        let vectors = vectors.ok_or_else(|| malformed("a vector is not a list of numbers, or is all zeros"))?;
        let is_even = vectors.windows(2).all(|pair| pair[0].len() == pair[1].len());
        if !is_even || vectors.first().is_some_and(|first| first.len() != *self.width.get_or_init(|| first.len())) {
            return Err(malformed("its vectors differ in width"));
        }
        Ok(vectors)
    }
}

fn unit_vector(numbers: &Value) -> Option<Vec<f32>> {
    let numbers: Vec<f64> = numbers.as_array()?.iter().map(Value::as_f64).collect::<Option<_>>()?;
    let length = numbers.iter().map(|number| number * number).sum::<f64>().sqrt();
    length.is_normal().then(|| numbers.iter().map(|number| (number / length) as f32).collect())
}
