//! The statements of the PostgreSQL store. Wherever one names the collection, that is `$1`.

use sqlx::AssertSqlSafe;

use crate::remote::Space;

/// pgvector indexes no more dimensions than this at full precision, and twice as many at half.
const WIDEST_VECTOR: usize = 2000;

/// Writers take turns, so that replicas neither deadlock nor count a word twice. Readers never wait for it.
pub const LOCK: &str = "SELECT pg_advisory_xact_lock(hashtext('segue_documents'))";

pub const PING: &str = "SELECT 1 FROM segue_passages LIMIT 1";

pub const SOURCES: &str = "SELECT key, tally FROM segue_sources WHERE collection = $1";

pub const NOTE_SOURCES: &str = "
    INSERT INTO segue_sources (collection, key, tally) SELECT $1, * FROM unnest($2, $3)
    ON CONFLICT (key) DO UPDATE SET tally = excluded.tally";

pub const REMOVE_SOURCES: [&str; 3] = [
    "WITH gone AS (
        DELETE FROM segue_passages WHERE collection = $1 AND source = ANY($2) RETURNING key, terms, spellings
    ), postings AS (
        DELETE FROM segue_postings WHERE collection = $1 AND (term, passage) IN (SELECT unnest(terms), key FROM gone)
    )
    UPDATE segue_words SET passages = passages - lost.count
    FROM (SELECT word, count(*) FROM gone, unnest(spellings) AS word GROUP BY word) AS lost
    WHERE collection = $1 AND segue_words.word = lost.word",
    "DELETE FROM segue_words WHERE collection = $1 AND passages = 0",
    "DELETE FROM segue_sources WHERE collection = $1 AND key = ANY($2)",
];

pub const COUNT_PASSAGES: &str = "SELECT count(*) FROM segue_passages WHERE collection = $1";

pub const ADD_PASSAGES: &str = "
    WITH given AS (
        SELECT * FROM jsonb_to_recordset($2::jsonb)
            AS (key BIGINT, source BIGINT, passage TEXT, terms TEXT[], spellings TEXT[], weights JSONB)
    ), added AS (
        INSERT INTO segue_passages (key, collection, source, passage, terms, spellings)
        SELECT key, $1, source, passage, terms, spellings FROM given
        ON CONFLICT DO NOTHING RETURNING key, spellings
    ), postings AS (
        INSERT INTO segue_postings (collection, term, passage, weight)
        SELECT $1, term, key, weight::real FROM added JOIN given USING (key), jsonb_each(weights) AS it (term, weight)
        ON CONFLICT DO NOTHING
    )
    INSERT INTO segue_words (collection, word, initial, passages)
    SELECT $1, word, get_byte(convert_to(word, 'UTF8'), 0), count(*) FROM added, unnest(spellings) AS word GROUP BY word
    ON CONFLICT (collection, word) DO UPDATE SET passages = segue_words.passages + excluded.passages";

pub const FREQUENCIES: &str =
    "SELECT term, count(*) FROM segue_postings WHERE collection = $1 AND term = ANY($2) GROUP BY term";

pub const SPELLINGS: &str = "
    SELECT word, passages FROM segue_words
    WHERE collection = $1 AND initial = $2 AND octet_length(word) BETWEEN $3 AND $4";

pub const BY_KEYWORDS: &str = "
    SELECT passage FROM segue_postings WHERE collection = $1 AND term = ANY($2)
    GROUP BY passage ORDER BY sum(weight * ($3::real[])[array_position($2, term)]) DESC, passage LIMIT $4";

pub const RECORDS: &str = "SELECT key, passage, terms FROM segue_passages WHERE key = ANY($1)";

pub const CREATE_SPACE: [&str; 2] = [
    "CREATE TABLE IF NOT EXISTS {table} (
        passage BIGINT PRIMARY KEY REFERENCES segue_passages ON DELETE CASCADE,
        embedding {type}({width}) NOT NULL
    )",
    "CREATE INDEX IF NOT EXISTS {table}_by_meaning ON {table} USING hnsw (embedding {type}_ip_ops)",
];

pub const UNEMBEDDED: &str = "
    SELECT key FROM segue_passages
    WHERE collection = $1 AND NOT EXISTS (SELECT FROM {table} AS it WHERE it.passage = key)";

/// Another replica may have removed a passage meanwhile.
pub const ADD_VECTORS: &str = "
    INSERT INTO {table}
    SELECT key, embedding::{type} FROM unnest($1, $2) AS given (key, embedding) JOIN segue_passages USING (key)
    ON CONFLICT DO NOTHING";

pub const BY_VECTOR: &str = "SELECT passage FROM {table} ORDER BY embedding <#> $1::{type} LIMIT $2";

pub const VECTORS: &str = "SELECT passage, embedding::real[] FROM {table} WHERE passage = ANY($1)";

/// Only numbers are put in.
pub fn in_space(template: &str, Space { key, width }: Space) -> AssertSqlSafe<String> {
    let kind = if width <= WIDEST_VECTOR { "vector" } else { "halfvec" };
    let sql = template.replace("{table}", &format!("segue_vectors_{key:016x}"));
    AssertSqlSafe(sql.replace("{type}", kind).replace("{width}", &width.to_string()))
}
