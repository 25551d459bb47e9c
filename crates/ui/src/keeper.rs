//! Keeps a scene and its rows in IndexedDB, and knows whether this tab is the one that may.

use std::rc::Rc;

use futures_util::future::{AbortHandle, abortable};
use glassmq_core::Rows;
use glassmq_idb::{Claim, Contents, Error, Store};
use glassmq_sim::scene::FileMistake;
use glassmq_sim::{Mistake, Problem, Resume, Scene, Sim};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

const SCENE: &str = "scene";
const RESUME: &str = "resume";

pub enum Tenure {
    /// The store is being opened, or the page is put away.
    Waiting,
    /// The element was given no store.
    Memory,
    /// It was given one, but there is no IndexedDB here.
    Unavailable,
    Owner(Store),
    /// Another tab has the store, and this one is next.
    Standby,
    /// The store cannot be opened, and has been left as it is.
    Unreadable(Error),
}

/// The answer to something that the keeper started, to be given back to [`Keeper::hear`].
pub struct News {
    attempt: u32,
    what: What,
}

enum What {
    Opened(Result<(Store, Contents), Error>),
    Saved,
    Stopped(Error),
}

/// What the news means for the scene being played.
pub enum Turn {
    GoOn,
    Play(Box<Sim>),
    Stop,
}

pub struct Keeper {
    pub tenure: Tenure,
    /// Why the store was lost last time, until the user has seen it.
    pub failure: Option<Error>,
    name: Option<String>,
    /// What a store that has no scene yet begins with, if not the starter.
    first: Option<Scene>,
    report: Callback<News>,
    /// Counts the times that the store was opened, so that news of an earlier time is ignored.
    attempt: u32,
    opening: Option<AbortHandle>,
    /// The next scene starts with its master shut down by a failed write.
    write_failed: bool,
    writes: usize,
    /// What the stored documents say, as far as it matters; `None` for a store that has none yet.
    stored: Option<(Rc<Scene>, Resume)>,
}

impl Keeper {
    pub fn new(name: Option<String>, report: Callback<News>) -> Self {
        let tenure = if name.is_some() { Tenure::Waiting } else { Tenure::Memory };
        let (failure, first, opening, stored) = (None, None, None, None);
        Self { tenure, failure, name, first, report, attempt: 0, opening, write_failed: false, writes: 0, stored }
    }

    /// While this holds, the simulator is ahead of the store, and nothing of it may be shown.
    pub fn is_writing(&self) -> bool {
        self.writes > 0
    }

    pub fn is_on_disk(&self) -> bool {
        !matches!(self.tenure, Tenure::Memory | Tenure::Unavailable)
    }

    /// Gives up the store, or the wait for it, at once.
    pub fn let_go(&mut self) {
        self.attempt += 1;
        self.writes = 0;
        self.tenure = Tenure::Waiting;
        if let Some(opening) = self.opening.take() {
            opening.abort();
        }
    }

    pub fn open(&mut self, claim: Claim) {
        self.begin(claim, false);
    }

    /// Lets go of the store and leaves it as it is, so that a scene can be played in memory.
    pub fn set_aside(&mut self) {
        self.let_go();
        (self.tenure, self.failure, self.write_failed) = (Tenure::Memory, None, false);
    }

    pub fn move_to(&mut self, name: String, first: Option<Scene>) {
        self.set_aside();
        (self.name, self.first) = (Some(name), first);
        self.open(Claim::IfFree);
    }

    /// Deletes a store that cannot be read, and opens a new one.
    pub fn erase(&mut self) {
        self.begin(Claim::IfFree, true);
    }

    fn begin(&mut self, claim: Claim, erase: bool) {
        let Some(name) = self.name.clone() else { return };
        self.let_go();
        if matches!(claim, Claim::Wait) {
            self.tenure = Tenure::Standby;
        }
        let (opened, stopped) = (self.reporter(), self.reporter());
        let (opening, handle) = abortable(async move {
            let open = async {
                if erase {
                    glassmq_idb::delete(&name).await?;
                }
                Store::open(&name, claim, move |why| stopped(What::Stopped(why))).await
            };
            opened(What::Opened(open.await));
        });
        self.opening = Some(handle);
        spawn_local(async { opening.await.unwrap_or_default() });
    }

