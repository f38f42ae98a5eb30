//! The rewriter's tagger, which `training/` makes and which is compiled in.

use std::sync::Arc;

use async_trait::async_trait;
use rten::{Model, ModelOptions, Value};
use rten_text::models::{WordPiece, WordPieceOptions};
use rten_text::pre_tokenizers;
use rten_text::tokenizer::{Tokenizer, TokenizerOptions};
use segue_core::fold;
use segue_core::rewrite::{Tagging, Tags, Window, WindowWord};
use segue_ports::{ModelError, Tagger};

use crate::Worker;
use crate::encoder::failed;

static WEIGHTS: &[u8] = include_bytes!("../tagger/tagger.onnx");
const PIECES: &str = include_str!("../tagger/pieces.txt");
const LEADS: &str = include_str!("../tagger/leads.txt");
const TAILS: &str = include_str!("../tagger/tails.txt");

const OUTPUTS: [&str; 9] =
    ["confidence", "chosen", "restored", "dropped", "likeness", "gaps", "leads", "tails", "ranks"];
const UNKNOWN: i32 = 100;
const OPENING: i32 = 101;
const CLOSING: i32 = 102;
const PIECES_PER_WORD: usize = 5;
/// Past this, rare words lose their last pieces, so that no text takes much longer than another.
const MOST_PIECES: usize = 140;

pub struct LocalTagger(Worker<Result<Network, ModelError>>);

struct Network {
    model: Model,
    tokenizer: Tokenizer,
    leads: Arc<[String]>,
    tails: Arc<[String]>,
}

impl LocalTagger {
    /// Returns at once. The model is loaded when it is first used.
    pub fn new() -> Self {
        Self(Worker::new(|| Some(Network::load())))
    }

    /// Starts loading it, so that the first follow-up does not wait.
    pub fn wake(&self) {
        self.0.wake();
    }
}

impl Default for LocalTagger {
    fn default() -> Self {
        Self::new()
    }
}

#[async_trait]
impl Tagger for LocalTagger {
    async fn tag(&self, window: &Window) -> Result<Tagging, ModelError> {
        let Window(words) = window.clone();
        self.0.run(move |network| network.as_ref().map_err(Clone::clone)?.tag(&words)).await?
    }
}

impl Network {
    fn load() -> Result<Self, ModelError> {
        let model = ModelOptions::with_all_ops().prepack_weights(true).load_static_slice(WEIGHTS).map_err(failed)?;
        let pieces =
            WordPiece::from_vocab(PIECES.lines().map(Into::into).zip(0..).collect(), WordPieceOptions::default());
        let tokenizer = Tokenizer::new(pieces, TokenizerOptions::default())
            .with_pre_tokenizer(Box::new(pre_tokenizers::Bert::new()));
        let lines = |text: &str| text.lines().map(str::to_owned).collect();
        Ok(Self { model, tokenizer, leads: lines(LEADS), tails: lines(TAILS) })
    }

    fn tag(&self, words: &[WindowWord]) -> Result<Tagging, ModelError> {
        let node = |name| self.model.node_id(name).map_err(failed);
        let mut inputs = Vec::new();
        for (name, row) in self.inputs(words) {
            inputs.push((node(name)?, Value::from_shape([1, row.len()], row).map_err(failed)?.into()));
        }
        let outputs = OUTPUTS.into_iter().map(node).collect::<Result<Vec<_>, _>>()?;
        let mut outputs = self.model.run(inputs, &outputs, None).map_err(failed)?.into_iter();
        let mut next = || outputs.next().ok_or_else(|| failed("an output is missing"));

        let (_, confidence) = next()?.into_shape_vec::<f32, 1>().map_err(failed)?;
        let mut tags = vec![Tags::default(); words.len()];
        let figures: [fn(&mut Tags, f32); 4] = [
            |tags, it| tags.is_chosen = it > 0.5,
            |tags, it| tags.restored = it,
            |tags, it| tags.dropped = it,
            |tags, it| tags.likeness = it,
        ];
        for set in figures {
            let (_, values) = next()?.into_shape_vec::<f32, 2>().map_err(failed)?;
            tags.iter_mut().zip(values).for_each(|(tags, value)| set(tags, value));
        }
        let lists: [fn(&mut Tags) -> &mut Vec<f32>; 4] =
            [|tags| &mut tags.gaps, |tags| &mut tags.leads, |tags| &mut tags.tails, |tags| &mut tags.ranks];
        for list in lists {
            let ([.., width], values) = next()?.into_shape_vec::<f32, 3>().map_err(failed)?;
            tags.iter_mut().zip(values.chunks(width.max(1))).for_each(|(tags, row)| *list(tags) = row.to_vec());
        }
        let confidence = confidence.first().copied().unwrap_or_default().into();
        Ok(Tagging { confidence, words: tags, leads: Arc::clone(&self.leads), tails: Arc::clone(&self.tails) })
    }

    /// As `training/rewriter/batches.py` makes them.
    fn inputs(&self, words: &[WindowWord]) -> [(&'static str, Vec<i32>); 6] {
        let own: Vec<_> = words.iter().map(|word| self.pieces(&word.text)).collect();
        let fits = |most: &usize| own.iter().map(|pieces| pieces.len().min(*most)).sum::<usize>() <= MOST_PIECES;
        let most = (2..=PIECES_PER_WORD).rev().find(fits).unwrap_or(1);

        let message = |word: &WindowWord| word.message as i32;
        let (first, last) = (words.first().map_or(0, message), words.last().map_or(0, message));
        let (mut pieces, mut messages, mut casings, mut starts) = (vec![OPENING], vec![first], vec![0], Vec::new());
        for (word, own) in words.iter().zip(own) {
            starts.push(pieces.len() as i32);
            pieces.extend(own.into_iter().take(most));
            messages.resize(pieces.len(), message(word));
            casings.resize(pieces.len(), word.casing.into());
        }
        [
            ("pieces", pieces),
            ("piece_messages", messages),
            ("piece_casings", casings),
            ("first_pieces", starts),
            ("ages", words.iter().map(|word| last - message(word)).collect()),
            ("keys", words.iter().map(|word| word.key as i32).collect()),
        ]
    }

    fn pieces(&self, word: &str) -> Vec<i32> {
        if word.is_empty() {
            return vec![CLOSING];
        }
        // The first pieces do not depend on the end of a very long word.
        let plain = fold(&word[..word.floor_char_boundary(40)]);
        let encoded = self.tokenizer.encode(plain.as_str(), None);
        let pieces = encoded.map(|encoded| encoded.token_ids().iter().map(|id| id.cast_signed()).collect::<Vec<_>>());
        pieces.ok().filter(|pieces| !pieces.is_empty()).unwrap_or_else(|| vec![UNKNOWN])
    }
}
