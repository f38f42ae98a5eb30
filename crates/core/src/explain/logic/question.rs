//! What a question projects. The cases follow those of `answer/`.

use super::{Atom, Builder, Cut, Function, Logic, Projected, Select, Subject};
use crate::{
    Condition, FieldName, Measure, Operator, Output, Page, Projection, Query, Question, Schema, Statistic, Value,
};

impl Logic {
    /// `None` if the question names something that the schema lacks.
    pub fn of(question: &Question, schema: &Schema) -> Option<Self> {
        let set = &question.set;
        let (one, page) = match (&question.subject, &question.ask.pick) {
            (Some(entity), _) => {
                let itself = Query::of_ids(entity.class.clone(), vec![entity.id.clone()]);
                (Some(Query { figures: set.figures.clone(), ..itself }), None)
            }
            (None, Some(pick)) => {
                let ranked = Query { order: Some(pick.order.clone()), ..set.clone().sealed() };
                let has_value = Condition::filter(&pick.order.field, Operator::NotEquals, Value::Null);
                (Some(ranked.and(has_value)), Some(Page { offset: pick.rank, size: 1 }))
            }
            (None, None) => (None, if let Projection::Records(page) = set.projection { Some(page) } else { None }),
        };
        let (set, is_one) = (one.as_ref().unwrap_or(set), one.is_some());
        let mut builder = Builder::new(schema);
        let main = match &question.ask.output {
            Output::Whether(tests) => builder.whether(set, page.filter(|_| is_one), tests)?,
            Output::Properties(fields) => builder.records(set, page, fields)?,
            _ if is_one => builder.records(set, page, &[])?,
            Output::List | Output::Record => builder.records(set, page, &[])?,
            Output::Comparison => {
                let mut select = builder.records(set, page, &[])?;
                if let Some(Projected::Var(record)) = select.project.first() {
                    select.project[0] = Projected::Whole(record.clone());
                }
                select
            }
            Output::Measure(measure) => builder.aggregate(set, None, measure)?,
            Output::Group(by, measure) => builder.aggregate(set, Some(by), measure)?,
            Output::Leader(by, measure, direction) => Select {
                cut: Cut { order: Some((1, *direction)), limit: Some(1), page: None },
                ..builder.aggregate(set, Some(by), measure)?
            },
        };
        let Builder { vars, subqueries, uses, .. } = builder;
        Some(Self { main: Select { vars, ..main }, subqueries, uses })
    }
}

impl<'a> Builder<'a> {
    /// Each record, then these fields of it, then what it is sorted on.
    pub(super) fn records(&mut self, set: &'a Query, page: Option<Page>, fields: &[FieldName]) -> Option<Select> {
        let subject = self.subject(&set.class, &set.figures)?;
        let mut atoms = vec![subject.is()];
        // Binding the sort key says this already.
        let has_key = set.order.as_ref().map(|order| Condition::filter(&order.field, Operator::NotEquals, Value::Null));
        for condition in set.conditions.iter().filter(|condition| Some(*condition) != has_key.as_ref()) {
            atoms.extend(self.condition(&subject, condition, true)?);
        }
        let needs_key = has_key.is_some_and(|condition| set.conditions.contains(&condition));
        let mut project = vec![Projected::Var(subject.var.clone())];
        let mut columns = fields.iter().map(|field| self.value(&subject, field)).collect::<Option<Vec<_>>>()?;
        if let Some(order) = &set.order {
            columns.push(self.sort_key(&subject, &order.field)?);
        }
        for (index, (binding, value)) in columns.into_iter().enumerate() {
            // A record is still in the set if it lacks a value that is only shown or sorted on.
            let is_total = (needs_key && index == fields.len())
                || matches!(binding[..], [Atom::Optional { .. } | Atom::Computed(Function::Distance(..), ..)]);
            atoms.extend(if is_total { binding } else { vec![subject.optionally(binding, &value, Value::Null)] });
            project.push(Projected::Var(value));
        }
        let order = set.order.as_ref().map(|order| (project.len() - 1, order.direction));
        Some(Select { atoms, project, cut: Cut { order, limit: set.limit, page }, ..Select::default() })
    }

    fn aggregate(&mut self, set: &'a Query, by: Option<&FieldName>, measure: &Measure) -> Option<Select> {
        let subject = self.subject(&set.class, &set.figures)?;
        let mut select = Select { atoms: vec![subject.is()], ..Select::default() };
        select.atoms.extend(self.members(&subject.var, set, None)?);
        if let Some(by) = by {
            let (binding, group) = self.value(&subject, by)?;
            select.atoms.extend(binding);
            select.project.push(Projected::Var(group));
        }
        self.measured(select, &subject, measure)
    }

    /// Ends the projection with a measure of the subject.
    pub(super) fn measured(&mut self, mut select: Select, subject: &Subject<'a>, measure: &Measure) -> Option<Select> {
        let Measure::Of(statistic, field) = measure else {
            select.project.push(Projected::Count(subject.var.clone()));
            return Some(select);
        };
        let (binding, value) = match statistic {
            Statistic::Distinct => self.value(subject, field)?,
            _ => self.sort_key(subject, field)?,
        };
        select.atoms.extend(binding);
        select.project.push(Projected::Statistic(*statistic, value));
        Some(Select { each: Some(subject.var.clone()), ..select })
    }

    fn whether(&mut self, set: &'a Query, page: Option<Page>, tests: &'a [Condition]) -> Option<Select> {
        let subject = self.subject(&set.class, &set.figures)?;
        let mut atoms = vec![subject.is()];
        atoms.extend(self.members(&subject.var, set, page)?);
        let mut passes = self.all(&subject, tests, true)?;
        let holds = self.var("holds", "0 or 1".to_owned());
        passes.push(Atom::Computed(Function::Constant(Value::Number(1.0)), Vec::new(), holds.clone()));
        atoms.push(subject.optionally(passes, &holds, Value::Number(0.0)));
        Some(Select { atoms, project: vec![Projected::Every(holds)], ..Select::default() })
    }
}
