use axum::Router;
use axum::http::StatusCode;
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{Modify, OpenApi};
use utoipa_swagger_ui::{Config, SwaggerUi};

use crate::openai;
use crate::problem::{self, Problem};
use crate::routes::{conversation, data, resolution, search, sessions, status};

const DOCUMENT: &str = "/openapi.json";

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Segue",
        description = "Requests take two-word keys in both snake_case and camelCase. Enumerations may grow, and \
                       `trace`, `rule` and the wording of `reply` may change in any release.",
    ),
    paths(
        conversation::query,
        conversation::action,
        conversation::context,
        conversation::history,
        conversation::reset,
        conversation::filters,
        data::describe,
        resolution::resolve,
        search::search,
        sessions::export,
        sessions::restore,
        sessions::erase,
        sessions::append,
        openai::complete,
        openai::models,
        openai::model,
        status::health,
        status::ready,
        status::metrics,
    ),
    tags(
        (name = "conversation", description = "Segue holds the data, and answers"),
        (name = "resolution", description = "You hold the data, and Segue says what a follow-up means"),
        (name = "sessions", description = "The sessions behind both"),
        (name = "openai", description = "For OpenAI's clients"),
        (name = "status", description = "Probes and metrics"),
    ),
    components(schemas(Problem)),
    security((), ("api_key" = [])),
    modifiers(&FailsWithProblems, &TakesBearerKeys),
)]
struct Api;

/// Every operation fails in the same way, so that is said once.
struct FailsWithProblems;

struct TakesBearerKeys;

pub fn routes() -> Router {
    // By default the page sends the document's address to a validator on the internet.
    let config = Config::new([DOCUMENT]).validator_url("none");
    let page = SwaggerUi::new("/docs").url(DOCUMENT, Api::openapi()).config(config);
    Router::from(page).layer(map_response(explain_missing_file))
}

/// The page's own handler answers a missing file with a bare status.
async fn explain_missing_file(response: Response) -> Response {
    if response.status() == StatusCode::NOT_FOUND { Problem::not_found().into_response() } else { response }
}

impl Modify for TakesBearerKeys {
    fn modify(&self, api: &mut utoipa::openapi::OpenApi) {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        api.components.get_or_insert_default().add_security_scheme("api_key", bearer);
    }
}

impl Modify for FailsWithProblems {
    fn modify(&self, api: &mut utoipa::openapi::OpenApi) {
        let failure = ResponseBuilder::new()
            .description("A failure, told apart by its `code`")
            .content(problem::CONTENT_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))))
            .build();
        let paths = api.paths.paths.values_mut();
        for operation in
            paths.flat_map(|path| [&mut path.get, &mut path.post, &mut path.put, &mut path.delete]).flatten()
        {
            operation.responses.responses.insert("default".to_owned(), failure.clone().into());
        }
    }
}
