//! What each button does.

use glassmq_core::view::BrokerStatus;
use glassmq_core::{Destination, DurableName, MessageId, Reply, Result};

use super::World;
use super::lifecycle::{Setup, closed, made};
use super::work::Work;
use crate::{Action, BrokerName, Said, Verb, What};

impl World {
    /// The action was checked when it was taken, but an edit since may have removed what it is for.
    pub(super) fn apply(&mut self, action: &Action) {
        self.refusal = None;
        let administered = match action {
            Action::Do(verb, on) if verb.is_for_client() => return self.press(on, *verb, None),
            Action::Acknowledge { client, message } => {
                return self.press(client, Verb::Acknowledge, Some(MessageId(*message)));
            }
            Action::Edit(scene) => return self.edit(scene),
            Action::Do(verb, on) if verb.is_for_broker() => return self.operate_broker(*verb, on),
            Action::Do(verb, on) => {
                self.log(None, What::Did(*verb, on.as_str().into()));
                on.parse().and_then(|destination: Destination| match verb {
                    Verb::Purge => self.engine.purge(&destination),
                    _ => self.engine.delete_destination(&destination),
                })
            }
            Action::DeleteDurable { client_id, name } => {
                let durable = DurableName { client_id: client_id.as_str().into(), name: name.as_str().into() };
                self.log(None, What::Did(Verb::Unsubscribe, durable.name.clone()));
                self.engine.delete_durable(&durable)
            }
        };
        if let Err(error) = administered {
            self.refusal = Some(error.clone());
            self.log(None, What::Exception(error));
        }
    }

    fn press(&mut self, name: &str, verb: Verb, message: Option<MessageId>) {
        let Some(index) = self.find(name).filter(|&index| self.clients[index].plan.supports(verb)) else { return };
        self.log_for(index, What::Did(verb, self.clients[index].plan.name.clone()));
        if let Err(error) = self.operate_client(index, verb, message) {
            self.report(index, error);
        }
    }

    fn operate_client(&mut self, index: usize, verb: Verb, message: Option<MessageId>) -> Result<()> {
        let client = &mut self.clients[index];
        let connection = made(client.jms.connection);
        let work = match verb {
            Verb::Send => Work::Send(made(client.plan.producer())?.count.into()),
            Verb::Receive => Work::Receive,
            Verb::Browse => Work::Browse,
            Verb::Acknowledge => Work::Acknowledge(message),
            Verb::Recover => Work::Recover,
            Verb::Commit => Work::Commit,
            Verb::Rollback => Work::Rollback,
            _ => {
                match verb {
                    Verb::StartRate | Verb::StopRate if client.paused != (verb == Verb::StopRate) => {
                        client.paused = !client.paused;
                        self.restart_rate(index);
                    }
                    Verb::Start => {
                        // Nothing follows the call, so nothing need wait for it.
                        let _: Reply = self.engine.start_connection(connection?)?;
                        self.say(index, Said::Started);
                    }
                    Verb::Stop => {
                        self.engine.stop_connection(connection?)?;
                        self.say(index, Said::Stopped);
                    }
                    Verb::Close => self.close(index),
                    Verb::Reconnect => self.open(index),
                    Verb::Unsubscribe => {
                        self.close(index);
                        self.clients[index].setup.push_back(Setup::Unsubscribe);
                    }
                    Verb::Crash => self.crash(index),
                    Verb::CrashBeforeWork | Verb::CrashBeforeAck => client.armed = Some(verb),
                    Verb::CancelCrash => client.armed = None,
                    Verb::Cut => self.engine.cut_connection(connection?),
                    _ => {}
                }
                return Ok(());
            }
        };
        if !client.is_alive() {
            return Err(closed());
        }
        self.ask(index, work);
        Ok(())
    }

    fn operate_broker(&mut self, verb: Verb, on: &str) {
        let mut brokers = self.plan.brokers().iter().copied();
        let chosen = match on {
            "" if verb == Verb::StartBroker => brokers.find(|&broker| !self.is_running(broker)),
            "" => Some(BrokerName::ALL[self.engine.master().unwrap_or(0)]),
            _ => brokers.find(|broker| broker.as_str() == on),
        };
        let Some(broker) = chosen else { return };
        self.log(None, What::Did(verb, broker.as_str().into()));
        match verb {
            Verb::FailNextWrite => self.next_write_fails = true,
            Verb::StartBroker if !self.is_running(broker) => self.engine.start_broker(broker.index()),
            Verb::KillBroker if self.is_running(broker) => self.engine.kill_broker(broker.index()),
            Verb::StopBroker | Verb::RestartBroker if self.is_running(broker) => {
                self.engine.stop_broker(broker.index())
            }
            _ => {}
        }
        if verb == Verb::RestartBroker {
            self.follow_ups.push_front(Action::on(broker.as_str(), Verb::StartBroker));
        }
    }

    fn is_running(&self, broker: BrokerName) -> bool {
        self.engine.broker_status(broker.index()).is_some_and(BrokerStatus::is_running)
    }

    /// As the `<destinations>` of ActiveMQ's configuration, which each master makes as it starts.
    pub(super) fn declare_destinations(&mut self) {
        for destination in &self.plan.declared {
            if self.engine.stats(destination).is_none() {
                // This fails only while there is no master, and the next one will do it.
                self.engine.create_destination(destination).ok();
            }
        }
    }
}
