//! Measures the engine alone, and gives a profiler something to look at.

use std::time::Instant;

use clap::Parser;
use glassmq_core::*;

#[derive(Parser)]
struct Arguments {
    #[arg(default_value = "queue://work")]
    destination: String,
    /// Listeners, each on a session of its own.
    #[arg(long, default_value_t = 1)]
    consumers: u32,
    #[arg(long, default_value_t = 1_000_000)]
    messages: u32,
}

fn main() -> Result<()> {
    let Arguments { destination, consumers, messages } = Arguments::parse();
    let destination: Destination = destination.parse()?;
    let mut engine = Engine::without_store(BrokerConfig::default(), 0);
    let connection = engine.create_connection(ConnectionOptions::default())?;
    for _ in 0..consumers {
        let session = engine.create_session(connection, AckMode::Auto)?.id;
        let consumer = engine.create_consumer(session, destination.clone(), &ConsumerOptions::default())?.id;
        engine.set_listener(consumer, true)?;
    }
    let session = engine.create_session(connection, AckMode::Auto)?.id;
    let producer = engine.create_producer(session, Some(destination))?.id;
    let _ = engine.start_connection(connection)?;
    engine.settle();

    let (body, start, mut deliveries) = (Body::text("x".repeat(100)), Instant::now(), 0u64);
    for _ in 0..messages {
        let _ = engine.send(producer, Draft::new(body.clone()), &SendOptions::default())?;
        while engine.step() {
            while let Some(notice) = engine.next_notice() {
                if let Notice::OnMessage(delivery) = notice {
                    deliveries += 1;
                    engine.listener_finished(delivery.session, ListenerOutcome::Returned);
                }
            }
        }
    }
    println!("{:.0} messages/s, {deliveries} deliveries", f64::from(messages) / start.elapsed().as_secs_f64());
    Ok(())
}
