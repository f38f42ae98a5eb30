use segue::Request;
use serde::Deserialize;
use utoipa::ToSchema;

/// What this request changes of the settings. All but `llm` concern documents.
#[derive(Deserialize, ToSchema)]
pub struct Options {
    /// False keeps a configured LLM out of this request.
    llm: Option<bool>,
    #[serde(alias = "autoRefine")]
    auto_refine: Option<bool>,
    /// More than 3 counts as 3.
    #[serde(alias = "maxRefinementAttempts")]
    max_refinement_attempts: Option<usize>,
    /// `default`, `expand`, `simplify` or `technical`.
    #[serde(alias = "refinementPromptTemplate")]
    refinement_prompt_template: Option<String>,
    #[serde(alias = "autoClarify")]
    auto_clarify: Option<bool>,
    #[serde(alias = "clarifyWithSuggestions")]
    clarify_with_suggestions: Option<bool>,
    /// A request can only turn it off.
    #[serde(alias = "externalSearch")]
    external_search: Option<bool>,
}

impl Options {
    pub fn apply(&self, request: Request) -> Request {
        let request = self.llm.into_iter().fold(request, Request::llm);
        let request = self.auto_refine.into_iter().fold(request, Request::auto_refine);
        let request = self.max_refinement_attempts.into_iter().fold(request, Request::max_refinement_attempts);
        let request = self.refinement_prompt_template.iter().fold(request, Request::refinement_prompt_template);
        let request = self.auto_clarify.into_iter().fold(request, Request::auto_clarify);
        let request = self.clarify_with_suggestions.into_iter().fold(request, Request::clarify_with_suggestions);
        self.external_search.into_iter().fold(request, Request::external_search)
    }
}
