//! Turns the options of a line into the engine's settings.

use glassmq_core::{AckMode, Address, ConnectionOptions, ConsumerOptions, Policy, RedeliveryPolicy};

use crate::application::{Listener, Reaction};
use crate::{Line, literal};

pub fn policy(line: &Line) -> Result<Policy, String> {
    line.allow(&[
        "prioritized",
        "strict-order",
        "page-size",
        "expire-period",
        "persist-redelivered",
        "last-image",
        "dlq",
        "dlq-non-persistent",
        "dlq-expired",
    ])?;
    let default = Policy::default();
    Ok(Policy {
        prioritized: line.flag("prioritized", default.prioritized)?,
        strict_order: line.flag("strict-order", default.strict_order)?,
        page_size: line.number("page-size")?.unwrap_or(default.page_size),
        expire_period: line.number("expire-period")?.unwrap_or(default.expire_period),
        persist_redelivered: line.flag("persist-redelivered", default.persist_redelivered)?,
        last_image: line.flag("last-image", default.last_image)?,
        individual_dead_letters: line
            .choice("dlq", &[("shared", false), ("individual", true)])?
            .unwrap_or(default.individual_dead_letters),
        dead_letter_non_persistent: line.flag("dlq-non-persistent", default.dead_letter_non_persistent)?,
        dead_letter_expired: line.flag("dlq-expired", default.dead_letter_expired)?,
        ..default
    })
}

pub fn connection(line: &Line) -> Result<ConnectionOptions, String> {
    line.allow(&[
        "client-id",
        "failover",
        "prefetch",
        "client-priority",
        "max-redeliveries",
        "initial-delay",
        "delay",
        "backoff",
        "max-delay",
        "non-blocking",
    ])?;
    let default = RedeliveryPolicy::default();
    Ok(ConnectionOptions {
        address: if line.flag("failover", false)? { Address::Failover } else { Address::Master },
        prefetch: line.number("prefetch")?,
        client_priority: line.flag("client-priority", false)?,
        redelivery: RedeliveryPolicy {
            max_redeliveries: limit(line, "max-redeliveries", default.max_redeliveries)?,
            initial_delay: line.number("initial-delay")?.unwrap_or(default.initial_delay),
            delay: line.number("delay")?.unwrap_or(default.delay),
            backoff: line.number::<i32>("backoff")?.map(f64::from),
            max_delay: limit(line, "max-delay", default.max_delay)?,
            non_blocking: line.flag("non-blocking", default.non_blocking)?,
        },
    })
}

/// A number for which -1 means no limit.
fn limit<T: std::str::FromStr>(line: &Line, key: &str, default: Option<T>) -> Result<Option<T>, String> {
    if line.option(key) == Some("-1") { Ok(None) } else { Ok(line.number(key)?.or(default)) }
}

pub fn ack_mode(word: &str) -> Result<AckMode, String> {
    let modes = [
        ("auto", AckMode::Auto),
        ("client", AckMode::Client),
        ("dups-ok", AckMode::DupsOk),
        ("individual", AckMode::Individual),
        ("transacted", AckMode::Transacted),
    ];
    literal::one_of("a session's mode", word, &modes)
}

pub fn consumer(line: &Line) -> Result<ConsumerOptions, String> {
    line.allow(&["selector", "no-local", "durable", "prefetch", "exclusive", "priority", "retroactive"])?;
    Ok(ConsumerOptions {
        selector: line.text("selector")?.map(Into::into),
        no_local: line.flag("no-local", false)?,
        durable: line.text("durable")?.map(Into::into),
        prefetch: line.number("prefetch")?,
        exclusive: line.flag("exclusive", false)?,
        priority: line.number("priority")?.unwrap_or_default(),
        retroactive: line.flag("retroactive", false)?,
    })
}

pub fn listener(line: &Line) -> Result<Listener, String> {
    line.allow(&["then", "fail-on", "fail-times", "fail"])?;
    let successes = [("return", Reaction::Return), ("ack", Reaction::Acknowledge), ("commit", Reaction::Commit)];
    let failures = [("throw", Reaction::Throw), ("rollback", Reaction::Rollback), ("recover", Reaction::Recover)];
    Ok(Listener {
        on_success: line.choice("then", &successes)?.unwrap_or(Reaction::Return),
        on_failure: line.choice("fail", &failures)?.unwrap_or(Reaction::Throw),
        bad_text: line.text("fail-on")?,
        failures_left: line.number("fail-times")?.unwrap_or(u32::MAX),
    })
}
