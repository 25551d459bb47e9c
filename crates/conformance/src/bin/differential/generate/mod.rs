//! Random cases. Each is a pure function of its seed, and owes nothing to our engine.

mod calls;
mod contents;
mod dice;
mod openings;
mod theme;
mod world;

use dice::Dice;
use theme::Feature::*;
use theme::{Feature, TICK, Theme};
use world::{Kind, Life, Object, World};

const MAX_LINES: usize = 80;
/// Above 40, because the recorder leaves a few lines out.
const MIN_LINES: u32 = 54;
/// What is kept for draining and looking at the end.
const CLOSING_LINES: usize = 14;

/// The calls of a case, without results.
pub fn generate(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let theme = Theme::choose(&mut dice, seed.is_multiple_of(3));
    let length = dice.between(MIN_LINES, MAX_LINES as u32) as usize;
    let sleeps_left = if theme.has_any(&[Expiry, RetryDelays, Scheduling]) { dice.between(1, 2) } else { 0 };
    let mut generator = Generator { dice, theme, world: World::default(), lines: Vec::new(), sent: 0, sleeps_left };
    generator.open_case();
    while generator.lines.len() < length - CLOSING_LINES {
        generator.act();
    }
    generator.close_case();
    generator.lines.truncate(MAX_LINES);
    format!("# Random case {seed}: {}.\n{}\n", generator.theme.describe(), generator.lines.join("\n"))
}

struct Generator {
    dice: Dice,
    theme: Theme,
    world: World,
    lines: Vec<String>,
    /// How many text messages have been sent, as "m1", "m2" and so on.
    sent: u32,
    sleeps_left: u32,
}

/// Writes some lines, or gives up if what it needs is not there.
type Action = fn(&mut Generator) -> Option<()>;

impl Generator {
    fn emit(&mut self, line: String) -> Option<()> {
        self.lines.push(line);
        Some(())
    }

    /// True with the given chance, if the theme has the feature.
    fn sometimes(&mut self, feature: Feature, percent: u32) -> bool {
        self.theme.has(feature) && self.dice.chance(percent)
    }

    /// ` key=value`, with the given chance.
    fn option(&mut self, percent: u32, key: &str, values: &[&str]) -> String {
        if self.dice.chance(percent) { format!(" {key}={}", self.dice.pick(values)) } else { String::new() }
    }

    fn themed_option(&mut self, feature: Feature, percent: u32, key: &str, values: &[&str]) -> String {
        self.option(self.theme.weight(feature, percent), key, values)
    }

    /// An open object that suits, or now and then a closed one.
    fn choose(&mut self, kind: Kind, suits: impl Fn(&Object) -> bool) -> Option<Object> {
        if self.sometimes(Misuse, 12) {
            let life = self.dice.pick(&[Life::Closed, Life::Closed, Life::Open]);
            if let Some(object) = self.dice.any(&self.world.find(kind, life)) {
                return Some(object);
            }
        }
        let is_careless = self.sometimes(Oddities, 4);
        let candidates: Vec<_> =
            self.world.open(kind).into_iter().filter(|object| is_careless || suits(object)).collect();
        self.dice.any(&candidates)
    }

    /// As `choose`, but if it gives an object for which the next line would be idle, it mostly gives up.
    fn choose_busy(
        &mut self,
        kind: Kind,
        suits: impl Fn(&Object) -> bool,
        is_busy: impl Fn(&World, &Object) -> bool,
    ) -> Option<Object> {
        let object = self.choose(kind, suits)?;
        (is_busy(&self.world, &object)
            || object.life == Life::Closed
            || self.dice.chance(12 + self.theme.weight(Oddities, 20)))
        .then_some(object)
    }

    /// Mostly one that holds unacknowledged messages.
    fn choose_holder(&mut self, kind: Kind, suits: impl Fn(&Object) -> bool) -> Option<Object> {
        self.choose_busy(kind, suits, |world, object| world.holds_messages(&object.name))
    }

    fn open_case(&mut self) {
        self.configure();
        for _ in 0..self.dice.pick(&[1, 2, 2]) {
            self.connect();
        }
        self.add_producer();
        if self.theme.has(Temporaries) {
            self.add_temporary();
        }
        for _ in 0..self.dice.pick(&[0, 1, 1, 2]) {
            self.add_consumer();
        }
    }

