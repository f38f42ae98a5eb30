//! The words for relations: from their headers, and from the lexicon's entries for those and for the classes.

use std::collections::HashMap;

use super::headers::stem_key;
use super::spelling::{Spelling, Standing};
use crate::lexicon::{Phrases, RelationEntry, is_verbal, singular};
use crate::route::Hop;
use crate::term::{Activity, Link};
use crate::text::words;
use crate::{Class, Relation, Schema};

#[derive(Debug, Default)]
pub(crate) struct Links {
    /// By the singular with no spaces, since "managed" is no manager.
    nouns: HashMap<String, Vec<Hop>>,
    /// By [`stem_key`].
    verbs: HashMap<String, Link>,
}

struct Builder<'a> {
    links: Links,
    classes: &'a [Class],
    spelling: &'a mut Spelling,
}

impl Links {
    pub fn new(schema: &Schema, spelling: &mut Spelling) -> Self {
        let classes = &schema.classes[..];
        let mut builder = Builder { links: Self::default(), classes, spelling };
        for (index, class) in classes.iter().enumerate() {
            for relation in &class.relations {
                let Some(hop) = Hop::along(classes, index, relation) else { continue };
                let names = relation.words.iter().chain(synonyms(schema, class, relation));
                names.for_each(|name| builder.named(name, &hop));
            }
            if !class.relations.is_empty() || class.is_link() {
                builder.activities(index);
                builder.owner(index);
            }
        }
        builder.links
    }

    /// `first` is the stem of the first word, whose activities a phrase such as "assigned to" shares.
    pub fn find(&self, stems: &str, exact: &str, first: &str) -> Option<Link> {
        let one = singular(exact);
        let nouns = self.nouns.get(&one).or(self.nouns.get(exact)).cloned().unwrap_or_default();
        // An agent's name has the stem of its verb, and is not one.
        let is_only_noun =
            !nouns.is_empty() && one.ends_with("er") && nouns.iter().all(|hop| hop.from != hop.to || hop.to_one);
        let verb = self.verbs.get(stems).filter(|_| !is_only_noun);
        let mut link = (verb.is_some() || !nouns.is_empty()).then(|| Link {
            nouns,
            plural: one != exact,
            is_participle: exact.ends_with("ing"),
            ..verb.cloned().unwrap_or_default()
        })?;
        let head =
            self.verbs.get(first).filter(|_| first != stems && link.activities.is_empty() && !link.verbs.is_empty());
        link.activities.extend(head.iter().flat_map(|head| &head.activities));
        Some(link)
    }
}

/// A profile's words for the foreign key that a relation ends by following.
fn synonyms<'a>(schema: &'a Schema, class: &'a Class, relation: &Relation) -> &'a [String] {
    let key = match &relation.joins[..] {
        [only] => class.field(&only.from).filter(|key| key.refers_to.as_ref() == Some(&only.class)),
        [first, last] => schema.class(&first.class).and_then(|link| link.field(&last.from)),
        _ => None,
    };
    key.map_or(&[], |key| &key.naming.synonyms)
}

impl Builder<'_> {
    fn named(&mut self, name: &str, hop: &Hop) {
        let back = hop.reversed(self.classes);
        let entries = RelationEntry::called(name);
        match name.rsplit_once(' ') {
            Some((done, "by")) => self.verb(done, &back),
            Some((done, _)) if is_verbal(name) => [name, done].into_iter().for_each(|phrase| self.verb(phrase, hop)),
            Some((_, last)) if last != self.classes[hop.to].singular => {
                [name, last].into_iter().for_each(|phrase| self.noun(phrase, hop))
            }
            _ => self.noun(name, hop),
        }
        if entries.is_empty() && !name.contains(' ') {
            self.verb(name, &back);
        }
        for entry in entries {
            let is_other_class = |noun: &str| self.classes.iter().any(|class| class.singular == noun);
            let nouns: Vec<_> = entry.nouns.iter().filter(|noun| !is_verbal(noun) && !is_other_class(noun)).collect();
            nouns.into_iter().for_each(|noun| self.noun(noun, hop));
            entry.inverse.iter().for_each(|noun| self.noun(noun, &back));
            entry.verbs.iter().for_each(|verb| self.verb(verb, &back));
            entry.converse.iter().for_each(|verb| self.verb(verb, hop));
        }
    }

    /// Where nothing is called an owner, a thing's only person or firm answers to that.
    fn owner(&mut self, index: usize) {
        let is_ownership =
            |name: &str| RelationEntry::called(name).into_iter().any(|entry| entry.nouns.contains("owner"));
        let mut names = self.classes.iter().flat_map(|class| &class.fields).map(|field| field.words.as_str());
        let hops =
            self.classes[index].relations.iter().filter_map(|relation| Hop::along(self.classes, index, relation));
        let agents: Vec<_> = hops.filter(|hop| hop.to_one && self.classes[hop.to].is_agent()).collect();
        let mut relations = self.classes.iter().flat_map(|class| &class.relations);
        if let [only] = &agents[..]
            && !self.classes[index].is_agent()
            && !names.any(is_ownership)
            && !relations.any(|relation| is_ownership(relation.name.as_str()))
        {
            self.noun("owner", only);
            self.verb("own", &only.reversed(self.classes));
        }
    }

    fn activities(&mut self, index: usize) {
        let class = &self.classes[index];
        let first = |nouns: &Phrases| {
            nouns.iter().find_map(|noun| self.classes.iter().position(|class| class.singular == noun))
        };
        let neighbours = |to_one: bool| {
            let related = class.relations.iter().filter(move |relation| relation.to_one == to_one);
            related
                .filter_map(|relation| Hop::along(self.classes, index, relation))
                .map(|hop| hop.to)
                .filter(|to| *to != index)
        };
        let own = Some(index).filter(|_| !class.is_link());
        let mut found = Vec::new();
        for entry in RelationEntry::called(&class.singular) {
            let activity = if entry.event {
                Activity { subject: first(&entry.subjects), through: own, object: first(&entry.objects) }
            } else {
                let object = first(&entry.objects).or(neighbours(false).next());
                Activity { subject: own, through: object, object }
            };
            found.extend(entry.verbs.iter().chain(entry.converse.iter()).map(|verb| (verb.to_owned(), activity)));
        }
        // A table of events is named after its verb: "invoiced", "booked".
        if class.label.is_empty() {
            let subject = neighbours(true).find(|&to| self.classes[to].is_agent());
            let object = neighbours(true).find(|&to| Some(to) != subject);
            found.push((class.singular.clone(), Activity { subject, through: own, object }));
        }
        if class.is_agent() {
            let object = neighbours(false).next();
            found.push((class.singular.clone(), Activity { subject: own, through: object, object }));
        }
        for (verb, activity) in found {
            self.entry(&verb).activities.push(activity);
        }
    }

    fn noun(&mut self, phrase: &str, hop: &Hop) {
        words(phrase).iter().for_each(|word| self.spelling.learn_noun(word, Standing::Header));
        let hops = self.links.nouns.entry(phrase.replace(' ', "")).or_default();
        hops.extend((!hops.contains(hop)).then(|| hop.clone()));
    }

    fn verb(&mut self, phrase: &str, hop: &Hop) {
        let hops = &mut self.entry(phrase).verbs;
        hops.extend((!hops.contains(hop)).then(|| hop.clone()));
    }

    fn entry(&mut self, verb: &str) -> &mut Link {
        let parts = words(verb);
        parts.iter().for_each(|word| self.spelling.learn_noun(word, Standing::Header));
        self.links.verbs.entry(stem_key(&parts)).or_default()
    }
}
