//! Which class a question is about: the noun that heads it, the gap beside its verb, or the class that its fields,
//! names and pronouns fit best.

use super::antecedent::{Antecedent, Source};
use super::item::{Item, Kind};
use crate::lexicon::{Grade, Role};
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::resolve::{Attempt, Halt};
use crate::route::Route;
use crate::term::{Fields, Link, Noun, Referent, Test};
use crate::{Output, Query, ReferenceKind};

/// The class itself is left in the attempt.
#[derive(Debug, Default)]
pub(super) struct Root {
    /// The noun that asks for the records, said or understood.
    pub head: Option<Item>,
    /// The head is only understood.
    pub is_implied: bool,
}

impl Attempt<'_> {
    /// Takes the head out of the items, and leaves the rest in the order in which they are to be attached.
    pub(super) fn root(&mut self, items: &mut Vec<Item>) -> Result<Root, Halt> {
        self.echo_test(items);
        let asks_who = self.take_who(items);
        let head = self.head(items).map(|at| items[at].span);
        *items = self.heads_first(std::mem::take(items));
        let root = match head.and_then(|span| items.iter().position(|item| item.is_nominal() && item.span == span)) {
            Some(at) => self.root_at(items, at)?,
            None if let Some(class) = self.named_by_kind(items) => {
                let noun = Noun { class, plural: true, is_own: true, negated: false };
                Root { head: Some(Item::new(Kind::Noun(noun), Span::default())), ..self.implied(class) }
            }
            None if let Some(class) = self.understood_class(items, asks_who)? => self.implied(class),
            None => match self.gap(items, asks_who)? {
                Some(class) => self.implied(class),
                None => self.root_without_head(items, asks_who)?,
            },
        };
        self.reading.noun = root.head.as_ref().map(|head| Noun {
            class: self.class,
            plural: head.is_plural(),
            is_own: true,
            negated: false,
        });
        // Of people, "who" asks for the record itself.
        if self.class().is_person() || root.is_implied && self.class().is_agent() {
            let who: Vec<_> = self
                .reading
                .fields
                .iter()
                .filter(|said| {
                    said.what.vague && self.word_roles(said.span).first().is_some_and(|word| word.has(Role::Who))
                })
                .map(|said| said.span)
                .collect();
            self.reading.fields.retain(|said| !who.contains(&said.span));
        }
        self.invert_verbs(items);
        Ok(root)
    }

    /// An answer to "which one?" is about the records on offer, or else about the one that it names.
    pub(in crate::resolve) fn enter_for_answer(&mut self, waiting: &crate::Clarification) {
        let offered = waiting.among.as_ref().and_then(|among| self.schema.index_of(&among.class));
        let named = self.reading.criteria.iter().flat_map(|said| self.named_classes(&said.what)).next();
        let listed = self.shown_class().filter(|_| !self.reading.referents.is_empty());
        self.enter(offered.or(listed).or(named).unwrap_or(self.class));
    }

    /// After "does she teach Optics?", "and Logic?" asks the same of her.
    fn echo_test(&mut self, items: &mut Vec<Item>) {
        let Some((topic, Output::Whether(tests))) = self.state.topic().map(|topic| (topic, &topic.asked.output)) else {
            return;
        };
        let [Item { kind: Kind::Criterion(said), span, .. }] = &items[..] else { return };
        let (named, tested) = (self.named_classes(said), Query { conditions: tests.clone(), ..topic.query.clone() });
        let is_object =
            self.slots(&tested).iter().any(|slot| slot.query.class != tested.class && named.contains(&slot.class));
        if is_object
            && topic.focus.is_some()
            && !self.reading.asks()
            && !self.reading.cued_any(&[Role::Show, Role::Details])
        {
            self.reading.is_yes_or_no = true;
            items.insert(0, Item::new(Kind::Pointer(Referent::Focus(ReferenceKind::Implicit)), *span));
        }
    }

    /// "Who" asks for a column only when no relation can answer it, and a later "where" only opens a clause.
    fn take_who(&mut self, items: &[Item]) -> bool {
        let is_who = |span: Span| self.word_roles(span).first().is_some_and(|word| word.has(Role::Who));
        let first = items
            .iter()
            .find(|item| item.is_nominal() || matches!(item.kind, Kind::Verb(_)))
            .map(|item| item.span.start);
        let is_loose = |said: &&Said<Fields>| {
            said.what.vague && (is_who(said.span) && !self.reading.degrees.is_empty())
                || said.what.vague
                    && first.is_some_and(|first| {
                        is_who(said.span)
                            || self.reading.cued(Role::Which)
                            || said.span.start > first && self.word_roles(said.span).len() == 1
                    })
        };
        let loose: Vec<_> = self.reading.fields.iter().filter(is_loose).map(|said| said.span).collect();
        let asks = self.word_roles(self.whole_text()).iter().take(4).any(|word| word.has(Role::Who));
        self.reading.fields.retain(|said| !loose.contains(&said.span));
        asks
    }

    fn head(&self, items: &[Item]) -> Option<usize> {
        let reading = &self.reading;
        let governor = |at: usize| self.governor(self.phrase_start(items[at].span));
        let is_modifier = |at: usize| {
            self.owns(&items[at])
                || !items[at].is_plural()
                    && items.get(at + 1).is_some_and(|next| next.is_nominal() && self.is_run(items[at].span, next.span))
        };
        let mut nominals = (0..items.len()).filter(|&at| items[at].is_nominal() && !is_modifier(at));
        let asked =
            nominals.clone().find(|&at| governor(at).has_any(&[Role::Which, Role::What, Role::Count, Role::Show]));
        let first = nominals.next().or(items.iter().position(Item::is_nominal))?;
        let is_subject = |item: &Item| {
            !self.owns(item)
                && match &item.kind {
                    Kind::Pointer(Referent::Set(_)) => {
                        !reading.layout.governor(item.span).has_any(&[Role::For, Role::From])
                    }
                    _ => reading.is_yes_or_no && self.is_anchor(item) && !self.is_run(item.span, items[first].span),
                }
        };
        let follows_verb = items[..first].iter().any(|item| {
            matches!(item.kind, Kind::Verb(_))
                && (!self.is_run(item.span, items[first].span)
                    || !item.span.of(self.text).ends_with("ing") && !item.span.of(self.text).ends_with("ed"))
        });
        let narrows = reading.cued_any(&[Role::Only, Role::Ones]) && reading.fields.is_empty();
        let is_other_class = matches!(items[first].kind, Kind::Noun(noun) if self.state.topic().is_some_and(|topic| topic.query.class != self.schema.classes[noun.class].name));
        let is_denied = matches!(
            &items[first].kind,
            Kind::Noun(Noun { negated: true, .. }) | Kind::Role(Link { negated: true, .. })
        );
        let is_governed = follows_verb
            || is_denied
            || governor(first).has_any(&[Role::With, Role::From, Role::By, Role::In])
            || narrows && (is_other_class || governor(first).has_any(&[Role::For, Role::To, Role::Of]))
            || governor(first).has(Role::For)
                && reading.opening.has_any(&[Role::For, Role::And])
                && !reading.asks()
                && is_other_class;
        let is_container =
            governor(first).has(Role::In) && reading.opening.has(Role::What) && reading.fields.is_empty();
        let is_governed = is_governed && !is_container;
        let has_other =
            self.state.topic().is_some() || follows_verb || items[..first].iter().any(|item| self.is_anchor(item));
        asked.or((!(items[..first].iter().any(is_subject) || is_governed && has_other)).then_some(first))
    }

    fn root_at(&mut self, items: &mut Vec<Item>, at: usize) -> Result<Root, Halt> {
        let class = match &items[at].kind {
            Kind::Role(link) => self.role_hop(link, &items[at + 1..], None)?.map_or(self.class, |hop| hop.to),
            Kind::Noun(noun) => noun.class,
            _ => self.class,
        };
        // In "the total quantity of these products", the noun only says whose.
        let is_asked = |said: &&Said<Fields>| {
            said.span.start < items[at].span.start
                || self.reading.cued_any(&[Role::What, Role::Count]) && said.what.counted
        };
        let lacking = self.reading.fields.iter().filter(is_asked).find(|said| !said.what.has_class(class));
        let ranks = self.reading.degrees.iter().any(|said| said.what.fields.is_none() && said.what.scale.is_bare());
        if let Some(holder) = lacking.filter(|_| !ranks).and_then(|said| self.nearest_holder(&said.what, class)) {
            return Ok(self.implied(holder.0));
        }
        if let Some(other) = self.asked_through(items[at].span, class).filter(|_| self.reading.fields.is_empty()) {
            return Ok(self.implied(other));
        }
        self.enter(class);
        Ok(Root { head: Some(items.remove(at)), is_implied: false })
    }

    /// "Whose album?" asks for its owner, and "what is on the list?" for its contents.
    fn asked_through(&self, noun: Span, class: usize) -> Option<usize> {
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
    fn understood_class(&self, items: &[Item], asks_who: bool) -> Result<Option<usize>, Halt> {
        let reading = &self.reading;
        let Some(first @ Item { kind: Kind::Pointer(referent), span, .. }) = items.first() else { return Ok(None) };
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
        let is_placed = reading.layout.governor(*span).has(Role::In)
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

    /// In "their goalkeepers", a value of another class stands for its records.
    fn named_by_kind(&self, items: &[Item]) -> Option<usize> {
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
        if self.is_classifier(home.field.class) {
            members
        } else {
            Some(home.field.class).filter(|_| !home.names && said.names_plural())
        }
    }

    fn implied(&mut self, class: usize) -> Root {
        self.enter(class);
        let noun = Noun { class, plural: false, is_own: true, negated: false };
        Root { head: Some(Item::new(Kind::Noun(noun), Span::default())), is_implied: true }
    }

    /// The nearest class that has a field, and how far it is.
    fn nearest_holder(&self, named: &Fields, from: usize) -> Option<(usize, f32)> {
        let best = named.candidates.iter().map(|one| one.fit).fold(0.0, f32::max);
        let holders = named.candidates.iter().filter_map(|one| {
            Some((one.field.class, self.route(from, one.field.class)?.cost + 4.0 * (best - one.fit)))
        });
        holders.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The classes that an item may stand for, each with its cost.
    pub(super) fn classes_of(&self, item: &Item) -> Result<Vec<(usize, f32)>, Halt> {
        Ok(match &item.kind {
            Kind::Noun(noun) => vec![(noun.class, 0.0)],
            Kind::Role(link) => link.nouns.iter().map(|hop| (hop.to, 0.0)).collect(),
            Kind::Verb(_) => Vec::new(),
            Kind::Pointer(referent) => {
                self.antecedents(referent, item.span)?.iter().map(|one| (one.class, one.cost)).collect()
            }
            Kind::Criterion(said) => self.homes(said).iter().map(|home| (home.field.class, home.cost)).collect(),
        })
    }

    /// "Who supplies it?" asks for what its verb lacks.
    fn gap(&self, items: &[Item], asks_who: bool) -> Result<Option<usize>, Halt> {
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

    fn root_without_head(&mut self, items: &mut Vec<Item>, asks_who: bool) -> Result<Root, Halt> {
        let reading = &self.reading;
        let first = items.iter().position(|item| self.is_anchor(item));
        let is_pointer = |at: &usize| matches!(items[*at].kind, Kind::Pointer(_));
        let leads = |at: &usize| {
            let is_object = items[..*at].iter().any(|item| item.is_nominal() || matches!(item.kind, Kind::Verb(_)));
            !is_object && (first == Some(*at) || !reading.is_yes_or_no)
        };
        let asks_of_one = !reading.fields.is_empty()
            && reading.statistic.is_none()
            && reading.degrees.is_empty()
            && !reading.reorders();
        let subject = match (0..items.len()).find(is_pointer).filter(leads) {
            None if items.is_empty() && asks_of_one && self.state.focus().is_some() => {
                Some((None, Item::new(Kind::Pointer(Referent::Focus(ReferenceKind::Implicit)), reading.fields[0].span)))
            }
            found => found.map(|at| (Some(at), items[at].clone())),
        };
        if let Some((at, Item { kind: Kind::Pointer(referent), span, .. })) = subject
            && let Some(root) = self.root_at_pointer(items, at, &referent, span)?
        {
            return Ok(root);
        }
        let costs = (0..self.schema.classes.len()).filter(|&class| !self.schema.classes[class].is_link());
        let costs: Vec<_> =
            costs.map(|class| Ok((class, self.fragment_cost(class, items, asks_who)?))).collect::<Result<_, Halt>>()?;
        self.enter(costs.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(class, _)| class));
        Ok(Root::default())
    }

    /// A pronoun is the first candidate that has what is asked of it. Failing that, it leads to a class that has.
    fn root_at_pointer(
        &mut self,
        items: &mut Vec<Item>,
        at: Option<usize>,
        referent: &Referent,
        span: Span,
    ) -> Result<Option<Root>, Halt> {
        let reading = &self.reading;
        let mut candidates = self.antecedents(referent, span)?;
        let is_foreign =
            |said: &Said<Fields>| candidates.first().is_some_and(|first| !said.what.has_class(first.class));
        let is_asked = reading.fields.iter().any(is_foreign)
            || !reading.fields.is_empty() && reading.statistic.is_none()
            || reading.is_yes_or_no
            || reading.cued(Role::Details);
        if !is_asked && matches!(referent, Referent::Set(_)) {
            candidates.retain(|one| matches!(one.source, Source::Set(_)));
        }
        // The "it" of "keep it under 20" and "how many is that" is the search.
        if !is_asked
            && matches!(referent, Referent::Focus(_))
            && (!items.iter().all(|item| matches!(item.kind, Kind::Pointer(_)))
                || reading.has_content()
                || reading.cued_any(&[Role::Undo, Role::Drop, Role::Waive]))
        {
            let Some(at) = at else { return Ok(None) };
            self.reading.referents.push(Said { what: referent.clone(), span });
            items.remove(at);
            return Ok(None);
        }
        let others: Vec<_> = (0..items.len())
            .filter(|index| Some(*index) != at && !self.is_anchor(&items[*index]))
            .map(|index| self.classes_of(&items[index]))
            .collect::<Result<_, _>>()?;
        let verbs =
            || items.iter().filter_map(|item| if let Kind::Verb(link) = &item.kind { Some(link) } else { None });
        let cost = |one: &Antecedent| {
            let nearest = |classes: &Vec<(usize, f32)>| {
                classes.iter().map(|(class, _)| self.distance(one.class, *class)).reduce(f32::min)
            };
            let lead = |link: &Link| {
                link.verbs
                    .iter()
                    .flat_map(|hop| [hop.from, hop.to])
                    .map(|end| self.distance(one.class, end))
                    .reduce(f32::min)
            };
            let is_set = matches!(one.source, Source::Set(_));
            let strays = others.iter().filter_map(nearest).sum::<f32>() * if is_set { 0.1 } else { 1.0 };
            one.cost + self.lacking(one.class).min(1.3) + strays + verbs().filter_map(lead).sum::<f32>()
        };
        let Some(chosen) = candidates.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).cloned() else {
            self.reading.referents.extend(
                at.map(|at| items.remove(at)).map(|item| Said { what: self.untyped(referent), span: item.span }),
            );
            if let Referent::Typed(class, _) = referent {
                self.enter(*class);
                self.focus = None;
                return Ok(Some(Root::default()));
            }
            return Ok(None);
        };
        let named = self.reading.fields.iter().find(|said| !said.what.vague).or(self.reading.fields.first());
        let lacks = named.filter(|said| !said.what.has_class(chosen.class) && self.reading.degrees.is_empty());
        if let Some((holder, _)) =
            lacks.and_then(|said| self.nearest_holder(&said.what, chosen.class)).filter(|(_, cost)| *cost < 2.0)
        {
            items.extend(at.is_none().then(|| Item::new(Kind::Pointer(referent.clone()), span)));
            return Ok(Some(self.implied(holder)));
        }
        if self.fills_slot(&chosen) {
            self.enter(
                self.state.topic().and_then(|topic| self.schema.index_of(&topic.query.class)).unwrap_or(chosen.class),
            );
            return Ok(Some(Root::default()));
        }
        let what = self.adopt(&chosen, referent);
        self.reading.referents.extend(at.map(|at| items.remove(at)).map(|_| Said { what: what.clone(), span }));
        if matches!(what, Referent::Focus(_)) {
            self.reading.cues = self.reading.cues.without(Role::They);
        }
        Ok(Some(Root::default()))
    }

    fn untyped(&self, referent: &Referent) -> Referent {
        if let Referent::Typed(_, inner) = referent { (**inner).clone() } else { referent.clone() }
    }

    /// After "the capital of the first one", "and the second?" takes the first one's place.
    fn fills_slot(&self, chosen: &Antecedent) -> bool {
        let reading = &self.reading;
        let is_echo = reading.cued_any(&[Role::WhatAbout, Role::QuestionMark]) || reading.opening.has(Role::And);
        let is_earlier = matches!(chosen.source, Source::Listed(index) if index + 1 < self.state.topics.len());
        let has_slot = self.state.topic().is_some_and(|topic| {
            self.slots(&topic.query)
                .iter()
                .any(|slot| slot.is_named && slot.class == chosen.class && !slot.hops.is_empty())
        });
        is_echo && is_earlier && has_slot && !reading.has_content() && !reading.cued_any(&[Role::Details, Role::Show])
    }

    /// The cost of the fields and adjectives that a class does not have.
    fn lacking(&self, class: usize) -> f32 {
        let reading = &self.reading;
        let is_named = reading.fields.iter().any(|said| !said.what.vague);
        let fields = reading
            .fields
            .iter()
            .filter(|said| said.what.vague != is_named)
            .chain(&reading.by)
            .map(|said| said.what.clone());
        let graded =
            reading.degrees.iter().filter(|said| said.what.counts.is_none_or(|counted| counted != class || !is_named));
        let cost = |named: Fields| {
            let fit = |own: bool| {
                named
                    .candidates
                    .iter()
                    .filter(|one| !own || one.field.class == class)
                    .map(|one| one.fit)
                    .reduce(f32::max)
            };
            fit(false).map_or(0.0, |best| fit(true).map_or(Feature::MissingField.weight(), |own| 4.0 * (best - own)))
        };
        // An adjective means whatever it best can in each class.
        let loosely =
            |named: Fields| Feature::MissingField.when(!named.candidates.is_empty() && !named.has_class(class));
        let graded = graded.map(|said| {
            if said.what.fields.is_some() {
                cost(said.what.candidates(self.schema))
            } else {
                loosely(said.what.candidates(self.schema))
            }
        });
        fields.map(cost).chain(graded).sum()
    }

    /// With no noun, the class under discussion is meant, unless the words fit another much better.
    fn fragment_cost(&self, class: usize, items: &[Item], asks_who: bool) -> Result<f32, Halt> {
        let reading = &self.reading;
        let topic = self.state.topic().filter(|topic| topic.query.class == self.schema.classes[class].name);
        let looks_up = reading.cued(Role::Details)
            || !reading.fields.is_empty() && reading.statistic.is_none()
            || reading.is_yes_or_no;
        let lacking = self.lacking(class);
        let ranked = reading
            .degrees
            .iter()
            .find_map(|said| self.nearest_holder(said.what.fields.as_ref()?, class))
            .filter(|_| asks_who);
        let (is_person, is_agent) = (self.schema.classes[class].is_person(), self.schema.classes[class].is_agent());
        let mut cost = match ranked {
            // "Who scored the most?" is a person, wherever the figure is kept.
            Some((_, distance)) => {
                distance
                    + if is_person {
                        0.0
                    } else if is_agent {
                        0.5
                    } else {
                        Feature::MissingField.weight() * 2.0
                    }
            }
            None => lacking + if asks_who && !is_agent { 0.3 } else { 0.0 },
        };
        cost -= Feature::LaterNoun.when(self.schema.classes[class].is_association());
        let mut is_lookup =
            lacking >= Feature::MissingField.weight() && !reading.fields.is_empty() && !items.is_empty();
        for (index, item) in items.iter().enumerate() {
            let reach =
                self.classes_of(item)?.into_iter().map(|(home, own)| self.distance(class, home) + own).reduce(f32::min);
            // The subject of a yes/no question comes first.
            cost += reach.unwrap_or(0.0) * if reading.is_yes_or_no && index == 0 { 3.0 } else { 1.0 };
            let Kind::Criterion(said) = &item.kind else { continue };
            let (named, homes) = (self.named_classes(said), self.homes(said));
            let is_maker = self.governor(item.span).has_any(&[Role::By, Role::From]);
            cost += Feature::NameOfMany
                .when(named.contains(&class) && (self.is_classifier(class) || is_maker) && !looks_up);
            let has_slot = topic.is_some_and(|topic| {
                self.slots(&topic.query).iter().any(|slot| {
                    slot.is_named && named.contains(&slot.class)
                        || named.is_empty()
                            && !slot.hops.is_empty()
                            && homes.iter().any(|home| {
                                home.field.class == slot.class && slot.has(&self.schema.field(home.field).name)
                            })
                })
            });
            let is_placed = said.negated
                || reading.layout.governor(item.span).has_any(&[
                    Role::In,
                    Role::From,
                    Role::For,
                    Role::By,
                    Role::With,
                    Role::To,
                ])
                || said.values().is_some_and(|values| values.is_marked());
            let is_cued = reading.cued_any(&[Role::WhatAbout, Role::Only, Role::Ones, Role::Also, Role::Instead])
                || reading.opening.has_any(&[Role::And, Role::Or]);
            let was_property = topic.is_some_and(|topic| topic.focus.is_some() && !has_slot);
            let is_free =
                index == 0 && named.iter().any(|&named| !self.is_classifier(named)) && !named.contains(&class);
            is_lookup |= is_free
                && (looks_up
                    || reading.cued_any(&[Role::Show, Role::Request]) && !is_cued && !is_placed
                    || was_property && !is_placed
                    || !(has_slot || is_placed || is_cued));
            if has_slot && !looks_up {
                cost -= reach.unwrap_or(0.0);
            }
        }
        let is_edit = items.iter().any(Item::is_nominal)
            || reading.cued_any(&[Role::Only, Role::Ones, Role::They])
            || !reading.removals.is_empty()
            || reading.graded(Grade::Comparative).next().is_some();
        Ok(cost
            + match topic {
                _ if reading.cued(Role::Back) && !items.is_empty() => {
                    if self.state.topics.iter().any(|earlier| earlier.query.class == self.schema.classes[class].name) {
                        -1.0
                    } else {
                        0.0
                    }
                }
                Some(_) if is_lookup => -0.05,
                Some(_) => Feature::SameTopic.weight() * if is_edit { 2.0 } else { 1.0 },
                None => 0.0,
            })
    }
}
