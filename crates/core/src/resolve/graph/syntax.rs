//! What word order says: which phrase modifies, owns or governs which.

use super::item::{Item, Kind};
use crate::lexicon::{Role, Roles};
use crate::parse::Span;
use crate::resolve::Attempt;

impl Attempt<'_> {
    /// Whether no plain word parts two phrases.
    pub(super) fn is_run(&self, first: Span, second: Span) -> bool {
        let mut between =
            self.reading.layout.0.iter().filter(|(span, _)| span.start >= first.end && span.end <= second.start);
        first.end <= second.start
            && between
                .all(|(span, roles)| roles.is_none() && span.start < span.end && self.preposition(*span).is_none())
    }

    /// Whether an item owns what follows it: "its", "France's".
    pub(super) fn owns(&self, item: &Item) -> bool {
        let is_owning = |span: Span| self.word_roles(span).last().is_some_and(|roles| roles.has(Role::Owning));
        let next = self.reading.layout.after(item.span).next().filter(|roles| !roles.has_any(&[Role::It, Role::They]));
        let is_whose = next.is_some_and(|roles| roles.has(Role::Who));
        is_owning(item.span)
            || next.is_some_and(|roles| roles.has(Role::Owning)) && !is_whose
            || self.text.chars().nth(item.span.end) == Some('\'')
    }

    /// Where an item's noun phrase begins, with the adjectives and names before it.
    pub(super) fn phrase_start(&self, span: Span) -> Span {
        let earlier = self.reading.layout.0.iter().rev().filter(|(own, _)| own.end <= span.start);
        let mut start = span;
        for (own, _) in earlier.take_while(|(own, roles)| roles.is_none() && own.start < own.end) {
            if self.preposition(start).is_none() {
                start = *own;
            }
        }
        start
    }

    /// The preposition that a phrase has taken in: "from Norway".
    fn preposition(&self, span: Span) -> Option<Roles> {
        self.word_roles(span)
            .first()
            .copied()
            .filter(|word| word.has_any(&[Role::In, Role::From, Role::By, Role::With, Role::To, Role::For]))
    }

    /// The word that a phrase depends on.
    pub(super) fn governor(&self, span: Span) -> Roles {
        self.preposition(span).unwrap_or_else(|| self.reading.layout.governor(span))
    }

    /// Puts each noun before what modifies or owns it, and each verb before the thing that it leads to.
    pub(super) fn heads_first(&self, items: Vec<Item>, head: Option<Span>) -> Vec<Item> {
        let mut ordered: Vec<Item> = Vec::new();
        for mut item in items {
            if item.is_nominal() {
                let modifies =
                    |earlier: &Item| !matches!(earlier.kind, Kind::Verb(_)) && self.is_run(earlier.span, item.span);
                let start = ordered.iter().rposition(|earlier| !modifies(earlier)).map_or(0, |at| at + 1);
                let mut modifiers = ordered.split_off(start);

                modifiers
                    .iter_mut()
                    .for_each(|one| one.is_modifier = matches!(one.kind, Kind::Criterion(_)) && !self.owns(one));
                // "No overdue invoices" denies the invoices, where "non-EU suppliers" does not.
                let denies = |one: &&mut Item| {
                    one.span
                        .of(self.text)
                        .to_lowercase()
                        .split(' ')
                        .next()
                        .is_some_and(|first| ["no", "without"].contains(&first))
                };
                if let (Some(Item { kind: Kind::Criterion(said), .. }), Kind::Noun(noun)) =
                    (modifiers.iter_mut().find(denies), &mut item.kind)
                    && said.negated
                    && head != Some(item.span)
                {
                    (said.negated, noun.negated) = (false, true);
                }
                let is_owned = self
                    .reading
                    .layout
                    .before(self.phrase_start(item.span))
                    .next()
                    .is_some_and(|word| word.has(Role::Owning) && !word.has(Role::Who));
                let owner = ordered.iter().rposition(|earlier| {
                    self.owns(earlier) && earlier.span.end + 4 >= self.phrase_start(item.span).start
                });
                let owners = owner.filter(|_| is_owned).map(|at| ordered.split_off(at)).unwrap_or_default();
                ordered.extend([item].into_iter().chain(modifiers).chain(owners));
            } else {
                ordered.push(item);
            }
        }
        ordered
    }

    /// In "the orders that she handled", what the verb leads to comes before it.
    pub(super) fn invert_verbs(&self, items: &mut [Item]) {
        for index in 1..items.len() {
            let is_object = items.get(index + 1).is_some_and(|next| self.is_anchor(next) || next.is_nominal());
            let joints = [Role::That, Role::Who, Role::Which, Role::And];
            let is_relative = self
                .reading
                .layout
                .before(items[index].span)
                .any(|word| word.has_any(&joints) && !word.has(Role::Owning));
            let is_denied_of_head = matches!(&items[index].kind, Kind::Verb(link) if link.negated)
                && self.governor(items[index - 1].span).has_any(&[Role::In, Role::From, Role::Of]);
            let is_subject = self.is_anchor(&items[index - 1]) && !items[index - 1].is_modifier && !is_denied_of_head;
            let is_pronoun = matches!(items[index - 1].kind, Kind::Pointer(_));
            if matches!(items[index].kind, Kind::Verb(_)) && is_subject && !is_object && (is_pronoun || !is_relative) {
                items[index].is_inverted = true;
                items.swap(index - 1, index);
            } else if matches!(items[index].kind, Kind::Verb(_))
                && is_subject
                && self.reading.layout.governor(items[index - 1].span).has_any(&[Role::Is, Role::Are])
                && items.get(index + 1).is_some_and(Item::is_nominal)
                && index + 2 == items.len()
            {
                // "Which studios has she directed films for?"
                items[index].is_inverted = true;
                items.swap(index - 1, index + 1);
            }
        }
    }

    /// In "with Ann as their manager" and "Paris is the capital of which country?", the role names what precedes it.
    pub(super) fn invert_roles(&self, items: &mut Vec<Item>) {
        let Some(mut at) = items.iter().position(|item| matches!(item.kind, Kind::Role(_))) else { return };
        let (span, layout) = (items[at].span, &self.reading.layout);
        let follows_as = self
            .word_roles(Span { start: span.start.saturating_sub(12), end: span.start })
            .iter()
            .rev()
            .take(2)
            .any(|word| word.has(Role::As));
        let asks_whose = layout
            .after(span)
            .take(2)
            .zip([Role::Of, Role::Which])
            .filter(|(word, role)| word.has(*role) || *role == Role::Which && word.has(Role::What))
            .count()
            == 2;
        if follows_as && at > 1 && self.owns(&items[at - 1]) {
            at -= 1;
            items.remove(at);
        }
        let is_predicate = layout.governor(span).has(Role::Is)
            && !layout.governor(span).has(Role::With)
            && !layout.after(span).next().is_some_and(|word| word.has_any(&[Role::Of, Role::For]))
            && items[..at].iter().any(Item::is_nominal);
        if (follows_as || asks_whose || is_predicate) && at > 0 && self.is_anchor(&items[at - 1]) {
            items[at].is_inverted = true;
            items.swap(at - 1, at);
        }
    }
}
