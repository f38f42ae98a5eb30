//! Descriptions and names: "the diesel one", "the 2019 one", a record's own title.

use super::{Attempt, Halt};
use crate::lexicon::Role;
use crate::parse::Span;
use crate::schema::FieldId;
use crate::term::{Criterion, Description, Wanted};
use crate::{Condition, Entity, Page, Projection, Query, ReferenceKind};

/// What a description fits.
pub(super) enum Fit {
    One(Entity),
    Several(Query),
    /// Nothing in the conversation. These are the conditions, over all records.
    Elsewhere(Query),
}

impl Attempt<'_> {
    /// The one record that must be meant.
    pub(super) fn described(&mut self, about: &Description, span: Span) -> Result<Entity, Halt> {
        // A name that only one record has needs no conversation.
        if about.criteria.iter().any(|said| self.is_name(said)) {
            let conditions = self.describing(&about.criteria, span)?;
            if let Ok(entity) = self.only_record(&Query { conditions, ..self.everything() })? {
                return Ok(entity);
            }
        }
        let set = match self.fit(about, span, true)? {
            Fit::One(entity) => return Ok(entity),
            Fit::Several(set) | Fit::Elsewhere(set) => set,
        };
        match self.only_record(&set)? {
            Ok(entity) => Ok(entity),
            Err(0) => Err(self.which_record(span, ReferenceKind::Anaphoric)),
            Err(_) => Err(self.which_of(&set, span)),
        }
    }

    /// Looks in the current set, then on its page, then further back. Unless `must_be_one`, only a description
    /// that says "one" may pick from the page a record whose like also fill later pages.
    pub(super) fn fit(&mut self, about: &Description, span: Span, must_be_one: bool) -> Result<Fit, Halt> {
        let conditions = self.describing(&about.criteria, span)?;
        let within = |set: &Query| conditions.iter().cloned().fold(set.clone().sealed(), Query::and);
        let of = |entities: &[Entity]| {
            Query::of_ids(
                self.class().name.clone(),
                entities.iter().filter(|one| one.class == self.class().name).map(|one| one.id.clone()).collect(),
            )
        };
        let (everywhere, salient) = (within(&self.everything()), within(&of(&self.state.salient)));
        let shown = self.shown.map_or(&[][..], |shown| &shown.entities);
        let on_page = within(&of(shown));
        let Some(topic) = self.topic else { return Ok(Fit::Elsewhere(everywhere)) };
        let in_set = if self.class().is_sample { on_page.clone() } else { within(&topic.query) };

        let fitting = self.first_page(&on_page)?;
        let fitting: Vec<&Entity> = shown.iter().filter(|one| fitting.iter().any(|found| found.is(one))).collect();
        let is_bare = self.reading.cues.without(Role::Neutral).without(Role::Now).without(Role::QuestionMark)
            == Default::default();
        let from_page = match (about.position, &fitting[..]) {
            (Some(position), _) => position.index(fitting.len()).map(|index| fitting[index]),
            (None, [only]) if about.headed || must_be_one || is_bare => Some(*only),
            (None, several) if must_be_one => {
                self.state.salient.iter().take(2).find(|one| several.iter().any(|other| other.is(one)))
            }
            _ => None,
        };
        let mut pools = vec![in_set];
        pools.extend(topic.earlier.last().filter(|_| about.headed || must_be_one).map(within));
        pools.push(salient);
        let mut found = from_page.cloned().map(Fit::One);
        for (index, pool) in pools.into_iter().enumerate() {
            if found.is_none() {
                found = match self.only_record(&pool)? {
                    Ok(entity) if index == 0 || about.headed || must_be_one => Some(Fit::One(entity)),
                    Err(2..) if index == 0 => {
                        Some(Fit::Several(if fitting.len() > 1 && must_be_one { on_page.clone() } else { pool }))
                    }
                    _ => None,
                };
            }
        }
        found.iter().for_each(|_| self.uses("last list"));
        Ok(found.unwrap_or(Fit::Elsewhere(everywhere)))
    }

    /// The criteria as exact conditions. One that fits no field is ignored.
    pub(super) fn describing(&mut self, criteria: &[Criterion], span: Span) -> Result<Vec<Condition>, Halt> {
        let mut conditions = Vec::new();
        for said in criteria {
            match self.bind(&said.clone().exactly(), span, &self.everything())? {
                Some(clause) => conditions.extend(clause.conditions),
                None => self.ignore(span),
            }
        }
        Ok(conditions)
    }

    /// A set's one record, or else how many it has.
    pub(super) fn only_record(&self, set: &Query) -> Result<Result<Entity, usize>, Halt> {
        let unordered = Query {
            order: set.limit.and(set.order.clone()),
            ..set.project(Projection::Records(Page { offset: 0, size: 1 }))
        };
        let found = self.facts.records(&unordered)?;
        Ok(found.items.first().filter(|_| found.total == 1).map(|record| record.entity.clone()).ok_or(found.total))
    }

    fn first_page(&self, set: &Query) -> Result<Vec<Entity>, Halt> {
        let size = self.shown.map_or(0, |shown| shown.entities.len());
        let found = self.facts.records(&set.project(Projection::Records(Page { offset: 0, size })))?;
        Ok(found.items.iter().map(|record| record.entity.clone()).collect())
    }

    /// Whether a criterion is a record's own name, and not a filter that many meet.
    pub(super) fn is_name(&self, said: &Criterion) -> bool {
        let is_asked_of = !self.reading.fields.is_empty()
            && self.reading.statistic.is_none()
            && self.reading.noun.is_none_or(|noun| !noun.plural)
            && !said.is_plural();
        let best = said.values().and_then(|values| {
            values.options.iter().filter(|one| one.field.class == self.class).max_by(|a, b| a.fit.total_cmp(&b.fit))
        });
        let is_key =
            self.class().key.is_some_and(|column| said.fields.fit(FieldId { class: self.class, column }).is_some());
        let is_whole = |wanted: &Wanted| {
            wanted.fit >= 0.9 && !wanted.values.is_empty()
                || wanted.values.len() == 1
                || is_asked_of && (2..=3).contains(&wanted.values.len())
        };
        let names = best
            .is_some_and(|wanted| is_whole(wanted) && self.class().is_named_by(&self.schema.field(wanted.field).name));
        !said.negated && (names || is_key && said.is_one_figure())
    }
}
