//! Formulas.

use segue_core::{Aspect, FieldKind, FieldName, Formula, Measure, Query, Statistic, Value};

use super::measure::{Measured, Rows};
use super::reach::Routes;
use super::row::Row;
use super::term::Term;
use super::{Compiled, equal, named, numbered};
use crate::dialect::Kind;
use crate::statement::{FALSE, all, real};

/// What to make of a column's values in several records.
#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    First,
    Ascending,
    InOrder,
}

impl<'a> Row<'a> {
    pub fn figure(&mut self, name: &FieldName, formula: &'a Formula) -> Compiled<Term<'a>> {
        let dialect = self.dialect;
        let number = |sql: String| Term::new(dialect, sql, Kind::Number);
        let figure = match formula {
            Formula::Over { path, query, measure } => Some(self.over(&self.routes(path)?, query, measure)?),
            Formula::Lookup { path, field } => {
                let is_list = self.table.class.field(name).is_some_and(|figure| figure.kind == FieldKind::List);
                Some(self.lookup(&self.routes(path)?, field, if is_list { Pick::Ascending } else { Pick::First })?)
            }
            Formula::Length(field) => Some(number(match self.column(field)? {
                list if list.is_list => dialect.length(&list.sql),
                single => format!("CASE WHEN {} IS NULL THEN 0 ELSE 1 END", single.sql),
            })),
            Formula::Ratio(a, b) => {
                self.both(a, b, Kind::Number)?.map(|[a, b]| number(format!("({a} / nullif({b}, 0))")))
            }
            Formula::Difference(a, b) => match self.both(a, b, Kind::Date)? {
                Some([a, b]) => Some(number(format!("(({a} - {b}) / 86400)"))),
                None => self.both(a, b, Kind::Number)?.map(|[a, b]| number(format!("({a} - {b})"))),
            },
            Formula::Year(field) => self.date(field)?.map(|date| number(dialect.year(&date))),
            Formula::Month(field) => self.date(field)?.map(|date| Term::new(dialect, dialect.month(&date), Kind::Text)),
            Formula::Distance(aspects) => {
                let gaps = aspects.iter().map(|aspect| self.gap(aspect)).collect::<Compiled<Vec<_>>>()?;
                (!gaps.is_empty()).then(|| number(format!("(({}) / {})", gaps.join(" + "), real(gaps.len() as f64))))
            }
        };
        Ok(figure.unwrap_or_else(|| Term::missing(dialect)))
    }

    fn over(&mut self, routes: &Routes<'a>, query: &'a Query, measure: &Measure) -> Compiled<Term<'a>> {
        let is_apt = query.class == routes.end.class.name;
        let mut far = if is_apt { self.compiler.row_of(query)? } else { self.compiler.row(routes.end) };
        let wanted = if is_apt { far.is_in_set(query)? } else { FALSE.to_owned() };
        let measured = match measure {
            Measure::Count => self.reached(routes, &mut far, "1 AS v", wanted)?.count(self.dialect),
            Measure::Of(statistic, field) => {
                let value = far.term(field)?;
                self.reached(routes, &mut far, &format!("{} AS v", value.sql), wanted)?.measure(*statistic, &value)
            }
        };
        let figure = self.attach(&measured);
        let is_count = matches!(measure, Measure::Count | Measure::Of(Statistic::Distinct, _));
        Ok(if is_count { figure.with(format!("coalesce({}, 0)", figure.sql)) } else { figure })
    }

