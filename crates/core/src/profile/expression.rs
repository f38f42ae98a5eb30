//! The arithmetic of a derived figure, worked out a column at a time as it is read.

use jiff::civil::DateTime;

use crate::config::unknown;
use crate::infer::Graph;
use crate::lexicon::Unit;
use crate::value::tidy;
use crate::{Column, Derivation, Expression, Field, FieldKind, Table, Value};

const DEEPEST: usize = 16;
const SECONDS_A_DAY: f64 = 86_400.0;

/// The columns that a table's formulas may name.
pub(super) struct Sheet<'a> {
    graph: &'a Graph,
    table: usize,
    inputs: Vec<Input<'a>>,
}

struct Input<'a> {
    name: String,
    field: &'a Field,
    cells: &'a Column,
    /// The foreign key that leads to it, if it is another table's.
    through: Option<usize>,
}

/// One number for each row, or NaN.
pub(super) struct Figure {
    numbers: Vec<f64>,
    expression: Expression,
    unit: Option<&'static Unit>,
    is_date: bool,
    /// It is a column of percentages, as shares.
    is_share: bool,
}

struct Reader<'a> {
    sheet: &'a Sheet<'a>,
    rest: &'a str,
    depth: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(graph: &'a Graph, table: usize, hidden: &'a Table) -> Self {
        let of = |table: &'a Table, prefix: String, through| {
            let input = move |(field, cells): (&'a Field, &'a Column)| Input {
                name: format!("{prefix}{}", field.name),
                field,
                cells,
                through,
            };
            table.class.fields.iter().zip(&table.columns).map(input)
        };
        let own = &graph.tables[table];
        let mut inputs: Vec<_> = of(own, String::new(), None).chain(of(hidden, String::new(), None)).collect();
        for (column, key) in own.class.fields.iter().enumerate().filter(|(_, key)| key.kind != FieldKind::List) {
            for target in graph.tables.iter().filter(|target| key.refers_to.as_ref() == Some(&target.class.name)) {
                inputs.extend(of(target, format!("{}.", key.name), Some(column)));
            }
        }
        Self { graph, table, inputs }
    }

    pub fn evaluate(&self, formula: &str) -> Result<Figure, String> {
        let mut reader = Reader { sheet: self, rest: formula, depth: 0 };
        let figure = reader.sum()?;
        match reader.rest.trim() {
            "" if figure.is_date => Err(DATES.to_owned()),
            "" => Ok(figure),
            rest => Err(format!("the formula needs +, -, * or / before \"{rest}\"")),
        }
    }

    fn figure(&self, Input { name, field, cells, through }: &Input) -> Result<Figure, String> {
        if !matches!(field.kind, FieldKind::Number | FieldKind::Flag | FieldKind::Date) {
            return Err(format!("\"{name}\" is of type {}, so it cannot be in a formula", field.kind.name()));
        }
        let is_share = field.unit.is_some_and(|unit| unit.name == "percent");
        let number = |row: usize| match cells.get(row) {
            Value::Number(number) => number / if is_share { 100.0 } else { 1.0 },
            Value::Bool(flag) => f64::from(*flag),
            Value::Date(moment) => moment.duration_since(DateTime::ZERO).as_secs_f64() / SECONDS_A_DAY,
            _ => f64::NAN,
        };
        let numbers = match through.and_then(|key| self.graph.rows_referred_to(self.table, key)) {
            Some(rows) => rows.into_iter().map(|row| row.map_or(f64::NAN, number)).collect(),
            None => (0..cells.codes.len()).map(number).collect(),
        };
        let through = through.map(|key| self.graph.tables[self.table].class.fields[key].name.clone());
        let column = Expression::Column { through, name: field.name.clone() };
        let expression = if is_share { column.combined('/', Expression::Number(100.0)) } else { column };
        let (unit, is_date) = (field.unit.filter(|_| !is_share), field.kind == FieldKind::Date);
        Ok(Figure { numbers, expression, unit, is_date, is_share })
    }
}

const DATES: &str = "a date can only be taken from another, which gives days";

