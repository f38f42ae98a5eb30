//! An open session with an MCP server, and the tool that was chosen from it.

use std::sync::Arc;

use rmcp::model::CallToolRequestParams;
use segue_ports::WebResult;

use super::failure::Failure;
use super::results;
use super::server::{Server, Session};
use super::tool::SearchTool;
use crate::clients::with_reason;

pub struct Connection {
    server: Arc<Server>,
    session: Session,
    tool: SearchTool,
}

impl Connection {
    pub async fn open(server: Arc<Server>, wanted_tool: Option<String>) -> Result<Self, Failure> {
        let session = server.connect().await?;
        let tools = session.client.list_all_tools().await;
        let tools = tools.map_err(|error| Failure::of_request(error, server.secrets()))?;
        let tool = SearchTool::choose(&tools, wanted_tool.as_deref(), server.secrets()).map_err(Failure::Refused)?;
        Ok(Self { server, session, tool })
    }

    pub async fn search(&self, query: &str, count: usize) -> Result<Vec<WebResult>, Failure> {
        let (name, secrets) = (&self.tool.name, self.server.secrets());
        let call = CallToolRequestParams::new(name.clone()).with_arguments(self.tool.arguments(query, count));
        let reply = self.session.client.call_tool(call).await.map_err(|error| Failure::of_request(error, secrets))?;
        let reply = serde_json::to_value(reply).map_err(|_| Failure::malformed())?;
        if reply["isError"] == true {
            let said = secrets.quote(&results::text(&reply));
            return Err(Failure::Refused(with_reason("the MCP server's tool reported an error", &said)));
        }
        Ok(results::read(&reply, name, count))
    }
}
