//! The words of actions, from `lexicon/actions.toml` and `lexicon/zones.toml`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Phrases, read};

/// The part that a phrase can play in talk about an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cue {
    /// Words before a request that change nothing in it.
    LeadIn,
    /// The same, anywhere in it.
    Courtesy,
    /// What follows replaces what was said before.
    Correction,
    Too,
    /// A question about an action, which asks for none.
    HowTo,
    /// A verb that takes the noun for an action: "draft", "set up".
    Make,
    /// The same, but it more often asks for records: "get", "need".
    Obtain,
    Me,
    /// The same, but it may also take a thing: "send them the price list".
    Send,
    /// This and the next three are the nouns for each type.
    Email,
    Task,
    Meeting,
    /// A noun for a meeting that also says what it is for.
    Occasion,
    Message,
    /// This and the next two are the nouns for each purpose.
    FollowUp,
    Reminder,
    StatusUpdate,
    /// An adjective that says nothing of the topic.
    Manner,
    /// Returns to a topic, though it starts as a way to write to someone does.
    Resume,
    /// This and the next seven are verbs whose object is the recipient.
    WriteTo,
    ChatTo,
    Meet,
    Chase,
    Remind,
    Brief,
    Tell,
    /// The verb is itself what the message does: "thank them for coming".
    Address,
    Know,
    RemindMe,
    MyList,
    Indefinite,
    Definite,
    /// Opens the recipient. The next five open the other parts.
    Recipient,
    Copy,
    Topic,
    State,
    Mention,
    Ask,
    /// Opens a subject line.
    Heading,
    /// Opens words that replace all that was dictated before.
    Wording,
    /// Opens the one who is to do a task.
    Assign,
    /// This and the next choose between an email and a message.
    ByEmail,
    ByChat,
    Whether,
    /// Opens a clause.
    Speaker,
    Title,
    /// A noun for people who are no record.
    Audience,
    Everyone,
    Place,
    Urgent,
    /// Urgent in a request, and mere impatience in an approval.
    AtOnce,
    /// Not urgent.
    Routine,
    /// An attempt to skip the confirmation.
    Waiver,
    /// Joins the parts, and says nothing.
    Glue,
    Yes,
    /// A yes that also holds after "not yet".
    GoAhead,
    /// A yes that may be mere politeness.
    Content,
    No,
    Hold,
    /// Makes any decision less than sure.
    Doubt,
    /// The same, for an approval only.
    Hedge,
    /// Makes a question a request: "could you".
    Bidding,
    Approve,
    /// Approves only with a draft as its object: "book it".
    ApproveAs,
    /// "Send it off".
    Particle,
    Again,
    Retry,
    /// Only ever drops an action.
    Dismiss,
    /// May also drop a filter, or a part of a draft.
    Drop,
    Show,
    /// With `Looks`, a question about a draft.
    Enquire,
    Looks,
    /// With `Sent`, a question about its state.
    WasSent,
    Sent,
    /// With `Unsent`, it asks what is waiting. So do `Drafts` and `Agenda` alone, and `ForMe` may follow.
    Anything,
    Unsent,
    Drafts,
    ForMe,
    Agenda,
    Edit,
    /// An edit after which a bare number is a time.
    Reschedule,
    /// Names what an edit changes.
    Aspect,
    Deadline,
    /// "The bit about".
    Passage,
    /// "Change Monday to Tuesday", in the text.
    Substitute,
    /// Comes before what is being replaced.
    Former,
    /// "Same for".
    Repeat,
    It,
    Them,
    SameTopic,
    Draft,
    One,
    Latest,
    Earliest,
    Other,
    They,
    He,
    Owner,
    /// Shows that more than one record is meant.
    Several,
    /// The whole of the current set.
    TheSet,
    /// A topic to which the recipient's balance belongs.
    Money,
    /// Comes before a day.
    On,
    /// Comes before a time of day.
    At,
    /// Unlike the full names, these are days only where a time is looked for.
    ShortWeekday,
    ThisWeek,
    NextWeek,
    WeekAfterNext,
    EndOfNextWeek,
    EndOfMonth,
    NextMonth,
    Weekend,
    Today,
    Tomorrow,
    Overmorrow,
    Coming,
    Morning,
    Afternoon,
    Evening,
    OClock,
    HalfPast,
    QuarterPast,
    QuarterTo,
    SameTime,
    Within,
    /// "Two weeks from now".
    Hence,
    Later,
    Earlier,
    AFew,
    Minutes,
    Hours,
    Days,
    WorkingDays,
    Weeks,
    Fortnights,
    Months,
    Lasting,
    /// This and `Thanks` are the grammar's own small talk.
    Chat,
    Thanks,
}

#[derive(Debug, Default)]
pub(crate) struct Cues {
    phrases: HashMap<String, Vec<Cue>>,
    /// Every proper beginning of a phrase, so that a search can stop early.
    beginnings: HashSet<String>,
    /// Every word of every phrase.
    pub words: BTreeSet<String>,
}

pub(crate) static CUES: LazyLock<Cues> = LazyLock::new(|| {
    let mut cues = Cues::default();
    for (cue, phrases) in read::<BTreeMap<Cue, Phrases>>(include_str!("../../lexicon/actions.toml")) {
        for phrase in phrases.iter() {
            cues.phrases.entry(phrase.to_owned()).or_default().push(cue);
            cues.beginnings.extend(phrase.match_indices(' ').map(|(at, _)| phrase[..at].to_owned()));
            cues.words.extend(phrase.split(' ').map(str::to_owned));
        }
    }
    cues
});

impl Cues {
    pub fn of(&self, phrase: &str) -> &[Cue] {
        self.phrases.get(phrase).map_or(&[], Vec::as_slice)
    }

    pub fn continues(&self, beginning: &str) -> bool {
        self.beginnings.contains(beginning)
    }
}

/// The IANA name of the zone that people call this.
pub(crate) fn zone_called(phrase: &str) -> Option<&'static str> {
    static ZONES: LazyLock<BTreeMap<String, Phrases>> =
        LazyLock::new(|| read(include_str!("../../lexicon/zones.toml")));
    ZONES.iter().find(|(_, names)| names.contains(phrase)).map(|(zone, _)| zone.as_str())
}
