//! Conversations that are known only by what was said in them.

use segue_engine::SessionId;
use segue_ports::Role;
use sha2::{Digest, Sha256};

use crate::{Error, Message, Reply, Request, Segue, Status, message};

/// Two conversations may match word for word, and a reference in the reply is what tells their drafts apart.
const REFERENCE: &str = "Draft reference: ";
const REFERENCE_DIGITS: usize = 16;

impl Segue {
    /// Takes the turn that follows a whole conversation, for a front end that keeps no session id. Show the user
    /// the text that this returns, and send it back in the next history. It is what `render` writes, and a line
    /// with a reference if a draft is waiting.
    ///
    /// The state after each reply is stored as a session. A history that matches none is played again, with no
    /// LLM, and its drafts must be approved anew. So the same history never sends anything twice.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), segue::Error> {
    /// use segue::{Message, Segue};
    ///
    /// let segue = Segue::builder().csv("chairs", "name,price\nAlder,120\nBirch,80").in_memory_sessions().build().await?;
    /// let history = [Message::user("show me chairs"), Message::assistant("Alder and Birch.")];
    /// let text = segue.reply_to("how much is the second one?", history, |reply| reply.text().to_owned()).await?;
    /// assert!(text.contains("80"));
    /// # Ok(()) }
    /// ```
    pub async fn reply_to(
        &self,
        request: impl Into<Request>,
        history: impl IntoIterator<Item = Message>,
        render: impl FnOnce(&Reply) -> String,
    ) -> Result<String, Error> {
        let (request, history) = (request.into(), message::to_ports(history));
        let spoken = history.iter().filter(|message| message.role != Role::System);
        let mut lines: Vec<_> = spoken.map(|message| (message.role, message.content.as_str())).collect();
        let earlier: Vec<_> = lines.iter().filter(|(role, _)| *role == Role::User).map(|(_, said)| *said).collect();

        let from = self.session_after(&lines)?;
        let (answered, session) = self.engine.branch(&from, &earlier, &request.0).await.map_err(Error::of)?;
        let reply = Reply::new("", answered, self.engine.domain());
        let mut text = render(&reply);
        if reply.status() == Status::Confirm {
            text += &format!("\n\n{REFERENCE}{}", &digest([SessionId::random().as_str()])[..REFERENCE_DIGITS]);
        }
        lines.extend([(Role::User, request.0.query.as_str()), (Role::Assistant, text.as_str())]);
        self.engine.restore(&self.session_after(&lines)?, session).await.map_err(Error::of)?;
        Ok(text)
    }

    /// A reference is enough by itself, since front ends drop the start of a long conversation.
    fn session_after(&self, lines: &[(Role, &str)]) -> Result<SessionId, Error> {
        let last = lines.last().filter(|(role, _)| *role == Role::Assistant);
        let name = match last.and_then(|(_, text)| reference_in(text)) {
            Some(reference) => reference.to_owned(),
            None => {
                digest(lines.iter().flat_map(|(role, text)| [if *role == Role::User { ">" } else { "<" }, text.trim()]))
            }
        };
        Ok(SessionId::parse(&format!("chat:{name}")).map_err(Error::of)?.owned_by(&self.owner))
    }
}

fn reference_in(text: &str) -> Option<&str> {
    let reference = text.trim_end().lines().next_back()?.strip_prefix(REFERENCE)?;
    (reference.len() == REFERENCE_DIGITS && reference.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(reference)
}

pub(crate) fn digest<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let add = |hash: Sha256, part: &str| hash.chain_update((part.len() as u64).to_le_bytes()).chain_update(part);
    parts.into_iter().fold(Sha256::new(), add).finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
