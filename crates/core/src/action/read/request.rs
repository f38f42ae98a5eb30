//! Requests for a new action: "draft a reminder to Ash", "email Ash", "remind me to call Ash".

use super::{Manner, Parts, Run, Setting};
use crate::lexicon::{Cue, GRAMMAR};
use crate::{ActionType, Purpose};

/// Whatever may come before a request, and changes nothing in it.
pub(in crate::action) const LEAD: [Cue; 9] =
    [Cue::LeadIn, Cue::Chat, Cue::Correction, Cue::Content, Cue::No, Cue::Yes, Cue::GoAhead, Cue::Courtesy, Cue::Too];

#[derive(Clone, Debug)]
pub(in crate::action) struct Request<'a> {
    /// None where the recipient decides between an email and a message: "tell the team".
    pub action_type: Option<ActionType>,
    pub purpose: Purpose,
    /// The "quarterly review" of "a quarterly review meeting".
    pub occasion: Vec<Run<'a>>,
    pub parts: Parts<'a>,
    /// A clause before the request, which may say who "them" is.
    pub preamble: Run<'a>,
    pub has_noun: bool,
    /// It may as well be about a draft that is waiting: "send the email to Ash", "tell them we are late".
    pub is_soft: bool,
}

impl<'a> Request<'a> {
    pub fn read(run: Run<'a>) -> Option<Self> {
        let is_negated = |preamble: Run| preamble.units().last().is_some_and(|last| last.word() == "not");
        let joints = run.units().skip(1).filter(|at| at.past_joints().len() < at.len() || at.word() == "so").take(3);
        let mut starts = [run].into_iter().chain(joints).filter(|start| !is_negated(run.up_to(*start)));
        starts.find_map(|start| {
            let request = Self::after_lead(start, run.up_to(start))?;
            let is_plain = request.preamble.is_empty();
            // After another clause, only what is plainly a request is one.
            let is_whole = request.is_task() || !request.parts.recipients.is_empty();
            (is_plain || is_whole && !run.past(&LEAD).starts(Cue::HowTo) && !request.preamble.has(Cue::State))
                .then_some(request)
        })
    }

    pub fn is_task(&self) -> bool {
        self.action_type == Some(ActionType::Task)
    }

    fn after_lead(mut run: Run<'a>, preamble: Run<'a>) -> Option<Self> {
        let parts = Parts::new(Setting::default());
        let mut blank = Self {
            action_type: None,
            purpose: Purpose::Custom,
            occasion: Vec::new(),
            parts,
            preamble,
            has_noun: false,
            is_soft: false,
        };
        loop {
            if let Some(request) = blank.clone().in_any_form(run).or_else(|| blank.clone().fronted(run)) {
                return Some(request);
            }
            blank.parts.corrects |= run.starts(Cue::Correction) || run.starts(Cue::No);
            blank.parts.replaces |= run.word() == "instead";
            run = run
                .after_any(&LEAD)
                .or_else(|| blank.parts.modifier(run))
                .or_else(|| run.after_stop())
                .or_else(|| run.after_word(&[":"]))?;
        }
    }

    fn in_any_form(self, run: Run<'a>) -> Option<Self> {
        let forms = [Self::reminder_to_self, Self::with_noun, Self::with_verb, Self::sending, Self::verbless];
        let request = forms.into_iter().find_map(|form| form(self.clone(), run))?;
        let medium = request.parts.medium.filter(|_| !request.parts.setting.is_timed);
        Some(Self { action_type: medium.or(request.action_type), ..request })
    }

    /// "For the last one, make a task".
    fn fronted(self, run: Run<'a>) -> Option<Self> {
        const LONGEST_PARTY: usize = 6;
        let start = run.after_word(&["for", "to", "with"]).filter(|start| start.opens_party())?;
        start.units().skip(1).take(LONGEST_PARTY).find_map(|rest| {
            let verb =
                Some(rest.past(&[Cue::LeadIn])).filter(|verb| verb.after_any(&[Cue::Make, Cue::Send]).is_some())?;
            let mut request =
                self.clone().in_any_form(verb).filter(|own| own.has_noun && own.parts.recipients.is_empty())?;
            request.parts.recipients.push(start.up_to(rest));
            Some(Self { is_soft: false, ..request })
        })
    }

