//! Turns the lines of one case into calls, as the recorder's `Interpreter.java` does.

use std::collections::BTreeMap;

use glassmq_core::view::Snapshot;
use glassmq_core::{
    BrokerConfig, ConnectionId, ConsumerId, Delivery, Destination, Draft, ErrorKind, Event, ProducerId, Reply, Row,
    SendOptions, SessionId, Subscriber,
};

use crate::application::{Application, has_text};
use crate::literal::{self, format_name, unquote};
use crate::{Line, Outcome, Stop, messages, settings};

#[derive(Default)]
pub struct Interpreter {
    config: BrokerConfig,
    /// The broker starts with the first line that does not configure it.
    program: Option<Program>,
}

impl Interpreter {
    /// Runs one line and lets everything settle. Gives its result, if it has one.
    pub fn execute(&mut self, line: &Line) -> Result<Option<String>, String> {
        let outcome = if line.op == "broker" || line.op == "policy" {
            self.configure(line).map(|()| None)
        } else {
            let start = || Program { app: Application::new(self.config.clone()), objects: BTreeMap::new() };
            let program = self.program.get_or_insert_with(start);
            program.app.begin_line();
            let outcome = program.call(line);
            program.app.settle().and(outcome)
        };
        match outcome {
            Ok(result) => Ok(result),
            Err(Stop::Threw(error)) => Ok(Some(format!("error {}", error.kind.class_name()))),
            Err(Stop::CannotRun(cause)) => Err(cause),
        }
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.program.as_mut().map(|program| program.app.engine.take_events()).unwrap_or_default()
    }

    fn configure(&mut self, line: &Line) -> Outcome<()> {
        if self.program.is_some() {
            return Err(format!("{} lines must come first", line.op).into());
        }
        if line.op == "broker" {
            line.allow(&["scheduler"])?;
            self.config.scheduler = line.flag("scheduler", false)?;
        } else {
            let pattern = named_destination(line.arg(0)?)?;
            self.config.policies.retain(|(earlier, _)| *earlier != pattern);
            self.config.policies.push((pattern, settings::policy(line)?));
        }
        Ok(())
    }
}

#[derive(PartialEq)]
enum Object {
    Connection(ConnectionId),
    Session(SessionId),
    Producer { id: ProducerId, session: SessionId, has_destination: bool },
    Consumer(ConsumerId),
    Temporary(Destination),
}

/// A running case, with the objects that its lines have named.
struct Program {
    app: Application,
    objects: BTreeMap<String, Object>,
}

/// The ops.
impl Program {
    fn call(&mut self, line: &Line) -> Outcome<Option<String>> {
        match line.op.as_str() {
            "connect" => self.connect(line)?,
            "consumer" => self.create_consumer(line)?,
            "send" => self.send(line)?,
            "listen" => {
                let (consumer, listener) = (self.consumer(line.arg(0)?)?, settings::listener(line)?);
                self.app.engine.set_listener(consumer, true)?;
                self.app.inbox(consumer).listener = Some(listener);
            }
            "ack" => return self.acknowledge(line),
            "set" => {
                line.allow(&["@"])?;
                let latest = self.latest(line.arg(0)?, None)?;
                for (name, value) in line.values('@')? {
                    latest.envelope.set_property(name, value)?;
                }
            }
            "get" => {
                line.allow(&["as"])?;
                let envelope = self.latest(line.arg(0)?, None)?.envelope;
                let (field, getter) = (line.arg(1)?, messages::getter(line)?);
                return messages::field(&envelope, field, getter, &|to| self.name_of(to)).map(Some);
            }
            "receive" | "drain" | "heard" | "browse" => {
                let found = if line.op == "browse" { self.browse(line)? } else { self.take(line)? };
                return messages::describe(&found, line, &|to| self.name_of(to)).map(Some);
            }
            _ => {
                if let Some(result) = self.inspect(line)? {
                    return Ok(line.allow(&[]).map(|()| Some(result))?);
                }
                self.act(line)?;
            }
        }
        Ok(None)
    }

