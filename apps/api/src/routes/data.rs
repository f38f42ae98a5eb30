use axum::Json;

use crate::extract::Caller;
use crate::wire::DataDescription;

/// Describe the data
#[utoipa::path(
    get, path = "/api/v2/data", tag = "conversation",
    responses((status = OK, description = "The tables, the documents and things to say", body = DataDescription)),
)]
pub async fn describe(Caller(segue): Caller) -> Json<DataDescription> {
    Json(DataDescription::from(&segue))
}
