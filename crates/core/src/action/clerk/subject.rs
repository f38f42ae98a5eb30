//! The records that a topic or a task speaks of: "about it", "call the first one", "the overdue invoice".

use super::{Halt, Work};
use crate::action::Brief;
use crate::action::read::Run;
use crate::english::{figure, listed};
use crate::lexicon::{Cue, Role};
use crate::parse::Span;
use crate::{Entity, Output, Query, ReferenceKind, State, Target};

/// A draft quotes no more records than this.
pub(super) const MOST_QUOTED: usize = 5;

/// Words with their references spelt out.
#[derive(Default)]
pub(super) struct Subject {
    pub text: String,
    /// What each reference meant, in order.
    pub records: Vec<Vec<Entity>>,
}

/// Stands in a task's words for its record, while that is one of several or still to be asked for.
pub(super) const BLANK: &str = "\u{fffc}";

enum Phrase {
    Name,
    Pronoun,
    /// "Its", "their": it may mean the record in focus.
    Possessive,
    /// "That order", "the second one": it must mean something.
    Pointer,
    /// "The supplier", "order 17": it may.
    Description,
}

impl Work<'_> {
    /// A reference that fails is left as it was said.
    pub(super) fn subject(&mut self, run: Run) -> Result<Subject, Halt> {
        if run.is(Cue::It) || run.is(Cue::Them) || run.is(Cue::SameTopic) {
            return self.at_hand(run);
        }
        self.spell_out(run, |work, phrase, run| match phrase {
            Phrase::Pronoun | Phrase::Possessive => Ok(None),
            Phrase::Description if !run.units().any(|at| at.is_number() || at.is_name()) => Ok(None),
            _ => work.attempt(run),
        })
    }

    /// What a task is to do. Its first reference is its target, and is asked for if it fails.
    pub(super) fn errand(&mut self, run: Run, doubt: &mut Option<Halt>) -> Result<Subject, Halt> {
        let mut has_target = false;
        self.spell_out(run, |work, phrase, run| {
            let found = match phrase {
                Phrase::Possessive if has_target => return Ok(None),
                Phrase::Possessive => Ok(work.possessor(run)),
                Phrase::Pronoun if has_target => return Ok(None),
                Phrase::Pronoun => work.pronoun(run),
                Phrase::Description => work.attempt(run),
                _ if has_target => work.attempt(run),
                Phrase::Name | Phrase::Pointer => work.records(run).map(Some),
            };
            has_target |= !matches!(found, Ok(None));
            match found {
                Err(asked @ Halt::Doubt(_)) => {
                    *doubt = Some(asked);
                    Ok(Some(Vec::new()))
                }
                found => found,
            }
        })
    }

    fn spell_out(
        &mut self,
        run: Run,
        mut resolve: impl FnMut(&mut Self, &Phrase, Run) -> Result<Option<Vec<Entity>>, Halt>,
    ) -> Result<Subject, Halt> {
        const MOST_REFERENCES: usize = 4;
        let (mut subject, mut copied, mut at, mut tries) = (Subject::default(), run.span().start, run, 0);
        while !at.is_empty() && tries < MOST_REFERENCES {
            let Some((phrase, rest)) = phrase_at(at) else {
                at = at.step();
                continue;
            };
            let words = at.up_to(rest);
            tries += 1;
            let Some(found) = resolve(self, &phrase, words)? else {
                at = at.step();
                continue;
            };
            let is_spelt_out = matches!(phrase, Phrase::Name)
                || words.units().any(|at| at.is_name() || at.is_number() && !words.starts(Cue::Definite));
            let name = match &found[..] {
                [_] if is_spelt_out => words.said(),
                [only] if matches!(phrase, Phrase::Possessive) => format!("{}'s", only.label),
                [only] => only.label.clone(),
                _ => BLANK.to_owned(),
            };
            subject.text += &Span { start: copied, end: words.span().start }.of(run.utterance());
            subject.text += &name;
            subject.records.push(found);
            (copied, at) = (words.span().end, rest);
        }
        subject.text += &Span { start: copied, end: run.span().end }.of(run.utterance());
        Ok(subject)
    }

    fn possessor(&mut self, run: Run) -> Option<Vec<Entity>> {
        let focus = self.state.focus().filter(|focus| run.word() == "its" || self.is_addressable(focus))?.clone();
        self.uses("record in focus");
        self.refer(run, ReferenceKind::Pronoun, Some(Target::Record(focus.clone())), "possessor");
        Some(vec![focus])
    }

    /// The one record that the words mean, if they plainly mean one. Otherwise it leaves no trace.
    fn attempt(&mut self, run: Run) -> Result<Option<Vec<Entity>>, Halt> {
        let before = (self.references.len(), self.context_used.len(), self.act.mentioned.len());
        match self.records(run) {
            Ok(found) if found.len() == 1 => return Ok(Some(found)),
            Ok(_) | Err(Halt::Doubt(_)) => {}
            Err(halt) => return Err(halt),
        }
        self.references.truncate(before.0);
        self.context_used.truncate(before.1);
        self.act.mentioned.truncate(before.2);
        Ok(None)
    }

    /// The "it" of "email them about it": the last thing, as against the last person.
    fn at_hand(&mut self, run: Run) -> Result<Subject, Halt> {
        let thing = self
            .state
            .focus()
            .into_iter()
            .chain(self.state.salient.iter().take(2))
            .find(|one| !self.is_addressable(one));
        let earlier = self.agenda().focused().next().filter(|_| self.agenda().is_current).map(|action| &action.brief);
        let earlier = earlier.and_then(|brief| Some((brief.topic.clone()?, brief.about.clone())));
        let topic = self.state.topic();
        let class = topic.and_then(|topic| self.schema.class(&topic.query.class));
        let is_of_people = class.is_some_and(|class| class.is_addressable());
        let asked = topic.and_then(|topic| {
            if let Output::Properties(fields) = &topic.asked.output { class?.field(fields.first()?) } else { None }
        });

        let (text, records) = match (earlier.or_else(|| Some((self.state.subject_read()?, Vec::new()))), topic, thing) {
            (Some(earlier), ..) => earlier,
            (_, Some(topic), _) if topic.focus.is_none() && !is_of_people => {
                let (total, members) = self.members(&topic.query)?;
                let names: Vec<_> = members.iter().map(|one| one.label.clone()).collect();
                match class.filter(|_| !(1..=MOST_QUOTED).contains(&total)) {
                    Some(class) => (format!("the {}", class.plural), Vec::new()),
                    None => (listed(&names, "and"), members),
                }
            }
            (.., Some(thing)) => (thing.label.clone(), vec![thing.clone()]),
            _ => match (asked, self.state.focus()) {
                (Some(field), _) => (format!("the {}", field.words), Vec::new()),
                (None, Some(focus)) => (focus.label.clone(), Vec::new()),
                (None, None) => {
                    self.ignore(run);
                    return Ok(Subject::default());
                }
            },
        };
        let target = match &records[..] {
            [only] => Target::Record(only.clone()),
            _ => Target::Earlier(text.clone()),
        };
        self.uses("topic at hand");
        self.refer(run, ReferenceKind::Pronoun, Some(target), "topic");
        Ok(Subject { text, records: vec![records] })
    }

    /// The target's own records that the topic describes: its overdue invoices.
    pub(super) fn belongings(&mut self, brief: &Brief) -> Result<Vec<Entity>, Halt> {
        let said =
            brief.topic.iter().chain(&brief.occasion).chain(brief.instructions.iter().map(|one| &one.said)).next();
        let Some((said, target)) = said.zip(brief.target.as_ref()) else { return Ok(Vec::new()) };
        let words = self.clerk.read_text(said);
        let described = words.run().units().find_map(|at| {
            let (noun, rest) =
                at.units().take(3).take_while(|at| at.is_open_word() || at.noun().is_some()).find_map(Run::noun)?;
            let class =
                self.schema.classes.get(noun.class).filter(|class| !class.is_addressable() && !rest.is_number())?;
            Some((at.up_to(rest), noun, class, self.linked_with(class, target)?))
        });
        let Some((run, noun, class, link)) =
            described.filter(|(_, _, class, _)| brief.about.iter().all(|one| one.class != class.name))
        else {
            return Ok(Vec::new());
        };
        let resolution = self.as_question(run, &State::default())?;
        let set =
            resolution.question().filter(|question| resolution.ignored.is_empty() && question.set.class == class.name);
        let is_narrowed =
            set.is_some_and(|question| !question.set.conditions.is_empty() || question.ask.pick.is_some());
        let own = set.map_or_else(|| Query::all(class.name.clone()), |question| question.set.clone()).and(link);
        if let Some(pick) = set.and_then(|question| question.ask.pick.as_ref()) {
            return Ok(self
                .facts
                .records(&pick.winner_of(&own))?
                .items
                .iter()
                .map(|record| record.entity.clone())
                .collect());
        }

        let (total, members) = self.members(&own)?;
        let looked_at = self.state.salient.iter().find(|one| members.contains(one)).filter(|_| !noun.plural);
        let is_sure = set.is_some() && (total == 1 || is_narrowed && total <= MOST_QUOTED);
        if is_narrowed && total == 0 {
            self.note(format!("The data has no {} for {}.", run.said(), target.label));
        } else if is_sure && looked_at.is_none() && total > 1 && !noun.plural {
            self.note(format!(
                "{} {} of {} fit, so the draft lists them.",
                figure(total as f64),
                class.plural,
                target.label
            ));
        }
        Ok(looked_at.map_or_else(|| members.iter().filter(|_| is_sure).cloned().collect(), |one| vec![one.clone()]))
    }
}

