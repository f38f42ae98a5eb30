//! The class of an utterance with no noun: the one that its pronouns, fields and names fit best.

use super::antecedent::{Antecedent, Source};
use super::item::{Item, Kind};
use super::root::Root;
use crate::lexicon::{Grade, Role};
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::resolve::{Attempt, Halt};
use crate::term::{Fields, Link, Referent};
use crate::{Clarification, Output, Query, ReferenceKind};

impl Attempt<'_> {
    pub(super) fn root_without_head(&mut self, items: &mut Vec<Item>, asks_who: bool) -> Result<Root, Halt> {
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
        // In "total quantity by country", the group can be looked up from the figure's class, but not the reverse.
        let grouped =
            self.reading.fields.iter().find(|said| self.reading.by.is_some() && said.what.is_numeric(self.schema));
        let is_possible = |&class: &usize| {
            !self.schema.classes[class].is_link() && grouped.is_none_or(|said| said.what.has_class(class))
        };
        let costs = (0..self.schema.classes.len()).filter(is_possible);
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
                _ if reading.cued(Role::Back) && !items.is_empty() => Feature::Awaited.when(
                    self.state.topics.iter().any(|earlier| earlier.query.class == self.schema.classes[class].name),
                ),
                Some(_) if is_lookup => -0.05,
                Some(_) => Feature::SameTopic.weight() * if is_edit { 2.0 } else { 1.0 },
                None => 0.0,
            })
    }

    /// An answer to "which one?" is about the records on offer, or else about the one that it names.
    pub(in crate::resolve) fn enter_for_answer(&mut self, waiting: &Clarification) {
        let offered = waiting.among.as_ref().and_then(|among| self.schema.index_of(&among.class));
        let named = self.reading.criteria.iter().flat_map(|said| self.named_classes(&said.what)).next();
        let listed = self.shown_class().filter(|_| !self.reading.referents.is_empty());
        self.enter(offered.or(listed).or(named).unwrap_or(self.class));
    }

    /// After "does she teach Optics?", "and Logic?" asks the same of her.
    pub(super) fn echo_test(&mut self, items: &mut Vec<Item>) {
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
}
