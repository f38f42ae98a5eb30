//! One filter on one term. What is compiled holds for the rows where the filter is true, or else for those where it
//! is false, so the unknown ones are in neither.

use segue_core::{Operator, Value, fold};

use super::term::{Shortcut, Term};
use crate::catalog::Storage;
use crate::dialect::Kind;
use crate::statement::{FALSE, TRUE, all, among, any, text};

/// A joined name of more words is matched without the help of its parts.
const MOST_WORDS: usize = 10;

impl Term<'_> {
    pub fn filter(&self, operator: Operator, value: &Value, truth: bool) -> String {
        match (operator, value) {
            (Operator::NotEquals, _) => self.filter(Operator::Equals, value, !truth),
            (Operator::NotIn, _) => self.filter(Operator::In, value, !truth),
            (Operator::Equals, Value::Null) => format!("{} IS {}NULL", self.sql, if truth { "" } else { "NOT " }),
            (Operator::In, Value::List(values)) => self.among(values, truth),
            (Operator::In, _) => FALSE.to_owned(),
            (Operator::Contains, Value::Text(part)) if self.is(Kind::Text) => {
                self.verdict(self.dialect.holds(&self.sql, &[fold(part)]), truth)
            }
            (Operator::Contains, _) if !self.is_list => FALSE.to_owned(),
            (Operator::Equals | Operator::Contains, _) => self.among(std::slice::from_ref(value), truth),
            _ if self.is_ranked() => self.bounded_by_rank(operator, value, truth),
            _ if Kind::of(value) != Some(self.kind) => FALSE.to_owned(),
            _ if self.is_list => self.verdict(self.has_member(|member| member.bounded(operator, value)), truth),
            _ => self.bounded(if truth { operator } else { operator.negated().unwrap_or(operator) }, value),
        }
    }

    /// As in SQL, one value that cannot be compared leaves every row that matches no other unknown.
    fn among(&self, values: &[Value], truth: bool) -> String {
        let comparable: Vec<_> = values.iter().filter(|value| Kind::of(value) == Some(self.kind)).collect();
        if !truth && comparable.len() < values.len() {
            FALSE.to_owned()
        } else {
            self.verdict(self.equals(&comparable), truth)
        }
    }

    fn verdict(&self, matches: String, truth: bool) -> String {
        if truth { matches } else { format!("({} IS NOT NULL AND ({matches}) IS NOT TRUE)", self.sql) }
    }

    /// The values are of its kind.
    pub fn equals(&self, values: &[&Value]) -> String {
        if let Some(spelt) = self.equals_as_stored(values) {
            return spelt;
        }
        if let Some(condition) = self.truth() {
            let is = |flag: &&Value| {
                format!("({condition}){}", if **flag == Value::Bool(true) { "" } else { " IS NOT TRUE" })
            };
            return any(values.iter().map(is));
        }
        if self.is_list {
            return self.has_member(|member| member.equals(values));
        }
        let forms =
            |value: &&Value| value.as_text().map_or_else(|| vec![self.bound(value)], |it| self.dialect.foldings(it));
        all([self.parts_allow(values), among(&self.compared(), values.iter().flat_map(forms))])
    }

    fn equals_as_stored(&self, values: &[&Value]) -> Option<String> {
        let Shortcut::Column(column, alias) = &self.shortcut else { return None };
        let known = column.spellings.as_ref()?;
        let mut spellings: Vec<_> = values.iter().flat_map(|value| known.for_text(&value.to_string())).collect();
        spellings.retain(|spelling| !column.exceptions.contains(&(spelling.clone(), Value::Null)));
        Some(self.dialect.is_stored_as(&column.stored, alias, &spellings))
    }

    /// Each part of a joined name is some run of its words, or is missing.
    fn parts_allow(&self, values: &[&Value]) -> String {
        let Shortcut::Parts(parts) = &self.shortcut else { return TRUE.to_owned() };
        let mut runs = Vec::new();
        for name in values.iter().filter_map(|value| value.as_text()) {
            let words: Vec<_> = name.split(' ').collect();
            if words.len() > MOST_WORDS {
                return TRUE.to_owned();
            }
            runs.extend(
                (1..=words.len()).flat_map(|length| words.windows(length)).map(|run| Value::text(&run.join(" "))),
            );
        }
        let runs: Vec<_> = runs.iter().collect();
        all(parts.iter().filter_map(|part| Some(any([part.equals_as_stored(&runs)?, format!("{} IS NULL", part.sql)]))))
    }

    fn truth(&self) -> Option<String> {
        match &self.shortcut {
            Shortcut::Truth(condition) => Some(condition.clone()),
            _ => self.native().filter(|_| self.kind == Kind::Flag).map(|(_, cell)| cell),
        }
    }

    fn bounded(&self, operator: Operator, bound: &Value) -> String {
        let sign = match operator {
            Operator::LessThan => "<",
            Operator::LessThanOrEqual => "<=",
            Operator::GreaterThan => ">",
            _ => ">=",
        };
        format!("{} {sign} {}", self.compared(), self.bound(bound))
    }

    fn bounded_by_rank(&self, operator: Operator, bound: &Value, truth: bool) -> String {
        let Some(rank) = self.ranking.iter().position(|own| own.same_as(bound)) else { return FALSE.to_owned() };
        let passes = |own: usize| match operator {
            Operator::LessThan => own < rank,
            Operator::LessThanOrEqual => own <= rank,
            Operator::GreaterThan => own > rank,
            _ => own >= rank,
        };
        let wanted = self.ranking.iter().enumerate().filter(|(own, _)| passes(*own) == truth);
        self.equals(&wanted.map(|(_, value)| value).collect::<Vec<_>>())
    }

    pub fn has_member(&self, passes: impl FnOnce(&Self) -> String) -> String {
        let members = self.dialect.members(&self.sql, "member");
        format!("EXISTS (SELECT 1 FROM {members} WHERE {})", passes(&self.member("member")))
    }

    /// What [`Self::bound`] is compared with.
    fn compared(&self) -> String {
        let is_number = |storage: Storage| self.kind == Kind::Number && storage != Storage::Money;
        self.native()
            .filter(|(column, _)| is_number(column.stored.storage))
            .map_or_else(|| self.folded(), |(_, cell)| cell)
    }

    fn bound(&self, value: &Value) -> String {
        match (value, self.native()) {
            (Value::Number(number), Some((column, _))) => self.dialect.number_for(&column.stored, *number),
            (Value::Text(own), _) => text(&fold(own)),
            _ => self.dialect.bound(value),
        }
    }
}
