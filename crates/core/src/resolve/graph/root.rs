//! Which class a question is about: that of the noun that heads it, where it has one.

use super::graft::Slot;
use super::item::{Item, Kind};
use crate::Topic;
use crate::lexicon::Role;
use crate::parse::{Said, Span};
use crate::resolve::{Attempt, Halt};
use crate::term::{Fields, Link, Noun, Referent};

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
        *items = self.heads_first(std::mem::take(items), head);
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

    pub(super) fn head(&self, items: &[Item]) -> Option<usize> {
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
        let is_echo = reading.cued(Role::WhatAbout) || reading.opening.has(Role::And);
        let refills = |topic: &Topic| {
            let said =
                items.iter().filter_map(|item| if let Kind::Criterion(said) = &item.kind { Some(said) } else { None });
            let fields: Vec<_> = said.flat_map(|said| self.homes(said)).map(|home| home.field).collect();
            let is_refilled =
                |slot: &Slot| fields.iter().any(|id| id.class == slot.class && slot.has(&self.schema.field(*id).name));
            self.slots(&topic.query).iter().any(|slot| {
                !slot.hops.is_empty()
                    && matches!(items[first].kind, Kind::Noun(noun) if noun.class == slot.class)
                    && is_refilled(slot)
            })
        };
        // After the invoices of commercial customers, "and residential customers?" is about invoices still.
        let is_governed = is_governed || is_echo && is_other_class && self.state.topic().is_some_and(refills);
        let is_container =
            governor(first).has(Role::In) && reading.opening.has(Role::What) && reading.fields.is_empty();
        let is_governed = is_governed && !is_container;
        let has_other = self.state.topic().is_some()
            || follows_verb
            || self.opens_with_who()
            || items[..first].iter().any(|item| self.is_anchor(item));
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

    pub(super) fn implied(&mut self, class: usize) -> Root {
        self.enter(class);
        let noun = Noun { class, plural: false, is_own: true, negated: false };
        Root { head: Some(Item::new(Kind::Noun(noun), Span::default())), is_implied: true }
    }

    /// The nearest class that has a field, and how far it is.
    pub(super) fn nearest_holder(&self, named: &Fields, from: usize) -> Option<(usize, f32)> {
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
}
