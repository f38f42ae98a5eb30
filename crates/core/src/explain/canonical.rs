//! The canonical question: the names, dates and quantities in the words, and what kind of question they ask.

use jiff::civil::Date;

use super::{Evidence, Excerpt};
use crate::lexicon::Role;
use crate::parse::Phrase;
use crate::tag::Mention;
use crate::term::{Period, Quantity, Term, Test};
use crate::{ClassName, FieldName, Reference, Target, Value, fold};

#[derive(Clone, Debug, PartialEq)]
pub struct Canonical {
    /// The words that were read.
    pub text: String,
    pub entities: Vec<EntityMention>,
    pub dates: Vec<DateMention>,
    pub units: Vec<UnitMention>,
    /// The question word, or `yes_no`.
    pub wh_role: Option<String>,
    /// `en`, or `und` if no word was understood.
    pub lang: &'static str,
}

/// Words that are values in the data, or that point at a record.
#[derive(Clone, Debug, PartialEq)]
pub struct EntityMention {
    pub words: Excerpt,
    pub class: ClassName,
    /// With none, `values` holds the id of the record that was pointed at.
    pub field: Option<FieldName>,
    pub values: Vec<Value>,
}

/// The first and last day, or a time of day twice, in ISO 8601. A day with no year is `--03-01`.
#[derive(Clone, Debug, PartialEq)]
pub struct DateMention {
    pub words: Excerpt,
    pub from: String,
    pub to: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitMention {
    pub words: Excerpt,
    pub number: f64,
    pub unit: Option<&'static str>,
}

const QUESTION_WORDS: [(Role, &str); 8] = [
    (Role::Count, "how_many"),
    (Role::HowMany, "how_many"),
    (Role::WhatAbout, "what_about"),
    (Role::Who, "who"),
    (Role::Which, "which"),
    (Role::What, "what"),
    (Role::Why, "why"),
    (Role::How, "how"),
];

impl Evidence<'_> {
    pub(super) fn canonical(&self, references: &[Reference], is_yes_or_no: bool) -> Canonical {
        let leaves = self.mentions(|_| false);
        let named = leaves.iter().filter_map(|mention| self.named(mention));
        let mut entities: Vec<_> = named.chain(references.iter().filter_map(pointed_at)).collect();
        entities.sort_by_key(|entity| entity.words.position);
        let asking = leaves.iter().find_map(|mention| self.question_word(mention));
        let (dates, units) = self.quantities();
        Canonical {
            text: self.text.to_owned(),
            entities,
            dates,
            units,
            wh_role: if is_yes_or_no { Some("yes_no".to_owned()) } else { asking },
            lang: if leaves.iter().all(|mention| mention.term.plays(Role::Stop)) { "und" } else { "en" },
        }
    }

    fn named(&self, mention: &Mention) -> Option<EntityMention> {
        let criterion = mention.term.criterion()?;
        let best = self.by_use(&criterion.candidates()).first()?.field;
        let wanted = criterion.values()?.options.iter().find(|option| option.field == best)?;
        Some(EntityMention {
            words: self.excerpt_of(mention),
            class: self.schema.classes[best.class].name.clone(),
            field: Some(self.schema.field(best).name.clone()),
            values: wanted.values.clone(),
        })
    }

    fn question_word(&self, mention: &Mention) -> Option<String> {
        match &mention.term {
            Term::Field(fields) if fields.vague => Some(fold(&self.excerpt_of(mention).text).replace(' ', "_")),
            // "Whose" inside a sentence opens a relative clause.
            term if term.plays(Role::Owning) && mention.start > 0 => None,
            term => QUESTION_WORDS.iter().find(|(role, _)| term.plays(*role)).map(|(_, word)| (*word).to_owned()),
        }
    }

    /// Each is taken from the smallest phrase that has it in its final form: "£20k", and not "20" or "under £20k".
    fn quantities(&self) -> (Vec<DateMention>, Vec<UnitMention>) {
        let is_smallest = |phrase: &Phrase| {
            let own = quantities(&phrase.mention);
            !own.is_empty() && phrase.parts.iter().all(|part| quantities(&part.mention) != own)
        };
        let (mut dates, mut units) = (Vec::new(), Vec::new());
        for mention in self.mentions(is_smallest).into_iter().filter(|one| !one.term.is_the_word_one()) {
            for quantity in quantities(mention) {
                let words = self.excerpt_of(mention);
                match quantity {
                    Quantity::Period(period) => dates.push(days(words, *period)),
                    Quantity::Clock(time) => {
                        let time = Value::Time(*time).to_string();
                        dates.push(DateMention { words, from: time.clone(), to: time });
                    }
                    Quantity::Figure(figure) => {
                        let is_amount = self.compared_with(figure.number).is_some_and(|field| !field.is_temporal());
                        match figure.year().filter(|_| !is_amount).and_then(|year| Period::years(year, 1)) {
                            Some(year) => dates.push(days(words, year)),
                            None => {
                                let unit = figure.unit.map(|unit| unit.name.as_str());
                                units.push(UnitMention { words, number: figure.number, unit });
                            }
                        }
                    }
                }
            }
        }
        (dates, units)
    }
}

fn quantities(mention: &Mention) -> &[Quantity] {
    match mention.term.criterion().map(|criterion| &criterion.test) {
        Some(Test::Amount(amount)) => &amount.quantities,
        _ => &[],
    }
}

fn days(words: Excerpt, period: Period) -> DateMention {
    let day =
        |day: Date| if period.has_year { day.to_string() } else { format!("--{:02}-{:02}", day.month(), day.day()) };
    DateMention { words, from: day(period.start), to: day(period.end.yesterday().unwrap_or(period.end)) }
}

fn pointed_at(reference: &Reference) -> Option<EntityMention> {
    let Some(Target::Record(entity)) = &reference.target else { return None };
    let words = Excerpt { text: reference.text.clone(), position: reference.position, length: reference.length };
    Some(EntityMention {
        words,
        class: entity.class.clone(),
        field: None,
        values: vec![Value::text(entity.id.as_str())],
    })
}
