//! The logical form: atoms written as predicates.

use super::{Atom, Cut, Function, Logic, Operand, Projected, Select};
use crate::explain::edn::{self, symbol};
use crate::{Operator, Statistic, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct LogicalForm {
    /// Each with the class or the field that it ranges over.
    pub vars: Vec<(String, String)>,
    pub atoms: Vec<String>,
    /// Conjunctions that must each fail.
    pub where_not: Vec<Vec<String>>,
    pub project: Vec<String>,
    pub cut: Cut,
    /// By name, each before those that read it.
    pub subqueries: Vec<(String, LogicalForm)>,
}

impl Logic {
    pub fn form(&self) -> LogicalForm {
        let subqueries = self.subqueries.iter().map(|(name, select)| (name.clone(), form(select)));
        LogicalForm { subqueries: subqueries.collect(), ..form(&self.main) }
    }
}

fn form(select: &Select) -> LogicalForm {
    let (mut atoms, mut where_not) = (Vec::new(), Vec::new());
    for one in &select.atoms {
        match one {
            Atom::Not(_, inner) => where_not.push(inner.iter().map(atom).collect()),
            _ => atoms.push(atom(one)),
        }
    }
    let project = select.project.iter().map(projected).collect();
    LogicalForm {
        vars: select.vars.clone(),
        atoms,
        where_not,
        project,
        cut: select.cut.clone(),
        subqueries: Vec::new(),
    }
}

fn atom(one: &Atom) -> String {
    match one {
        Atom::Is(var, class) => format!("{}({var})", symbol(class.as_str())),
        Atom::Id(var, ids) => match &ids[..] {
            [only] => format!("id({var}) = {}", edn::string(only.as_str())),
            _ => {
                let ids = Value::List(ids.iter().map(|id| Value::text(id.as_str())).collect());
                format!("id({var}) in {}", edn::value(&ids))
            }
        },
        Atom::Has(var, _, field, operand) => format!("{}({var}, {})", symbol(field.as_str()), operand.written()),
        Atom::Related(from, _, relation, to) => format!("{}({from}, {to})", symbol(relation.name.as_str())),
        Atom::Test(var, operator, value) => format!("{var} {} {}", sign(*operator), edn::value(value)),
        Atom::Computed(function, inputs, result) => format!("{result} = {}", call(function, inputs)),
        Atom::Row(table, vars) => format!("{table}({})", vars.join(", ")),
        Atom::Not(_, atoms) => format!("not({})", conjunction(atoms)),
        Atom::Any(_, branches) => {
            let branches: Vec<_> = branches.iter().map(|atoms| format!("({})", conjunction(atoms))).collect();
            format!("({})", branches.join(" or "))
        }
        Atom::Optional { atoms, otherwise: Value::Null, .. } => format!("optional({})", conjunction(atoms)),
        Atom::Optional { atoms, value, otherwise, .. } => {
            format!("({} else {value} = {})", conjunction(atoms), edn::value(otherwise))
        }
    }
}

fn conjunction(atoms: &[Atom]) -> String {
    atoms.iter().map(atom).collect::<Vec<_>>().join(" and ")
}

fn call(function: &Function, inputs: &[String]) -> String {
    let name = match function {
        Function::Constant(value) => return edn::value(value),
        Function::Ratio => return inputs.join(" / "),
        Function::Difference => return inputs.join(" - "),
        Function::Distance(_, aspects) => {
            let aspects =
                aspects.iter().map(|one| format!("{} {}", symbol(one.field.as_str()), edn::value(&one.value)));
            return format!("distance({})", inputs.iter().cloned().chain(aspects).collect::<Vec<_>>().join(", "));
        }
        Function::Days => "days",
        Function::Year => "year",
        Function::Month => "month",
        Function::Rank(_) => "rank",
    };
    format!("{name}({})", inputs.join(", "))
}

fn projected(column: &Projected) -> String {
    match column {
        Projected::Var(var) => var.clone(),
        Projected::Whole(var) => format!("fields({var})"),
        Projected::Count(var) => format!("count({var})"),
        Projected::Statistic(statistic, var) => format!("{}({var})", statistic_name(*statistic)),
        Projected::Every(var) => format!("every({var})"),
    }
}

pub(in crate::explain) fn statistic_name(statistic: Statistic) -> &'static str {
    match statistic {
        Statistic::Sum => "sum",
        Statistic::Average => "avg",
        Statistic::Minimum => "min",
        Statistic::Maximum => "max",
        Statistic::LowerQuartile => "lower-quartile",
        Statistic::Median => "median",
        Statistic::UpperQuartile => "upper-quartile",
        Statistic::Distinct => "count-distinct",
    }
}

pub(in crate::explain) fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Equals => "=",
        Operator::NotEquals => "!=",
        Operator::LessThan => "<",
        Operator::LessThanOrEqual => "<=",
        Operator::GreaterThan => ">",
        Operator::GreaterThanOrEqual => ">=",
        Operator::In => "in",
        Operator::NotIn => "not in",
        Operator::Contains => "contains",
    }
}

impl Operand {
    pub fn written(&self) -> String {
        match self {
            Self::Var(var) => var.clone(),
            Self::Value(value) => edn::value(value),
            Self::Anything => "_".to_owned(),
        }
    }
}
