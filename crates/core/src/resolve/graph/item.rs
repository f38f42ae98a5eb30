//! The phrases that bear on which classes a question is about, in the order in which they were said.

use crate::lexicon::Role;
use crate::parse::{Said, Span};
use crate::resolve::Attempt;
use crate::term::{Criterion, Degree, Description, Link, Noun, Referent};
use crate::{Field, ReferenceKind};

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Noun(Noun),
    /// A relation used as a noun: "capital".
    Role(Link),
    Verb(Link),
    Pointer(Referent),
    Criterion(Criterion),
}

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub kind: Kind,
    pub span: Span,
    /// It stood before a noun, and is about that noun alone.
    pub is_modifier: bool,
    /// For a verb or a role: what it leads to was said before it, and now follows.
    pub is_inverted: bool,
}

impl Item {
    pub fn new(kind: Kind, span: Span) -> Self {
        Self { kind, span, is_modifier: false, is_inverted: false }
    }

    pub fn is_nominal(&self) -> bool {
        matches!(self.kind, Kind::Noun(_) | Kind::Role(_))
    }

    pub fn is_plural(&self) -> bool {
        matches!(&self.kind, Kind::Noun(Noun { plural: true, .. }) | Kind::Role(Link { plural: true, .. }))
    }
}

impl Attempt<'_> {
    /// Takes them out of the reading.
    pub(super) fn items(&mut self) -> Vec<Item> {
        let reading = &mut self.reading;
        let (nouns, links) = (reading.nouns.clone(), std::mem::take(&mut reading.links));
        let (criteria, referents) = (std::mem::take(&mut reading.criteria), std::mem::take(&mut reading.referents));
        let mut items: Vec<_> = nouns.into_iter().map(|said| Item::new(Kind::Noun(said.what), said.span)).collect();
        items.extend(criteria.into_iter().map(|said| Item::new(Kind::Criterion(said.what), said.span)));
        items.extend(referents.into_iter().map(|said| Item::new(Kind::Pointer(said.what), said.span)));
        items.extend(links.into_iter().map(|said| self.noun_or_verb(said)));
        items.sort_by_key(|item| item.span.start);
        self.point_definite(&mut items);
        let timed = self.type_pointers(&mut items);
        self.reading.degrees.extend(timed);
        // The "they" of "which don't they?" belongs to the words left out.
        items.retain(|item| self.reading.negates_previous.is_none_or(|not| item.span.start < not.start));
        self.drop_echoes(&mut items);
        self.invert_roles(&mut items);
        items
    }

    /// In "the second one, what are its orders?", "its" only says the second one again.
    fn drop_echoes(&self, items: &mut Vec<Item>) {
        let is_pronoun = |item: &Item| {
            matches!(
                item.kind,
                Kind::Pointer(Referent::Focus(ReferenceKind::Pronoun) | Referent::Set(ReferenceKind::Pronoun))
            )
        };
        let named = items
            .iter()
            .position(|item| self.is_anchor(item) && !is_pronoun(item))
            .filter(|&at| !items[..at].iter().any(Item::is_nominal));
        // "List them" means the records that the utterance has just asked for.
        let first_noun = items.iter().position(Item::is_nominal).map_or(usize::MAX, |at| items[at].span.start);
        let is_listed = |item: &Item| {
            is_pronoun(item)
                && !self.owns(item)
                && self.reading.layout.governor(item.span).has_any(&[Role::Show, Role::Sort, Role::Count])
        };
        items.retain(|item| item.span.start < first_noun || !is_listed(item));
        let Some(named) = named else { return };
        let pause = self.reading.layout.pause_after(items[named].span);
        let echo =
            items.iter().position(|item| is_pronoun(item) && pause.is_some_and(|pause| pause <= item.span.start));
        if let Some(at) = echo {
            items.remove(at);
        }
    }

    /// In "what is on the order?", a bare definite noun is the one that was mentioned.
    fn point_definite(&self, items: &mut [Item]) {
        let [_, .., Item { kind, span, .. }] = items else { return };
        let Kind::Noun(Noun { class, plural: false, .. }) = *kind else { return };
        let is_salient = self.state.salient.iter().take(4).any(|one| one.class == self.schema.classes[class].name);
        if is_salient
            && self.reading.layout.before(*span).next().is_some_and(|word| word.has(Role::The))
            && self.reading.layout.governor(*span).has_any(&[Role::In, Role::Of, Role::For, Role::From, Role::Is])
        {
            *kind = Kind::Pointer(Referent::Typed(class, Box::new(Referent::Focus(ReferenceKind::Anaphoric))));
        }
    }

    /// "Its borders", but "what borders it".
    fn noun_or_verb(&self, Said { what, span }: Said<Link>) -> Item {
        let layout = &self.reading.layout;
        let before = layout.before(span).next().unwrap_or_default();
        let is_determined =
            before.has_any(&[Role::The, Role::Owning, Role::Count, Role::HowMany, Role::Show, Role::Any])
                || before.has_any(&[Role::With, Role::Not, Role::A])
                    && !what.plural
                    && !before.has_any(&[Role::Is, Role::Are])
                    && what.nouns.iter().all(|hop| hop.to_one)
                || layout.after(span).next().is_some_and(|after| after.has_any(&[Role::Of, Role::Are]));
        let is_only_noun = what.verbs.is_empty();
        // "Home matches".
        let is_compound = !what.plural
            && self.reading.nouns.first().is_some_and(|noun| noun.span.start == span.end + 1)
            && !self.reading.cued_any(&[Role::Who, Role::What, Role::That, Role::Ones, Role::They]);
        let is_noun = !what.nouns.is_empty() && (is_compound || is_determined || is_only_noun);
        Item::new(if is_noun { Kind::Role(what) } else { Kind::Verb(what) }, span)
    }

    /// Joins "those" or "the German" to the noun that follows, or finds that a description is only criteria. Returns
    /// the positions that turn out to be places in time.
    fn type_pointers(&self, items: &mut Vec<Item>) -> Vec<Said<Degree>> {
        let mut timed = Vec::new();
        for index in (0..items.len()).rev() {
            let (Kind::Pointer(referent), span) = (items[index].kind.clone(), items[index].span) else { continue };
            let head = (index + 1..items.len())
                .find(|&at| items[at].is_nominal())
                .filter(|&at| self.is_run(span, items[at].span));
            let noun = head.and_then(|at| if let Kind::Noun(noun) = items[at].kind { Some((at, noun)) } else { None });
            let is_listed = |class: usize| self.shown_class() == Some(class);
            match (referent, noun) {
                (set @ Referent::Set(ReferenceKind::Demonstrative), Some((at, noun))) => {
                    items[index] =
                        Item::new(Kind::Pointer(Referent::Typed(noun.class, Box::new(set))), span.to(items[at].span));
                    items.remove(at);
                }
                (Referent::Described(about), Some((at, noun)))
                    if !noun.plural && is_listed(noun.class) && !self.names_any(&about, noun.class) =>
                {
                    let about = Referent::Described(Description { headed: true, ..about });
                    items[index] =
                        Item::new(Kind::Pointer(Referent::Typed(noun.class, Box::new(about))), span.to(items[at].span));
                    items.remove(at);
                }
                // With no such list, "their last order" is the latest.
                (Referent::Typed(class, inner), _)
                    if !is_listed(class)
                        || items.len() > 1
                            && items.iter().any(|other| self.owns(other) && other.span.start < span.start) =>
                {
                    let dated = self.schema.classes[class].fields.iter().any(Field::is_temporal) && items.len() > 1;
                    if let Some(degree) = inner.position().and_then(Degree::in_time).filter(|_| dated) {
                        timed.push(Said { what: degree, span: Span { end: span.start, ..span } });
                        items[index].kind = Kind::Noun(Noun { class, plural: false, is_own: true, negated: false });
                    }
                }
                (Referent::Described(about), _)
                    if about.position.is_none()
                        && (!about.headed && !self.may_describe(items, index, &about)
                            || self.is_substitute(&about)) =>
                {
                    items.splice(
                        index..=index,
                        about.criteria.into_iter().map(|said| Item::new(Kind::Criterion(said), span)),
                    );
                }
                _ => {}
            }
        }
        timed
    }

    /// Without "one", it picks from the list only when it stands alone and names nothing.
    fn may_describe(&self, items: &[Item], index: usize, about: &Description) -> bool {
        let is_governed = self.reading.layout.governor(items[index].span).has_any(&[
            Role::In,
            Role::From,
            Role::To,
            Role::With,
            Role::By,
        ]);
        let is_name =
            about.criteria.iter().any(|said| self.named_classes(said).iter().any(|&class| !self.is_classifier(class)));
        let is_subject = self.reading.layout.governor(items[index].span).has(Role::Is)
            && items.get(index + 1).is_some_and(|next| matches!(next.kind, Kind::Verb(_)));
        (items.len() == 1 || is_subject) && self.shown.is_some() && !is_governed && !is_name
    }

    /// After "those in the eastern region", "and the northern one?" is another region.
    fn is_substitute(&self, about: &Description) -> bool {
        let is_echo = self.reading.cued(Role::WhatAbout) || self.reading.opening.has(Role::And);
        let slots = self.state.topic().map(|topic| self.slots(&topic.query)).unwrap_or_default();
        is_echo && slots.iter().any(|slot| slot.is_named && !slot.hops.is_empty() && self.names_any(about, slot.class))
    }

    fn names_any(&self, about: &Description, class: usize) -> bool {
        about.criteria.iter().any(|said| self.named_classes(said).contains(&class))
    }

    /// Whether it stands for particular records.
    pub(super) fn is_anchor(&self, item: &Item) -> bool {
        match &item.kind {
            Kind::Pointer(_) => true,
            Kind::Criterion(said) => !self.named_classes(said).is_empty(),
            _ => false,
        }
    }
}
