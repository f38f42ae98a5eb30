//! The last resort: what an LLM is told, and what its rewrite must pass.

mod check;
mod prompt;

pub use self::check::{Flaw, Paraphrase};
pub use self::prompt::Instructions;
pub(crate) use self::{check::unwrapped, prompt::quoted};
