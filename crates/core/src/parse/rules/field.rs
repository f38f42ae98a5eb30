//! Ties a field's name to what is said of it: "price under 20k", "two bed", "with a garage", "by Austen".

use super::{Gap, Rule};
use crate::lexicon::{Grade, Role, Trait};
use crate::rank::Feature;
use crate::schema::FieldId;
use crate::tag::Context;
use crate::term::{Candidate, Criterion, Fields, Noun, Phrasing, Relation, Term, Test, Values, Wanted};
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
    Rule::pair(how_many_of_field).tight(),
    Rule::pair(how_adjective).tight(),
    Rule::pair(having_field).across(Gap::Articles),
    Rule::pair(having_it_so).weak().across(Gap::Glue),
    Rule::pair(same_field).tight(),
    Rule::pair(by_field).weak().across(Gap::Articles),
    Rule::triple(by_statistic).across(Gap::Articles),
    Rule::pair(marked_by_preposition).weak().across(Gap::Articles),
    Rule::pair(called),
    Rule::triple(mentioned_in_field).tight().across(Gap::Articles),
    Rule::pair(numbered_record).tight().across(Gap::Glue),
];

fn attach(said: &Criterion, named: &Fields, phrasing: Phrasing, context: Context) -> Option<Term> {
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

/// Two words for one field: "engine capacity".
fn compound_field(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Field(first), Term::Field(second)] = terms else { return None };
    first.shared(second).map(Term::Field)
}

fn how_many_of_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [how_many, Term::Field(named)] = terms else { return None };
    (how_many.plays(Role::HowMany) && !named.names_class).then(|| Term::Field(named.as_counted(context.schema())))
}

/// "How old".
fn how_adjective(terms: &[&Term], context: Context) -> Option<Term> {
    let [how, Term::Degree(degree)] = terms else { return None };
    let measured = (how.plays(Role::How) && degree.grade == Grade::Plain && degree.fields.is_none())
        .then(|| degree.candidates(context.schema()))?;
    let lifted = measured.candidates.iter().map(|one| Candidate { fit: 0.5 + one.fit / 4.0, ..*one });
    Some(Term::Field(Fields { vague: true, ..Fields::of(lifted.collect()) }))
        .filter(|_| !measured.candidates.is_empty())
}

/// "With a garage", "no garage", for something that a record may lack.
fn having_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [word, Term::Field(named)] = terms else { return None };
    let is_negative = word.plays(Role::Not) || word.plays(Role::OutOf) && named.is_numeric(context.schema());
    let can_lack = |field: &Field| {
        let is_measure = field.kind == FieldKind::Number && (field.has(Trait::Budget) || field.is_year());
        field.is_optional() && (is_negative || !is_measure)
    };
    let is_having = (is_negative || word.plays_any(&[Role::With, Role::A])) && !named.vague && !named.counted;
    let best = named.likeliest().filter(|_| is_having)?;
    let optional = named.only(context.schema(), can_lack).filter(|optional| optional.fit(best).is_some())?;
    Some(Term::Criterion(Criterion { negated: is_negative, ..Criterion::on(Test::Present, optional) }))
}

/// "With a closing date in May".
fn having_it_so(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Criterion(having), Term::Criterion(said)] = terms else { return None };
    let dates = having
        .fields
        .only(context.schema(), |field| field.kind == FieldKind::Date)
        .filter(|_| having.test == Test::Present && !having.negated)?;
    attach(said, &dates, Phrasing::FieldFirst, context).filter(|_| said.phrasing == Phrasing::Alone)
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

/// The preposition says which field a name belongs to, where several hold it.
fn marked_by_preposition(terms: &[&Term], context: Context) -> Option<Term> {
    const MARKS: [(Role, &[Trait]); 6] = [
        (Role::By, &[Trait::Person, Trait::Brand, Trait::Party]),
        (Role::In, &[Trait::Place]),
        (Role::From, &[Trait::Origin, Trait::Brand, Trait::Party, Trait::Place]),
        (Role::To, &[Trait::Destination, Trait::Person]),
        (Role::For, &[Trait::Party]),
        (Role::With, &[Trait::Parts]),
    ];
    let [Term::Word(word), Term::Criterion(said)] = terms else { return None };
    let values = said.values().filter(|values| !values.is_marked() && !said.negated)?;
    let marks = |option: &Wanted| {
        let field = context.schema().field(option.field);
        let contradicts = word.has(Role::From) && field.has(Trait::Destination);
        !contradicts && MARKS.iter().any(|(role, kinds)| word.has(*role) && kinds.iter().any(|&kind| field.has(kind)))
    };
    let mark = |option: &Wanted| Wanted { fit: option.fit + Feature::Marked.when(marks(option)), ..option.clone() };
    let doubtful = values.doubtful && !word.has(Role::By);
    let marked = || Values { options: values.options.iter().map(mark).collect(), doubtful, ..values.clone() };
    values
        .options
        .iter()
        .any(marks)
        .then(|| Term::Criterion(Criterion { test: Test::Values(marked()), ..said.clone() }))
}

fn called(terms: &[&Term], _: Context) -> Option<Term> {
    let [word, Term::Criterion(said)] = terms else { return None };
    let values =
        said.values().filter(|values| values.doubtful && word.plays(Role::Called) && !word.plays(Role::Neutral))?;
    Some(Term::Criterion(Criterion {
        test: Test::Values(Values { doubtful: false, ..values.clone() }),
        ..said.clone()
    }))
}

/// "With Dune in the title".
fn mentioned_in_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Criterion(said), within, Term::Field(named)] = terms else { return None };
    let words = &said.values().filter(|_| within.plays(Role::In))?.said;
    let is_free_text = |field: &Field| field.has(Trait::Name) || field.has(Trait::Prose);
    let mentions = Criterion::on(Test::Mentions(words.clone()), named.only(context.schema(), is_free_text)?);
    Some(Term::Criterion(Criterion { phrasing: Phrasing::FieldLast, negated: said.negated, ..mentions }))
}

/// "Order 10248", where the key is a number.
fn numbered_record(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Noun(Noun { class, plural: false, .. }), number] = terms else { return None };
    let field = FieldId { class: *class, column: context.schema().classes[*class].key? };
    let [least, .., most] = context.schema().field(field).spread.range?;
    let figure = number.figure().filter(|figure| figure.is_plain() && figure.year().is_none_or(|_| least > 1000.0))?;
    let (said, amount) = number.amount().filter(|_| {
        (least..=most).contains(&figure.number)
            && (figure.number > 10.0 || context.schema().is_graph() && !figure.in_words)
    })?;
    let key = Fields::of(vec![Candidate { field, fit: 1.0 }]);
    (amount.relation == Relation::Bare).then(|| attach(said, &key, Phrasing::FieldLast, context))?
}
