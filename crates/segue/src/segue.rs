use std::fmt;
use std::sync::Arc;

use segue_engine::{Engine, SessionId};

use crate::tenants::{Sight, Tenants};
use crate::{
    Builder, Class, Conversation, Error, ErrorCode, Filter, Inspection, Message, Reference, Reply, Request, Resolution,
    Settings, access, message,
};

/// The loaded data and the sessions over it. Clones are cheap, and share both.
#[derive(Clone)]
pub struct Segue {
    /// Empty for the anonymous owner.
    pub(crate) owner: Arc<str>,
    pub(crate) engine: Arc<Engine>,
    pub(crate) tenants: Arc<Tenants>,
    pub(crate) examples: Arc<[String]>,
    pub(crate) settings: Arc<Settings>,
    #[cfg(feature = "metrics")]
    pub(crate) metrics: Arc<crate::metrics::Metrics>,
    /// The number of records in each class.
    pub(crate) rows: Arc<[usize]>,
    pub(crate) inspection: Arc<Inspection>,
    #[cfg(feature = "documents")]
    pub(crate) documents: Option<Arc<crate::Documents>>,
}

impl Segue {
    /// Starts setting Segue up.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Segue as one owner sees it: their own sessions and actions, and only the records within their scope.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), segue::Error> {
    /// let csv = "name,branch,price\nAlder,north,120\nBirch,south,80\nCedar,north,60\n";
    /// let settings = segue::Settings::default().with("scopes", "ann:branch=north")?;
    /// let segue = segue::Segue::builder().settings(settings).csv("chairs", csv).in_memory_sessions().build().await?;
    ///
    /// let reply = segue.for_owner("ann").await?.conversation().ask("all chairs").await?;
    /// assert_eq!(reply.records().count(), 2);
    /// # Ok(()) }
    /// ```
    pub async fn for_owner(&self, owner: &str) -> Result<Self, Error> {
        access::check_owner(owner).map_err(|problem| Error::new(ErrorCode::InvalidOwner, problem))?;
        let Sight { engine, rows } = self.tenants.sight_of(owner).await?;
        Ok(Self { owner: owner.into(), engine, rows, ..self.clone() })
    }

