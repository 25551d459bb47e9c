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

    pub fn add(&mut self, object: Object) -> Object {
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

    /// Ends an object and its children. A temporary destination outlives its session.
    pub fn end(&mut self, name: &str, life: Life) {
        for object in self.objects.iter_mut().filter(|object| object.life != Life::Crashed) {
            let in_session = object.session == name && object.kind != Kind::Temporary;
            if object.name == name || object.connection == name || in_session {
                object.life = life;
            }
        }
    }
}
