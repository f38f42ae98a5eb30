//! Writes a draft from its brief. Every fact in it is a cell of a record, or the user's own words.

use super::subject::MOST_QUOTED;
use super::{Halt, Work};
use crate::action::templates::Variables;
use crate::action::{ActionType, Brief, Due, Templates, Urgency, one_line};
use crate::english::capitalised;
use crate::lexicon::{CUES, Cue};
use crate::text::words;
use crate::{Entity, Field, FieldKind, Query, Value};

impl Work<'_> {
    /// The subject and the body. It brings the brief's records up to date with its target and topic first.
    pub(super) fn compose(&mut self, brief: &mut Brief) -> Result<(String, String), Halt> {
        let mut about = Vec::new();
        for record in &brief.about {
            about.extend(self.may_quote(record, brief)?.then(|| record.clone()));
        }
        brief.about = about;
        let belongings = self.belongings(brief)?;
        brief.about.extend(belongings);
        brief.about.truncate(MOST_QUOTED);

        let facts = self.facts_for(brief)?;
        if let Some(target) = brief.target.as_ref().filter(|_| brief.recipients.len() > 1 && !facts.is_empty()) {
            self.note(format!("Every recipient will see what it quotes of {}.", one_line(&target.label)));
        }
        let first = brief.recipients.first().filter(|_| {
            brief.target.is_some() && (brief.recipients.len() == 1 || brief.action_type == ActionType::Email)
        });
        let record = match &brief.target {
            Some(target) => self.cells(target)?,
            None => Vec::new(),
        };
        let variables = Variables {
            name: first.map(|recipient| one_line(recipient.contact.as_ref().unwrap_or(&recipient.name))),
            recipients: brief.recipients.iter().map(|recipient| one_line(&recipient.name)).collect(),
            target: brief.target.as_ref().map(|target| one_line(&target.label)),
            record: record.iter().map(|(field, value)| (field.name.to_string(), field.show(value))).collect(),
            topic: brief.topic.as_deref().map(one_line),
            occasion: brief.occasion.clone(),
            facts: facts.iter().map(|fact| one_line(fact)).collect(),
            sentences: brief.instructions.iter().map(|one| one.sentence.clone()).collect(),
            when: brief.due.as_ref().map(Due::to_string),
            urgent: brief.urgency == Urgency::Urgent,
            sender: self.clerk.sender.map(str::to_owned),
        };
        let of = (brief.action_type, brief.purpose);
        let (subject, body) = self.clerk.templates.render(of, &variables).unwrap_or_else(|fault| {
            self.note(format!("Your template could not be filled ({fault}), so I used the built-in one."));
            Templates::default().render(of, &variables).unwrap_or_default()
        });
        Ok((brief.heading.as_deref().map_or(subject, one_line), body))
    }

    /// An outsider is told only of records that are their own.
    fn may_quote(&self, record: &Entity, brief: &Brief) -> Result<bool, Halt> {
        let is_internal = matches!(brief.action_type, ActionType::Task | ActionType::Message);
        match &brief.target {
            Some(target) if target.is(record) => Ok(false),
            _ if self.is_addressable(record) => Ok(false),
            Some(target) if !is_internal => {
                self.owns_all(target, &Query::of_ids(record.class.clone(), vec![record.id.clone()]))
            }
            _ => Ok(is_internal),
        }
    }

    fn facts_for(&self, brief: &Brief) -> Result<Vec<String>, Halt> {
        let mut facts = Vec::new();
        let own = brief.target.iter().filter(|_| brief.action_type == ActionType::Task);
        for entity in own.chain(&brief.about) {
            let cells = self.cells(entity)?;
            let pick = |wanted: fn(&Field) -> bool| {
                cells.iter().find(|(field, value)| wanted(field) && **value != Value::Null)
            };
            let picked = match self.is_addressable(entity) {
                true => [pick(|field| field.is("email")), pick(|field| field.is("phone")), None, None],
                false => [
                    pick(|field| (field.is("amount") || field.is("price")) && !is_balance(field)),
                    pick(is_balance),
                    pick(|field| field.is("deadline") && field.kind == FieldKind::Date)
                        .or(pick(|field| field.kind == FieldKind::Date)),
                    pick(|field| field.is("status") && field.is_textual()),
                ],
            };
            let said: Vec<_> = picked
                .into_iter()
                .flatten()
                .map(|(field, value)| format!("{} {}", field.words, field.show(value)))
                .collect();
            facts.extend((!said.is_empty()).then(|| format!("{}: {}", capitalised(&entity.label), said.join(", "))));
        }
        if let Some(target) = brief.target.as_ref().filter(|_| is_about_money(brief)) {
            let balance =
                self.cells(target)?.into_iter().find(|(field, value)| is_balance(field) && **value != Value::Null);
            facts.extend(balance.map(|(field, value)| format!("{}: {}", capitalised(&field.words), field.show(value))));
        }
        Ok(facts)
    }

    fn cells(&self, entity: &Entity) -> Result<Vec<(&Field, &Value)>, Halt> {
        let found = self.class_of(entity).zip(self.facts.record(entity)?);
        Ok(found
            .into_iter()
            .flat_map(|(class, record)| class.fields.iter().map(|field| (field, record.get(&field.name))))
            .collect())
    }
}

fn is_balance(field: &Field) -> bool {
    let is_owed = |word: &String| ["balance", "owed", "owing", "outstanding", "arrears"].contains(&word.as_str());
    field.kind == FieldKind::Number && words(&field.words).iter().any(is_owed)
}

fn is_about_money(brief: &Brief) -> bool {
    let said = brief.topic.iter().chain(&brief.occasion).chain(brief.instructions.iter().map(|one| &one.said));
    let said: Vec<_> = said.flat_map(|said| words(said)).collect();
    said.iter().any(|word| CUES.of(word).contains(&Cue::Money)) && !said.iter().any(|word| word.starts_with("thank"))
}
