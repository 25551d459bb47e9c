//! The playground: a Yew app that plays a `glassmq-sim` scene inside a `<glass-mq>` element.
//!
//! `app` owns all state and applies every `Command`. `page`, `stage`, `side` and `dock` are functions from that state
//! to HTML. `player` decides when hops are shown, and `keeper` stores them first.

mod app;
mod calm;
mod command;
mod dock;
mod editor;
mod host;
mod keeper;
mod lesson;
mod page;
mod player;
mod side;
mod stage;
mod text;
mod undo;
mod view;
mod widgets;
mod wording;

use std::rc::Rc;

use app::{App, Message, Place, Props};
use command::Command;
use glassmq_core::view::Stats;
use glassmq_sim::Scene;
use glassmq_sim::lesson::Lesson;
use host::Host;
use js_sys::Promise;
use lesson::Study;
use text::Text;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::{AppHandle, Renderer};

/// One running app. www/glassmq.js wraps it as the element.
#[wasm_bindgen]
pub struct Playground(AppHandle<App>);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(mount: Element, host: Host) -> Self {
        host::report_panics();
        Self(Renderer::with_root_and_props(mount, Props { host }).render())
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&self, language: String, catalogue: &str) -> Result<(), JsError> {
        self.0.send_message(Message::Text(Text { language, catalogue: serde_json::from_str(catalogue)? }));
        Ok(())
    }

    /// Resolves once all that was asked before is on the page.
    pub fn shown(&self) -> Promise {
        Promise::new(&mut |resolve, _| self.0.send_message(Message::TellWhenShown(resolve)))
    }

    pub fn play(&self) {
        self.0.send_message(Command::Play);
    }

    pub fn pause(&self) {
        self.0.send_message(Command::Pause);
    }

    pub fn step(&self) {
        self.0.send_message(Command::Step);
    }

    /// Does what a keyboard shortcut is named for.
    pub fn obey(&self, name: &str) {
        Command::named(name).into_iter().for_each(|command| self.0.send_message(command));
    }

    /// Goes to the scene in a store. A store that has none yet is given `json`, or else the starter.
    #[wasm_bindgen(js_name = openStore)]
    pub fn open_store(&self, name: String, json: Option<String>) {
        let first = json.and_then(|json| Scene::from_json(&json).ok());
        self.0.send_message(Message::Go(Box::new(Place::Store(name, first))));
    }

    /// `number` is its place among the `total` lessons of the course, or 0.
    #[wasm_bindgen(js_name = openLesson)]
    pub fn open_lesson(&self, json: &str, number: u32, total: u32) -> Result<(), JsError> {
        let lesson = Lesson::from_json(json).map_err(|errors| {
            let sentence = self.0.get_component().map(|app| editor::file_error(app.text(), &errors[0]));
            JsError::new(&sentence.unwrap_or_default())
        })?;
        self.0.send_message(Command::OpenLesson(Rc::new(lesson), Study { number, total, choice: None }));
        Ok(())
    }

    /// The scene on the stage, as a file that names `schema`.
    #[wasm_bindgen(js_name = sceneFile)]
    pub fn scene_file(&self, schema: String) -> Option<String> {
        let scene = self.0.get_component()?.scene()?;
        Some(Scene { schema, ..Rc::unwrap_or_clone(scene) }.to_json())
    }

    /// The title of the scene on the stage, if that is not one of the user's own.
    pub fn visiting(&self) -> Option<String> {
        self.0.get_component()?.visiting.as_deref().map(String::from)
    }

    /// What is wrong with a scene file, as a JSON list of `[line, column, sentence]`.
    pub fn mistakes(&self, json: &str) -> String {
        let mut mistakes = Vec::new();
        if let (Some(app), Err(errors)) = (self.0.get_component(), Scene::from_json(json)) {
            for error in errors {
                let sentence = editor::file_error(app.text(), &error);
                mistakes.push(serde_json::json!([error.line, error.column, *sentence]));
            }
        }
        serde_json::Value::Array(mistakes).to_string()
    }

    pub fn load(&self, json: &str) -> Result<(), JsError> {
        let app = self.0.get_component().filter(|app| app.has_scene());
        let app = app.ok_or_else(|| JsError::new("this element does not hold its store, so it cannot load a scene"))?;
        let scene =
            Scene::from_json(json).map_err(|errors| JsError::new(&editor::file_error(app.text(), &errors[0])))?;
        self.0.send_message(Command::Load(Rc::new(scene)));
        Ok(())
    }

    /// As JSON.
    pub fn stats(&self, destination: &str) -> Result<String, JsError> {
        let destination = destination.parse()?;
        let Stats { consumers, pending, enqueued, dequeued } =
            self.0.get_component().and_then(|app| app.stats(&destination)).unwrap_or_default();
        Ok(format!(r#"{{"consumers":{consumers},"pending":{pending},"enqueued":{enqueued},"dequeued":{dequeued}}}"#))
    }

    pub fn destroy(self) {
        self.0.destroy();
    }
}
