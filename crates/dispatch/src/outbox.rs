//! One file for each action, in a folder.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use segue_core::{Action, ActionType};
use segue_ports::Delivery;
use tempfile::NamedTempFile;

use crate::config::Sender;
use crate::{Channel, calendar, json, mail};

pub struct Outbox {
    pub folder: PathBuf,
    pub sender: Sender,
}

impl Channel for Outbox {
    fn promise(&self) -> &'static str {
        "saved to the local outbox, not delivered"
    }

    fn deliver(&self, action: &Action) -> Delivery {
        let (extension, content) = match action.brief.action_type {
            ActionType::Email => ("eml", mail::draft(action, &self.sender)),
            ActionType::Meeting => ("ics", calendar::event(action, &self.sender).map(String::into_bytes)),
            ActionType::Task | ActionType::Message => ("json", Ok(format!("{:#}\n", json::of(action)).into_bytes())),
        };
        let path = self.folder.join(format!("{}.{extension}", action.id));
        let unwritable = |cause| format!("the outbox {} cannot be written: {cause}", self.folder.display());
        match content.and_then(|content| self.write(&path, &content).map_err(unwritable)) {
            Ok(()) => Delivery::Sent(format!("saved to the local outbox and not delivered: {}", path.display())),
            Err(cause) => Delivery::Failed(cause),
        }
    }
}

impl Outbox {
    /// Whatever watches the folder sees a hidden file, then the whole one.
    fn write(&self, path: &Path, content: &[u8]) -> io::Result<()> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder)?;
        let mut draft = NamedTempFile::new_in(&self.folder)?;
        draft.write_all(content)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    }
}
