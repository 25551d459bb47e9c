//! The engine's calls. An id is passed as an int, and a destination as `queue://name`.

use std::rc::Rc;

use glassmq_core::*;

use super::{Table, void};
use crate::arithmetic::Value;
use crate::limits;
use crate::vm::heap::Data;
use crate::vm::interpret::{Interpreter, Outcome, Trap};
use crate::vm::{Activity, Fault, Resource, ResourceId, ResourceKind};

/// By the numbers that JMS and ActiveMQ give them.
const MODES: [AckMode; 5] = [AckMode::Transacted, AckMode::Auto, AckMode::Client, AckMode::DupsOk, AckMode::Individual];

pub const TABLE: Table = &[
    ("Jms.connect", connect),
    ("Jms.setClientId", |vm| {
        let (id, name) = (ConnectionId(vm.id()), vm.string(1)?);
        let reply = vm.engine().set_client_id(id, &name)?;
        if let Some(ResourceKind::Connection { client_id, .. }) =
            vm.process.resources.kind_mut(ResourceId::Connection(id))
        {
            *client_id = Some(name.into());
        }
        vm.wait_for(reply)
    }),
    ("Jms.setRedelivery", set_redelivery),
    ("Jms.start", |vm| vm.call_with_id(|engine, id| engine.start_connection(ConnectionId(id)))),
    ("Jms.stop", |vm| vm.call_with_id(|engine, id| engine.stop_connection(ConnectionId(id)).map(Reply::Now))),
    ("Jms.closeConnection", |vm| {
        let id = ConnectionId(vm.id());
        vm.process.resources.remove(ResourceId::Connection(id));
        match vm.engine().close_connection(id)? {
            // The close waits for the connection's listeners, so one of those must not wait for the close.
            Reply::Later(call) if vm.flag(1) => void!(vm.process.abandoned.push(call)),
            reply => vm.wait_for(reply),
        }
    }),
    ("Jms.createSession", |vm| {
        let (connection, mode) = (ConnectionId(vm.id()), MODES[vm.int(1) as usize]);
        let Opening { id, reply } = vm.engine().create_session(connection, mode)?;
        vm.open(
            ResourceId::Session(id),
            Some(ResourceId::Connection(connection)),
            ResourceKind::Session(mode),
            2,
            reply,
        )
    }),
    ("Jms.closeSession", |vm| {
        vm.process.resources.remove(ResourceId::Session(SessionId(vm.id())));
        vm.call_with_id(|engine, id| engine.close_session(SessionId(id)))
    }),
    ("Jms.commit", |vm| vm.end_transaction(Engine::commit)),
    ("Jms.rollback", |vm| vm.end_transaction(Engine::rollback)),
    ("Jms.recover", |vm| vm.call_with_id(|engine, id| engine.recover(SessionId(id)).map(Reply::Now))),
    ("Jms.unsubscribe", |vm| {
        let (session, name) = (SessionId(vm.id()), vm.string(1)?);
        let reply = vm.engine().unsubscribe(session, &name)?;
        vm.wait_for(reply)
    }),
    ("Jms.createTemporary", |vm| {
        let create = if vm.flag(1) { Engine::create_temporary_queue } else { Engine::create_temporary_topic };
        let session = SessionId(vm.id());
        let Opening { id, reply } = create(vm.engine(), session)?;
        vm.wait_for(reply).and_then(|_| vm.give(id.name()))
    }),
    ("Jms.deleteTemporary", |vm| {
        let destination = vm.destination(0)?;
        let reply = vm.engine().delete_temporary(&destination)?;
        vm.wait_for(reply)
    }),
    ("Jms.checkDestination", |vm| vm.give(vm.destination(0)?.name())),
    ("Jms.createProducer", |vm| {
        let (session, to) = (SessionId(vm.id()), vm.optional_destination(1)?);
        let Opening { id, reply } = vm.engine().create_producer(session, to.clone())?;
        vm.open(ResourceId::Producer(id), Some(ResourceId::Session(session)), ResourceKind::Producer(to), 2, reply)
    }),
    ("Jms.closeProducer", |vm| {
        vm.process.resources.remove(ResourceId::Producer(ProducerId(vm.id())));
        vm.call_with_id(|engine, id| engine.close_producer(ProducerId(id)).map(Reply::Now))
    }),
    ("Jms.send", send),
    ("Jms.createConsumer", create_consumer),
    ("Jms.createBrowser", |vm| {
        let (session, queue, selector) = (SessionId(vm.id()), vm.destination(1)?, vm.optional(2));
        let Opening { id, reply } = vm.engine().create_browser(session, queue.clone(), selector.as_deref())?;
        vm.open(ResourceId::Consumer(id), Some(ResourceId::Session(session)), ResourceKind::Browser(queue), 3, reply)
    }),
    ("Jms.closeConsumer", |vm| {
        vm.process.resources.close_consumer(ResourceId::Consumer(ConsumerId(vm.id())));
        vm.call_with_id(|engine, id| engine.close_consumer(ConsumerId(id)))
    }),
    ("Jms.receive", |vm| {
        let (id, wait) = (ConsumerId(vm.id()), u64::try_from(vm.long(1)).map_or(Wait::No, Wait::For));
        let reply = vm.engine().receive(id, if wait == Wait::For(0) { Wait::Forever } else { wait })?;
        vm.wait_for_letter(reply)
    }),
    ("Jms.browse", |vm| {
        let id = ConsumerId(vm.id());
        let reply = vm.engine().browse_next(id)?;
        vm.wait_for_letter(reply)
    }),
    ("Jms.buffered", |vm| Ok(Value::Int(vm.engine.buffered(ConsumerId(vm.id())) as i32))),
    ("Jms.listen", |vm| {
        let (id, listens) = (ConsumerId(vm.id()), vm.flag(1));
        vm.engine().set_listener(id, listens)?;
        if let Some(ResourceKind::Consumer { has_listener, .. }) =
            vm.process.resources.kind_mut(ResourceId::Consumer(id))
        {
            *has_listener = listens;
        }
        Ok(Value::Null)
    }),
    ("Jms.finishListener", |vm| {
        let (id, outcome) =
            (SessionId(vm.id()), if vm.flag(1) { ListenerOutcome::Threw } else { ListenerOutcome::Returned });
        void!(vm.engine().listener_finished(id, outcome))
    }),
    ("Jms.acknowledge", |vm| {
        let letter = vm.letter(0)?;
        void!(vm.engine().acknowledge(&letter)?)
    }),
    ("Jms.enableScheduler", |vm| {
        let config = BrokerConfig { scheduler: true, ..vm.engine.config().clone() };
        void!(vm.engine().reconfigure(config))
    }),
];

