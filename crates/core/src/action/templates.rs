//! The wording of drafts: built-in templates for each type and purpose, which a user's file may override.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use minijinja::{Environment, UndefinedBehavior};
use serde::{Deserialize, Serialize};

use super::preview::one_line;
use super::{ActionType, Purpose};

/// The user's own templates. Whatever they lack comes from the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Templates {
    own: Option<Environment<'static>>,
}

/// What a template may use.
#[derive(Debug, Default, Serialize)]
pub(super) struct Variables {
    pub name: Option<String>,
    pub recipients: Vec<String>,
    pub target: Option<String>,
    pub record: BTreeMap<String, String>,
    pub topic: Option<String>,
    pub occasion: Option<String>,
    pub facts: Vec<String>,
    pub sentences: Vec<String>,
    pub when: Option<String>,
    pub urgent: bool,
    pub sender: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    subject: Option<String>,
    body: Option<String>,
}

const VARIABLES: [&str; 11] =
    ["name", "recipients", "target", "record", "topic", "occasion", "facts", "sentences", "when", "urgent", "sender"];

static BUILT_IN: LazyLock<Environment> = LazyLock::new(|| {
    compile(include_str!("../../templates.toml")).unwrap_or_else(|error| panic!("the built-in templates: {error}"))
});

impl Templates {
    /// Reads TOML with a `subject`, a `body` or both under headings such as `[email.reminder]`.
    pub fn parse(toml: &str) -> Result<Self, String> {
        compile(toml).map(|own| Self { own: Some(own) })
    }

    /// The subject and the body.
    pub(super) fn render(&self, of: (ActionType, Purpose), variables: &Variables) -> Result<(String, String), String> {
        let part = |part: &str| {
            let names = [of.1, Purpose::Custom].map(|purpose| format!("{}.{}.{part}", of.0.name(), purpose.name()));
            let own = self.own.iter().filter_map(|own| own.get_template(&names[0]).ok());
            let template = own.chain(names.iter().filter_map(|name| BUILT_IN.get_template(name).ok())).next();
            template.map_or(Ok(String::new()), |template| template.render(variables).map_err(|error| error.to_string()))
        };
        Ok((one_line(&part("subject")?), tidy(&part("body")?)))
    }
}

fn compile(toml: &str) -> Result<Environment<'static>, String> {
    let file: BTreeMap<String, BTreeMap<String, Entry>> =
        toml::from_str(toml).map_err(|error| error.to_string().trim_end().to_owned())?;
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_formatter(|out, state, value| match value.is_none() {
        true => Ok(()),
        false => minijinja::escape_formatter(out, state, value),
    });
    templates.add_filter("sentence_case", |text: &str| crate::english::capitalised(text));
    for (action_type, entries) in file {
        for (purpose, Entry { subject, body }) in entries {
            let heading = format!("{action_type}.{purpose}");
            if ActionType::named(&action_type).is_none() || Purpose::named(&purpose).is_none() {
                return Err(format!(
                    "[{heading}] must be email, task, meeting or message, then follow_up, reminder, status_update or custom"
                ));
            }
            for (part, source) in [("subject", subject), ("body", body)] {
                source.map_or(Ok(()), |source| add(&mut templates, format!("{heading}.{part}"), source))?;
            }
        }
    }
    Ok(templates)
}

fn add(templates: &mut Environment<'static>, name: String, source: String) -> Result<(), String> {
    templates.add_template_owned(name.clone(), source).map_err(|error| error.to_string())?;
    let used = templates.get_template(&name).map_err(|error| error.to_string())?.undeclared_variables(false);
    let is_known =
        |used: &String| VARIABLES.contains(&used.as_str()) || templates.globals().any(|(own, _)| own == used);
    match used.iter().filter(|used| !is_known(used)).min() {
        Some(unknown) => Err(format!("{name} uses \"{unknown}\"; the variables are {}", VARIABLES.join(", "))),
        None => Ok(()),
    }
}

/// A part that is missing leaves no gap, so templates need no conditions for their blank lines.
fn tidy(body: &str) -> String {
    let plain = body.replace(|c: char| c.is_control() && c != '\n', " ");
    let mut lines: Vec<_> = plain.lines().map(str::trim_end).collect();
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.join("\n").trim().to_owned()
}
