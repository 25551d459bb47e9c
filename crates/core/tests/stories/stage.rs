//! Short verbs over an engine, so that a test reads like a story.

use glassmq_core::*;

/// A started connection with one session, and a producer that may send anywhere.
#[derive(Clone, Copy)]
pub struct Client {
    pub connection: ConnectionId,
    pub session: SessionId,
    pub producer: ProducerId,
}

pub struct Stage {
    pub engine: Engine,
    notices: Vec<Notice>,
}

pub fn orders() -> Destination {
    Destination::queue("orders").unwrap()
}

pub fn text_of(envelope: &Envelope) -> String {
    envelope.message.content.body.as_text().unwrap().into()
}

/// The id of a call that must have blocked.
#[track_caller]
pub fn blocked<T>(reply: Result<Reply<T>>) -> CallId {
    let Reply::Later(call) = reply.unwrap() else { panic!("the call returned at once") };
    call
}

impl Stage {
    pub fn in_memory(config: BrokerConfig) -> Self {
        Self { engine: Engine::in_memory(config, 1_000_000), notices: Vec::new() }
    }

    pub fn with_brokers(brokers: usize) -> Self {
        Self::in_memory(BrokerConfig { brokers, ..BrokerConfig::default() })
    }

    /// The story itself takes and confirms the batches.
    pub fn over_store(rows: Rows) -> Self {
        Self { engine: Engine::over_store(BrokerConfig::default(), rows, 1_000_000), notices: Vec::new() }
    }

    pub fn settle(&mut self) {
        self.engine.settle();
        self.notices.extend(std::iter::from_fn(|| self.engine.next_notice()));
    }

    pub fn sleep(&mut self, duration: Millis) {
        self.settle();
        let end = self.engine.now() + duration;
        while self.engine.now() < end {
            self.engine.advance_to(self.engine.next_deadline().map_or(end, |deadline| deadline.min(end)));
            self.settle();
        }
    }

    /// Settles, and tells how the call ended, if it has: with a message's text, with nothing, or with an exception.
    pub fn outcome(&mut self, call: CallId) -> Option<std::result::Result<Option<String>, ErrorKind>> {
        self.settle();
        self.notices.iter().find_map(|notice| match notice {
            Notice::Returned(id, Ok(found)) if *id == call => Some(Ok(found.as_ref().map(|d| text_of(&d.envelope)))),
            Notice::Returned(id, Err(error)) if *id == call => Some(Err(error.kind)),
            _ => None,
        })
    }

    pub fn was_told_of_failure(&mut self, client: Client) -> bool {
        self.settle();
        self.notices.iter().any(|notice| matches!(notice, Notice::Exception(id, _) if *id == client.connection))
    }

    /// Waits for a call that must succeed.
    #[track_caller]
    pub fn finish(&mut self, reply: Reply) {
        if let Reply::Later(call) = reply {
            assert_eq!(self.outcome(call), Some(Ok(None)));
        }
        self.settle();
    }

    fn open<T>(&mut self, create: impl FnOnce(&mut Engine) -> Result<Opening<T>>) -> T {
        let Opening { id, reply } = create(&mut self.engine).unwrap();
        self.finish(reply);
        id
    }

    pub fn connect(&mut self, address: Address, mode: AckMode) -> Client {
        let connection = self.engine.create_connection(ConnectionOptions { address, ..Default::default() }).unwrap();
        let reply = self.engine.start_connection(connection).unwrap();
        self.finish(reply);
        let session = self.open(|engine| engine.create_session(connection, mode));
        let producer = self.open(|engine| engine.create_producer(session, None));
        Client { connection, session, producer }
    }

    pub fn plain_client(&mut self) -> Client {
        self.connect(Address::Master, AckMode::Auto)
    }

    pub fn consume(&mut self, client: Client) -> ConsumerId {
        self.consume_with(client, &ConsumerOptions::default())
    }

    pub fn consume_with(&mut self, client: Client, options: &ConsumerOptions) -> ConsumerId {
        self.open(|engine| engine.create_consumer(client.session, orders(), options))
    }

    pub fn begin_send_with(&mut self, client: Client, text: &str, options: &SendOptions) -> Result<Reply> {
        self.engine.send(client.producer, Draft::new(Body::text(text)), options)
    }

    /// A persistent send to `orders`.
    pub fn begin_send(&mut self, client: Client, text: &str) -> Result<Reply> {
        self.begin_send_with(client, text, &SendOptions { to: Some(orders()), ..SendOptions::default() })
    }

    #[track_caller]
    pub fn send(&mut self, client: Client, texts: &[&str]) {
        for text in texts {
            let reply = self.begin_send(client, text).unwrap();
            self.finish(reply);
        }
    }

    pub fn send_non_persistent(&mut self, client: Client, text: &str) {
        let options = SendOptions { to: Some(orders()), persistent: false, ..SendOptions::default() };
        let reply = self.begin_send_with(client, text, &options).unwrap();
        self.finish(reply);
    }

    pub fn receive(&mut self, consumer: ConsumerId) -> Option<String> {
        self.settle();
        match self.engine.receive(consumer, Wait::No).unwrap() {
            Reply::Now(found) => found.map(|delivery| text_of(&delivery.envelope)),
            Reply::Later(call) => self.outcome(call).unwrap().unwrap(),
        }
    }

    pub fn drain(&mut self, consumer: ConsumerId) -> Vec<String> {
        std::iter::from_fn(|| self.receive(consumer)).collect()
    }

    /// What a new client finds on `orders`.
    pub fn drain_afresh(&mut self) -> Vec<String> {
        let client = self.plain_client();
        let consumer = self.consume(client);
        self.drain(consumer)
    }

    pub fn stored(&self) -> Vec<String> {
        let messages = self.engine.rows().values().filter_map(|row| match row {
            Row::Message(envelope) => Some(text_of(envelope)),
            _ => None,
        });
        messages.collect()
    }

    /// Takes the next batch, without confirming it.
    #[track_caller]
    pub fn take_batch(&mut self) -> Batch {
        self.settle();
        self.engine.take_batch().expect("there is something to write")
    }

    /// Steps until the store holds exactly these messages, and no further.
    #[track_caller]
    pub fn step_until_stored(&mut self, texts: &[&str]) {
        while self.stored() != texts {
            assert!(self.engine.step(), "the store holds {:?}", self.stored());
        }
    }
}
