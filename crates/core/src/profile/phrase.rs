//! A named phrase is read once, as a question would be, and becomes a flag of the records that it lists.

use jiff::civil::{Date, date};

use super::Stated;
use crate::config::Fault;
use crate::english::{listed, quoted};
use crate::{
    Answer, Ask, Decision, Derivation, Domain, Facts, FieldKind, Needs, Policy, Query, Resolution, Resolver, State,
    Table, Value,
};

/// A meaning that differs between these would go stale.
const FAR_APART: [Date; 2] = [date(2001, 3, 7), date(2034, 9, 19)];

#[derive(Clone, Debug)]
pub struct Phrase {
    pub(super) name: String,
    pub(super) meaning: Stated<String>,
}

impl Phrase {
    pub fn query(&self, domain: &Domain, run: &dyn Fn(&Query) -> Result<Answer, String>) -> Result<Query, Fault> {
        let [early, late] = FAR_APART.map(|today| self.resolve(domain, today, run).and_then(listing));
        let (early, late) = (early.map_err(|it| self.fault(&it))?, late.map_err(|it| self.fault(&it))?);
        if early == late { Ok(late) } else { Err(self.fault("it depends on today's date; give the date itself")) }
    }

    /// `members` says of each row of the query's table whether the query lists it.
    pub fn add_to(&self, tables: &mut [Table], query: &Query, members: Vec<bool>) -> Result<(), Fault> {
        let Some(table) = tables.iter_mut().find(|table| table.class.name == query.class) else { return Ok(()) };
        if table.class.field(&self.name.as_str().into()).is_some() || table.class.is_link() {
            return Err(self.fault("the table cannot take a column of that name"));
        }
        let flags = members.into_iter().map(Value::Bool).collect();
        let field = table.add_column(&self.name, FieldKind::Flag, flags, Derivation::Members(query.clone()));
        (field.words, field.unit) = (crate::text::words(&self.name).join(" "), None);
        field.caption = field.words.clone();
        field.concepts.clear();
        field.naming.meaning = Some(self.meaning.what.clone());
        Ok(())
    }

    /// Sets the flag anew, in tables that have other rows than when it was added.
    pub fn refresh(&self, tables: &mut [Table], query: &Query, members: Vec<bool>) {
        let Some(table) = tables.iter_mut().find(|table| table.class.name == query.class) else { return };
        if let Some(at) = table.class.column(&self.name.as_str().into()) {
            table.refill(at, members.into_iter().map(Value::Bool).collect());
        }
    }

    pub fn fault(&self, cause: &str) -> Fault {
        self.meaning.fault(format!("\"{}\" cannot be defined so: {cause}", self.name))
    }

    fn resolve(
        &self,
        domain: &Domain,
        today: Date,
        run: &dyn Fn(&Query) -> Result<Answer, String>,
    ) -> Result<Resolution, String> {
        let resolver = Resolver { domain, policy: &Policy::default(), today };
        let (utterance, mut facts) = (resolver.read(&self.meaning.what), Facts::default());
        for _ in 0..=Policy::MOST_ROUNDS {
            let Needs(queries) = match resolver.resolve(&utterance, &State::default(), &facts) {
                Ok(resolution) => return Ok(resolution),
                Err(needs) => needs,
            };
            for query in queries {
                let answer = run(&query)?;
                facts.insert(query, answer);
            }
        }
        Err("it is too involved".to_owned())
    }
}

fn listing(Resolution { ignored, decision, .. }: Resolution) -> Result<Query, String> {
    match decision {
        _ if !ignored.is_empty() => {
            let words: Vec<_> = ignored.iter().map(|word| quoted(word)).collect();
            Err(format!("nothing in the data matches {}", listed(&words, "or")))
        }
        Decision::Ask(question)
            if question.ask == Ask::LIST && (!question.set.conditions.is_empty() || question.set.limit.is_some()) =>
        {
            Ok(question.set)
        }
        Decision::Clarify(asking) => Err(format!("it is unclear. {}", asking.question)),
        _ => Err("it must describe some of a table's records, as in \"price under 50\"".to_owned()),
    }
}
