//! The parts that closed words and set phrases play. `lexicon/grammar.toml` lists the words of each.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    // Glue: rules may look past a word that has only these roles.
    /// Says nothing about the records.
    Neutral,
    The,
    A,
    Of,
    With,
    By,
    In,
    From,
    To,
    For,
    /// A verb that can open a yes/no question about one thing.
    Is,
    /// The same, about several.
    Are,
    That,
    My,
    Speaker,
    Any,
    All,
    /// Says that the speaker wants something.
    Request,
    /// "Per", "for each": it always groups or divides, where "by" may sort.
    Per,
    /// The "out of" of "out of stock".
    OutOf,

    /// The two halves of "leave the diesels out".
    Leave,
    Out,

    /// "Its", "their", "'s".
    Owning,
    Who,
    As,

    /// Asks to see records.
    Show,
    /// States a requirement, which edits the query.
    Must,
    /// "Is there".
    Exists,

    And,
    Or,
    /// A subject that is never a record: "do you", "is there".
    You,
    /// Ends a clause.
    Stop,
    Comma,
    Colon,
    QuestionMark,
    /// Opens a reason, which is not part of the question.
    Because,
    Not,
    Than,
    Between,

    Which,
    What,
    How,
    /// Before a field, asks for its value.
    HowMany,
    Count,
    Details,
    Distinct,
    Help,
    Why,
    Compare,
    /// "The most common".
    Commonest,
    /// "More like this".
    Like,
    Save,
    Shortlist,

    It,
    They,
    /// The place or party in focus, unless it follows a verb: "is there".
    There,
    /// A pronoun for a person.
    Personal,

    /// Makes a pronoun a demonstrative.
    This,
    One,
    Ones,
    Something,
    /// Before a figure, makes it a position.
    Number,
    /// After a superlative, makes it an order.
    First,
    Last,
    Top,
    Middle,
    Previous,
    Next,
    StepAfter,
    StepBefore,
    Other,
    Else,
    Same,
    Both,
    /// After a value, only says what sort of value it is: "the German language".
    Classifier,
    /// The same, after a column of figures: "camera resolution".
    Quantifier,
    /// Before text to look for.
    Called,

    WhatAbout,
    Only,
    Also,
    /// "Is fine too": an alternative, even where a record can have both.
    Acceptable,
    Instead,
    Raise,
    Lower,
    InsteadOf,
    Swap,
    /// Marks a continuation and no more.
    Now,
    /// Removes a filter, or excludes a value that is not one.
    Drop,
    /// Removes a filter, and never excludes.
    Waive,
    /// `Waive`, said after its object.
    Irrelevant,
    /// `Not`, said after its object.
    Unwanted,
    /// The "free" of "nut-free".
    Free,
    /// A word for a filter itself.
    Limit,
    Too,
    Sort,
    Ascending,
    Descending,
    Alphabetical,
    Reverse,

    More,
    PreviousPage,
    Page,
    Undo,
    Reset,
    Back,
    Again,
    Yes,
    No,

    Greeting,
    Thanks,
    Farewell,
    Chat,

    Ago,
    Past,
    Current,
    Coming,
}

/// Every role that a phrase can play. Its neighbours decide which it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roles(u128);

impl Roles {
    pub const SMALL_TALK: [Role; 4] = [Role::Greeting, Role::Thanks, Role::Farewell, Role::Chat];

    pub fn of(role: Role) -> Self {
        Self(1 << role as u32)
    }

    pub fn has(self, role: Role) -> bool {
        self.0 & Self::of(role).0 != 0
    }

    pub fn has_any(self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.has(role))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, role: Role) -> Self {
        Self(self.0 & !Self::of(role).0)
    }

    pub fn is_glue(self) -> bool {
        // These only mean something to a rule that names them, so they are no obstacle to others.
        let idle =
            [Role::Classifier, Role::Quantifier, Role::Called, Role::Limit, Role::Something, Role::Chat, Role::Now];
        let rest = idle.into_iter().fold(self, Self::without);
        rest.0 != 0 && rest.0 < Self::of(Role::And).0
    }

    /// Whether this is a noun that means nothing unless it follows a value or a column.
    pub fn only_classifies(self) -> bool {
        self.0 != 0 && self.without(Role::Classifier).without(Role::Quantifier).0 == 0
    }

    /// Whether the word only means something as part of a larger phrase.
    pub fn is_fragment(self) -> bool {
        let parts = [
            Role::Past,
            Role::Coming,
            Role::How,
            Role::Than,
            Role::Between,
            Role::HowMany,
            Role::First,
            Role::Free,
            Role::Classifier,
            Role::Quantifier,
            Role::Top,
            Role::Page,
        ];
        parts.into_iter().fold(self, Self::without).0 == 0
    }

    /// Whether this is an open-class word that a value in the data may well share: "good", "focus".
    pub fn is_loose(self) -> bool {
        let loose = [
            Role::Neutral,
            Role::Count,
            Role::Show,
            Role::Limit,
            Role::Yes,
            Role::Drop,
            Role::Leave,
            Role::Out,
            Role::Distinct,
            Role::Classifier,
            Role::Quantifier,
            Role::Ascending,
        ];
        loose.into_iter().chain(Self::SMALL_TALK).fold(self, Self::without).0 == 0
    }
}