    /// The ops that only look. Gives nothing for any other op.
    fn inspect(&mut self, line: &Line) -> Outcome<Option<String>> {
        Ok(Some(match line.op.as_str() {
            "stats" => {
                let destination = self.destination(line.arg(0)?)?;
                self.app.engine.stats(&destination).map_or_else(
                    || "absent".into(),
                    |stats| {
                        let pending =
                            if destination.is_queue() { format!(" pending={}", stats.pending) } else { String::new() };
                        let (consumers, enqueued, dequeued) = (stats.consumers, stats.enqueued, stats.dequeued);
                        format!("consumers={consumers}{pending} enqueued={enqueued} dequeued={dequeued}")
                    },
                )
            }
            "subscriptions" => literal::sorted_list(durable_subscriptions(&self.app.engine.snapshot(0))),
            "destinations" => {
                let views = self.app.engine.snapshot(0).destinations;
                let listed = views.iter().filter(|view| !view.destination.name().starts_with("ActiveMQ.Advisory."));
                literal::sorted_list(listed.map(|view| self.name_of(&view.destination)).collect())
            }
            "buffered" => self.app.engine.buffered(self.consumer(line.arg(0)?)?).to_string(),
            "properties" => {
                let envelope = self.latest(line.arg(0)?, None)?.envelope;
                literal::sorted_list(envelope.property_names().into_iter().map(String::from).collect())
            }
            "rows" => {
                let container = self.destination(line.arg(0)?)?;
                let bodies = self.app.engine.rows().values().filter_map(|row| match row {
                    Row::Message(row) if row.message.destination == container => Some(messages::format_body(row)),
                    _ => None,
                });
                literal::list(bodies.collect())
            }
            _ => return Ok(None),
        }))
    }

    /// The ops with neither options nor a result.
    fn act(&mut self, line: &Line) -> Outcome<()> {
        line.allow(&[])?;
        match line.op.as_str() {
            "start" | "stop" | "client-id" | "crash" => self.act_on_connection(line),
            "commit" | "rollback" | "recover" | "unsubscribe" => self.act_on_session(line),
            "session" => {
                let (connection, mode) = (self.connection(line.arg(1)?)?, settings::ack_mode(line.arg(2)?)?);
                let session = self.app.open(|engine| engine.create_session(connection, mode))?;
                self.bind(line, Object::Session(session))
            }
            "producer" => {
                let session = self.session(line.arg(1)?)?;
                let to = self.optional_destination(line.args.get(2).map(String::as_str))?;
                let has_destination = to.is_some();
                let id = self.app.open(|engine| engine.create_producer(session, to))?;
                self.bind(line, Object::Producer { id, session, has_destination })
            }
            "temp-queue" | "temp-topic" => {
                let session = self.session(line.arg(1)?)?;
                let temporary = self.app.open(|engine| match line.op.as_str() {
                    "temp-queue" => engine.create_temporary_queue(session),
                    _ => engine.create_temporary_topic(session),
                })?;
                self.bind(line, Object::Temporary(temporary))
            }
            "delete" => {
                let temporary = self.temporary(line.arg(0)?)?;
                self.app.call(|engine| engine.delete_temporary(&temporary))
            }
            "close" => self.close(line.arg(0)?),
            "sleep" => self.app.sleep(literal::whole_number::<u32>("the time to sleep", line.arg(0)?)?.into()),
            "restart" | "failover" => self.app.restart(line.op == "failover"),
            unknown => Err(format!("there is no op {unknown}").into()),
        }
    }

    fn act_on_connection(&mut self, line: &Line) -> Outcome<()> {
        let connection = self.connection(line.arg(0)?)?;
        match line.op.as_str() {
            "start" => self.app.call(|engine| engine.start_connection(connection))?,
            "stop" => self.app.engine.stop_connection(connection)?,
            "crash" => self.app.engine.crash_connection(connection),
            _ => {
                let client_id = unquote(line.arg(1)?)?;
                self.app.call(|engine| engine.set_client_id(connection, &client_id))?;
            }
        }
        Ok(())
    }

    fn act_on_session(&mut self, line: &Line) -> Outcome<()> {
        let session = self.session(line.arg(0)?)?;
        match line.op.as_str() {
            "commit" => self.app.call(|engine| engine.commit(session)),
            "rollback" => self.app.call(|engine| engine.rollback(session)),
            "recover" => Ok(self.app.engine.recover(session)?),
            _ => {
                let name = unquote(line.arg(1)?)?;
                self.app.call(|engine| engine.unsubscribe(session, &name))
            }
        }
    }

