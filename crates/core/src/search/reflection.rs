//! The switches of the corrective loop.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reflection {
    pub auto_refine: bool,
    pub max_refinement_attempts: usize,
    pub template: Template,
    pub auto_clarify: bool,
    pub clarify_with_suggestions: bool,
    pub external_search: bool,
}

/// What one request changes.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub auto_refine: Option<bool>,
    pub max_refinement_attempts: Option<usize>,
    pub template: Option<String>,
    pub auto_clarify: Option<bool>,
    pub clarify_with_suggestions: Option<bool>,
    pub external_search: Option<bool>,
}

/// How an LLM is asked for a better query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Default,
    Expand,
    Simplify,
    Technical,
}

impl Default for Reflection {
    fn default() -> Self {
        Self {
            auto_refine: true,
            max_refinement_attempts: Self::MOST_REFINEMENTS,
            template: Template::Default,
            auto_clarify: true,
            clarify_with_suggestions: true,
            external_search: false,
        }
    }
}

impl Reflection {
    pub const MOST_REFINEMENTS: usize = 3;

    /// A request can turn the external search off, but not on, and cannot lift the cap.
    pub fn with(self, overrides: &Overrides) -> Result<Self, String> {
        let attempts = overrides.max_refinement_attempts.unwrap_or(self.max_refinement_attempts);
        Ok(Self {
            auto_refine: overrides.auto_refine.unwrap_or(self.auto_refine),
            max_refinement_attempts: attempts.min(Self::MOST_REFINEMENTS),
            template: overrides.template.as_deref().map_or(Ok(self.template), str::parse)?,
            auto_clarify: overrides.auto_clarify.unwrap_or(self.auto_clarify),
            clarify_with_suggestions: overrides.clarify_with_suggestions.unwrap_or(self.clarify_with_suggestions),
            external_search: self.external_search && overrides.external_search != Some(false),
        })
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "default" => Ok(Self::Default),
            "expand" => Ok(Self::Expand),
            "simplify" => Ok(Self::Simplify),
            "technical" => Ok(Self::Technical),
            _ => Err("the refinement prompt template must be default, expand, simplify or technical".to_owned()),
        }
    }
}