    pub fn hear(&mut self, news: News) -> Turn {
        if news.attempt != self.attempt {
            return Turn::GoOn;
        }
        match news.what {
            What::Saved => {
                (self.writes, self.first) = (self.writes - 1, None);
                return Turn::GoOn;
            }
            What::Opened(Ok((store, contents))) => match self.restore(contents) {
                Ok(sim) => {
                    self.tenure = Tenure::Owner(store);
                    return Turn::Play(Box::new(sim));
                }
                Err(error) => self.tenure = Tenure::Unreadable(error),
            },
            What::Opened(Err(Error::Unavailable)) => {
                self.tenure = Tenure::Unavailable;
                let scene = self.first.take().unwrap_or_else(Scene::starter);
                return self.start(scene).map_or(Turn::Stop, |sim| Turn::Play(Box::new(sim)));
            }
            What::Opened(Err(Error::Locked)) | What::Stopped(Error::TakenOver) => {
                self.write_failed = false;
                self.open(Claim::Wait);
            }
            What::Opened(Err(error)) => self.tenure = Tenure::Unreadable(error),
            // The simulator may be ahead of the store, so the scene goes on from what is really there.
            What::Stopped(error) => {
                self.write_failed = error != Error::Deleted;
                self.failure = Some(error);
                self.open(Claim::IfFree);
            }
        }
        Turn::Stop
    }

    /// A scene over an emptied store.
    pub fn start(&mut self, scene: Scene) -> Result<Sim, Vec<Problem>> {
        let Tenure::Owner(store) = &self.tenure else { return Sim::new(scene) };
        let mut sim = Sim::over_store(scene, Rows::new(), &Resume::default())?;
        store.replace_rows(&Rows::new());
        (self.stored, self.failure) = (None, None);
        self.write(&mut sim, true);
        Ok(sim)
    }

    /// Begins to store whatever has changed.
    pub fn save(&mut self, sim: &mut Sim) {
        self.write(sim, false);
    }

    fn write(&mut self, sim: &mut Sim, mut changed: bool) {
        let rows = sim.take_write();
        let Tenure::Owner(store) = &self.tenure else { return };
        changed |= rows.is_some();
        rows.iter().for_each(|batch| store.write(batch));
        let resume = sim.resume();
        let is_stored = |(scene, _): &(Rc<Scene>, Resume)| Rc::ptr_eq(scene, sim.present_scene());
        // The clock alone is not worth a write.
        let timeless = Resume { now: 0, ..resume.clone() };
        if !changed && self.stored.as_ref().is_some_and(|stored| is_stored(stored) && stored.1 == timeless) {
            return;
        }
        if !self.stored.as_ref().is_some_and(is_stored) {
            store.set_document(SCENE, &serde_json::to_string(&**sim.present_scene()).unwrap_or_default());
        }
        store.set_document(RESUME, &serde_json::to_string(&resume).unwrap_or_default());
        self.stored = Some((sim.present_scene().clone(), timeless));
        self.writes += 1;
        let (saved, report) = (store.saved(), self.reporter());
        // After a failure the write never ends: the store reports that it has stopped instead.
        spawn_local(async move {
            if saved.await.is_ok() {
                report(What::Saved);
            }
        });
    }

    fn restore(&mut self, Contents { rows, documents }: Contents) -> Result<Sim, Error> {
        let damaged = |name: &str| Error::Damaged(name.into());
        let scene = match documents.get(SCENE) {
            Some(json) => Scene::from_json(json).map_err(|errors| match errors[0].mistake {
                FileMistake::Problem(Problem { mistake: Mistake::NewerVersion { .. }, .. }) => Error::NewerVersion,
                _ => damaged(SCENE),
            })?,
            None => self.first.clone().unwrap_or_else(Scene::starter),
        };
        let resume = documents.get(RESUME).map_or(Ok(Resume::default()), |json| serde_json::from_str(json));
        let store_failed = std::mem::take(&mut self.write_failed);
        let resume = Resume { store_failed, ..resume.map_err(|_| damaged(RESUME))? };
        if resume.version > Resume::VERSION {
            return Err(Error::NewerVersion);
        }
        let sim = Sim::over_store(scene, rows, &resume).map_err(|_| damaged(SCENE))?;
        if store_failed && documents.is_empty() {
            // Trying again at once would only fail again, for ever.
            return Err(self.failure.take().unwrap_or(Error::Full));
        }
        self.stored =
            documents.contains_key(SCENE).then(|| (sim.present_scene().clone(), Resume { now: 0, ..sim.resume() }));
        Ok(sim)
    }

    fn reporter(&self) -> impl FnOnce(What) + use<> {
        let (attempt, report) = (self.attempt, self.report.clone());
        move |what| report.emit(News { attempt, what })
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.let_go();
    }
}
