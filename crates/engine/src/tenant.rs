//! An engine over the part of the records that a tenant may see.

use std::sync::Arc;

use async_trait::async_trait;
use segue_core::{Answer, Class, Condition, Domain, FoundName, NameSearch, Query};
use segue_ports::{QueryError, RecordSource};

use crate::Engine;
use crate::catalogue::Catalogue;

/// A table that only pairs keys has no relation that a scope could limit it by. Joins through it reach only what is
/// visible, so it is enough that it lists nothing itself.
struct WithoutLinks {
    records: Arc<dyn RecordSource>,
    domain: Arc<Domain>,
}

impl Engine {
    /// The same engine over a part of the records. It holds no way to the rest, so nothing can widen the part.
    pub fn over(&self, domain: Arc<Domain>, records: Arc<dyn RecordSource>) -> Self {
        let records = Arc::new(WithoutLinks { records, domain: Arc::clone(&domain) });
        Self { loaded: Catalogue { domain, records, ..self.loaded.clone() }, ..self.clone() }
    }
}

#[async_trait]
impl RecordSource for WithoutLinks {
    async fn run(&self, query: &Query) -> Result<Answer, QueryError> {
        if self.domain.schema().class(&query.class).is_some_and(Class::is_link) {
            return self.records.run(&query.clone().and(Condition::Ids(Vec::new()))).await;
        }
        self.records.run(query).await
    }

    async fn find_names(&self, search: &NameSearch) -> Result<Vec<FoundName>, QueryError> {
        self.records.find_names(search).await
    }

    async fn ping(&self) -> Result<(), QueryError> {
        self.records.ping().await
    }
}