/// The reference that starts here, if one does, and what follows it.
fn phrase_at(at: Run) -> Option<(Phrase, Run)> {
    if at.is_name() {
        return Some((Phrase::Name, at.step()));
    }
    let numbered = at.noun().map(|(_, rest)| rest.after_word(&["#", "number", "no"]).unwrap_or(rest));
    if let Some(number) = numbered.filter(|number| number.is_number() || number.is_name()) {
        return Some((Phrase::Description, number.step()));
    }
    let is_ordinal = |at: Run| at.is_ordinal() || at.plays(&[Role::Last]) || at.is_number();
    if let Some(inside) = at.after_any(&[Cue::Definite, Cue::Owner]).filter(|_| !at.plays(&[Role::My])) {
        let words = || {
            inside.units().take(3).take_while(|at| {
                at.is_open_word()
                    || at.noun().is_some()
                    || at.starts(Cue::One)
                    || is_ordinal(*at)
                    || at.word().ends_with("est")
            })
        };
        let role = |word: Run<'_>| at.starts(Cue::Owner) && word.after_header().is_some();
        let head = words().find(|word| word.noun().is_some() || word.starts(Cue::One) || role(*word));
        let rest = head
            .map(|head| head.after_header().unwrap_or(head.step()))
            .or((is_ordinal(inside) && inside.step().is_empty()).then(|| inside.step()));
        let is_compound = |rest: &Run| {
            rest.is_number()
                || rest.is_name()
                || inside.up_to(*rest).units().any(Run::is_name) && !inside.up_to(*rest).has(Cue::One)
        };
        if let Some(rest) = rest.filter(|rest| !is_compound(rest)) {
            let must_point = at.starts(Cue::It)
                || is_ordinal(inside) && !inside.plays(&[Role::Last])
                || head.is_some_and(|head| head.starts(Cue::One));
            return Some((if must_point { Phrase::Pointer } else { Phrase::Description }, rest));
        }
    }
    if let Some(owned) = at.after(Cue::Owner).filter(|owned| at.word() != "her" && owned.is_open_word()) {
        return Some((Phrase::Possessive, owned));
    }
    let rest = at.after_any(&[Cue::TheSet, Cue::They, Cue::He, Cue::It])?;
    let is_determiner = ["this", "that", "her", "these", "those", "all", "each", "both"]
        .contains(&at.up_to(rest).said().to_lowercase().as_str());
    let stands_alone =
        !is_determiner || rest.is_empty() || rest.after_any(&[Cue::Topic, Cue::Particle, Cue::Recipient]).is_some();
    let is_object = !["they", "he", "she"].contains(&at.word());
    (stands_alone && is_object).then_some((Phrase::Pronoun, rest))
}
