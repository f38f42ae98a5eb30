//! The stored form of a conversation's actions.

use segue_core as domain;
use serde::{Deserialize, Serialize};

use super::brief::Brief;
use super::{each, stored_enum};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Agenda {
    actions: Vec<Action>,
    focus: Vec<ActionId>,
    is_current: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pending: Option<Pending>,
}

#[derive(Serialize, Deserialize)]
struct Action {
    id: ActionId,
    batch: ActionId,
    revision: u32,
    state: ActionState,
    brief: Brief,
    subject: String,
    body: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Pending {
    brief: Brief,
    #[serde(skip_serializing_if = "Option::is_none")]
    replaces: Option<ActionId>,
}

/// Checked when read, since an id becomes a file name and a header.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ActionId(pub domain::ActionId);

stored_enum!(domain::ActionState { Prepared, Dispatched, Dismissed, Failed, Unknown });

impl Agenda {
    pub fn is_blank(&self) -> bool {
        self.actions.is_empty() && !self.is_current
    }
}

impl From<&domain::Agenda> for Agenda {
    fn from(agenda: &domain::Agenda) -> Self {
        let pending = agenda.pending.as_ref().map(|pending| Pending {
            brief: (&pending.brief).into(),
            replaces: pending.replaces.clone().map(ActionId),
        });
        let focus = agenda.focus.iter().cloned().map(ActionId).collect();
        Self { actions: each(&agenda.actions), focus, is_current: agenda.is_current, pending }
    }
}

impl From<Agenda> for domain::Agenda {
    fn from(agenda: Agenda) -> Self {
        let pending = agenda
            .pending
            .map(|pending| domain::Pending { brief: pending.brief.into(), replaces: pending.replaces.map(|id| id.0) });
        let focus = agenda.focus.into_iter().map(|id| id.0).collect();
        Self { actions: each(agenda.actions), focus, is_current: agenda.is_current, pending }
    }
}

impl From<&domain::Action> for Action {
    fn from(action: &domain::Action) -> Self {
        Self {
            id: ActionId(action.id.clone()),
            batch: ActionId(action.batch.clone()),
            revision: action.revision,
            state: action.state.into(),
            brief: (&action.brief).into(),
            subject: action.subject.clone(),
            body: action.body.clone(),
            report: action.report.clone(),
        }
    }
}

impl From<Action> for domain::Action {
    fn from(Action { id, batch, revision, state, brief, subject, body, report }: Action) -> Self {
        Self { id: id.0, batch: batch.0, revision, state: state.into(), brief: brief.into(), subject, body, report }
    }
}

impl From<ActionId> for String {
    fn from(id: ActionId) -> Self {
        id.0.to_string()
    }
}

impl TryFrom<String> for ActionId {
    type Error = &'static str;

    fn try_from(id: String) -> Result<Self, Self::Error> {
        domain::ActionId::parse(&id).map(Self).ok_or("an action id has 1 to 64 letters, digits and hyphens")
    }
}
