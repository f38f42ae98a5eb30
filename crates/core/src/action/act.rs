//! What a turn does with actions, and how the reply words it.

use super::{Action, ActionState};
use crate::Entity;
use crate::english::capitalised;

#[derive(Clone, Debug, PartialEq)]
pub struct Act {
    /// The actions that the turn is about. The engine sends those whose step approves them, and notes how that went.
    pub steps: Vec<(Step, Action)>,
    /// The user picked these out from among the drafts, so "send it" can mean no other.
    pub singled_out: bool,
    /// Records that the words named or pointed at, which become salient. The most salient comes last.
    pub mentioned: Vec<Entity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Prepare,
    Edit,
    Show,
    /// Names it among those that are waiting.
    List,
    Hold,
    Dismiss,
    Send,
    /// Sends it although an earlier attempt may have arrived.
    Resend,
    /// It is past what was asked of it, and the reply says where it stands.
    Report,
}

impl Step {
    pub fn approves(self) -> bool {
        matches!(self, Self::Send | Self::Resend)
    }

    pub(super) fn intent(self) -> &'static str {
        match self {
            Self::Prepare => "prepare_action",
            Self::Edit => "edit_action",
            Self::Send | Self::Resend => "approve_action",
            Self::Dismiss => "dismiss_action",
            Self::Hold => "hold_action",
            Self::Show | Self::List | Self::Report => "review_actions",
        }
    }

    fn previews(self) -> bool {
        matches!(self, Self::Prepare | Self::Edit | Self::Show)
    }
}

impl Act {
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().map(|(_, action)| action)
    }

    /// Those that the reply asks the user to approve.
    pub fn awaiting(&self) -> impl Iterator<Item = &Action> {
        let asks = |(step, action): &&(Step, Action)| (step.previews() || step.approves()) && action.state.is_waiting();
        self.steps.iter().filter(asks).map(|(_, action)| action)
    }

    /// A short name for the history.
    pub(crate) fn intent(&self) -> &'static str {
        self.steps.first().map_or(Step::List, |(step, _)| *step).intent()
    }

    pub(crate) fn words(&self) -> String {
        let runs = self.steps.chunk_by(|a, b| a.0 == b.0);
        let mut paragraphs: Vec<_> = runs.map(paragraph).collect();
        let has_failed = self.steps.iter().any(|(step, action)| step.approves() && action.state.is_waiting());
        match self.awaiting().count() {
            0 if self.steps.is_empty() => paragraphs.push("Nothing is waiting.".to_owned()),
            0 => {}
            _ if has_failed => paragraphs.push("Shall I try again?".to_owned()),
            1 => paragraphs.push("Shall I send it?".to_owned()),
            count => paragraphs.push(format!("Shall I send all {count}?")),
        }
        paragraphs.join("\n\n")
    }
}

/// For actions that share a step.
fn paragraph(run: &[(Step, Action)]) -> String {
    let lines = run.iter().zip(1..).map(|((step, action), place)| {
        let name = capitalised(&action.name());
        match step {
            Step::Prepare => format!("Here is {}:\n\n{}", action.name(), action.preview()),
            Step::Edit => format!("{name} now reads:\n\n{}", action.preview()),
            Step::Show => format!("{}\n\n{}", standing(action), action.preview()),
            Step::List => format!("{place}. {}", standing(action)),
            Step::Hold => {
                format!("{name} has not been sent. Say \"send it\" or \"cancel\", or tell me what to change.")
            }
            Step::Dismiss => format!("{name} is dismissed."),
            Step::Send | Step::Resend => standing(action),
            Step::Report if action.state == ActionState::Dispatched => {
                format!("{} It went already, so nothing was done now.", standing(action))
            }
            Step::Report => standing(action),
        }
    });
    let has_previews = run.iter().any(|(step, _)| step.previews());
    lines.collect::<Vec<_>>().join(if has_previews { "\n\n" } else { "\n" })
}

fn standing(action: &Action) -> String {
    let (name, report) = (capitalised(&action.name()), action.report.as_deref().unwrap_or("no reason was given"));
    match action.state {
        ActionState::Prepared => format!("{name} is waiting for your approval."),
        ActionState::Dispatched => format!("{name} was {}.", action.report.as_deref().unwrap_or("sent")),
        ActionState::Dismissed => format!("{name} was dismissed."),
        ActionState::Failed => format!("{name} was not sent: {report}. The draft is kept."),
        ActionState::Unknown => format!(
            "{name} may or may not have been sent: {report}. Check whether it arrived, and say \"send it again\" if it did not."
        ),
    }
}
