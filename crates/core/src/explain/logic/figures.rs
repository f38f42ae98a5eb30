//! Binds a variable to a column, or to a figure by way of its formula.

use super::{Atom, Builder, Function, Operand, Projected, Select, Subject, Var};
use crate::{FieldKind, FieldName, Formula, Measure, Path, Query, Statistic, Value};

/// Atoms, and the variable that they bind. They fail where the value is missing.
type Binding = (Vec<Atom>, Var);

impl<'a> Subject<'a> {
    pub(super) fn formula(&self, name: &FieldName) -> Option<&'a Formula> {
        let own = self.figures.iter().find(|figure| figure.name == *name).map(|figure| &figure.formula);
        own.or_else(|| self.class.field(name)?.formula.as_ref())
    }
}

impl<'a> Builder<'a> {
    pub(super) fn value(&mut self, subject: &Subject<'a>, name: &FieldName) -> Option<Binding> {
        let Some(formula) = subject.formula(name) else { return Some(self.column(subject, name)) };
        let value = self.field_var(subject, name);
        let mut computed = |function, fields: &[&FieldName]| {
            let (atoms, inputs): (Vec<_>, Vec<_>) = fields.iter().map(|field| self.column(subject, field)).unzip();
            atoms.into_iter().flatten().chain([Atom::Computed(function, inputs, value.clone())]).collect()
        };
        let is_date = |field| subject.class.field(field).is_some_and(|field| field.kind == FieldKind::Date);
        let atoms = match formula {
            Formula::Ratio(a, b) => computed(Function::Ratio, &[a, b]),
            Formula::Difference(a, b) if is_date(a) => computed(Function::Days, &[a, b]),
            Formula::Difference(a, b) => computed(Function::Difference, &[a, b]),
            Formula::Year(field) => computed(Function::Year, &[field]),
            Formula::Month(field) => computed(Function::Month, &[field]),
            Formula::Distance(aspects) => {
                let distance = Function::Distance(subject.class.name.clone(), aspects.clone());
                vec![Atom::Computed(distance, vec![subject.var.clone()], value.clone())]
            }
            Formula::Lookup { path, field } => {
                let (mut atoms, end) = self.follow(subject, path)?;
                self.uses.fields.push((end.class.name.clone(), field.clone()));
                atoms.push(end.has(field, Operand::Var(value.clone())));
                atoms
            }
            Formula::Length(field) => {
                let table = self.subquery("figure", |builder| builder.lengths(subject, field))?;
                vec![looked_up(subject, table, &value, true)]
            }
            Formula::Over { path, query, measure } => {
                let table = self.subquery("figure", |builder| builder.over(subject, path, query, measure))?;
                let counts = matches!(measure, Measure::Count | Measure::Of(Statistic::Distinct, _));
                vec![looked_up(subject, table, &value, counts)]
            }
        };
        Some((atoms, value))
    }

    /// The value, or its rank where the words have a natural order.
    pub(super) fn sort_key(&mut self, subject: &Subject<'a>, name: &FieldName) -> Option<Binding> {
        let (mut atoms, value) = self.value(subject, name)?;
        let Some(field) = subject.class.field(name).filter(|field| !field.ranking.is_empty()) else {
            return Some((atoms, value));
        };
        let rank = self.var("rank", format!("the place of {value} in its order"));
        atoms.push(Atom::Computed(Function::Rank(field.ranking.clone()), vec![value], rank.clone()));
        Some((atoms, rank))
    }

    fn column(&mut self, subject: &Subject, name: &FieldName) -> Binding {
        let value = self.field_var(subject, name);
        (vec![subject.has(name, Operand::Var(value.clone()))], value)
    }

    fn field_var(&mut self, subject: &Subject, name: &FieldName) -> Var {
        self.uses.fields.push((subject.class.name.clone(), name.clone()));
        self.var(name.as_str(), format!("{}.{name}", subject.class.name))
    }

    fn follow(&mut self, from: &Subject<'a>, path: &Path) -> Option<(Vec<Atom>, Subject<'a>)> {
        let (mut atoms, mut at) = (Vec::new(), from.clone());
        for step in path {
            let next = self.subject(at.class.relation(step.first()?)?.target()?, &[])?;
            let ways = step.iter().map(|name| Some(vec![self.related(&at, name, &next.var)?]));
            match <[_; 1]>::try_from(ways.collect::<Option<Vec<_>>>()?) {
                Ok([only]) => atoms.extend(only),
                Err(ways) => atoms.push(Atom::Any(vec![at.var.clone(), next.var.clone()], ways)),
            }
            at = next;
        }
        Some((atoms, at))
    }

    fn over(&mut self, outer: &Subject, path: &Path, among: &'a Query, measure: &Measure) -> Option<Select> {
        let owner = self.subject(&outer.class.name, &[])?;
        let (mut atoms, end) = self.follow(&owner, path)?;
        atoms.insert(0, owner.is());
        atoms.extend(self.members(&end.var, among, None)?);
        let select = Select { atoms, project: vec![Projected::Var(owner.var)], ..Select::default() };
        self.measured(select, &Subject { figures: &among.figures, ..end }, measure)
    }

    fn lengths(&mut self, outer: &Subject, field: &FieldName) -> Option<Select> {
        let owner = self.subject(&outer.class.name, &[])?;
        let (atoms, member) = self.column(&owner, field);
        Some(Select { atoms, project: vec![Projected::Var(owner.var), Projected::Count(member)], ..Select::default() })
    }
}

/// A record with nothing to aggregate has no row, and a count is then 0.
fn looked_up(subject: &Subject, table: String, value: &Var, counts: bool) -> Atom {
    let row = Atom::Row(table, vec![subject.var.clone(), value.clone()]);
    if counts { subject.optionally(vec![row], value, Value::Number(0.0)) } else { row }
}
