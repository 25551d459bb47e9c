//! A transacted consumer that rolls back, and gets its message again a second later.

use glassmq_core::*;

fn main() -> Result<()> {
    let mut engine = Engine::in_memory(BrokerConfig::default(), 0);
    let orders = Destination::queue("orders")?;
    let connection = engine.create_connection(ConnectionOptions::default())?;
    let session = engine.create_session(connection, AckMode::Transacted)?.id;
    let producer = engine.create_producer(session, Some(orders.clone()))?.id;
    let consumer = engine.create_consumer(session, orders.clone(), &ConsumerOptions::default())?.id;
    let started = engine.start_connection(connection)?;
    wait(&mut engine, started)?;

    let sent = engine.send(producer, Draft::new(Body::text("hello")), &SendOptions::default())?;
    wait(&mut engine, sent)?;
    let committed = engine.commit(session)?;
    wait(&mut engine, committed)?;

    for end_transaction in [Engine::rollback, Engine::commit] {
        let delivery = match engine.receive(consumer, Wait::Forever)? {
            Reply::Now(delivery) => delivery,
            Reply::Later(call) => wait_for(&mut engine, call)?,
        };
        let envelope = delivery.expect("the consumer is open").envelope;
        let text = envelope.message.content.body.as_text().unwrap_or_default();
        println!("at {} ms: {text}, delivery {}", engine.now(), envelope.deliveries());
        let ended = end_transaction(&mut engine, session)?;
        wait(&mut engine, ended)?;
    }
    println!("{:?}", engine.stats(&orders).unwrap_or_default());
    Ok(())
}

fn wait(engine: &mut Engine, reply: Reply) -> Result<()> {
    match reply {
        Reply::Now(()) => Ok(()),
        Reply::Later(call) => wait_for(engine, call).map(drop),
    }
}

/// Does what a blocked Java thread would. It jumps to the next deadline, where a real-time program would sleep.
fn wait_for(engine: &mut Engine, call: CallId) -> Result<Option<Delivery>> {
    loop {
        engine.settle();
        while let Some(notice) = engine.next_notice() {
            match notice {
                Notice::Returned(id, result) if id == call => return result,
                Notice::Returned(_, Err(error)) | Notice::Exception(_, error) => return Err(error),
                Notice::Returned(..) | Notice::OnMessage(_) => {}
            }
        }
        engine.advance_to(engine.next_deadline().expect("the call can end"));
    }
}
