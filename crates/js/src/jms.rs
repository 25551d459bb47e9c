//! JMS's calls. One that gives a number gives that of [`Core::answer`].

use glassmq_core::{
    AckMode, CallId, ConnectionId, ConsumerId, Delivery, Millis, Opening, ProducerId, Reply, SendOptions, SessionId,
    Wait,
};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::host::Result;
use crate::messages::{Flags, Staged, text_body};
use crate::settings::Settings;
use crate::{Core, number};

/// In the order of `ACKNOWLEDGE_MODES` in npm/src/session.ts.
const MODES: [AckMode; 5] = [AckMode::Auto, AckMode::Client, AckMode::DupsOk, AckMode::Individual, AckMode::Transacted];

/// The calls that name one object and nothing else.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Verb {
    StartConnection,
    StopConnection,
    CloseConnection,
    CutConnection,
    CrashConnection,
    CheckSession,
    Commit,
    Rollback,
    Recover,
    CloseSession,
    CloseProducer,
    Listen,
    StopListening,
    CloseConsumer,
}

#[wasm_bindgen]
impl Core {
    pub fn call(&mut self, verb: Verb, id: u32) -> Result<f64> {
        let (engine, connection, session, consumer) =
            (&mut self.engine, ConnectionId(id), SessionId(id), ConsumerId(id));
        let reply = match verb {
            Verb::StartConnection => engine.start_connection(connection),
            Verb::StopConnection => engine.stop_connection(connection).map(Reply::Now),
            Verb::CloseConnection => engine.close_connection(connection),
            Verb::CutConnection => {
                engine.cut_connection(connection);
                Ok(Reply::Now(()))
            }
            Verb::CrashConnection => {
                engine.crash_connection(connection);
                Ok(Reply::Now(()))
            }
            Verb::CheckSession => engine.check_session(session).map(Reply::Now),
            Verb::Commit => engine.commit(session),
            Verb::Rollback => engine.rollback(session),
            Verb::Recover => engine.recover(session).map(Reply::Now),
            Verb::CloseSession => engine.close_session(session),
            Verb::CloseProducer => engine.close_producer(ProducerId(id)).map(Reply::Now),
            Verb::Listen => engine.set_listener(consumer, true).map(Reply::Now),
            Verb::StopListening => engine.set_listener(consumer, false).map(Reply::Now),
            Verb::CloseConsumer => engine.close_consumer(consumer),
        };
        self.answer(reply?)
    }

    #[wasm_bindgen(js_name = createConnection)]
    pub fn create_connection(&mut self, settings: Object) -> Result<u32> {
        Ok(self.engine.create_connection(Settings(settings).connection())?.0)
    }

    #[wasm_bindgen(js_name = setClientId)]
    pub fn set_client_id(&mut self, connection: u32, client_id: &str) -> Result<f64> {
        let reply = self.engine.set_client_id(ConnectionId(connection), client_id)?;
        self.answer(reply)
    }

    /// This and the next three give the new object's number and then the call's.
    #[wasm_bindgen(js_name = createSession)]
    pub fn create_session(&mut self, connection: u32, mode: usize) -> Result<Vec<f64>> {
        let Opening { id, reply } = self.engine.create_session(ConnectionId(connection), MODES[mode])?;
        self.opened(id.0, reply)
    }

    #[wasm_bindgen(js_name = createProducer)]
    pub fn create_producer(&mut self, session: u32, destination: &JsValue) -> Result<Vec<f64>> {
        let destination = self.names.optional_destination(destination)?;
        let Opening { id, reply } = self.engine.create_producer(SessionId(session), destination)?;
        self.opened(id.0, reply)
    }

    #[wasm_bindgen(js_name = createConsumer)]
    pub fn create_consumer(&mut self, session: u32, destination: &JsValue, settings: Object) -> Result<Vec<f64>> {
        let (destination, options) = (self.names.destination(destination)?, Settings(settings).consumer());
        let Opening { id, reply } = self.engine.create_consumer(SessionId(session), destination, &options)?;
        self.opened(id.0, reply)
    }

    #[wasm_bindgen(js_name = createBrowser)]
    pub fn create_browser(&mut self, session: u32, queue: &JsValue, selector: &str) -> Result<Vec<f64>> {
        let queue = self.names.destination(queue)?;
        let Opening { id, reply } = self.engine.create_browser(SessionId(session), queue, Some(selector))?;
        self.opened(id.0, reply)
    }

