//! Finds the conversation in a prompt that was written to make an LLM condense it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{History, Speaker};

static HISTORY: LazyLock<Regex> = LazyLock::new(|| label("(?:(?:chat|conversation) )?(?:history|conversation)"));
static FOLLOW_UP: LazyLock<Regex> = LazyLock::new(|| {
    label(
        "follow[- ]?up(?: (?:input|question|message|query))?|(?:(?:latest|last|new|user|current) )*(?:question|query|input)",
    )
});
static ANSWER: LazyLock<Regex> =
    LazyLock::new(|| label("(?:stand-?alone|rephrased|rewritten|reformulated|search) (?:question|query)"));
static SPEAKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?im)^\s*(human|user|assistant|ai|system):"));
/// A list of LangChain's messages, or of pairs, as Python prints it.
static PRINTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?:(Human|AI)Message\(content=|\('(human|user|ai|assistant)', )(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")"#,
    )
});
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\(.)"));
static ORDER: LazyLock<Regex> = LazyLock::new(|| pattern("(?i)search query|stand-?alone|rephrase|reformulate"));
static OF_THE_CHAT: LazyLock<Regex> = LazyLock::new(|| pattern("(?i)conversation|chat history"));

/// The history and the follow-up. Messages that are no such prompt come back as they are.
pub fn unwrap(mut history: History, last: String) -> (History, String) {
    if let Some((quoted, follow_up)) = template(&last) {
        history.extend(quoted);
        return (history, follow_up);
    }
    // Some prompts put their instruction after the user's own message.
    let is_instruction = ORDER.is_match(&last) && OF_THE_CHAT.is_match(&last);
    let own = history.pop_if(|(speaker, _)| is_instruction && *speaker == Speaker::User);
    (history, own.map_or(last, |(_, said)| said))
}

fn template(prompt: &str) -> Option<(History, String)> {
    let rest = &prompt[HISTORY.find(prompt)?.end()..];
    let label = FOLLOW_UP.find_iter(rest).last()?;
    let (quoted, follow_up) = (&rest[..label.start()], &rest[label.end()..]);
    let follow_up = ANSWER.find(follow_up).map_or(follow_up, |answer| &follow_up[..answer.start()]);
    let history = if quoted.trim_start().starts_with('[') { printed(quoted) } else { labelled(quoted) };
    Some((history, follow_up.trim().to_owned()))
}

fn labelled(quoted: &str) -> History {
    let speakers = SPEAKER.captures_iter(quoted).map(|found| speaker(&found[1]));
    let lines = speakers.zip(SPEAKER.split(quoted).skip(1));
    lines.filter_map(|(speaker, text)| Some((speaker?, text.trim().to_owned()))).collect()
}

fn printed(quoted: &str) -> History {
    let unescape = |found: &Captures| if &found[1] == "n" { "\n".to_owned() } else { found[1].to_owned() };
    let message = |found: Captures| {
        let (name, text) = (found.get(1).or(found.get(2))?, found.get(3).or(found.get(4))?);
        Some((speaker(name.as_str())?, ESCAPE.replace_all(text.as_str(), unescape).into_owned()))
    };
    PRINTED.captures_iter(quoted).filter_map(message).collect()
}

fn speaker(name: &str) -> Option<Speaker> {
    match name.to_lowercase().as_str() {
        "human" | "user" => Some(Speaker::User),
        "assistant" | "ai" => Some(Speaker::Assistant),
        _ => None,
    }
}

/// At the start of a line, as `Name:` or `<Name>`.
fn label(names: &str) -> Regex {
    pattern(&format!(r"(?im)^[ \t]*(?:(?:{names}):|<(?:{names})>)"))
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the tests compile every pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exchange() -> History {
        vec![(Speaker::User, "What's a tarn?".into()), (Speaker::Assistant, "A lake.\nA small one.".into())]
    }

    #[test]
    fn a_history_in_one_message_is_read() {
        for prompt in [
            "Condense this.\nChat History:\n\nHuman: What's a tarn?\nAssistant: A lake.\nA small one.\nFollow Up Input: Is it deep?\nStandalone question:",
            "<Chat History>\nuser: What's a tarn?\nassistant: A lake.\nA small one.\n\n<Follow Up Message>\nIs it deep?\n\n<Standalone question>\n",
            "History: [HumanMessage(content=\"What's a tarn?\", id=None), AIMessage(content='A lake.\\nA small one.')]\nQuestion: Is it deep?",
        ] {
            assert_eq!(unwrap(Vec::new(), prompt.into()), (exchange(), "Is it deep?".into()), "{prompt}");
        }
    }

    #[test]
    fn an_instruction_after_the_follow_up_is_dropped() {
        let history = [exchange(), vec![(Speaker::User, "Is it deep?".into())]].concat();
        assert_eq!(
            unwrap(history, "Write a search query for this conversation".into()),
            (exchange(), "Is it deep?".into())
        );
    }

    #[test]
    fn a_user_s_own_words_are_left_alone() {
        for said in ["Question: is it deep?", "History: is it long?", "Can you rephrase our conversation?"] {
            assert_eq!(unwrap(exchange(), said.into()), (exchange(), said.into()));
        }
    }
}
