//! Console lines in English, for the command line. The playground words them from its own catalogues.

use std::fmt::{Display, Formatter, Result};

use glassmq_core::{Body, Envelope, Value};

use crate::picture::ClientState;
use crate::{FailBy, Said};

impl Display for Said {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::State(ClientState::Opening) => write!(f, "opening"),
            Self::State(ClientState::Open(broker)) => write!(f, "connected to broker {}", broker.as_str()),
            Self::State(ClientState::Reconnecting) => write!(f, "waiting for a master"),
            Self::State(ClientState::Closing) => write!(f, "closing"),
            Self::State(ClientState::Closed) => write!(f, "closed"),
            Self::State(ClientState::Crashed) => write!(f, "crashed"),
            Self::State(ClientState::Failed(error)) => write!(f, "failed with {error}"),
            Self::Started => write!(f, "started"),
            Self::Stopped => write!(f, "stopped"),
            Self::Sent(envelope) => write!(f, "sent {}", Shown(envelope)),
            Self::Received(envelope) => write!(f, "received {}", Shown(envelope)),
            Self::Reply(envelope) => {
                write!(f, "reply {} to {}", Shown(envelope), envelope.property("JMSCorrelationID"))
            }
            Self::Nothing => write!(f, "received nothing"),
            Self::Browsed(envelope) => write!(f, "browsed {}", Shown(envelope)),
            Self::BrowseEnded(count) => write!(f, "browsed {count} in all"),
            Self::Skipped(envelope) => write!(f, "skipped #{}, done before", envelope.id().0),
            Self::Failed(envelope, FailBy::Throw) => write!(f, "threw on #{}", envelope.id().0),
            Self::Failed(envelope, _) => write!(f, "failed on #{}", envelope.id().0),
            Self::NoReplyTo(envelope) => write!(f, "cannot reply: #{} has no JMSReplyTo", envelope.id().0),
            Self::Acknowledged => write!(f, "acknowledged"),
            Self::Recovered => write!(f, "recovered"),
            Self::Committed => write!(f, "committed"),
            Self::RolledBack => write!(f, "rolled back"),
            Self::Unsubscribed => write!(f, "unsubscribed"),
            Self::Exception(error) => error.fmt(f),
        }
    }
}

/// A message's number, body and delivery count.
struct Shown<'a>(&'a Envelope);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "#{} ", self.0.id().0)?;
        match &self.0.message.content.body {
            Body::Empty | Body::Text(None) => write!(f, "null")?,
            Body::Text(Some(text)) => write!(f, "\"{text}\"")?,
            Body::External(text) => write!(f, "\"{}\"", text.to_text())?,
            Body::Bytes(bytes) => write!(f, "bytes:{}", Value::Bytes(bytes.clone()))?,
            Body::Map(entries) => {
                let entries: Vec<_> = entries.iter().map(|(name, value)| format!("{name}={value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))?;
            }
        }
        if self.0.redeliveries > 0 { write!(f, " (delivery {})", self.0.deliveries()) } else { Ok(()) }
    }
}
