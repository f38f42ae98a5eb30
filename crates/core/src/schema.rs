//! What the data is: classes, their fields and the relations between them.

use std::cmp::Ordering;

use crate::lexicon::{Concept, Kind, Trait, Unit};
use crate::{ClassName, Direction, FieldName, Formula, Path, RelationName, Value};

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub classes: Vec<Class>,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub name: ClassName,
    /// What one record is called, and several.
    pub singular: String,
    pub plural: String,
    /// A profile's other nouns for a record.
    pub synonyms: Vec<String>,
    pub fields: Vec<Field>,
    /// The column whose displayed values are the ids. With none, ids are 1-based row numbers.
    pub key: Option<usize>,
    /// The columns that name a record.
    pub label: Vec<usize>,
    pub relations: Vec<Relation>,
    /// What can be worked out for each record: its number of orders, its price per square foot.
    pub figures: Vec<Field>,
    /// What the source says of the class.
    pub comment: Option<String>,
    /// Changes with the content of a table that has no key, whose row numbers then mean other records.
    pub edition: Option<u64>,
    /// The rows are only those that a caller showed, so a value that is absent may still exist.
    pub is_sample: bool,
}

/// One direction of a relation: a chain of joins that starts at the class that lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    pub name: RelationName,
    /// One join for a foreign key, two through a link table.
    pub joins: Vec<Join>,
    /// The other direction, among the relations of the class that this one reaches. A symmetric one is its own.
    pub inverse: RelationName,
    /// It reaches at most one record.
    pub to_one: bool,
    /// What the headers call it, where that says more than the class that it reaches: "capital", "reports to".
    /// Only the direction that they describe has any.
    pub words: Vec<String>,
}

/// Leads from a record to those of `class` whose `to` equals its `from`.
#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub from: FieldName,
    pub class: ClassName,
    pub to: FieldName,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: FieldName,
    /// The header's words, without its unit. Figures and relations are named from them, and sessions store those names.
    pub words: String,
    /// The same for people, with abbreviations spelt out.
    pub caption: String,
    pub kind: FieldKind,
    pub unit: Option<&'static Unit>,
    /// What the column means, best fit first.
    pub concepts: Vec<Sense>,
    pub spread: Spread,
    /// The values from least to greatest, where they are words with a natural order (sizes, grades).
    pub ranking: Vec<Value>,
    /// The broader columns that this one settles, as a model settles its make.
    pub determines: Vec<FieldName>,
    /// For a foreign key, the class that it points into.
    pub refers_to: Option<ClassName>,
    /// For one of a class's figures, how it is worked out.
    pub formula: Option<Formula>,
    /// What the source says of the field.
    pub comment: Option<String>,
    pub naming: Naming,
}

/// The words that a profile gives a field.
#[derive(Clone, Debug, Default)]
pub struct Naming {
    pub synonyms: Vec<String>,
    /// Each value with its other names.
    pub values: Vec<(Value, Vec<String>)>,
    /// For the flag of a named phrase, what the phrase means.
    pub meaning: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Number,
    Date,
    Time,
    /// Never missing: a blank is "no".
    Flag,
    Text,
    /// Several texts in one cell.
    List,
    /// Links, hashes and blobs: shown on request, never matched against words.
    Opaque,
}

#[derive(Clone, Copy, Debug)]
pub struct Sense {
    pub concept: &'static Concept,
    /// From 0.5 to 1: how plainly the column is this and nothing else.
    pub fit: f32,
}

/// How a column's values are distributed.
#[derive(Clone, Debug, Default)]
pub struct Spread {
    pub present: usize,
    pub missing: usize,
    pub distinct: usize,
    /// For numbers: the least, the 5th percentile, the 95th and the greatest.
    pub range: Option<[f64; 4]>,
    pub whole_numbers: bool,
    /// The unit that most cells were written in, which is what a bare figure means.
    pub usual_unit: Option<&'static Unit>,
}

/// A field's place in one [`Schema`]. A class's figures are numbered after its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FieldId {
    pub class: usize,
    pub column: usize,
}

