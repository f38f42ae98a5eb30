//! A condition on a relation in words: "whose customer is Birch Ltd", "with no orders".

use super::listed;
use super::query::Wording;
use crate::lexicon::{RelationEntry, is_verbal, singular};
use crate::{Class, Condition, Operator, Query, RelationName};

impl Wording<'_> {
    /// The clause for a condition, if it is on a relation.
    pub fn clause(self, class: Option<&Class>, condition: &Condition) -> Option<String> {
        match condition {
            Condition::Related(name, set) => Some(self.related(class, name, set, false)),
            Condition::Not(inner) => match &**inner {
                Condition::Related(name, set) => Some(self.related(class, name, set, true)),
                other => self.clause(class, other).map(|clause| format!("except those {clause}")),
            },
            Condition::Any(parts) => {
                Some(parts.iter().map(|part| self.clause(class, part)).collect::<Option<Vec<_>>>()?.join(" or "))
            }
            _ => None,
        }
    }

    fn related(self, class: Option<&Class>, name: &RelationName, set: &Query, negated: bool) -> String {
        let relation = class.and_then(|class| class.relation(name));
        let target = self.schema.class(&set.class);
        let (named, not) = (self.names(set), if negated { "not " } else { "" });
        let what = named.clone().unwrap_or_else(|| self.set(set, true));
        let is_plain = target.is_some_and(|target| name.as_str() == target.plural || name.as_str() == target.singular);
        let with = if negated { "without" } else { "with" };
        let mutual = RelationEntry::called(name.as_str()).into_iter().find(|entry| entry.mutual);
        match name.as_str() {
            "near" | "nearby" => format!("{not}near {what}"),
            _ if let Some(verb) = mutual.and_then(|entry| entry.verbs.iter().next())
                && !set.conditions.is_empty() =>
            {
                format!("that {}{verb} {what}", if negated { "do not " } else { "" })
            }
            role if role.ends_with(" of") => format!("that are {not}the {role} {what}"),
            verb if is_verbal(verb) && relation.is_some_and(|relation| !relation.words.is_empty()) => {
                if verb.split(' ').next().is_some_and(|first| first.ends_with('s')) {
                    format!("that {}{verb} {what}", if negated { "never " } else { "" })
                } else {
                    format!("{not}{verb} {what}")
                }
            }
            role if is_verbal(role) && target.is_some_and(|target| role.starts_with(&target.plural)) => {
                let verb = role.trim_start_matches(target.map_or("", |target| &target.plural));
                format!("{with} {what}{verb} them")
            }
            role if named.is_some() && relation.is_some_and(|relation| relation.to_one) => {
                format!("whose {role} is {not}{what}")
            }
            role if named.is_some() => format!("{with} {} {what}", singular(role)),
            _ if is_plain && relation.is_some_and(|relation| relation.to_one) => format!("{not}of {what}"),
            _ if is_plain => format!("{with} {what}"),
            role if set.conditions.is_empty() => format!("{with} any {}", singular(role)),
            role => format!("{with} {role} among {what}"),
        }
    }

    /// The names of a set's records, if it is given by nothing else.
    pub fn names(self, set: &Query) -> Option<String> {
        let class = self.schema.class(&set.class)?;
        let filter = set
            .conditions
            .first()?
            .as_filter()
            .filter(|filter| matches!(filter.operator, Operator::Equals | Operator::In))?;
        let is_own =
            |column: Option<usize>| column.is_some_and(|column| class.key == Some(column) || class.label == [column]);
        let names: Vec<_> = filter.value.items().iter().map(ToString::to_string).collect();
        set.conditions
            .iter()
            .all(|one| is_own(one.field().and_then(|name| class.column(name))))
            .then(|| listed(&names, "or"))
    }
}
