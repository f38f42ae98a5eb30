//! Ranking and grouping by what belongs to related records: "the customer with the highest total".

use super::item::{Item, Kind};
use super::root::Root;
use super::tree::{Node, Tree};
use crate::lexicon::{Grade, Trait};
use crate::parse::Span;
use crate::rank::NEAR_TIE;
use crate::resolve::Attempt;
use crate::route::Hop;
use crate::schema::FieldId;
use crate::term::{Degree, Fields};
use crate::{Direction, Field, FieldKind, Formula, Measure, Statistic};

impl Attempt<'_> {
    /// Puts the class's own figures in place of other classes' fields.
    pub(super) fn lift_figures(&mut self, items: &mut [Item]) {
        // "With a total over 500" is about all of them together.
        if let Some(statistic) =
            self.reading.statistic.filter(|_| self.reading.fields.is_empty() && self.reading.degrees.is_empty())
        {
            for item in items.iter_mut() {
                let Kind::Criterion(said) = &mut item.kind else { continue };
                if let Some(lifted) = self.lifted(&said.fields, |_| statistic).filter(|_| said.values().is_none()) {
                    (said.fields, self.reading.statistic) = (lifted, None);
                }
            }
        }
        for index in 0..self.reading.degrees.len() {
            let said = &self.reading.degrees[index];
            let is_of_noun = items.iter().any(|item| item.is_nominal() && self.is_run(said.span, item.span));
            let noun = items
                .iter()
                .filter(|item| self.is_run(said.span, item.span))
                .find_map(|item| if let Kind::Noun(noun) = item.kind { Some(noun.class) } else { None });
            let lifted = match &said.what.fields {
                None if let Some(class) = noun.filter(|_| said.what.scale.counts) => self.tally_of(&[class]),
                _ if let Some(figure) = said.what.counts.and_then(|class| self.tally_by_verb(class, items)) => {
                    Some(figure)
                }
                _ if is_of_noun || said.what.counts.is_some() => None,
                Some(named) => self.lifted(named, |field| {
                    self.reading.statistic.unwrap_or_else(|| usual_statistic(&said.what, field))
                }),
                None => self.activity_count(items).filter(|_| said.what.scale.counts),
            };
            if lifted.is_some() {
                self.reading.degrees[index].what.fields = lifted;
                self.reading.statistic = None;
            }
        }
        let is_grouping = self.reading.statistic.is_some() && !self.reading.fields.is_empty();
        let statistic = self.reading.statistic.filter(|_| !is_grouping);
        if let Some(lifted) = self
            .reading
            .by
            .as_ref()
            .and_then(|by| self.lifted(&by.what, |_| by.what.statistic.or(statistic).unwrap_or(Statistic::Sum)))
        {
            self.reading.by.iter_mut().for_each(|by| by.what = lifted.clone());
            self.reading.statistic = self.reading.statistic.filter(|_| is_grouping);
        }
    }

    /// "The average number of orders per customer" is one figure about customers, and no table.
    pub(super) fn read_rate_as_figure(&mut self) {
        let grouped = self.reading.by.as_ref().and_then(|by| by.what.likeliest()).and_then(|id| {
            match &self.schema.field(id).formula {
                Some(Formula::Lookup { path, .. }) => self.schema.index_of(&self.schema.end_of(id.class, path)?.name),
                _ => None,
            }
        });
        let (Some(class), [said]) = (grouped, &mut self.reading.fields[..]) else { return };
        if let Some(own) = said
            .what
            .candidates
            .iter()
            .find(|one| one.field.class == class && self.schema.field(one.field).formula.is_some())
        {
            (said.what.candidates, self.reading.by) = (vec![*own], None);
        }
    }

    /// The figures that bring a field of another class to this one.
    fn lifted(&self, named: &Fields, statistic: impl Fn(&Field) -> Statistic) -> Option<Fields> {
        let fit = |id: FieldId, formula: &Formula| {
            let (path, name, own) = match formula {
                Formula::Lookup { path, field } => (path, field, None),
                Formula::Over { path, measure: Measure::Of(own, field), .. } => (path, field, Some(*own)),
                _ => return None,
            };
            let end = self.schema.end_of(self.class, path).filter(|_| id.class == self.class)?;
            let fit = named.fit_of(self.schema, self.schema.index_of(&end.name)?, name)?;
            let is_meant = own.is_none_or(|own| end.field(name).is_some_and(|field| statistic(field) == own));
            is_meant.then_some(fit - 0.1 * path.len() as f32)
        };
        let best = named.candidates.iter().map(|one| one.fit).fold(0.0, f32::max);
        // A total is seldom of the record's own column, which then has to fit as well as any.
        let margin = if named.statistic.or(self.reading.statistic).is_some() { NEAR_TIE } else { 0.15 };
        let is_own = named.candidates.iter().any(|one| one.field.class == self.class && one.fit > best - margin);
        Fields::figures(self.schema, fit).filter(|_| !is_own)
    }

    /// "Who scored the most?" counts what the verb is recorded in.
    fn activity_count(&self, items: &[Item]) -> Option<Fields> {
        let links = items.iter().filter_map(|item| if let Kind::Verb(link) = &item.kind { Some(link) } else { None });
        let counted: Vec<_> = links
            .flat_map(|link| {
                link.activities.iter().filter_map(|one| one.through).chain(link.verbs.iter().map(|hop| hop.to))
            })
            .collect();
        self.tally_of(&counted)
    }

    /// "Directed the most films" counts them along the verb's own relation.
    fn tally_by_verb(&self, counted: usize, items: &[Item]) -> Option<Fields> {
        let verbs =
            items.iter().filter_map(|item| if let Kind::Verb(link) = &item.kind { Some(&link.verbs) } else { None });
        let hop = verbs.flatten().find(|hop| (hop.from, hop.to) == (self.class, counted))?;
        Fields::figures(self.schema, |id, formula| {
            let is_along = matches!(formula, Formula::Over { path, measure: Measure::Count, .. } if path[..] == [hop.relations.clone()]);
            (id.class == self.class && is_along).then_some(1.0)
        })
    }

    /// The figure that counts the related records of one of these classes.
    fn tally_of(&self, counted: &[usize]) -> Option<Fields> {
        Fields::figures(self.schema, |id, formula| match formula {
            Formula::Over { query, measure: Measure::Count, .. } if id.class == self.class => {
                counted.contains(&self.schema.index_of(&query.class)?).then_some(1.0)
            }
            _ => None,
        })
    }

    /// Where a question counts related records, what it says of those narrows the count: "the most orders in 1997".
    /// Returns the node for them, and the words that count.
    pub(super) fn open_tally(&self, tree: &mut Tree, root: &Root, items: &[Item]) -> Option<(usize, Span)> {
        let reading = &self.reading;
        let graded = reading.degrees.iter().filter_map(|said| Some((said.what.fields.as_ref()?, said.span)));
        let named = graded.chain(reading.by.iter().map(|said| (&said.what, said.span)));
        let bounded = items.iter().filter_map(|item| {
            if let Kind::Criterion(said) = &item.kind { Some((&said.fields, item.span)) } else { None }
        });
        let named = named.chain(bounded);
        let own = named.filter_map(|(named, span)| {
            let best = named
                .candidates
                .iter()
                .filter(|one| one.field.class == self.class)
                .max_by(|a, b| a.fit.total_cmp(&b.fit))?;
            Some((self.schema.field(best.field), span))
        });
        let topic = self.topic.filter(|_| root.head.is_none());
        let ranked = topic
            .into_iter()
            .flat_map(|topic| topic.asked.pick.iter().map(|pick| &pick.order).chain(&topic.query.order));
        let earlier =
            ranked.filter_map(|order| Some((self.class().field(&order.field)?, Span { start: 0, end: usize::MAX })));
        let (field, class, span) = own.chain(earlier).find_map(|(field, span)| match &field.formula {
            Some(Formula::Over { query, .. }) => Some((field, self.schema.index_of(&query.class)?, span)),
            _ => None,
        })?;
        let hop = Hop { from: self.class, to: class, relations: Vec::new(), to_one: true };
        tree.nodes.push(Node { class, edge: Some((0, hop)), figure: Some(field.name.clone()), ..Node::default() });
        Some((tree.nodes.len() - 1, span))
    }
}

/// "The most" adds up, a rating is averaged, and "the highest" or "the latest" is the extreme.
fn usual_statistic(degree: &Degree, field: &Field) -> Statistic {
    match degree.direction(field) {
        _ if field.has(Trait::Goal) && !field.has(Trait::Price) => Statistic::Average,
        _ if field.has(Trait::Cumulative) => Statistic::Sum,
        _ if degree.scale.counts && field.kind == FieldKind::Number || degree.grade == Grade::Plain => Statistic::Sum,
        Direction::Ascending => Statistic::Maximum,
        Direction::Descending => Statistic::Minimum,
    }
}
