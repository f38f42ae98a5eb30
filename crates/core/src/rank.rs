//! The one place where candidates are weighed: every feature has a name and a weight here.
//!
//! A reading starts with about one point for each token that it explains. Composition adds to that, and what
//! resolution finds wrong with it takes away. Fields compete in the same way, starting from how well their words fit.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    // What one token is worth, by what explains it.
    Name,
    Relation,
    Figure,
    Grammar,
    Adjective,
    PartOfName,
    Neutral,
    Abbreviation,
    /// A name made of everyday words, with nothing to mark it as one.
    UnmarkedName,
    /// An everyday word that occurs inside one of thousands of names.
    ChanceWord,

    // Adjustments to a reading.
    /// For each token after the first in one mention.
    SetPhrase,
    FirmBond,
    TightBond,
    UsualBond,
    WeakBond,
    SkippedWord,
    Typo,
    /// It is read as a verb or a column, though it is a value and stands as an adjective.
    VerbForState,
    /// A piece such as "than" that found nothing to join.
    LooseEnd,
    /// It cannot be answered without asking the user.
    NeedsClarifying,
    /// The same, where the data has several things of one name, which is no fault of the reading.
    Namesakes,
    /// A phrase was understood but could not be used.
    UnusedPhrase,
    /// It takes away a filter that is not there.
    IdleRemoval,
    /// A question word alone had to say which of several fields is meant.
    VagueField,
    /// For each relation that must be followed though nothing names it.
    Detour,
    /// A figure is far outside the values of the best field for it.
    UnlikelyFigure,
    /// One record's property was asked of a whole set.
    PropertyOfSet,

    // Adjustments to a field.
    /// The user chose it when asked.
    Chosen,
    /// A preposition points to it: "by" a person, "in" a place.
    Marked,
    /// It names the record.
    Label,
    /// For each factor of ten in the number of records whose value holds the words.
    Commoner,
    /// What a whole value loses for each such factor, beside the same value in another column.
    Rarer,
    /// The conversation is about it.
    Discussed,
    /// The adjective takes its field from the conversation, and this was discussed last.
    Followed,
    /// A figure is given as a correction, and this field has a bound.
    ActiveBound,
    /// For each later change to the query, and each factor of e between the figure and that bound.
    Remoteness,
    /// It is the main one of those that share the figure's unit.
    Main,
    /// The figure is in its own unit.
    OwnUnit,
    /// The figure is in a unit of its dimension.
    SameDimension,
    /// The figure looks like a year, and it holds years.
    YearLike,
    /// It is the price, which figures are about by default.
    Price,
    /// The figure is among its usual values.
    UsualValue,
    /// The figure is far outside its values.
    ImplausibleValue,

    // The cost, in relations, of placing a phrase with a class. The cheapest place wins.
    /// The name is a copy of another table's.
    CopiedName,
    OwnName,
    /// Several records are wanted, and it would name one of them.
    NameOfMany,
    /// The last question had something of the same kind there.
    Slot,
    /// A verb or a role has just opened that class, and waits for its record.
    Awaited,
    /// For each noun later in the sentence.
    LaterNoun,
    /// The class lacks a field that is asked for or graded.
    MissingField,
    /// It is the class under discussion, and the utterance is a fragment.
    SameTopic,

    // A source's claim to a turn. Documents that answer claim their chance of being right.
    /// An action, small talk or "start over".
    Command,
    /// The records can answer.
    Answers,
    /// The records or an action would have to ask.
    Doubt,
    Nothing,
    /// Times the share of the words that the records have no use for.
    IgnoredShare,
    /// "How do I", "what if".
    AsksOfPractice,
    /// Several words come to no more than a table's name.
    BareListing,
    /// It leans on a list of records, though the documents were asked since.
    OtherTopic,
    /// It sorts that list, which documents cannot do.
    Sorts,
    /// The documents would have to ask.
    NotFound,
    /// They had the last turn.
    StillReading,
}

impl Feature {
    pub fn weight(self) -> f32 {
        match self {
            Self::Name => 1.0,
            Self::Relation => 1.06,
            Self::Figure => 0.92,
            Self::Grammar => 0.9,
            Self::Adjective => 0.88,
            Self::PartOfName => 0.85,
            Self::Neutral => 0.8,
            Self::Abbreviation => 0.7,
            Self::UnmarkedName => 0.4,
            Self::ChanceWord => 0.2,

            Self::SetPhrase => 0.4,
            Self::FirmBond => 0.75,
            Self::TightBond => 0.45,
            Self::UsualBond => 0.3,
            Self::WeakBond => 0.12,
            Self::SkippedWord => -0.02,
            Self::Typo => -0.25,
            Self::VerbForState => -0.5,
            Self::LooseEnd => -0.7,
            Self::NeedsClarifying => -0.6,
            Self::Namesakes => -0.1,
            Self::UnusedPhrase => -0.8,
            Self::IdleRemoval => -0.3,
            Self::VagueField => -0.2,
            Self::Detour => -0.04,
            Self::UnlikelyFigure => -0.2,
            Self::PropertyOfSet => -0.75,

            Self::Chosen => 10.0,
            Self::Marked => 0.2,
            Self::Label => 0.04,
            Self::Commoner => 0.007,
            Self::Rarer => 0.035,
            Self::Discussed => 0.03,
            Self::Followed => 3.0,
            Self::ActiveBound => 1.0,
            Self::Remoteness => -0.3,
            Self::Main => 0.35,
            Self::OwnUnit => 0.2,
            Self::SameDimension => 1.0,
            Self::YearLike => 1.3,
            Self::Price => 0.55,
            Self::UsualValue => 0.3,
            Self::ImplausibleValue => -1.5,

            Self::CopiedName => 1.4,
            Self::OwnName => -0.2,
            Self::NameOfMany => 1.5,
            Self::Slot => -0.7,
            Self::Awaited => -1.0,
            Self::LaterNoun => -0.05,
            Self::MissingField => 2.6,
            Self::SameTopic => -2.4,

            Self::Command => 2.0,
            Self::Answers => 1.0,
            Self::Doubt => 0.55,
            Self::Nothing => -2.0,
            Self::IgnoredShare => -1.2,
            Self::AsksOfPractice => -0.35,
            Self::BareListing => -0.35,
            Self::OtherTopic => -0.6,
            Self::Sorts => 0.6,
            Self::NotFound => 0.15,
            Self::StillReading => 0.1,
        }
    }

    /// The weight if the feature holds.
    pub fn when(self, holds: bool) -> f32 {
        if holds { self.weight() } else { 0.0 }
    }
}

/// Scores closer than this are a tie, and the user is asked.
pub(crate) const NEAR_TIE: f32 = 0.008;

/// The best candidate, with any that tie with it.
pub(crate) fn leaders<T>(mut scored: Vec<(T, f32)>) -> Vec<T> {
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    let best = scored.first().map_or(0.0, |(_, score)| *score);
    scored.into_iter().take_while(|(_, score)| best - score < NEAR_TIE).map(|(candidate, _)| candidate).collect()
}