    /// The broker refuses no temporary destination, and takes it before any later call of its connection.
    #[wasm_bindgen(js_name = createTemporary)]
    pub fn create_temporary(&mut self, session: u32, is_queue: bool) -> Result<String> {
        let (engine, session) = (&mut self.engine, SessionId(session));
        let opening =
            if is_queue { engine.create_temporary_queue(session) } else { engine.create_temporary_topic(session) }?;
        self.answer(opening.reply)?;
        Ok(opening.id.to_string())
    }

    #[wasm_bindgen(js_name = deleteTemporary)]
    pub fn delete_temporary(&mut self, destination: &JsValue) -> Result<f64> {
        let reply = self.engine.delete_temporary(&self.names.destination(destination)?)?;
        self.answer(reply)
    }

    pub fn unsubscribe(&mut self, session: u32, name: &str) -> Result<f64> {
        let reply = self.engine.unsubscribe(SessionId(session), name)?;
        self.answer(reply)
    }

    /// Sends what is staged. Unless `length` is negative, `text` is its body. A refusal goes to the host, and
    /// gives -1: returning a `Result` would cost an array for each send.
    #[allow(clippy::too_many_arguments, reason = "an object would cost more than the rest of the send")]
    pub fn send(
        &mut self,
        producer: u32,
        text: JsValue,
        length: i32,
        persistent: bool,
        priority: i32,
        time_to_live: f64,
        now: f64,
    ) -> f64 {
        let Staged { mut draft, to, .. } = std::mem::take(&mut self.staged);
        if let Ok(length) = usize::try_from(length) {
            // A stored text must be encoded anyway, and again whenever its record is rewritten.
            draft.body = text_body(text, length, self.has_store && persistent);
        }
        let options = SendOptions { to, persistent, priority, time_to_live: time_to_live as Millis };
        self.advance(now);
        let reply = self.engine.send(ProducerId(producer), draft, &options);
        reply.map_err(Into::into).and_then(|reply| self.answer(reply)).unwrap_or_else(|refusal| {
            self.host.refuse(refusal.into());
            -1.0
        })
    }

    /// A timeout of 0 does not wait, and an infinite one never ends. A message at hand goes to the host.
    pub fn receive(&mut self, consumer: u32, timeout: f64) -> Result<f64> {
        let wait = match timeout {
            ..=0.0 => Wait::No,
            f64::INFINITY => Wait::Forever,
            _ => Wait::For(timeout.ceil() as Millis),
        };
        let reply = self.engine.receive(ConsumerId(consumer), wait)?;
        Ok(self.received(reply))
    }

    #[wasm_bindgen(js_name = browseNext)]
    pub fn browse_next(&mut self, browser: u32) -> Result<f64> {
        let reply = self.engine.browse_next(ConsumerId(browser))?;
        Ok(self.received(reply))
    }

    #[wasm_bindgen(js_name = cancelReceive)]
    pub fn cancel_receive(&mut self, call: f64) -> bool {
        self.engine.cancel_receive(CallId(call as u64))
    }

    pub fn acknowledge(&mut self, session: u32, mode: usize, consumer: u32, id: f64, destination: &JsValue) -> Result {
        let envelope = self.envelope(id, destination, Flags(0), 0.0)?;
        let (session, consumer) = (SessionId(session), ConsumerId(consumer));
        Ok(self.engine.acknowledge(&Delivery { envelope, session, consumer, mode: MODES[mode] })?)
    }

    pub fn buffered(&self, consumer: u32) -> usize {
        self.engine.buffered(ConsumerId(consumer))
    }
}

impl Core {
    fn opened(&mut self, id: u32, reply: Reply) -> Result<Vec<f64>> {
        Ok(vec![id.into(), self.answer(reply)?])
    }

    fn received(&mut self, reply: Reply<Option<Delivery>>) -> f64 {
        match reply {
            Reply::Now(delivery) => {
                delivery.inspect(|delivery| self.hand_over(&delivery.envelope, delivery.consumer.0));
                0.0
            }
            Reply::Later(call) => number(call),
        }
    }
}
