use segue_core::{Formula as Core, Measure, Path, Statistic};

use crate::{Query, Value, value};

/// How a figure that a [`Query`] defines is worked out for each record.
///
/// A path is a list of steps to take one after another. A step lists relations, any of which will do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Formula<'a> {
    /// A measure of the related records.
    Over {
        /// Leads to the records.
        path: Vec<Vec<&'a str>>,
        /// Those that count.
        query: Query<'a>,
        /// `count`, `sum`, `average`, `minimum`, `maximum`, `lower_quartile`, `median`, `upper_quartile` or `distinct`.
        statistic: &'static str,
        /// What is measured. A count has none.
        field: Option<&'a str>,
    },
    /// A field of a related record.
    Lookup {
        /// Leads to the record.
        path: Vec<Vec<&'a str>>,
        /// Its field.
        field: &'a str,
    },
    /// How many members a list has.
    Length(&'a str),
    /// The first field divided by the second.
    Ratio(&'a str, &'a str),
    /// The first field less the second; in days, between dates.
    Difference(&'a str, &'a str),
    /// A date's year.
    Year(&'a str),
    /// A date's year and month: "2024-03".
    Month(&'a str),
    /// How unlike these values the record is, from 0 to 1.
    Distance(Vec<Aspect<'a>>),
}

/// One way in which records can be alike.
#[derive(Clone, Copy, Debug)]
pub struct Aspect<'a>(&'a segue_core::Aspect);

impl<'a> Query<'a> {
    /// The figures that the query defines, by name. Its conditions and order may name them as they name columns.
    pub fn figures(self) -> Vec<(&'a str, Formula<'a>)> {
        self.query.figures.iter().map(|figure| (figure.name.as_str(), self.formula(&figure.formula))).collect()
    }

    /// How the field of this name is worked out, if it is a figure of the query or of its table, and no column.
    pub fn formula_of(self, name: &str) -> Option<Formula<'a>> {
        let own = self.query.figures.iter().find(|figure| figure.name.as_str() == name).map(|figure| &figure.formula);
        let of_class = || self.schema.class(&self.query.class)?.field(&name.into())?.formula.as_ref();
        own.or_else(of_class).map(|formula| self.formula(formula))
    }

    fn formula(self, formula: &'a Core) -> Formula<'a> {
        let steps = |path: &'a Path| path.iter().map(|step| step.iter().map(|name| name.as_str()).collect()).collect();
        match formula {
            Core::Over { path, query, measure } => {
                let (statistic, field) = parts(measure);
                Formula::Over { path: steps(path), query: Self { query, ..self }, statistic, field }
            }
            Core::Lookup { path, field } => Formula::Lookup { path: steps(path), field: field.as_str() },
            Core::Length(field) => Formula::Length(field.as_str()),
            Core::Ratio(a, b) => Formula::Ratio(a.as_str(), b.as_str()),
            Core::Difference(a, b) => Formula::Difference(a.as_str(), b.as_str()),
            Core::Year(field) => Formula::Year(field.as_str()),
            Core::Month(field) => Formula::Month(field.as_str()),
            Core::Distance(aspects) => Formula::Distance(aspects.iter().map(Aspect).collect()),
        }
    }
}

impl<'a> Aspect<'a> {
    /// The column's header.
    pub fn field(self) -> &'a str {
        self.0.field.as_str()
    }

    /// The value to be near.
    pub fn value(self) -> Value {
        value::to_json(&self.0.value)
    }

    /// Numbers this far apart count as wholly unlike.
    pub fn scale(self) -> f64 {
        self.0.scale
    }
}

/// The statistic's name, and its field.
pub(crate) fn parts(measure: &Measure) -> (&'static str, Option<&str>) {
    match measure {
        Measure::Count => ("count", None),
        Measure::Of(statistic, field) => (name(*statistic), Some(field.as_str())),
    }
}

fn name(statistic: Statistic) -> &'static str {
    match statistic {
        Statistic::Sum => "sum",
        Statistic::Average => "average",
        Statistic::Minimum => "minimum",
        Statistic::Maximum => "maximum",
        Statistic::LowerQuartile => "lower_quartile",
        Statistic::Median => "median",
        Statistic::UpperQuartile => "upper_quartile",
        Statistic::Distinct => "distinct",
    }
}
