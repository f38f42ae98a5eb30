use std::env;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use segue_core::Policy;
use segue_core::config::{self, Item};

use crate::access::Access;
use crate::reflection::ReflectionSettings;
use crate::setting_value::{count, duration, must_be};
use crate::storage::StorageSettings;
use crate::{Error, ErrorCode, Serving, text_file};

const DEFAULT_FILE: &str = "segue.toml";
const OWN_NAMES: [&str; 15] = [
    "state_dir",
    "session_ttl",
    "history_turns",
    "comparative_step",
    "graph_radius",
    "accept_confidence",
    "min_confidence",
    "listen",
    "embedding_model",
    "cache_dir",
    "templates",
    "api_keys",
    "scopes",
    "max_sessions",
    "query_timeout",
];
const SWITCHES: [&str; 2] = ["allow_unauthenticated", "log_requests"];
const LISTS: [&str; 4] = ["api_keys", "scopes", "allowed_hosts", "cors_origins"];
const DEFAULT_MODEL: &str = "all-MiniLM-L6-v2";

/// How Segue is set up. Each value is checked when it is set, and a dispatcher's by [`build`](crate::Builder::build).
///
/// | Name | Default | Takes |
/// |---|---|---|
/// | `state_dir` | `segue` in the platform's data folder | a path |
/// | `database_url` | none | a `postgres://` URL; sessions are then kept there, and not under `state_dir` |
/// | `document_store` | `embedded` | that, `postgres` for the database at `database_url`, or `qdrant` |
/// | `document_collection` | one for each set of paths | the name of the documents in those two stores |
/// | `qdrant_url`, `qdrant_key` | none | Qdrant's REST API |
/// | `session_ttl` | `24h` | a duration such as `30m` or `7d`, or a number of seconds |
/// | `history_turns` | `20` | 10 to 200 |
/// | `comparative_step` | `0.1` | a number between 0 and 1 |
/// | `graph_radius` | `1` | 1 or 2 |
/// | `accept_confidence` | `0.8` | 0 to 1: from here a local result stands, and under it the LLM is asked |
/// | `min_confidence` | `0.5` | 0 to 1: under it a rewrite of free text gives way to the original |
/// | `listen` | `127.0.0.1:8080` | an IP address and a port |
/// | `api_keys` | none | `owner:key` pairs, parted by commas |
/// | `scopes` | none | `owner:column=value` limits, parted by commas; in a file, also `[scopes.OWNER]` sections |
/// | `max_sessions` | `1000000` | how many sessions each owner may store |
/// | `query_timeout` | `5s` | how long a statement may take in a live database |
/// | `allow_unauthenticated`, `allowed_hosts`, `cors_origins`, `max_body_bytes`, `max_history_messages`, `max_concurrent_requests`, `rate_limit`, `request_timeout`, `shutdown_grace`, `log_format`, `log_requests` | | see [`Serving`] |
/// | `embedding_model` | `all-MiniLM-L6-v2` | that, a folder, or `off`; used with the `models` feature |
/// | `cache_dir` | `segue` in the platform's cache folder | a path |
/// | `templates` | none | a TOML file that overrides the wording of drafts |
/// | `sender_name`, `sender_address` | none | who drafts are from |
/// | `email_dispatcher`, `meeting_dispatcher` | `outbox` | that, `smtp` or `webhook` |
/// | `task_dispatcher` | `outbox` | that, `asana` or `webhook` |
/// | `message_dispatcher` | `outbox` | that, `slack` or `webhook` |
/// | `dispatch_timeout` | `15s` | a duration up to `10m` |
/// | `smtp_url`, `slack_webhook_url`, `webhook_url`, `webhook_secret` | none | what those services are reached with |
/// | `asana_token`, `asana_project`, `asana_workspace`, `asana_url` | none | the same for Asana |
/// | `llm_model`, `llm_url`, `llm_key` | none | the LLM; naming a model turns it on |
/// | `llm_provider` | `openai` | that, for any compatible server, or `anthropic` |
/// | `llm_deadline`, `llm_temperature` | `5s`, `0.1` | a duration; 0 to 2, or `off` |
/// | `llm_max_tokens`, `llm_max_tokens_field` | `4096`, `auto` | a count; `max_tokens` or `max_completion_tokens` |
/// | `embedding_name`, `embedding_url`, `embedding_key`, `embedding_prefix` | none | an embedding model behind an API |
/// | `reflection_auto_refine`, `reflection_auto_clarify`, `reflection_clarify_with_suggestions` | `true` | true or false |
/// | `reflection_max_refinement_attempts` | `3` | 0 to 3 |
/// | `reflection_refinement_prompt_template` | `default` | that, `expand`, `simplify` or `technical` |
/// | `reflection_external_search` | `false` | true or false; it needs one of the two services below |
/// | `brave_key`, `brave_url` | none | the Brave Search API |
/// | `search_mcp_command`, `search_mcp_url`, `search_mcp_key`, `search_mcp_tool` | none | an MCP server's search tool |
/// | `search_deadline` | `5s` | a duration |
///
/// ```
/// let settings = segue::Settings::default().with("session_ttl", "2h")?;
/// assert_eq!(settings.session_ttl().as_secs(), 7200);
/// assert!(settings.with("history_turns", "3").is_err());
/// # Ok::<(), segue::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    state_dir: PathBuf,
    session_ttl: Duration,
    listen: SocketAddr,
    cache_dir: PathBuf,
    pub(crate) embedding_model: EmbeddingModel,
    pub(crate) policy: Policy,
    serving: Serving,
    pub(crate) access: Access,
    pub(crate) max_sessions: usize,
    pub(crate) query_timeout: Duration,
    pub(crate) templates: Option<PathBuf>,
    pub(crate) storage: StorageSettings,
    pub(crate) dispatch: segue_dispatch::Config,
    pub(crate) remote: segue_llm::Config,
    pub(crate) reflection: ReflectionSettings,
    pub(crate) web: segue_web::Config,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EmbeddingModel {
    Default,
    Folder(PathBuf),
    Off,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            state_dir: dirs::data_dir().map_or_else(|| ".segue".into(), |data| data.join("segue")),
            session_ttl: Duration::from_secs(24 * 60 * 60),
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            cache_dir: dirs::cache_dir().map_or_else(|| ".segue".into(), |cache| cache.join("segue")),
            embedding_model: EmbeddingModel::Default,
            policy: Policy::default(),
            serving: Serving::default(),
            access: Access::default(),
            max_sessions: 1_000_000,
            query_timeout: Duration::from_secs(5),
            templates: None,
            storage: StorageSettings::default(),
            dispatch: segue_dispatch::Config::default(),
            remote: segue_llm::Config::default(),
            reflection: ReflectionSettings::default(),
            web: segue_web::Config::default(),
        }
    }
}

