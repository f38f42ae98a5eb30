//! A record that the caller showed under a filter meets that filter, even where its fields do not show it.

use std::sync::Arc;

use async_trait::async_trait;
use segue_core::{Answer, Condition, Filter, Query, RecordId};
use segue_ports::{QueryError, RecordSource};

use super::Observation;

pub(super) struct Vouched {
    sample: Arc<dyn RecordSource>,
    observations: Vec<Observation>,
}

impl Vouched {
    pub fn new(sample: Arc<dyn RecordSource>, observations: Vec<Observation>) -> Self {
        Self { sample, observations }
    }

    fn widen(&self, query: &Query) -> Query {
        let widen = |condition: &Condition| match condition {
            Condition::Filter(filter) => {
                Condition::Any(vec![condition.clone(), Condition::Ids(self.shown_under(filter))])
            }
            Condition::Within(inner) => Condition::Within(Box::new(self.widen(inner))),
            other => other.clone(),
        };
        Query { conditions: query.conditions.iter().map(widen).collect(), ..query.clone() }
    }

    fn shown_under(&self, filter: &Filter) -> Vec<RecordId> {
        let applied = |seen: &&Observation| seen.filters.as_ref().is_some_and(|filters| filters.contains(filter));
        let shown = self.observations.iter().filter(applied).flat_map(|seen| seen.shown.iter().flatten());
        shown.map(|entity| entity.id.clone()).collect()
    }
}

#[async_trait]
impl RecordSource for Vouched {
    async fn run(&self, query: &Query) -> Result<Answer, QueryError> {
        self.sample.run(&self.widen(query)).await
    }
}