    /// "Remind me to call Ash", "put that on my to-do list".
    fn reminder_to_self(mut self, run: Run<'a>) -> Option<Self> {
        (self.action_type, self.has_noun, self.parts.setting.is_timed) = (Some(ActionType::Task), true, true);
        if let Some(mut rest) = run.after(Cue::RemindMe) {
            while let Some(next) = self.parts.modifier(rest) {
                rest = next;
            }
            let is_question = rest.after_word(&["about", "of"]).is_some()
                && self.parts.when.is_none()
                && !rest.units().any(|at| at.when(false).is_some());
            self.parts.read_errand(rest.after_word(&["to", "about", "that", ":"]).filter(|_| !is_question)?);
            return Some(self);
        }
        let text = run.after(Cue::Make)?;
        let (list, rest) = text.units().find_map(|at| Some((at, at.after(Cue::MyList)?)))?;
        let text = text.up_to(list);
        let head = self.clone().head(text).filter(|(head, _)| head.is_task());
        match head.map_or(text, |(_, text)| text) {
            text if text.is_empty() => return self.rest(rest),
            text => self.parts.read_errand(text.after_word(&["to"]).unwrap_or(text)),
        }
        self.parts.read(rest);
        Some(self)
    }

    /// "Draft an email to Ash", "send Ash a reminder", "invite Ash to a call".
    fn with_noun(mut self, run: Run<'a>) -> Option<Self> {
        let known = run.after_any(&[Cue::Make, Cue::Obtain, Cue::Send, Cue::WriteTo, Cue::ChatTo]);
        let after_verb = known.or_else(|| after_unknown_verb(run))?;
        let is_weak = known.is_none() || run.after(Cue::Obtain).is_some_and(|rest| rest.len() == after_verb.len());
        let sends = run.after_any(&[Cue::Send, Cue::WriteTo, Cue::ChatTo]).is_some();
        let at = after_verb.after(Cue::Me).filter(|_| !sends).unwrap_or(after_verb);
        let indirect = || {
            let at = at.after_word(&["to"]).filter(|_| sends).unwrap_or(at);
            let (party, rest) = (at.may_open_party() && !at.starts(Cue::It)
                || at.noun().is_none() && at.skip(1).after_header().is_some() && at.starts(Cue::It))
            .then(|| at.party())?;
            rest.after_any(&[Cue::ByChat, Cue::ByEmail]).is_none().then_some(())?;
            let rest = rest.past(&[Cue::Particle]);
            let rest = rest.after_word(&["to", "for"]).unwrap_or(rest);
            let mut request = self.clone();
            request.parts.recipients.push(party);
            (!rest.starts(Cue::Definite))
                .then(|| request.head(rest))
                .flatten()
                .map(|(request, after)| (request, rest, after))
        };
        let is_article = at.after_any(&[Cue::Indefinite]).is_some();
        let direct = || self.clone().head(at).map(|(request, after)| (request, at, after));
        let (request, noun, rest) = if is_article { direct() } else { indirect().or_else(direct) }?;
        let is_bare_object =
            run.after_any(&[Cue::WriteTo, Cue::ChatTo]).is_some() && !run.starts(Cue::Make) && !run.starts(Cue::Send);
        (!is_bare_object || noun.starts(Cue::Indefinite)).then_some(())?;
        self = request;

        let is_for_self = self.purpose == Purpose::Reminder
            && self.action_type.is_none()
            && !sends
            && self.parts.recipients.is_empty();
        if is_for_self && !["draft", "write", "compose", "prepare"].contains(&run.word()) {
            (self.action_type, self.purpose) = (Some(ActionType::Task), Purpose::Custom);
        }
        let implied =
            [(Cue::ChatTo, ActionType::Message), (Cue::Meet, ActionType::Meeting), (Cue::WriteTo, ActionType::Email)];
        self.action_type =
            self.action_type.or(implied.into_iter().find(|(verb, _)| run.starts(*verb)).map(|(_, implied)| implied));
        if run.word() == "post" && self.action_type == Some(ActionType::Email) {
            self.action_type = Some(ActionType::Message);
        }
        let request = self.rest(rest)?;
        let is_addressed = !request.parts.recipients.is_empty() || request.is_task() && !request.parts.topic.is_empty();
        let is_definite = noun.starts(Cue::Definite)
            || !noun.starts(Cue::Indefinite) && !request.parts.has_changes() && run.word() != "new";
        let is_lookup = is_weak
            && (!is_addressed
                || is_definite
                || request.action_type == Some(ActionType::Email)
                    && rest.past(&[Cue::Particle]).word() != "to"
                    && noun.len() == at.len());
        let adds_words =
            ["add", "put"].contains(&run.word()) && request.action_type == Some(ActionType::Email) && !is_addressed;
        let is_loose = request.parts.leftover.len() > 2 && !is_addressed;
        (!is_lookup && !is_loose && (is_addressed || !noun.starts(Cue::Definite)))
            .then_some(Self { is_soft: is_definite || adds_words, ..request })
    }

