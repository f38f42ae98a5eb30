//! Who an action is addressed to. A record that cannot be written to, such as an invoice, leads to one that can.

use super::{Halt, Work};
use crate::action::model::ADDRESS;
use crate::action::read::Run;
use crate::action::{ActionType, Agenda, Recipient, is_address};
use crate::lexicon::{Cue, Kind, is_english};
use crate::{Class, Condition, Entity, Field, Needs, Operator, Output, Query, ReferenceKind, Relation, Target, Value};

#[derive(Clone, Debug)]
pub(super) struct Party {
    pub record: Option<Entity>,
    pub recipient: Recipient,
    /// The records that led to it.
    pub about: Vec<Entity>,
}

impl Class {
    pub(crate) fn is_addressable(&self) -> bool {
        self.is_agent() || self.fields.iter().any(|field| field.is("phone"))
    }

    /// Whether its records are the user's own colleagues.
    fn is_staff(&self) -> bool {
        Kind::named(&self.singular).is_some_and(|kind| kind.nouns.contains("colleague"))
    }
}

impl<'a> Work<'a> {
    pub(super) fn parties(&mut self, run: Run, action_type: Option<ActionType>) -> Result<Vec<Party>, Halt> {
        let run = run.trimmed();
        let joint = run.units().skip(1).find(|at| at.after_word(&["and", ",", "&"]).is_some());
        if let Some(joint) = joint.filter(|joint| {
            run.up_to(*joint)
                .units()
                .any(|at| at.is_name() || at.is_address() || at.starts(Cue::They) || at.starts(Cue::Audience))
                && !run.starts(Cue::Several)
        }) {
            let rest = joint.skip(1).past_joints();
            let mut parties = self.parties(run.up_to(joint), action_type)?;
            if !rest.is_empty() {
                parties.extend(self.parties(rest, action_type)?);
            }
            return Ok(parties);
        }
        if run.is_address() && run.step().is_empty() {
            return self.by_address(&run.said()).map(|party| vec![party]);
        }
        if self.is_audience(run, action_type)? {
            let recipient = Recipient { name: run.said(), contact: None, address: None };
            return Ok(vec![Party { record: None, recipient, about: Vec::new() }]);
        }
        let known = self.act.mentioned.len();
        let found = match self.pronoun(run)? {
            Some(found) => found,
            None => self.records(run)?,
        };
        let mut parties = self.addressees(found)?;
        // "The client on that invoice" is written to about that invoice.
        if let [only] = &mut parties[..]
            && only.about.is_empty()
        {
            only.about
                .extend(self.act.mentioned[known..].iter().filter(|one| !self.is_addressable(one)).take(1).cloned());
        }
        Ok(parties)
    }

    pub(super) fn is_addressable(&self, entity: &Entity) -> bool {
        self.class_of(entity).is_some_and(Class::is_addressable)
    }

    /// Whether a word to them is a chat message and not an email.
    pub(super) fn is_colleague(&self, party: &Party) -> bool {
        match &party.record {
            Some(record) => self.class_of(record).is_some_and(Class::is_staff),
            None => party.recipient.address.is_none(),
        }
    }

    /// "The team", "#launch": people who are no record.
    fn is_audience(&self, run: Run, action_type: Option<ActionType>) -> Result<bool, Halt> {
        let is_chat = action_type.is_none_or(|action_type| action_type == ActionType::Message);
        let lists_people = self.state.topic().is_some_and(|topic| {
            topic.shown.is_some() && self.schema.class(&topic.query.class).is_some_and(Class::is_addressable)
        });
        let last = run.skip(run.len().saturating_sub(1));
        let points_at_records =
            run.starts(Cue::It) || run.is(Cue::They) || run.starts(Cue::Owner) && last.noun().is_some();
        let is_group = last.starts(Cue::Audience) && !points_at_records;
        let is_channel = run.word() == "#" && !run.skip(1).is_number();
        let is_department = is_chat
            && run.len() == 1
            && is_english(run.word())
            && run.is_open_word()
            && !run.is_proper()
            && run.after_header().is_none()
            && !run.starts(Cue::Several);
        let is_everyone = run.is(Cue::Everyone) && (is_chat || !lists_people && run.len() == 1);
        Ok(is_channel || is_everyone || (is_group || is_department) && self.named(run)?.is_empty())
    }

