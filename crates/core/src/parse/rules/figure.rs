//! Figures that no column holds: "the most orders", "price per square foot", "shipped after the due date", "per year".

use super::{Gap, Rule};
use crate::lexicon::{Bound, Grade, Role};
use crate::schema::FieldId;
use crate::tag::Context;
use crate::term::{Amount, Criterion, Degree, Fields, Figure, Link, Phrasing, Quantity, Relation, Term, Test};
use crate::{Direction, FieldKind, FieldName, Formula, Measure, Path, Schema, Statistic};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(most_of_them).tight(),
    Rule::triple(most_others).tight(),
    Rule::pair(those_related).weak(),
    Rule::pair(own_column).weak(),
    Rule::triple(greatest_number_of).tight().across(Gap::Articles),
    Rule::pair(so_many_of_them).tight(),
    Rule::triple(having_so_many).tight(),
    Rule::triple(by_number_of).tight().across(Gap::Articles),
    Rule::triple(by_their_count).tight(),
    Rule::triple(typical_number_of).weak(),
    Rule::triple(statistic_of_their_field).tight(),
    Rule::pair(degree_of_measure).tight(),
    Rule::pair(by_record).weak(),
    Rule::pair(by_period).tight(),
    Rule::triple(ratio).tight(),
    Rule::triple(column_against_column).tight().across(Gap::Articles),
    Rule::triple(column_beyond_column).tight().across(Gap::Articles),
];

/// How well a path leads to the records that a noun names.
fn leads_to(term: &Term, from: FieldId, path: &Path, schema: &Schema) -> Option<f32> {
    let end = schema.end_of(from.class, path)?;
    match term {
        Term::Noun(noun) => (schema.classes[noun.class].name == end.name).then_some(1.0),
        Term::Link(link) => {
            link.nouns.iter().any(|hop| hop.from == from.class && path[..] == [hop.relations.clone()]).then_some(1.0)
        }
        _ => None,
    }
}

/// The figures that count what a term names.
fn tallies(term: &Term, schema: &Schema) -> Option<Fields> {
    if !matches!(term, Term::Noun(_) | Term::Link(_) | Term::Field(_)) {
        return None;
    }
    Fields::figures(schema, |id, formula| match (formula, term) {
        (Formula::Over { path, measure: Measure::Count, .. }, _) => leads_to(term, id, path, schema),
        (Formula::Length(list), Term::Field(named)) => named.fit_of(schema, id.class, list),
        _ => None,
    })
}

fn counting(degree: &Degree, things: &Term, schema: &Schema) -> Option<Term> {
    let counts = if let Term::Noun(noun) = things { Some(noun.class) } else { None };
    let fields = tallies(things, schema).or(counts.map(|_| Fields::default()))?;
    (degree.grade != Grade::Plain && degree.fields.is_none())
        .then(|| Term::Degree(Degree { fields: Some(fields), counts, ..degree.clone() }))
}

fn most_of_them(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Degree(degree), things] = terms else { return None };
    let is_plural = things.is_plural_head()
        || matches!(things, Term::Link(link) if link.plural)
        || matches!(things, Term::Field(named) if named.plural);
    (degree.scale.counts && is_plural).then(|| counting(degree, things, context.schema()))?
}

/// "Neighbouring countries" are neighbours, and "departing flights" an airport's departures.
fn those_related(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Link(link), Term::Noun(noun)] = terms else { return None };
    let of_subject = link.verbs.iter().filter(|hop| hop.from == noun.class && link.is_participle && noun.plural);
    let nouns: Vec<_> =
        of_subject.map(|hop| hop.reversed(&context.schema().classes)).filter(|hop| !hop.to_one).collect();
    (!nouns.is_empty()).then(|| Term::Link(Link { nouns, plural: true, ..Link::default() }))
}

/// "The most different products".
fn most_others(terms: &[&Term], context: Context) -> Option<Term> {
    terms[1].plays_any(&[Role::Other, Role::Distinct]).then(|| most_of_them(&[terms[0], terms[2]], context))?
}

/// The "their due date" of "after their due date", whose pronoun is each record in turn.
fn own_column(terms: &[&Term], _: Context) -> Option<Term> {
    let [owner, Term::Field(named)] = terms else { return None };
    owner.plays(Role::Owning).then(|| Term::OwnField(named.clone()))
}

fn greatest_number_of(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Degree(degree), number, things] = terms else { return None };
    (degree.scale.open && number.plays(Role::HowMany)).then(|| counting(degree, things, context.schema()))?
}

fn counted(amount: &Term, things: &Term, schema: &Schema) -> Option<Term> {
    let (said, _) =
        amount.amount().filter(|(said, amount)| said.phrasing == Phrasing::Alone && amount.is_unexplained())?;
    Some(Term::Criterion(Criterion { fields: tallies(things, schema)?, phrasing: Phrasing::FieldLast, ..said.clone() }))
}

/// "More than 5 orders". Without a bound, "5 orders" says how many to show.
fn so_many_of_them(terms: &[&Term], context: Context) -> Option<Term> {
    (terms[0].amount()?.1.relation != Relation::Bare).then(|| counted(terms[0], terms[1], context.schema()))?
}

fn having_so_many(terms: &[&Term], context: Context) -> Option<Term> {
    terms[0].plays_any(&[Role::With, Role::Only]).then(|| counted(terms[1], terms[2], context.schema()))?
}

fn by_number_of(terms: &[&Term], context: Context) -> Option<Term> {
    (terms[0].plays(Role::By) && terms[1].plays(Role::HowMany))
        .then(|| tallies(terms[2], context.schema()))?
        .map(Term::By)
}

