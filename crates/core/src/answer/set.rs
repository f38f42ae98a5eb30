//! Answers about a whole set: a page of it, a figure, grouped figures, or a yes or no.

use super::{Answering, Reply};
use crate::english::{capitalised, figure, listed};
use crate::value::tidy;
use crate::{
    Answer, Condition, Direction, FieldName, Formula, Measure, Needs, Outcome, Output, Page, Projection, Query,
    Statistic, Value,
};

/// A table of groups is cut to this many rows.
const MOST_GROUPS: usize = 100;

impl Answering<'_> {
    pub(super) fn about_set(&self) -> Result<Reply, Needs> {
        match &self.question.ask.output {
            Output::Measure(measure) => self.figure(measure),
            Output::Group(by, measure) => self.groups(by, measure),
            Output::Leader(by, measure, direction) => self.leader(by, measure, *direction),
            Output::Comparison => self.side_by_side(),
            Output::Whether(tests) => self.whether_all(tests),
            Output::List | Output::Record | Output::Properties(_) => self.page(),
        }
    }

    fn page(&self) -> Result<Reply, Needs> {
        let set = &self.question.set;
        let records = self.facts.records(set)?;
        if records.total == 0 {
            return self.nothing();
        }
        let offset = if let Projection::Records(page) = set.projection { page.offset } else { 0 };
        let part = match (offset, records.items.len()) {
            (0, all) if all == records.total => String::new(),
            (0, first) => format!(" Here are the first {first}."),
            (_, count) => {
                format!(" Here are numbers {} to {}.", figure(offset as f64 + 1.0), figure((offset + count) as f64))
            }
        };
        let focus = records.items.first().filter(|_| records.total == 1).map(|only| only.entity.clone());
        let words = match focus.as_ref().filter(|_| self.schema.is_by_name(set)) {
            Some(only) => format!("{}.", capitalised(&only.label)),
            None => format!("{}.{part}", self.schema.word_count(records.total, set)),
        };
        let result = Outcome::Records { class: set.class.clone(), offset, records: records.clone() };
        Ok(Reply { words, result: Some(result), focus, relaxation: None })
    }

    fn figure(&self, measure: &Measure) -> Result<Reply, Needs> {
        let set = &self.question.set;
        let value = self.facts.measure(set, measure.clone())?;
        let value = value
            .as_number()
            .filter(|number| number.fract() != 0.0)
            .map_or(value, |number| Value::Number(tidy(number)));
        let (field, words) = match measure {
            Measure::Count => {
                (None, format!("{}.", self.schema.word_count(value.as_number().unwrap_or(0.0) as usize, set)))
            }
            Measure::Of(statistic, name) => {
                let field = self.class.field(name).filter(|_| *statistic != Statistic::Distinct);
                let shown = field.map_or_else(|| value.to_string(), |field| field.show(&value));
                let words =
                    format!("The {} of {} is {shown}.", self.class.word_measure(measure), self.schema.show_set(set));
                (field.map(|field| field.name.clone()), words)
            }
        };
        let is_empty = value == Value::Null || (*measure == Measure::Count && value == Value::Number(0.0));
        let reply = if is_empty { self.nothing()? } else { Reply { words, ..Reply::default() } };
        Ok(Reply { result: Some(Outcome::Value { field, value }), ..reply })
    }

    fn groups(&self, by: &FieldName, measure: &Measure) -> Result<Reply, Needs> {
        let query = self.question.set.project(Projection::Group(by.clone(), measure.clone()));
        let Answer::Groups(groups) = self.facts.answer(&query)? else { return self.nothing() };
        let mut groups = groups.clone();
        let field = self.class.field(by);
        // Years keep their own order; names are more use with the greatest first.
        if field.is_some_and(|field| !field.is_ordered() && !matches!(field.formula, Some(Formula::Month(_)))) {
            groups.sort_by(|a, b| b.1.as_number().unwrap_or(f64::MIN).total_cmp(&a.1.as_number().unwrap_or(f64::MIN)));
        }
        let columns =
            vec![field.map_or_else(|| by.to_string(), |field| field.caption.clone()), self.class.word_measure(measure)];
        let cut = if groups.len() > MOST_GROUPS {
            format!(" Here are the first {MOST_GROUPS} of {}.", figure(groups.len() as f64))
        } else {
            String::new()
        };
        let words = format!(
            "{} by {}, for {}.{cut}",
            capitalised(&columns[1]),
            columns[0],
            self.schema.show_set(&self.question.set)
        );
        let rows = groups.into_iter().take(MOST_GROUPS).map(|(group, figure)| vec![group, figure]).collect();
        let measured = match measure {
            Measure::Of(statistic, field) if *statistic != Statistic::Distinct => Some(field.clone()),
            _ => None,
        };
        let (class, formats) = (self.class.name.clone(), vec![Some(by.clone()), measured]);
        Ok(Reply { words, result: Some(Outcome::Table { class, columns, formats, rows }), ..Reply::default() })
    }

    fn leader(&self, by: &FieldName, measure: &Measure, direction: Direction) -> Result<Reply, Needs> {
        let query = self.question.set.project(Projection::Group(by.clone(), measure.clone()));
        let Answer::Groups(groups) = self.facts.answer(&query)? else { return self.nothing() };
        let figures = groups.iter().filter_map(|(_, figure)| figure.as_number());
        let (extreme, best) = if direction == Direction::Ascending {
            ("lowest", figures.reduce(f64::min))
        } else {
            ("highest", figures.reduce(f64::max))
        };
        let Some(best) = best else { return self.nothing() };
        let leaders: Vec<_> = groups
            .iter()
            .filter(|(_, figure)| figure.as_number() == Some(best))
            .map(|(value, _)| value.clone())
            .take(Page::SIZE)
            .collect();
        let names: Vec<_> = leaders.iter().map(Value::to_string).collect();
        let measured = if let Measure::Of(_, name) = measure { self.class.field(name) } else { None };
        let shown = measured.map_or_else(|| figure(best), |field| field.show(&Value::Number(best)));
        let verb = if names.len() == 1 { "has" } else { "share" };
        let words =
            format!("{} {verb} the {extreme} {}: {shown}.", listed(&names, "and"), self.class.word_measure(measure));
        let value = <[Value; 1]>::try_from(leaders).map_or_else(Value::List, |[only]| only);
        Ok(Reply { words, result: Some(Outcome::Value { field: Some(by.clone()), value }), ..Reply::default() })
    }

    fn whether_all(&self, tests: &[Condition]) -> Result<Reply, Needs> {
        let set = self.question.set.clone().sealed();
        let passing = tests.iter().cloned().fold(set.clone(), Query::and);
        let counts = Needs::gather([self.facts.count(&set), self.facts.count(&passing)])?;
        let holds = counts[0] > 0 && counts[0] == counts[1];
        let words = format!(
            "{}: {} of {}.",
            if holds { "Yes" } else { "No" },
            figure(counts[1] as f64),
            figure(counts[0] as f64)
        );
        Ok(Reply { words, result: Some(Outcome::Value { field: None, value: Value::Bool(holds) }), ..Reply::default() })
    }
}
