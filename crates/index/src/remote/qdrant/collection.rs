//! The operations on one of Qdrant's collections.

use segue_ports::SearchError;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use ureq::http::Method;

use super::client::Client;
use crate::remote::Key;

const PAGE: usize = 1000;

pub struct Collection<'a> {
    pub client: &'a Client,
    pub name: String,
}

/// Both parts are there only if they were asked for.
#[derive(Deserialize)]
pub struct Point<Payload = IgnoredAny, Vector = IgnoredAny> {
    pub id: Key,
    pub payload: Option<Payload>,
    pub vector: Option<Vector>,
}

#[derive(Deserialize)]
struct Page {
    points: Vec<Point<Value>>,
    next_page_offset: Option<Key>,
}

impl Collection<'_> {
    /// `indexes` are the fields that are filtered by, with their types. Qdrant's strict mode refuses any other filter.
    pub async fn create(&self, config: Value, indexes: &[(&str, &str)]) -> Result<(), SearchError> {
        if !self.exists().await?
            && let Err(error) = self.change(Method::PUT, "", config).await
            // Another replica may have been first.
            && !self.exists().await?
        {
            return Err(error);
        }
        for (field, kind) in indexes {
            self.change(Method::PUT, "/index?wait=true", json!({"field_name": field, "field_schema": kind})).await?;
        }
        Ok(())
    }

    pub async fn upsert(&self, points: Vec<Value>) -> Result<(), SearchError> {
        if points.is_empty() {
            return Ok(());
        }
        self.change(Method::PUT, "/points?wait=true", json!({"points": points})).await
    }

    /// `selector` has either `points` or a `filter`.
    pub async fn delete(&self, selector: Value) -> Result<(), SearchError> {
        self.change(Method::POST, "/points/delete?wait=true", selector).await
    }

    pub async fn count(&self, filter: Value) -> Result<usize, SearchError> {
        #[derive(Deserialize)]
        struct Counted {
            count: usize,
        }
        let Counted { count } = self.read("/points/count", json!({"filter": filter, "exact": true})).await?;
        Ok(count)
    }

    /// Every point that passes the filter, with the one field of its payload if one is named.
    pub async fn scroll(&self, filter: Value, field: Option<&str>) -> Result<Vec<(Key, Value)>, SearchError> {
        let with_payload = field.map_or(json!(false), |field| json!([field]));
        let (mut all, mut offset) = (Vec::new(), None);
        loop {
            let request = json!({"filter": filter, "offset": offset, "limit": PAGE, "with_payload": with_payload});
            let Page { points, next_page_offset } = self.read("/points/scroll", request).await?;
            let value = |payload: Option<Value>| payload?.get_mut(field?).map(Value::take);
            all.extend(points.into_iter().map(|point| (point.id, value(point.payload).unwrap_or_default())));
            if next_page_offset <= offset {
                return Ok(all);
            }
            offset = next_page_offset;
        }
    }

    pub async fn query(&self, request: Value) -> Result<Vec<Key>, SearchError> {
        let Page { points, .. } = self.read("/points/query", request).await?;
        Ok(points.into_iter().map(|point| point.id).collect())
    }

    pub async fn read<T: DeserializeOwned + Send + 'static>(&self, route: &str, body: Value) -> Result<T, SearchError> {
        self.client.call(Method::POST, format!("{}{route}", self.name), body).await
    }

    async fn change(&self, method: Method, route: &str, body: Value) -> Result<(), SearchError> {
        self.client.call::<IgnoredAny>(method, format!("{}{route}", self.name), body).await.map(drop)
    }

    pub async fn exists(&self) -> Result<bool, SearchError> {
        let answer: Value = self.client.call(Method::GET, format!("{}/exists", self.name), Value::Null).await?;
        Ok(answer["exists"] == true)
    }
}
