//! "More", "next page", "page 3".

use super::{Attempt, Halt};
use crate::english::figure;
use crate::lexicon::Role;
use crate::{Condition, Course, Decision, Page, Projection, Query, Question, ReferenceKind, Target};

impl Attempt<'_> {
    pub(super) fn turn_page(&mut self) -> Result<Option<Decision>, Halt> {
        let reading = &self.reading;
        let turns = reading.cued_any(&[Role::More, Role::PreviousPage]) || reading.page.is_some();
        let relates = !reading.links.is_empty() && !reading.referents.is_empty();
        if !turns
            || relates
            || !reading.unknown.is_empty()
            || reading.cued_any(&[Role::Details, Role::Undo, Role::Like])
        {
            return Ok(None);
        }
        let Some(topic) = self.topic else {
            return if reading.has_content() {
                Ok(None)
            } else {
                Err(self.which_record(self.whole_text(), ReferenceKind::Implicit))
            };
        };
        if self.reading.has_content() && !self.only_restates(&topic.query)? {
            return Ok(None);
        }
        // More than "the top 3" or "those two" is more of the set that they came from.
        let mut set = topic.query.clone();
        set.conditions.retain(|condition| !matches!(condition, Condition::Ids(_)));
        let (was_cut, was_picked) = (set.limit.take().is_some(), set.conditions.len() < topic.query.conditions.len());
        let total = self.facts.count(&set)?;
        let is_current = |total_shown| was_cut || self.class().is_sample || total_shown == total;
        let seen = topic.shown.as_ref().filter(|shown| !was_picked && is_current(shown.total));
        let offset = match (self.reading.page, seen) {
            (Some(page), _) => page.saturating_sub(1).saturating_mul(Page::SIZE),
            (None, None) => 0,
            (None, Some(seen)) if self.reading.cued(Role::PreviousPage) => seen.offset.saturating_sub(Page::SIZE),
            (None, Some(seen)) => seen.offset + seen.entities.len(),
        };
        if offset >= total && offset > 0 && !self.class().is_sample {
            return Ok(Some(Decision::Acknowledge(format!(
                "There are no more: that is all {}.",
                figure(total as f64)
            ))));
        }
        self.uses("last list");
        self.refer(
            self.whole_text(),
            ReferenceKind::Implicit,
            Target::Earlier(self.schema.describe(&set)),
            "turn-page",
        );
        let set = set.project(Projection::Records(Page::at(offset)));
        Ok(Some(Decision::Ask(Question::listing(Course::Continue, set))))
    }

    /// "More diesels", when diesels are what is being listed.
    fn only_restates(&mut self, set: &Query) -> Result<bool, Halt> {
        let criteria = std::mem::take(&mut self.reading.criteria);
        let mut restates = !self.reading.has_content();
        for said in &criteria {
            restates = restates && self.bind(&said.what, said.span, set)?.is_some_and(|clause| clause.is_in(set));
        }
        self.reading.criteria = criteria;
        Ok(restates)
    }
}
