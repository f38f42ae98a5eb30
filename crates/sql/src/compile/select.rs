//! Whole statements: a page, a figure, groups, and the rows of a view's sample.

use segue_core::{ClassName, FieldName, Formula, Measure, Page, Query, Value};

use super::measure::Rows;
use super::row::Row;
use super::term::Term;
use super::{Compiled, Compiler};
use crate::dialect::{BETWEEN_MEMBERS, Kind};
use crate::sample::{Draw, Probe};
use crate::statement::{all, count, listed};

/// How to read one selected cell.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    kind: Kind,
    is_list: bool,
}

impl Shape {
    fn of(term: &Term) -> Self {
        Self { kind: term.kind, is_list: term.is_list }
    }

    pub fn read(self, cell: Option<&Option<String>>) -> Value {
        match cell.and_then(Option::as_deref) {
            None => Value::Null,
            Some(list) if self.is_list => {
                Value::List(list.split(BETWEEN_MEMBERS).map(|it| self.kind.read(it)).collect())
            }
            Some(single) => self.kind.read(single),
        }
    }
}

impl<'a> Compiler<'a> {
    /// Selects each field that a record shows, and then the parts of its id. The page is within the query's limit.
    pub fn page(self, query: &'a Query, page: Page) -> Compiled<(String, Vec<(FieldName, Shape)>)> {
        let mut row = self.row_of(query)?;
        let wanted = match row.backward_key(query.order.as_ref())? {
            Some(_) => {
                row.dialect.is_among(&row.place(), &self.leaders(query, page.offset.saturating_add(page.size))?, true)
            }
            None => row.meets(&query.conditions)?,
        };
        let order = row.order(query.order.as_ref())?;
        let (mut cells, mut shapes) = (Vec::new(), Vec::new());
        for name in row.table.class.fields.iter().map(|field| &field.name).chain(row.shown_figures(query)) {
            let term = if row.table.class.column(name).is_some() { row.column(name)? } else { row.term(name)? };
            cells.push(term.written());
            shapes.push((name.clone(), Shape::of(&term)));
        }
        cells.extend(row.table.identity.id.iter().map(|column| row.dialect.text_of(column, &row.alias)));
        let (cells, source, size, offset) =
            (cells.join(", "), row.source_with_joins(), count(page.size), count(page.offset));
        Ok((
            format!("SELECT {cells} FROM {source} WHERE {wanted} ORDER BY {order} LIMIT {size} OFFSET {offset}"),
            shapes,
        ))
    }

    /// Selects the size of the set, for which the order makes no difference.
    pub fn total(self, query: &'a Query) -> Compiled {
        let mut row = self.row_of(query)?;
        let wanted = row.meets(&query.conditions)?;
        let limit = query.limit.map(|limit| format!("LIMIT {}", count(limit))).unwrap_or_default();
        let rows = format!("SELECT 1 FROM {} WHERE {wanted} {limit}", row.source_with_joins());
        Ok(format!("SELECT CAST(count(*) AS text) FROM ({rows}) AS counted"))
    }

    /// Selects the figure, and then the group's value if there are groups.
    pub fn measure(
        self,
        query: &'a Query,
        measure: &Measure,
        by: Option<&FieldName>,
    ) -> Compiled<(String, Vec<Shape>)> {
        let mut row = self.row_of(query)?;
        let wanted = row.is_in_set(query)?;
        let value = measure.field().map(|field| row.term(field)).transpose()?;
        let cell = value.as_ref().map_or("1", |value| &value.sql);
        let group = by.map(|field| row.term(field)).transpose()?;
        let source = row.source_with_joins();
        let (rows, label) = match group {
            None => {
                let sql = format!("SELECT {cell} AS v FROM {source} WHERE {wanted}");
                (Rows { sql, keys: Vec::new(), labels: Vec::new() }, None)
            }
            Some(group) => {
                let (members, member) = group.spread("grouped");
                let wanted =
                    all([wanted, format!("{} IS NOT NULL", member.sql), is_first_of_its_kind(&group, &member)]);
                let sql = format!("SELECT {cell} AS v, {} AS g FROM {source} {members} WHERE {wanted}", member.sql);
                let label = if member.kind == Kind::Text && !member.is_verbatim { "min(r.g)" } else { "r.g" };
                (
                    Rows { sql, keys: vec![member.with("r.g").key()], labels: vec![label.into()] },
                    Some(member.with("figures.g0")),
                )
            }
        };
        let measured = match (measure, &value) {
            (Measure::Of(statistic, _), Some(value)) => rows.measure(*statistic, value),
            _ => rows.count(row.dialect),
        };
        let terms: Vec<_> = [measured.like.with("figures.m")].into_iter().chain(label).collect();
        let sql = format!("SELECT {} FROM ({}) AS figures", listed(terms.iter().map(Term::written)), measured.sql);
        Ok((sql, terms.iter().map(Shape::of).collect()))
    }
}

impl crate::mapping::Mapping {
    /// How to sample the visible records of a class, with every field.
    pub fn draw(&self, visible: &[Query], class: &ClassName) -> Compiled<(Draw<'_>, Vec<Shape>)> {
        let table = self.table(class)?;
        self.compile(visible, |compiler| {
            let mut row = compiler.row(compiler.class(class)?);
            let terms = table.class.fields.iter().map(|field| row.column(&field.name)).collect::<Compiled<Vec<_>>>()?;
            let probe = |term: &Term| Probe {
                text: format!("CAST({} AS text)", term.written()),
                number: term.is(Kind::Number).then(|| term.sql.clone()),
                is_untyped: false,
            };
            let (probes, joins) = (terms.iter().map(probe).collect(), row.joins.join(" "));
            let (condition, order) = (row.is_visible()?, row.tie_break());
            let draw =
                Draw { dialect: self.dialect, table: &table.stored, alias: row.alias, joins, condition, probes, order };
            Ok((draw, terms.iter().map(Shape::of).collect()))
        })
    }
}

/// A record is in a group once, though its list repeat the member.
fn is_first_of_its_kind(list: &Term, member: &Term) -> String {
    let first = u8::from(list.dialect.is_postgres());
    let repeats = |other: &Term| format!("member.key < grouped.key AND {} = {}", other.folded(), member.folded());
    all(list.is_list.then(|| format!("(grouped.key <= {first} OR NOT {})", list.has_member(repeats))))
}

impl<'a> Row<'a> {
    /// The figures that say why a record is in the list, or where. A distance would mean nothing to a reader.
    fn shown_figures(&self, query: &'a Query) -> Vec<&'a FieldName> {
        let conditions = query.conditions.iter().flat_map(|condition| condition.parts());
        let filtered = conditions.filter_map(|part| Some(&part.as_filter()?.field));
        let mut shown = Vec::new();
        for name in query.order.iter().map(|order| &order.field).chain(filtered) {
            let is_figure = self.table.class.column(name).is_none();
            if is_figure && !matches!(self.formula(name), Some(Formula::Distance(_))) && !shown.contains(&name) {
                shown.push(name);
            }
        }
        shown
    }
}
