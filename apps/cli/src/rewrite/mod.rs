//! `segue rewrite`.

pub mod batch;

use std::io::ErrorKind;
use std::path::PathBuf;

use clap::Args;
use segue::Value;
use segue_api::ResolveReply;
use serde::Serialize;

use self::batch::Batch;
use crate::chat::text::printable_json;
use crate::setup::RewriterFlags;

#[derive(Args)]
#[command(after_help = r#"Example:
  echo '{"history": [{"role": "user", "content": "What are the fees?"}], "query": "and in Peru?"}' | segue rewrite"#)]
pub struct RewriteArgs {
    /// JSON Lines of {query, history} [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    settings: RewriterFlags,
}

#[derive(Serialize)]
struct Output<'a> {
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    #[serde(flatten)]
    reply: ResolveReply,
}

pub async fn run(args: RewriteArgs) -> anyhow::Result<()> {
    let mut batch = Batch::open(args.file.as_deref(), args.settings.read()?).await?;
    while let Some(line) = batch.next().await? {
        let output = Output { line: batch.number(), id: line.given.get("id"), reply: (&line.resolution).into() };
        match batch.print(&printable_json(&serde_json::to_string(&output)?)) {
            // The reader has all that it wants.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    batch.finish()
}
