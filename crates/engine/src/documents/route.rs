//! Gives a turn to the source with the higher claim, and lets references cross between the two.

use segue_core::rewrite::Rewrite;
use segue_core::search::{Opening, Pointer, SURE_CLAIM, claim_of_documents, claim_of_records};
use segue_core::{Entity, Resolution, State, Turn};

use super::Consultation;
use super::asking::{Backdrop, Begun};
use crate::catalogue::Enquiry;
use crate::{EngineError, Warning};

/// Each takes a resolution of its own.
const MOST_POINTERS: usize = 4;

impl Consultation<'_> {
    /// The turn, if the documents take it. If they leave it to the records, `of_records` may have been completed.
    pub(crate) async fn contest(
        mut self,
        of_records: &mut Resolution,
        enquiry: &mut Enquiry<'_>,
        state: &State,
        warnings: &mut Vec<Warning>,
    ) -> Result<Option<Turn>, EngineError> {
        let (text, schema) = (&self.request.query, self.engine.domain().schema());
        let opened = Backdrop::of(state).opened(text);
        let claim = claim_of_records(of_records, &opened.0, schema, state);
        if claim >= SURE_CLAIM {
            return Ok(None);
        }
        let of_record = record_pointed_at(text, enquiry, state).await?;
        let begun = self.begin(opened, of_record).await?;
        if let Begun::Inquiry(inquiry) = &begun {
            let standalone = inquiry.standalone();
            if state.is_reading() && !standalone.is_unchanged() && !schema.classes.is_empty() {
                let completed = enquiry.resolve(&standalone.text, state, None).await?;
                if completed.question().is_some()
                    && claim_of_records(&completed, &Opening::Question, schema, state) >= SURE_CLAIM
                {
                    *of_records = standalone.answered_by(completed);
                    return Ok(None);
                }
            }
            if claim >= claim_of_documents(inquiry, state) {
                return Ok(None);
            }
        }
        let turn = self.finish(begun).await?;
        warnings.append(&mut self.warnings);
        Ok(Some(turn))
    }
}

/// The text with the name of the record that it points at. After an answer from the documents, "it" is not a record.
async fn record_pointed_at(
    text: &str,
    enquiry: &mut Enquiry<'_>,
    state: &State,
) -> Result<Option<Rewrite>, EngineError> {
    let may_point = |pointer: &Pointer| state.topic().is_some() && !(state.is_reading() && pointer.is_vague());
    for pointer in Pointer::all(text).into_iter().filter(may_point).take(MOST_POINTERS) {
        let resolution = enquiry.resolve(&pointer.request(), state, None).await?;
        let record: Option<Entity> = match resolution.question().filter(|_| resolution.ignored.is_empty()) {
            Some(_) => enquiry.answer(&resolution).await?.focus,
            None => None,
        };
        if let Some(record) = record {
            return Ok(Some(pointer.resolved(&record)));
        }
    }
    Ok(None)
}
