//! Questions that leave out the noun for what they ask: "who supplies it?", "whose album is it?".

use super::item::{Item, Kind};
use crate::ReferenceKind;
use crate::lexicon::{Role, Roles};
use crate::parse::Span;
use crate::rank::Feature;
use crate::resolve::{Attempt, Halt};
use crate::route::Route;
use crate::term::{Referent, Test};

impl Attempt<'_> {
    /// "Whose album?" asks for its owner, and "what is on the list?" for its contents.
    pub(super) fn asked_through(&self, noun: Span, class: usize) -> Option<usize> {
        let mut before = self.reading.layout.before(self.phrase_start(noun));
        let routes = (0..self.schema.classes.len())
            .filter_map(|to| Some((to, self.route(class, to)?)))
            .filter(|(to, _)| *to != class && !self.schema.classes[*to].is_association());
        let nearest = |fits: &dyn Fn(usize, &Route) -> bool| {
            routes
                .clone()
                .filter(|(to, route)| fits(*to, route))
                .min_by(|a, b| a.1.cost.total_cmp(&b.1.cost))
                .map(|(to, _)| to)
        };
        match before.find(|word| !word.has(Role::The))? {
            whose if whose.has(Role::Who) && whose.has(Role::Owning) => {
                nearest(&|to, route| route.is_to_one() && self.schema.classes[to].is_agent())
            }
            within if within.has(Role::In) && before.any(|word| word.has(Role::What)) => {
                nearest(&|_, route| !route.hops[0].to_one)
            }
            _ => None,
        }
    }

    /// "Who is in it?" asks for the nearest people, and "which is she in?" for more of what was being listed.
    pub(super) fn understood_class(&self, items: &[Item], asks_who: bool) -> Result<Option<usize>, Halt> {
        let reading = &self.reading;
        let Some(first @ Item { kind: Kind::Pointer(referent), span, .. }) = items.first() else {
            return self.people_of(items);
        };
        let Some(&(class, _)) = self.classes_of(first)?.first() else { return Ok(None) };
        let listed = self.state.topic().and_then(|topic| self.schema.index_of(&topic.query.class));
        if reading.cued(Role::Which)
            && items.len() > 1
            && !matches!(referent, Referent::Set(_))
            && reading.layout.governor(*span).has_any(&[Role::Is, Role::Are])
        {
            return Ok(listed.filter(|listed| *listed != class));
        }
        let has_column = reading.fields.iter().any(|said| said.what.has_class(class) || !said.what.vague);
        let is_placed = reading.layout.governor(*span).has_any(&[Role::In, Role::With])
            || self.follows_light_verb(*span)
            || reading.layout.after(*span).any(|word| word.has_any(&[Role::By, Role::For, Role::From, Role::To]));
        let agents =
            (0..self.schema.classes.len()).filter(|&other| other != class && self.schema.classes[other].is_agent());
        let cost = |other: &usize| {
            self.distance(class, *other) + if self.schema.classes[*other].is_person() { 0.0 } else { 0.3 }
        };
        Ok(agents
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .filter(|agent| asks_who && items.len() == 1 && is_placed && !has_column && cost(agent) < 2.0))
    }

    /// "Who works in the marketing department?" asks for the people nearest to it.
    fn people_of(&self, items: &[Item]) -> Result<Option<usize>, Halt> {
        let reading = &self.reading;
        let is_plain = reading.fields.is_empty()
            && reading.degrees.is_empty()
            && items.iter().all(|item| matches!(item.kind, Kind::Noun(_) | Kind::Criterion(_)));
        let Some(first) = items.first().filter(|_| is_plain && self.opens_with_who()) else { return Ok(None) };
        let is_placed =
            self.governor(self.phrase_start(first.span)).has_any(&[Role::In, Role::For, Role::From, Role::With]);
        let classes = self.classes_of(first)?;
        let is_person = |class: &usize| self.schema.classes[*class].is_person();
        if !is_placed || classes.iter().any(|(class, _)| is_person(class)) {
            return Ok(None);
        }
        let listed = self.state.topic().and_then(|topic| self.schema.index_of(&topic.query.class));
        let cost = |person: usize| {
            let nearest = classes.iter().map(|(class, _)| self.distance(person, *class)).fold(f32::MAX, f32::min);
            nearest + Feature::Slot.when(listed == Some(person))
        };
        let people = (0..self.schema.classes.len()).filter(is_person);
        Ok(people.min_by(|a, b| cost(*a).total_cmp(&cost(*b))).filter(|person| cost(*person) < 2.2))
    }

    pub(super) fn opens_with_who(&self) -> bool {
        self.word_roles(self.whole_text()).first().is_some_and(|word| word.has(Role::Who) && !word.has(Role::Owning))
    }

    /// "Who gave it?", "who is using it?"
    fn follows_light_verb(&self, span: Span) -> bool {
        self.opens_with_who() && self.reading.layout.before(span).next() == Some(Roles::of(Role::Neutral))
            || Span { start: 0, end: span.start }.of(self.text).ends_with("ing ")
    }

    /// In "their goalkeepers", a value of another class stands for its records.
    pub(super) fn named_by_kind(&self, items: &[Item]) -> Option<usize> {
        let (item, said) = items
            .iter()
            .find_map(|item| if let Kind::Criterion(said) = &item.kind { Some((item, said)) } else { None })?;
        let is_owned = self
            .reading
            .layout
            .before(item.span)
            .next()
            .is_some_and(|word| word.has(Role::Owning) && !word.has(Role::Who));
        let is_requested = self.governor(item.span).has_any(&[Role::Show, Role::Which, Role::Count, Role::Request])
            && !self.reading.cued_any(&[Role::Instead, Role::Only, Role::Ones, Role::They, Role::Also]);
        let home = self.homes(said).into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        let is_new =
            self.state.topic().is_none_or(|topic| topic.query.class != self.schema.classes[home.field.class].name)
                || items.len() > 1;
        let is_asked = is_owned || is_requested && (is_new || self.is_classifier(home.field.class));
        if !is_asked || !matches!(said.test, Test::Values(_) | Test::Either(_)) {
            return None;
        }
        let members = self.schema.classes[home.field.class]
            .relations
            .first()
            .and_then(|relation| self.schema.index_of(relation.target()?));
        // Only a kind has a name that takes a plural: "how many oaks".
        if self.is_classifier(home.field.class) || home.names && said.names_plural() && said.values().is_some() {
            members
        } else {
            Some(home.field.class).filter(|_| !home.names && said.names_plural())
        }
    }

    /// "Who supplies it?" asks for what its verb lacks.
    pub(super) fn gap(&self, items: &[Item], asks_who: bool) -> Result<Option<usize>, Halt> {
        let reading = &self.reading;
        let Some((at, link)) = items
            .iter()
            .enumerate()
            .find_map(|(at, item)| if let Kind::Verb(link) = &item.kind { Some((at, link)) } else { None })
        else {
            return Ok(None);
        };
        let is_of_these = items.iter().any(|item| {
            matches!(item.kind, Kind::Pointer(_))
                && (reading.layout.governor(item.span).has(Role::Of)
                    || self.word_roles(item.span).first().is_some_and(|word| word.has(Role::Of)))
        });
        let asks = asks_who
            || self.word_roles(self.whole_text()).first().is_some_and(|word| word.has(Role::What))
                && !reading.cued(Role::WhatAbout)
            || reading.cued(Role::What)
            || reading.cued(Role::Something) && self.state.topic().is_none();
        // "How many times was it borrowed?" counts the events themselves.
        let events = link
            .activities
            .iter()
            .find_map(|activity| activity.through)
            .filter(|_| reading.cued(Role::Count) && reading.fields.is_empty() && !is_of_these);
        let is_of_one = |item: &Item| self.is_anchor(item) && !matches!(item.kind, Kind::Pointer(Referent::Set(_)));
        if events.is_some() && items[..at].iter().any(is_of_one) {
            return Ok(events);
        }
        let is_bare = self.state.topic().is_none() || items.len() == 1 && !link.verbs.is_empty();
        if !(asks || is_bare && !reading.is_yes_or_no)
            || is_of_these
            || reading.cued(Role::Ones)
            || !reading.fields.is_empty()
        {
            return Ok(None);
        }
        let is_thing = |item: &&Item| item.is_nominal() || self.is_anchor(item);
        let (subject, object) = (items[..at].iter().rev().find(is_thing), items[at + 1..].iter().find(is_thing));
        let implicit = Item::new(Kind::Pointer(Referent::Focus(ReferenceKind::Implicit)), items[at].span);
        let known = self.classes_of(subject.or(object).unwrap_or(&implicit))?;
        let reach = |from: usize| {
            known.iter().map(|(class, cost)| self.distance(from, *class) + cost).reduce(f32::min).unwrap_or(0.0)
        };
        let lacks_subject = subject.is_none() != self.is_passive(items[at].span);

        let mut options: Vec<(usize, f32)> = Vec::new();
        for hop in &link.verbs {
            options.push((hop.from, reach(hop.to) + if lacks_subject { 0.7 } else { 1.0 }));
            options.push((hop.to, reach(hop.from) + if lacks_subject { 1.0 } else { 0.7 }));
        }
        for activity in &link.activities {
            let ends = if asks_who { [activity.subject, activity.object] } else { [activity.object, activity.subject] };
            for (end, doubt) in ends.into_iter().chain([activity.through]).zip([0.2, 1.2, 1.3]) {
                let others = |end: usize| {
                    known
                        .iter()
                        .filter(|(class, _)| *class != end)
                        .map(|(class, cost)| self.distance(end, *class) + cost)
                        .reduce(f32::min)
                };
                options
                    .extend(end.and_then(|end| Some((end, others(end).or(known.is_empty().then_some(0.0))? + doubt))));
            }
        }
        Ok(options.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(class, _)| class))
    }

    pub(super) fn is_passive(&self, verb: Span) -> bool {
        self.word_roles(Span { start: verb.end, end: verb.end + 4 }).first().is_some_and(|word| word.has(Role::By))
    }
}
