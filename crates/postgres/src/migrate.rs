//! Brings a store's tables up to date.

use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Connection, SqlSafeStr};

use crate::{Database, Error};

/// It includes the wait for other replicas, which take turns under an advisory lock.
const DEADLINE: Duration = Duration::from_secs(120);

pub struct Schema {
    /// Where the applied migrations are listed. sqlx's default table may be the application's own.
    pub table: &'static str,
    /// The name and the SQL of each, from version 1.
    pub migrations: &'static [(&'static str, &'static str)],
}

impl Database {
    pub async fn migrate(&self, schema: &Schema) -> Result<(), Error> {
        let migration = |(version, &(name, sql)): (i64, &(&'static str, &'static str))| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        };
        let mut migrator = Migrator::with_migrations((1..).zip(schema.migrations).map(migration).collect());
        migrator.dangerous_set_table_name(schema.table);

        let mut connection = self.with_deadline(DEADLINE).connect().await?;
        let migrate = async move {
            // `run` would make this future one that cannot be sent between threads.
            migrator.run_direct(None, &mut connection, false).await.map_err(|error| match error {
                MigrateError::VersionMissing(version) => self.error(format!(
                    "the database was migrated by a newer release of Segue: {} has version {version}",
                    schema.table
                )),
                MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => self.failure(cause),
                other => self.error(other),
            })?;
            connection.close().await.map_err(|error| self.failure(error))
        };
        self.within(DEADLINE, migrate).await
    }
}
