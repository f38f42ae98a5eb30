//! One way of reading an utterance: what it says, sorted by what each part is for.

use crate::lexicon::{Grade, Role, Roles};
use crate::term::{Criterion, Degree, Fields, Link, Noun, Referent, Removal};
use crate::{Reference, ReferenceKind, Statistic, Target};

/// A stretch of the utterance, in Unicode scalar values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Said<T> {
    pub what: T,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    pub criteria: Vec<Said<Criterion>>,
    pub degrees: Vec<Said<Degree>>,
    pub removals: Vec<Said<Removal>>,
    pub referents: Vec<Said<Referent>>,
    pub exclusions: Vec<Said<Referent>>,
    /// Fields that were named with nothing said of them.
    pub fields: Vec<Said<Fields>>,
    pub by: Option<Said<Fields>>,
    pub statistic: Option<Statistic>,
    pub top: Option<usize>,
    /// The count came with "top", so the best are wanted and not just any.
    pub says_top: bool,
    /// A description of one record turned out to be only filters.
    pub describes_one: bool,
    pub page: Option<usize>,
    /// The noun for the records that are wanted.
    pub noun: Option<Noun>,
    pub nouns: Vec<Said<Noun>>,
    pub links: Vec<Said<Link>>,
    pub layout: Layout,
    /// The roles of the words that joined no phrase.
    pub cues: Roles,
    /// The roles of the first word that is not small talk.
    pub opening: Roles,
    pub is_yes_or_no: bool,
    /// "Which are...", "how many have...": the subject is the current set.
    pub omits_subject: bool,
    /// It has a "yes" that cannot be mere politeness, as "OK" can.
    pub says_yes: bool,
    /// "Which ones don't?"
    pub negates_previous: Option<Span>,
    /// The word that shows something was left out: "what about", "ones".
    pub ellipsis: Option<Span>,
    /// Words that carry meaning and were not understood.
    pub unknown: Vec<Span>,
    pub score: f32,
}

/// Where each piece of the utterance stands, with the roles of those that are plain words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout(pub Vec<(Span, Option<Roles>)>);

impl Layout {
    /// The roles of the plain words that lead up to a span, the nearest first.
    pub fn before(&self, span: Span) -> impl Iterator<Item = Roles> {
        self.0.iter().rev().skip_while(move |(own, _)| own.start >= span.start).map_while(|(_, roles)| *roles)
    }

    /// The same, for those that follow it.
    pub fn after(&self, span: Span) -> impl Iterator<Item = Roles> {
        self.0.iter().skip_while(move |(own, _)| own.start < span.end).map_while(|(_, roles)| *roles)
    }

    /// Where the clause that holds a span ends.
    pub fn pause_after(&self, span: Span) -> Option<usize> {
        self.0.iter().find(|(own, _)| own.start == own.end && own.start >= span.end).map(|(own, _)| own.start)
    }

    /// The nearest word before a span that is no article.
    pub fn governor(&self, span: Span) -> Roles {
        let is_passed = |roles: &Roles| {
            roles.has_any(&[Role::The, Role::A, Role::My, Role::Any]) || *roles == Roles::of(Role::Neutral)
        };
        self.before(span).find(|roles| !is_passed(roles)).unwrap_or_default()
    }
}

impl PartialEq for Layout {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T: PartialEq> PartialEq for Said<T> {
    /// Where something was said makes no difference to what it means.
    fn eq(&self, other: &Self) -> bool {
        self.what == other.what
    }
}

impl Span {
    pub fn of(self, text: &str) -> String {
        text.chars().take(self.end).skip(self.start).collect()
    }

    pub fn reference(self, text: &str, kind: ReferenceKind, target: Option<Target>, rule: &'static str) -> Reference {
        Reference { text: self.of(text), kind, position: self.start, length: self.end - self.start, target, rule }
    }

    pub fn to(self, later: Self) -> Self {
        Self { start: self.start, end: later.end }
    }
}

impl Reading {
    pub fn cued(&self, role: Role) -> bool {
        self.cues.has(role)
    }

    pub fn cued_any(&self, roles: &[Role]) -> bool {
        self.cues.has_any(roles)
    }

    pub fn graded(&self, grade: Grade) -> impl Iterator<Item = &Said<Degree>> {
        self.degrees.iter().filter(move |degree| degree.what.grade == grade && !degree.what.sorts)
    }

    /// Whether it would change which records are in the set.
    pub fn edits(&self) -> bool {
        let narrows = self.graded(Grade::Comparative).chain(self.graded(Grade::Plain)).next().is_some();
        let changes = !(self.criteria.is_empty() && self.removals.is_empty() && self.exclusions.is_empty());
        narrows || changes || self.negates_previous.is_some()
    }

    pub fn reorders(&self) -> bool {
        let cues = [Role::Sort, Role::Ascending, Role::Descending, Role::Alphabetical, Role::Reverse];
        self.cued_any(&cues) || self.by.is_some() || self.degrees.iter().any(|degree| degree.what.sorts)
    }

    /// Whether it asks for something other than records.
    pub fn asks(&self) -> bool {
        !self.fields.is_empty() || self.statistic.is_some() || self.cued(Role::Count) || self.is_yes_or_no
    }

    /// Whether anything in it is about the records, apart from pronouns.
    pub fn has_content(&self) -> bool {
        let points = |said: &Said<Referent>| !matches!(said.what, Referent::Focus(_) | Referent::Set(_));
        let picks = !self.degrees.is_empty() || self.top.is_some() || self.referents.iter().any(points);
        let relates = self.links.iter().any(|said| said.what.is_firm())
            || self.nouns.windows(2).any(|pair| pair[0].what.class != pair[1].what.class)
            || self.cued_any(&[Role::Like, Role::Compare, Role::Shortlist]);
        self.edits() || self.reorders() || self.asks() || picks || relates
    }

    pub fn says_the_same(&self, other: &Self) -> bool {
        *self == Self { score: self.score, ..other.clone() }
    }
}
