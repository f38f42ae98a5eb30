//! From a request to new drafts.

use super::party::Party;
use super::sentence::{instruction, to_second_person};
use super::subject::BLANK;
use super::{Halt, Work};
use crate::action::read::{LEAD, Parts, Request, Run};
use crate::action::schedule::When;
use crate::action::{Action, ActionId, ActionState, ActionType, Agenda, Brief, Pending, Purpose, Step};
use crate::english::{listed, quoted};
use crate::lexicon::Cue;
use crate::{Entity, Query, Reason};

impl<'a> Work<'a> {
    pub(super) fn prepare(&mut self, request: &Request) -> Result<(), Halt> {
        let parts = &request.parts;
        let corrected = self.corrected_by(request);
        let mut brief = match corrected {
            Some(draft) => draft.brief.clone(),
            None => Brief { purpose: request.purpose, ..Brief::new(ActionType::Email) },
        };
        brief.action_type = request.action_type.unwrap_or(brief.action_type);
        let occasion: Vec<_> = request.occasion.iter().map(|words| words.said()).collect();
        brief.occasion = (!occasion.is_empty()).then(|| occasion.join(" ")).or(brief.occasion);
        self.take_details(&mut brief, parts);
        self.ignore_all(&parts.leftover);
        if parts.waives {
            self.note("Nothing is sent without your confirmation.");
        }
        if request.is_task() {
            return self.prepare_task(brief, &request.occasion, parts);
        }

        self.take_topic(&mut brief, parts)?;
        self.pending = Some(Pending { brief: brief.clone(), replaces: corrected.map(|draft| draft.id.clone()) });
        let named = self.antecedent(request).or(parts.recipients.first().copied());
        if named.is_none() && corrected.is_some() && !brief.recipients.is_empty() {
            return self.draft(vec![brief], corrected);
        }
        let Some(named) = named.or(request.occasion.iter().copied().find(|words| words.is_name())) else {
            return Err(self.who(""));
        };
        let parties = self.parties(named, request.action_type)?;
        if request.action_type.is_none() && corrected.is_none() && parties.iter().all(|party| self.is_colleague(party))
        {
            brief.action_type = ActionType::Message;
        }
        let copies = self.copies(parts)?;
        self.address(brief, parties, &copies, corrected)
    }