impl Settings {
    /// The `SEGUE_*` variables, over `segue.toml` if the working directory has one, over the defaults.
    pub fn load() -> Result<Self, Error> {
        if Path::new(DEFAULT_FILE).exists() { Self::load_from(DEFAULT_FILE) } else { Self::default().with_variables() }
    }

    /// The `SEGUE_*` variables, over this TOML file, over the defaults.
    pub fn load_from(file: impl AsRef<Path>) -> Result<Self, Error> {
        let file = file.as_ref();
        let settings = text_file::read(file).and_then(|text| Self::parse(&text));
        settings.map_err(|problem| invalid(format!("{}: {problem}", file.display())))?.with_variables()
    }

    /// Changes one setting. The value is written as it would be in a variable or a flag.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self, Error> {
        self.set(name, value).map_err(invalid)?;
        Ok(self)
    }

    /// Changes the folder that sessions are kept in.
    pub fn with_state_dir(self, state_dir: impl Into<PathBuf>) -> Self {
        Self { state_dir: state_dir.into(), ..self }
    }

    /// The folder that sessions, indexes and the outbox are kept in.
    pub fn state_dir(&self) -> &Path {
        &self.state_dir
    }

    /// The folder that downloaded models and passages' vectors are kept in.
    pub fn cache_dir(&self) -> &Path {
        &self.cache_dir
    }

    /// How long a session may be idle before it expires.
    pub fn session_ttl(&self) -> Duration {
        self.session_ttl
    }

    /// How many turns a conversation remembers.
    pub fn history_turns(&self) -> usize {
        self.policy.history_turns
    }

    /// How far a comparative tightens an active bound, as a share of it.
    pub fn comparative_step(&self) -> f64 {
        self.policy.comparative_step
    }

    /// How many relations the graph context follows from a salient record.
    pub fn graph_radius(&self) -> usize {
        self.policy.graph_radius
    }

    /// From this confidence a local result stands.
    pub fn accept_confidence(&self) -> f64 {
        self.policy.accept_confidence
    }

    /// Where `segue serve` listens.
    pub fn listen(&self) -> SocketAddr {
        self.listen
    }

    /// The rest of what `segue serve` reads.
    pub fn serving(&self) -> &Serving {
        &self.serving
    }

    /// The owner of each API key. With none, everyone is one anonymous owner.
    pub fn owners(&self) -> impl Iterator<Item = &str> {
        self.access.owners()
    }

    /// The owner whose API key this is.
    pub fn owner_of(&self, key: &str) -> Option<&str> {
        self.access.owner_of(key)
    }

    /// The owners who see only a part of the records.
    pub fn scoped_owners(&self) -> impl Iterator<Item = &str> {
        self.access.scopes.keys().map(String::as_str)
    }

    fn parse(toml: &str) -> Result<Self, String> {
        let mut settings = Self::default();
        for entry in config::entries(toml).map_err(|fault| fault.to_string())? {
            let name = entry.key.as_str();
            let set = match (&entry.item, entry.item.text()) {
                (_, Some(text)) => settings.set(name, text),
                (Item::Switch(switch), _) if SWITCHES.contains(&name) || ReflectionSettings::NAMES.contains(&name) => {
                    settings.set(name, &switch.to_string())
                }
                (Item::List(items), _) if LISTS.contains(&name) => {
                    let texts: Option<Vec<_>> = items.iter().map(Item::text).collect();
                    let texts = texts.ok_or_else(|| format!("{name} must be a list of texts in quotes"));
                    texts.and_then(|texts| settings.set(name, &texts.join(",")))
                }
                (Item::Section(owners), _) if name == "scopes" => settings.access.read_scopes(owners),
                _ if names().all(|known| known != name) => Err(unknown(name)),
                (other, _) => Err(format!("{name} must be text or a number, not of type {}", other.type_name())),
            };
            set.map_err(|problem| entry.fault(problem).to_string())?;
        }
        Ok(settings)
    }

    /// An empty variable counts as unset. `REFLECTION_*` is read without the prefix too, and yields to the longer name.
    fn with_variables(mut self) -> Result<Self, Error> {
        let bare = ReflectionSettings::NAMES.into_iter().map(|name| (name, ""));
        for (name, prefix) in bare.chain(names().map(|name| (name, "SEGUE_"))) {
            let variable = format!("{prefix}{}", name.to_uppercase());
            let Some(value) = env::var_os(&variable).filter(|value| !value.is_empty()) else { continue };
            let outcome = value.to_str().ok_or_else(|| "not UTF-8".to_owned()).and_then(|value| self.set(name, value));
            outcome.map_err(|problem| invalid(format!("{variable}: {problem}")))?;
        }
        Ok(self)
    }

    fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let must_be = |wanted: &str| must_be(name, wanted, text);
        match name {
            "state_dir" | "cache_dir" | "templates" if text.is_empty() => return Err(must_be("a path")),
            "state_dir" => self.state_dir = text.into(),
            "cache_dir" => self.cache_dir = text.into(),
            "templates" => self.templates = Some(text.into()),
            "embedding_model" => {
                self.embedding_model = match text {
                    "" => return Err(must_be(&format!("{DEFAULT_MODEL}, a folder or off"))),
                    "off" => EmbeddingModel::Off,
                    DEFAULT_MODEL => EmbeddingModel::Default,
                    folder => EmbeddingModel::Folder(folder.into()),
                }
            }
            "session_ttl" => self.session_ttl = duration(name, text)?,
            "query_timeout" => self.query_timeout = duration(name, text)?,
            "max_sessions" => self.max_sessions = count(name, text)?,
            "api_keys" => self.access.set_keys(text)?,
            "scopes" => self.access.set_scopes(text)?,
            "history_turns" => {
                let turns = text.parse().ok().filter(|turns| (10..=200).contains(turns));
                self.policy.history_turns = turns.ok_or_else(|| must_be("a whole number from 10 to 200"))?;
            }
            "comparative_step" => {
                let step = text.parse().ok().filter(|&step| step > 0.0 && step < 1.0);
                self.policy.comparative_step = step.ok_or_else(|| must_be("a number between 0 and 1"))?;
            }
            "graph_radius" => {
                let radius = text.parse().ok().filter(|radius| (1..=2).contains(radius));
                self.policy.graph_radius = radius.ok_or_else(|| must_be("1 or 2"))?;
            }
            "accept_confidence" => {
                self.policy.accept_confidence = chance(text).ok_or_else(|| must_be("from 0 to 1"))?
            }
            "min_confidence" => self.policy.min_confidence = chance(text).ok_or_else(|| must_be("from 0 to 1"))?,
            "listen" => {
                let address = text.replacen("localhost:", "127.0.0.1:", 1).parse();
                self.listen = address.map_err(|_| must_be("an address and a port such as 127.0.0.1:8080"))?;
            }
            _ if ReflectionSettings::NAMES.contains(&name) => self.reflection.set(name, text)?,
            _ if StorageSettings::NAMES.contains(&name) => self.storage.set(name, text)?,
            _ if Serving::NAMES.contains(&name) => self.serving.set(name, text)?,
            _ if segue_web::Config::names().any(|known| known == name) => self.web.set(name, text)?,
            _ if segue_llm::Config::names().any(|known| known == name) => self.remote.set(name, text)?,
            _ if names().any(|known| known == name) => self.dispatch.set(name, text)?,
            _ => return Err(unknown(name)),
        }
        Ok(())
    }
}

