//! What the generator remembers about the objects that it has named. It is only a guess that keeps most lines useful:
//! the recorder leaves out a line that names something which turned out not to exist.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    Open,
    /// Calls on it should fail.
    Closed,
    /// It must not be used again.
    Crashed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Connection,
    Session,
    Producer,
    Consumer,
    Temporary,
}

/// An object of the case. A child inherits the fields of its parent, and adds its own.
#[derive(Clone)]
pub struct Object {
    pub kind: Kind,
    pub name: String,
    pub life: Life,
    pub connection: String,
    pub client_id: Option<&'static str>,
    pub fails_over: bool,
    /// Kept up to date only on the connection itself.
    pub started: bool,
    /// Whether retries wait for a deadline that the case may reach.
    pub retries_wait: bool,
    pub retries_overtaken: bool,
    pub retries_end: bool,
    /// If the case sets one.
    pub prefetch: Option<u32>,
    pub session: String,
    pub mode: &'static str,
    pub destination: Option<String>,
    pub durable: Option<&'static str>,
    pub listens: bool,
    /// Roughly how many messages a consumer could be handed, and how many it holds unacknowledged.
    pub waiting: u32,
    pub held: u32,
}

impl Object {
    pub fn connection(name: String) -> Self {
        Self {
            kind: Kind::Connection,
            connection: name.clone(),
            name,
            life: Life::Open,
            client_id: None,
            fails_over: false,
            started: false,
            retries_wait: false,
            retries_overtaken: false,
            retries_end: true,
            prefetch: None,
            session: String::new(),
            mode: "",
            destination: None,
            durable: None,
            listens: false,
            waiting: 0,
            held: 0,
        }
    }

    pub fn child(&self, kind: Kind, name: String) -> Self {
        Self { kind, name, ..self.clone() }
    }

    pub fn is_transacted(&self) -> bool {
        self.mode == "transacted"
    }

    pub fn acknowledges_by_hand(&self) -> bool {
        self.mode == "client" || self.mode == "individual"
    }

    fn is_on_topic(&self) -> bool {
        self.destination.as_ref().is_some_and(|destination| destination.starts_with("topic:"))
    }

    /// Whether this is a consumer that may get what is sent to the destination.
    pub fn reads(&self, target: &str) -> bool {
        let Some(source) = self.destination.as_ref().filter(|_| self.kind == Kind::Consumer) else { return false };
        let is_named =
            |name: &str| source.split([':', ',', '"']).any(|part| part == name || part.ends_with(&format!(".{name}")));
        let is_covered = source.contains(['*', '>']) && source[..5] == target[..5];
        is_covered
            || target
                .split([':', ',', '"', '/'])
                .skip(1)
                .any(|name| name.len() > 1 && !["queue", "topic"].contains(&name) && is_named(name))
    }

    /// Whether two consumers may compete for the messages of a queue.
    pub fn competes_with(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (&self.destination, &other.destination) else { return false };
        let covers_several = |destination: &str| destination.contains(['*', '>', ',']);
        let is_queue = |destination: &str| destination.contains("queue:") || destination.starts_with("temp:");
        self.name != other.name
            && is_queue(ours)
            && is_queue(theirs)
            && (ours == theirs || covers_several(ours) || covers_several(theirs))
    }
}

#[derive(Default)]
pub struct World {
    objects: Vec<Object>,
    /// The destinations of messages that wait for a consumer to come, once for each message.
    backlog: Vec<String>,
}

impl World {
    pub fn next_name(&self, kind: Kind) -> String {
        let prefix = match kind {
            Kind::Connection => 'c',
            Kind::Session => 's',
            Kind::Producer => 'p',
            Kind::Consumer => 'a',
            Kind::Temporary => 't',
        };
        format!("{prefix}{}", self.objects.iter().filter(|object| object.kind == kind).count() + 1)
    }

    pub fn add(&mut self, mut object: Object) -> Object {
        if object.durable.is_some() || !object.is_on_topic() {
            object.waiting = self.backlog.extract_if(.., |place| object.reads(place)).count() as u32;
        }
        self.objects.push(object.clone());
        object
    }

    pub fn find(&self, kind: Kind, life: Life) -> Vec<Object> {
        self.objects.iter().filter(|object| object.kind == kind && object.life == life).cloned().collect()
    }

    pub fn open(&self, kind: Kind) -> Vec<Object> {
        self.find(kind, Life::Open)
    }

    pub fn has_listener(&self, session: &str) -> bool {
        self.objects.iter().any(|object| object.session == session && object.listens && object.life == Life::Open)
    }

    /// With prefetch 0 on a stopped connection, ActiveMQ's `receiveNoWait` blocks.
    pub fn would_block(&self, consumer: &Object) -> bool {
        let is_stopped = |object: &Object| object.name == consumer.connection && !object.started;
        consumer.prefetch == Some(0) && consumer.life == Life::Open && self.objects.iter().any(is_stopped)
    }

    pub fn update(&mut self, name: &str, change: impl Fn(&mut Object)) {
        self.objects.iter_mut().filter(|object| object.name == name).for_each(change);
    }

    pub fn note_sent(&mut self, target: &str, count: u32) {
        let mut readers: Vec<_> = self.objects.iter_mut().filter(|o| o.life == Life::Open && o.reads(target)).collect();
        let sharers = readers.len() as u32;
        for reader in &mut readers {
            reader.waiting += if reader.is_on_topic() { count } else { count.div_ceil(sharers) };
        }
        if sharers == 0 {
            self.backlog.extend((0..count).map(|_| target.into()));
        }
    }

    pub fn note_taken(&mut self, consumer: &str, at_most: u32) {
        self.update(consumer, |consumer| {
            let count = consumer.waiting.min(at_most);
            consumer.waiting -= count;
            consumer.held += count;
        });
    }

    /// A commit or an acknowledgement accepts what a session holds; a rollback or recover has it come again.
    pub fn note_settled(&mut self, session: &str, is_accepted: bool) {
        for consumer in self.objects.iter_mut().filter(|object| object.session == session) {
            let held = std::mem::take(&mut consumer.held);
            consumer.waiting += if is_accepted { 0 } else { held };
        }
    }

    /// Whether the object, or a child of it, holds messages that it has not acknowledged.
    pub fn holds_messages(&self, owner: &str) -> bool {
        let belongs =
            |object: &Object| [&object.name, &object.session, &object.connection].iter().any(|name| *name == owner);
        self.open(Kind::Consumer)
            .iter()
            .any(|consumer| belongs(consumer) && consumer.held > 0 && consumer.mode != "auto")
    }

    /// Ends an object and its children. A temporary destination outlives its session.
    pub fn end(&mut self, name: &str, life: Life) {
        let mut returned = Vec::new();
        for object in self.objects.iter_mut().filter(|object| object.life != Life::Crashed) {
            let in_session = object.session == name && object.kind != Kind::Temporary;
            if object.name == name || object.connection == name || in_session {
                object.life = life;
                let held = if object.mode == "auto" { 0 } else { std::mem::take(&mut object.held) };
                returned.extend(
                    object.destination.clone().map(|place| (place, std::mem::take(&mut object.waiting) + held)),
                );
            }
        }
        returned.iter().for_each(|(place, count)| self.note_sent(place, *count));
    }
}