/// "By order count".
fn by_their_count(terms: &[&Term], context: Context) -> Option<Term> {
    (terms[0].plays(Role::By) && terms[2].plays(Role::Count))
        .then(|| tallies(terms[1], context.schema()))?
        .map(Term::By)
}

/// "The average number of orders".
fn typical_number_of(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Statistic(statistic), number, things] = terms else { return None };
    let is_typical = *statistic != Statistic::Sum && number.plays(Role::HowMany);
    is_typical.then(|| tallies(things, context.schema()))?.map(|fields| Term::Measure(*statistic, fields))
}

/// "The total invoice amount".
fn statistic_of_their_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Statistic(statistic), Term::Noun(noun), Term::Field(named)] = terms else { return None };
    let own = Fields::of(named.candidates.iter().filter(|one| one.field.class == noun.class).copied().collect());
    (context.schema().is_graph() && !noun.plural && own.is_numeric(context.schema()))
        .then_some(Term::Measure(*statistic, own))
}

fn degree_of_measure(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Degree(said), Term::Measure(statistic, named)] = terms else { return None };
    let graded = Degree { fields: Some(named.clone()), statistic: Some(*statistic), ..said.clone() };
    (said.scale.open && said.fields.is_none()).then_some(Term::Degree(graded))
}

/// "Per customer".
fn by_record(terms: &[&Term], context: Context) -> Option<Term> {
    let is_singular = terms[1].is_singular_head() || matches!(terms[1], Term::Link(link) if !link.plural);
    let schema = context.schema();
    let names = |id: FieldId, formula: &Formula| {
        let Formula::Lookup { path, field } = formula else { return None };
        let end = schema.end_of(id.class, path)?;
        leads_to(terms[1], id, path, schema).filter(|_| end.column(field) == end.label.first().copied().or(end.key))
    };
    (terms[0].plays(Role::By) && is_singular).then(|| Fields::figures(schema, names))?.map(Term::By)
}

fn by_period(terms: &[&Term], context: Context) -> Option<Term> {
    let [by, Term::Unit(unit)] = terms else { return None };
    let schema = context.schema();
    let period = |id: FieldId, formula: &Formula| match (formula, unit.name.as_str()) {
        (Formula::Year(date), "year") | (Formula::Month(date), "month") => {
            let class = &schema.classes[id.class];
            let has_years = unit.name == "year" && class.fields.iter().any(|field| field.is_year());
            class
                .field(date)
                .filter(|_| !has_years)?
                .concepts
                .iter()
                .find(|sense| sense.concept.name == "date")
                .map(|sense| sense.fit)
        }
        _ => None,
    };
    by.plays(Role::By).then(|| Fields::figures(schema, period))?.map(Term::By)
}

/// The figures made of one of `first` and one of `second`.
fn paired(
    first: &Fields,
    second: &Fields,
    schema: &Schema,
    parts: fn(&Formula) -> Option<[&FieldName; 2]>,
) -> Option<Fields> {
    Fields::figures(schema, |id, formula| {
        let [a, b] = parts(formula)?;
        Some((first.fit_of(schema, id.class, a)? + second.fit_of(schema, id.class, b)?) / 2.0)
    })
}

fn ratio(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Field(first), per, Term::Field(second)] = terms else { return None };
    let schema = context.schema();
    // "Price per bedroom" is a ratio only while no column is called just that.
    let is_new = per.plays(Role::Per) && first.shared(second).is_none();
    is_new
        .then(|| {
            paired(
                first,
                second,
                schema,
                |formula| if let Formula::Ratio(a, b) = formula { Some([a, b]) } else { None },
            )
        })?
        .map(Term::Field)
}

fn compared(first: &Fields, bound: Bound, second: &Fields, schema: &Schema) -> Option<Term> {
    let fields =
        paired(
            first,
            second,
            schema,
            |formula| if let Formula::Difference(a, b) = formula { Some([a, b]) } else { None },
        )?;
    let amount = Amount { relation: Relation::Bound(bound), quantities: vec![Quantity::Figure(Figure::new(0.0))] };
    Some(Term::Criterion(Criterion { phrasing: Phrasing::FieldFirst, ..Criterion::on(Test::Amount(amount), fields) }))
}

fn column_against_column(terms: &[&Term], context: Context) -> Option<Term> {
    let (Term::Field(first) | Term::Criterion(Criterion { fields: first, test: Test::Present, negated: false, .. })) =
        terms[0]
    else {
        return None;
    };
    let (Term::Field(second) | Term::OwnField(second)) = terms[2] else { return None };
    let bound = match terms[1] {
        Term::BoundBefore(Bound::Later | Bound::More) => Bound::More,
        Term::BoundBefore(Bound::Earlier | Bound::Less) => Bound::Less,
        Term::BoundBefore(Bound::AtMost | Bound::Until) => Bound::AtMost,
        Term::BoundBefore(Bound::AtLeast | Bound::Since) => Bound::AtLeast,
        _ => return None,
    };
    compared(first, bound, second, context.schema())
}

/// "More bathrooms than bedrooms".
fn column_beyond_column(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Degree(degree), than, Term::Field(second) | Term::OwnField(second)] = terms else { return None };
    let first = degree.fields.as_ref().filter(|_| degree.grade == Grade::Comparative && than.plays(Role::Than))?;
    let field = context.schema().field(first.likeliest()?);
    let bound = if degree.direction(field) == Direction::Ascending { Bound::More } else { Bound::Less };
    compared(first, bound, second, context.schema()).filter(|_| field.kind != FieldKind::Text)
}