    /// "Email Ash", "tell the team", "chase them".
    fn with_verb(mut self, run: Run<'a>) -> Option<Self> {
        if run.starts(Cue::Resume) {
            return None;
        }
        let verbs = [
            (Cue::WriteTo, Some(ActionType::Email), Purpose::Custom),
            (Cue::ChatTo, Some(ActionType::Message), Purpose::Custom),
            (Cue::Meet, Some(ActionType::Meeting), Purpose::Custom),
            (Cue::Chase, None, Purpose::FollowUp),
            (Cue::Remind, None, Purpose::Reminder),
            (Cue::Brief, None, Purpose::StatusUpdate),
            (Cue::Tell, None, Purpose::Custom),
            (Cue::Address, None, Purpose::Custom),
        ];
        let found = verbs.into_iter().filter_map(|verb| Some((verb, run.after(verb.0)?)));
        let ((verb, action_type, purpose), at) = found.min_by_key(|(_, rest)| rest.len())?;
        (self.action_type, self.purpose) = (action_type, purpose);
        // "Contact name" and "email address" are columns.
        run.after_header().is_none_or(|rest| rest.len() >= at.len()).then_some(())?;
        let at = at.after_word(&["to"]).filter(|_| action_type.is_some()).unwrap_or(at);
        if !at.may_open_party() {
            let opens_topic = at.after_any(&[Cue::Topic, Cue::State]).is_some() && verb != Cue::Brief;
            return (opens_topic && verb != Cue::Tell).then_some(self).and_then(|request| request.rest(at));
        }
        let (party, rest) = at.party();
        self.parts.recipients.push(party);
        let is_pronoun = party.is(Cue::They) || party.is(Cue::He);
        let is_polysemous = ["book", "schedule", "invite", "update", "post", "let"].contains(&run.word());
        self.is_soft =
            at.starts(Cue::It) && party.len() <= 2 && party.noun().is_none() && party.skip(1).after_header().is_none()
                || is_polysemous && run.word() != "let"
                || is_pronoun && [Cue::Tell, Cue::Address, Cue::Remind].contains(&verb);
        let rest = match verb {
            Cue::Tell if run.word() == "let" => rest.after(Cue::Know)?,
            Cue::Brief => rest.after_word(&["on", "about", "with"]).map(|_| rest)?,
            Cue::Meet if is_polysemous => rest
                .past(&[Cue::Particle])
                .when(false)
                .map(|_| rest.past(&[Cue::Particle]))
                .or(rest.when(false).map(|_| rest))?,
            _ => rest.after_word(&["up", "back"]).unwrap_or(rest),
        };
        let is_plain = !rest.trimmed().is_empty()
            && rest.after(Cue::Topic).is_none()
            && self.parts.clone().modifier(rest).is_none();
        let rest = match verb {
            Cue::Address if run.word() == "ask" && is_plain => self.parts.read_saying(Manner::Question, run, rest),
            Cue::Address if run.word() != "ask" => self.parts.read_saying(Manner::Errand, run, run),
            Cue::Tell | Cue::Remind if is_plain && rest.word() == "to" => {
                self.parts.read_saying(Manner::Question, rest, rest)
            }
            Cue::Tell | Cue::Remind if is_plain && rest.after_word(&["of", "on", "by", "via"]).is_none() => {
                self.parts.read_saying(Manner::Statement, rest, rest)
            }
            _ => rest,
        };
        self.rest(rest)
    }

