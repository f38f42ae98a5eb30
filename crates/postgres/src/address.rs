//! Where the server is, kept apart from how to get in.

use std::fmt;

use percent_encoding::percent_decode_str;
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use url::{Position, Url};

use crate::Error;

#[derive(Clone)]
pub struct Address {
    pub options: PgConnectOptions,
    passwords: Vec<String>,
}

impl Address {
    pub fn parse(url: &str) -> Result<Self, Error> {
        let must = |rule: &str| Error(format!("the database's URL must {rule}"));
        // With a bare `/`, `?` or `#` in it, a password is taken for the host and the database, which errors name.
        let url = Url::parse(url).ok().filter(|url| !url[Position::BeforePath..].contains('@'));
        let url = url.filter(|url| ["postgres", "postgresql"].contains(&url.scheme()) && url.has_authority());
        let url = url.ok_or_else(|| {
            must("look like postgres://user:password@host/database, with any other / ? # or @ percent-encoded")
        })?;
        // sqlx logs the value of a parameter that it does not know.
        if url.query_pairs().any(|(name, _)| name != "password" && name.to_lowercase().contains("password")) {
            return Err(must("have no parameter for a password but \"password\""));
        }

        let in_authority = url.password().map(|password| percent_decode_str(password).decode_utf8_lossy());
        let in_query = url.query_pairs().filter(|(name, _)| name == "password").map(|(_, password)| password);
        let passwords = in_query.chain(in_authority).filter(|it| !it.is_empty()).map(String::from).collect();
        let mut address = Self { options: PgConnectOptions::new_without_pgpass(), passwords };
        let options = PgConnectOptions::from_url(&url);
        let options = options.map_err(|error| Error(format!("the database's URL: {}", address.hide(error))))?;
        let name = options.get_application_name().unwrap_or("segue").to_owned();
        address.options = options.application_name(&name).disable_statement_logging();
        Ok(address)
    }

    pub fn error(&self, cause: impl ToString) -> Error {
        Error(format!("{self:?}: {}", self.hide(cause)))
    }

    pub fn hide(&self, said: impl ToString) -> String {
        self.passwords.iter().fold(said.to_string(), |said, password| said.replace(password, "…"))
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = &self.options;
        let host = options.get_socket().map_or(options.get_host().to_owned(), |path| path.display().to_string());
        write!(f, "PostgreSQL at {host}:{}", options.get_port())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_url_is_refused_without_its_password() {
        for url in [
            "",
            "postgres:hush",
            "mysql://ann:hush@db/app",
            "host=db password=hush",
            "postgres://ann:12/hush@db/app",
            "postgres://ann:12?hush@db/app",
            "postgres://ann:#hush@db/app",
            "postgres://ann:hush@db:port/app",
            "postgres://ann:hush@db/app?sslmode=hush",
            "postgres://ann@db/app?sslpassword=hush",
        ] {
            let error = Address::parse(url).unwrap_err().to_string();
            assert!(error.starts_with("the database's URL") && !error.contains("hush"), "{url}: {error}");
        }
    }

    #[test]
    fn an_error_names_the_server_and_hides_the_password() {
        for url in ["postgres://ann:hu%2Fsh@db:6000/app", "postgresql://db:6000/app?password=hu/sh"] {
            let error = Address::parse(url).unwrap().error("hu/sh is wrong");
            assert_eq!(error.to_string(), "PostgreSQL at db:6000: … is wrong");
        }
    }
}
