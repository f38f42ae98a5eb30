use clap::Args;
use segue::{Download, LogFormat};

use crate::indexing::Indexing;
use crate::log;
use crate::setup::{SettingFlags, Sources};

#[derive(Args)]
#[command(after_help = r#"Example, in a client's configuration:
  {"mcpServers": {"segue": {"command": "segue", "args": ["mcp", "--data", "/srv/exports"]}}}"#)]
pub struct McpArgs {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    settings: SettingFlags,
}

pub async fn run(args: McpArgs) -> anyhow::Result<()> {
    log::start(LogFormat::Text, false);
    let segue = args.sources.load(args.settings.read()?, Download::InBackground, &Indexing::new()).await?;
    Ok(segue_api::serve_mcp_on_stdio(segue).await?)
}
