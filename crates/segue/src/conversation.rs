use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use segue_adapters::snapshot;
use segue_engine::{ActionDecision, Answered, Engine, SessionId, Warning};

use crate::{
    ActionDetails, Context, Decision, Error, ErrorCode, FilterChange, Message, Reply, Request, Resolution, Value,
    message,
};

/// A handle on one stored session. Its turns run one at a time, and each is saved whole or not at all.
pub struct Conversation {
    engine: Arc<Engine>,
    id: SessionId,
    /// Segue made the id up and has stored nothing under it yet, so an unknown session is no surprise.
    is_new: AtomicBool,
}

/// A session written out, to be given to [`Conversation::restore`].
#[derive(Clone, Debug)]
pub struct Export {
    snapshot: Value,
    warnings: Vec<String>,
}

impl Conversation {
    pub(crate) fn new(engine: Arc<Engine>, id: SessionId, is_new: bool) -> Self {
        Self { engine, id, is_new: is_new.into() }
    }

    /// The id that [`Segue::resume`](crate::Segue::resume) takes.
    pub fn id(&self) -> &str {
        self.id.as_str()
    }

    /// Takes a turn.
    pub async fn ask(&self, request: impl Into<Request>) -> Result<Reply, Error> {
        let request = request.into();
        let answered = self.engine.take_turn(&self.id, &request.0).await;
        self.stored(answered.map(|answered| self.reply(answered)))
    }

    /// Takes a turn that is safe to retry. The reply is kept as `render` writes it, and a repeat of one of the
    /// session's last four request ids gets that text again without taking another turn.
    pub async fn ask_once(
        &self,
        request_id: &str,
        request: impl Into<Request>,
        render: impl FnOnce(&Reply) -> String,
    ) -> Result<String, Error> {
        let (request, render) = (request.into(), |answered| render(&self.reply(answered)));
        self.stored(self.engine.take_turn_once(&self.id, request_id, &request.0, render).await)
    }

    /// Sets or removes filters from a UI's own controls, and lists the result. The next utterance sees them.
    pub async fn change_filters(&self, change: FilterChange) -> Result<Reply, Error> {
        let answered = self.engine.change_filters(&self.id, &change.0).await;
        self.stored(answered.map(|answered| self.reply(answered)))
    }

    /// Prepares an action from a UI's own controls, or asks for its target. Nothing is sent.
    pub async fn prepare(&self, action: ActionDetails) -> Result<Reply, Error> {
        let answered = self.engine.prepare_action(&self.id, &action.details, &action.clock).await;
        self.stored(answered.map(|answered| self.reply(answered)))
    }

    /// Approves or dismisses an action. Give the `revision` that the user saw, and a later edit makes the call fail.
    /// A send that fails is no error: see [`Action::state`](crate::Action::state).
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), segue::Error> {
    /// use segue::{ActionState, Decision, Segue};
    ///
    /// let csv = "name,email\nAlder Joinery,alder@example.com\nBirch Bakery,birch@example.com\n";
    /// let segue = Segue::builder().csv("clients", csv).in_memory_sessions().build().await?;
    /// let conversation = segue.conversation();
    ///
    /// let reply = conversation.ask("email Birch Bakery about the new prices").await?;
    /// let draft = reply.actions().next().unwrap();
    /// assert!(draft.preview().contains("birch@example.com"));
    ///
    /// let reply = conversation.decide(draft.id(), Some(draft.revision()), Decision::Dismiss).await?;
    /// assert_eq!(reply.actions().next().unwrap().state(), ActionState::Dismissed);
    /// # Ok(()) }
    /// ```
    pub async fn decide(&self, action_id: &str, revision: Option<u32>, decision: Decision) -> Result<Reply, Error> {
        let decision = ActionDecision { action_id: action_id.to_owned(), revision, verdict: decision.to_core() };
        let answered = self.engine.decide_action(&self.id, &decision).await;
        self.stored(answered.map(|answered| self.reply(answered)))
    }

    /// What an utterance would mean next, without taking the turn.
    pub async fn resolve(&self, request: impl Into<Request>) -> Result<Resolution, Error> {
        self.resolve_after([], request).await
    }

    /// What an utterance would mean after these further messages. Nothing is stored.
    pub async fn resolve_after(
        &self,
        messages: impl IntoIterator<Item = Message>,
        request: impl Into<Request>,
    ) -> Result<Resolution, Error> {
        let (request, messages) = (request.into(), message::to_ports(messages));
        let mut resolved = self.engine.resolve(&request.0, Some(&self.id), messages).await.map_err(Error::of)?;
        self.drop_expected(&mut resolved.warnings);
        Ok(Resolution::of_resolved(resolved))
    }

    /// Tells the session what was said and shown outside Segue.
    pub async fn append(&self, messages: impl IntoIterator<Item = Message>) -> Result<(), Error> {
        let messages = message::to_ports(messages);
        self.stored(self.engine.append(&self.id, messages).await)
    }

    /// What the conversation is about, and its recent turns.
    pub async fn context(&self) -> Result<Context, Error> {
        let mut context = self.engine.context(&self.id).await.map_err(Error::of)?;
        self.drop_expected(&mut context.warnings);
        Ok(Context(context))
    }

    /// Forgets everything, and keeps the id.
    pub async fn reset(&self) -> Result<(), Error> {
        self.stored(self.engine.reset(&self.id).await)
    }

    /// Writes the session out.
    pub async fn export(&self) -> Result<Export, Error> {
        let (session, mut warnings) = self.engine.export(&self.id).await.map_err(Error::of)?;
        self.drop_expected(&mut warnings);
        Ok(Export { snapshot: snapshot::export(&session), warnings: in_words(&warnings) })
    }

    /// Replaces the session with an [`Export::snapshot`], which may come from another id or another process.
    pub async fn restore(&self, snapshot: Value) -> Result<(), Error> {
        let session = snapshot::restore(snapshot).map_err(|error| Error::new(ErrorCode::InvalidSnapshot, error))?;
        self.stored(self.engine.restore(&self.id, session).await)
    }

    /// Removes the session from the store, and says whether it was there.
    pub async fn erase(&self) -> Result<bool, Error> {
        self.engine.erase(&self.id).await.map_err(Error::of)
    }

    fn reply(&self, mut answered: Answered) -> Reply {
        self.drop_expected(&mut answered.warnings);
        Reply::new(self.id(), answered, self.engine.domain())
    }

    fn drop_expected(&self, warnings: &mut Vec<Warning>) {
        if self.is_new.load(Ordering::Relaxed) {
            warnings.retain(|warning| *warning != Warning::UnknownSession);
        }
    }

    /// The outcome of a call that saves the session.
    fn stored<T>(&self, outcome: Result<T, segue_engine::EngineError>) -> Result<T, Error> {
        outcome.inspect(|_| self.is_new.store(false, Ordering::Relaxed)).map_err(Error::of)
    }
}

impl fmt::Debug for Conversation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conversation").field("id", &self.id()).finish_non_exhaustive()
    }
}

impl Export {
    /// A versioned JSON document. Treat it as opaque.
    pub fn snapshot(&self) -> &Value {
        &self.snapshot
    }

    /// Says so if the session was unknown, in which case the snapshot is of an empty one.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

pub(crate) fn in_words(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(Warning::to_string).collect()
}
