//! Scheduled delivery, asked for with the `AMQ_SCHEDULED_*` properties.

use std::rc::Rc;

use super::Broker;
use crate::world::{BrokerTimer, Timer, World};
use crate::*;

const DELAY: &str = "AMQ_SCHEDULED_DELAY";
const PERIOD: &str = "AMQ_SCHEDULED_PERIOD";
const REPEAT: &str = "AMQ_SCHEDULED_REPEAT";
const CRON: &str = "AMQ_SCHEDULED_CRON";
const JOB_ID: &str = "scheduledJobId";

/// ActiveMQ's `maxSchedulerRepeatAllowed`.
const MAX_REPEATS: i64 = 1000;
/// How long a due job waits before it looks again for room in a full destination.
const FULL_RETRY: Millis = 1000;

fn has(message: &Message, name: &str) -> bool {
    message.content.properties.get(name).is_some_and(|value| *value != Value::Null)
}

fn number(message: &Message, name: &str) -> i64 {
    match message.content.properties.get_as(name, ValueType::Long) {
        Ok(Value::Long(number)) => number,
        _ => 0,
    }
}

impl Broker {
    pub(super) fn is_for_scheduler(&self, world: &mut World, message: &Rc<Message>) -> Result<bool> {
        let asks = || [DELAY, PERIOD, CRON].iter().any(|name| has(message, name));
        if message.content.properties.is_empty() || has(message, JOB_ID) || !asks() {
            return Ok(false);
        }
        if !self.config.scheduler {
            world.trace_new(message, || Fate::ScheduleIgnored);
            return Ok(false);
        }
        let refusal = if has(message, CRON) {
            ErrorKind::Jms.because("GlassMQ does not model cron schedules")
        } else if number(message, REPEAT) > MAX_REPEATS {
            ErrorKind::MessageFormat.because(format!("{REPEAT} may be at most {MAX_REPEATS}"))
        } else {
            return Ok(true);
        };
        world.trace_new(message, || Fate::dropped(DropReason::Refused));
        Err(refusal)
    }

    pub(super) fn schedule(&mut self, world: &mut World, message: Rc<Message>) {
        // The copies of a composite send share a number, and each is a job of its own.
        if message.original_destination.is_none() && self.scheduled.is_repeat(message.id) {
            return world.trace_new(&message, || Fate::dropped(DropReason::Duplicate));
        }
        let millis = |name| Millis::try_from(number(&message, name)).unwrap_or(0);
        let (delay, period, repeats) = (millis(DELAY), millis(PERIOD), number(&message, REPEAT).max(-1) as i32);
        // An endless job must let time pass.
        let period = period.max(Millis::from(repeats < 0));
        let job =
            Rc::new(JobRow { message, due: world.after(if delay > 0 { delay } else { period }), period, repeats });
        let row = world.journal.insert(Row::Job(job.clone()));
        self.hold_job(world, row, job);
    }

    /// Takes up the stored jobs that have no timer. They lie dormant while the scheduler is off.
    pub(super) fn resume_jobs(&mut self, world: &mut World) {
        let timers = world.timers.values();
        let mut running: Vec<RowId> = timers
            .filter_map(|timer| if let Timer::Broker(BrokerTimer::Job(row, _)) = timer { Some(*row) } else { None })
            .collect();
        running.sort_unstable();
        let dormant = world.journal.rows().iter().filter_map(|(id, row)| match row {
            Row::Job(job) if running.binary_search(id).is_err() => Some((*id, job.clone())),
            _ => None,
        });
        for (row, job) in dormant.collect::<Vec<_>>() {
            self.scheduled.is_repeat(job.message.id);
            self.hold_job(world, row, job);
        }
    }

    fn hold_job(&mut self, world: &mut World, row: RowId, job: Rc<JobRow>) {
        world.trace_new(&job.message, || Fate::Scheduled { due: job.due });
        self.books.memory_used += job.message.size();
        self.job_count += 1;
        world.set_timer(job.due, Timer::Broker(BrokerTimer::Job(row, job)));
    }

    pub(super) fn fire_job(&mut self, world: &mut World, row: RowId, job: &JobRow) {
        self.books.memory_used -= job.message.size();
        self.books.freed_memory = true;
        self.job_count -= 1;
        if job.repeats != 0 && self.is_full(&job.message.destination) {
            return self.hold_job(world, row, Rc::new(JobRow { due: world.after(FULL_RETRY), ..job.clone() }));
        }
        let message = Rc::new(firing(world, row, &job.message));
        world.trace_new(&message, || Fate::Copied(job.message.clone(), CopyCause::Schedule));
        // A temporary destination may have gone meanwhile, and there is nobody left to tell.
        self.deliver(world, message, None).unwrap_or_default();
        if job.repeats == 0 {
            return world.journal.delete(row);
        }
        let repeats = job.repeats - i32::from(job.repeats > 0);
        let next = Rc::new(JobRow { due: world.after(job.period), repeats, ..job.clone() });
        world.journal.update(row, Row::Job(next.clone()));
        self.hold_job(world, row, next);
    }
}

/// The message as it leaves the scheduler, with its time to live begun anew.
fn firing(world: &mut World, row: RowId, scheduled: &Message) -> Message {
    let mut message = scheduled.clone();
    if number(scheduled, REPEAT) != 0 {
        message.id = world.number_message();
    }
    for name in [DELAY, PERIOD, REPEAT, CRON] {
        message.content.properties.remove(name);
    }
    message.content.properties.set(JOB_ID, Value::String(format!("ID:glassmq:job:{}", { row.0 }).into()));
    if let Some(expiration) = message.expires_at() {
        message.expiration = world.after(expiration.saturating_sub(message.timestamp)).try_into().ok();
        message.timestamp = world.now;
    }
    message
}
