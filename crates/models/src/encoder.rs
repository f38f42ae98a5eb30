//! A BERT-like model in ONNX form, with its tokenizer.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use rten::{Model, ModelOptions, NodeId, Value};
use rten_text::tokenizer::{EncodeOptions, Tokenizer};
use segue_ports::ModelError;

use crate::LoadError;

/// What sentence encoders are trained on. The rest of a longer text is left out.
const MOST_TOKENS: usize = 256;

/// The tokenizer counts each "##" of a long word as text, and panics if that takes it past the end.
const PADDING: usize = 256;

/// The smaller first, in a flat folder or in a copy of a hub's repository.
const WEIGHTS: [&str; 4] = ["model_quantized.onnx", "onnx/model_quantized.onnx", "model.onnx", "onnx/model.onnx"];
const TOKENIZER: &str = "tokenizer.json";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelFiles {
    pub weights: PathBuf,
    pub tokenizer: PathBuf,
}

/// It blocks, and cannot leave its thread: give it to a [`Worker`](crate::Worker).
pub struct Encoder {
    model: Model,
    tokenizer: Tokenizer,
    ids: NodeId,
    output: NodeId,
}

impl ModelFiles {
    pub fn in_folder(folder: &Path) -> Result<Self, LoadError> {
        let find = |names: &[&str], wanted| {
            let found = names.iter().map(|name| folder.join(name)).find(|path| path.is_file());
            found.ok_or_else(|| LoadError::Missing { folder: folder.to_owned(), wanted })
        };
        Ok(Self { weights: find(&WEIGHTS, "model.onnx")?, tokenizer: find(&[TOKENIZER], TOKENIZER)? })
    }
}

impl Encoder {
    pub fn load(ModelFiles { weights, tokenizer }: &ModelFiles) -> Result<Self, LoadError> {
        let tokenizer = Tokenizer::from_file(tokenizer).map_err(|cause| invalid(tokenizer, cause))?;
        // Packing the weights would otherwise be most of the work on a short text.
        let model = ModelOptions::with_all_ops().prepack_weights(true).load_file(weights);
        let model = model.map_err(|cause| invalid(weights, cause))?;
        let ids = model.node_id("input_ids").map_err(|cause| invalid(weights, cause))?;
        let output = *model.output_ids().first().ok_or_else(|| invalid(weights, "it has no output"))?;
        let encoder = Self { model, tokenizer, ids, output };
        encoder.encode("a trial").map_err(|cause| invalid(weights, cause))?;
        Ok(encoder)
    }

    /// The model's first output: a row for each token.
    ///
    /// Texts are not batched, because a quantised model scales a batch as one, and each would change the others' rows.
    pub fn encode(&self, text: &str) -> Result<Vec<Vec<f32>>, ModelError> {
        let options = EncodeOptions { max_chunk_len: Some(MOST_TOKENS), overlap: 0 };
        let padded = format!("{text}{:PADDING$}", "");
        let encoded = self.tokenizer.encode(padded.as_str(), Some(options)).map_err(failed)?;
        let ids: Vec<_> = encoded.token_ids().iter().map(|id| id.cast_signed()).collect();
        let length = ids.len();
        let row = |values: Vec<i32>| Value::from_shape([1, length], values).map_err(failed);

        let mut inputs = vec![(self.ids, row(ids)?.into())];
        for (name, value) in [("attention_mask", 1), ("token_type_ids", 0)] {
            if let Some(input) = self.model.find_node(name) {
                inputs.push((input, row(vec![value; length])?.into()));
            }
        }
        let [output] = self.model.run_n(inputs, [self.output], None).map_err(failed)?;
        let ([_, _, width], values) = output.into_shape_vec::<f32, 3>().map_err(failed)?;
        Ok(values.chunks(width.max(1)).map(<[f32]>::to_vec).collect())
    }
}

fn invalid(file: &Path, cause: impl Display) -> LoadError {
    LoadError::Invalid { file: file.to_owned(), cause: cause.to_string() }
}

pub(crate) fn failed(cause: impl Display) -> ModelError {
    ModelError::Failed(cause.to_string())
}
