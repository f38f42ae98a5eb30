//! The calls that read a conversation and change nothing.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use segue_core::rewrite::{Exchange, Rewrite, stands_alone};
use segue_core::{Decision, Domain, GraphContext, Policy, Query, Reference, Resolution, State};
use segue_ports::{Counters, Message, Session};

use crate::catalogue::Catalogue;
use crate::request::check_utterance;
use crate::rewrite::exchanges;
use crate::sessions::{self, Opened};
use crate::trace::Log;
use crate::{Engine, EngineError, Request, SessionId, Warning, history};

#[derive(Clone, Debug)]
pub struct Resolved {
    pub resolution: Resolution,
    /// What the conversation would be about afterwards. The caller's own filters are as it wrote them.
    pub set: Option<Query>,
    /// The loaded data, or the one class inferred from what the caller showed.
    pub domain: Arc<Domain>,
    pub warnings: Vec<Warning>,
}

/// A session as it stands, with the caller's messages taken into account.
#[derive(Clone)]
pub struct Context {
    pub state: State,
    pub domain: Arc<Domain>,
    pub started_at: Timestamp,
    pub last_active_at: Timestamp,
    pub counters: Counters,
    pub warnings: Vec<Warning>,
    catalogue: Catalogue,
    policy: Policy,
    today: Date,
}

impl Context {
    /// Fetched on each call, so that those who only want the history do not pay for it.
    pub async fn graph(&self) -> GraphContext {
        self.catalogue.enquiry(&self.policy, self.today).graph_context(&self.state).await
    }
}

impl Engine {
    /// Resolves an utterance against a stored session, then `history`. Either may be absent.
    pub async fn resolve(
        &self,
        request: &Request,
        id: Option<&SessionId>,
        history: Vec<Message>,
    ) -> Result<Resolved, EngineError> {
        let text = check_utterance(&request.query)?;
        let now = self.clock.now();
        let local_time = request.local_time(now)?;
        let today = local_time.date();
        history::check(&history)?;

        let mut opened = match id {
            Some(id) => self.open(id).await?,
            None => Opened { session: sessions::empty(0, now), attempts: Vec::new(), warnings: Vec::new(), now },
        };
        opened.session.messages.extend(history);
        history::trim(&mut opened.session.messages, &self.policy);
        let Session { state, messages, .. } = &opened.session;
        let earlier = [state.lookups(), exchanges(messages)].concat();
        if self.is_free_text(text, messages, &earlier) {
            let rewrite = self.standalone(request, &earlier, &mut opened.warnings).await.best;
            return self.rewritten(request, rewrite, opened.warnings);
        }
        let recalled = self.recall(&mut opened, today).await?;

        let catalogue = recalled.catalogue.attending(text, &recalled.state, &self.policy, today).await?;
        let mut enquiry = catalogue.enquiry(&self.policy, today);
        enquiry.log = Some(Log::start(self.watch.clone(), false));
        // A caller that holds the data also does its own actions.
        let is_own_data = !self.loaded.is_empty() && Arc::ptr_eq(&recalled.catalogue.domain, self.domain());
        let clerk = is_own_data.then(|| self.clerk(enquiry.resolver, &local_time, id.map_or(0, SessionId::nonce)));
        let resolution = enquiry.resolve(text, &recalled.state, clerk).await?;
        let llm = self.llm_for(request);
        let resolution = enquiry.second_opinion(llm, resolution, &recalled.state, &mut opened.warnings).await?;
        self.watch.resolved(&resolution);
        let set = match &resolution.decision {
            Decision::Ask(question) => Some(question.set.clone()),
            Decision::StartOver => None,
            _ => recalled.state.topic().map(|topic| topic.query.clone()),
        };
        let set = set.map(|set| recalled.originals.put_back(set));
        Ok(Resolved { resolution, set, domain: recalled.catalogue.domain, warnings: opened.warnings })
    }

    /// Rewrites a follow-up as free text, whatever is loaded and whatever `history` showed.
    pub async fn rewrite_text(&self, request: &Request, history: &[Message]) -> Result<Resolved, EngineError> {
        check_utterance(&request.query)?;
        let mut warnings = Vec::new();
        let rewrite = self.standalone(request, &exchanges(history), &mut warnings).await.best;
        self.rewritten(request, rewrite, warnings)
    }

    /// With no records in play, there are only words to go by. What points at nothing is left to the resolver of
    /// records, which asks about it.
    fn is_free_text(&self, text: &str, messages: &[Message], earlier: &[Exchange]) -> bool {
        let has_records = !self.loaded.is_empty() || messages.iter().any(history::reports);
        !has_records && (!earlier.is_empty() || stands_alone(text))
    }

    fn rewritten(&self, request: &Request, rewrite: Rewrite, warnings: Vec<Warning>) -> Result<Resolved, EngineError> {
        request.check_load(&warnings)?;
        let resolution = rewrite.into_resolution();
        self.watch.resolved(&resolution);
        Ok(Resolved { resolution, set: None, domain: Arc::clone(self.domain()), warnings })
    }

    /// The expressions in `text` that point at something said before, with no targets.
    pub fn referring_expressions(&self, text: &str) -> Result<Vec<Reference>, EngineError> {
        let today = Request::default().local_time(self.clock.now())?.date();
        Ok(self.loaded.enquiry(&self.policy, today).resolver.read(check_utterance(text)?).referring_expressions())
    }

    pub async fn context(&self, id: &SessionId) -> Result<Context, EngineError> {
        let mut opened = self.open(id).await?;
        let today = Request::default().local_time(opened.now)?.date();
        let recalled = self.recall(&mut opened, today).await?;
        Ok(Context {
            state: recalled.state,
            domain: Arc::clone(&recalled.catalogue.domain),
            started_at: opened.session.started_at,
            last_active_at: opened.session.last_active_at,
            counters: opened.session.counters,
            warnings: opened.warnings,
            catalogue: recalled.catalogue,
            policy: self.policy.clone(),
            today,
        })
    }
}
