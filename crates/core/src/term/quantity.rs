//! Figures, dates and times, and what is said of them.

use jiff::civil::{Date, Time};
use jiff::{Span, ToSpan};

use super::Degree;
use crate::lexicon::{Bound, Unit};
use crate::{Field, FieldKind};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Amount {
    pub relation: Relation,
    /// Two for a range, several for alternatives, else one.
    pub quantities: Vec<Quantity>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Relation {
    Bare,
    Bound(Bound),
    Between,
    /// "Older than 2018", "4GB or bigger": the adjective gives the direction.
    Beyond {
        degree: Box<Degree>,
        inclusive: bool,
    },
    /// "By 5k" moves a bound; "by March" is a deadline.
    By,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quantity {
    Figure(Figure),
    Period(Period),
    Clock(Time),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    /// With the multiplier applied.
    pub number: f64,
    pub multiplier: f64,
    pub unit: Option<&'static Unit>,
    /// Written with separators, as no year is.
    pub grouped: bool,
    pub in_words: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Period {
    pub start: Date,
    /// The day after the last.
    pub end: Date,
    /// Without a year ("in March"), the dates hold a stand-in.
    pub has_year: bool,
}

impl Amount {
    /// Whether it is only figures, with no unit and no look of a year or a sum, so that a noun must say of what.
    pub fn is_unexplained(&self) -> bool {
        let is_bare = |figure: Figure| figure.unit.is_none() && figure.year().is_none();
        !matches!(self.relation, Relation::Beyond { .. })
            && self.quantities.iter().all(|one| one.figure().is_some_and(is_bare))
    }

    pub fn is_small(&self) -> bool {
        self.is_unexplained() && self.quantities.iter().filter_map(Quantity::figure).all(|figure| figure.number < 100.0)
    }

    fn is_in_unit_of(&self, field: &Field) -> bool {
        field.unit.is_some_and(Unit::is_time)
            && self.quantities.iter().all(|one| one.figure().is_some_and(|figure| figure.unit == field.unit))
    }

    /// Whether this can be a value of the field at all.
    pub fn suits(&self, field: &Field) -> bool {
        let only_of_time = matches!(self.relation, Relation::Bound(Bound::Earlier | Bound::Later | Bound::Since));
        let is_time = field.is_temporal() || field.kind == FieldKind::Time || self.is_in_unit_of(field);
        (is_time || !only_of_time) && self.quantities.iter().all(|quantity| quantity.suits(field))
    }
}

impl Quantity {
    pub fn figure(&self) -> Option<Figure> {
        if let Self::Figure(figure) = self { Some(*figure) } else { None }
    }

    fn suits(&self, field: &Field) -> bool {
        match self {
            Self::Period(period) => field.kind == FieldKind::Date || (field.is_year() && period.has_year),
            Self::Clock(_) => field.kind == FieldKind::Time,
            Self::Figure(figure) if field.kind == FieldKind::Date => figure.year().is_some() || figure.age().is_some(),
            Self::Figure(figure) if field.is_year() => figure.is_plain() || figure.age().is_some(),
            Self::Figure(figure) => {
                let dimensions = figure.unit.map(|unit| unit.dimension.as_str()).zip(field.dimension());
                field.kind == FieldKind::Number && dimensions.is_none_or(|(said, own)| said == own)
            }
        }
    }
}

impl Figure {
    pub fn new(number: f64) -> Self {
        Self { number, multiplier: 1.0, unit: None, grouped: false, in_words: false }
    }

    pub fn is_plain(&self) -> bool {
        self.unit.is_none() && self.multiplier == 1.0 && !self.grouped
    }

    pub fn year(&self) -> Option<i16> {
        let is_year = self.is_plain() && self.number.fract() == 0.0 && (1500.0..=2100.0).contains(&self.number);
        is_year.then_some(self.number as i16)
    }

    /// The figure as a stretch of the calendar: "3 years".
    pub fn age(&self) -> Option<Span> {
        let count = Some(self.number as i64).filter(|_| self.number.fract() == 0.0)?;
        match self.unit?.name.as_str() {
            "day" => Span::new().try_days(count).ok(),
            "week" => Span::new().try_weeks(count).ok(),
            "month" => Span::new().try_months(count).ok(),
            "year" => Span::new().try_years(count).ok(),
            _ => None,
        }
    }
}

impl Period {
    /// A leap year, so that 29 February can wait for its year.
    const STAND_IN: i16 = 2000;

    pub fn starting(start: Date, length: Span) -> Option<Self> {
        Some(Self { start, end: start.checked_add(length).ok()?, has_year: true })
    }

    pub fn day(day: Date) -> Option<Self> {
        Self::starting(day, 1.day())
    }

    pub fn years(first: i16, count: i16) -> Option<Self> {
        Self::starting(Date::new(first, 1, 1).ok()?, count.years())
    }

    pub fn months(first: i8, count: i8) -> Option<Self> {
        let months = Self::starting(Date::new(Self::STAND_IN, first, 1).ok()?, count.months())?;
        Some(Self { has_year: false, ..months })
    }

    /// One day of a period that is one month.
    pub fn on(self, day: usize) -> Option<Self> {
        let is_month = self.start.day() == 1 && self.start.checked_add(1.month()).ok()? == self.end;
        let date = self.start.with().day(day.try_into().ok()?).build().ok().filter(|_| is_month)?;
        Some(Self { has_year: self.has_year, ..Self::day(date)? })
    }

    pub fn in_year(self, year: i16) -> Option<Self> {
        let shift = Span::new().try_years(year.checked_sub(self.start.year())?).ok()?;
        Some(Self {
            start: self.start.checked_add(shift).ok()?,
            end: self.end.checked_add(shift).ok()?,
            has_year: true,
        })
    }
}
