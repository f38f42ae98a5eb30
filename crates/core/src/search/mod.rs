//! Answers from documents, and corrects weak retrieval.

mod passage;

pub use self::passage::Passage;
