//! Words around a name: "by Austen", "Dr Abara", "with Dune in the title", "order 10248".

use super::field::attach;
use super::{Gap, Rule};
use crate::lexicon::{Role, Trait, singular};
use crate::rank::Feature;
use crate::schema::FieldId;
use crate::tag::Context;
use crate::term::{Candidate, Criterion, Fields, Noun, Phrasing, Relation, Term, Test, Values, Wanted};
use crate::{Field, Value, fold};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(marked_by_preposition).weak().across(Gap::Articles),
    Rule::pair(called),
    Rule::pair(titled).weak(),
    Rule::pair(parts_of_one_name).tight(),
    Rule::pair(classified).weak(),
    Rule::triple(mentioned_in_field).tight().across(Gap::Articles),
    Rule::pair(numbered_record).tight().across(Gap::Glue),
];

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
        let class = &context.schema().classes[option.field.class];
        let is_maker = word.has(Role::By) && class.is_agent() && class.is_named_by(&field.name);
        is_maker
            || !contradicts
                && MARKS.iter().any(|(role, kinds)| word.has(*role) && kinds.iter().any(|&kind| field.has(kind)))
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

/// The "Dr" of "Dr Abara" asks for no list of doctors.
fn titled(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Noun(Noun { class, plural: false, is_own: false, .. }), Term::Criterion(said)] = terms else {
        return None;
    };
    let own = &context.schema().classes[*class];
    let names = |one: &&Wanted| one.field.class == *class && own.is_named_by(&context.schema().field(one.field).name);
    let values = said.values().filter(|_| own.is_person() && !said.negated)?;
    let options: Vec<_> = values.options.iter().filter(names).cloned().collect();
    let test = (!options.is_empty()).then(|| Test::Values(Values { options, ..values.clone() }))?;
    Some(Term::Criterion(Criterion { test, ..said.clone() }))
}

/// "Epping woods" is the one value that has both words.
fn parts_of_one_name(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Criterion(said), Term::Criterion(more)] = terms else { return None };
    let (first, last) = (said.values().filter(|_| !said.negated)?, more.values().filter(|_| !more.negated)?);
    let narrowed = |one: &Wanted| {
        last.options.iter().find(|other| other.field == one.field && other.fit < 0.92)?;
        let has_both = |value: &&Value| fold(&value.to_string()).contains(&singular(&last.said));
        let values: Vec<_> = one.values.iter().filter(has_both).cloned().collect();
        (!values.is_empty()).then(|| Wanted { values, ..one.clone() })
    };
    let options: Vec<_> = first.options.iter().filter_map(narrowed).collect();
    let test = (!options.is_empty()).then(|| Test::Values(Values { options, doubtful: false, ..first.clone() }))?;
    Some(Term::Criterion(Criterion { test, ..said.clone() }))
}

/// "The spring semester" and "book costs", whatever the column is called.
fn classified(terms: &[&Term], context: Context) -> Option<Term> {
    let is_classified = match terms[0] {
        Term::Criterion(said) => {
            said.values().is_some_and(|values| !values.doubtful) && terms[1].plays(Role::Classifier)
        }
        Term::Field(named) => named.is_numeric(context.schema()) && !named.vague && terms[1].plays(Role::Quantifier),
        _ => false,
    };
    is_classified.then(|| terms[0].clone())
}

/// "With Dune in the title".
fn mentioned_in_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Criterion(said), within, Term::Field(named)] = terms else { return None };
    // "Ann Lee on the line" is no part of a line's name.
    let is_elsewhere = |values: &Values| values.options.iter().all(|one| !named.has_class(one.field.class));
    let words = &said.values().filter(|values| within.plays(Role::In) && !is_elsewhere(values))?.said;
    let is_free_text = |field: &Field| field.has(Trait::Name) || field.has(Trait::Prose);
    let mentions = Criterion::on(Test::Mentions(words.clone()), named.only(context.schema(), is_free_text)?);
    Some(Term::Criterion(Criterion { phrasing: Phrasing::FieldLast, negated: said.negated, ..mentions }))
}

/// "Order 10248", where the key is a number.
fn numbered_record(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Noun(Noun { class, plural: false, .. }), number] = terms else { return None };
    let own = &context.schema().classes[*class];
    let field = FieldId { class: *class, column: own.fields.iter().position(|field| field.numbers(own)).or(own.key)? };
    let [least, .., most] = context.schema().field(field).spread.range?;
    let figure = number.figure().filter(|figure| figure.is_plain() && figure.year().is_none_or(|_| least > 1000.0))?;
    let (said, amount) = number.amount().filter(|_| {
        (least..=most).contains(&figure.number)
            && (figure.number > 10.0 || context.schema().is_graph() && !figure.in_words)
    })?;
    let key = Fields::of(vec![Candidate { field, fit: 1.0 }]);
    (amount.relation == Relation::Bare).then(|| attach(said, &key, Phrasing::FieldLast, context))?
}
