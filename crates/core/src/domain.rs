//! Everything that the resolver knows of the loaded data, short of its records.

use std::sync::{Arc, LazyLock};

use crate::lexicon::{CUES, Grade, SCALES, Trait, is_verbal, singular};
use crate::route::Routes;
use crate::term::Degree;
use crate::text::plural;
use crate::vocabulary::Vocabulary;
use crate::{Class, Direction, Field, FieldKind, FoundName, Schema, Table, Value};

#[derive(Clone, Debug)]
pub struct Domain {
    schema: Arc<Schema>,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) routes: Arc<Routes>,
    /// The records may hold names that the vocabulary lacks.
    pub(crate) is_live: bool,
    examples: Vec<String>,
}

impl Domain {
    /// With no tables, this is a domain in which only the language is known.
    pub fn new(tables: &[Table]) -> Self {
        // Otherwise the first turn would pay for it.
        LazyLock::force(&CUES);
        let schema = Schema { classes: tables.iter().map(|table| table.class.clone()).collect() };
        let named = tables.iter().filter(|table| !table.class.is_link());
        let main = named.max_by_key(|table| (!table.class.label.is_empty(), table.class.relations.len(), table.rows));
        let examples = main.map(examples).unwrap_or_default();
        let (vocabulary, routes) = (Vocabulary::new(&schema, tables), Routes::new(&schema.classes).into());
        Self { schema: schema.into(), vocabulary, routes, is_live: false, examples }
    }

    /// The domain of a database, of which the tables are a sample.
    pub fn live(sample: &[Table]) -> Self {
        Self { is_live: true, ..Self::new(sample) }
    }

    /// The same domain with a few more names, for one turn. It shares all the rest.
    pub fn knowing(&self, found: &[FoundName]) -> Self {
        Self { vocabulary: self.vocabulary.knowing(&self.schema, found), ..self.clone() }
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// A few things to say, drawn from the data, that make a conversation in this order.
    pub fn examples(&self) -> Vec<String> {
        self.examples.clone()
    }
}

fn examples(table: &Table) -> Vec<String> {
    let class = &table.class;
    let columns = || class.fields.iter().zip(&table.columns);
    let is_category = |field: &Field| {
        field.kind == FieldKind::Text && field.refers_to.is_none() && field.spread.distinct * 5 <= field.spread.present
    };
    let category =
        columns().filter(|(field, _)| is_category(field)).min_by_key(|(field, _)| !field.has(Trait::Subject));
    let mut commonest: Vec<(usize, &Value)> =
        category.iter().flat_map(|(_, column)| column.frequencies().into_iter().zip(&column.values)).collect();
    commonest.sort_by_key(|(count, _)| std::cmp::Reverse(*count));

    let is_measure = |field: &&Field| field.kind == FieldKind::Number && !field.has(Trait::Identifier);
    let mut measures: Vec<_> = class.fields.iter().filter(is_measure).collect();
    measures.sort_by_key(|field| (!field.has(Trait::Price), field.is_year(), field.better().is_none()));

    let kind = commonest.first().map(|(_, value)| format!("{value} ")).unwrap_or_default();
    let mut examples = vec![format!("show me {kind}{}", class.plural)];
    examples.extend(measures.first().map(|field| comparative(field, class)));
    examples.extend(commonest.get(1).map(|(_, value)| format!("what about {value}?")));
    examples.extend(measures.get(1).map(|field| format!("what's the {} of the second one?", field.caption)));
    let relation = class.relations.iter().filter(|relation| {
        !relation.name.as_str().ends_with(" of")
            && !relation.name.as_str().starts_with("near")
            && !is_verbal(relation.name.as_str())
    });
    if let Some(relation) = relation.max_by_key(|relation| (!relation.to_one, !relation.words.is_empty())) {
        let name = relation.name.as_str();
        let things = if relation.to_one { name.to_owned() } else { plural(&singular(name)) };
        examples.push(format!("show me the {things} of the first one"));
    }
    examples.push("how many are there?".to_owned());
    examples
}

/// "Cheaper ones" where an adjective means this field first, and else the field's own name.
fn comparative(field: &Field, class: &Class) -> String {
    let wanted = field.better().unwrap_or(Direction::Ascending);
    let schema = Schema { classes: vec![class.clone()] };
    let adjectives = SCALES.iter().flat_map(|scale| scale.adjectives().map(move |adjective| (scale, adjective)));
    let mut fitting = adjectives.filter(|(scale, (_, grade, end))| {
        let degree = Degree::new(scale, *end, *grade);
        let means_it = || degree.candidates(&schema).likeliest().is_some_and(|id| schema.field(id).name == field.name);
        *grade == Grade::Comparative && !scale.open && degree.direction(field) == wanted && means_it()
    });
    let plainly = || format!("{} {}", if wanted == Direction::Ascending { "higher" } else { "lower" }, field.caption);
    fitting.next().map_or_else(plainly, |(_, (word, ..))| format!("{word} ones"))
}
