//! The real engine among random clients, over a pretend disk. The seed chooses the settings, the order of every step,
//! and the faults. First it does damage and checks that nothing wrong happens, then it stops and checks that the work
//! finishes.
// The tests, the example and the determinism check each use a part of it.
#![allow(dead_code)]

mod client;
mod disk;
mod ledger;
mod settings;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use glassmq_core::view::{BrokerStatus, ConnectionState};
use glassmq_core::{BrokerConfig, Engine, EventKind, Fate, Notice, Rows};

use client::{Client, Context, Op};
use disk::Disk;
pub use disk::PlantedBug;
use ledger::{Ledger, token_of};
use settings::{Fault, Settings, chance, pick};

/// Far more than any backlog of a run needs.
const MAX_CALM_ROUNDS: u32 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    StoredBeforeConfirmed,
    /// Each confirmed persistent message is consumed, pending, expired or dead-lettered.
    NothingIsLost,
    TransactionsAreWhole,
    StoredAcksAreFinal,
    /// Once the faults stop.
    DeliverableIsDelivered,
}

#[derive(Debug)]
pub struct Violation {
    pub promise: Promise,
    pub details: String,
}

pub type Verdict<T = ()> = Result<T, Violation>;

impl Promise {
    fn require(self, holds: bool, details: impl FnOnce() -> String) -> Verdict {
        if holds { Ok(()) } else { Err(Violation { promise: self, details: details() }) }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} is broken: {}", self.promise, self.details)
    }
}

/// How much happened in a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub confirmed: usize,
    pub dead_letters: usize,
    pub stored_commits: usize,
    pub faults: usize,
}

/// Is told of every call, fault and event.
pub type Tracer<'a> = &'a mut dyn FnMut(fmt::Arguments);

/// As [`simulate`] on a sound disk, with a violation or a panic as text.
pub fn try_seed(seed: u64, trace: Tracer) -> Result<Tally, String> {
    let run = AssertUnwindSafe(|| simulate(seed, None, trace).map_err(|violation| violation.to_string()));
    catch_unwind(run).unwrap_or_else(|_| Err("it panicked".into()))
}

pub fn simulate(seed: u64, bug: Option<PlantedBug>, trace: Tracer) -> Verdict<Tally> {
    let mut rng = Rng::with_seed(seed);
    let settings = Settings::choose(&mut rng);
    let mut world = World {
        engine: start_engine(&settings.config, Rows::new(), 1_700_000_000_000),
        clients: settings.roles.iter().cloned().map(Client::new).collect(),
        disk: Disk::new(bug),
        ledger: Ledger::default(),
        is_calm: false,
        disk_stalled_for: 0,
        faults: 0,
        settings,
        rng,
        trace,
    };
    world.run()?;
    let World { ledger, faults, .. } = world;
    let (confirmed, dead_letters) = (ledger.confirmed_count(), ledger.dead_letter_count());
    Ok(Tally { confirmed, dead_letters, stored_commits: ledger.stored_commits, faults })
}

fn start_engine(config: &BrokerConfig, rows: Rows, now: u64) -> Engine {
    let mut engine = Engine::over_store(config.clone(), rows, now);
    engine.record_events(true);
    engine
}

struct World<'a> {
    settings: Settings,
    rng: Rng,
    engine: Engine,
    disk: Disk,
    clients: Vec<Client>,
    ledger: Ledger,
    is_calm: bool,
    disk_stalled_for: u32,
    faults: usize,
    trace: Tracer<'a>,
}

