//! Answers about one record: the record itself, its properties, or a yes or no.

use super::{Answering, Reply};
use crate::english::{capitalised, listed};
use crate::{Condition, FieldName, Needs, Outcome, Output, Pick, Query, Record, Records, Value};

impl<'a> Answering<'a> {
    pub(super) fn winner(&self, pick: &Pick) -> Result<Option<&'a Record>, Needs> {
        Ok(self.facts.records(&pick.winner_of(&self.question.set))?.items.first())
    }

    pub(super) fn about_record(&self, record: &Record) -> Result<Reply, Needs> {
        let record = &self.with_figures(record)?;
        let label = capitalised(&record.entity.label);
        let whole = || {
            let records = Records { total: 1, items: vec![record.clone()] };
            Outcome::Records { class: self.class.name.clone(), offset: 0, records }
        };
        let (words, result) = match (&self.question.ask.output, &self.question.ask.pick) {
            (Output::Properties(fields), _) => {
                let words = format!("{label}: {}.", self.properties(record, fields.iter()));
                match &fields[..] {
                    [only] => (words, Outcome::Value { field: Some(only.clone()), value: record.get(only).clone() }),
                    _ => (words, whole()),
                }
            }
            (Output::Whether(tests), _) => {
                let itself = Query::of_ids(record.entity.class.clone(), vec![record.entity.id.clone()]);
                let itself = Query { figures: self.question.set.figures.clone(), ..itself };
                let holds = self.facts.count(&tests.iter().cloned().fold(itself, Query::and))? > 0;
                let mut tested: Vec<_> = tests.iter().filter_map(Condition::field).collect();
                tested.dedup();
                let evidence = if tested.is_empty() {
                    String::new()
                } else {
                    format!(" {label}: {}.", self.properties(record, tested.into_iter()))
                };
                (
                    format!("{}{evidence}", if holds { "Yes." } else { "No." }),
                    Outcome::Value { field: None, value: Value::Bool(holds) },
                )
            }
            (_, Some(pick)) => {
                let figure = self
                    .class
                    .field(&pick.order.field)
                    .map(|field| field.show(record.get(&field.name)))
                    .unwrap_or_default();
                (format!("{label} has the {}: {figure}.", self.class.word_pick(pick)), whole())
            }
            (_, None) => (format!("{label}."), whole()),
        };
        Ok(Reply { words, result: Some(result), focus: Some(record.entity.clone()), relaxation: None })
    }

    /// The record with each figure that the question asks about.
    fn with_figures(&self, record: &Record) -> Result<Record, Needs> {
        let mut record = record.clone();
        for field in self.question.ask.fields().into_iter().filter_map(|name| self.class.field(name)) {
            if !record.fields.iter().any(|(name, _)| *name == field.name) {
                let value = self.facts.value_of(&record.entity, field, &self.question.set)?;
                record.fields.push((field.name.clone(), value));
            }
        }
        Ok(record)
    }

    fn properties<'f>(&self, record: &Record, fields: impl Iterator<Item = &'f FieldName>) -> String {
        let statement = |name: &FieldName| {
            let field = self.class.field(name)?;
            Some(match record.get(name) {
                Value::Null => format!("no {} is recorded", field.caption),
                Value::Bool(_) | Value::List(_) => format!("{}: {}", field.caption, field.show(record.get(name))),
                value => format!("the {} is {}", field.caption, field.show(value)),
            })
        };
        listed(&fields.filter_map(statement).collect::<Vec<_>>(), "and")
    }
}
