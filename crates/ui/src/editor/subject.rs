//! The part of a scene that a form is about: how it is read as JSON, written back, added and removed.

use glassmq_core::{Destination, DestinationKind};
use glassmq_sim::Scene;
use glassmq_sim::scene::{Broker, Consumer, Policy, Producer};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::fields::{self, Group};
use super::is_within;

#[derive(Clone, PartialEq)]
pub enum Subject {
    Producer(usize),
    Consumer(usize),
    /// A queue or topic, with the policy that names it and nothing else.
    Destination(Destination),
    Policy(usize),
    Broker,
}

/// A subject's settings.
pub struct Settings {
    pub values: Value,
    /// The fields, and the objects of fields, that its other settings leave with nothing to do.
    idle: Vec<&'static str>,
}

impl Settings {
    /// The value at a JSON pointer; `None` if the form leaves its field out.
    pub fn at(&self, path: &str) -> Option<&Value> {
        self.values.pointer(path).filter(|_| !self.idle.iter().any(|idle| is_within(&path[1..], idle)))
    }
}

impl Subject {
    pub fn groups(&self) -> &'static [Group] {
        match self {
            Self::Producer(_) => fields::PRODUCER,
            Self::Consumer(_) => fields::CONSUMER,
            Self::Destination(_) | Self::Policy(_) => fields::POLICY,
            Self::Broker => fields::BROKER,
        }
    }

    /// `None` if the scene no longer has it.
    pub fn name<'a>(&'a self, scene: &'a Scene) -> Option<&'a str> {
        Some(match self {
            Self::Producer(index) => &scene.producers.get(*index)?.name,
            Self::Consumer(index) => &scene.consumers.get(*index)?.name,
            Self::Destination(destination) => destination.name(),
            Self::Policy(index) => &scene.broker.policies.get(*index)?.destination,
            Self::Broker => "",
        })
    }

    pub fn defaults(&self) -> Value {
        match self {
            Self::Producer(_) => to_value(&Producer::default()),
            Self::Consumer(_) => to_value(&Consumer::default()),
            Self::Destination(_) | Self::Policy(_) => to_value(&Policy::default()),
            Self::Broker => to_value(&Broker::default()),
        }
    }

    pub fn read(&self, scene: &Scene) -> Option<Settings> {
        let (values, idle) = match self {
            Self::Producer(index) => scene.producers.get(*index).map(|it| (to_value(it), it.idle_fields()))?,
            Self::Consumer(index) => scene.consumers.get(*index).map(|it| (to_value(it), it.idle_fields()))?,
            Self::Policy(index) => (to_value(scene.broker.policies.get(*index)?), Vec::new()),
            Self::Broker => {
                (to_value(&scene.broker), if scene.broker.count > 1 { vec![] } else { vec!["takeoverDelay"] })
            }
            Self::Destination(destination) => {
                let mut values = match own_policy(scene, destination) {
                    Some(index) => to_value(&scene.broker.policies[index]),
                    None if wider_policies(scene, destination).is_empty() => self.defaults(),
                    None => Value::Null,
                };
                if is_declared(scene, destination) {
                    values["name"] = destination.name().into();
                }
                let mut idle = if destination.is_queue() { vec!["lastImage"] } else { vec!["strictOrder", "pageSize"] };
                idle.push("destination");
                (values, idle)
            }
        };
        Some(Settings { values, idle })
    }

    /// Puts changed values into the scene, along with all that refers to them, and gives what the subject is now.
    pub fn write(&self, scene: &mut Scene, mut values: Value) -> Option<Self> {
        let old_name = self.name(scene)?.to_owned();
        match self {
            Self::Producer(index) => scene.producers[*index] = from_value(&values)?,
            Self::Consumer(index) => scene.consumers[*index] = from_value(&values)?,
            Self::Policy(index) => scene.broker.policies[*index] = from_value(&values)?,
            Self::Broker => scene.broker = from_value(&values)?,
            Self::Destination(destination) => {
                let name = values.as_object_mut()?.remove("name");
                if values.get("destination").is_some() {
                    set_policy(scene, destination, from_value(&values)?);
                }
                let name = name.as_ref().and_then(Value::as_str).unwrap_or(&old_name);
                return Some(Self::Destination(rename(scene, destination, name)));
            }
        }
        if matches!(self, Self::Producer(_) | Self::Consumer(_)) {
            scene.redirect(&old_name, values["name"].as_str()?);
        }
        Some(self.clone())
    }

    /// The scene without it. `None` for what a scene cannot do without, or never had.
    pub fn removed_from(&self, scene: &Scene) -> Option<Scene> {
        let mut rest = scene.clone();
        match self {
            Self::Producer(_) | Self::Consumer(_) => rest.remove_client(self.name(scene)?),
            Self::Policy(index) => drop(rest.broker.policies.remove(*index)),
            Self::Destination(destination) if is_declared(scene, destination) => {
                declared(&mut rest, destination.kind()).retain(|name| name.trim() != destination.name());
                set_policy(&mut rest, destination, Policy::default());
            }
            Self::Destination(_) | Self::Broker => return None,
        }
        Some(rest)
    }
}

/// Through text, so that the download holds no second copy of serde's code for these types.
fn to_value(settings: &impl Serialize) -> Value {
    serde_json::to_string(settings).and_then(|json| serde_json::from_str(&json)).unwrap_or_default()
}

fn from_value<T: DeserializeOwned>(values: &Value) -> Option<T> {
    serde_json::from_str(&values.to_string()).ok()
}

pub fn declared(scene: &mut Scene, kind: DestinationKind) -> &mut Vec<String> {
    if kind == DestinationKind::Queue { &mut scene.queues } else { &mut scene.topics }
}

