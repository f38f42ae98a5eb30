//! Records beside each other: "more like this", "compare the second and the fourth".

use super::question::Draft;
use super::{Attempt, Halt};
use crate::lexicon::{Role, Trait};
use crate::term::{Description, Referent};
use crate::{
    Aspect, Condition, Course, Definition, Direction, Field, FieldKind, FieldName, Formula, Order, Query,
    ReferenceKind, Value,
};

impl Attempt<'_> {
    /// Orders every other record by how far its fields are from those of the one that is meant.
    pub(super) fn find_the_like(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        if !self.reading.cued(Role::Like) {
            return Ok(());
        }
        let named = self
            .reading
            .criteria
            .iter()
            .position(|said| self.is_name(&said.what))
            .map(|at| self.reading.criteria.remove(at));
        let model = match (draft.subject.clone(), named) {
            (Some(subject), _) => subject,
            (None, Some(said)) => {
                let about = Description { criteria: vec![said.what], ..Default::default() };
                self.described(&about, said.span)?
            }
            (None, None) => self.point_at_one(&Referent::Focus(ReferenceKind::Demonstrative), self.whole_text())?,
        };
        let Some(record) = self.facts.record(&model)? else { return Ok(()) };
        let aspect = |field: &Field| {
            let value = Some(record.get(&field.name).clone()).filter(|value| *value != Value::Null)?;
            let is_shared = field.spread.distinct * 2 <= field.spread.present || field.kind == FieldKind::List;
            let scale = field.spread.range.map_or(1.0, |[_, low, high, _]| (high - low).max(f64::EPSILON) / 2.0);
            let is_telling = if field.kind == FieldKind::Number { !field.has(Trait::Identifier) } else { is_shared };
            (is_telling || field.refers_to.is_some()).then(|| Aspect {
                field: field.name.clone(),
                value,
                scale: if field.refers_to.is_some() { f64::EPSILON } else { scale },
            })
        };
        let name = format!("difference from {}", model.label).as_str().into();
        let order = Some(Order { field: FieldName::clone(&name), direction: Direction::Ascending });
        let formula = Formula::Distance(self.class().fields.iter().filter_map(aspect).take(MOST_ASPECTS).collect());
        let others = self.everything().and(Condition::Ids(vec![model.id.clone()]).negated());
        draft.set = Query { order, figures: vec![Definition { name, formula }], ..others };
        (draft.course, draft.is_named) = (Course::Fresh, false);
        draft.subject = Some(model).filter(|_| self.reading.edits());
        Ok(())
    }

    /// "Compare it with the fourth" points at its records one by one.
    pub(super) fn gather_compared(&mut self, draft: &mut Draft) -> Result<bool, Halt> {
        if !self.reading.cued(Role::Compare) || self.reading.referents.len() < 2 {
            return Ok(false);
        }
        let ids = self.meant()?.into_iter().map(|one| one.id).collect();
        self.reading.criteria.clear();
        draft.set = Query::of_ids(self.class().name.clone(), ids);
        Ok(true)
    }
}

const MOST_ASPECTS: usize = 24;
