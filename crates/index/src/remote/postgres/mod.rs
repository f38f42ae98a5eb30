//! An index in PostgreSQL: postings in a table, and vectors under pgvector's HNSW index.

mod sql;

use std::collections::HashMap;
use std::time::Duration;

use async_trait::async_trait;
use segue_ports::SearchError;
use segue_postgres::{Database, Query, Schema, Text};
use serde_json::json;
use sqlx::postgres::PgRow;
use sqlx::{FromRow, SqlSafeStr, query};

use self::sql::in_space;
use super::{Entry, Key, Record, Space, Store, Tally};
use crate::Misspelling;
use crate::search::failed;

const SCHEMA: Schema = Schema {
    table: "segue_document_migrations",
    migrations: &[("documents", include_str!("../../../migrations/0001_documents.sql"))],
};

/// A step of indexing may have to wait for other replicas, or remove a very large file.
const INDEXING_DEADLINE: Duration = Duration::from_secs(600);

pub struct PostgresStore {
    collection: String,
    searching: Database,
    indexing: Database,
}

impl PostgresStore {
    /// Creates the extension and Segue's tables if needed.
    pub async fn open(url: &str, collection: &str) -> Result<Self, SearchError> {
        let searching = Database::new(url).map_err(failed)?;
        let indexing = searching.with_deadline(INDEXING_DEADLINE);
        let store = Self { collection: collection.to_owned(), searching, indexing };
        store.indexing.migrate(&SCHEMA).await.map_err(failed)?;
        store.write([query("CREATE EXTENSION IF NOT EXISTS vector")]).await.map_err(|SearchError(cause)| {
            failed(format!("{cause}; install pgvector, and have an administrator run CREATE EXTENSION vector"))
        })?;
        Ok(store)
    }

    /// With the collection bound.
    fn query(&self, sql: impl SqlSafeStr) -> Query {
        query(sql).bind(Text(&self.collection))
    }

    async fn write(&self, queries: impl IntoIterator<Item = Query>) -> Result<(), SearchError> {
        self.indexing.execute([query(sql::LOCK)].into_iter().chain(queries).collect()).await.map_err(failed)
    }

    async fn counts(&self, select: Query) -> Result<impl Iterator<Item = (String, usize)>, SearchError> {
        let counts: Vec<(String, i64)> = rows(&self.searching, select).await?;
        Ok(counts.into_iter().map(|(word, count)| (word, count as usize)))
    }
}

#[async_trait]
impl Store for PostgresStore {
    fn collection(&self) -> &str {
        &self.collection
    }

    async fn ping(&self) -> Result<(), SearchError> {
        rows::<()>(&self.searching, query(sql::PING)).await.map(drop)
    }

    async fn sources(&self) -> Result<HashMap<Key, Option<Tally>>, SearchError> {
        let sources: Vec<(Key, String)> = rows(&self.indexing, self.query(sql::SOURCES)).await?;
        Ok(sources.into_iter().map(|(key, tally)| (key, serde_json::from_str(&tally).ok())).collect())
    }

    async fn note_sources(&self, sources: &[(Key, Option<Tally>)]) -> Result<(), SearchError> {
        let (keys, tallies): (Vec<_>, Vec<_>) = sources.iter().map(|(key, it)| (*key, json!(it).to_string())).unzip();
        self.write([self.query(sql::NOTE_SOURCES).bind(keys).bind(tallies)]).await
    }

    async fn remove_sources(&self, sources: &[Key]) -> Result<(), SearchError> {
        self.write(sql::REMOVE_SOURCES.map(|sql| self.query(sql).bind(sources))).await
    }

    async fn count_passages(&self) -> Result<usize, SearchError> {
        Ok(numbers(&self.indexing, self.query(sql::COUNT_PASSAGES)).await?.into_iter().sum::<i64>() as usize)
    }

    async fn add_passages(&self, entries: &[Entry]) -> Result<(), SearchError> {
        let row = |entry: &Entry| {
            json!({
                "key": entry.key, "source": entry.source, "passage": json!(entry.record.passage).to_string(),
                "terms": entry.record.terms, "spellings": entry.spellings, "weights": entry.weights(),
            })
        };
        let given = serde_json::Value::from_iter(entries.iter().map(row)).to_string();
        self.write([self.query(sql::ADD_PASSAGES).bind(given)]).await
    }

    async fn open_space(&self, space: Space) -> Result<Vec<Key>, SearchError> {
        self.write(sql::CREATE_SPACE.map(|sql| query(in_space(sql, space)))).await?;
        numbers(&self.indexing, self.query(in_space(sql::UNEMBEDDED, space))).await
    }

    async fn add_vectors(&self, space: Space, vectors: &[(Key, Vec<f32>)]) -> Result<(), SearchError> {
        let (keys, texts): (Vec<_>, Vec<_>) = vectors.iter().map(|(key, it)| (*key, format!("{it:?}"))).unzip();
        self.write([query(in_space(sql::ADD_VECTORS, space)).bind(keys).bind(texts)]).await
    }

    async fn frequencies(&self, terms: &[String]) -> Result<HashMap<String, usize>, SearchError> {
        let terms: Vec<_> = terms.iter().map(Text).collect();
        Ok(self.counts(self.query(sql::FREQUENCIES).bind(terms)).await?.collect())
    }

    async fn spellings(&self, word: &Misspelling<'_>) -> Result<Vec<(String, usize)>, SearchError> {
        let (shortest, longest) = word.lengths().into_inner();
        let select = self.query(sql::SPELLINGS).bind(i32::from(word.initial));
        Ok(self.counts(select.bind(integer(shortest)).bind(integer(longest))).await?.collect())
    }

    async fn by_keywords(&self, weights: &[(&str, f32)], count: usize) -> Result<Vec<Key>, SearchError> {
        let (terms, weights): (Vec<_>, Vec<_>) = weights.iter().map(|&(term, weight)| (Text(term), weight)).unzip();
        numbers(&self.searching, self.query(sql::BY_KEYWORDS).bind(terms).bind(weights).bind(integer(count))).await
    }

    async fn by_vector(&self, space: Space, vector: &[f32], count: usize) -> Result<Vec<Key>, SearchError> {
        numbers(&self.searching, query(in_space(sql::BY_VECTOR, space)).bind(vector).bind(integer(count))).await
    }

    async fn records(&self, passages: &[Key]) -> Result<Vec<(Key, Record)>, SearchError> {
        let record = |(key, passage, terms): (Key, String, _)| {
            let passage = serde_json::from_str(&passage);
            let passage = passage.map_err(|error| failed(format!("a row of segue_passages is malformed: {error}")))?;
            Ok((key, Record { passage, terms }))
        };
        rows(&self.searching, query(sql::RECORDS).bind(passages)).await?.into_iter().map(record).collect()
    }

    async fn vectors(&self, space: Space, passages: &[Key]) -> Result<HashMap<Key, Vec<f32>>, SearchError> {
        Ok(rows(&self.searching, query(in_space(sql::VECTORS, space)).bind(passages)).await?.into_iter().collect())
    }
}

async fn rows<Row: for<'r> FromRow<'r, PgRow>>(database: &Database, select: Query) -> Result<Vec<Row>, SearchError> {
    database.rows(select).await.map_err(failed)
}

async fn numbers(database: &Database, select: Query) -> Result<Vec<i64>, SearchError> {
    Ok(rows(database, select).await?.into_iter().map(|(number,)| number).collect())
}

fn integer(count: usize) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}
