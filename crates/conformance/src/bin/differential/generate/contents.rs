//! Bodies, headers, properties, and the selectors and getters that read them.

use super::Generator;
use super::theme::Feature::*;
use super::theme::NEVER;
use super::world::Kind;

const VALUES: [&str; 20] = [
    "null",
    "true",
    "false",
    "0",
    "2",
    "-7",
    "300",
    "1.5",
    "2.0",
    "byte:2",
    "short:300",
    "long:2",
    "long:5000000000",
    "float:1.5",
    "float:0.1",
    "\"2\"",
    "\"2.5\"",
    "\"TRUE\"",
    "\"red\"",
    "\"\"",
];
const GETTERS: [&str; 8] = ["boolean", "byte", "short", "int", "long", "float", "double", "string"];
const HEADERS: [&str; 9] = [
    "priority",
    "persistent",
    "redelivered",
    "expires",
    "correlation-id",
    "type",
    "destination",
    "reply-to",
    "original-destination",
];
const NUMBERS: [&str; 10] = ["n", "n", "n", "v", "1", "2", "3", "1.5", "JMSPriority", "JMSXDeliveryCount"];
const CONDITIONS: [&str; 18] = [
    "colour = 'red'",
    "colour = 'blue'",
    "colour <> 'red'",
    "colour IN ('red', 'green')",
    "colour NOT IN ('blue')",
    "colour LIKE '%e_'",
    "colour NOT LIKE 'r%'",
    "colour IS NULL",
    "n IS NOT NULL",
    "n BETWEEN 2 AND 3",
    "n NOT BETWEEN 1 AND 2",
    "n % 2 = 0",
    "v",
    "v = TRUE",
    "JMSDeliveryMode = 'PERSISTENT'",
    "JMSRedelivered = FALSE",
    "JMSType = 'order'",
    "JMSXGroupID = 'x'",
];

impl Generator {
    pub(super) fn bodies(&mut self) -> String {
        if self.sometimes(Contents, 35) {
            return self.dice.pick(&["null", "empty", "bytes:00ff", "bytes:", "\"\"", "\"订单 \\\"7\\\"\\n\""]).into();
        }
        if self.sometimes(Contents, 40) {
            return format!("map{}{}", self.option(90, ".k", &VALUES), self.option(40, ".b", &["bytes:cafe"]));
        }
        // Messages that should differ need a line each.
        let longest = if self.theme.has_any(&[Selectors, Groups, Priority]) { 4 } else { 8 };
        let count = self.dice.weighted(&[(4, 1), (3, 2), (3, 3), (2, longest / 2 + 1), (1, longest)]);
        let count = if self.sometimes(Oddities, 8) { count * 3 } else { count };
        let texts: Vec<_> = (1..=count).map(|index| format!("\"m{}\"", self.sent + index)).collect();
        self.sent += count;
        texts.join(" ")
    }

    pub(super) fn send_options(&mut self) -> String {
        let mut options = self.themed_option(NonPersistent, 50, "persistent", &["false"]);
        options += &self.themed_option(Priority, 80, "priority", &["0", "1", "3", "4", "5", "7", "9", "9"]);
        if !options.contains("priority") && self.sometimes(Oddities, 8) {
            options += &self.option(100, "priority", &["-1", "0", "9", "12"]);
        }
        let never = NEVER.to_string();
        // A time-to-live of 1000 could tie with a retry, which only themes without waiting retries rule out.
        let may_tie = self.lines.iter().any(|line| line.starts_with("connect") && !line.contains("initial-delay"));
        let lives = if may_tie || self.theme.has(RetryDelays) { ["400"; 3] } else { ["400", "400", "1000"] };
        options += &match self.themed_option(Expiry, 65, "ttl", &lives) {
            none if none.is_empty() => self.option(3, "ttl", &[&never]),
            near => near,
        };
        if self.sometimes(Temporaries, 50) || self.sometimes(Contents, 15) {
            let reply_to = self.any_temporary().unwrap_or_else(|| self.plain_destination().into());
            options += &format!(" reply-to={reply_to}");
        }
        if self.theme.has_any(&[Contents, Temporaries, Selectors]) {
            options += &self.option(15, "correlation-id", &["\"c1\"", "\"c2\""]);
            options += &self.option(15, "type", &["\"order\"", "\"note\""]);
        }
        options += &self.themed_option(Selectors, 85, "@colour", &["\"red\"", "\"red\"", "\"blue\"", "\"green\""]);
        options += &self.themed_option(Selectors, 85, "@n", &["1", "2", "3", "4", "long:2", "2.5"]);
        options += &self.option(self.theme.weight(Contents, 80) + self.theme.weight(Selectors, 20), "@v", &VALUES);
        options += &self.themed_option(Misuse, 3, "@w", &["bytes:01"]);
        if self.sometimes(Groups, 80) || self.sometimes(Oddities, 3) {
            options += &self.option(100, "@JMSXGroupID", &["\"x\"", "\"x\"", "\"y\"", "\"y\"", "\"z\""]);
            options += &self.option(20, "@JMSXGroupSeq", &["-1", "-1", "1", "2"]);
        }
        if self.sometimes(Scheduling, 55) {
            let delay = self.dice.pick(&["long:400", "long:400", "400", "long:2200", &never]);
            options += &format!(" @AMQ_SCHEDULED_DELAY={delay}");
            if self.dice.chance(15) {
                options += " @AMQ_SCHEDULED_PERIOD=long:1800";
                options += &self.option(100, "@AMQ_SCHEDULED_REPEAT", &["0", "1", "2"]);
            }
        }
        options
    }