    fn connect(&mut self, line: &Line) -> Outcome<()> {
        let connection = self.app.engine.create_connection(settings::connection(line)?)?;
        self.app.settle()?;
        if let Some(client_id) = line.text("client-id")?
            && let Err(refusal) = self.app.call(|engine| engine.set_client_id(connection, &client_id))
        {
            self.app.call(|engine| engine.close_connection(connection))?;
            return Err(refusal);
        }
        self.bind(line, Object::Connection(connection))
    }

    fn create_consumer(&mut self, line: &Line) -> Outcome<()> {
        let options = settings::consumer(line)?;
        let (session, from) = (self.session(line.arg(1)?)?, self.destination(line.arg(2)?)?);
        if options.durable.is_some() && from.is_queue() {
            return Err("durable needs a topic".into());
        }
        let consumer = self.app.open(|engine| engine.create_consumer(session, from, &options))?;
        self.bind(line, Object::Consumer(consumer))
    }

    fn send(&mut self, line: &Line) -> Outcome<()> {
        line.allow(&["to", "persistent", "priority", "ttl", "correlation-id", "type", "reply-to", "@", "."])?;
        let name = line.arg(0)?;
        let Some(&Object::Producer { id: producer, session, has_destination }) = self.objects.get(name) else {
            return Err(missing("producer", name));
        };
        let default = SendOptions::default();
        let mut options = SendOptions {
            to: None,
            persistent: line.flag("persistent", default.persistent)?,
            priority: line.number("priority")?.unwrap_or(default.priority),
            time_to_live: line.number::<i32>("ttl")?.map_or(default.time_to_live, |ttl| ttl.try_into().unwrap_or(0)),
        };
        line.arg(1)?;
        for body in &line.args[1..] {
            self.app.engine.check_session(session)?;
            let mut draft = Draft::new(messages::parse_body(body, line)?);
            draft.correlation_id = line.text("correlation-id")?.map(Into::into);
            draft.jms_type = line.text("type")?.map(Into::into);
            draft.reply_to = self.optional_destination(line.option("reply-to"))?;
            for (name, value) in line.values('@')? {
                draft.set_property(name, value)?;
            }
            options.to = match line.option("to") {
                Some(token) if has_destination => Some(self.destination(token)?),
                token => self.optional_destination(token)?,
            };
            self.app.call(|engine| engine.send(producer, draft, &options))?;
        }
        Ok(())
    }

    fn take(&mut self, line: &Line) -> Outcome<Vec<Delivery>> {
        line.allow(&["show"])?;
        let consumer = self.consumer(line.arg(0)?)?;
        match line.op.as_str() {
            "receive" => Ok(Vec::from_iter(self.app.receive(consumer)?)),
            "drain" => std::iter::from_fn(|| self.app.receive(consumer).transpose()).collect(),
            _ => Ok(std::mem::take(&mut self.app.inbox(consumer).unreported)),
        }
    }

    fn browse(&mut self, line: &Line) -> Outcome<Vec<Delivery>> {
        line.allow(&["selector", "show"])?;
        let (session, queue) = (self.session(line.arg(0)?)?, self.destination(line.arg(1)?)?);
        if !queue.is_queue() {
            return Err("browse needs a queue".into());
        }
        let selector = line.text("selector")?;
        let browser = self.app.open(|engine| engine.create_browser(session, queue, selector.as_deref()))?;
        let found = std::iter::from_fn(|| self.app.browse_next(browser).transpose()).collect::<Outcome<_>>()?;
        self.app.call(|engine| engine.close_consumer(browser))?;
        Ok(found)
    }

    fn acknowledge(&mut self, line: &Line) -> Outcome<Option<String>> {
        line.allow(&[])?;
        let name = line.arg(0)?;
        if self.app.inbox(self.consumer(name)?).delivered.is_empty() {
            return Ok(Some("nothing".into()));
        }
        let text = line.args.get(1).map(|token| unquote(token)).transpose()?;
        let delivery = self.latest(name, text.as_deref())?;
        self.app.engine.acknowledge(&delivery)?;
        Ok(None)
    }