impl World<'_> {
    fn run(&mut self) -> Verdict {
        self.ledger.now = self.engine.now();
        for (index, Client { role, .. }) in self.clients.iter().enumerate() {
            (self.trace)(format_args!("client {index}: {role:?}"));
        }
        for _ in 0..self.settings.turns {
            self.take_turn()?;
            self.observe()?;
        }
        self.calm_down()?;
        self.ledger.audit(&self.disk.rows)?;
        let agrees = *self.engine.rows() == self.disk.rows;
        Promise::StoredBeforeConfirmed.require(agrees, || "the engine's rows differ from the disk's".into())
    }

    fn take_turn(&mut self) -> Verdict {
        if self.rng.u32(0..self.settings.turns_per_fault) == 0 {
            let fault = pick(&mut self.rng, &self.settings.faults);
            return self.inject(fault);
        }
        self.disk_stalled_for = self.disk_stalled_for.saturating_sub(1);
        match self.rng.u32(0..100) {
            0..48 => _ = self.engine.step(),
            48..76 => {
                let client = self.any_client();
                self.act(client)?;
            }
            76..82 => _ = self.disk.take(&mut self.engine),
            82..88 if self.disk_stalled_for == 0 => _ = self.write()?,
            88..94 => _ = self.disk.confirm(&mut self.engine),
            94..97 => {
                let pause = pick(&mut self.rng, &[1, 5, 20, 100]);
                self.advance_to(self.engine.now() + pause);
            }
            _ => self.start_brokers(),
        }
        Ok(())
    }

    fn inject(&mut self, fault: Fault) -> Verdict {
        self.faults += 1;
        let client = self.any_client();
        let standby = self.rng.u32(0..self.settings.config.brokers as u32) as usize;
        let broker = self.engine.master().filter(|_| chance(&mut self.rng, 85)).unwrap_or(standby);
        (self.trace)(format_args!("fault {fault:?} (client {client}, broker {broker})"));
        match (fault, self.clients[client].connection) {
            (Fault::CrashClient, Some(connection)) => {
                self.engine.crash_connection(connection);
                self.clients[client].reset(&mut self.ledger);
            }
            (Fault::CutConnection, Some(connection)) => self.engine.cut_connection(connection),
            (Fault::CrashClient | Fault::CutConnection, None) => {}
            (Fault::KillBroker, _) => self.engine.kill_broker(broker),
            (Fault::StopBroker, _) => self.engine.stop_broker(broker),
            (Fault::StallDisk, _) => self.disk_stalled_for = self.rng.u32(20..200),
            (Fault::FailWrite, _) => {
                self.disk.take(&mut self.engine);
                self.disk.fail(&mut self.engine);
            }
            (Fault::Reload, _) => {
                self.disk.take(&mut self.engine);
                let rows = self.disk.reload(self.rng.u32(0..3), &mut self.ledger)?;
                self.engine = start_engine(&self.settings.config, rows, self.engine.now());
                self.clients.iter_mut().for_each(|client| client.reset(&mut self.ledger));
            }
        }
        Ok(())
    }

    /// Ends the faults and lets everything run until nothing is left to do. No client is helped by a fresh start.
    fn calm_down(&mut self) -> Verdict {
        (self.trace)(format_args!("the faults are over"));
        self.is_calm = true;
        // Open transactions that fill the memory would wait for each other, in ActiveMQ too.
        let memory_limit = BrokerConfig::default().memory_limit;
        self.engine.reconfigure(BrokerConfig { memory_limit, ..self.settings.config.clone() });
        for _ in 0..MAX_CALM_ROUNDS {
            self.start_brokers();
            let mut is_busy = self.engine.step() | self.disk.take(&mut self.engine) | self.write()?;
            is_busy |= self.disk.confirm(&mut self.engine) | self.observe()?;
            for client in 0..self.clients.len() {
                // A client that finds no broker would otherwise try again so fast that no time could pass.
                if self.engine.master().is_some() {
                    is_busy |= self.act(client)? | self.observe()?;
                }
            }
            match self.engine.next_deadline() {
                _ if is_busy => {}
                Some(deadline) => self.advance_to(deadline),
                None => return self.check_that_all_are_idle(),
            }
        }
        Promise::DeliverableIsDelivered.require(false, || "the work never ends".into())
    }

    fn check_that_all_are_idle(&self) -> Verdict {
        Promise::DeliverableIsDelivered.require(self.engine.master().is_some(), || "no broker takes over".into())?;
        self.clients.iter().enumerate().try_for_each(|(index, client)| {
            let is_idle = matches!(client.blocked, None | Some((_, Op::Receive)));
            Promise::DeliverableIsDelivered.require(is_idle, || format!("client {index} stays in {:?}", client.blocked))
        })
    }

    fn start_brokers(&mut self) {
        for broker in 0..self.settings.config.brokers {
            let runs = self.engine.broker_status(broker).is_some_and(BrokerStatus::is_running);
            if !runs && (self.is_calm || self.rng.bool()) {
                self.engine.start_broker(broker);
            }
        }
    }

    fn advance_to(&mut self, time: u64) {
        self.engine.advance_to(time.max(self.engine.now()));
        self.ledger.now = self.engine.now();
    }

    fn write(&mut self) -> Verdict<bool> {
        let wrote = self.disk.write(&mut self.ledger)?;
        if wrote {
            (self.trace)(format_args!("the disk stores a batch, and has {} rows", self.disk.rows.len()));
        }
        Ok(wrote)
    }

    fn any_client(&mut self) -> usize {
        self.rng.u32(0..self.clients.len() as u32) as usize
    }

    fn client_in_context(&mut self, index: usize) -> (&mut Client, Context<'_>) {
        let traffic = (!self.is_calm).then_some(self.settings.traffic);
        let context = Context { engine: &mut self.engine, ledger: &mut self.ledger, rng: &mut self.rng, traffic };
        (&mut self.clients[index], context)
    }

    fn act(&mut self, index: usize) -> Verdict<bool> {
        let (client, mut context) = self.client_in_context(index);
        let op = client.act(&mut context)?;
        Ok(op.inspect(|op| (self.trace)(format_args!("client {index} calls {op:?}"))).is_some())
    }

    /// Hands out the engine's events and notices. Gives false if there was no notice.
    fn observe(&mut self) -> Verdict<bool> {
        for event in self.engine.take_events() {
            self.note(event.kind)?;
        }
        let mut has_noticed = false;
        while let Some(notice) = self.engine.next_notice() {
            has_noticed = true;
            self.notify(notice)?;
        }
        Ok(has_noticed)
    }

    fn note(&mut self, event: EventKind) -> Verdict {
        match &event {
            EventKind::Message(envelope, fate) => {
                let (token, place) = (token_of(&envelope.message), &envelope.message.destination);
                (self.trace)(format_args!(
                    "  message {token} on {place}, delivery {}: {fate:?}",
                    envelope.deliveries()
                ));
                if let Fate::Dispatched(consumer, _) = fate
                    && let Some(client) = self.clients.iter().find(|client| client.consumer == Some(*consumer))
                {
                    self.ledger.dispatched(client.role.source.as_ref().expect("it consumes"), token)?;
                }
            }
            other => (self.trace)(format_args!("  {other:?}")),
        }
        if let EventKind::Connection(connection, ConnectionState::Reconnecting) = event {
            let interrupted = self.clients.iter_mut().filter(|client| client.connection == Some(connection));
            interrupted.for_each(|client| client.on_interruption(&mut self.ledger));
        }
        Ok(())
    }

    fn notify(&mut self, notice: Notice) -> Verdict {
        let addressee = self.clients.iter().position(|client| match &notice {
            Notice::Returned(call, _) => client.blocked.as_ref().is_some_and(|(blocked, _)| blocked == call),
            Notice::OnMessage(delivery) => client.session == Some(delivery.session),
            Notice::Exception(connection, _) => client.connection == Some(*connection),
        });
        let Some(index) = addressee else { return Ok(()) };
        if let Notice::Returned(_, Err(error)) | Notice::Exception(_, error) = &notice {
            (self.trace)(format_args!("  client {index} gets {error}"));
        }
        let (client, mut context) = self.client_in_context(index);
        match notice {
            Notice::Returned(_, result) => client.on_return(result, &mut context)?,
            Notice::OnMessage(delivery) => client.on_message(delivery, &mut context),
            Notice::Exception(..) => client.on_exception(context.engine),
        }
        Ok(())
    }
}
