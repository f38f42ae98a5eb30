//! Emails, tasks, meetings and chat messages: understood, drafted and decided on. The engine sends them.
//!
//! `read/` turns words into requests and follow-ups with no regard to the conversation, and the [`Clerk`] resolves
//! those against it. A follow-up is an edit to a [`Brief`], from which the draft is written again.

mod act;
mod agenda;
mod clerk;
mod model;
mod preview;
mod read;
mod schedule;
mod templates;

pub use act::{Act, Step};
pub use agenda::{Agenda, Pending};
pub use clerk::{Clerk, Details, Refusal, TargetName, Verdict};
pub use model::{
    Action, ActionId, ActionState, ActionType, Brief, Due, Instruction, Purpose, Recipient, Urgency, is_address,
};
pub use preview::one_line;
pub use read::Words;
pub use templates::Templates;
