//! Which records some words mean. Names are looked up here, and anything else is put to the resolver of questions.

use super::{Halt, Work};
use crate::action::read::Run;
use crate::action::{ActionType, Agenda};
use crate::english::quoted;
use crate::lexicon::Cue;
use crate::term::{Values, Wanted};
use crate::text::words;
use crate::{
    Choice, Class, Condition, Decision, Entity, Listing, Meaning, Operator, Page, Projection, Query, Question, Reason,
    Reference, ReferenceKind, Resolution, State, Topic, Value,
};

impl Work<'_> {
    /// One record, or several where the words are plural.
    pub(super) fn records(&mut self, run: Run) -> Result<Vec<Entity>, Halt> {
        let named = self.named(run)?;
        if !named.is_empty() {
            return self.one_of(named, run).map(|one| vec![one]);
        }
        let resolution = self.as_question(run, &self.scope())?;
        let question = match &resolution.decision {
            Decision::Ask(question) if resolution.ignored.is_empty() && !self.is_aimless(question, run) => question,
            Decision::Clarify(asked)
                if asked.options.iter().any(|option| matches!(option.meaning, Meaning::Record(_))) =>
            {
                self.refer(run, ReferenceKind::Anaphoric, None, "unresolved");
                return Err(self.doubt(asked.reason, asked.question.clone(), asked.options.clone()));
            }
            _ => return Err(self.nobody(run)),
        };
        let is_plural = run.has(Cue::Several) || run.units().find_map(Run::noun).is_some_and(|(noun, _)| noun.plural);
        let is_picked =
            question.set.limit.is_some() || matches!(question.set.conditions.last(), Some(Condition::Ids(_)));
        let found = self.answer_to(question, is_plural || is_picked, run)?;
        resolution.context_used.iter().for_each(|context| self.uses(context));
        let is_own = |reference: &&Reference| {
            run.utterance() == self.text && reference.length <= run.span().end - run.span().start
        };
        self.references.extend(resolution.references.iter().filter(is_own).cloned());
        self.act.mentioned.extend(question.mentioned.iter().cloned());
        Ok(found)
    }

    /// The words, as a question of their own.
    pub(super) fn as_question(&self, run: Run, state: &State) -> Result<Resolution, Halt> {
        let resolver = self.clerk.resolver;
        Ok(resolver.resolve(&resolver.read_tokens(run.utterance(), run.tokens()), state, self.facts)?)
    }

    /// Words that the resolver passes over leave the current set as it is, which they did not ask for.
    fn is_aimless(&self, question: &Question, run: Run) -> bool {
        let points = run.has(Cue::Several) || run.has(Cue::One) || run.units().any(|at| at.noun().is_some());
        let is_unchanged =
            self.state.topic().map_or(question.set.conditions.is_empty(), |topic| topic.query == question.set);
        question.subject.is_none() && question.ask.pick.is_none() && is_unchanged && !points
    }

    /// The conversation as a reference sees it. While a question waits, its options are the list.
    fn scope(&self) -> State {
        let State { topics, salient, shortlist, .. } = self.state;
        let mut scope = State {
            topics: topics.clone(),
            salient: salient.clone(),
            shortlist: shortlist.clone(),
            ..State::default()
        };
        if let Some(first) = self.offered.first() {
            let entities: Vec<_> = self.offered.iter().filter(|one| one.class == first.class).cloned().collect();
            let set = Query::of_ids(first.class.clone(), entities.iter().map(|one| one.id.clone()).collect());
            scope
                .topics
                .push(Topic { shown: Some(Listing { offset: 0, total: entities.len(), entities }), ..Topic::new(set) });
        }
        scope
    }

    fn answer_to(&mut self, question: &Question, is_plural: bool, run: Run) -> Result<Vec<Entity>, Halt> {
        if let Some(subject) = &question.subject {
            return Ok(vec![subject.clone()]);
        }
        let set = question.ask.pick.as_ref().map_or_else(|| question.set.clone(), |pick| pick.winner_of(&question.set));
        if question.ask.pick.is_some() {
            let winner = self.facts.records(&set)?.items.first().map(|record| vec![record.entity.clone()]);
            return winner.ok_or_else(|| self.nobody(run));
        }
        match self.members(&set)? {
            (0, _) => Err(self.nobody(run)),
            (1, only) => Ok(only),
            (_, several) if !is_plural => self.one_of(several, run).map(|one| vec![one]),
            (total, _) if total > Agenda::LARGEST_BATCH => Err(self.too_many(total)),
            (_, several) => Ok(several),
        }
    }

    /// The size of a set, and as many of its records as one request can take.
    pub(super) fn members(&self, set: &Query) -> Result<(usize, Vec<Entity>), Halt> {
        let page = Page { offset: 0, size: Agenda::LARGEST_BATCH };
        let found = self.facts.records(&set.project(Projection::Records(page)))?;
        Ok((found.total, found.items.iter().map(|record| record.entity.clone()).collect()))
    }

    /// The records that have these words for a name. Those that can be written to come before others.
    pub(super) fn named(&self, run: Run) -> Result<Vec<Entity>, Halt> {
        let run = run.trimmed();
        let bare = run.after(Cue::Title).map(|rest| rest.past(&[])).or(run.after_word(&["the"])).unwrap_or(run);
        let (noun, unclassed) = match (
            bare.noun(),
            bare.units().skip(1).find(|at| at.noun().is_some_and(|(noun, rest)| rest.is_empty() && !noun.plural)),
        ) {
            (Some((noun, rest)), _) => (Some(noun), rest),
            (_, Some(last)) => (last.noun().map(|(noun, _)| noun), bare.up_to(last)),
            _ => (None, bare),
        };
        let options = |run: Run<'_>, class: Option<usize>| -> Vec<(Values, Wanted)> {
            let all = run
                .names()
                .flat_map(|values| values.options.iter().map(move |option| (values.clone(), option.clone())));
            all.filter(|(_, option)| class.is_none_or(|class| class == option.field.class)).collect()
        };
        let spellings = [options(run, None), options(bare, None), options(unclassed, noun.map(|noun| noun.class))];
        let options = spellings.into_iter().find(|options| !options.is_empty()).unwrap_or_default();

        let standing = |option: &Wanted| {
            let class = &self.schema.classes[option.field.class];
            let is_own =
                class.is_named_by(&self.schema.field(option.field).name) || class.label == [option.field.column];
            (is_own && class.is_addressable(), is_own, class.is_addressable())
        };
        let best = options.iter().map(|(_, option)| standing(option)).max();
        let mut found: Vec<Entity> = Vec::new();
        for (values, option) in
            options.iter().filter(|(_, option)| Some(standing(option)) == best || !self.offered.is_empty())
        {
            let field = &self.schema.field(option.field).name;
            let condition = match option.values.is_empty() {
                true => Condition::filter(field, Operator::Contains, Value::text(&values.said)),
                false => Condition::filter(field, Operator::In, Value::List(option.values.clone())),
            };
            let (_, holders) =
                self.members(&Query::all(self.schema.classes[option.field.class].name.clone()).and(condition))?;
            for holder in holders {
                found.extend((!found.contains(&holder)).then_some(holder));
            }
        }
        // A first name that is also a month is a name only once its bearer has come up.
        if found.is_empty() && bare.len() == 1 && bare.is_proper() {
            let bears_it = |one: &&Entity| words(&one.label).first().is_some_and(|first| first == bare.word());
            found.extend(self.state.salient.iter().filter(bears_it).cloned());
        }
        Ok(found)
    }

    /// Of several, the only one that was just offered or shown. Otherwise it asks.
    pub(super) fn one_of(&mut self, mut several: Vec<Entity>, run: Run) -> Result<Entity, Halt> {
        let shown = self.state.shown().map_or(&[][..], |shown| &shown.entities);
        for (near, context) in [
            (&self.offered.clone()[..], "waiting clarification"),
            (shown, "last list"),
            (&self.state.salient, "record in focus"),
        ] {
            let nearer: Vec<_> = several.iter().filter(|one| near.iter().any(|other| other.is(one))).cloned().collect();
            if several.len() > 1 && nearer.len() == 1 {
                self.uses(context);
                several = nearer;
            }
        }
        <[Entity; 1]>::try_from(several).map(|[only]| only).map_err(|several| {
            self.refer(run, ReferenceKind::Anaphoric, None, "unresolved");
            let question = format!("More than one fits {}. Which do you mean?", quoted(&run.said()));
            self.doubt(Reason::SeveralReferents, question, self.choices(&several))
        })
    }

    pub(super) fn choices(&self, entities: &[Entity]) -> Vec<Choice> {
        let is_mixed = entities.windows(2).any(|pair| pair[0].class != pair[1].class);
        let choice = |entity: &Entity| {
            let label = entity.label_among(entities.iter());
            let class = self.class_of(entity).filter(|_| is_mixed);
            let label = class.map_or_else(|| label.clone(), |class| format!("{label} ({})", class.singular));
            Choice { label, meaning: Meaning::Record(entity.clone()) }
        };
        entities.iter().take(Page::SIZE).map(choice).collect()
    }

    pub(super) fn class_of(&self, entity: &Entity) -> Option<&Class> {
        self.schema.class(&entity.class)
    }

    pub(super) fn too_many(&self, total: usize) -> Halt {
        let most = Agenda::LARGEST_BATCH;
        let question = format!("That is {total}, and one request prepares at most {most}. Which of them do you mean?");
        self.doubt(Reason::SeveralReferents, question, Vec::new())
    }

    pub(super) fn nobody(&mut self, run: Run) -> Halt {
        self.refer(run, ReferenceKind::Anaphoric, None, "unresolved");
        self.who(&format!("I can't tell who {} is.", quoted(&run.said())))
    }

    /// Asks for the recipient, offering those who have come up.
    pub(super) fn who(&self, why: &str) -> Halt {
        let shown = self.state.shown().map_or(&self.state.salient, |shown| &shown.entities);
        let near: Vec<_> = shown.iter().filter(|one| self.is_addressable(one)).cloned().collect();
        let is_task = self.pending.as_ref().is_some_and(|pending| pending.brief.action_type == ActionType::Task);
        let asked =
            if is_task { "Which record is it about?" } else { "Who is it for? Give a name or an e-mail address." };
        self.doubt(Reason::NoReferent, format!("{why} {asked}").trim_start().to_owned(), self.choices(&near))
    }
}
