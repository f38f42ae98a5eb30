//! An email or a meeting invitation as an Internet message (RFC 5322).

use lettre::Message;
use lettre::address::{Address, Envelope};
use lettre::message::header::{HeaderName, HeaderValue};
use lettre::message::{Mailbox, MessageBuilder, SinglePart};
use segue_core::{Action, Urgency, one_line};

use crate::config::Sender;

/// A message must have a sender. This one's domain is reserved, and so can never be anyone's.
const NO_SENDER: &str = "sender@segue.invalid";

/// A file that a mail program opens as a draft. Recipients with no address are named, for the user to fill in.
pub fn draft(action: &Action, sender: &Sender) -> Result<Vec<u8>, String> {
    let mut headers = headers(action, sender)?.raw_header(header("X-Unsent", "1"));
    if let Some(names) = unaddressed(action) {
        // Only sending needs an envelope, but the builder makes none without a recipient.
        let envelope = Envelope::new(None, vec![address(NO_SENDER)?]).map_err(|error| error.to_string())?;
        headers = headers.raw_header(header("X-Segue-Unaddressed", &names)).envelope(envelope);
    }
    Ok(plain(headers, action)?.formatted())
}

#[cfg(feature = "services")]
pub fn for_sending(action: &Action, sender: &Sender) -> Result<Message, String> {
    use lettre::message::MultiPart;
    use lettre::message::header::ContentType;

    if let Some(names) = unaddressed(action) {
        return Err(format!("no e-mail address is known for {names}; give one, as in \"send it to name@example.com\""));
    }
    let headers = headers(action, sender)?;
    if action.brief.action_type != segue_core::ActionType::Meeting {
        return plain(headers, action);
    }
    let kind = ContentType::parse("text/calendar; method=REQUEST; charset=utf-8").map_err(|error| error.to_string())?;
    let invitation = SinglePart::builder().header(kind).body(crate::calendar::event(action, sender)?);
    let parts = MultiPart::alternative().singlepart(SinglePart::plain(action.preview())).singlepart(invitation);
    headers.multipart(parts).map_err(|error| error.to_string())
}

fn plain(headers: MessageBuilder, action: &Action) -> Result<Message, String> {
    headers.singlepart(SinglePart::plain(action.body.clone())).map_err(|error| error.to_string())
}

fn headers(action: &Action, sender: &Sender) -> Result<MessageBuilder, String> {
    let from = Mailbox::new(sender.name.clone(), address(sender.address.as_deref().unwrap_or(NO_SENDER))?);
    let id = format!("<{}@{}>", action.id, from.email.domain());
    let mut headers = Message::builder().from(from).message_id(Some(id)).subject(one_line(&action.subject));
    for recipient in &action.brief.recipients {
        if let Some(own) = &recipient.address {
            let name = Some(one_line(&recipient.name)).filter(|name| name != own);
            headers = headers.to(Mailbox::new(name, address(own)?));
        }
    }
    if action.brief.urgency == Urgency::Urgent {
        headers = headers.raw_header(header("Importance", "high"));
    }
    Ok(headers)
}

fn unaddressed(action: &Action) -> Option<String> {
    let lacking = action.brief.recipients.iter().filter(|recipient| recipient.address.is_none());
    let names: Vec<_> = lacking.map(|recipient| one_line(&recipient.name)).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

fn address(text: &str) -> Result<Address, String> {
    text.parse().map_err(|_| format!("\"{}\" is not an e-mail address", one_line(text)))
}

fn header(name: &'static str, value: &str) -> HeaderValue {
    HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned())
}