    /// "No, email Birch instead" changes the draft that was just shown.
    fn corrected_by(&mut self, request: &Request) -> Option<&'a Action> {
        let focused: Vec<_> = self.agenda().focused().collect();
        let [draft] = focused[..] else { return None };
        let says_instead = request.parts.replaces
            || request.parts.corrects
                && request.parts.topic.is_empty()
                && request.action_type == Some(draft.brief.action_type)
                && !request.parts.adds;
        let is_corrected = says_instead && self.agenda().is_current && draft.state.is_waiting() && !request.is_task();
        is_corrected.then(|| self.uses("waiting action"));
        is_corrected.then_some(draft)
    }

    /// In "Ash is late, so email them", the first clause says who.
    fn antecedent<'r>(&mut self, request: &Request<'r>) -> Option<Run<'r>> {
        let preamble = request.preamble.past(&LEAD).trimmed();
        let is_pronoun = |party: &Run| [Cue::They, Cue::He, Cue::TheSet].into_iter().any(|cue| party.is(cue));
        let has_noun = preamble.units().any(|at| at.noun().is_some());
        let name = preamble.units().find(|at| at.is_name()).map(|at| at.up_to(at.step()));
        if request.parts.recipients.first().is_some_and(is_pronoun) && (has_noun || name.is_some()) {
            let is_question = has_noun && self.is_about_records(preamble);
            return if is_question { Some(preamble) } else { name };
        }
        if !preamble.is_empty() && self.is_about_records(preamble) {
            self.ignore(preamble);
        }
        None
    }

    pub(super) fn copies(&mut self, parts: &Parts) -> Result<Vec<Party>, Halt> {
        let mut copies = Vec::new();
        for run in &parts.copies {
            match self.parties(*run, Some(ActionType::Email)) {
                Ok(found) => copies.extend(found),
                Err(Halt::Doubt(_)) => self.ignore(*run),
                Err(needs) => return Err(needs),
            }
        }
        Ok(copies)
    }

    /// Urgency, time, place and dictated words.
    pub(super) fn take_details(&mut self, brief: &mut Brief, parts: &Parts) {
        brief.urgency = parts.urgency.unwrap_or(brief.urgency);
        match parts.heading.map(Run::said) {
            Some(heading) if brief.action_type == ActionType::Task => brief.topic = Some(heading),
            heading => brief.heading = heading.or(brief.heading.take()),
        }
        brief.minutes = parts.minutes.unwrap_or(brief.minutes);
        brief.place = parts.place.map(|place| place.trimmed().said()).or(brief.place.take());
        let named = parts.recipients.first().copied();
        let is_addressed = brief.action_type != ActionType::Task
            && named.map_or(brief.target.is_some(), |named| !named.has(Cue::Audience) && !named.is(Cue::Everyone));
        for saying in &parts.sayings {
            brief.instructions.push(instruction(*saying, is_addressed, named));
        }
        if let Some((when, said)) = &parts.when {
            if self.schedule(brief, when) {
                brief.time_reference = Some(said.said());
            } else {
                self.note(format!("{} is not in the calendar.", quoted(&said.said())));
                self.ignore(*said);
            }
        }
    }

    /// Says whether there is such a time.
    pub(super) fn schedule(&mut self, brief: &mut Brief, when: &When) -> bool {
        let now = self.clerk.now;
        let Some((due, remark)) = when.due(now, brief.due.as_ref(), brief.action_type == ActionType::Meeting) else {
            return false;
        };
        remark.into_iter().for_each(|remark| self.note(remark));
        if if due.has_time { due.at < *now } else { due.at.date() < now.date() } {
            self.note("That time has passed.");
        }
        brief.due = Some(due);
        true
    }

    pub(super) fn take_topic(&mut self, brief: &mut Brief, parts: &Parts) -> Result<(), Halt> {
        let Some(&topic) = parts.topic.first() else { return Ok(()) };
        let subject = self.subject(topic)?;
        let is_addressed =
            brief.action_type != ActionType::Task && !parts.recipients.iter().any(|named| named.has(Cue::Audience));
        let text =
            if is_addressed { to_second_person(self.clerk.read_text(&subject.text).run(), None) } else { subject.text };
        brief.topic = Some(text).filter(|text| !text.is_empty());
        brief.about = subject.records.concat();
        Ok(())
    }

    pub(super) fn prepare_task(&mut self, mut brief: Brief, occasion: &[Run], parts: &Parts) -> Result<(), Halt> {
        let (mut pieces, mut records, mut doubt) = (Vec::new(), Vec::new(), None);
        for piece in occasion.iter().chain(&parts.recipients).chain(&parts.topic) {
            let subject = if records.is_empty() { self.errand(*piece, &mut doubt)? } else { self.subject(*piece)? };
            let is_fronted =
                !parts.topic.is_empty() && parts.recipients.iter().any(|named| named.span() == piece.span());
            pieces.push(if is_fronted { subject.text + ":" } else { subject.text });
            records.extend(subject.records);
        }
        // In "a task for Ann to call Ash", Ann is to do it.
        let is_assigned = parts.topic.first().is_some_and(|words| words.is_name() && words.step().word() == "to")
            || !parts.recipients.is_empty();
        if is_assigned && records.len() > 1 && doubt.is_none() && records[0].len() == 1 {
            records.remove(0);
        }
        brief.topic = Some(pieces.join(" ")).filter(|text| !text.is_empty());
        brief.about = records.iter().skip(1).flatten().cloned().collect();
        self.pending = Some(Pending { brief: brief.clone(), replaces: None });
        match doubt {
            Some(doubt) => Err(doubt),
            None if brief.topic.is_none() => {
                Err(self.doubt(Reason::NoReferent, "What is the task?".to_owned(), Vec::new()))
            }
            None => self.assign(&brief, records.into_iter().next().unwrap_or_default(), None),
        }
    }

    /// One task for each record, or one with none.
    pub(super) fn assign(
        &mut self,
        brief: &Brief,
        records: Vec<Entity>,
        replaces: Option<&Action>,
    ) -> Result<(), Halt> {
        let for_record = |record: Entity| {
            let old = brief.target.as_ref().map_or(BLANK, |old| old.label.as_str());
            let topic = brief.topic.as_ref().map(|topic| topic.replace(old, &record.label));
            Brief { topic, target: Some(record), ..brief.clone() }
        };
        let briefs =
            if records.is_empty() { vec![brief.clone()] } else { records.into_iter().map(for_record).collect() };
        self.draft(briefs, replaces)
    }

    /// One meeting for all the parties, or one email or message for each.
    pub(super) fn address(
        &mut self,
        brief: Brief,
        parties: Vec<Party>,
        copies: &[Party],
        replaces: Option<&Action>,
    ) -> Result<(), Halt> {
        let together = if brief.action_type == ActionType::Meeting { parties.len().max(1) } else { 1 };
        let mut briefs = Vec::new();
        for group in parties.chunks(together) {
            let mut own = Brief { target: group[0].record.clone(), ..brief.clone() };
            own.recipients = group.iter().chain(copies).map(|party| party.recipient.clone()).collect();
            let mut led_here = group[0].about.clone();
            if own.topic.is_none() && own.instructions.is_empty() {
                led_here.extend(self.matter_at_hand(&own)?.filter(|_| led_here.is_empty()));
                let names: Vec<_> = led_here.iter().map(|one| one.label.clone()).collect();
                own.topic = (!names.is_empty()).then(|| listed(&names, "and"));
            }
            led_here.retain(|one| !own.about.contains(one));
            own.about.extend(led_here);
            briefs.push(own);
        }
        self.draft(briefs, replaces)
    }

    /// A follow-up with no topic is about the target's own record that was just looked at.
    fn matter_at_hand(&mut self, brief: &Brief) -> Result<Option<Entity>, Halt> {
        let thing = self.state.salient.iter().take(2).find(|one| !self.is_addressable(one));
        let Some((thing, target)) = thing.zip(brief.target.as_ref()).filter(|_| brief.purpose != Purpose::Custom)
        else {
            return Ok(None);
        };
        let is_own = self.owns_all(target, &Query::of_ids(thing.class.clone(), vec![thing.id.clone()]))?;
        is_own.then(|| self.uses("topic at hand"));
        Ok(is_own.then(|| thing.clone()))
    }

    /// The first brief takes the place of `replaces`.
    pub(super) fn draft(&mut self, briefs: Vec<Brief>, mut replaces: Option<&Action>) -> Result<(), Halt> {
        let added = (briefs.len() + self.act.steps.len()).saturating_sub(usize::from(replaces.is_some()));
        if briefs.len() > Agenda::LARGEST_BATCH {
            return Err(self.too_many(briefs.len()));
        }
        if briefs.len() > usize::from(replaces.is_some()) && self.agenda().open().count() + added > Agenda::MOST_OPEN {
            self.pending = None;
            let question = format!(
                "At most {} drafts can wait. Which would you like to send or dismiss first?",
                Agenda::MOST_OPEN
            );
            return Err(self.doubt(Reason::NotUnderstood, question, Vec::new()));
        }
        let next_id = |work: &Self| ActionId::numbered(work.clerk.nonce, work.act.steps.len() + 1);
        let batch = replaces.map_or_else(|| next_id(self), |old| old.batch.clone());
        let is_one = briefs.len() == 1;
        for mut brief in briefs {
            self.complete(&mut brief);
            let (subject, body) = self.compose(&mut brief)?;
            self.act.mentioned.extend(brief.about.iter().take(1).chain(&brief.target).filter(|_| is_one).cloned());
            let (step, id, revision) = match replaces.take() {
                Some(old) => (Step::Edit, old.id.clone(), old.revision.saturating_add(1)),
                None => (Step::Prepare, next_id(self), 1),
            };
            let action = Action {
                id,
                batch: batch.clone(),
                revision,
                state: ActionState::Prepared,
                brief,
                subject,
                body,
                report: None,
            };
            self.act.steps.push((step, action));
        }
        self.pending = None;
        Ok(())
    }

    /// Gives a meeting the time that it must have, and says what the user might not expect.
    fn complete(&mut self, brief: &mut Brief) {
        match (brief.action_type, &brief.due) {
            (ActionType::Meeting, None) => {
                self.schedule(brief, &When::next_working_day());
                self.note("You gave no time, so I propose the next working day.");
            }
            (ActionType::Meeting, Some(due)) if !due.has_time => _ = self.schedule(brief, &When::default()),
            (ActionType::Email | ActionType::Message, Some(_)) => {
                self.note("I don't hold it back until that date: it goes when you approve it.")
            }
            _ => {}
        }
    }
}