impl Schema {
    pub fn class(&self, name: &ClassName) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == *name)
    }

    pub(crate) fn index_of(&self, name: &ClassName) -> Option<usize> {
        self.classes.iter().position(|class| class.name == *name)
    }

    /// The class that a path leads to.
    pub(crate) fn end_of(&self, from: usize, path: &Path) -> Option<&Class> {
        path.iter().try_fold(&self.classes[from], |class, step| self.class(class.relation(step.first()?)?.target()?))
    }

    /// Whether there is more than one table to be about, or a relation within one.
    pub(crate) fn is_graph(&self) -> bool {
        self.classes.len() > 1 || self.classes.iter().any(|class| !class.relations.is_empty())
    }

    /// The figures of every class.
    pub(crate) fn figures(&self) -> impl Iterator<Item = (FieldId, &Formula)> {
        self.classes.iter().enumerate().flat_map(|(class, found)| {
            let formulas = found.figures.iter().filter_map(|figure| figure.formula.as_ref());
            (found.fields.len()..).zip(formulas).map(move |(column, formula)| (FieldId { class, column }, formula))
        })
    }

    pub(crate) fn field(&self, id: FieldId) -> &Field {
        let class = &self.classes[id.class];
        class.fields.get(id.column).unwrap_or_else(|| &class.figures[id.column - class.fields.len()])
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = (FieldId, &Field)> {
        self.classes.iter().enumerate().flat_map(|(class, found)| {
            found.fields.iter().enumerate().map(move |(column, field)| (FieldId { class, column }, field))
        })
    }
}

impl Class {
    /// A column or a figure.
    pub fn field(&self, name: &FieldName) -> Option<&Field> {
        self.fields.iter().chain(&self.figures).find(|field| field.name == *name)
    }

    pub fn column(&self, name: &FieldName) -> Option<usize> {
        self.fields.iter().position(|field| field.name == *name)
    }

    pub fn relation(&self, name: &RelationName) -> Option<&Relation> {
        self.relations.iter().find(|relation| relation.name == *name)
    }

    /// Its records only join those of other tables, perhaps with figures of their own: order lines, enrolments.
    pub(crate) fn is_association(&self) -> bool {
        let is_pointed_at = self.relations.iter().any(|relation| !relation.to_one);
        (self.label.is_empty() || self.key.is_none())
            && !is_pointed_at
            && self.fields.iter().filter(|f| f.refers_to.is_some()).count() > 1
    }

    /// It holds nothing but pairs of keys, so it is a relation and no more.
    pub fn is_link(&self) -> bool {
        let others = self.fields.iter().enumerate().filter(|(_, field)| field.refers_to.is_none());
        let others: Vec<_> = others.map(|(column, _)| column).collect();
        self.fields.len() == others.len() + 2
            && others.iter().all(|column| self.key == Some(*column))
            && self.relations.is_empty()
    }

    pub(crate) fn is_person(&self) -> bool {
        Kind::named(&self.singular).is_some_and(|kind| kind.person)
            || self.fields.iter().any(|field| field.has(Trait::NamePart))
    }

    /// Whether one record may be called "they".
    pub(crate) fn is_agent(&self) -> bool {
        self.is_person()
            || Kind::named(&self.singular).is_some_and(|kind| kind.agent)
            || self.fields.iter().any(|field| field.is("email") || field.is("phone"))
    }

    /// Whether a value of this field is the name of a record, and not a property that many share.
    pub(crate) fn is_named_by(&self, name: &FieldName) -> bool {
        self.column(name).is_some_and(|column| {
            let field = &self.fields[column];
            let names = self.label.contains(&column) || field.has(Trait::Name) && self.relations.is_empty();
            // Whatever else tells every record apart serves as a name too: a symbol, a login.
            let is_unique = field.kind == FieldKind::Text
                && field.concepts.is_empty()
                && field.refers_to.is_none()
                && field.spread.distinct == field.spread.present
                && field.spread.present > 20;
            self.key == Some(column)
                || is_unique
                || field.has(Trait::NamePart)
                || (names && field.spread.distinct * 10 >= field.spread.present * 7)
        })
    }
}

