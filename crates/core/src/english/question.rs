//! A complete question in words: the standalone form of a follow-up.

use super::listed;
use super::query::Wording;
use crate::{Class, Direction, FieldName, Measure, Output, Pick, Projection, Query, Question, Schema, Statistic, fold};

impl Schema {
    pub(crate) fn word_question(&self, question: &Question) -> String {
        let wording = Wording { schema: self, for_people: false };
        let set = wording.set(&question.set, true);
        let Some(class) = self.class(&question.set.class) else { return set };
        let subject = match (&question.subject, &question.ask.pick) {
            (Some(entity), _) if fold(&entity.label).contains(&fold(entity.id.as_str())) => entity.label.clone(),
            (Some(entity), _) => format!("{} ({})", entity.label, entity.id),
            (None, Some(pick)) => format!("the {} with the {} among {set}", class.singular, class.word_pick(pick)),
            (None, None) => set,
        };
        match (&question.ask.output, &question.set.projection) {
            (Output::List, Projection::Records(page)) if page.offset > 0 => {
                format!("{subject}, from number {}", page.offset + 1)
            }
            (Output::List, _) => subject,
            (Output::Comparison, _) => format!("Compare {subject}"),
            (Output::Leader(by, measure, direction), _) => {
                let extreme = if *direction == Direction::Ascending { "lowest" } else { "highest" };
                format!(
                    "Which {} has the {extreme} {}, for {subject}?",
                    class.words_for(by),
                    class.word_measure(measure)
                )
            }
            (Output::Record, _) => format!("Tell me about {subject}"),
            (Output::Properties(fields), _) => {
                let names: Vec<_> = fields.iter().map(|field| class.words_for(field).to_owned()).collect();
                format!("What is the {} of {subject}?", listed(&names, "and"))
            }
            (Output::Whether(tests), _) if tests.iter().any(|test| test.field().is_none()) => {
                let those = wording.set(&Query { conditions: tests.clone(), ..Query::all(class.name.clone()) }, true);
                let is_one = question.subject.is_some() || question.ask.pick.is_some();
                format!("{} {subject} among the {those}?", if is_one { "Is" } else { "Are all" })
            }
            (Output::Whether(tests), _) => {
                let tests: Vec<_> = tests.iter().map(|test| wording.condition(Some(class), test)).collect();
                let is_one = question.subject.is_some() || question.ask.pick.is_some();
                format!("{} {subject} have {}?", if is_one { "Does" } else { "Do all" }, listed(&tests, "and"))
            }
            (Output::Measure(Measure::Count), _) => format!("How many {subject} are there?"),
            (Output::Measure(measure), _) => format!("What is the {} of {subject}?", class.word_measure(measure)),
            (Output::Group(by, measure), _) => {
                format!("What is the {} by {}, for {subject}?", class.word_measure(measure), class.words_for(by))
            }
        }
    }
}

impl Class {
    fn words_for<'a>(&'a self, field: &'a FieldName) -> &'a str {
        self.field(field).map_or(field.as_str(), |field| &field.caption)
    }

    /// "Lowest price", "2nd latest year".
    pub(crate) fn word_pick(&self, pick: &Pick) -> String {
        let is_time = self.field(&pick.order.field).is_some_and(|field| field.is_temporal());
        let extreme = match (pick.order.direction, is_time) {
            (Direction::Ascending, false) => "lowest",
            (Direction::Descending, false) => "highest",
            (Direction::Ascending, true) => "earliest",
            (Direction::Descending, true) => "latest",
        };
        let place = pick.rank.saturating_add(1);
        let suffix = if (11..=13).contains(&(place % 100)) {
            "th"
        } else {
            ["th", "st", "nd", "rd"].get(place % 10).unwrap_or(&"th")
        };
        let rank = if place == 1 { String::new() } else { format!("{place}{suffix} ") };
        let words = self.words_for(&pick.order.field);
        format!("{rank}{extreme} {}", words.trim_start_matches("highest ").trim_start_matches("lowest "))
    }

    pub(crate) fn word_measure(&self, measure: &Measure) -> String {
        let Measure::Of(statistic, field) = measure else { return format!("number of {}", self.plural) };
        let name = self.words_for(field);
        let kind = match statistic {
            Statistic::Distinct => {
                return format!("number of different {}", crate::text::plural(&crate::lexicon::singular(name)));
            }
            Statistic::Sum => "total",
            Statistic::Average => "average",
            Statistic::Minimum => "lowest",
            Statistic::Maximum => "highest",
            Statistic::LowerQuartile => "lower quartile",
            Statistic::Median => "median",
            Statistic::UpperQuartile => "upper quartile",
        };
        if name.starts_with(kind) { name.to_owned() } else { format!("{kind} {name}") }
    }
}
