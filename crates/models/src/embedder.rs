//! Sentence vectors: the mean of an encoder's rows, scaled to length 1.

use async_trait::async_trait;
use segue_ports::{Embedder, ModelError};

use crate::source::LazyEncoder;
use crate::{HubFile, HubModel, Report, Source};

/// all-MiniLM-L6-v2 (Apache-2.0), with 8-bit weights: a quarter of the size, and about as good at matching words.
pub const MINI_LM: HubModel = HubModel {
    repository: "Xenova/all-MiniLM-L6-v2",
    weights: HubFile {
        path: "onnx/model_quantized.onnx",
        bytes: 22_972_370,
        sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
    tokenizer: HubFile {
        path: "tokenizer.json",
        bytes: 711_661,
        sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
};

pub struct LocalEmbedder(LazyEncoder);

impl LocalEmbedder {
    /// Returns at once. The model is loaded when it is first used.
    pub fn new(source: Source, report: Report) -> Self {
        Self(LazyEncoder::new(source, report))
    }
}

#[async_trait]
impl Embedder for LocalEmbedder {
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, ModelError> {
        let (worker, texts) = (self.0.worker()?, texts.to_vec());
        worker.run(move |encoder| texts.iter().map(|text| Ok(pooled(&encoder.encode(text)?))).collect()).await?
    }
}

fn pooled(rows: &[Vec<f32>]) -> Vec<f32> {
    let mut sum = vec![0.0; rows.first().map_or(0, Vec::len)];
    for row in rows {
        sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
    }
    let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    sum.iter().map(|value| value / length).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pooling_gives_the_mean_direction() {
        assert_eq!(pooled(&[vec![1.0, 4.0], vec![2.0, 0.0]]), [0.6, 0.8]);
        assert_eq!(pooled(&[vec![0.0]]), [0.0]);
    }
}
