//! What an unknown word could stand for: the schema's classes, fields and relations.

use crate::lexicon::CONCEPTS;
use crate::{Class, ClassName, Schema};

/// Each wording costs one run of the model, so a very wide schema offers only its nearest part.
const MOST_WORDINGS: usize = 400;
const MOST_CLASSES: usize = 24;
/// The lexicon lists a concept's plainest names first, and the later ones stray.
const MOST_SYNONYMS: usize = 4;
const LONGEST_COMMENT: usize = 16;

/// What one class offers.
#[derive(Debug)]
pub(super) struct Offer {
    pub noun: String,
    pub options: Vec<Offered>,
}

#[derive(Debug)]
pub(super) struct Offered {
    /// Words that the tagger knows.
    pub phrase: String,
    /// For a class, what a plural word becomes.
    pub plural: Option<String>,
    /// The ways to say it that a word is compared with.
    pub wordings: Vec<String>,
}

/// With a class in `focus`, those not related to it offer only their nouns.
pub(super) fn offers(schema: &Schema, focus: Option<&ClassName>) -> Vec<Offer> {
    let focus = focus.and_then(|name| schema.class(name));
    let distance = |class: &Class| match focus {
        Some(focus) if focus.name == class.name => 0,
        Some(focus) if !focus.relations.iter().any(|relation| relation.target() == Some(&class.name)) => 2,
        _ => 1,
    };
    let mut classes: Vec<_> = schema.classes.iter().collect();
    classes.sort_by_key(|class| distance(class));
    classes.truncate(MOST_CLASSES);

    let mut offers: Vec<_> =
        classes.iter().map(|class| Offer { noun: class.singular.clone(), options: vec![noun(class)] }).collect();
    let mut wordings: usize = offers.iter().flat_map(|offer| &offer.options).map(|noun| noun.wordings.len()).sum();
    for (offer, class) in offers.iter_mut().zip(classes).filter(|(_, class)| distance(class) < 2) {
        offer.options.extend(properties(class).take_while(|property| {
            wordings += property.wordings.len();
            wordings <= MOST_WORDINGS
        }));
    }
    offers
}

fn noun(class: &Class) -> Offered {
    let mut noun = Offered::new(&class.singular, class.comment.as_deref());
    noun.wordings.push(class.plural.clone());
    Offered { plural: Some(class.plural.clone()), ..noun }
}

/// A foreign key is spoken of by its relation's words, or by the class that it points into.
fn properties(class: &Class) -> impl Iterator<Item = Offered> {
    let fields = class.fields.iter().filter(|field| field.refers_to.is_none());
    let relations = class.relations.iter().flat_map(|relation| &relation.words);
    fields
        .map(|field| Offered::new(&field.caption, field.comment.as_deref()))
        .chain(relations.map(|words| Offered::new(words, None)))
}

impl Offered {
    fn new(phrase: &str, comment: Option<&str>) -> Self {
        let concepts = CONCEPTS.iter().filter(|concept| !concept.distinct_headers && concept.headers.contains(phrase));
        let synonyms = concepts.flat_map(|concept| concept.headers.iter().take(MOST_SYNONYMS));
        let mut wordings = vec![phrase.to_owned()];
        wordings.extend(synonyms.filter(|synonym| *synonym != phrase).map(str::to_owned));
        wordings.extend(comment.and_then(gist));
        Self { phrase: phrase.to_owned(), plural: None, wordings }
    }
}

/// A comment's first sentence, cut short.
fn gist(comment: &str) -> Option<String> {
    let words: Vec<_> = comment.split(". ").next()?.split_whitespace().take(LONGEST_COMMENT).collect();
    (!words.is_empty()).then(|| words.join(" ").trim_end_matches('.').to_owned())
}
