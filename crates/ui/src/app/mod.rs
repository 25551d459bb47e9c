//! The one component that owns state. After every message it ticks if asked to, stores, and only then draws.

mod commands;
mod narrator;
mod study;
mod watch;
mod whereabouts;

use std::rc::Rc;

use glassmq_core::Destination;
use glassmq_core::view::Stats;
use glassmq_idb::Claim;
use glassmq_sim::picture::Picture;
use glassmq_sim::{Scene, Sim};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::Function;
use narrator::{Narrator, Tempo};
use wasm_bindgen::JsValue;
use watch::Watch;
use web_sys::HtmlElement;
pub use whereabouts::Place;
use yew::prelude::*;

use crate::command::Command;
use crate::editor::Tags;
use crate::host::{self, Host, now};
use crate::keeper::{Keeper, News, Tenure, Turn};
use crate::page::{self, Nodes, Page};
use crate::player::{Controls, Player, SLOW_FRAME};
use crate::stage::{CHIPS_PER_PLACE, Motion};
use crate::text::Text;
use crate::undo::Undo;
use crate::view::{Kit, Layout, View};

/// Milliseconds of work in one tick, which leaves the rest of a frame to the browser.
const TICK_BUDGET: f64 = 8.0;
/// While hops are too quick to follow, the time between two drawings is this many times what one takes, up to a limit.
/// A crowded stage is then drawn less often, and the browser keeps its frame rate.
const REST_PER_DRAWING: f64 = 30.0;
const LONGEST_REST: f64 = 500.0;
/// A page that was held up for longer than this does not race to catch up.
const LONGEST_HOLD_UP: f64 = 250.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub host: Host,
}

pub enum Message {
    Command(Command),
    Go(Box<Place>),
    Tick,
    Store(News),
    Text(Text),
    TellWhenShown(Function),
    Resized,
    VisibilityChanged,
    /// The page is closing or going into the back/forward cache, where it would keep its lock.
    PageHidden,
    PageRestored,
}