/// The name by which `Vm.exception` knows it.
pub fn exception_for(kind: ErrorKind) -> &'static str {
    if kind == ErrorKind::IllegalState { "javax.jms.IllegalStateException" } else { kind.class_name() }
}

impl From<JmsError> for Trap {
    fn from(error: JmsError) -> Self {
        Self::Raise(exception_for(error.kind), Some(error.message.into()))
    }
}

impl Interpreter<'_> {
    fn id(&self) -> u32 {
        self.int(0) as u32
    }

    fn engine(&mut self) -> &mut Engine {
        self.has_called_engine = true;
        self.engine
    }

    fn destination(&self, index: usize) -> Outcome<Destination> {
        Ok(self.string(index)?.parse()?)
    }

    pub(super) fn optional_destination(&self, index: usize) -> Outcome<Option<Destination>> {
        self.optional(index).map(|_| self.destination(index)).transpose()
    }

    fn call_with_id(&mut self, call: fn(&mut Engine, u32) -> Result<Reply>) -> Outcome {
        let id = self.id();
        let reply = call(self.engine(), id)?;
        self.wait_for(reply)
    }

    fn end_transaction(&mut self, call: fn(&mut Engine, SessionId) -> Result<Reply>) -> Outcome {
        let id = SessionId(self.id());
        let reply = call(self.engine(), id)?;
        self.process.resources.end_transaction(ResourceId::Session(id));
        self.wait_for(reply)
    }

    fn wait_for(&mut self, reply: Reply) -> Outcome {
        if let Reply::Later(call) = reply {
            self.thread.wait(Activity::Calling(call), None);
        }
        Ok(Value::Null)
    }

    fn wait_for_letter(&mut self, reply: Reply<Option<Delivery>>) -> Outcome {
        match reply {
            Reply::Now(delivery) => {
                Ok(delivery
                    .map_or(Value::Null, |it| self.process.heap.add(self.image.object, Data::Letter(Rc::new(it)))))
            }
            Reply::Later(call) => self.wait_for(Reply::Later(call)),
        }
    }

    /// `owner` is the position of the argument that is its Java object. Gives its id.
    fn open(
        &mut self,
        id: ResourceId,
        parent: Option<ResourceId>,
        kind: ResourceKind,
        owner: usize,
        reply: Reply,
    ) -> Outcome {
        let entry =
            (Resource { id, parent, origin: self.position().statement, kind, is_closing: false }, self.argument(owner));
        self.process.resources.0.push(entry);
        if self.process.resources.0.len() > limits::RESOURCES {
            return Err(Trap::Fault(Fault::Resources));
        }
        self.thread.opening = Some(id).filter(|_| reply != Reply::Now(()));
        self.wait_for(reply)?;
        let (ResourceId::Connection(ConnectionId(number))
        | ResourceId::Session(SessionId(number))
        | ResourceId::Producer(ProducerId(number))
        | ResourceId::Consumer(ConsumerId(number))) = id;
        Ok(Value::Int(number as i32))
    }
}

