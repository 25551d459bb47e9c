use super::Client;
use super::consumer::Consumer;
use super::transaction::Participant;
use crate::view::{ConnectionState, ConnectionView, ConsumerView, Pile, Retry, Snapshot};
use crate::wire::Parcel;
use crate::{ConnectionId, ConsumerId};

impl Client {
    pub fn connection_state(&self, id: ConnectionId) -> ConnectionState {
        self.connections.get(&id).map_or(ConnectionState::Closed, |connection| connection.state)
    }

    pub fn buffered(&self, id: ConsumerId) -> usize {
        self.consumers.get(&id).map_or(0, |consumer| consumer.buffer.len())
    }

    pub fn describe(&self, snapshot: &mut Snapshot, limit: usize) {
        let connections = self.connections.iter();
        snapshot.connections =
            connections.map(|(&id, it)| ConnectionView { id, state: it.state, started: it.started }).collect();
        snapshot.consumers = self.consumers.values().map(|consumer| self.consumer_view(consumer, limit)).collect();
    }

    fn consumer_view(&self, consumer: &Consumer, limit: usize) -> ConsumerView {
        let (id, session) = (consumer.info.id, &self.sessions[&consumer.info.session]);
        let unsorted = || session.inbox.iter().filter(|(owner, _)| *owner == id).map(|(_, arrival)| arrival);
        let in_inbox = if session.consumers.len() == 1 { session.inbox.len() } else { unsorted().count() };
        let buffered = consumer.buffer.iter().chain(unsorted()).filter_map(|arrival| arrival.envelope());
        let mut buffer = Pile::new(consumer.buffer.len() + in_inbox, buffered, limit);
        if buffer.first.len() < limit {
            // The broker's word that there is nothing more takes a place in line, but is no message.
            buffer.len = buffer.first.len();
        }
        let pile =
            |len, parcels: &mut dyn Iterator<Item = &Parcel>| Pile::new(len, parcels.map(|it| &it.envelope), limit);
        let mut unacknowledged = pile(consumer.delivered.len(), &mut consumer.delivered.iter());
        if let Some((_, parcel)) = session.listening.as_ref().filter(|(owner, _)| *owner == id)
            && consumer.acks_in_batches()
        {
            unacknowledged = pile(1, &mut std::iter::once(parcel));
        }
        let retries = consumer.retries.iter().map(|retry| Retry {
            messages: pile(retry.parcels.len(), &mut retry.parcels.iter()),
            cause: retry.cause,
            since: retry.since,
            due: retry.timer.0,
        });
        let closing = session.transaction.iter().any(|it| it.participants.contains(&Participant::Closing(id)));
        ConsumerView {
            id,
            prefetch: consumer.info.prefetch,
            buffer,
            unacknowledged,
            retries: retries.collect(),
            closing,
        }
    }
}