    pub fn lookup(&mut self, routes: &Routes<'a>, field: &FieldName, pick: Pick) -> Compiled<Term<'a>> {
        if let Some(found) = if pick == Pick::First { self.follow(routes, |far| far.column(field))? } else { None } {
            return Ok(found);
        }
        let mut far = self.compiler.row(routes.end);
        let value = far.column(field)?;
        let cells = format!("{} AS v, row_number() OVER (ORDER BY {}) AS n", value.sql, far.tie_break().join(", "));
        let rows = self.reached(routes, &mut far, &cells, all([]))?;
        Ok(self.attach(&if pick == Pick::First {
            rows.first(&value)
        } else {
            rows.gather(&value, pick == Pick::InOrder)
        }))
    }

    /// A term of the record at the end of the routes, if they are one chain from key to key.
    pub fn follow(
        &mut self,
        routes: &Routes<'a>,
        term: impl FnOnce(&mut Row<'a>) -> Compiled<Term<'a>>,
    ) -> Compiled<Option<Term<'a>>> {
        let [chain] = &routes.chains[..] else { return Ok(None) };
        let (mut row, mut joins) = (self.compiler.row_as(self.table, self.alias.clone()), Vec::new());
        for join in chain {
            let Some(next) = row.join_one(join)? else { return Ok(None) };
            joins.append(&mut row.joins);
            row = next;
        }
        let term = term(&mut row)?;
        self.joins.extend(joins.into_iter().chain(row.joins.drain(..)));
        // A flag is never missing in a record that is there.
        let of_found = || term.with(format!("CASE WHEN {} IS NOT NULL THEN {} END", row.place()[0], term.sql));
        Ok(Some(if term.kind == Kind::Flag { of_found() } else { term }))
    }

    /// The far records that are wanted, grouped by the row that leads to them.
    fn reached(&self, routes: &Routes<'a>, far: &mut Row<'a>, cells: &str, wanted: String) -> Compiled<Rows> {
        let reach = self.reach(routes, far)?;
        let (start, condition) = (named("s", &reach.start).join(", "), all([reach.condition, wanted]));
        let sql = format!("SELECT {start}, {cells} FROM {} {} WHERE {condition}", reach.source, far.joins.join(" "));
        let keys = numbered("r", "s", reach.start.len());
        Ok(Rows { sql, labels: keys.clone(), keys })
    }

    fn attach(&mut self, measured: &Measured<'a>) -> Term<'a> {
        let (alias, place) = (self.compiler.alias(), self.place());
        let is_own = equal(&numbered(&alias, "g", place.len()), &place);
        self.joins.push(format!("LEFT JOIN ({}) AS {alias} ON {is_own}", measured.sql));
        measured.like.with(format!("{alias}.m"))
    }

    /// As real numbers, or as seconds, if both columns are of this kind.
    fn both(&mut self, a: &FieldName, b: &FieldName, kind: Kind) -> Compiled<Option<[String; 2]>> {
        let (terms, dialect) = ([self.column(a)?, self.column(b)?], self.dialect);
        let amount =
            |term: &Term| if kind == Kind::Date { dialect.seconds(&term.sql) } else { dialect.as_real(&term.sql) };
        Ok(terms.iter().all(|term| term.is(kind)).then(|| terms.each_ref().map(amount)))
    }

    fn date(&mut self, field: &FieldName) -> Compiled<Option<String>> {
        Ok(Some(self.column(field)?).filter(|term| term.is(Kind::Date)).map(|term| term.sql))
    }

    fn gap(&mut self, Aspect { field, value, scale }: &Aspect) -> Compiled {
        let term = self.column(field)?;
        Ok(match value {
            Value::Number(wanted) if term.is(Kind::Number) => {
                let (apart, scale) =
                    (format!("abs({} - {})", self.dialect.as_real(&term.sql), real(*wanted)), real(*scale));
                format!("CASE WHEN {apart} = 0 THEN 0 WHEN {apart} < {scale} THEN {apart} / {scale} ELSE 1 END")
            }
            Value::Number(_) => real(1.0),
            _ => {
                let comparable = value.items().iter().filter(|member| Kind::of(member) == Some(term.kind));
                let held =
                    comparable.map(|member| format!(" - CASE WHEN {} THEN 1 ELSE 0 END", term.equals(&[member])));
                let members = real(value.items().len().max(1) as f64);
                format!("(({members}{}) / {members})", held.collect::<String>())
            }
        })
    }
}
