//! Line editing, with history and a faint suggestion that the right arrow accepts.

use std::borrow::Cow;
use std::collections::VecDeque;

use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{Config, Context, Helper};

use super::page::{ACCENT, FAINT, terminal_has_colour};
use super::text::printable;

const PROMPT: &str = "> ";

pub struct Editor {
    /// Its history is not written to a file: the session holds it, and erasing the session erases it.
    editor: rustyline::Editor<Suggestions, MemHistory>,
    /// The rest of a paste of several lines.
    pasted: VecDeque<String>,
}

/// A conversation to try. Each step follows from the last, so they end when the user says something else.
struct Suggestions(VecDeque<String>);

impl Editor {
    pub fn new(history: &[&str], suggestions: Vec<String>) -> rustyline::Result<Self> {
        let config = Config::builder().auto_add_history(true).build();
        let history_store = MemHistory::with_config(&config);
        let mut editor = rustyline::Editor::with_history(config, history_store)?;
        for line in history {
            editor.add_history_entry(printable(line))?;
        }
        // Without colour, a suggestion would look as if it had been typed.
        if terminal_has_colour() {
            editor.set_helper(Some(Suggestions(suggestions.iter().map(|line| printable(line)).collect())));
        }
        Ok(Self { editor, pasted: VecDeque::new() })
    }

    pub fn read_line(&mut self) -> rustyline::Result<String> {
        if self.pasted.is_empty() {
            self.pasted.extend(self.editor.readline(PROMPT)?.lines().map(String::from));
        }
        let line = self.pasted.pop_front().unwrap_or_default();
        if let Some(suggestions) = self.editor.helper_mut() {
            suggestions.move_past(line.trim());
        }
        Ok(line)
    }
}

impl Suggestions {
    fn move_past(&mut self, line: &str) {
        if !line.is_empty() && self.0.pop_front().is_some_and(|next| !next.eq_ignore_ascii_case(line)) {
            self.0.clear();
        }
    }
}

impl Hinter for Suggestions {
    type Hint = String;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<String> {
        self.0.front()?.strip_prefix(line).filter(|_| cursor == line.len()).map(String::from)
    }
}

impl Highlighter for Suggestions {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        let style = ACCENT.bold();
        format!("{style}{prompt}{style:#}").into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("{FAINT}{hint}{FAINT:#}").into()
    }
}

impl Completer for Suggestions {
    type Candidate = String;
}

impl Validator for Suggestions {}

impl Helper for Suggestions {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggestions_last_while_the_user_follows_them() {
        let mut suggestions = Suggestions(["Red chairs", "cheaper", "the second"].map(String::from).into());
        suggestions.move_past("");
        suggestions.move_past("red chairs");
        assert_eq!(suggestions.0, ["cheaper", "the second"]);
        suggestions.move_past("tables");
        assert!(suggestions.0.is_empty());
    }
}
