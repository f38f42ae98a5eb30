//! Tells the user, on standard error, about the model's download.

use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};
use segue::ModelEvent;

use crate::log::say;

const BAR: &str = "{wide_bar} {decimal_bytes} of {decimal_total_bytes}";

/// The bar is drawn only on a terminal.
pub fn reporter() -> impl Fn(ModelEvent) + Send + Sync {
    let bar = OnceLock::new();
    move |event| match event {
        ModelEvent::Downloading { done, total } => {
            let bar = bar.get_or_init(|| start(total));
            if done < total { bar.set_position(done) } else { bar.finish_and_clear() }
        }
        ModelEvent::Unavailable(cause) => {
            bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
            say(&format!("Unknown words will not be matched by meaning: {cause}"));
        }
        _ => {}
    }
}

fn start(total: u64) -> ProgressBar {
    say(&format!("Downloading a model to match words by meaning ({} MB, once).", total.div_ceil(1_000_000)));
    ProgressBar::new(total).with_style(ProgressStyle::with_template(BAR).unwrap_or(ProgressStyle::default_bar()))
}
