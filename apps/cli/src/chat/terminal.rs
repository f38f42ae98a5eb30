//! A conversation with someone at a terminal.

use std::io;

use rustyline::error::ReadlineError;
use segue::{Conversation, Segue};

use super::editor::Editor;
use super::input::{COMMANDS, Input};
use super::page::{FAINT, Page, WARNING};
use super::{ChatArgs, welcome};

pub async fn chat(segue: &Segue, conversation: &Conversation, args: &ChatArgs) -> anyhow::Result<()> {
    let resumed = if args.session.is_some() { Some(conversation.context().await?) } else { None };
    let earlier: Vec<_> = resumed.iter().flat_map(|context| context.history()).map(|turn| turn.query()).collect();
    let mut is_stored = !earlier.is_empty();
    let examples = segue.examples();
    let mut editor = Editor::new(&earlier, if is_stored { Vec::new() } else { examples.clone() })?;
    welcome::greeting(Page::for_terminal(), segue, &examples, resumed.as_ref()).print()?;

    while let Some(line) = next_line(&mut editor)? {
        match Input::typed(&line) {
            Input::Quit => break,
            Input::Blank => {}
            Input::Help => welcome::help(Page::for_terminal(), segue, &examples).print()?,
            Input::UnknownCommand => warn(COMMANDS)?,
            Input::Utterance(utterance) => match conversation.ask(args.request(utterance)).await {
                Ok(reply) => {
                    is_stored = true;
                    args.print(Page::for_terminal(), segue, &reply)?;
                }
                Err(error) => warn(&error.to_string())?,
            },
        }
    }
    if is_stored {
        welcome::farewell(Page::for_terminal(), conversation).print()?;
    }
    Ok(())
}

/// `None` when the user leaves. One Ctrl-C only abandons the line.
fn next_line(editor: &mut Editor) -> anyhow::Result<Option<String>> {
    let mut was_interrupted = false;
    loop {
        match editor.read_line() {
            Ok(line) => return Ok(Some(line)),
            Err(ReadlineError::Interrupted) if !was_interrupted => {
                was_interrupted = true;
                Page::for_terminal().paragraph(FAINT, "Press Ctrl-C again to leave.").print()?;
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => return Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                warn("the line is not UTF-8")?;
            }
            Err(error) => return Err(error.into()),
        }
    }
}

fn warn(problem: &str) -> io::Result<()> {
    Page::for_terminal().gap().item(WARNING, "! ", WARNING, &super::text::capitalised(problem)).gap().print()
}