    fn by_address(&mut self, address: &str) -> Result<Party, Halt> {
        let recipient = Recipient { name: address.to_owned(), contact: None, address: Some(address.to_owned()) };
        for class in &self.schema.classes {
            for field in class.fields.iter().filter(|field| field.is("email")) {
                let holders = Query::all(class.name.clone()).and(Condition::filter(
                    &field.name,
                    Operator::Equals,
                    Value::text(address),
                ));
                if let (1, mut only) = self.members(&holders)? {
                    let party = self.party_of(only.remove(0), Vec::new())?;
                    return Ok(Party {
                        recipient: Recipient { address: recipient.address, ..party.recipient },
                        ..party
                    });
                }
            }
        }
        Ok(Party { record: None, recipient, about: Vec::new() })
    }

    /// None where the words are no pronoun.
    pub(super) fn pronoun(&mut self, run: Run) -> Result<Option<Vec<Entity>>, Halt> {
        let (found, context) = if run.is(Cue::TheSet) && run.word() != "both" || run.is(Cue::Everyone) {
            (self.current_set()?, "current set")
        } else if run.is(Cue::They) {
            self.them()?
        } else if run.is(Cue::He) {
            (self.him().into_iter().collect(), "record in focus")
        } else if run.is(Cue::It) {
            (self.state.focus().or(self.state.salient.first()).cloned().into_iter().collect(), "record in focus")
        } else {
            return Ok(None);
        };
        let target = match &found[..] {
            [] => return Err(self.nobody(run)),
            [only] => Target::Record(only.clone()),
            several => Target::Records(several.to_vec()),
        };
        self.uses(context);
        self.refer(run, ReferenceKind::Pronoun, Some(target), "addressee");
        Ok(Some(found))
    }

    fn them(&self) -> Result<(Vec<Entity>, &'static str), Halt> {
        let addressed = self.just_addressed();
        if !addressed.is_empty() {
            return Ok((addressed, "last action"));
        }
        if let Some(focus) = self.state.focus() {
            return Ok((vec![focus.clone()], "record in focus"));
        }
        // After "how many orders has Ash placed?" they are Ash, and not the orders.
        let topic = self.state.topic();
        let is_of_people =
            topic.and_then(|topic| self.schema.class(&topic.query.class)).is_some_and(Class::is_addressable);
        let named = self.state.salient.first().filter(|one| {
            self.is_addressable(one) && (!is_of_people || topic.is_some_and(|topic| topic.asked.output != Output::List))
        });
        if let Some((named, topic)) = named.zip(topic)
            && self.owns_all(named, &topic.query)?
        {
            return Ok((vec![named.clone()], "record in focus"));
        }
        Ok((self.current_set()?, "current set"))
    }

    fn him(&self) -> Option<Entity> {
        let addressed = self.just_addressed();
        let near = || addressed.iter().chain(self.state.focus()).chain(self.state.salient.iter().take(3));
        let is_person = |one: &&Entity| self.class_of(one).is_some_and(Class::is_person);
        let first = near().next().filter(|one| self.is_addressable(one));
        first.or_else(|| near().find(is_person)).or_else(|| near().next()).cloned()
    }

    fn just_addressed(&self) -> Vec<Entity> {
        let focused = self.agenda().focused().filter(|_| self.agenda().is_current && self.agenda().pending.is_none());
        focused.filter_map(|action| action.brief.target.clone()).collect()
    }

    fn current_set(&self) -> Result<Vec<Entity>, Halt> {
        // An action's own target is a topic too, but "all of them" looks past it to the list.
        let topics = || self.state.topics.iter().rev();
        let Some(topic) =
            topics().take(2).find(|topic| topic.shown.is_some() || topic.focus.is_none()).or(topics().next())
        else {
            return Ok(Vec::new());
        };
        match self.members(&topic.query)? {
            (total, _) if total > Agenda::LARGEST_BATCH => Err(self.too_many(total)),
            (_, members) => Ok(members),
        }
    }

