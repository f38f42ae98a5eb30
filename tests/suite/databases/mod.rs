//! The binary over a live database. Most tests run on both SQLite and PostgreSQL.

/// Makes a test on each kind of database from each function of a [`Database`].
macro_rules! on_both {
    ($($check:ident),+ $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $check() {
                super::$check(&$crate::databases::Database::sqlite());
            })+
        }

        mod postgres {
            $(#[test]
            #[ignore = "needs PostgreSQL"]
            fn $check() {
                super::$check(&$crate::databases::Database::postgres());
            })+
        }
    };
}

mod large;
mod like_files;
mod live;
mod safety;
mod types;

use std::path::PathBuf;

use segue_testbed::Postgres;
use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};
use tempfile::TempDir;

use crate::harness::{Client, Response, Run, Sandbox, Server};

pub enum Database {
    Sqlite(TempDir),
    Postgres(Postgres),
}

impl Database {
    pub fn sqlite() -> Self {
        Self::Sqlite(TempDir::new().unwrap())
    }

    pub fn postgres() -> Self {
        Self::Postgres(Postgres::start())
    }

    /// What follows `--data`. The file's name does not say what it is.
    fn source(&self) -> String {
        match self {
            Self::Sqlite(folder) => folder.path().join("data.csv").display().to_string(),
            Self::Postgres(server) => server.url(),
        }
    }

    fn execute(&self, sql: &str) {
        if let Self::Postgres(server) = self {
            server.execute(&server.url(), sql);
            return;
        }
        let options = SqliteConnectOptions::new().filename(PathBuf::from(self.source())).create_if_missing(true);
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let mut connection = options.pragma("synchronous", "OFF").connect().await.unwrap();
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
            connection.close().await.unwrap();
        });
    }

    /// As `.import` does: every column is text, and nothing is declared.
    pub fn import(&self, table: &str, csv: &str) {
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let columns: Vec<_> = reader.headers().unwrap().iter().map(|header| format!("\"{header}\" text")).collect();
        let mut script = format!("CREATE TABLE {table} ({});", columns.join(", "));
        for row in reader.records() {
            let cells: Vec<_> = row.unwrap().iter().map(|cell| format!("'{}'", cell.replace('\'', "''"))).collect();
            script += &format!("INSERT INTO {table} VALUES ({});", cells.join(", "));
        }
        self.execute(&script);
    }

    fn serve(&self) -> Server {
        self.serve_in(Sandbox::new(), &[])
    }

    pub fn serve_in(&self, sandbox: Sandbox, arguments: &[&str]) -> Server {
        Server::start(sandbox, &[&["--data", &self.source()], arguments].concat())
    }

    fn inspect(&self, profile: &str) -> Run {
        let sandbox = Sandbox::new().file("profile.toml", profile);
        sandbox.run(&["inspect", "--data", &self.source(), "--profile", "profile.toml"], "")
    }
}

/// In a conversation of its own.
fn ask(client: &Client, query: &str) -> Response {
    client.post("/api/v2/conversation/query", json!({"query": query}))
}

/// The ids of the records in the answer.
#[track_caller]
fn found(client: &Client, query: &str) -> Vec<String> {
    crate::harness::item_ids(&ask(client, query).ok()).into_iter().map(str::to_owned).collect()
}

#[track_caller]
fn figure(client: &Client, query: &str) -> Value {
    ask(client, query).ok()["result"]["value"].take()
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in {text}"));
}
