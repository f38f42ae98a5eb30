//! A PostgreSQL cluster in a temporary folder, made with the programs on the `PATH`.

use std::fs;
use std::net::TcpListener;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use tempfile::TempDir;

use crate::programs::{command_in, disown_if_root, run};

const USER: &str = "segue";

/// Another process may take a free port before the server does.
const TRIES: usize = 5;

/// It is stopped and erased when dropped.
#[derive(Debug)]
pub struct Postgres {
    folder: TempDir,
    port: u16,
    databases: AtomicU32,
}

impl Postgres {
    /// It is in every URL, so a test can look for it where it must not be.
    pub const PASSWORD: &str = "hush-4711-hush";

    pub fn start() -> Self {
        let folder = tempfile::Builder::new().prefix("segue-postgres-").tempdir().unwrap();
        fs::write(folder.path().join("password"), Self::PASSWORD).unwrap();
        disown_if_root(folder.path());
        disown_if_root(&folder.path().join("password"));
        let mut initdb = command_in(folder.path(), "initdb");
        initdb.args(["--pgdata=data", "--encoding=UTF8", "--locale=C", "--no-sync"]);
        run(initdb.args(["--auth=password", "--pwfile=password", "--username", USER])).unwrap();

        let mut server = Self { folder, port: 0, databases: AtomicU32::new(0) };
        for _ in 0..TRIES {
            server.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            if server.launch().is_ok() {
                return server;
            }
        }
        panic!("PostgreSQL did not start:\n{}", server.log());
    }

    /// Of the database that every cluster has.
    pub fn url(&self) -> String {
        self.url_of("postgres")
    }

    /// As it is in every URL.
    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    /// Makes an empty database, and gives its URL.
    pub fn new_database(&self) -> String {
        let name = format!("test_{}", self.databases.fetch_add(1, Ordering::Relaxed));
        self.execute(&self.url(), &format!("CREATE DATABASE {name}"));
        self.url_of(&name)
    }

    /// Runs a script, and gives the rows that it selects: one a line, with `|` between the values.
    pub fn execute(&self, url: &str, sql: &str) -> String {
        let script = tempfile::NamedTempFile::new().unwrap();
        fs::write(&script, sql).unwrap();
        let mut psql = Command::new("psql");
        psql.env("PGCLIENTENCODING", "UTF8").args(["--no-psqlrc", "--quiet", "--no-align", "--tuples-only"]);
        run(psql.args(["--set=ON_ERROR_STOP=1", "--dbname", url, "--file"]).arg(script.path())).unwrap()
    }

    /// Ends every connection, and keeps the data. A server that is not running stays so.
    pub fn stop(&self) {
        if self.control(&["status"]).is_ok() {
            self.control(&["stop", "--mode=fast"]).unwrap();
        }
    }

    /// Starts it again on the same port, whether or not it is running.
    pub fn restart(&self) {
        self.stop();
        self.launch().unwrap_or_else(|error| panic!("{error}\n{}", self.log()));
    }

    fn url_of(&self, database: &str) -> String {
        format!("postgres://{USER}:{}@{}/{database}", Self::PASSWORD, self.address())
    }

    fn launch(&self) -> Result<String, String> {
        let options = format!("-h 127.0.0.1 -p {} -c unix_socket_directories= -c fsync=off", self.port);
        self.control(&["start", "--log=log", "--options", &options])
    }

    fn control(&self, arguments: &[&str]) -> Result<String, String> {
        run(command_in(self.folder.path(), "pg_ctl").args(["--pgdata=data", "--wait"]).args(arguments))
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.control(&["stop", "--mode=immediate"]).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs PostgreSQL"]
    fn keeps_its_databases_apart_and_across_a_restart() {
        let server = Postgres::start();
        let (one, other) = (server.new_database(), server.new_database());
        server.execute(&one, "CREATE TABLE trees AS SELECT 'chêne' AS name, 30 AS height");
        server.stop();
        server.restart();
        assert_eq!(server.execute(&one, "SELECT * FROM trees"), "chêne|30");
        assert_eq!(server.execute(&other, "SELECT to_regclass('trees') IS NULL"), "t");
    }
}
