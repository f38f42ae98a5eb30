//! One turn for each line of standard input, with no prompt and no colour.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, anyhow, ensure};
use segue::{Conversation, ErrorCode, Segue};

use super::input::{COMMANDS, Input};
use super::page::Page;
use super::{ChatArgs, text, welcome};

/// Far more than any query may hold. It only keeps an endless line out of memory.
const LONGEST_LINE: usize = 64 * 1024;

pub async fn chat(segue: &Segue, conversation: &Conversation, args: &ChatArgs) -> anyhow::Result<()> {
    let mut stdin = io::stdin().lock();
    let (mut answered, mut refused) = (0_u64, 0_u64);
    for number in 1_u64.. {
        let Some(line) = read_line(&mut stdin).context("cannot read standard input")? else { break };
        let problem = match line.as_deref().map(Input::from) {
            Ok(Input::Quit) => break,
            Ok(Input::Blank) => continue,
            Ok(Input::Help) => {
                note(welcome::help(Page::plain(), segue).as_str());
                continue;
            }
            Ok(Input::Utterance(utterance)) => match conversation.ask(args.request(utterance)).await {
                Ok(reply) => {
                    args.print(Page::plain(), segue, &reply)?;
                    answered += 1;
                    continue;
                }
                Err(error) if matches!(error.code(), ErrorCode::EmptyQuery | ErrorCode::QueryTooLong) => {
                    error.to_string()
                }
                // The next line would be read against a state that lacks this turn.
                Err(error) => return Err(anyhow!(error).context(format!("line {number}"))),
            },
            Ok(Input::UnknownCommand) => COMMANDS.to_owned(),
            Err(problem) => problem.to_string(),
        };
        note(&format!("line {number}: {}\n", text::printable(&problem)));
        refused += 1;
    }
    if answered > 0 && !args.json {
        note(welcome::farewell(Page::plain(), conversation).as_str());
    }
    ensure!(refused == 0, "{refused} of {} lines could not be answered", answered + refused);
    Ok(())
}

/// The next line, or why it cannot be used.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, &'static str>>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("the line is too long")));
    }
    let line = str::from_utf8(&bytes).map_err(|_| "the line is not UTF-8");
    Ok(Some(line.map(|line| line.trim_start_matches('\u{FEFF}').trim_end_matches(['\n', '\r']).to_owned())))
}

/// Standard output holds only replies.
fn note(text: &str) {
    // A closed standard error is no reason to stop answering.
    let _ = io::stderr().write_all(text.as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_does_not_spoil_the_next() {
        let bytes = [b"\xEF\xBB\xBF one \r\n\xFF\n".as_slice(), &[b'x'; LONGEST_LINE * 3], b"\nlast"].concat();
        let mut input = bytes.as_slice();
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut input).unwrap()).collect();
        assert_eq!(
            lines,
            [Ok(" one ".into()), Err("the line is not UTF-8"), Err("the line is too long"), Ok("last".into())]
        );
    }
}