    /// The condition that a record of `class` is linked directly with `other`, if any can be.
    pub(super) fn linked_with(&self, class: &Class, other: &Entity) -> Option<Condition> {
        let itself = Query::of_ids(other.class.clone(), vec![other.id.clone()]);
        let relations = class.relations.iter().filter(|relation| relation.target() == Some(&other.class));
        let links: Vec<_> =
            relations.map(|relation| Condition::Related(relation.name.clone(), Box::new(itself.clone()))).collect();
        (!links.is_empty()).then(|| Condition::any(links))
    }

    pub(super) fn owns_all(&self, owner: &Entity, set: &Query) -> Result<bool, Halt> {
        let Some(link) = self.schema.class(&set.class).and_then(|class| self.linked_with(class, owner)) else {
            return Ok(false);
        };
        Ok(self.facts.count(&set.clone().sealed().and(link.negated()))? == 0)
    }

    /// Each record's own party, or its counterpart's. Two invoices of one client make one party.
    pub(super) fn addressees(&mut self, records: Vec<Entity>) -> Result<Vec<Party>, Halt> {
        let relation = records.first().and_then(|first| self.counterpart(first));
        let owners = records.iter().map(|record| {
            let Some((relation, class)) = relation.and_then(|relation| Some((relation, relation.target()?))) else {
                return Ok(None);
            };
            let itself = Box::new(Query::of_ids(record.class.clone(), vec![record.id.clone()]));
            let owners = self
                .facts
                .records(&Query::all(class.clone()).and(Condition::Related(relation.inverse.clone(), itself)))?;
            Ok(owners.items.first().map(|owner| owner.entity.clone()))
        });
        let mut grouped: Vec<(Entity, Vec<Entity>)> = Vec::new();
        for (record, owner) in records.iter().zip(Needs::gather(owners)?) {
            match (grouped.iter_mut().find(|(known, _)| Some(known) == owner.as_ref()), owner) {
                (Some((_, about)), _) => about.push(record.clone()),
                (None, Some(owner)) => grouped.push((owner, vec![record.clone()])),
                (None, None) => grouped.push((record.clone(), Vec::new())),
            }
        }
        Needs::gather(grouped.iter().map(|(record, _)| self.facts.record(record)))?;
        grouped.into_iter().map(|(record, about)| self.party_of(record, about)).collect()
    }

    /// The way to whoever answers for a record: one who has just come up, else an outsider, else anyone.
    fn counterpart(&self, record: &Entity) -> Option<&'a Relation> {
        let class = self.schema.class(&record.class).filter(|class| !class.is_addressable())?;
        let ways = class.relations.iter().filter(|relation| relation.to_one).filter_map(|relation| {
            Some((relation, self.schema.class(relation.target()?).filter(|class| class.is_addressable())?))
        });
        let has_come_up = |class: &Class| self.state.salient.first().is_some_and(|one| one.class == class.name);
        ways.min_by_key(|(_, class)| (class.is_staff(), !has_come_up(class))).map(|(relation, _)| relation)
    }

    fn party_of(&self, entity: Entity, about: Vec<Entity>) -> Result<Party, Halt> {
        let (class, record) = (self.class_of(&entity), self.facts.record(&entity)?);
        let cells = || {
            class
                .zip(record)
                .into_iter()
                .flat_map(|(class, record)| class.fields.iter().map(|field| (field, record.get(&field.name))))
        };
        let address =
            cells().filter(|(field, _)| field.is("email") || field.words.contains("mail")).find_map(|(_, value)| {
                Some(ADDRESS.find(value.items().first()?.as_text()?)?.as_str().to_owned())
                    .filter(|address| is_address(address))
            });
        let is_contact = |field: &Field| {
            let words: Vec<_> = field.words.split(' ').collect();
            field.refers_to.is_none() && matches!(words[..], [.., "contact"] | [.., "contact", "name" | "person"])
        };
        let contact = cells().filter(|(field, _)| is_contact(field)).find_map(|(_, value)| value.as_text());
        let contact =
            contact.filter(|name| !name.contains('@') && !class.is_some_and(Class::is_person)).map(str::to_owned);
        Ok(Party { recipient: Recipient { name: entity.label.clone(), contact, address }, record: Some(entity), about })
    }
}
