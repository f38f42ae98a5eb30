//! A table inferred from the results and filters in a caller's history.

use std::sync::Arc;

use segue_core::{Class, Domain, Entity, Filter};
use segue_ports::{Message, RecordIndexer, ShownResult};

use super::grid::Grid;
use super::vouched::Vouched;
use super::{Observation, reports};
use crate::catalogue::Catalogue;

pub(super) struct Sample {
    pub catalogue: Catalogue,
    class: Class,
    grid: Grid,
    /// One for each of the grid's records.
    entities: Vec<Entity>,
}

impl Sample {
    /// `None` if no message has results or filters.
    pub fn of(messages: &[Message], indexer: &dyn RecordIndexer) -> Option<Self> {
        if !messages.iter().any(reports) {
            return None;
        }
        let grid = Grid::of(messages);
        let mut table = grid.infer(messages);
        let domain = Arc::new(Domain::new(std::slice::from_ref(&table)));

        // Only what was shown may be found as a record.
        table.rows = grid.records();
        table.columns.iter_mut().for_each(|column| column.codes.truncate(grid.records()));
        let entities = (0..table.rows).map(|row| table.record(row).entity).collect();
        let class = table.class.clone();
        let mut sample = Self {
            catalogue: Catalogue { domain, records: indexer.index(vec![table]), vectors: None },
            class,
            grid,
            entities,
        };

        let observations = messages.iter().map(|message| sample.observation(message)).collect();
        sample.catalogue.records = Arc::new(Vouched::new(sample.catalogue.records, observations));
        Some(sample)
    }

    pub fn observation(&self, message: &Message) -> Observation {
        let entity = |result: &ShownResult| self.entities.get(self.grid.row(&result.id)?).cloned();
        Observation {
            class: self.class.name.clone(),
            filters: message.filters.as_ref().map(|filters| filters.iter().map(|filter| self.typed(filter)).collect()),
            shown: message.results.as_ref().map(|results| results.iter().filter_map(entity).collect()),
        }
    }

    /// The caller's filter is never refused: a value that does not fit the inferred type stays as it is.
    fn typed(&self, filter: &Filter) -> Filter {
        let field = self.grid.column(filter.field.as_str()).and_then(|column| self.class.fields.get(column));
        field.map_or_else(
            || filter.clone(),
            |field| Filter {
                field: field.name.clone(),
                operator: filter.operator,
                value: field.coerce(&filter.value).unwrap_or_else(|| filter.value.clone()),
            },
        )
    }
}