impl From<Command> for Message {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

pub struct App {
    host: Host,
    kit: Kit,
    keeper: Keeper,
    /// `None` while this element does not hold its store.
    player: Option<Player>,
    controls: Controls,
    undo: Undo,
    layout: Layout,
    /// The scene that an open form was last in step with.
    form_scene: Option<Rc<Scene>>,
    /// The title of the scene being played, if it is not the user's own.
    pub visiting: Option<AttrValue>,
    bound_for: Option<Place>,
    /// The user's own scene during a visit, where there is no IndexedDB to keep it in.
    unsaved: Option<Scene>,
    /// What the element was last told of the lesson, and how many goals were met then.
    standing: (&'static str, usize),

    timer: Option<Timeout>,
    ticked_at: f64,
    /// How long after that the timer is meant to fire.
    delay: f64,
    /// Set by a command that the simulator should answer before the page is next drawn.
    tick_now: bool,

    /// The page as last drawn, and the picture in it. Neither is ever ahead of the store.
    page: Html,
    picture: Option<Picture>,
    drawn_at: f64,
    drawing_took: f64,
    /// Something has happened since then, and whether it was the user's doing, which is shown without delay.
    stale: bool,
    urgent: bool,
    narrator: Narrator,
    tags: Tags,
    nodes: Nodes,
    motion: Motion,
    watch: Watch,
    /// The side panel's visit that focus last followed, and where focus goes back to when the panel closes.
    focused_visit: u32,
    opener: Option<HtmlElement>,
    /// The card that was just added has yet to be scrolled to.
    reveal: bool,
    to_tell: Vec<Function>,
}

impl Component for App {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (link, host) = (context.link(), context.props().host.clone());
        let mut app = Self {
            kit: Kit { text: Rc::default(), send: link.callback(Message::Command) },
            keeper: Keeper::new(host.store(), link.callback(Message::Store)),
            host,
            player: None,
            controls: Controls::default(),
            undo: Undo::default(),
            layout: Layout::default(),
            form_scene: None,
            visiting: None,
            bound_for: None,
            unsaved: None,
            standing: ("left", 0),
            timer: None,
            delay: 0.0,
            ticked_at: 0.0,
            tick_now: false,
            page: Html::default(),
            picture: None,
            drawn_at: 0.0,
            drawing_took: 0.0,
            stale: false,
            urgent: false,
            narrator: Narrator::default(),
            tags: Tags::default(),
            nodes: Nodes::default(),
            motion: Motion::default(),
            watch: Watch::new(link),
            focused_visit: 0,
            opener: None,
            reveal: false,
            to_tell: Vec::new(),
        };
        if app.keeper.is_on_disk() {
            app.keeper.open(Claim::IfFree)
        } else {
            app.load(Scene::starter())
        }
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        if self.timer.is_none() && !self.keeper.is_writing() {
            self.ticked_at = now();
        }
        self.urgent |= !matches!(message, Message::Tick | Message::Store(_) | Message::Resized);
        match message {
            Message::Command(command) => self.obey(command),
            Message::Go(place) => self.bound_for = Some(*place),
            Message::Tick => self.tick_now = true,
            Message::Store(news) => match self.keeper.hear(news) {
                Turn::GoOn => {}
                Turn::Play(sim) => self.play(Some(*sim)),
                Turn::Stop => self.play(None),
            },
            Message::Text(text) => self.kit.text = Rc::new(text),
            Message::TellWhenShown(resolve) => self.to_tell.push(resolve),
            Message::Resized => self.move_chips(None),
            Message::PageHidden if self.keeper.is_on_disk() => {
                self.keeper.let_go();
                self.play(None);
            }
            Message::PageRestored if self.keeper.is_on_disk() => self.keeper.open(Claim::IfFree),
            Message::VisibilityChanged | Message::PageHidden | Message::PageRestored => {}
        }
        self.advance();
        self.move_if_due();
        self.keep_form_in_step();
        if self.keeper.is_writing() {
            self.timer = None;
            return false;
        }
        self.follow_lesson();
        self.set_timer(context);
        self.draw_if_due()
    }

    fn view(&self, _: &Context<Self>) -> Html {
        self.page.clone()
    }

    fn rendered(&mut self, _: &Context<Self>, _first: bool) {
        self.watch.observe(self.nodes.stage.cast());
        self.move_chips(self.player.as_ref().and_then(Player::travel_time));
        self.drawing_took = now() - self.drawn_at;
        self.follow_with_focus();
        self.reveal = self.reveal && !self.nodes.stage.cast().is_some_and(|stage| host::reveal(&stage, ".added"));
        let stepping = self.player.as_ref().is_some_and(Player::is_stepping);
        if !(self.stale || self.urgent || stepping || matches!(self.keeper.tenure, Tenure::Waiting)) {
            for resolve in self.to_tell.drain(..) {
                let _ = resolve.call0(&JsValue::NULL);
            }
        }
    }
}

impl App {
    pub fn has_scene(&self) -> bool {
        self.player.is_some()
    }

    pub fn text(&self) -> &Text {
        &self.kit.text
    }

    pub fn stats(&self, destination: &Destination) -> Option<Stats> {
        self.picture.as_ref()?.destinations.iter().find(|card| card.destination == *destination)?.stats
    }

    fn play(&mut self, sim: Option<Sim>) {
        self.player = sim.map(Player::new);
        self.undo = Undo::default();
        self.controls.wake();
        (self.narrator, self.form_scene) = (Narrator::default(), None);
        self.layout.show(None);
        self.motion = Motion::default();
        self.urgent = true;
    }

    fn load(&mut self, scene: Scene) {
        if let Ok(sim) = self.keeper.start(scene) {
            self.play(Some(sim));
        }
    }

