//! Whether a query names only what its classes have.

use crate::{Class, Condition, FieldName, Formula, Output, Projection, Query, Question, Schema};

impl Schema {
    pub(crate) fn admits_question(&self, question: &Question) -> bool {
        let Output::Whether(tests) = &question.ask.output else { return self.admits(&question.set) };
        let class = question.subject.as_ref().map_or(&question.set.class, |subject| &subject.class);
        let tested =
            Query { conditions: tests.clone(), figures: question.set.figures.clone(), ..Query::all(class.clone()) };
        self.admits(&question.set) && self.admits(&tested)
    }

    pub(crate) fn admits(&self, query: &Query) -> bool {
        let Some(index) = self.index_of(&query.class) else { return false };
        let class = &self.classes[index];
        let measured = match &query.projection {
            Projection::Records(_) => [None, None],
            Projection::Measure(measure) => [None, measure.field()],
            Projection::Group(by, measure) => [Some(by), measure.field()],
        };
        let mut fields = query.order.iter().map(|order| &order.field).chain(measured.into_iter().flatten());
        fields.all(|name| has_field(class, query, name))
            && query.conditions.iter().all(|condition| self.admits_condition(condition, class, query))
            && query.figures.iter().all(|figure| self.admits_formula(&figure.formula, index))
    }

    fn admits_condition(&self, condition: &Condition, class: &Class, query: &Query) -> bool {
        match condition {
            Condition::Filter(filter) => has_field(class, query, &filter.field),
            Condition::Not(inner) => self.admits_condition(inner, class, query),
            Condition::Any(parts) | Condition::All(parts) => {
                parts.iter().all(|part| self.admits_condition(part, class, query))
            }
            Condition::Ids(_) => true,
            Condition::Within(set) => set.class == class.name && self.admits(set),
            Condition::Related(relation, set) => class.relation(relation).is_some() && self.admits(set),
        }
    }

    fn admits_formula(&self, formula: &Formula, class: usize) -> bool {
        match formula {
            Formula::Over { path, query, .. } => self.end_of(class, path).is_some() && self.admits(query),
            Formula::Lookup { path, field } => self.end_of(class, path).is_some_and(|end| end.field(field).is_some()),
            _ => true,
        }
    }
}

fn has_field(class: &Class, query: &Query, name: &FieldName) -> bool {
    class.field(name).is_some() || query.figures.iter().any(|own| own.name == *name)
}