    fn close(&mut self, name: &str) -> Outcome<()> {
        match self.objects.get(name) {
            Some(&Object::Connection(connection)) => self.app.call(|engine| engine.close_connection(connection)),
            Some(&Object::Session(session)) => self.app.call(|engine| engine.close_session(session)),
            Some(&Object::Consumer(consumer)) => self.app.call(|engine| engine.close_consumer(consumer)),
            Some(&Object::Producer { id, .. }) => self.app.call(|engine| engine.close_producer(id).map(Reply::Now)),
            _ => Err(missing("connection, session, producer or consumer", name)),
        }
    }
}

/// The names.
impl Program {
    fn bind(&mut self, line: &Line, object: Object) -> Outcome<()> {
        let name = line.arg(0)?;
        match self.objects.insert(name.into(), object) {
            Some(_) => Err(format!("the name {name} is already in use").into()),
            None => Ok(()),
        }
    }

    fn connection(&self, name: &str) -> Outcome<ConnectionId> {
        let Some(&Object::Connection(id)) = self.objects.get(name) else { return Err(missing("connection", name)) };
        Ok(id)
    }

    fn session(&self, name: &str) -> Outcome<SessionId> {
        let Some(&Object::Session(id)) = self.objects.get(name) else { return Err(missing("session", name)) };
        Ok(id)
    }

    fn consumer(&self, name: &str) -> Outcome<ConsumerId> {
        let Some(&Object::Consumer(id)) = self.objects.get(name) else { return Err(missing("consumer", name)) };
        Ok(id)
    }

    fn temporary(&self, name: &str) -> Outcome<Destination> {
        match self.objects.get(name) {
            Some(Object::Temporary(destination)) => Ok(destination.clone()),
            _ => Err(missing("temporary destination", name)),
        }
    }

    /// The latest message that the consumer handed over, or the latest with the given text.
    fn latest(&mut self, consumer: &str, text: Option<&str>) -> Outcome<Delivery> {
        let delivered = &self.app.inbox(self.consumer(consumer)?).delivered;
        let found = delivered.iter().rfind(|delivery| text.is_none_or(|text| has_text(delivery, text)));
        Ok(found.cloned().ok_or_else(|| format!("{consumer} has not been given such a message"))?)
    }

    /// For the calls to which the engine cannot be handed Java's null, which is no valid destination.
    fn destination(&mut self, token: &str) -> Outcome<Destination> {
        let destination = self.optional_destination(Some(token))?;
        Ok(destination.ok_or_else(|| ErrorKind::InvalidDestination.because("The destination is null"))?)
    }

    fn optional_destination(&mut self, token: Option<&str>) -> Outcome<Option<Destination>> {
        let Some(token) = token else { return Ok(None) };
        match token.split_once(':') {
            Some(("temp", name)) => self.temporary(&unquote(name)?).map(Some),
            Some(("reply", name)) => Ok(self.latest(&unquote(name)?, None)?.envelope.message.content.reply_to.clone()),
            _ => named_destination(token).map(Some),
        }
    }

    fn name_of(&self, destination: &Destination) -> String {
        let wanted = Object::Temporary(destination.clone());
        match self.objects.iter().find(|(_, object)| **object == wanted) {
            Some((name, _)) => format!("temp:{name}"),
            None if destination.is_queue() => format!("queue:{}", format_name(destination.name())),
            None => format!("topic:{}", format_name(destination.name())),
        }
    }
}

fn named_destination(token: &str) -> Outcome<Destination> {
    match token.split_once(':') {
        Some(("queue", name)) => Ok(Destination::queue(&unquote(name)?)?),
        Some(("topic", name)) => Ok(Destination::topic(&unquote(name)?)?),
        _ => Err(format!("{token} is not a destination such as queue:orders or topic:news").into()),
    }
}

fn durable_subscriptions(snapshot: &Snapshot) -> Vec<String> {
    let described = snapshot.subscriptions.iter().filter_map(|view| {
        let Subscriber::Durable(durable) = &view.subscriber else { return None };
        let state = if view.consumer.is_some() { "online" } else { "offline" };
        Some(format!("{} {} {state}", format_name(&durable.client_id), format_name(&durable.name)))
    });
    described.collect()
}

fn missing(kind: &str, name: &str) -> Stop {
    format!("no {kind} is called {name}").into()
}