    fn act(&mut self) {
        let theme = &self.theme;
        let [connections, producers, consumers] =
            [Kind::Connection, Kind::Producer, Kind::Consumer].map(|kind| self.world.open(kind).len());
        let holds = self.world.open(Kind::Connection).iter().any(|owner| self.world.holds_messages(&owner.name));
        let actions: [(u32, Action); 24] = [
            (if producers == 0 { 0 } else { 16 }, Self::send),
            (28, Self::receive),
            (4, Self::drain),
            (11, Self::look),
            (14, Self::hear),
            (22, Self::end_transaction),
            (18, Self::acknowledge),
            (theme.weight(ManualAcks, 7) + theme.weight(Poison, 4) + theme.weight(RetryDelays, 5), Self::recover),
            (theme.weight(Poison, 12) + theme.weight(RetryDelays, 12), Self::receive_and_refuse),
            ([40, 1, 1, 0][connections.min(3)], |generator| generator.connect().map(drop)),
            ([40, 2, 1, 0][producers.min(3)], Self::add_producer),
            ([25, 10, 5, 2, 0][consumers.min(4)], Self::add_consumer),
            (theme.weight(Listeners, 3), Self::add_listener),
            (theme.weight(Temporaries, 4), Self::add_or_delete_temporary),
            (5 + theme.weight(Durables, 3), Self::close),
            (theme.weight(Crashes, if holds { 6 } else { 2 }), Self::crash),
            ((theme.weight(Restarts, 2) + theme.weight(Failover, 4)) * if holds { 3 } else { 1 }, Self::restart),
            (theme.weight(Pausing, 5), Self::pause_or_resume),
            (theme.weight(Durables, 4), Self::unsubscribe),
            (theme.weight(Misuse, 1), Self::set_client_id),
            (1 + theme.weight(Browsing, 7) + theme.weight(Selectors, 2), Self::browse),
            (theme.weight(Contents, 30) + theme.weight(Groups, 1), Self::read_message),
            (if self.sleeps_left > 0 && self.sent > 2 { 7 } else { 0 }, Self::sleep),
            (1, |generator| generator.add_session(None).map(drop)),
        ];
        self.dice.weighted(&actions)(self);
    }

    fn sleep(&mut self) -> Option<()> {
        self.sleeps_left = self.sleeps_left.checked_sub(1)?;
        // Three ticks leave the scheduler its 1200 ms. More than two would come near the second expiry sweep.
        let ticks = match () {
            () if self.theme.has(Scheduling) => 3,
            () if self.theme.has(Expiry) => 1,
            () => self.dice.pick(&[1, 1, 2]),
        };
        self.emit(format!("sleep {}", ticks * TICK))
    }

    /// Brings out the state that the lines so far have left hidden.
    fn close_case(&mut self) {
        self.sleep();
        for connection in self.world.open(Kind::Connection).iter().filter(|connection| !connection.started) {
            self.emit(format!("start {}", connection.name));
        }
        for consumer in self.world.open(Kind::Consumer) {
            self.take(if consumer.listens { "heard" } else { "drain" }, &consumer);
        }
        let mut places: Vec<_> = self.theme.destinations.iter().map(|&place| self.queue_behind(place)).collect();
        places.truncate(2);
        for place in &places {
            self.emit(format!("stats {place}"));
        }
        for connection in self.world.open(Kind::Connection) {
            self.disconnect(&connection, "close");
        }
        self.read_what_is_left(places[0]);
        self.emit("rows queue:ActiveMQ.DLQ".into());
        while self.lines.len() < MIN_LINES as usize - CLOSING_LINES / 2 {
            self.look();
        }
    }

    fn read_what_is_left(&mut self, place: &str) {
        let consumers = [Life::Closed, Life::Crashed].map(|life| self.world.find(Kind::Consumer, life)).concat();
        let durable = consumers.into_iter().rfind(|consumer| consumer.durable.is_some());
        let (identity, source) = match durable {
            Some(Object { client_id: Some(id), durable: Some(name), destination: Some(topic), .. }) => {
                (format!(" client-id={id}"), format!("{topic} durable={name}"))
            }
            _ if place.starts_with("queue:") => (String::new(), place.into()),
            _ => return,
        };
        let show = self.show();
        self.lines.extend([
            format!("connect last{identity}"),
            "start last".into(),
            "session rest last auto".into(),
            format!("consumer reader rest {source}"),
            format!("drain reader{show}"),
        ]);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::generate;

    #[test]
    fn a_seed_always_gives_the_same_well_formed_case_of_40_to_80_lines() {
        for seed in 0..300 {
            let case = generate(seed);
            assert_eq!(case, generate(seed));
            assert!((40..=80).contains(&glassmq_conformance::parse(&case).unwrap().len()), "{case}");
        }
    }

    #[test]
    fn cases_use_every_op_and_option_that_the_readme_lists() {
        let mut used = BTreeSet::new();
        for (_, line) in (0..1500).flat_map(|seed| glassmq_conformance::parse(&generate(seed)).unwrap()) {
            used.extend(line.options.into_iter().map(|(key, _)| key));
            used.insert(line.op);
        }
        let readme = include_str!("../../../../../../tests/conformance/README.md");
        let table = readme.split("## Ops").nth(1).and_then(|rest| rest.split("\n## ").next()).unwrap();
        for row in table.lines().filter(|row| row.starts_with("| `")) {
            let (calls, meaning) = row.split_once("` | ").unwrap();
            let ops = calls.split('`').skip(1).step_by(2).filter_map(|call| call.split(' ').next());
            // An option is followed by its default in brackets, or has an equals sign.
            let pieces: Vec<_> = meaning.split('`').collect();
            let options = pieces[1..].chunks(2).filter(|pair| pair[0].contains('=') || pair[1].starts_with(" ["));
            let keys = options.filter_map(|pair| pair[0].split('=').next()).filter(|key| !key.starts_with('@'));
            for word in ops.chain(keys).filter(|&word| word != "consumers") {
                assert!(used.contains(word), "no case uses {word}");
            }
        }
    }
}
