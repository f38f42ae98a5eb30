//! Ties a field's name to what is said of it: "price under 20k", "two bed", "third floor".

use super::{Gap, Rule};
use crate::lexicon::{Grade, Role, Trait};
use crate::tag::Context;
use crate::term::{Candidate, Criterion, Fields, Figure, Phrasing, Quantity, Term, Test};
use crate::{Field, FieldKind};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(field_then_criterion).tight(),
    Rule::pair(field_then_criterion_apart).across(Gap::Glue),
    Rule::triple(field_colon_criterion),
    Rule::pair(criterion_then_field).tight(),
    Rule::pair(name_then_field_apart).weak().across(Gap::Glue),
    Rule::triple(criterion_of_field).across(Gap::Articles),
    Rule::pair(amount_then_adjective).tight(),
    Rule::pair(compound_field),
    Rule::pair(field_of_class).weak(),
    Rule::pair(how_many_of_field).tight(),
    Rule::pair(how_adjective).tight(),
    Rule::pair(ordinal_then_field).firm(),
    Rule::pair(same_field).tight(),
    Rule::pair(by_field).weak().across(Gap::Articles),
    Rule::triple(by_statistic).across(Gap::Articles),
];

pub(super) fn attach(said: &Criterion, named: &Fields, phrasing: Phrasing, context: Context) -> Option<Term> {
    let is_free = said.phrasing == Phrasing::Alone || phrasing == Phrasing::FieldFirst;
    (is_free && !named.vague).then(|| said.about(named, phrasing, context.schema()))?.map(Term::Criterion)
}

/// A lone year near a price is the record's year: "the price of 2019 models".
fn without_stray_year(said: &Criterion, named: &Fields, context: Context) -> Option<Fields> {
    let is_year = Term::Criterion(said.clone()).figure().is_some_and(|figure| figure.year().is_some());
    named.only(context.schema(), |field| !is_year || field.is_temporal() || !field.has(Trait::Budget))
}

fn field_then_criterion(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Field(named), Term::Criterion(said)] = terms else { return None };
    attach(said, named, Phrasing::FieldFirst, context).filter(|_| !named.counted && !terms[1].is_the_word_one())
}

fn field_then_criterion_apart(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Field(named), Term::Criterion(said)] = terms else { return None };
    // In "what city is Ashby in", a loose word for the name's own column is still what is asked for.
    let is_plain = |one: &Candidate| {
        one.fit >= 0.75 || said.values().is_none() || !context.schema().field(one.field).has(Trait::Name)
    };
    let named = &Fields { candidates: named.candidates.iter().copied().filter(is_plain).collect(), ..*named };
    attach(said, &without_stray_year(said, named, context)?, Phrasing::FieldFirst, context)
        .filter(|_| !named.counted && !terms[1].is_the_word_one())
}

/// "Status: open".
fn field_colon_criterion(terms: &[&Term], context: Context) -> Option<Term> {
    let [field, colon, said] = terms else { return None };
    colon.plays(Role::Colon).then(|| field_then_criterion(&[field, said], context))?
}

fn criterion_then_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Criterion(said), Term::Field(named)] = terms else { return None };
    let named = named
        .only(context.schema(), |field| !field.has(Trait::Price))
        .filter(|_| named.candidates.len() > 1)
        .unwrap_or_else(|| named.clone());
    let is_year = terms[0].figure().is_some_and(|figure| figure.year().is_some());
    let is_price = named.only(context.schema(), |field| field.has(Trait::Price)).is_some();
    let counts = || named.only(context.schema(), |field| field.is_stepwise() && !field.is_year()).is_some();
    attach(said, &named, Phrasing::FieldLast, context)
        .filter(|_| !(is_year && is_price) && (!terms[0].is_the_word_one() || counts()))
}

/// "Where French is spoken".
fn name_then_field_apart(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Criterion(said), Term::Field(named)] = terms else { return None };
    let holds_many = named.only(context.schema(), |field| field.kind == FieldKind::List)?;
    said.values().and_then(|_| attach(said, &holds_many, Phrasing::FieldLast, context))
}

/// "16GB of memory", "30 minutes to cook".
fn criterion_of_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [said, of, field] = terms else { return None };
    let is_dated = matches!(field, Term::Field(named) if named.likeliest().is_some_and(|id| context.schema().field(id).is_temporal()));
    let links = of.plays_any(&[Role::Of, Role::In, Role::For, Role::To])
        && (is_dated || said.figure().is_none_or(|figure| figure.year().is_none()));
    links.then(|| criterion_then_field(&[said, field], context))?
}

