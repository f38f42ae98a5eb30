//! Queries that can be sent again, on another connection.

use sqlx::postgres::{PgArguments, PgRow};
use sqlx::{Connection, Execute, PgConnection, Postgres, SqlStr};

pub type Query = sqlx::query::Query<'static, Postgres, PgArguments>;

pub struct Statement(SqlStr, PgArguments);

impl Statement {
    pub fn of(mut query: Query) -> sqlx::Result<Self> {
        let arguments = query.take_arguments().map_err(sqlx::Error::Encode)?;
        Ok(Self(query.sql(), arguments.unwrap_or_default()))
    }

    async fn fetch(&self, connection: &mut PgConnection) -> sqlx::Result<Vec<PgRow>> {
        sqlx::query_with(self.0.clone(), self.1.clone()).fetch_all(connection).await
    }
}

/// The rows of the last statement. One statement is one round trip, and several are a transaction.
pub async fn run(statements: &[Statement], connection: &mut PgConnection) -> sqlx::Result<Vec<PgRow>> {
    if let [only] = statements {
        return only.fetch(connection).await;
    }
    let (mut transaction, mut rows) = (connection.begin().await?, Vec::new());
    for statement in statements {
        rows = statement.fetch(&mut transaction).await?;
    }
    transaction.commit().await?;
    Ok(rows)
}
