//! The stages of a turn, as the engine calls them.

use jiff::civil::Date;

use crate::lexicon::Grade;
use crate::parse::{Reading, Span, parse};
use crate::tag::{Context, Mention, NameSearch, sought, tag};
use crate::term::Baseline;
use crate::text::{Token, tokenize};
use crate::{
    Course, Decision, Domain, Facts, Needs, Policy, Query, Question, Reference, ReferenceKind, Resolution, State, Turn,
};

#[derive(Clone, Copy, Debug)]
pub struct Resolver<'a> {
    pub domain: &'a Domain,
    pub policy: &'a Policy,
    /// What "today" and "last month" are counted from.
    pub today: Date,
}

/// Text between the two halves of [`Resolver::read`].
#[derive(Debug)]
pub struct Tagged {
    pub(crate) text: String,
    tokens: Vec<Token>,
    unread: Option<Span>,
    pub(crate) mentions: Vec<Mention>,
}

/// Text that has been tagged and parsed, with no regard to the conversation.
#[derive(Debug)]
pub struct Utterance {
    pub(crate) text: String,
    /// Those that were read.
    pub(crate) tokens: Vec<Token>,
    /// The best first; never empty.
    pub(crate) readings: Vec<Reading>,
}

impl Resolver<'_> {
    /// Only this many tokens are read. The rest are reported as ignored.
    const MOST_TOKENS: usize = 120;

    pub fn read(&self, text: &str) -> Utterance {
        self.parse(self.tag(text))
    }

    pub fn tag(&self, text: &str) -> Tagged {
        self.tag_tokens(text, tokenize(text))
    }

    pub fn parse(&self, Tagged { text, tokens, unread, mentions }: Tagged) -> Utterance {
        let mut readings = parse(&tokens, mentions, self.context());
        readings.iter_mut().for_each(|reading| reading.unknown.extend(unread));
        Utterance { text, tokens, readings }
    }

    /// The phrases to look up before the text is tagged, where the records are live.
    pub fn sought_phrases(&self, text: &str) -> Option<NameSearch> {
        sought::phrases(text, &self.live_tokens(text)?, self.context())
    }

    /// The words to look up after that, if those phrases have not explained them all.
    pub fn sought_words(&self, text: &str) -> Option<NameSearch> {
        sought::words(&self.live_tokens(text)?, self.context())
    }

    fn live_tokens(&self, text: &str) -> Option<Vec<Token>> {
        self.domain.is_live.then(|| tokenize(text).into_iter().take(Self::MOST_TOKENS).collect())
    }

    pub(crate) fn read_tokens(&self, text: &str, tokens: Vec<Token>) -> Utterance {
        self.parse(self.tag_tokens(text, tokens))
    }

    fn tag_tokens(&self, text: &str, mut tokens: Vec<Token>) -> Tagged {
        let tail = tokens.split_off(tokens.len().min(Self::MOST_TOKENS));
        let unread = tail.first().zip(tail.last()).map(|(first, last)| Span { start: first.start, end: last.end });
        Tagged { text: text.to_owned(), mentions: tag(&tokens, self.context()), tokens, unread }
    }

    pub(crate) fn context(&self) -> Context<'_> {
        Context { domain: self.domain, today: self.today }
    }

    /// Decides what the utterance means in this conversation, or what to ask.
    pub fn resolve(&self, utterance: &Utterance, state: &State, facts: &Facts) -> Result<Resolution, Needs> {
        crate::resolve::resolve(*self, utterance, state, facts)
    }

    /// The resolution for listing a set that a UI's own controls made. It can be undone like any other change.
    pub fn listing(&self, set: Query, state: &State) -> Resolution {
        let continues = state.topic().is_some_and(|topic| topic.query.class == set.class);
        let course = if continues { Course::Continue } else { Course::Fresh };
        let words = self.domain.schema().describe(&set);
        Resolution::plain(&words, Decision::Ask(Question::listing(course, set)))
    }

    /// Runs the question, judges the result and words the reply.
    pub fn answer(&self, resolution: &Resolution, facts: &Facts) -> Result<Turn, Needs> {
        crate::answer::answer(self.domain.schema(), resolution, facts)
    }
}

impl Utterance {
    /// The expressions that point outside the utterance, in order and with no targets.
    pub fn referring_expressions(&self) -> Vec<Reference> {
        let Some(reading) = self.readings.first() else { return Vec::new() };
        let pointers = reading.referents.iter().chain(&reading.exclusions).map(|said| (said.span, said.what.kind()));
        let is_open = |baseline: &Option<Baseline>| !matches!(baseline, Some(Baseline::Statistic(_)));
        let comparatives = reading.graded(Grade::Comparative).filter(|said| is_open(&said.what.baseline));
        let ellipses = reading.negates_previous.or(reading.ellipsis).map(|span| (span, ReferenceKind::Implicit));
        let found = pointers.chain(comparatives.map(|said| (said.span, ReferenceKind::Comparative))).chain(ellipses);
        let mut references: Vec<_> =
            found.map(|(span, kind)| span.reference(&self.text, kind, None, "parsed")).collect();
        references.sort_by_key(|reference| reference.position);
        references
    }
}
