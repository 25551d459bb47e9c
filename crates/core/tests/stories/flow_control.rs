//! An endless producer blocks, instead of using up all memory.

use glassmq_core::*;

use crate::stage::{Client, Stage, blocked, orders};

/// Room for a few small messages.
const LIMIT: usize = 5000;

/// Sends until a send stays blocked. Gives that call, and the texts of all the sends.
fn fill(stage: &mut Stage, producer: Client) -> (CallId, Vec<String>) {
    let mut texts = Vec::new();
    loop {
        texts.push(format!("m{}", texts.len() + 1));
        let send = blocked(stage.begin_send(producer, texts.last().unwrap()));
        if stage.outcome(send).is_none() {
            return (send, texts);
        }
        assert!(texts.len() < 10, "the producer never blocks");
    }
}

fn with_memory_limit() -> Stage {
    Stage::in_memory(BrokerConfig { memory_limit: LIMIT, ..BrokerConfig::default() })
}

#[test]
fn a_producer_blocks_at_the_memory_limit_until_a_consumer_makes_room() {
    let mut stage = with_memory_limit();
    let producer = stage.plain_client();
    let (send, texts) = fill(&mut stage, producer);
    stage.sleep(60_000);
    assert_eq!(stage.outcome(send), None);
    assert_eq!(stage.stored(), texts[..texts.len() - 1]);
    assert_eq!(stage.engine.snapshot(10).blocked.len(), 1);

    assert_eq!(stage.drain_afresh(), texts);
    assert_eq!(stage.outcome(send), Some(Ok(None)));
    assert_eq!(stage.engine.snapshot(10).memory_used, 0);
}

#[test]
fn a_destination_at_its_own_limit_holds_up_no_other() {
    let policies = vec![(orders(), Policy { memory_limit: Some(LIMIT), ..Policy::default() })];
    let mut stage = Stage::in_memory(BrokerConfig { policies, ..BrokerConfig::default() });
    let (producer, other) = (stage.plain_client(), stage.plain_client());
    let (held, _) = fill(&mut stage, producer);

    let elsewhere = SendOptions { to: Destination::queue("invoices").ok(), ..SendOptions::default() };
    let free = blocked(stage.begin_send_with(other, "i1", &elsewhere));
    assert_eq!(stage.outcome(free), Some(Ok(None)));
    assert_eq!(stage.outcome(held), None);
}

#[test]
fn a_purge_unblocks_a_producer() {
    let mut stage = with_memory_limit();
    let producer = stage.plain_client();
    let (send, texts) = fill(&mut stage, producer);

    stage.engine.purge(&orders()).unwrap();
    assert_eq!(stage.outcome(send), Some(Ok(None)));
    assert_eq!(stage.stored(), texts[texts.len() - 1..]);
}

#[test]
fn a_higher_limit_unblocks_a_producer() {
    let mut stage = with_memory_limit();
    let producer = stage.plain_client();
    let (send, texts) = fill(&mut stage, producer);

    stage.engine.reconfigure(BrokerConfig::default());
    assert_eq!(stage.outcome(send), Some(Ok(None)));
    assert_eq!(stage.stored(), texts);
}

#[test]
fn a_blocked_send_fails_when_its_broker_is_killed() {
    let mut stage = with_memory_limit();
    let producer = stage.plain_client();
    let (send, texts) = fill(&mut stage, producer);

    stage.engine.kill_broker(0);
    assert_eq!(stage.outcome(send), Some(Err(ErrorKind::Jms)));
    assert_eq!(stage.stored(), texts[..texts.len() - 1]);
}
