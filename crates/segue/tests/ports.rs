//! Each port, implemented with the public API alone.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use segue::ports::*;
use segue::{Action, ActionState, Builder, ErrorCode, Message, Method, Query, Segue, Settings, Value};
use serde_json::json;

const CHAIRS: &str = "id,name,colour,price\nc1,Alder,red,120\nc2,Birch,red,80\nc3,Cedar,blue,60\n";

/// Plays every part, and notes what it is asked.
#[derive(Clone, Default)]
struct Own {
    calls: Arc<Mutex<Vec<String>>>,
    entries: Arc<Mutex<HashMap<Key, Entry>>>,
}

impl Own {
    fn note(&self, call: impl ToString) {
        self.calls.lock().unwrap().push(call.to_string());
    }

    fn calls(&self) -> Vec<String> {
        self.calls.lock().unwrap().clone()
    }
}

fn chairs() -> Builder {
    Segue::builder().csv("chairs", CHAIRS).in_memory_sessions()
}

#[async_trait]
impl Store for Own {
    async fn get(&self, key: &Key) -> Result<Option<Entry>, Failure> {
        Ok(self.entries.lock().unwrap().get(key).cloned())
    }

    async fn put(&self, key: &Key, entry: Entry) -> Result<bool, Failure> {
        let mut entries = self.entries.lock().unwrap();
        let is_next = entries.get(key).map_or(0, |stored| stored.revision) + 1 == entry.revision;
        entries.extend(is_next.then(|| (key.clone(), entry)));
        Ok(is_next)
    }

    async fn delete(&self, key: &Key) -> Result<bool, Failure> {
        Ok(self.entries.lock().unwrap().remove(key).is_some())
    }
}

#[async_trait]
impl Dispatcher for Own {
    async fn dispatch(&self, action: Action<'_>) -> Delivery {
        self.note(action.due().unwrap_or_default());
        if self.calls().len() == 1 { Delivery::Failed("it is full".into()) } else { Delivery::Sent("filed".into()) }
    }
}

impl Clock for Own {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(86_400 * 365)
    }
}

#[tokio::test]
async fn a_store_holds_sessions_and_the_ledger_for_a_dispatcher_and_a_clock() {
    let own = Own::default();
    let resumed = async || {
        let builder = chairs().store(own.clone()).dispatcher(own.clone()).clock(own.clone());
        builder.build().await.unwrap().resume("s").unwrap()
    };
    let state = async || resumed().await.ask("send it").await.unwrap().actions().next().unwrap().state();
    resumed().await.ask("create a task to order paper tomorrow").await.unwrap();
    let before = resumed().await.export().await.unwrap();
    assert_eq!([state().await, state().await], [ActionState::Failed, ActionState::Dispatched]);

    assert!(resumed().await.erase().await.unwrap());
    resumed().await.restore(before.snapshot().clone()).await.unwrap();
    assert_eq!(state().await, ActionState::Dispatched);
    assert_eq!(own.calls(), ["1971-01-02T00:00:00+00:00"; 2]);
}

#[async_trait]
impl RecordSource for Own {
    async fn run(&self, query: Query<'_>, wanted: Wanted<'_>) -> Result<Found, Failure> {
        self.note(query.describe());
        let row = json!({"id": "c9", "name": "Elm", "colour": "red", "price": "95"}).as_object().unwrap().clone();
        match wanted {
            Wanted::Page { .. } => Ok(Found::Page { total: 41, rows: vec![row] }),
            Wanted::Measure { statistic: "count", by: None, .. } => Ok(Found::Value(41.into())),
            Wanted::Measure { by: Some("colour"), .. } => Ok(Found::Groups(vec![("green".into(), 7.into())])),
            _ => Err("that is beyond it".into()),
        }
    }
}

#[tokio::test]
async fn a_record_source_answers_in_place_of_the_sample() {
    let own = Own::default();
    let segue = chairs().record_source(own.clone()).build().await.unwrap();
    let reply = segue.conversation().ask("red chairs under 100").await.unwrap();
    let record = reply.records().next().unwrap();
    assert_eq!((record.id(), record.label(), record.get("price").unwrap().value()), ("c9", "Elm", Value::from(95)));
    assert!(reply.text().starts_with("41 ") && own.calls()[0].contains("100"), "{}", reply.text());

    assert_eq!(segue.conversation().ask("average price by colour").await.unwrap().columns()[0].cells, ["green"]);
    let failure = segue.conversation().ask("the average price").await.unwrap_err();
    assert!(failure.code() == ErrorCode::SourceUnavailable && failure.to_string().contains("beyond it"));
}