    fn advance(&mut self) {
        let Some(player) = self.player.as_mut().filter(|_| !self.keeper.is_writing()) else { return };
        if std::mem::take(&mut self.tick_now) {
            let start = now();
            let elapsed = (start - self.ticked_at).min(self.delay + LONGEST_HOLD_UP);
            self.ticked_at = start;
            self.stale |= player.tick(elapsed, self.controls, &|| now() - start < TICK_BUDGET);
        }
        self.keeper.save(&mut player.sim);
    }

    /// No timer runs while the scene is at rest or paused, or while the page is hidden.
    fn set_timer(&mut self, context: &Context<Self>) {
        let controls = Controls { playing: self.controls.playing && !document().hidden(), ..self.controls };
        self.timer = self.player.as_ref().and_then(|player| player.next_tick(controls)).map(|delay| {
            self.delay = delay;
            let link = context.link().clone();
            Timeout::new((self.ticked_at + delay - now()).ceil().max(1.0) as u32, move || {
                link.send_message(Message::Tick)
            })
        });
    }

    fn draw_if_due(&mut self) -> bool {
        let flowing = self.timer.is_some() && self.player.as_ref().is_some_and(|it| it.travel_time().is_none());
        let rest = (REST_PER_DRAWING * self.drawing_took).clamp(SLOW_FRAME, LONGEST_REST);
        let due = self.urgent || self.stale && !(flowing && now() - self.drawn_at < rest);
        // Until its words have come, and while the store opens, the page stays as it is.
        if !due || self.kit.language.is_empty() || matches!(self.keeper.tenure, Tenure::Waiting) {
            return false;
        }
        (self.stale, self.urgent, self.drawn_at) = (false, false, now());
        let tempo = match &self.timer {
            _ if !self.controls.playing => Tempo::Paused,
            None => Tempo::AtRest,
            Some(_) if flowing => Tempo::Flowing,
            Some(_) => Tempo::Running,
        };
        let picture = self.player.as_mut().map(|player| player.picture(CHIPS_PER_PLACE));
        let earlier = std::mem::replace(&mut self.picture, picture);
        let view = self.player.as_ref().zip(self.picture.as_ref()).map(|(player, picture)| {
            self.narrator.follow(&self.kit.text, &player.sim, tempo, now());
            self.tags.refresh(player.sim.scene(), &self.kit.text);
            let on_disk = self.keeper.is_on_disk();
            View { kit: &self.kit, layout: &self.layout, sim: &player.sim, picture, tags: &self.tags, on_disk }
        });
        self.page = page::page(&Page {
            kit: &self.kit,
            layout: &self.layout,
            keeper: &self.keeper,
            undo: &self.undo,
            controls: self.controls,
            title: self.visiting.clone().or_else(|| self.host.scene_name().map(AttrValue::from)),
            can_go_home: self.visiting.is_some() && self.host.store().is_some(),
            has_course: self.host.has_course(),
            invites: self.visiting.is_none() && self.host.invites(),
            narration: &self.narrator.sentence,
            view,
            earlier: earlier.as_ref().filter(|_| flowing),
            nodes: &self.nodes,
        });
        // A picture of flow is followed by one of rest, even if nothing else happens.
        self.stale = flowing;
        true
    }

    fn move_chips(&mut self, travel_time: Option<f64>) {
        if let Some(stage) = self.nodes.stage.cast() {
            self.motion.update(&stage, travel_time, now());
        }
    }

    /// Focus enters the side panel when that opens, and goes back to where it was when it closes.
    fn follow_with_focus(&mut self) {
        if self.urgent || std::mem::replace(&mut self.focused_visit, self.layout.side_visit) == self.layout.side_visit {
            return;
        }
        let target = if self.layout.side.is_some() { self.nodes.side.cast() } else { self.opener.take() };
        if let Some(target) = target {
            let _ = target.focus();
        }
    }
}
