//! The records that the user saves: "save that one", "show my shortlist".

use super::question::Draft;
use super::{Attempt, Halt};
use crate::english::{figure, listed};
use crate::lexicon::{Grade, Role};
use crate::parse::Said;
use crate::rank::Feature;
use crate::term::{Description, Referent};
use crate::{Course, Decision, Entity, Query, Reason, ReferenceKind, Target};

impl Attempt<'_> {
    pub(super) fn change_shortlist(&mut self) -> Result<Option<Decision>, Halt> {
        let reading = &self.reading;
        let is_named = reading.cued(Role::Shortlist);
        let points = !reading.referents.is_empty() || !reading.criteria.is_empty();
        let removes = is_named
            && (reading.cued_any(&[Role::Drop, Role::Reset])
                || !reading.exclusions.is_empty()
                || !reading.removals.is_empty());
        let adds = reading.cued(Role::Save) && (!is_named || reading.opening.has(Role::Save) && points)
            || is_named && points && reading.cued_any(&[Role::Also, Role::To]);
        if !(removes || adds) || !reading.unknown.is_empty() || !reading.degrees.is_empty() && !adds {
            return Ok(None);
        }
        let mut records = self.state.shortlist.clone();
        let meant = if removes && !points && reading.exclusions.is_empty() && reading.removals.is_empty() {
            records.clone()
        } else {
            self.meant()?
        };
        records.retain(|saved| !meant.iter().any(|one| one.is(saved)));
        records.extend(meant.iter().filter(|_| !removes).cloned());
        let labels: Vec<_> = meant.iter().map(|one| one.label.clone()).collect();
        let words = match (removes, records.len()) {
            (_, 0) => "Your shortlist is now empty.".to_owned(),
            (_, count) => format!(
                "{} {}. Your shortlist has {}.",
                if removes { "Removed" } else { "Saved" },
                listed(&labels, "and"),
                figure(count as f64)
            ),
        };
        Ok(Some(Decision::Shortlist { records, words }))
    }

    /// Every record that the utterance points at or names, or else the one in focus.
    pub(super) fn meant(&mut self) -> Result<Vec<Entity>, Halt> {
        let reading = &self.reading;
        let named = reading.criteria.iter().cloned().chain(
            reading
                .removals
                .iter()
                .flat_map(|said| said.what.criteria.iter().map(|what| Said { what: what.clone(), span: said.span })),
        );
        let described = named.map(|said| Said {
            what: Referent::Described(Description { criteria: vec![said.what], ..Description::default() }),
            span: said.span,
        });
        let best = reading
            .graded(Grade::Superlative)
            .map(|said| Said { what: Referent::Best(Box::new(said.what.clone())), span: said.span });
        let mut pointers: Vec<_> =
            reading.referents.iter().chain(&reading.exclusions).cloned().chain(described).chain(best).collect();
        if pointers.is_empty() {
            pointers.push(Said { what: Referent::Focus(ReferenceKind::Implicit), span: self.whole_text() });
        }
        let mut found = Vec::new();
        for said in pointers {
            found.extend(self.point(&said.what, said.span)?);
        }
        Ok(found)
    }

    /// Makes the shortlist the set, if the question is about it. It has the class of the last record saved.
    pub(super) fn open_shortlist(&mut self, draft: &mut Draft) -> Result<bool, Halt> {
        if !self.reading.cued(Role::Shortlist) {
            return Ok(false);
        }
        // The "remove it" of "remove it from my shortlist" accepts no offer.
        if self.reading.cued(Role::Yes) {
            self.count(Feature::UnusedPhrase);
        }
        let saved = &self.state.shortlist;
        let named = self.reading.noun.map(|noun| noun.class);
        let Some(class) = named.or_else(|| self.schema.index_of(&saved.last()?.class)).filter(|_| !saved.is_empty())
        else {
            let question = "Your shortlist is empty. Say \"save that one\" to add to it. What would you like to see?";
            return Err(self.doubt(Reason::NoReferent, question.to_owned(), self.suggestions()));
        };
        self.class = class;
        let own: Vec<_> = saved.iter().filter(|one| one.class == self.class().name).cloned().collect();
        draft.set = Query::of_ids(self.class().name.clone(), own.iter().map(|one| one.id.clone()).collect());
        (draft.course, self.topic) = (Course::Fresh, None);
        self.reading.referents = vec![Said { what: Referent::Set(ReferenceKind::Anaphoric), span: self.whole_text() }];
        self.uses("shortlist");
        self.refer(self.whole_text(), ReferenceKind::Anaphoric, Target::Records(own), "shortlist");
        Ok(true)
    }
}
