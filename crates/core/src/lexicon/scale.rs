//! Gradable adjectives, from `lexicon/adjectives.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::phrases::Phrases;
use crate::Direction;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ScaleEntry {
    rising: Phrases,
    falling: Phrases,
    measures: Vec<String>,
    pub open: bool,
    pub follows: bool,
    pub judges: bool,
    pub figure: bool,
    pub counts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Plain,
    Comparative,
    Superlative,
}

pub(crate) static SCALES: LazyLock<Vec<ScaleEntry>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        scale: Vec<ScaleEntry>,
    }
    super::read::<File>(include_str!("../../lexicon/adjectives.toml")).scale
});

impl ScaleEntry {
    /// Each form of each adjective, with the end of the scale that it points to.
    pub fn adjectives(&self) -> impl Iterator<Item = (String, Grade, Direction)> {
        let ends = [(&self.rising, Direction::Ascending), (&self.falling, Direction::Descending)];
        let adjectives = ends.into_iter().flat_map(|(phrases, end)| phrases.iter().map(move |forms| (forms, end)));
        adjectives.flat_map(|(forms, end)| {
            let graded = forms.split(' ').zip([Grade::Plain, Grade::Comparative, Grade::Superlative]);
            graded.filter(|(form, _)| *form != "-").map(move |(form, grade)| (form.replace('_', " "), grade, end))
        })
    }

    /// The concepts of each tier, with the way that each goes as the scale rises.
    pub fn tiers(&self) -> impl Iterator<Item = impl Iterator<Item = (&str, Direction)>> {
        self.measures.iter().map(|tier| {
            tier.split(' ').map(|name| match name.strip_prefix('-') {
                Some(name) => (name, Direction::Descending),
                None => (name, Direction::Ascending),
            })
        })
    }

    /// Whether this is "more" and "less" and the like, which measure nothing of their own.
    pub fn is_bare(&self) -> bool {
        self.measures.is_empty()
    }
}

impl PartialEq for ScaleEntry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
