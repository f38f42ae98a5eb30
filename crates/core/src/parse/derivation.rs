//! How a reading came about: the phrases of its cover, each with those that a rule composed it from.

use super::chart::{self, Chart};
use crate::tag::{Context, Mention};
use crate::text::Token;

/// A mention's place in the chart, and those of its parts. It is small, since every mention carries one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lineage {
    /// Its index among the phrases that end where it does.
    pub slot: u16,
    /// The end and the slot of each.
    parts: [Option<(u16, u16)>; 3],
}

#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub mention: Mention,
    /// None if the tagger found it.
    pub parts: Vec<Phrase>,
}

impl Lineage {
    pub(super) fn of<'a>(mentions: impl Iterator<Item = &'a Mention>) -> Self {
        let mut parts = [None; 3];
        parts.iter_mut().zip(mentions).for_each(|(part, one)| *part = Some((one.end as u16, one.lineage.slot)));
        Self { slot: 0, parts }
    }
}

/// The cover behind the reading that [`parse`](super::parse) gives at this index. Parsing is deterministic, so the
/// chart is made again here, and an ordinary turn need not keep it.
pub(crate) fn derivation(tokens: &[Token], mentions: Vec<Mention>, context: Context, reading: usize) -> Vec<Phrase> {
    let chart = chart::compose(tokens.len(), mentions, context);
    let readings = super::readings(&chart, tokens, context);
    let cover = readings.get(reading).into_iter().flat_map(|(cover, _)| &cover.phrases);
    cover.map(|mention| unfold(mention, &chart)).collect()
}

fn unfold(mention: &Mention, chart: &Chart) -> Phrase {
    let places = mention.lineage.parts.into_iter().flatten();
    let parts = places.filter_map(|(end, slot)| chart.0.get(usize::from(end))?.get(usize::from(slot)));
    Phrase { mention: mention.clone(), parts: parts.map(|part| unfold(part, chart)).collect() }
}
