//! The OpenAI-compatible `/embeddings` route.

use std::sync::Arc;

use segue_ports::{Embedder, ModelError};
use serde_json::{Value, json};

use super::adapters::{KEY, always, config, error};
use crate::harness::{Answer, StandIn};

fn embedder(server: &StandIn) -> Arc<dyn Embedder> {
    let url = format!("{}/v1/", server.url);
    let settings =
        [("embedding_url", url.as_str()), ("embedding_name", "e"), ("embedding_key", KEY), ("embedding_prefix", "q: ")];
    config(&settings).embedder().unwrap().unwrap()
}

fn texts(count: usize) -> Vec<String> {
    (0..count).map(|number| number.to_string()).collect()
}

fn data(items: Value) -> Answer {
    Answer::of(200, json!({"object": "list", "data": items}))
}

#[tokio::test]
async fn vectors_come_in_the_order_of_the_texts_with_length_one() {
    let reversed = json!([{"index": 1, "embedding": [0, -2]}, {"index": 0, "embedding": [3.0, 4.0]}]);
    let gemini = json!([{"embedding": [3.0, 4.0]}, {"index": 1, "embedding": [0, -2]}]);
    for items in [reversed, gemini] {
        let server = always(data(items));
        assert_eq!(embedder(&server).embed(&texts(2)).await.unwrap(), [[0.6, 0.8], [0.0, -1.0]]);
        let request = &server.received()[0];
        assert_eq!(request.path, "/v1/embeddings");
        assert_eq!(request.header("authorization"), format!("Bearer {KEY}"));
        assert_eq!(request.json(), json!({"model": "e", "input": ["q: 0", "q: 1"]}));
    }
}

#[tokio::test]
async fn many_texts_go_in_batches_and_none_in_none() {
    let server = StandIn::start(|request| {
        data(request.json()["input"].as_array().unwrap().iter().map(|_| json!({"embedding": [1]})).collect())
    });
    let embedder = embedder(&server);
    assert!(embedder.embed(&[]).await.unwrap().is_empty());
    assert_eq!(embedder.embed(&texts(70)).await.unwrap().len(), 70);
    let firsts: Vec<_> = server.received().iter().map(|request| request.json()["input"][0].clone()).collect();
    assert_eq!(firsts, ["q: 0", "q: 32", "q: 64"]);
}

#[tokio::test]
async fn vectors_that_do_not_fit_are_refused() {
    let first = json!({"index": 0, "embedding": [1, 0]});
    for (items, fault) in [
        (json!([first]), "one vector for each text"),
        (json!([first, first]), "indexes"),
        (json!([first, {"index": 1, "embedding": [1]}]), "width"),
        (json!([first, {"index": 1, "embedding": [0, 0]}]), "zeros"),
        (json!([first, {"index": 1, "embedding": [1, null]}]), "numbers"),
    ] {
        let error = embedder(&always(data(items))).embed(&texts(2)).await.unwrap_err();
        assert!(matches!(&error, ModelError::Failed(cause) if cause.contains(fault)), "{error}");
    }
}

#[tokio::test]
async fn the_width_may_not_change_between_calls() {
    let server = StandIn::after(&[data(json!([{"embedding": [1, 0]}]))], |_| data(json!([{"embedding": [1]}])));
    let embedder = embedder(&server);
    embedder.embed(&texts(1)).await.unwrap();
    assert!(embedder.embed(&texts(1)).await.unwrap_err().to_string().contains("width"));
}

#[tokio::test]
async fn failures_become_those_of_a_model() {
    let refused = embedder(&always(error(401, &format!("{KEY} is wrong")))).embed(&texts(1)).await;
    assert_eq!(refused, Err(ModelError::Failed("it answered 401, … is wrong".to_owned())));

    let down = embedder(&always(Answer::Headers(503, &[("x-should-retry", "false")])));
    for _ in 0..3 {
        assert!(matches!(down.embed(&texts(1)).await, Err(ModelError::Failed(_))));
    }
    assert_eq!(down.embed(&texts(1)).await, Err(ModelError::Unavailable));
}
