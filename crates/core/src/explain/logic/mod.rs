//! A resolved question as a conjunction of atoms over variables. The logical form and the DataScript query are two
//! notations for it.

mod conditions;
mod figures;
mod notation;
mod question;

pub use notation::LogicalForm;
pub(super) use notation::{sign, statistic_name};

use crate::{
    Aspect, Class, ClassName, Definition, Direction, FieldName, Filter, Operator, Page, Query, RecordId, Relation,
    RelationName, Schema, Statistic, Value,
};

/// A name such as `?country`. It has no dot, so a notation can make further names from it.
pub(super) type Var = String;

#[derive(Debug)]
pub struct Logic {
    pub(super) main: Select,
    /// Rankings and aggregates that others read as tables. Each comes before its readers.
    pub(super) subqueries: Vec<(String, Select)>,
    pub(super) uses: Uses,
}

/// What is done to the rows afterwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cut {
    /// The index of a projected column. Missing values come last.
    pub order: Option<(usize, Direction)>,
    pub limit: Option<usize>,
    pub page: Option<Page>,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Select {
    /// Each with the class or the field that it ranges over.
    pub vars: Vec<(Var, String)>,
    pub atoms: Vec<Atom>,
    pub project: Vec<Projected>,
    /// The record that an aggregate takes one value from, so that equal values are not merged.
    pub each: Option<Var>,
    pub cut: Cut,
}

#[derive(Debug, PartialEq)]
pub(super) enum Projected {
    Var(Var),
    /// Every field of the record.
    Whole(Var),
    Count(Var),
    Statistic(Statistic, Var),
    /// Whether a variable that is 0 or 1 is always 1.
    Every(Var),
}

#[derive(Debug, PartialEq)]
pub(super) enum Atom {
    Is(Var, ClassName),
    Id(Var, Vec<RecordId>),
    Has(Var, ClassName, FieldName, Operand),
    /// From a record of the class to the second variable.
    Related(Var, ClassName, Relation, Var),
    Test(Var, Operator, Value),
    /// The last variable is the result.
    Computed(Function, Vec<Var>, Var),
    /// A row of a subquery.
    Row(String, Vec<Var>),
    /// Of the variables inside these three, only those that they list are shared with the outside.
    Not(Var, Vec<Atom>),
    Any(Vec<Var>, Vec<Vec<Atom>>),
    Optional {
        record: Var,
        atoms: Vec<Atom>,
        value: Var,
        otherwise: Value,
    },
}

#[derive(Debug, PartialEq)]
pub(super) enum Operand {
    Var(Var),
    Value(Value),
    Anything,
}

#[derive(Debug, PartialEq)]
pub(super) enum Function {
    Constant(Value),
    Ratio,
    Difference,
    Days,
    Year,
    Month,
    /// The place of a word among these.
    Rank(Vec<Value>),
    Distance(ClassName, Vec<Aspect>),
}

/// The parts of the schema that a question names.
#[derive(Debug, Default)]
pub(super) struct Uses {
    pub classes: Vec<ClassName>,
    pub fields: Vec<(ClassName, FieldName)>,
    /// In both directions.
    pub relations: Vec<(ClassName, RelationName)>,
    pub filters: Vec<(ClassName, Filter)>,
}

/// Its methods give `None` where the question names something that the schema lacks.
struct Builder<'a> {
    schema: &'a Schema,
    /// Those of the select that is being built.
    vars: Vec<(Var, String)>,
    subqueries: Vec<(String, Select)>,
    uses: Uses,
}

/// A variable for records, and what can be said of them.
#[derive(Clone)]
struct Subject<'a> {
    var: Var,
    class: &'a Class,
    figures: &'a [Definition],
}

impl Uses {
    pub fn of<'a>(queries: impl Iterator<Item = &'a Query>, schema: &'a Schema) -> Self {
        let mut builder = Builder::new(schema);
        for query in queries {
            builder.records(query, None, &[]);
        }
        builder.uses
    }
}

impl<'a> Builder<'a> {
    fn new(schema: &'a Schema) -> Self {
        Self { schema, vars: Vec::new(), subqueries: Vec::new(), uses: Uses::default() }
    }

    fn var(&mut self, name: &str, range: String) -> Var {
        let words: Vec<_> =
            name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let base = if words.is_empty() { "?x".to_owned() } else { format!("?{}", words.join("-").to_lowercase()) };
        let (mut var, mut copy) = (base.clone(), 1);
        while self.vars.iter().any(|(taken, _)| *taken == var) {
            copy += 1;
            var = format!("{base}{copy}");
        }
        self.vars.push((var.clone(), range));
        var
    }

    fn subject(&mut self, class: &ClassName, figures: &'a [Definition]) -> Option<Subject<'a>> {
        let class = self.schema.class(class)?;
        self.uses.classes.push(class.name.clone());
        Some(Subject { var: self.var(&class.singular, class.name.to_string()), class, figures })
    }

    /// Builds a select that has variables of its own, and gives its name.
    fn subquery(&mut self, kind: &str, build: impl FnOnce(&mut Self) -> Option<Select>) -> Option<String> {
        let outer = std::mem::take(&mut self.vars);
        let select = build(self)?;
        let select = Select { vars: std::mem::replace(&mut self.vars, outer), ..select };
        if let Some((name, _)) = self.subqueries.iter().find(|(_, known)| *known == select) {
            return Some(name.clone());
        }
        let name = format!("${kind}{}", self.subqueries.len() + 1);
        self.subqueries.push((name.clone(), select));
        Some(name)
    }
}

impl Subject<'_> {
    fn is(&self) -> Atom {
        Atom::Is(self.var.clone(), self.class.name.clone())
    }

    fn has(&self, field: &FieldName, operand: Operand) -> Atom {
        Atom::Has(self.var.clone(), self.class.name.clone(), field.clone(), operand)
    }

    fn optionally(&self, atoms: Vec<Atom>, value: &Var, otherwise: Value) -> Atom {
        Atom::Optional { record: self.var.clone(), atoms, value: value.clone(), otherwise }
    }
}
