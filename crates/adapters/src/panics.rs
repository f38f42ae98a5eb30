//! Keeps a damaged file from ending the program, where a library panics at surprises.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// `None` if `work` panics, which prints nothing. Any other panic is reported as before.
pub fn quietly<T>(work: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !EXPECTS_PANIC.get() {
                report(panic);
            }
        }));
    });
    EXPECTS_PANIC.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    EXPECTS_PANIC.set(false);
    outcome.ok()
}
