//! New things, with a free name and a likely destination, so that their forms start out valid.

use glassmq_core::{Destination, DestinationKind};
use glassmq_sim::Scene;
use glassmq_sim::scene::{Consumer, Policy, Producer};

use super::subject::{Subject, declared};
use crate::text::Text;

#[derive(Clone, Copy)]
pub enum Addition {
    Producer,
    Consumer,
    Queue,
    Topic,
    Policy,
}

impl Addition {
    /// The key of its name. That has a `.add` for the button's full name.
    pub fn title(self) -> &'static str {
        match self {
            Self::Producer => "thing.producer",
            Self::Consumer => "thing.consumer",
            Self::Queue => "thing.queue",
            Self::Topic => "thing.topic",
            Self::Policy => "thing.policy",
        }
    }

    pub fn add_to(self, scene: &mut Scene, text: &Text) -> Option<Subject> {
        let client = |scene: &Scene| {
            free_name(&format!("{} ", text.get(self.title())), &|name| {
                scene.producer(name).is_some() || scene.consumer(name).is_some()
            })
        };
        let mut destination = |kind, stem| {
            let names = declared(scene, kind);
            names.push(free_name(stem, &|name| names.iter().any(|taken| taken == name)));
            Some(Subject::Destination(Destination::new(kind, names.last()?).ok()?))
        };
        Some(match self {
            Self::Queue => destination(DestinationKind::Queue, "queue")?,
            Self::Topic => destination(DestinationKind::Topic, "topic")?,
            Self::Producer => {
                let to = likely_destination(scene, &|it| scene.producers.iter().any(|other| other.destination == it));
                scene.producers.push(Producer::new(&client(scene), &to));
                Subject::Producer(scene.producers.len() - 1)
            }
            Self::Consumer => {
                let from = likely_destination(scene, &|it| scene.consumers.iter().any(|other| other.destination == it));
                scene.consumers.push(Consumer::new(&client(scene), &from));
                Subject::Consumer(scene.consumers.len() - 1)
            }
            Self::Policy => {
                let policies = &mut scene.broker.policies;
                let is_taken = |pattern: &str| policies.iter().any(|policy| policy.destination == pattern);
                let wide = ["queue://>", "topic://>"].into_iter().find(|pattern| !is_taken(pattern));
                let destination = wide.map_or_else(|| free_name("queue://queue", &is_taken), String::from);
                policies.push(Policy { destination, ..Policy::default() });
                Subject::Policy(policies.len() - 1)
            }
        })
    }
}

pub fn free_name(stem: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    (1..).map(|number| format!("{stem}{number}")).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Those that the scene declares, and then those that its clients use.
pub fn known_destinations(scene: &Scene) -> Vec<String> {
    let queues = scene.queues.iter().map(|name| format!("queue://{name}"));
    let topics = scene.topics.iter().map(|name| format!("topic://{name}"));
    let mut known: Vec<String> = queues.chain(topics).collect();
    let forwarded = scene.consumers.iter().filter_map(|it| Some(&it.forward.as_ref()?.to));
    let consumed = scene.consumers.iter().map(|it| &it.destination);
    for used in scene.producers.iter().map(|it| &it.destination).chain(forwarded).chain(consumed) {
        if !used.is_empty() && !known.contains(used) {
            known.push(used.clone());
        }
    }
    known
}

/// The last that is not yet served, or else the last.
fn likely_destination(scene: &Scene, is_served: &dyn Fn(&str) -> bool) -> String {
    let known = known_destinations(scene);
    known.iter().rfind(|it| !is_served(it)).or(known.last()).cloned().unwrap_or_else(|| "queue://orders".into())
}