impl Reader<'_> {
    fn sum(&mut self) -> Result<Figure, String> {
        self.chain(['+', '-'], |reader| reader.chain(['*', '/'], Self::operand))
    }

    fn chain(&mut self, signs: [char; 2], part: fn(&mut Self) -> Result<Figure, String>) -> Result<Figure, String> {
        let mut figure = part(self)?;
        while let Some(sign) = signs.into_iter().find(|sign| self.takes(*sign)) {
            figure = figure.combine(sign, part(self)?)?;
        }
        Ok(figure)
    }

    fn operand(&mut self) -> Result<Figure, String> {
        self.rest = self.rest.trim_start();
        // The longest name wins, so that names with spaces and signs need no quotes.
        let opens = |input: &&Input| {
            self.rest.split_at_checked(input.name.len()).is_some_and(|(start, after)| {
                start.eq_ignore_ascii_case(&input.name)
                    && !after.starts_with(|c: char| c.is_alphanumeric() || "_.".contains(c))
            })
        };
        if let Some(input) = self.sheet.inputs.iter().rev().filter(opens).max_by_key(|input| input.name.len()) {
            self.rest = &self.rest[input.name.len()..];
            return self.sheet.figure(input);
        }
        if self.takes('-') {
            return self.constant(0.0).combine('-', self.nested(Self::operand)?);
        }
        if self.takes('(') {
            let inner = self.nested(Self::sum)?;
            return if self.takes(')') {
                Ok(inner)
            } else {
                Err("the formula has a bracket that is not closed".into())
            };
        }
        let (word, rest) =
            self.rest.split_at(self.rest.find(['+', '-', '*', '/', '(', ')']).unwrap_or(self.rest.len()));
        self.rest = rest;
        match word.trim() {
            "" => Err("the formula lacks a column or a number".to_owned()),
            word => word
                .parse()
                .ok()
                .filter(|it: &f64| it.is_finite())
                .map(|it| self.constant(it))
                .ok_or_else(|| unknown("column", word, self.sheet.inputs.iter().map(|input| input.name.as_str()))),
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Figure, String>) -> Result<Figure, String> {
        if self.depth == DEEPEST {
            return Err(format!("the formula nests more than {DEEPEST} deep"));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn takes(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn constant(&self, number: f64) -> Figure {
        Figure {
            numbers: vec![number; self.sheet.graph.tables[self.sheet.table].rows],
            expression: Expression::Number(number),
            unit: None,
            is_date: false,
            is_share: false,
        }
    }
}

impl Figure {
    fn combine(mut self, sign: char, mut other: Self) -> Result<Self, String> {
        let is_hundred = |figure: &Self| figure.numbers.iter().all(|number| *number == 100.0);
        if sign == '/' && self.is_share && is_hundred(&other) || sign == '-' && is_hundred(&self) && other.is_share {
            return Err("in a formula a percentage is a share already, so 15% is 0.15; leave out the 100".to_owned());
        }
        let money = |figure: &Self| figure.unit.filter(|unit| unit.is_money());
        let unit = match (sign, self.unit, other.unit) {
            ('-', ..) if self.is_date && other.is_date => crate::lexicon::unit("days"),
            _ if self.is_date || other.is_date => return Err(DATES.to_owned()),
            ('+' | '-', Some(own), Some(theirs)) if own != theirs => {
                if own.dimension != theirs.dimension || own.is_money() {
                    return Err(format!("the formula mixes the units {} and {}", own.name, theirs.name));
                }
                other.numbers.iter_mut().filter(|it| it.is_finite()).for_each(|it| *it = theirs.convert(*it, own));
                other.expression = other.expression.combined('*', Expression::Number(theirs.convert(1.0, own)));
                Some(own)
            }
            ('+' | '-', own, theirs) => own.or(theirs),
            // A factor may be there to change the unit, so only money keeps its own.
            ('*', ..) => money(&self).xor(money(&other)),
            _ => money(&self).filter(|_| money(&other).is_none()),
        };
        for (own, theirs) in self.numbers.iter_mut().zip(other.numbers) {
            let result = match sign {
                '+' => *own + theirs,
                '-' => *own - theirs,
                '*' => *own * theirs,
                _ => *own / theirs,
            };
            *own = if result.is_finite() { result } else { f64::NAN };
        }
        let expression = self.expression.combined(sign, other.expression);
        Ok(Self { numbers: self.numbers, expression, unit, is_date: false, is_share: false })
    }

    pub fn add_to(self, table: &mut Table, name: &str, unit: Option<&'static Unit>) {
        // Adding zero turns -0 into 0.
        let value = |number: f64| if number.is_nan() { Value::Null } else { Value::Number(tidy(number) + 0.0) };
        let numbers = self.numbers.into_iter().map(value).collect();
        let field = table.add_column(name, FieldKind::Number, numbers, Derivation::Arithmetic(self.expression));
        field.unit = unit.or(self.unit).or(field.unit);
    }
}
