//! Files beside a database. No relation crosses between them, so each query has one source.

use std::sync::Arc;

use async_trait::async_trait;
use segue_core::{Answer, ClassName, FoundName, NameSearch, Query};
use segue_ports::{QueryError, RecordSource};

pub struct Routed {
    pub files: Arc<dyn RecordSource>,
    pub database: Arc<dyn RecordSource>,
    pub in_database: Vec<ClassName>,
}

#[async_trait]
impl RecordSource for Routed {
    async fn run(&self, query: &Query) -> Result<Answer, QueryError> {
        if self.in_database.contains(&query.class) { &self.database } else { &self.files }.run(query).await
    }

    async fn find_names(&self, search: &NameSearch) -> Result<Vec<FoundName>, QueryError> {
        self.database.find_names(search).await
    }

    async fn ping(&self) -> Result<(), QueryError> {
        self.database.ping().await
    }
}
