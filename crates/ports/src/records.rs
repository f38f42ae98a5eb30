use std::sync::Arc;

use async_trait::async_trait;
use segue_core::{Answer, FoundName, NameSearch, Query, Table};

/// Runs queries over the user's records.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait RecordSource: Send + Sync {
    async fn run(&self, query: &Query) -> Result<Answer, QueryError>;

    /// Asked only of live records, whose vocabulary is a sample.
    async fn find_names(&self, _search: &NameSearch) -> Result<Vec<FoundName>, QueryError> {
        Ok(Vec::new())
    }

    /// Whether the records can be read just now.
    async fn ping(&self) -> Result<(), QueryError> {
        Ok(())
    }
}

/// Makes the rows that a caller showed queryable for the length of one request.
#[cfg_attr(feature = "mock", mockall::automock)]
pub trait RecordIndexer: Send + Sync {
    fn index(&self, tables: Vec<Table>) -> Arc<dyn RecordSource>;
}

#[derive(Debug, thiserror::Error)]
pub enum QueryError {
    #[error("the data has no {kind} named \"{name}\"")]
    UnknownName { kind: &'static str, name: String },
    #[error("the records cannot be read: {0}")]
    Unavailable(String),
}
