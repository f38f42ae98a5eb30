//! The settings of the corrective loop over documents.

use std::sync::Arc;

use segue_core::search::Reflection;
use segue_ports::WebSearch;

use crate::setting_value::{must_be, switch};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ReflectionSettings(pub Reflection);

impl ReflectionSettings {
    pub const NAMES: [&str; 6] = [
        "reflection_auto_refine",
        "reflection_max_refinement_attempts",
        "reflection_refinement_prompt_template",
        "reflection_auto_clarify",
        "reflection_clarify_with_suggestions",
        "reflection_external_search",
    ];

    /// `name` is one of [`NAMES`](Self::NAMES).
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let switch = || switch(name, text);
        match name.trim_start_matches("reflection_") {
            "auto_refine" => self.0.auto_refine = switch()?,
            "auto_clarify" => self.0.auto_clarify = switch()?,
            "clarify_with_suggestions" => self.0.clarify_with_suggestions = switch()?,
            "external_search" => self.0.external_search = switch()?,
            "refinement_prompt_template" => self.0.template = text.parse()?,
            _ => {
                let attempts = text.parse().ok().filter(|attempts| *attempts <= Reflection::MOST_REFINEMENTS);
                self.0.max_refinement_attempts =
                    attempts.ok_or_else(|| must_be(name, "a whole number from 0 to 3", text))?;
            }
        }
        Ok(())
    }

    /// A service that is merely named is never contacted.
    pub fn web(&self, services: &segue_web::Config) -> Result<Option<Arc<dyn WebSearch>>, String> {
        let lacking =
            "reflection_external_search is on, but none of brave_key, search_mcp_command and search_mcp_url is set";
        self.0.external_search.then(|| services.search()?.ok_or_else(|| lacking.to_owned())).transpose()
    }
}
