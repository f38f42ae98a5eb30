//! Hands an email or a meeting invitation to a mail server.

use std::time::Duration;

use lettre::Message;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{SmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::transport::smtp::{Error, SMTP_PORT, SUBMISSION_PORT, SUBMISSIONS_PORT};
use percent_encoding::percent_decode_str;
use segue_core::Action;
use segue_http::{host, is_loopback, quote};
use segue_ports::Delivery;

use crate::config::Sender;
use crate::{Channel, Config, mail};

pub struct Smtp {
    host: String,
    port: u16,
    security: Security,
    /// The user and the password.
    login: Option<(String, String)>,
    sender: Sender,
    timeout: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Security {
    Tls,
    StartTls,
    Off,
}

impl Smtp {
    pub fn new(config: &Config) -> Result<Self, String> {
        let url = config.url("smtp_url", ["smtp", "smtps"])?;
        config.sender.address.as_ref().ok_or("sender_address is not set")?;
        let (security, usual_port) = match (url.scheme(), url.query()) {
            ("smtps", None) => (Security::Tls, SUBMISSIONS_PORT),
            ("smtp", None) if is_loopback(&url) => (Security::Off, SMTP_PORT),
            ("smtp", None | Some("tls=required")) => (Security::StartTls, SUBMISSION_PORT),
            ("smtp", Some("tls=off")) => (Security::Off, SMTP_PORT),
            _ => {
                return Err(
                    "an smtp:// URL may end in ?tls=required or ?tls=off, and an smtps:// one in neither".to_owned()
                );
            }
        };
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let login = url.password().map(|password| (decoded(url.username()), decoded(password)));
        if login.is_some() && security == Security::Off && !is_loopback(&url) {
            return Err("smtp_url has a password, which is never sent without TLS".to_owned());
        }
        let (host, port) = (host(&url).to_owned(), url.port().unwrap_or(usual_port));
        Ok(Self { host, port, security, login, sender: config.sender.clone(), timeout: config.timeout })
    }

    fn connect(&self) -> Result<SmtpConnection, Error> {
        let tls = |wanted| (self.security == wanted).then(|| TlsParameters::new(self.host.clone())).transpose();
        let (server, hello) = ((self.host.as_str(), self.port), ClientId::default());
        let mut connection =
            SmtpConnection::connect(server, Some(self.timeout), &hello, tls(Security::Tls)?.as_ref(), None)?;
        if let Some(tls) = tls(Security::StartTls)? {
            connection.starttls(&tls, &hello)?;
        }
        if let Some((user, password)) = self.login.clone() {
            connection.auth(DEFAULT_MECHANISMS, &Credentials::new(user, password))?;
        }
        Ok(connection)
    }

    fn send(&self, message: &Message) -> Delivery {
        let password = self.login.as_ref().map_or("", |(_, password)| password);
        let cause = |error: Error| quote(&error.to_string(), &[password]);
        let mut connection = match self.connect() {
            Ok(connection) => connection,
            Err(error) => return Delivery::Failed(format!("the mail server could not be used ({})", cause(error))),
        };
        let outcome = connection.send(message.envelope(), &message.formatted());
        connection.abort();
        match outcome {
            Ok(_) => Delivery::Sent("accepted by the mail server".to_owned()),
            Err(error) if error.status().is_some() || error.is_client() => {
                Delivery::Failed(format!("the mail server refused it ({})", cause(error)))
            }
            Err(error) => Delivery::Unknown(format!("the mail server stopped answering ({})", cause(error))),
        }
    }
}

impl Channel for Smtp {
    fn promise(&self) -> &'static str {
        "sent by e-mail"
    }

    fn deliver(&self, action: &Action) -> Delivery {
        mail::for_sending(action, &self.sender).map_or_else(Delivery::Failed, |message| self.send(&message))
    }
}
