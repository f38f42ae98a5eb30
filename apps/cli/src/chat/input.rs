//! What one line from the user asks for.

#[derive(Debug, PartialEq, Eq)]
pub enum Input<'a> {
    Blank,
    Help,
    Quit,
    UnknownCommand,
    Utterance(&'a str),
}

pub const COMMANDS: &str = "the commands are /help and /quit";

impl<'a> Input<'a> {
    /// Someone at a terminal who types a bare "quit" wants to leave. In a pipe it may be a value in the data.
    pub fn typed(line: &'a str) -> Self {
        let is_leaving = ["quit", "exit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word));
        if is_leaving { Self::Quit } else { line.into() }
    }
}

impl<'a> From<&'a str> for Input<'a> {
    fn from(line: &'a str) -> Self {
        let word = line.trim().to_ascii_lowercase();
        match word.strip_prefix('/') {
            None if word.is_empty() => Self::Blank,
            Some("help" | "h" | "?") => Self::Help,
            Some("quit" | "q" | "exit") => Self::Quit,
            Some(name) if name.chars().all(char::is_alphabetic) => Self::UnknownCommand,
            _ => Self::Utterance(line),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slash_and_one_word_is_a_command() {
        assert_eq!(Input::from(" /QUIT "), Input::Quit);
        assert_eq!(Input::from("/hlep"), Input::UnknownCommand);
        assert_eq!(Input::from(" \t"), Input::Blank);
        for line in [" quit ", "/var/log files"] {
            assert_eq!(Input::from(line), Input::Utterance(line));
        }
    }

    #[test]
    fn a_terminal_needs_no_slash_to_leave() {
        assert_eq!(Input::typed(" Exit"), Input::Quit);
        assert_eq!(Input::typed("exit signs"), Input::Utterance("exit signs"));
    }
}