fn chance(text: &str) -> Option<f64> {
    text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance))
}

fn names() -> impl Iterator<Item = &'static str> {
    let services = segue_dispatch::Config::names().chain(segue_llm::Config::names()).chain(segue_web::Config::names());
    OWN_NAMES
        .into_iter()
        .chain(Serving::NAMES)
        .chain(ReflectionSettings::NAMES)
        .chain(StorageSettings::NAMES)
        .chain(services)
}

fn unknown(name: &str) -> String {
    config::unknown("setting", name, names())
}

fn invalid(problem: String) -> Error {
    Error::new(ErrorCode::InvalidSettings, problem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_gives_each_setting() {
        let file =
            "state_dir = 'here'\nsession_ttl = 90\nhistory_turns = 12\ncomparative_step = 0.25\nlisten = 'localhost:1'";
        let settings = Settings::parse(file).unwrap();
        assert_eq!(settings.state_dir(), Path::new("here"));
        assert_eq!(settings.session_ttl(), Duration::from_secs(90));
        assert_eq!((settings.history_turns(), settings.comparative_step()), (12, 0.25));
        assert_eq!(settings.listen().to_string(), "127.0.0.1:1");
    }

    #[test]
    fn a_secret_is_in_no_error_and_no_debug_output() {
        assert!(!Settings::parse("asana_token = 'hush").unwrap_err().contains("hush"));
        assert!(!format!("{:?}", Settings::parse("asana_token = 'hush'").unwrap()).contains("hush"));
    }

    #[test]
    fn a_bad_file_says_what_is_wrong() {
        for (file, cause) in [
            ("\nsesion_ttl = '1h'", "line 2: there is no setting named \"sesion_ttl\"; did you mean \"session_ttl\"?"),
            ("SEGUE_LISTEN = 'x'", "did you mean \"listen\"?"),
            ("state_dir = \"C:\\Users\"", "single quotes"),
            ("state_dir = “here”", "straight quotes"),
            ("[server]\nport = 1", "no setting named \"server\""),
            ("session_ttl = 'soon'", "a duration"),
            ("session_ttl = 0", "a duration"),
            ("history_turns = 9", "from 10"),
            ("history_turns = true", "boolean"),
            ("comparative_step = nan", "between 0 and 1"),
            ("graph_radius = 3", "1 or 2"),
            ("min_confidence = 50", "from 0 to 1"),
            ("llm_provider = 'other'", "anthropic"),
            ("listen = '8080'", "an address and a port"),
            ("task_dispatcher = 'smtp'", "outbox, asana or webhook"),
            ("sender_address = 'me'", "an e-mail address"),
            ("\nlisten", "line 2"),
        ] {
            let problem = Settings::parse(file).unwrap_err();
            assert!(problem.contains(cause), "{file}: {problem}");
        }
    }
}
