//! One of the stand-in's collections. Every search of it is exact.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use segue_core::search::closeness;
use serde_json::{Map, Value, json};

use super::requests::*;
use super::{Refusal, bad};

const DEFAULT_LIMIT: usize = 10;

pub struct Collection {
    config: CreateCollection,
    indexes: BTreeMap<String, PayloadSchemaType>,
    points: BTreeMap<u64, PointStruct>,
}

impl Collection {
    pub fn new(config: CreateCollection) -> Self {
        Self { config, indexes: BTreeMap::new(), points: BTreeMap::new() }
    }

    pub fn index(&mut self, request: CreateFieldIndex) {
        self.indexes.insert(request.field_name, request.field_schema);
    }

    pub fn upsert(&mut self, PointsList { points }: PointsList) -> Result<(), Refusal> {
        require(!points.is_empty(), "there are no points")?;
        for point in &points {
            match &point.vector {
                VectorStruct::Dense(vector) => self.check_dense(vector)?,
                VectorStruct::Named(all) => all.iter().try_for_each(|(name, it)| self.check_sparse(name, it))?,
            }
        }
        self.points.extend(points.into_iter().map(|point| (point.id, point)));
        Ok(())
    }

    pub fn delete(&mut self, selector: PointsSelector) -> Result<(), Refusal> {
        let ids = match selector {
            PointsSelector::Points(ids) => ids,
            PointsSelector::Filter(filter) => self.passing(Some(filter))?.map(|point| point.id).collect(),
        };
        self.points.retain(|id, _| !ids.contains(id));
        Ok(())
    }

    pub fn retrieve(&self, request: PointRequest) -> Value {
        let points = request.ids.iter().filter_map(|id| self.points.get(id));
        points.map(|point| record(point, &request.with_payload, request.with_vector)).collect()
    }

    pub fn count(&self, request: CountRequest) -> Result<Value, Refusal> {
        Ok(json!({"count": self.passing(request.filter)?.count()}))
    }

    pub fn scroll(&self, request: ScrollRequest) -> Result<Value, Refusal> {
        let mut rest = self.passing(request.filter)?.filter(|point| Some(point.id) >= request.offset);
        let page = rest.by_ref().take(limit(request.limit)).map(|point| record(point, &request.with_payload, false));
        Ok(json!({"points": page.collect::<Value>(), "next_page_offset": rest.next().map(|point| point.id)}))
    }

    pub fn query(&self, request: QueryRequest) -> Result<Value, Refusal> {
        let name = request.using.unwrap_or_default();
        match &request.query {
            Query::Dense(vector) => require(name.is_empty(), "no such vector").and(self.check_dense(vector))?,
            Query::Sparse(vector) => self.check_sparse(&name, vector)?,
        }
        let score = |point: &PointStruct| match (&request.query, &point.vector) {
            (Query::Dense(asked), VectorStruct::Dense(own)) => Some(closeness(asked, own)),
            (Query::Sparse(asked), VectorStruct::Named(own)) => overlap(asked, own.get(&name)?),
            _ => None,
        };
        let mut scored: Vec<_> = self.points.values().filter_map(|point| Some((score(point)?, point.id))).collect();
        scored.sort_by(|one, other| other.0.total_cmp(&one.0));
        let points = scored.iter().map(|(score, id)| json!({"id": id, "version": 0, "score": score}));
        Ok(json!({"points": points.take(limit(request.limit)).collect::<Value>()}))
    }

    fn passing(&self, filter: Option<Filter>) -> Result<impl Iterator<Item = &PointStruct>, Refusal> {
        let conditions = filter.map(|filter| filter.must).unwrap_or_default();
        for condition in &conditions {
            let fits = |value: &Value| match self.indexes.get(&condition.key) {
                Some(PayloadSchemaType::Keyword) => value.is_string(),
                Some(PayloadSchemaType::Integer) => value.is_i64(),
                None => false,
            };
            let is_indexed = condition.r#match.as_ref().map_or(fits(&json!(0)), |it| it.values().iter().all(fits));
            require(is_indexed, &format!("{} has no index of that type", condition.key))?;
        }
        Ok(self.points.values().filter(move |point| conditions.iter().all(|condition| condition.holds_for(point))))
    }

    fn check_dense(&self, vector: &[f32]) -> Result<(), Refusal> {
        let fits = matches!(self.config.vectors, VectorsConfig::Single { size, .. } if size.get() == vector.len());
        require(fits, "the vector has the wrong size")
    }

    fn check_sparse(&self, name: &str, SparseVector { indices, values }: &SparseVector) -> Result<(), Refusal> {
        require(self.config.sparse_vectors.contains_key(name), "no such sparse vector")?;
        require(indices.len() == values.len(), "each index needs a value")?;
        require(BTreeSet::from_iter(indices).len() == indices.len(), "an index is repeated")
    }
}

impl FieldCondition {
    /// Of a list, one item is enough.
    fn holds_for(&self, point: &PointStruct) -> bool {
        let Some(field) = point.payload.as_ref().and_then(|payload| payload.get(&self.key)) else { return false };
        field.as_array().map_or(std::slice::from_ref(field), Vec::as_slice).iter().any(|value| {
            let is_within = |range: &Range| value.as_f64().is_some_and(|it| (range.gte..=range.lte).contains(&it));
            self.r#match.iter().all(|it| it.values().contains(value)) && self.range.iter().all(is_within)
        })
    }
}

impl Match {
    fn values(&self) -> &[Value] {
        match self {
            Self::Value(value) => std::slice::from_ref(value),
            Self::Any(values) => values,
        }
    }
}

/// `None` if they share no dimension.
fn overlap(one: &SparseVector, other: &SparseVector) -> Option<f32> {
    let product = |(index, value)| Some(value * other.values[other.indices.iter().position(|own| own == index)?]);
    one.indices.iter().zip(&one.values).filter_map(product).reduce(|sum, product: f32| sum + product)
}

fn record(point: &PointStruct, with_payload: &WithPayload, with_vector: bool) -> Value {
    let fields = point.payload.clone().unwrap_or_default();
    let payload: Option<Map<_, _>> = match with_payload {
        WithPayload::All(all) => all.then_some(fields),
        WithPayload::Fields(names) => Some(fields.into_iter().filter(|(name, _)| names.contains(name)).collect()),
    };
    json!({"id": point.id, "payload": payload, "vector": with_vector.then_some(&point.vector)})
}

fn limit(given: Option<NonZeroUsize>) -> usize {
    given.map_or(DEFAULT_LIMIT, NonZeroUsize::get)
}

fn require(holds: bool, otherwise: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(bad(otherwise)) }
}