#[tokio::test]
async fn a_record_source_is_refused_where_it_would_be_unsafe() {
    let scoped = chairs().settings(Settings::default().with("scopes", "ann:colour=red").unwrap());
    for (builder, cause) in
        [(scoped, "scopes"), (Segue::builder(), "sample"), (Segue::builder().csv("t", "price\n1\n1"), "key")]
    {
        let refusal = builder.in_memory_sessions().record_source(Own::default()).build().await.unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[async_trait]
impl Llm for Own {
    async fn complete(&self, _: &str, user: &str) -> Result<String, Failure> {
        self.note(user);
        Ok(" Show me blue chairs\n".into())
    }
}

#[tokio::test]
async fn an_llm_is_asked_when_the_rules_are_unsure() {
    let conversation = chairs().llm(Own::default()).build().await.unwrap().conversation();
    conversation.ask("red chairs").await.unwrap();
    let reply = conversation.ask("hmm, those doohickeys but blue").await.unwrap();
    assert_eq!((reply.resolution().method(), reply.records().next().unwrap().label()), (Method::Llm, "Cedar"));
}

#[async_trait]
impl Tagger for Own {
    async fn tag(&self, words: &[Word<'_>]) -> Result<Restoration, Failure> {
        let at = |text| words.iter().position(|word| word.text == text).unwrap();
        Ok(Restoration::new(vec![at("norway")], at("it")..at("it") + 1, 0.9))
    }
}

#[tokio::test]
async fn a_tagger_picks_what_is_restored() {
    let segue = Segue::builder().tagger(Own::default()).in_memory_sessions().build().await.unwrap();
    let history = [Message::user("Are heat pumps common in Norway?")];
    assert_eq!(
        segue.rewrite("How cold is it in winter?", history).await.unwrap().resolved_query(),
        "How cold is Norway in winter?"
    );
}

#[async_trait]
impl Retriever for Own {
    async fn search(&self, question: &str, _: usize) -> Result<Vec<Excerpt>, Failure> {
        self.note(question);
        let pages = [("Spain", "The minimum wage in Spain is set yearly."), ("Norway", "Norway has no minimum wage.")];
        let fitting = pages.into_iter().filter(|(place, _)| question.contains(place));
        Ok(fitting.map(|(place, text)| Excerpt::new(format!("{place}.md"), text).title(place)).collect())
    }
}

#[tokio::test]
async fn a_retriever_gets_standalone_questions() {
    let own = Own::default();
    let conversation =
        Segue::builder().retriever(own.clone()).in_memory_sessions().build().await.unwrap().conversation();
    conversation.ask("What is the minimum wage in Spain?").await.unwrap();
    assert_eq!(conversation.ask("and in Norway?").await.unwrap().text(), "Norway has no minimum wage. [1]");
    assert!(own.calls().contains(&"What is the minimum wage in Norway?".to_owned()));
    assert_eq!(conversation.ask("How deep is the Atlantic Ocean?").await.unwrap().status(), segue::Status::Clarify);
}

#[async_trait]
impl Embedder for Own {
    fn name(&self) -> String {
        "lunch".into()
    }

    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure> {
        texts.iter().for_each(|text| self.note(text));
        Ok(texts.iter().map(|text| if text.contains("Lunch") { vec![1.0, 0.0] } else { vec![0.0, 1.0] }).collect())
    }
}

#[cfg(feature = "documents")]
#[tokio::test]
async fn an_embedder_reads_the_passages_and_an_external_search_makes_up_for_them() {
    let (own, cache) = (Own::default(), tempfile::tempdir().unwrap());
    let settings = Settings::default().with("cache_dir", cache.path().to_str().unwrap()).unwrap();
    let builder = Segue::builder().settings(settings).document("lunch.md", "Lunch is at noon.").in_memory_sessions();
    let segue = builder.embedder(own.clone()).external_search(own.clone()).build().await.unwrap();
    segue.documents().unwrap().indexed().await;
    assert!(own.calls().iter().any(|text| text.contains("Lunch is at noon.")));
    let reply = segue.conversation().ask("What is the minimum wage in Norway?").await.unwrap();
    assert!(reply.passages().next().unwrap().is_external(), "{}", reply.text());
}