impl Relation {
    pub fn target(&self) -> Option<&ClassName> {
        self.joins.last().map(|join| &join.class)
    }
}

impl FieldKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Date => "date",
            Self::Time => "time",
            Self::Flag => "flag",
            Self::Text => "text",
            Self::List => "list",
            Self::Opaque => "opaque",
        }
    }
}

impl Field {
    pub(crate) fn is(&self, concept: &str) -> bool {
        self.concepts.iter().any(|sense| sense.concept.name == concept)
    }

    pub(crate) fn has(&self, wanted: Trait) -> bool {
        self.concepts.iter().any(|sense| sense.concept.traits.contains(&wanted))
    }

    /// What the field's figures measure, even where their unit is unknown.
    pub(crate) fn dimension(&self) -> Option<&'static str> {
        let of_concept = || self.concepts.iter().find_map(|sense| sense.concept.dimension.as_deref());
        self.unit.map(|unit| unit.dimension.as_str()).or_else(of_concept)
    }

    /// The way in which values get better, where people agree on it.
    pub(crate) fn better(&self) -> Option<Direction> {
        self.concepts.iter().find_map(|sense| sense.concept.better())
    }

    /// Whether the two are figures of one thing: a salary's minimum and its maximum.
    pub(crate) fn is_other_end_of(&self, other: &Self) -> bool {
        const ENDS: [&str; 7] = ["minimum", "maximum", "from", "to", "low", "high", "average"];
        let thing = |field: &Self| field.caption.split(' ').filter(|word| !ENDS.contains(word)).collect::<String>();
        self.kind == FieldKind::Number && self.caption != other.caption && thing(self) == thing(other)
    }

    /// Whether it is a record's number, under the record's own noun: a `flight` column among flights.
    pub(crate) fn numbers(&self, class: &Class) -> bool {
        self.spread.whole_numbers && self.caption == class.singular
    }

    /// Whether its values say when.
    pub(crate) fn is_temporal(&self) -> bool {
        self.kind == FieldKind::Date || self.is_year()
    }

    pub(crate) fn is_textual(&self) -> bool {
        matches!(self.kind, FieldKind::Text | FieldKind::List)
    }

    /// Whether one value can be more or less than another.
    pub(crate) fn is_ordered(&self) -> bool {
        matches!(self.kind, FieldKind::Number | FieldKind::Date | FieldKind::Time) || !self.ranking.is_empty()
    }

    /// Compares two values, by the ranking where there is one.
    pub(crate) fn order(&self, a: &Value, b: &Value) -> Option<Ordering> {
        let rank = |value: &Value| self.ranking.iter().position(|own| own.same_as(value));
        if self.ranking.is_empty() { a.compare(b) } else { Some(rank(a)?.cmp(&rank(b)?)) }
    }

    /// A number that measures something, and does not merely identify or date a record.
    pub(crate) fn is_measure(&self) -> bool {
        self.kind == FieldKind::Number && !self.has(Trait::Identifier) && !self.is_year()
    }

    pub(crate) fn is_year(&self) -> bool {
        self.kind == FieldKind::Number && self.has(Trait::Year)
    }

    /// Years, dates and small counts move by whole steps, not by percentages.
    pub(crate) fn is_stepwise(&self) -> bool {
        let small = self.spread.range.is_some_and(|[_, _, high, _]| high <= 12.0);
        let counts = self.has(Trait::Count) || self.spread.whole_numbers;
        self.kind != FieldKind::Number || self.is_year() || (small && counts && !self.has(Trait::Price))
    }

    /// Whether a record can lack this altogether, so that "with a ..." and "no ..." make sense.
    pub(crate) fn is_optional(&self) -> bool {
        let can_be_zero = self.spread.range.is_some_and(|[least, ..]| least == 0.0);
        self.kind == FieldKind::Flag || self.spread.missing > 0 || can_be_zero
    }
}