fn is_declared(scene: &Scene, destination: &Destination) -> bool {
    let names = if destination.is_queue() { &scene.queues } else { &scene.topics };
    names.iter().any(|name| name.trim() == destination.name())
}

fn names(text: &str, destination: &Destination) -> bool {
    text.parse::<Destination>().is_ok_and(|named| named == *destination)
}

/// The clients that send to it or receive from it by name.
pub fn users<'a>(scene: &'a Scene, destination: &Destination) -> Vec<&'a str> {
    let producers = scene.producers.iter().filter(|it| names(&it.destination, destination)).map(|it| &*it.name);
    let uses = |it: &&Consumer| {
        names(&it.destination, destination) || it.forward.as_ref().is_some_and(|it| names(&it.to, destination))
    };
    producers.chain(scene.consumers.iter().filter(uses).map(|it| &*it.name)).collect()
}

fn own_policy(scene: &Scene, destination: &Destination) -> Option<usize> {
    scene.broker.policies.iter().position(|policy| names(&policy.destination, destination))
}

/// The wildcard policies that could apply to a destination with none of its own.
pub fn wider_policies(scene: &Scene, destination: &Destination) -> Vec<usize> {
    let covers = |index: &usize| {
        scene.broker.policies[*index].destination.parse::<Destination>().is_ok_and(|it| it.covers(destination))
    };
    let all = 0..scene.broker.policies.len();
    if own_policy(scene, destination).is_some() { Vec::new() } else { all.filter(covers).collect() }
}

/// A policy that says nothing is left out of the scene.
fn set_policy(scene: &mut Scene, destination: &Destination, policy: Policy) {
    let policy = Policy { destination: destination.to_string(), ..policy };
    let is_default = policy == Policy { destination: destination.to_string(), ..Policy::default() };
    match (own_policy(scene, destination), is_default) {
        (Some(index), true) => drop(scene.broker.policies.remove(index)),
        (Some(index), false) => scene.broker.policies[index] = policy,
        (None, false) => scene.broker.policies.push(policy),
        (None, true) => {}
    }
}

/// Clients, policies and the script follow a renamed destination. A bad name is left for the scene's checks to find.
fn rename(scene: &mut Scene, old: &Destination, name: &str) -> Destination {
    for entry in declared(scene, old.kind()).iter_mut().filter(|entry| entry.trim() == old.name()) {
        *entry = name.trim().into();
    }
    let Ok(new) = Destination::new(old.kind(), name) else { return old.clone() };
    let mut mentions: Vec<&mut String> = scene.producers.iter_mut().map(|it| &mut it.destination).collect();
    for consumer in &mut scene.consumers {
        mentions.push(&mut consumer.destination);
        mentions.extend(consumer.forward.as_mut().map(|it| &mut it.to));
    }
    mentions.extend(scene.broker.policies.iter_mut().map(|it| &mut it.destination));
    mentions.extend(scene.script.iter_mut().filter(|step| step.verb.is_for_destination()).map(|step| &mut step.on));
    for mention in mentions.into_iter().filter(|mention| names(mention, old)) {
        *mention = new.to_string();
    }
    new
}

#[cfg(test)]
mod tests {
    use glassmq_sim::scene::{Fail, Forward};

    use super::*;

    fn orders() -> Subject {
        Subject::Destination(Destination::queue("orders").unwrap())
    }

    fn set(scene: &mut Scene, subject: &Subject, name: &str, value: Value) -> Subject {
        let mut values = subject.read(scene).unwrap().values;
        values[name] = value;
        subject.write(scene, values).unwrap()
    }

    fn leaves(value: &Value, path: String) -> Vec<String> {
        match value {
            Value::Object(fields) => {
                fields.iter().flat_map(|(name, it)| leaves(it, format!("{path}/{name}"))).collect()
            }
            _ => vec![path],
        }
    }

    #[test]
    fn every_setting_has_a_field() {
        let consumer =
            Consumer { fail: Some(Fail::default()), forward: Some(Forward::default()), ..Consumer::default() };
        let subjects = [Subject::Producer(0), Subject::Policy(0), Subject::Broker].map(|it| (it.defaults(), it));
        for (values, subject) in subjects.into_iter().chain([(to_value(&consumer), Subject::Consumer(0))]) {
            let fields: Vec<_> = subject.groups().iter().flat_map(|group| group.fields).map(|it| it.path()).collect();
            let mut missing = leaves(&values, String::new());
            missing.retain(|path| !fields.contains(path) && path != "/policies");
            assert_eq!(missing, [""; 0]);
        }
    }

    #[test]
    fn clients_and_the_policy_follow_a_renamed_queue() {
        let mut scene = Scene::starter();
        set(&mut scene, &orders(), "prioritized", true.into());
        let renamed = set(&mut scene, &orders(), "name", " 订单 ".into());
        assert_eq!(renamed.name(&scene), Some("订单"));
        assert_eq!(scene.queues, ["订单"]);
        assert_eq!(users(&scene, &Destination::queue("订单").unwrap()), ["Checkout", "Billing", "Shipping"]);
        assert_eq!(scene.broker.policies[0].destination, "queue://订单");
    }

    #[test]
    fn a_policy_set_back_to_its_defaults_leaves_the_scene() {
        let mut scene = Scene::starter();
        set(&mut scene, &orders(), "prioritized", true.into());
        assert_eq!(scene.broker.policies.len(), 1);
        set(&mut scene, &orders(), "prioritized", false.into());
        assert_eq!(scene, Scene::starter());
    }
}
