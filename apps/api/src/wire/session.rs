use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// An exported session. Restoring reads only its `snapshot`.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SessionDocument {
    #[serde(default)]
    session_id: String,
    /// A versioned document. Treat it as opaque.
    #[schema(value_type = Object)]
    pub snapshot: Value,
    #[serde(default)]
    warnings: Vec<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Restored {
    pub session_id: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Erased {
    pub session_id: String,
    /// Whether there was a session to erase.
    pub erased: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Appended {
    pub session_id: String,
    /// How many messages the request held.
    pub appended: usize,
}

impl SessionDocument {
    pub fn new(session_id: &str, export: &segue::Export) -> Self {
        Self {
            session_id: session_id.into(),
            snapshot: export.snapshot().clone(),
            warnings: export.warnings().to_vec(),
        }
    }
}
