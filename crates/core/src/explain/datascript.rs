//! The question as a DataScript query, over one entity for each row and one attribute for each column.

use super::edn::{self, attribute};
use super::logic::{Atom, Function, Operand, Projected, Select, sign, statistic_name};
use super::{Cut, Logic};
use crate::{Aspect, ClassName, Operator, Relation, Statistic, Value};

const CLASS: &str = ":segue.record/class";
const ID: &str = ":segue.record/id";
/// A query cannot bind nil.
const MISSING: &str = ":missing";

/// Every string is EDN.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataScript {
    pub find: Vec<String>,
    pub with: Vec<String>,
    /// What the query takes after the database: the rows of subqueries, and functions that DataScript lacks.
    pub inputs: Vec<String>,
    pub clauses: Vec<String>,
    /// The `not-join` clauses that follow the others.
    pub where_not: Vec<String>,
    pub cut: Cut,
    /// By name, each before those that read it.
    pub subqueries: Vec<(String, DataScript)>,
}

impl Logic {
    pub fn datascript(&self) -> DataScript {
        let subqueries = self.subqueries.iter().map(|(name, select)| (name.clone(), DataScript::of(select)));
        DataScript { subqueries: subqueries.collect(), ..DataScript::of(&self.main) }
    }
}

impl DataScript {
    /// The parts as one query.
    pub fn query(&self) -> String {
        let part = |keyword: &str, items: &[String]| {
            if items.is_empty() { String::new() } else { format!(" {keyword} {}", items.join(" ")) }
        };
        let (with, inputs) = (part(":with", &self.with), part(":in $", &self.inputs));
        let clauses = [&self.clauses[..], &self.where_not].concat().join(" ");
        format!("[:find {}{with}{inputs} :where {clauses}]", self.find.join(" "))
    }

    fn of(select: &Select) -> Self {
        let mut query =
            Self { with: select.each.iter().cloned().collect(), cut: select.cut.clone(), ..Self::default() };
        query.find = select.project.iter().map(|column| query.projected(column)).collect();
        for atom in &select.atoms {
            let clauses = query.atom(atom);
            if matches!(atom, Atom::Not(..)) { &mut query.where_not } else { &mut query.clauses }.extend(clauses);
        }
        query
    }

    fn input(&mut self, name: &str) -> String {
        if !self.inputs.iter().any(|known| known == name) {
            self.inputs.push(name.to_owned());
        }
        name.to_owned()
    }

    fn projected(&mut self, column: &Projected) -> String {
        match column {
            Projected::Var(var) => var.clone(),
            Projected::Whole(var) => format!("(pull {var} [*])"),
            Projected::Count(var) => format!("(count {var})"),
            Projected::Statistic(quartile @ (Statistic::LowerQuartile | Statistic::UpperQuartile), var) => {
                format!("(aggregate {} {var})", self.input(&format!("?fn.{}", statistic_name(*quartile))))
            }
            Projected::Statistic(statistic, var) => format!("({} {var})", statistic_name(*statistic)),
            Projected::Every(var) => format!("(min {var})"),
        }
    }

