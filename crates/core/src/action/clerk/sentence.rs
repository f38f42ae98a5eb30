//! Turns dictated words into a sentence for their recipient: "ask if they can pay" is "Could you let me know if you can pay?"

use crate::action::Instruction;
use crate::action::read::{Manner, Run, Saying};
use crate::english::capitalised;
use crate::lexicon::{Cue, is_english};
use crate::parse::Span;

/// `is_addressed` is whether "they" can be taken for the recipient, whom `named` names.
pub(super) fn instruction(saying: Saying, is_addressed: bool, named: Option<Run>) -> Instruction {
    let text = saying.text.trimmed();
    let words = |run: Run| if is_addressed { to_second_person(run, named) } else { run.said() };
    let is_clause =
        text.starts(Cue::Speaker) && !["our", "my"].contains(&text.word()) || text.units().any(Run::is_finite_verb);
    let sentence = match saying.manner {
        Manner::Verbatim if saying.text.is_quote() => text.said(),
        Manner::Verbatim => saying.text.said(),
        Manner::Assignment => format!("To be done by {}.", text.said()),
        Manner::Statement if let Some(rest) = text.after_word(&["not"]).and_then(|rest| rest.after_word(&["to"])) => {
            format!("Please do not {}.", words(rest))
        }
        Manner::Mention if !is_clause => format!("I would also like to mention {}.", words(text)),
        Manner::Statement | Manner::Mention => {
            format!("{}{}", capitalised(&words(text)), if saying.text.said().ends_with('?') { "?" } else { "." })
        }
        Manner::Question => match (text.word(), words(text.skip(1))) {
            ("to", rest) => format!("Could you please {rest}?"),
            ("for", rest) => format!("I would like to ask for {rest}."),
            ("about" | "of", rest) => format!("I would like to ask about {rest}."),
            _ if text.starts(Cue::Whether) => format!("Could you let me know {}?", words(text)),
            _ if is_clause || text.word() == "that" => {
                format!("{}.", capitalised(&words(text.after_word(&["that"]).unwrap_or(text))))
            }
            _ => format!("I would like to ask for {}.", words(text)),
        },
        Manner::Errand => {
            format!("I would like to {} {}", infinitive(text.word()), words(text.skip(1))).trim_end().to_owned() + "."
        }
    };
    Instruction { said: saying.said.trimmed().said(), sentence }
}

/// "Their invoice" is "your invoice", to them.
pub(super) fn to_second_person(run: Run, named: Option<Run>) -> String {
    let (mut written, mut copied) = (String::new(), run.span().start);
    let mut at = run;
    while !at.is_empty() {
        let next = at.step();
        let is_named =
            named.is_some_and(|named| named.span().start == at.span().start && named.utterance() == run.utterance());
        let (you, rest) = match at.word() {
            _ if is_named => ("you", at.skip(named.map_or(1, Run::len))),
            _ if at.is_name() || at.is_quote() => ("", next),
            "them" | "they" | "him" => ("you", next),
            "their" | "his" => ("your", next),
            "her" => (if next.is_open_word() { "your" } else { "you" }, next),
            "he" | "she" => match next.word() {
                "is" => ("you are", next.step()),
                "has" => ("you have", next.step()),
                "was" => ("you were", next.step()),
                verb if verb.ends_with('s') => ("", next),
                _ => ("you", next),
            },
            _ => ("", next),
        };
        let span = at.up_to(rest).span();
        if !you.is_empty() && span.start >= copied {
            written += &Span { start: copied, end: span.start }.of(run.utterance());
            written += you;
            // The two words of "they're" share one span.
            let shared = rest.token().filter(|token| token.start < span.end);
            written.extend(shared.map(|token| format!(" {}", token.text)));
            copied = span.end;
        }
        at = rest;
    }
    written + &Span { start: copied, end: run.span().end }.of(run.utterance())
}

/// "Thanking" is "thank", "inviting" "invite" and "letting" "let".
fn infinitive(verb: &str) -> String {
    let Some(stem) = verb.strip_suffix("ing").filter(|stem| stem.len() > 2 && stem.is_ascii()) else {
        return verb.to_owned();
    };
    let undoubled = &stem[..stem.len() - 1];
    let is_doubled = undoubled.ends_with(&stem[undoubled.len()..]) && !stem.ends_with(['l', 's', 'd']);
    let forms = [if is_doubled { undoubled } else { "" }.to_owned(), format!("{stem}e"), stem.to_owned()];
    forms.into_iter().find(|form| is_english(form)).unwrap_or_else(|| verb.to_owned())
}
