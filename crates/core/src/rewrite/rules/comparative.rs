//! The item at one end of a scale, by the quantities that the answer gave: "faster", "most expensive".

use crate::Direction;
use crate::lexicon::{Entry, GRAMMAR, Grade, PROSE};
use crate::rewrite::answer::{Item, Quantity, quantities};
use crate::rewrite::words::{Word, split};

pub(super) struct Extreme {
    /// As `prose.toml` writes them.
    dimensions: &'static str,
    is_highest: bool,
}

impl Extreme {
    /// The extreme that the words start with, and how many words say so.
    pub fn read(words: &[Word]) -> Option<(Self, usize)> {
        let is_less = words.first()?.is_any(&["less", "least"]);
        let length = 1 + usize::from(is_less || words[0].is_any(&["more", "most"]));
        let is_one = words.get(length).is_some_and(|next| next.is_any(&["one", "ones"]));
        // "Higher-capacity" compares as "higher" does.
        let adjective = words.get(length - 1)?.folded.split('-').next()?;
        GRAMMAR.entries(adjective).iter().find_map(|entry| {
            let &Entry::Adjective { scale, grade, end } = entry else { return None };
            let is_on_scale = |entry: &Entry| matches!(entry, Entry::Adjective { scale: own, .. } if *own == scale);
            let (_, dimensions) =
                PROSE.scales.iter().find(|(word, _)| GRAMMAR.entries(word).iter().any(is_on_scale))?;
            let compares = length > 1 || grade != Grade::Plain || is_one;
            compares.then_some((Self { dimensions, is_highest: (end == Direction::Ascending) != is_less }, length))
        })
    }

    /// Nothing is picked where the items share no dimension of the scale, or where two tie.
    pub fn pick(&self, items: Vec<Item>) -> Option<Vec<Item>> {
        let measured: Vec<_> = items.iter().map(|item| quantities(&split(&item.text))).collect();
        let unknown = || measured.iter().flatten().filter(|it| !it.is_known && it.dimension != "x");
        let tiers = self.dimensions.split(' ').flat_map(|tier| match tier {
            "*" => unknown().map(|quantity| quantity.dimension.as_str()).collect(),
            named => vec![named],
        });
        let winner = tiers.into_iter().find_map(|tier| {
            let (dimension, is_turned) = tier.strip_prefix('-').map_or((tier, false), |dimension| (dimension, true));
            let sign = if self.is_highest == is_turned { 1.0 } else { -1.0 };
            let size = |own: &[Quantity]| own.iter().find(|it| it.dimension == dimension).map(|it| sign * it.size);
            let mut sizes: Vec<_> =
                measured.iter().enumerate().filter_map(|(at, own)| Some((size(own)?, at))).collect();
            sizes.sort_by(|one, other| one.0.total_cmp(&other.0));
            if let [best, next, ..] = sizes[..] { Some((best.0 < next.0).then_some(best.1)) } else { None }
        });
        items.into_iter().nth(winner??).map(|item| vec![item])
    }
}
