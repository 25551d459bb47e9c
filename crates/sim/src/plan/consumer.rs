use glassmq_core::selector::Selector;
use glassmq_core::{
    AckMode, Body, ConsumerOptions, Destination, Draft, Envelope, ErrorKind, Millis, Result, SendOptions, Wait,
};

use super::client::unless_blank;
use super::producer::SCHEDULE;
use super::{Checker, Filling, Template};
use crate::scene::{Consumer, Fail, Forward, Mode, Redelivery, limits};
use crate::{FailBy, Mistake};

pub(crate) struct ConsumerPlan {
    pub mode: Mode,
    pub wait: Wait,
    pub options: ConsumerOptions,
    pub selector: Option<Selector>,
    pub manual: bool,
    pub processing_time: Millis,
    pub idempotent: bool,
    pub fail: Option<FailPlan>,
    pub forward: Option<ForwardPlan>,
}

pub(crate) struct FailPlan {
    pub settings: Fail,
    selector: Option<Selector>,
}

pub(crate) struct ForwardPlan {
    /// `None` to reply.
    to: Option<Destination>,
    body: Template,
    pub own_session: bool,
}

impl ConsumerPlan {
    pub(super) fn new(checker: &mut Checker, consumer: &Consumer, from: Option<&Destination>, ack: AckMode) -> Self {
        let browses = consumer.mode == Mode::Browser;
        let parts = from.map(Destination::parts).unwrap_or_default();
        let (has_queue, has_topic) = (parts.iter().any(|it| it.is_queue()), parts.iter().any(|it| !it.is_queue()));
        checker.require(!(browses && has_topic), "destination", Mistake::NeedsQueue);
        checker.millis("timeout", consumer.timeout);
        checker.count("prefetch", consumer.prefetch, 0, limits::WINDOW);
        checker.millis("processingTime", consumer.processing_time);
        checker.length("clientId", &consumer.client_id, limits::NAME);
        checker.length("durable", &consumer.durable, limits::NAME);
        checker.within("redelivery", |checker| check_redelivery(checker, &consumer.redelivery));
        let transacted = ack == AckMode::Transacted;
        let fail = consumer.fail.as_ref().filter(|_| !browses);
        let forward = consumer.forward.as_ref().filter(|_| !browses);
        Self {
            mode: consumer.mode,
            wait: consumer
                .timeout
                .map_or(Wait::Forever, |timeout| if timeout == 0 { Wait::No } else { Wait::For(timeout) }),
            options: ConsumerOptions {
                selector: unless_blank(&consumer.selector),
                no_local: consumer.no_local,
                durable: unless_blank(&consumer.durable).filter(|_| has_topic),
                prefetch: consumer.prefetch,
                exclusive: consumer.exclusive && has_queue,
                priority: if has_queue { consumer.priority } else { 0 },
                retroactive: consumer.retroactive && has_topic,
            },
            selector: checker.selector("selector", &consumer.selector),
            manual: consumer.manual,
            processing_time: consumer.processing_time,
            idempotent: consumer.idempotent,
            fail: fail.map(|fail| checker.within("fail", |checker| FailPlan::new(checker, fail, transacted))),
            forward: forward.map(|it| checker.within("forward", |checker| ForwardPlan::new(checker, it, transacted))),
        }
    }
}

fn check_redelivery(checker: &mut Checker, policy: &Redelivery) {
    checker.range("maxRedeliveries", policy.max_redeliveries.into(), -1.0, limits::COUNT.into());
    checker.millis("initialDelay", policy.initial_delay);
    checker.millis("delay", policy.delay);
    checker.range("backoff", policy.backoff.unwrap_or(1.0), 1.0, limits::BACKOFF);
    checker.millis("maxDelay", policy.max_delay);
}

impl FailPlan {
    fn new(checker: &mut Checker, fail: &Fail, transacted: bool) -> Self {
        checker.length("text", &fail.text, limits::TEXT);
        checker.require(transacted || fail.by != FailBy::Rollback, "by", Mistake::NeedsTransaction);
        checker.require(!transacted || fail.by != FailBy::Recover, "by", Mistake::NeedsNoTransaction);
        checker.count("times", fail.times, 1, limits::COUNT);
        Self { settings: fail.clone(), selector: checker.selector("selector", &fail.selector) }
    }

    pub fn chooses(&self, envelope: &Envelope) -> bool {
        let text = self.settings.text.as_str();
        (text.is_empty() || text_of(&envelope.message.content.body) == Some(text))
            && self.selector.as_ref().is_none_or(|selector| selector.matches(envelope))
    }
}

impl ForwardPlan {
    fn new(checker: &mut Checker, forward: &Forward, transacted: bool) -> Self {
        Self {
            to: unless_blank(&forward.to).and_then(|to| checker.destination("to", &to)),
            body: checker.template("body", &forward.body),
            own_session: forward.own_session && transacted,
        }
    }

    /// What to send for a message, after `index` others. `None` if it is to reply and there is nowhere to.
    pub fn draft(&self, received: &Envelope, index: u64) -> Result<Option<(Draft, SendOptions)>> {
        let message = &received.message;
        let Some(to) = self.to.as_ref().or(message.content.reply_to.as_ref()) else { return Ok(None) };
        let mut draft = message.content.clone();
        if !self.body.is_only_body() {
            let text = text_of(&draft.body).unwrap_or_default();
            // Around a loop of consumers, a body could double at each turn.
            if text.len().saturating_mul(self.body.copies_of_body()) > limits::FORWARDED_BODY {
                let limit = limits::FORWARDED_BODY;
                return Err(ErrorKind::MessageFormat.because(format!("The body would grow beyond {limit} bytes")));
            }
            draft.body = Body::text(self.body.fill(Filling { index, first_number: 1, body: Some(text) }));
        }
        for name in SCHEDULE.into_iter().chain(["scheduledJobId", "originalExpiration", crate::DEAD_LETTER_CAUSE]) {
            draft.properties.remove(name);
        }
        if self.to.is_none() {
            draft.reply_to = None;
            draft.correlation_id.get_or_insert_with(|| received.property("JMSMessageID").to_string().into());
        }
        let (persistent, priority) = (message.persistent, message.priority.into());
        Ok(Some((draft, SendOptions { to: Some(to.clone()), persistent, priority, time_to_live: 0 })))
    }
}

fn text_of(body: &Body) -> Option<&str> {
    match body {
        Body::Bytes(bytes) => std::str::from_utf8(bytes).ok(),
        _ => body.as_text(),
    }
}