    /// "Send Ash the price list", "send the price list to Ash".
    fn sending(mut self, run: Run<'a>) -> Option<Self> {
        let at = run.after(Cue::Send).filter(|at| run.word() != "drop" && !at.is_empty() && !at.starts(Cue::Me))?;
        self.is_soft = true;
        let to = at.units().skip(1).find(|to| to.after_word(&["to"]).is_some_and(Run::opens_party));
        let rest = match to.filter(|_| !at.is_name() && !at.starts(Cue::They)) {
            Some(to) => {
                self.parts.topic.push(at.up_to(to));
                to
            }
            None => {
                let (party, rest) = at.opens_party().then(|| at.party())?;
                self.parts.recipients.push(party);
                rest.after_any(&[Cue::Definite, Cue::Indefinite, Cue::Owner]).map(|_| self.parts.read_topic(rest))?
            }
        };
        self.rest(rest)
    }

    /// "Meeting with Ash on Friday", "task: call Ash".
    fn verbless(self, run: Run<'a>) -> Option<Self> {
        let (request, rest) = self.head(run).filter(|_| !run.starts(Cue::Definite))?;
        let is_column = run.up_to(rest).units().any(|at| at.noun().is_some()) && !run.starts(Cue::Indefinite);
        let marks: &[&str] = match request.action_type {
            _ if is_column => &[":"],
            Some(ActionType::Task) => &[":", "to", "for", "-"],
            Some(ActionType::Meeting) => &[":", "with", "w"],
            _ => &[":", "to"],
        };
        let after_time = rest.when(false).map_or(rest, |(_, rest)| rest);
        after_time.after_word(marks).filter(|_| request.occasion.len() <= 2)?;
        let is_for_self =
            request.purpose == Purpose::Reminder && request.action_type.is_none() && !after_time.skip(1).opens_party();
        let action_type = if is_for_self { Some(ActionType::Task) } else { request.action_type };
        Self { action_type, ..request }
            .rest(rest)
            .filter(|request| request.is_task() || !request.parts.recipients.is_empty())
    }

    /// Reads whatever follows the verb and its noun.
    fn rest(mut self, mut run: Run<'a>) -> Option<Self> {
        self.parts.setting.is_timed = self.action_type.is_some_and(ActionType::is_timed);
        if self.is_task() {
            while let Some(rest) = self
                .parts
                .modifier(run)
                .or_else(|| run.after_any(&[Cue::MyList, Cue::Courtesy]))
                .or_else(|| run.after_stop())
                .or_else(|| run.after_word(&["for"])?.after(Cue::Me))
            {
                run = rest;
            }
            let opening = run
                .after(Cue::RemindMe)
                .or_else(|| run.after_word(&["to", "reminding"])?.after(Cue::RemindMe))
                .unwrap_or(run);
            let text = opening
                .after_any(&[Cue::Topic, Cue::Heading, Cue::State])
                .filter(|_| opening.word() != "to")
                .or_else(|| opening.after_word(&["to", "for", ":", "that", "on"]));
            let text = text.unwrap_or(opening);
            self.parts.read_errand(text.after_word(&[":"]).unwrap_or(text));
        } else {
            // "Get a call in with Ash".
            run = run.after(Cue::Particle).filter(|rest| rest.starts(Cue::Recipient)).unwrap_or(run);
            let at = run.after_word(&[":"]).unwrap_or(run);
            if self.parts.recipients.is_empty() && at.is_name() {
                let (party, rest) = at.party();
                self.parts.recipients.push(party);
                run = rest;
            }
            self.parts.read(run);
        }
        Some(self)
    }
}

/// Any word that the lexicon and the data lack may be a verb of making: "bash out an email to Ash".
fn after_unknown_verb(run: Run) -> Option<Run> {
    let is_unknown = run.is_open_word() && !run.is_of_data() && GRAMMAR.entries(run.word()).is_empty();
    let is_of_drafts =
        run.after_any(&[Cue::Dismiss, Cue::Drop, Cue::Edit, Cue::Reschedule, Cue::Show, Cue::Approve]).is_some();
    let object = run.step().past(&[Cue::Particle]);
    (is_unknown && !is_of_drafts && object.starts(Cue::Indefinite) && object.step().noun().is_none()).then_some(object)
}
