//! The bodies that the stand-in takes, named as in Qdrant's specification.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Declares types that refuse a field that they do not have.
macro_rules! strict {
    ($($item:item)+) => { $(#[derive(Deserialize)] #[serde(deny_unknown_fields)] $item)+ };
}

strict! {
    pub struct CreateCollection {
        pub vectors: VectorsConfig,
        #[serde(default)]
        pub sparse_vectors: BTreeMap<String, Empty>,
    }

    #[serde(untagged)]
    pub enum VectorsConfig {
        Single { size: NonZeroUsize, #[serde(rename = "distance")] _distance: Distance },
        None {},
    }

    pub enum Distance { Dot }

    pub struct Empty {}

    pub struct CreateFieldIndex { pub field_name: String, pub field_schema: PayloadSchemaType }

    #[derive(PartialEq)]
    #[serde(rename_all = "lowercase")]
    pub enum PayloadSchemaType { Keyword, Integer }

    pub struct PointsList { pub points: Vec<PointStruct> }

    pub struct PointStruct { pub id: u64, pub vector: VectorStruct, pub payload: Option<Map<String, Value>> }

    #[derive(Serialize)]
    #[serde(untagged)]
    pub enum VectorStruct { Dense(Vec<f32>), Named(BTreeMap<String, SparseVector>) }

    #[derive(Serialize)]
    pub struct SparseVector { pub indices: Vec<u32>, pub values: Vec<f32> }

    #[serde(rename_all = "lowercase")]
    pub enum PointsSelector { Points(Vec<u64>), Filter(Filter) }

    pub struct Filter { pub must: Vec<FieldCondition> }

    pub struct FieldCondition { pub key: String, pub r#match: Option<Match>, pub range: Option<Range> }

    #[serde(rename_all = "lowercase")]
    pub enum Match { Value(Value), Any(Vec<Value>) }

    pub struct Range { pub gte: f64, pub lte: f64 }

    #[serde(untagged)]
    pub enum WithPayload { All(bool), Fields(Vec<String>) }

    pub struct PointRequest { pub ids: Vec<u64>, pub with_payload: WithPayload, #[serde(default)] pub with_vector: bool }

    pub struct CountRequest { pub filter: Option<Filter>, #[serde(rename = "exact")] pub _exact: Option<bool> }

    pub struct ScrollRequest {
        pub filter: Option<Filter>,
        pub offset: Option<u64>,
        pub limit: Option<NonZeroUsize>,
        pub with_payload: WithPayload,
    }

    pub struct QueryRequest { pub query: Query, pub using: Option<String>, pub limit: Option<NonZeroUsize> }

    #[serde(untagged)]
    pub enum Query { Dense(Vec<f32>), Sparse(SparseVector) }
}
