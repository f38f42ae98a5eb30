//! One turn for each line of standard input, with no prompt and no colour.

use std::io::{self, Write};

use anyhow::{Context, anyhow, ensure};
use segue::{Conversation, ErrorCode, Segue};

use super::input::{COMMANDS, Input};
use super::page::Page;
use super::{ChatArgs, text, welcome};
use crate::lines::read_line;

/// Far more than any query may hold.
const LONGEST_LINE: usize = 64 * 1024;

pub async fn chat(segue: &Segue, conversation: &Conversation, args: &ChatArgs) -> anyhow::Result<()> {
    let mut stdin = io::stdin().lock();
    let (mut answered, mut refused) = (0_u64, 0_u64);
    for number in 1_u64.. {
        let Some(line) = read_line(&mut stdin, LONGEST_LINE).context("cannot read standard input")? else { break };
        let problem = match line.as_deref().map(Input::from) {
            Ok(Input::Quit) => break,
            Ok(Input::Blank) => continue,
            Ok(Input::Help) => {
                note(welcome::help(Page::plain(), segue, &segue.examples()).as_str());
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

/// Standard output holds only replies.
fn note(text: &str) {
    // A closed standard error is no reason to stop answering.
    let _ = io::stderr().write_all(text.as_bytes());
}
