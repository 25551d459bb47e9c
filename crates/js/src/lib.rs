//! The engine as npm/src calls it. Objects cross as their numbers and strings as references, so that a message costs
//! no copying. Nothing here calls the application, which is why a listener may call anything.
//!
//! Whatever arrives has been checked for its type in npm/src/checks.ts. The rules of JMS are checked by the core.

mod administration;
mod host;
mod jms;
mod messages;
mod names;
mod settings;
mod store;
mod values;

use std::collections::VecDeque;

use glassmq_core::{CallId, Engine, ListenerOutcome, Millis, Notice, Reply, SessionId};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use host::{Host, Result};
use messages::Staged;
use names::Names;
use settings::Settings;

#[wasm_bindgen]
pub struct Core {
    engine: Engine,
    host: Host,
    names: Names,
    staged: Staged,
    /// Those that came while a call was looking for its own answer.
    notices: VecDeque<Notice>,
    has_store: bool,
}

/// How the listener that [`Core::next`] last asked for has ended.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Ending {
    /// There was none, or it is still running.
    Open,
    Returned,
    Threw,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = inMemory)]
    pub fn in_memory(host: Host, settings: Object, restartable: bool, now: f64) -> Result<Core> {
        let create = if restartable { Engine::in_memory } else { Engine::without_store };
        Ok(Self::new(create(Settings(settings).broker()?, now as Millis), host, false))
    }

    /// Ends a listener's call, then runs until there is something to tell the host. False if there is nothing.
    pub fn next(&mut self, session: u32, ending: Ending, now: f64) -> bool {
        self.finish_listener(session, ending, now);
        loop {
            if let Some(notice) = self.notices.pop_front().or_else(|| self.engine.next_notice()) {
                self.tell(notice);
                return true;
            }
            if !self.engine.step() {
                return false;
            }
        }
    }

    #[wasm_bindgen(js_name = finishListener)]
    pub fn finish_listener(&mut self, session: u32, ending: Ending, now: f64) {
        self.advance(now);
        let outcome = match ending {
            Ending::Open => return,
            Ending::Returned => ListenerOutcome::Returned,
            Ending::Threw => ListenerOutcome::Threw,
        };
        self.engine.listener_finished(SessionId(session), outcome);
    }

    pub fn advance(&mut self, now: f64) {
        self.engine.advance_to(now as Millis);
    }

    /// When the next timer is due, or infinity.
    pub fn deadline(&self) -> f64 {
        self.engine.next_deadline().map_or(f64::INFINITY, |due| due as f64)
    }
}

impl Core {
    fn new(engine: Engine, host: Host, has_store: bool) -> Self {
        Self { engine, host, has_store, names: Names::default(), staged: Staged::default(), notices: VecDeque::new() }
    }

    /// Lets the broker answer a call if it can. Gives 0 if it has, or else the number under which it will.
    fn answer(&mut self, reply: Reply) -> Result<f64> {
        while self.engine.step_wire() {}
        let Reply::Later(call) = reply else { return Ok(0.0) };
        while let Some(notice) = self.engine.next_notice() {
            match notice {
                Notice::Returned(id, result) if id == call => return Ok(result.map(|_| 0.0)?),
                other => self.notices.push_back(other),
            }
        }
        Ok(number(call))
    }

    fn tell(&mut self, notice: Notice) {
        match notice {
            Notice::OnMessage(delivery) => self.hand_over(&delivery.envelope, delivery.consumer.0),
            Notice::Returned(call, Ok(delivery)) => {
                delivery.inspect(|delivery| self.hand_over(&delivery.envelope, delivery.consumer.0));
                self.host.returned(number(call));
            }
            Notice::Returned(call, Err(error)) => self.host.failed(number(call), host::Thrown::from(error).into()),
            Notice::Exception(connection, error) => self.host.exception(connection.0, host::Thrown::from(error).into()),
        }
    }
}

/// Calls count up from 1, so they stay far below 2^53.
fn number(call: CallId) -> f64 {
    call.0 as f64
}
