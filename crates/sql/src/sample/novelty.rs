//! What a sample has shown of each column, so that one scan can find the rows that would show more.

use std::collections::BTreeSet;

use segue_core::Value;

use super::draw::Probe;
use crate::connection::Cells;
use crate::dialect::Dialect;
use crate::mapping::Reading;
use crate::statement::{among, any, real, text};

/// A column with no more different values than this is a category, and is read whole.
pub const FEW: usize = 1000;
/// Of all columns together, since each is a bound value.
const MOST_KNOWN: usize = 10_000;

pub struct Experience<'a>(Vec<Seen<'a>>);

struct Seen<'a> {
    probe: &'a Probe,
    has_null: bool,
    range: Option<(f64, f64)>,
    /// The different cells, or with a `rule` those that break it. It is `None` once there are too many.
    known: Option<BTreeSet<String>>,
    rule: Option<Reading>,
}

impl<'a> Experience<'a> {
    pub fn of(probes: &'a [Probe], rows: &[Cells]) -> Self {
        let seen = |(at, probe): (usize, &'a Probe)| {
            let cells: BTreeSet<&str> = rows.iter().filter_map(|row| row.get(at)?.as_deref()).collect();
            // The rule for free text finds only blanks.
            let rules = [Reading::PLAIN_NUMBER, Reading::Date(None)].into_iter().filter(|_| probe.is_untyped);
            let rule = rules
                .chain([Reading::Text])
                .find(|rule| cells.iter().filter(|cell| rule.read(cell) == Value::Null).count() * 10 < cells.len());
            let is_category = cells.len() <= FEW && probe.number.is_none();
            let (known, rule) = (Some(BTreeSet::new()), rule.filter(|_| !is_category));
            Seen { probe, has_null: false, range: None, known: known.filter(|_| is_category || probe.is_untyped), rule }
        };
        let mut experience = Self(probes.iter().enumerate().map(seen).collect());
        for row in rows {
            experience.learn(row);
        }
        experience
    }

    /// Says whether the row showed anything new.
    pub fn learn(&mut self, row: &Cells) -> bool {
        self.0.iter_mut().zip(row).map(|(seen, cell)| seen.learn(cell.as_deref())).filter(|is_new| *is_new).count() > 0
    }

    pub fn is_novel(&self, dialect: Dialect) -> String {
        let (mut tests, mut room) = (Vec::new(), MOST_KNOWN);
        for Seen { probe, has_null, range, known, rule } in &self.0 {
            let cell = probe.number.as_ref().unwrap_or(&probe.text);
            tests.extend((!has_null).then(|| format!("{cell} IS NULL")));
            tests.extend(range.map(|(least, most)| format!("{cell} NOT BETWEEN {} AND {}", real(least), real(most))));
            let Some(known) = known.as_ref().filter(|known| known.len() <= room) else { continue };
            room -= known.len();
            let is_known = among(&probe.text, known.iter().map(|cell| text(cell)));
            let breaks_rule = rule.iter().map(|rule| format!("{} IS NULL AND ", rule.of_text(dialect, &probe.text)));
            tests.push(format!("({}{cell} IS NOT NULL AND NOT {is_known})", breaks_rule.collect::<String>()));
        }
        // SQLite limits the depth of an expression.
        any(tests.chunks(50).map(|some| any(some.to_vec())))
    }
}

impl Seen<'_> {
    fn learn(&mut self, cell: Option<&str>) -> bool {
        let Some(cell) = cell else { return !std::mem::replace(&mut self.has_null, true) };
        if let Some(number) =
            self.probe.number.as_ref().and_then(|_| cell.parse().ok().filter(|it: &f64| it.is_finite()))
        {
            let widened = self.range.map_or((number, number), |(least, most)| (least.min(number), most.max(number)));
            return self.range.replace(widened) != Some(widened);
        }
        let is_odd = self.rule.as_ref().is_none_or(|rule| rule.read(cell) == Value::Null);
        let is_new =
            is_odd && self.known.as_mut().is_some_and(|known| !known.contains(cell) && known.insert(cell.into()));
        self.known.take_if(|known| known.len() > 2 * FEW);
        is_new
    }
}
