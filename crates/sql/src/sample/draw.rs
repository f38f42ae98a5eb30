//! Draws a fair sample of a table, which is the same whenever the table is.

use std::time::Duration;

use super::novelty::Experience;
use crate::catalog::StoredTable;
use crate::connection::{Cells, Connection, Failure};
use crate::dialect::Dialect;
use crate::statement::{TRUE, all, listed};

/// A table of up to so many rows is read whole, and a larger one gives between half as many and as many.
pub const SAMPLE: usize = 25_000;
/// A larger table is neither counted nor read from end to end.
pub const VAST: usize = 5_000_000;
const LONGEST_CELL: usize = 4000;
const MOST_NOVEL_ROWS: usize = 5000;
const MOST_ROUNDS: usize = 3;

/// Some of a table's rows, and what to select of each.
pub struct Draw<'a> {
    pub dialect: Dialect,
    pub table: &'a StoredTable,
    pub alias: String,
    /// Those that `condition` and `probes` need.
    pub joins: String,
    pub condition: String,
    pub probes: Vec<Probe>,
    /// With none, rows are ordered by their cells.
    pub order: Vec<String>,
}

pub struct Probe {
    pub text: String,
    /// The same cell as a number, if it is one.
    pub number: Option<String>,
    /// It is stored as text, but may be read as something else.
    pub is_untyped: bool,
}

#[derive(Debug)]
pub struct Drawn {
    pub rows: Vec<Cells>,
    /// How many there are in all.
    pub total: usize,
}

impl Drawn {
    pub fn is_whole(&self) -> bool {
        self.total <= SAMPLE
    }
}

impl Draw<'_> {
    pub async fn run(&self, connection: &dyn Connection, patience: Duration) -> Result<Drawn, Failure> {
        let total = match self.table.estimate {
            estimate if estimate > VAST && self.condition == TRUE => estimate,
            _ => connection.count(&format!("SELECT CAST(count(*) AS text) {}", self.rows("", TRUE)), patience).await?,
        };
        if total <= SAMPLE {
            let rows = connection.fetch(&self.select("", TRUE, 2 * SAMPLE), patience).await?;
            return Ok(Drawn { rows, total });
        }
        // A power of two, so that a few new rows do not change which of the old ones are drawn.
        let step = total.div_ceil(SAMPLE).next_power_of_two();
        let mut rows = connection.fetch(&self.one_in(step, total), patience).await?;
        match self.add_novel_rows(&mut rows, total, connection, patience).await {
            Err(Failure::TimedOut(_)) => tracing::warn!(table = self.table.name, "rare values were not looked for"),
            other => other?,
        }
        Ok(Drawn { rows, total })
    }

    /// Adds the rare categories, the first gaps and the extremes that chance left out.
    async fn add_novel_rows(
        &self,
        rows: &mut Vec<Cells>,
        total: usize,
        connection: &dyn Connection,
        patience: Duration,
    ) -> Result<(), Failure> {
        let mut experience = Experience::of(&self.probes, rows);
        for _ in (0..MOST_ROUNDS).filter(|_| total <= VAST) {
            let is_novel = experience.is_novel(self.dialect);
            let found = connection.fetch(&self.select("", &is_novel, MOST_NOVEL_ROWS), patience).await?;
            let (is_all, known) = (found.len() < MOST_NOVEL_ROWS, rows.len());
            rows.extend(found.into_iter().filter(|row| experience.learn(row)));
            if is_all || rows.len() == known {
                break;
            }
        }
        Ok(())
    }

    fn one_in(&self, step: usize, total: usize) -> String {
        // Multiples of the golden ratio spread evenly, and share no period with the data.
        let is_drawn =
            |number: &str| format!("abs({number} % 2147483647) * 1327217885 % 2147483647 < 2147483647 / {step}");
        let most = 2 * SAMPLE;
        match (self.dialect, &self.table.address) {
            (Dialect::Sqlite, Some(rowid)) => self.select("", &is_drawn(&rowid.of(&self.alias)), most),
            (Dialect::Sqlite, None) => {
                let numbered = format!("SELECT {}, row_number() OVER () AS n {}", self.cells(), self.rows("", TRUE));
                let cells = listed((0..self.probes.len()).map(|at| format!("c{at}")));
                format!("SELECT {cells} FROM ({numbered}) WHERE {} LIMIT {most}", is_drawn("n"))
            }
            _ if self.table.has_pages => {
                let method = if total > VAST { "SYSTEM" } else { "BERNOULLI" };
                self.select(&format!("TABLESAMPLE {method} (100.0 / {step}) REPEATABLE (1)"), TRUE, most)
            }
            _ => {
                let content = listed(self.probes.iter().take(20).map(|probe| probe.text.clone()));
                self.select("", &format!("hashtext(concat({content}) COLLATE \"C\") % {step} = 0"), most)
            }
        }
    }

    fn select(&self, sampling: &str, condition: &str, most: usize) -> String {
        let by_cells = (1..=self.probes.len()).map(|place| place.to_string());
        let order = if self.order.is_empty() { listed(by_cells) } else { self.order.join(", ") };
        format!("SELECT {} {} ORDER BY {order} LIMIT {most}", self.cells(), self.rows(sampling, condition))
    }

    fn cells(&self) -> String {
        let cell =
            |(at, probe): (usize, &Probe)| format!("{} AS c{at}", self.dialect.shortened(&probe.text, LONGEST_CELL));
        listed(self.probes.iter().enumerate().map(cell))
    }

    fn rows(&self, sampling: &str, condition: &str) -> String {
        let Self { table, alias, joins, .. } = self;
        let condition = all([self.condition.clone(), condition.to_owned()]);
        format!("FROM {} AS {alias} {sampling} {joins} WHERE {condition}", table.source)
    }
}
