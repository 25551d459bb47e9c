//! Every lesson that is shipped can be completed, and tells the truth.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glassmq_sim::lesson::{Lesson, Words};
use serde::Deserialize;

#[derive(Deserialize)]
struct Listed {
    name: String,
    title: Words,
}

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(relative)
}

fn files(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path())
}

pub fn text_of(name: &str) -> String {
    fs::read_to_string(path(&format!("www/lessons/{name}.json"))).unwrap()
}

pub fn lesson(name: &str) -> Rc<Lesson> {
    Rc::new(Lesson::from_json(&text_of(name)).unwrap_or_else(|errors| panic!("{name}.json:{}", errors[0])))
}

fn index() -> Vec<Listed> {
    serde_json::from_str(&text_of("index")).unwrap()
}

/// Fails with what `faults` finds in any lesson.
fn check_each(faults: impl Fn(&Rc<Lesson>) -> Vec<String>) {
    let named = |it: Listed| faults(&lesson(&it.name)).into_iter().map(move |fault| format!("{}: {fault}", it.name));
    let all: Vec<_> = index().into_iter().flat_map(named).collect();
    assert!(all.is_empty(), "\n{}", all.join("\n"));
}

fn all_words(lesson: &Lesson) -> impl Iterator<Item = &Words> {
    let Lesson { title, intro, prediction, goals, takeaway, .. } = lesson;
    let single = [title, intro, &prediction.question, &prediction.why, takeaway];
    single.into_iter().chain(&prediction.choices).chain(goals.iter().map(|goal| &goal.text))
}

#[test]
fn the_index_lists_every_lesson_by_its_title() {
    let stems = files("www/lessons").map(|file| file.file_stem().unwrap().to_str().unwrap().to_owned());
    let listed = index().into_iter().map(|it| it.name).chain(["index".into()]);
    assert_eq!(listed.collect::<BTreeSet<_>>(), stems.collect());
    for Listed { name, title } in index() {
        assert_eq!(lesson(&name).title, title);
    }
}

#[test]
fn each_is_completed_by_its_solution_and_not_by_waiting_and_predicts_what_happens() {
    for pause in [0, 700] {
        check_each(|lesson| lesson.rehearse(pause).err().into_iter().collect());
    }
    check_each(|lesson| lesson.prediction.proof.is_empty().then(|| "it has no proof".into()).into_iter().collect());
}

#[test]
fn goals_follow_the_reader_back_through_history() {
    for Listed { name, .. } in index() {
        let mut sim = lesson(&name).rehearse(100).unwrap();
        let met = |sim: &glassmq_sim::Sim| sim.goals_met().iter().filter(|met| **met).count();
        let (all, mut later) = (sim.goals_met().len(), met(&sim));
        while sim.step_back() {
            assert!(met(&sim) <= later, "{name}");
            later = met(&sim);
        }
        assert_eq!(later, 0, "{name}");
        while met(&sim) < all {
            assert!(sim.next_event().is_some(), "{name}: playing on does not meet them again");
        }
    }
}

#[test]
fn each_rests_on_recorded_cases() {
    check_each(|lesson| {
        assert!(!lesson.cases.is_empty());
        let recorded = |case: &&String| {
            fs::read_to_string(path(&format!("tests/conformance/cases/{case}.case")))
                .is_ok_and(|it| it.contains(" => "))
        };
        lesson.cases.iter().filter(|case| !recorded(case)).map(|case| format!("there is no case {case}")).collect()
    });
}

#[test]
fn no_scene_has_a_setting_that_does_nothing() {
    check_each(|lesson| lesson.scene.idle_settings());
}

#[test]
fn each_is_in_both_languages_and_names_only_labels_that_the_page_has() {
    for language in ["en", "zh-CN"] {
        let read = |file| serde_json::from_str::<BTreeMap<String, String>>(&fs::read_to_string(file).unwrap()).unwrap();
        let entries: Vec<_> = files(&format!("www/text/{language}")).flat_map(|it| read(it).into_values()).collect();
        let labels: BTreeSet<_> = entries.iter().flat_map(|entry| entry.split('|')).collect();
        check_each(|lesson| {
            assert!(all_words(lesson).all(|words| !words.en.is_empty() && !words.zh.is_empty()), "{}", lesson.title.en);
            let counts: Vec<_> = lesson.scene.producers.iter().map(|it| it.count.to_string()).collect();
            let is_label = |name: &&str| {
                labels.contains(name) || counts.iter().any(|count| labels.contains(&*name.replace(count, "{n}")))
            };
            let named = all_words(lesson).flat_map(|words| words.get(language).split("**").skip(1).step_by(2));
            named.filter(|name| !is_label(name)).map(|name| format!("nothing is labelled {name}")).collect()
        });
    }
}