    fn atom(&mut self, atom: &Atom) -> Vec<String> {
        match atom {
            Atom::Is(var, class) => vec![format!("[{var} {CLASS} {}]", edn::string(class.as_str()))],
            Atom::Id(var, ids) => match &ids[..] {
                [only] => vec![format!("[{var} {ID} {}]", edn::string(only.as_str()))],
                _ => {
                    let (id, ids) = (format!("{var}.id"), ids.iter().map(|id| Value::text(id.as_str())).collect());
                    [vec![format!("[{var} {ID} {id}]")], test(&id, Operator::In, &Value::List(ids))].concat()
                }
            },
            Atom::Has(var, class, field, operand) => {
                vec![format!("[{var} {} {}]", attribute(class, field), operand.written())]
            }
            Atom::Related(from, class, relation, to) => joins(from, class, relation, to),
            Atom::Test(var, operator, value) => test(var, *operator, value),
            Atom::Computed(function, inputs, result) => self.computed(function, inputs, result),
            Atom::Row(table, vars) => vec![format!("[{} {}]", self.input(table), vars.join(" "))],
            Atom::Not(var, atoms) => vec![format!("(not-join [{var}] {})", self.conjunction(atoms))],
            Atom::Any(vars, branches) => {
                let branches: Vec<_> =
                    branches.iter().map(|atoms| format!("(and {})", self.conjunction(atoms))).collect();
                vec![format!("(or-join [{}] {})", vars.join(" "), branches.join(" "))]
            }
            Atom::Optional { record, atoms, value, otherwise } => {
                let otherwise = if *otherwise == Value::Null { MISSING.to_owned() } else { edn::value(otherwise) };
                if let [Atom::Has(_, class, field, Operand::Var(_))] = &atoms[..] {
                    return vec![format!("[(get-else $ {record} {} {otherwise}) {value}]", attribute(class, field))];
                }
                let found = self.conjunction(atoms);
                let absent = format!("(not-join [{record}] {found}) [(ground {otherwise}) {value}]");
                vec![format!("(or-join [{record} {value}] (and {found}) (and {absent}))")]
            }
        }
    }

    fn conjunction(&mut self, atoms: &[Atom]) -> String {
        atoms.iter().flat_map(|atom| self.atom(atom)).collect::<Vec<_>>().join(" ")
    }

    fn computed(&mut self, function: &Function, inputs: &[String], result: &str) -> Vec<String> {
        let all = inputs.join(" ");
        let call = match function {
            Function::Constant(value) => format!("ground {}", edn::value(value)),
            Function::Ratio => format!("/ {all}"),
            Function::Difference => format!("- {all}"),
            Function::Days => format!("{} {all}", self.input("?fn.days")),
            Function::Year => format!("{} {all}", self.input("?fn.year")),
            Function::Month => format!("subs {all} 0 7"),
            Function::Rank(words) => {
                let places = words.iter().enumerate().map(|(place, word)| format!("{} {place}", edn::value(word)));
                format!("get {{{}}} {all}", places.collect::<Vec<_>>().join(" "))
            }
            Function::Distance(class, aspects) => {
                let aspect = |Aspect { field, value, scale }: &Aspect| {
                    format!(
                        "[{} {} {}]",
                        attribute(class, field),
                        edn::value(value),
                        edn::value(&Value::Number(*scale))
                    )
                };
                let aspects: Vec<_> = aspects.iter().map(aspect).collect();
                format!("{} $ {all} [{}]", self.input("?fn.distance"), aspects.join(" "))
            }
        };
        let divisor = inputs.last().filter(|_| matches!(function, Function::Ratio));
        divisor.map(|var| format!("[(not= {var} 0)]")).into_iter().chain([format!("[({call}) {result}]")]).collect()
    }
}

/// Each join is two attributes that share a value, and a link table's row stands between two joins.
fn joins(from: &str, class: &ClassName, relation: &Relation, to: &str) -> Vec<String> {
    let (mut clauses, mut at, mut class) = (Vec::new(), from.to_owned(), class);
    for (number, join) in (1..).zip(&relation.joins) {
        let next = if number == relation.joins.len() { to.to_owned() } else { format!("{to}.link{number}") };
        clauses.push(format!("[{at} {} {to}.key{number}]", attribute(class, &join.from)));
        clauses.push(format!("[{next} {} {to}.key{number}]", attribute(&join.class, &join.to)));
        (at, class) = (next, &join.class);
    }
    clauses
}

fn test(var: &str, operator: Operator, value: &Value) -> Vec<String> {
    match operator {
        Operator::In => vec![format!("[(contains? {} {var})]", edn::value(&Value::List(value.items().into())))],
        Operator::Contains => {
            let mut pattern = String::from("(?i)");
            for letter in value.to_string().chars() {
                pattern.extend(r"\^$.|?*+()[]{}".contains(letter).then_some('\\').into_iter().chain([letter]));
            }
            let compiled = format!("[(re-pattern {}) {var}.pattern]", edn::string(&pattern));
            vec![compiled, format!("[(re-find {var}.pattern {var})]")]
        }
        _ => vec![format!("[({} {var} {})]", sign(operator), edn::value(value))],
    }
}
