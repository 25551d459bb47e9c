//! Sending, when asked or at a steady rate.

use glassmq_core::{Draft, Millis, Result, SendOptions};

use super::World;
use super::lifecycle::made;
use super::work::{Then, Work};
use crate::Said;

impl World {
    pub(super) fn send(&mut self, index: usize, count: u64) -> Result<()> {
        let client = &mut self.clients[index];
        if count > 1 {
            client.work.push_front(Work::Send(count - 1));
        }
        let plan = client.plan.clone();
        let producer = made(plan.producer())?;
        let mut draft = producer.draft(client.counter)?;
        if let Some(queue) = &client.jms.reply_queue {
            draft.reply_to = Some(queue.clone());
        }
        self.send_draft(index, draft, &producer.options)
    }

    pub(super) fn send_draft(&mut self, index: usize, draft: Draft, options: &SendOptions) -> Result<()> {
        let reply = self.engine.send(made(self.clients[index].jms.producer)?, draft, options)?;
        self.clients[index].counter += 1;
        self.await_call(index, reply, Then::Sent);
        Ok(())
    }

    pub(super) fn sent(&mut self, index: usize) {
        if let Some(envelope) = self.clients[index].last_sent.take() {
            self.say(index, Said::Sent(envelope));
        }
        let client = &mut self.clients[index];
        if let Some(batch) =
            client.plan.producer().and_then(|it| it.commit_every).filter(|_| client.plan.is_transacted())
        {
            client.uncommitted += 1;
            if client.uncommitted >= batch {
                client.work.push_front(Work::Commit);
            }
        }
    }

    /// Begins the steady rate afresh, with a send now, or ends it if it should not run.
    pub(super) fn restart_rate(&mut self, index: usize) {
        let now = self.now();
        let client = &mut self.clients[index];
        if client.plan.producer().is_some() {
            (client.pace, client.timer) = ((now, 0), None);
            self.keep_pace(index);
        }
    }

    /// Sets the timer for the next steady send. A blocked producer has none, and does not catch up afterwards.
    pub(super) fn keep_pace(&mut self, index: usize) {
        let now = self.now();
        let client = &mut self.clients[index];
        let Some(rate) = client.plan.rate() else { return };
        let idle = client.work.is_empty() && client.work_call.is_none() && client.timer.is_none();
        if idle && client.is_open() && !client.paused {
            if due(client.pace, rate) < now {
                client.pace = (now, 1);
            }
            let due = due(client.pace, rate);
            self.set_timer(index, due);
        }
    }

    pub(super) fn send_what_fell_due(&mut self, index: usize) {
        let now = self.now();
        let client = &mut self.clients[index];
        let Some(rate) = client.plan.rate() else { return };
        let before = client.pace.1;
        while due(client.pace, rate) <= now {
            client.pace.1 += 1;
        }
        client.work.push_back(Work::Send(client.pace.1 - before));
    }
}

fn due((since, sends): (Millis, u64), rate: f64) -> Millis {
    since + (sends as f64 * 1000.0 / rate) as Millis
}
