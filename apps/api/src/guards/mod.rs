//! What a request passes on its way to a handler. Each guard refuses with a problem document, before the body is read.

pub mod browser;
pub mod caller;
pub mod load;
pub mod observe;