/// "Three years old", "10 km long".
fn amount_then_adjective(terms: &[&Term], context: Context) -> Option<Term> {
    let [amount, Term::Degree(degree)] = terms else { return None };
    let (said, amount) = amount.amount().filter(|_| degree.grade == Grade::Plain && degree.is_simple())?;
    let has_unit = amount
        .quantities
        .iter()
        .all(|one| one.figure().is_some_and(|figure| figure.unit.is_some_and(|unit| !unit.is_money())));
    has_unit.then(|| attach(said, &degree.candidates(context.schema()), Phrasing::FieldLast, context))?
}

/// Two words for one field: "engine capacity". In "loyalty points", the first is only part of another header.
fn compound_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Field(first), Term::Field(second)] = terms else { return None };
    let only_modifies =
        !first.vague && !second.vague && !first.counted && first.candidates.iter().all(|one| one.fit < 0.8);
    let is_loose = |named: &Fields| !named.vague && named.candidates.iter().all(|one| one.fit < 0.92);
    let only_classifies = !first.vague
        && !is_loose(first)
        && is_loose(second)
        && !second.plural
        && first.likeliest().is_some_and(|id| context.schema().field(id).is_textual());
    let head = if only_modifies { Some(second) } else { only_classifies.then_some(first) };
    first.shared(second).or(head.cloned()).map(Term::Field)
}

/// "Payment method" names a column of payments, and asks for no list of them.
fn field_of_class(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Noun(noun), Term::Field(named)] = terms else { return None };
    let own = named
        .candidates
        .iter()
        .filter(|one| one.field.class == noun.class && context.schema().field(one.field).is_textual());
    let own = Fields { candidates: own.copied().collect(), ..*named };
    let is_compound = context.schema().is_graph() && !noun.plural && !named.vague && !own.candidates.is_empty();
    is_compound.then_some(Term::Field(own))
}

fn how_many_of_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [how_many, Term::Field(named)] = terms else { return None };
    // In "how many cost under £50", the word is a verb.
    let is_money = named.likeliest().is_some_and(|id| context.schema().field(id).has(Trait::Price));
    let is_verb = how_many.plays(Role::Count) && is_money && !named.plural;
    (how_many.plays(Role::HowMany) && !named.names_class && !is_verb)
        .then(|| Term::Field(named.as_counted(context.schema())))
}

/// "How old".
fn how_adjective(terms: &[&Term], context: Context) -> Option<Term> {
    let [how, Term::Degree(degree)] = terms else { return None };
    // Learners say "how much tall".
    let is_how = how.plays(Role::How) || how.plays(Role::HowMany) && !how.plays(Role::Count);
    let measured = (is_how && degree.grade == Grade::Plain && degree.fields.is_none())
        .then(|| degree.candidates(context.schema()))?;
    let lifted = measured.candidates.iter().map(|one| Candidate { fit: 0.5 + one.fit / 4.0, ..*one });
    Some(Term::Field(Fields { vague: true, ..Fields::of(lifted.collect()) }))
        .filter(|_| !measured.candidates.is_empty())
}

/// "Third floor".
fn ordinal_then_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Ordinal(place), Term::Field(named)] = terms else { return None };
    let number = *place as f64;
    let holds = |field: &Field| field.spread.range.is_some_and(|[least, .., most]| (least..=most).contains(&number));
    let numbered = named.only(context.schema(), |field| field.has(Trait::Numbered) && holds(field))?;
    attach(Term::from(Quantity::Figure(Figure::new(number))).criterion()?, &numbered, Phrasing::FieldLast, context)
}

/// "The same author", "that make".
fn same_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [word, Term::Field(named)] = terms else { return None };
    let is_pointing = word.plays(Role::That) || (word.plays(Role::This) && word.plays(Role::It));
    let is_pointing = is_pointing
        && named.candidates.iter().any(|one| one.fit > 0.82 && context.schema().field(one.field).is_textual());
    let named = named.only(context.schema(), |field| word.plays(Role::Same) || (is_pointing && field.is_textual()))?;
    Some(Term::Criterion(Criterion::on(Test::Same, named)))
}

fn by_field(terms: &[&Term], _: Context) -> Option<Term> {
    let named = match terms[1] {
        Term::Field(named) => named.clone(),
        Term::Measure(statistic, named) => Fields { statistic: Some(*statistic), ..named.clone() },
        _ => return None,
    };
    (terms[0].plays(Role::By) && !named.vague).then_some(Term::By(named))
}

/// "By total amount".
fn by_statistic(terms: &[&Term], context: Context) -> Option<Term> {
    let [by, Term::Statistic(statistic), Term::Field(named)] = terms else { return None };
    by_field(&[by, &Term::Measure(*statistic, named.clone())], context).filter(|_| context.schema().is_graph())
}
