//! From an utterance to the question that is put to the documents.

use segue_core::rewrite::{Exchange, Rewrite, stands_alone};
use segue_core::search::{Asked, Inquiry, Opening, Quality, Study};
use segue_core::{Clarification, State, Turn, Waiting};

use super::Consultation;
use crate::rewrite::Standalone;
use crate::{EngineError, Request, Warning};

/// The conversation so far.
pub(super) struct Backdrop<'a> {
    pub earlier: Vec<Exchange<'a>>,
    /// Whether those questions stand alone already.
    pub is_resolved: bool,
    pub waiting: Option<&'a Clarification>,
    pub study: Study,
}

pub(super) enum Begun {
    Remark(Box<Turn>),
    /// It has been searched and refined as far as can be done locally.
    Inquiry(Box<Inquiry>),
}

impl<'a> Backdrop<'a> {
    pub fn of(state: &'a State) -> Self {
        let waiting = match &state.waiting {
            Some(Waiting::Clarification(waiting)) if state.is_reading() => Some(waiting),
            _ => None,
        };
        Self { earlier: state.lookups(), is_resolved: true, waiting, study: state.study.clone() }
    }

    pub fn opened(mut self, text: &str) -> (Opening, Self) {
        (Opening::of(text, self.waiting, &mut self.study), self)
    }
}

impl Consultation<'_> {
    /// `of_record` is the question where it points at a record, which the rewriter knows nothing of.
    pub(super) async fn begin(
        &mut self,
        (opening, backdrop): (Opening, Backdrop<'_>),
        of_record: Option<Rewrite>,
    ) -> Result<Begun, EngineError> {
        let (text, Backdrop { earlier, is_resolved, mut study, .. }) = (&self.request.query, backdrop);
        let remark =
            |reply, study| Ok(Begun::Remark(Box::new(Turn { study: Some(study), ..Turn::remark(text, reply) })));
        let (standalone, context) = match (&opening, earlier.split_last(), of_record) {
            (Opening::Remark(reply), ..) => return remark(reply, study),
            (Opening::Situation, last, _) if last.is_none() || is_resolved && study.cited.is_empty() => {
                return remark("Noted. What would you like to know?", study);
            }
            (Opening::Rejection | Opening::Situation, None, _) => return remark("What are you looking for?", study),
            (Opening::Resumption(rewrite), ..) => (Rewrite::clone(rewrite).into(), &[][..]),
            (Opening::Question, _, Some(rewrite)) => (rewrite.into(), &[][..]),
            (Opening::Question, ..) => {
                // The user's own words are searched for in any case, so their vector is made while the tagger runs.
                let vectors = self.model();
                let embed = async move { vectors?.of(vec![text.clone()]).await.ok() };
                let (standalone, _) =
                    tokio::join!(self.engine.standalone(self.request, &earlier, &mut self.warnings), embed);
                (standalone, &earlier[..])
            }
            (Opening::Rejection | Opening::Situation, Some((last, before)), _) => {
                let again = Request { query: last.asked.to_owned(), ..self.request.clone() };
                let last = self
                    .engine
                    .standalone(&again, if is_resolved { &[] } else { before }, &mut self.warnings)
                    .await
                    .best;
                if !is_resolved && matches!(opening, Opening::Rejection) {
                    // A caller's history does not say which passages it showed.
                    study.cited = self.inquire(last.clone().into(), before, study.clone()).await?.cited();
                }
                (Opening::asked_again(text, &last).into(), &[][..])
            }
        };
        if let Some(asking) = &standalone.best.clarification {
            let question = asking.question.clone();
            return Ok(Begun::Remark(Box::new(Turn::saying(standalone.best.into_resolution(), question))));
        }
        match opening {
            Opening::Rejection => study.rejected.append(&mut study.cited),
            _ => study.rejected.clear(),
        }
        Ok(Begun::Inquiry(Box::new(self.inquire(standalone, context, study).await?)))
    }

    async fn inquire(
        &mut self,
        Standalone { best, unsure }: Standalone,
        earlier: &[Exchange<'_>],
        study: Study,
    ) -> Result<Inquiry, EngineError> {
        let mut inquiry = Inquiry::new(Asked::new(best, unsure, earlier), study, self.reflection, self.count);
        self.search_locally(&mut inquiry).await?;
        let is_borne_out = inquiry.best().is_some_and(|best| best.verdict.quality == Quality::Good)
            && stands_alone(inquiry.asked.text());
        if is_borne_out || !inquiry.standalone().is_unchanged() {
            self.warnings.retain(|warning| *warning != Warning::Unsure);
        }
        Ok(inquiry)
    }
}