    /// The tables of which an owner sees only a part. The others, and the documents, are the same for everyone.
    #[doc(hidden)]
    pub fn classes_limited_for(&self, owner: &str) -> impl Iterator<Item = Class<'_>> {
        self.classes().filter(move |class| self.tenants.limits(owner, class.class))
    }

    /// The settings that it was built with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What this process has done for all owners, in Prometheus's text format.
    #[cfg(feature = "metrics")]
    pub fn metrics(&self) -> String {
        self.metrics.render()
    }

    /// Adds a server's request to the [`metrics`](Self::metrics). `route` is a pattern, of which there are few.
    #[cfg(feature = "metrics")]
    #[doc(hidden)]
    pub fn note_request(&self, route: &str, status: u16, time: std::time::Duration) {
        self.metrics.note_request(route, status, time);
    }

    /// What was inferred from the whole data, whoever the owner is, and every doubt about it.
    pub fn inspection(&self) -> &Inspection {
        &self.inspection
    }

    /// A new conversation with a random id. Nothing is stored before its first turn.
    pub fn conversation(&self) -> Conversation {
        Conversation::new(Arc::clone(&self.engine), SessionId::random().owned_by(&self.owner), true)
    }

    /// The conversation with this id. One that is unknown or has expired starts empty, with a warning.
    ///
    /// An id has 1 to 128 characters, each an ASCII letter, a digit or one of `- _ . : @`.
    pub fn resume(&self, session_id: &str) -> Result<Conversation, Error> {
        let id = SessionId::parse(session_id).map_err(Error::of)?.owned_by(&self.owner);
        Ok(Conversation::new(Arc::clone(&self.engine), id, false))
    }

    /// What a follow-up means after a history that you hold. It needs no data, and stores nothing.
    /// [`Conversation::resolve`] does the same on a stored session.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), segue::Error> {
    /// use segue::{Message, Segue, Shown};
    ///
    /// let segue = Segue::builder().in_memory_sessions().build().await?;
    /// let shown = [Shown::new("c-17").label("Alder"), Shown::new("c-42").label("Birch")];
    /// let history = [Message::user("show me chairs"), Message::assistant("Here are two.").results(shown)];
    ///
    /// let resolution = segue.resolve("tell me about the second one", history).await?;
    /// assert_eq!(resolution.references()[0].resolved_value().as_deref(), Some("c-42"));
    /// # Ok(()) }
    /// ```
    pub async fn resolve(
        &self,
        request: impl Into<Request>,
        history: impl IntoIterator<Item = Message>,
    ) -> Result<Resolution, Error> {
        let (request, history) = (request.into(), message::to_ports(history));
        self.engine.resolve(&request.0, None, history).await.map(Resolution::of_resolved).map_err(Error::of)
    }

    /// The standalone form of a follow-up in free text, for any search. Only the words of the history are read.
    /// [`resolve`](Self::resolve) does the same when no data is loaded and no message has results or filters.
    ///
    /// Without the `tagger` feature only the rules apply, and the rest is left to the LLM if there is one.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), segue::Error> {
    /// use segue::{Message, Segue};
    ///
    /// let segue = Segue::builder().in_memory_sessions().build().await?;
    /// let resolution = segue.rewrite("and in Norway?", [Message::user("What is the minimum wage in Spain?")]).await?;
    /// assert_eq!(resolution.resolved_query(), "What is the minimum wage in Norway?");
    /// # Ok(()) }
    /// ```
    pub async fn rewrite(
        &self,
        request: impl Into<Request>,
        history: impl IntoIterator<Item = Message>,
    ) -> Result<Resolution, Error> {
        let (request, history) = (request.into(), message::to_ports(history));
        self.engine.rewrite_text(&request.0, &history).await.map(Resolution::new).map_err(Error::of)
    }

    /// Searches the documents for a question or a follow-up, after a history that you hold. It stores nothing.
    pub async fn search(
        &self,
        request: impl Into<Request>,
        history: impl IntoIterator<Item = Message>,
    ) -> Result<Reply, Error> {
        let (request, history) = (request.into(), message::to_ports(history));
        let answered = self.engine.search(&request.0, &history).await.map_err(Error::of)?;
        Ok(Reply::new("", answered, self.engine.domain()))
    }

    /// Applies an utterance to some filters. The new ones are [`Resolution::filters`]; the rest of the resolution
    /// says whether any words were ignored or need clarifying.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), segue::Error> {
    /// use segue::{Filter, Operator, Segue};
    ///
    /// let segue = Segue::builder().in_memory_sessions().build().await?;
    /// let refined = segue.refine([Filter::new("price", Operator::LessThan, 200)], "cheaper ones").await?;
    /// assert_eq!(refined.filters(), [Filter::new("price", Operator::LessThan, 180)]);
    /// # Ok(()) }
    /// ```
    pub async fn refine(
        &self,
        filters: impl IntoIterator<Item = Filter>,
        request: impl Into<Request>,
    ) -> Result<Resolution, Error> {
        self.resolve(request, [Message::assistant("").filters(filters)]).await
    }

    /// The expressions in `text` that point at something said before. None of them is resolved.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), segue::Error> {
    /// let segue = segue::Segue::builder().in_memory_sessions().build().await?;
    /// let found = segue.referring_expressions("tell me more about it")?;
    /// assert_eq!((found[0].text(), found[0].kind()), ("it", segue::ReferenceKind::Pronoun));
    /// # Ok(()) }
    /// ```
    pub fn referring_expressions(&self, text: &str) -> Result<Vec<Reference>, Error> {
        Ok(self.engine.referring_expressions(text).map_err(Error::of)?.into_iter().map(Reference).collect())
    }

    /// The tables that are loaded.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Class<'_>> {
        self.engine.domain().schema().classes.iter().zip(&*self.rows).map(|(class, &rows)| Class { class, rows })
    }

    /// A few things to say, drawn from the data, that make a conversation in this order.
    pub fn examples(&self) -> Vec<String> {
        [self.engine.domain().examples(), self.examples.to_vec()].concat()
    }

    /// Succeeds if the stores and any database can be reached, and the documents are fully indexed.
    pub async fn check_ready(&self) -> Result<(), Error> {
        #[cfg(feature = "documents")]
        if self.documents().is_some_and(crate::Documents::is_indexing) {
            return Err(Error::new(ErrorCode::Indexing, "the documents' vectors are still being built"));
        }
        self.engine.check_ready().await.map_err(Error::of)
    }

    /// Erases the sessions that have expired, and counts them.
    pub async fn sweep(&self) -> Result<u64, Error> {
        self.engine.sweep().await.map_err(Error::of)
    }

    /// Sweeps at once and then periodically. It never returns: spawn it, or select on it.
    pub async fn keep_sweeping(&self) {
        self.engine.keep_sweeping().await;
    }
}

impl fmt::Debug for Segue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let classes: Vec<_> = self.classes().map(|class| class.name()).collect();
        f.debug_struct("Segue").field("classes", &classes).finish_non_exhaustive()
    }
}
