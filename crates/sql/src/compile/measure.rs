//! Figures about some rows, whole or in groups.

use segue_core::Statistic;

use super::term::Term;
use super::{named, numbered};
use crate::dialect::{Dialect, Kind};

/// The rows to measure: a subquery that will be called `r`, whose values are in its column `v`.
pub struct Rows {
    pub sql: String,
    /// What the rows are grouped by, and what is selected of each group. Both are in terms of `r`.
    pub keys: Vec<String>,
    pub labels: Vec<String>,
}

/// Selects each group's labels as `g0`, `g1` and so on, and its figure as `m`.
pub struct Measured<'a> {
    pub sql: String,
    /// It has the type of the figure.
    pub like: Term<'a>,
}

impl Rows {
    pub fn count<'a>(&self, dialect: Dialect) -> Measured<'a> {
        Measured { sql: self.select("count(*)", &self.source()), like: Term::missing(dialect) }
    }

    pub fn measure<'a>(&self, statistic: Statistic, of: &Term<'a>) -> Measured<'a> {
        let (dialect, value) = (of.dialect, of.with("r.v"));
        let number =
            |figure: String| Measured { sql: self.select(&figure, &self.source()), like: Term::missing(dialect) };
        let quarters = match statistic {
            Statistic::Sum | Statistic::Average => {
                let numbers = if of.is(Kind::Number) { "r.v".to_owned() } else { dialect.as_real("NULL") };
                // PostgreSQL adds integers and decimals exactly, where SQLite's integers would overflow.
                let numbers = if dialect.is_postgres() { numbers } else { dialect.as_real(&numbers) };
                let function = if statistic == Statistic::Sum { "sum" } else { "avg" };
                return number(dialect.as_real(&format!("{function}({numbers})")));
            }
            Statistic::Distinct => {
                let (members, member) = value.spread("item");
                let sql =
                    self.select(&format!("count(DISTINCT {})", member.key()), &format!("{} {members}", self.source()));
                return Measured { sql, like: Term::missing(dialect) };
            }
            Statistic::Minimum => 0,
            Statistic::LowerQuartile => 1,
            Statistic::Median => 2,
            Statistic::UpperQuartile => 3,
            Statistic::Maximum => 4,
        };
        let is_plain = !of.is_list && of.kind != Kind::Text;
        let sql = match quarters {
            0 | 4 if is_plain => self.select(if quarters == 0 { "min(r.v)" } else { "max(r.v)" }, &self.source()),
            _ if of.is(Kind::Number) && dialect.is_postgres() => {
                let figure =
                    format!("percentile_cont({quarters} / 4.0) WITHIN GROUP (ORDER BY {})", dialect.as_real("r.v"));
                self.select(&figure, &self.source())
            }
            _ => self.quartile(&value.sort_key(), quarters, of.is(Kind::Number)),
        };
        Measured { sql, like: value }
    }

    /// The first value in the order of the rows' column `n`.
    pub fn first<'a>(&self, of: &Term<'a>) -> Measured<'a> {
        Measured { sql: self.quartile("CASE WHEN r.v IS NOT NULL THEN r.n END", 0, false), like: of.with("r.v") }
    }

    /// A list of the different values, or members: in the order of the rows' column `n`, or else ascending.
    pub fn gather<'a>(&self, of: &Term<'a>, keeps_order: bool) -> Measured<'a> {
        let (members, member) = of.with("r.v").spread("item");
        let (cells, keys) = (named("g", &self.labels).join(", "), self.keys.join(", "));
        let different = format!(
            "SELECT {cells}, min({0}) AS v, min(r.n) AS n FROM {1} {members} WHERE {0} IS NOT NULL GROUP BY {keys}, {2}",
            member.sql,
            self.source(),
            member.key()
        );
        let groups = numbered("r", "g", self.labels.len());
        let order = if keeps_order { "r.n".to_owned() } else { member.with("r.v").folded() };
        let different = Self { sql: different, keys: groups.clone(), labels: groups };
        let sql = different.select(&of.dialect.gathered("r.v", &order), &different.source());
        Measured { sql, like: Term { is_list: true, is_verbatim: false, ..of.with("r.v") } }
    }

    /// The value so many quarters of the way through those that have a sort key.
    fn quartile(&self, sort_key: &str, quarters: usize, interpolates: bool) -> String {
        let group = if self.keys.is_empty() { String::new() } else { format!("PARTITION BY {}", self.keys.join(", ")) };
        let ranked = format!(
            "(SELECT r.*, row_number() OVER ({group} ORDER BY {sort_key} NULLS LAST) - 1 AS place, \
             (nullif(count({sort_key}) OVER ({group}), 0) - 1) * {quarters} AS sought FROM {}) AS r",
            self.source()
        );
        let at = |place: &str| format!("max(CASE WHEN r.place = {place} THEN r.v END)");
        let (lower, upper) = (at("r.sought / 4"), at("(r.sought + 3) / 4"));
        let between = format!("{lower} + ({upper} / 4.0 - {lower} / 4.0) * (max(r.sought) % 4)");
        self.select(if interpolates { &between } else { &lower }, &ranked)
    }

    fn source(&self) -> String {
        format!("({}) AS r", self.sql)
    }

    fn select(&self, figure: &str, source: &str) -> String {
        let cells = [named("g", &self.labels), vec![format!("{figure} AS m")]].concat().join(", ");
        let grouping = if self.keys.is_empty() { String::new() } else { format!(" GROUP BY {}", self.keys.join(", ")) };
        format!("SELECT {cells} FROM {source}{grouping}")
    }
}