    /// ` show=...`, with the fields that the theme may have changed, or nothing.
    pub(super) fn show(&mut self) -> String {
        let telling = [
            (Composites, "destination,original-destination"),
            (Contents, "@v,type,correlation-id"),
            (Expiry, "expires,original-destination"),
            (Groups, "@JMSXGroupID,@JMSXGroupSeq,@JMSXGroupFirstForConsumer"),
            (NonPersistent, "persistent,@originalDeliveryMode"),
            (Poison, "original-destination"),
            (Priority, "priority"),
            (Scheduling, "@AMQ_SCHEDULED_DELAY,@AMQ_SCHEDULED_REPEAT"),
            (Temporaries, "destination,reply-to"),
            (VirtualTopics, "destination,original-destination"),
            (Wildcards, "destination"),
        ];
        let lists: Vec<_> = telling.iter().filter(|(feature, _)| self.theme.has(*feature)).map(|pair| pair.1).collect();
        self.option(if lists.is_empty() { 0 } else { 30 }, "show", &lists)
    }

    /// Reads, or tries to write, a consumer's latest message.
    pub(super) fn read_message(&mut self) -> Option<()> {
        let consumer = self.choose_busy(Kind::Consumer, |_| true, |_, consumer| consumer.held > 0)?.name;
        self.has_been_asked(&consumer).then_some(())?;
        let line = match self.dice.between(0, 9) {
            0 => format!("properties {consumer}"),
            1 => format!("set {consumer}{}", self.option(100, "@v", &VALUES)),
            2 | 3 => format!("get {consumer} {}", self.dice.pick(&HEADERS)),
            4 => format!("get {consumer} .b{}", self.option(80, "as", &["bytes", "string"])),
            _ => {
                let fields = ["@v", "@v", "@v", ".k", ".k", "@absent", "@JMSXDeliveryCount", "@JMSXGroupSeq"];
                format!("get {consumer} {}{}", self.dice.pick(&fields), self.option(80, "as", &GETTERS))
            }
        };
        self.emit(line)
    }

    /// ` selector="..."`.
    pub(super) fn selector(&mut self) -> String {
        let text = match () {
            () if self.sometimes(Misuse, 10) => self.dice.pick(&["n ==", "colour = 'red", "", " "]).into(),
            () if self.dice.chance(45) => self.dice.pick(&CONDITIONS[..3]).into(),
            () => self.condition(2),
        };
        format!(" selector=\"{text}\"")
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.dice.between(if depth == 0 { 3 } else { 0 }, 7) {
            0 => format!("NOT ({})", self.condition(depth - 1)),
            1 => format!("{} AND {}", self.condition(depth - 1), self.condition(depth - 1)),
            2 => format!("({} OR {})", self.condition(depth - 1), self.condition(depth - 1)),
            3 | 4 => {
                let comparison = self.dice.pick(&["=", "<>", "<", "<=", ">", ">="]);
                format!("{} {comparison} {}", self.number(), self.number())
            }
            _ => self.dice.pick(&CONDITIONS).into(),
        }
    }

    fn number(&mut self) -> String {
        let term = self.dice.pick(&NUMBERS);
        if self.dice.chance(80) {
            return term.into();
        }
        format!("{term} {} {}", self.dice.pick(&["+", "-", "*", "/"]), self.dice.pick(&NUMBERS))
    }
}