fn connect(vm: &mut Interpreter) -> Outcome {
    let (url, fails_over, client_priority) = (vm.string(0)?.into(), vm.flag(1), vm.flag(2));
    let address = if fails_over { Address::Failover } else { Address::Master };
    let id = vm.engine().create_connection(ConnectionOptions { address, client_priority, ..Default::default() })?;
    vm.open(
        ResourceId::Connection(id),
        None,
        ResourceKind::Connection { url, fails_over, client_id: None },
        3,
        Reply::Now(()),
    )
}

/// A negative number is no limit.
fn set_redelivery(vm: &mut Interpreter) -> Outcome {
    let policy = RedeliveryPolicy {
        max_redeliveries: vm.int(1).try_into().ok(),
        initial_delay: vm.long(2).try_into().unwrap_or(0),
        delay: vm.long(3).try_into().unwrap_or(0),
        backoff: vm.flag(4).then(|| vm.argument(5).double()),
        max_delay: vm.long(6).try_into().ok(),
        non_blocking: vm.flag(7),
    };
    void!(vm.engine.set_redelivery_policy(ConnectionId(vm.id()), policy))
}

fn create_consumer(vm: &mut Interpreter) -> Outcome {
    let (session, destination) = (SessionId(vm.id()), vm.destination(1)?);
    let options = ConsumerOptions {
        selector: vm.optional(2),
        no_local: vm.flag(3),
        durable: vm.optional(4),
        prefetch: vm.int(5).try_into().ok(),
        exclusive: vm.flag(6),
        priority: vm.int(7) as i8,
        retroactive: vm.flag(8),
    };
    let Opening { id, reply } = vm.engine().create_consumer(session, destination.clone(), &options)?;
    let kind = ResourceKind::Consumer { destination, options, has_listener: false };
    vm.open(ResourceId::Consumer(id), Some(ResourceId::Session(session)), kind, 9, reply)
}

/// The sender's own message gets the headers too.
fn send(vm: &mut Interpreter) -> Outcome {
    let (producer, destination) = (ProducerId(vm.id()), vm.optional_destination(2)?);
    let (persistent, priority, time_to_live) = (vm.flag(3), vm.int(4), vm.long(5).try_into().unwrap_or(0));
    let (id, timestamp, content) =
        (vm.engine.next_message_id(), vm.engine.now(), vm.letter(1)?.envelope.message.content.clone());
    let reply = vm.engine().send(
        producer,
        content,
        &SendOptions { to: destination.clone(), persistent, priority, time_to_live },
    )?;
    if let Some(statement) = vm.position().statement {
        vm.process.note_sent(id, statement);
    }
    let message = vm.message_mut(1)?;
    (message.id, message.timestamp, message.persistent, message.priority) =
        (id, timestamp, persistent, priority.clamp(0, 9) as u8);
    message.expiration = std::num::NonZero::new(time_to_live).map(|time| time.saturating_add(timestamp));
    message.destination = destination.unwrap_or(message.destination.clone());
    vm.wait_for(reply)
}
