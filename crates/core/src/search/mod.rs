//! Answers from documents, and corrects weak retrieval.
//!
//! The core runs no search. An [`Inquiry`] judges what each [`Probe`] found and says what to try next, and the
//! engine drives it until it can be concluded.

mod asked;
mod clarify;
mod conclude;
mod extract;
mod inquiry;
mod judge;
mod opening;
mod passage;
mod probe;
mod prompts;
mod refine;
mod reflection;
mod source;
mod study;
mod terms;

pub use self::asked::Asked;
pub use self::conclude::Retrieval;
pub use self::inquiry::{Attempt, Inquiry};
pub use self::judge::{Issue, Quality, Recommendation, Signs, Verdict};
pub use self::opening::{Opening, Pointer};
pub use self::passage::{Hit, Passage, Passages};
pub use self::probe::{Findings, Form, Frequencies, Probe, Strategy, Wording, closeness, fuse};
pub use self::refine::{Leads, Vocabulary};
pub use self::reflection::{Overrides, Reflection, Template};
pub use self::source::{SURE_CLAIM, claim_of_documents, claim_of_records};
pub use self::study::Study;
pub use self::terms::IndexTerms;
