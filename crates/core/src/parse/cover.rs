//! Finds the best-scoring sequences of phrases that do not overlap.

use super::chart::Chart;
use crate::Schema;
use crate::rank::Feature;
use crate::tag::Mention;
use crate::term::{Referent, Term};

const BEAM: usize = 10;
/// Resolution can take no more than about this from a reading, so one further behind cannot win.
const MARGIN: f32 = 1.2;

/// Tokens that no phrase covers are unexplained.
#[derive(Clone, Default)]
pub(super) struct Cover<'a> {
    pub phrases: Vec<&'a Mention>,
    pub score: f32,
}

pub(super) fn best<'a>(chart: &'a Chart, schema: &Schema) -> Vec<Cover<'a>> {
    let mut beams = vec![vec![Cover::default()]];
    for (end, phrases) in chart.0.iter().enumerate().skip(1) {
        let is_plain_word = |phrase: &Mention| matches!(phrase.term, Term::Word(_)) && phrase.start + 1 == end;
        let unexplained = (!phrases.iter().any(is_plain_word)).then_some((end - 1, None));
        let steps = phrases.iter().map(|phrase| (phrase.start, Some(phrase))).chain(unexplained);
        let mut extended: Vec<_> = steps
            .flat_map(|(start, phrase)| beams[start].iter().map(move |cover| (cover, phrase)))
            .map(|(cover, phrase)| {
                (cover, phrase, cover.score + phrase.map_or(0.0, |phrase| standing_alone(phrase, schema)))
            })
            .collect();
        extended.sort_by(|a, b| b.2.total_cmp(&a.2));
        let floor = extended.first().map_or(0.0, |best| best.2) - MARGIN;
        let kept = extended.into_iter().take(BEAM).take_while(|(.., score)| *score >= floor);
        let beam = kept.map(|(cover, phrase, score)| Cover {
            phrases: cover.phrases.iter().copied().chain(phrase).collect(),
            score,
        });
        beams.push(beam.collect());
    }
    beams.pop().unwrap_or_default()
}

fn standing_alone(phrase: &Mention, schema: &Schema) -> f32 {
    let is_loose_end = match &phrase.term {
        Term::Word(roles) => roles.is_fragment(),
        Term::BoundBefore(_) | Term::BoundAfter(_) | Term::Unit(_) | Term::Multiplier(_) | Term::HalfDay(_) => true,
        Term::OwnField(_) => return 0.0,
        word @ Term::Criterion(_) => word.is_the_word_one(),
        Term::Degree(degree) => degree.is_idle() || degree.measures_nothing(schema),
        Term::Referent(Referent::Described(description)) => description.criteria.is_empty(),
        _ => false,
    };
    let tokens = (phrase.end - phrase.start) as f32;
    phrase.score + Feature::LooseEnd.when(is_loose_end) * tokens.min(2.0)
}
