//! The catalogues in www/text agree with each other, with the source, and with the loader's lists.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Entries that are looked up from the key that they follow, and so are not in the source.
const SUFFIXES: [&str; 6] = [".add", ".blank", ".hint", ".local", ".tag", ".usual"];

type Catalogue = BTreeMap<String, String>;

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn entries(folder: &Path) -> BTreeSet<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap().to_str().unwrap().into()
}

/// Each area's catalogue, by its name.
fn areas(language: &Path) -> BTreeMap<String, Catalogue> {
    let read = |file: PathBuf| (stem(&file), serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap());
    entries(language).into_iter().map(read).collect()
}

fn english() -> BTreeMap<String, Catalogue> {
    areas(&path("../../www/text/en"))
}

fn source(folder: &Path) -> String {
    let read = |entry: PathBuf| if entry.is_dir() { source(&entry) } else { fs::read_to_string(entry).unwrap() };
    entries(folder).into_iter().map(read).collect()
}

fn scripts(folder: &str) -> String {
    let is_script = |file: &PathBuf| file.extension().is_some_and(|it| it == "js");
    entries(&path(folder)).into_iter().filter(is_script).map(|file| fs::read_to_string(file).unwrap()).collect()
}

fn loader() -> String {
    fs::read_to_string(path("../../www/glassmq.js")).unwrap()
}

/// The string literals that have the form of a key: `family.name`, where the family starts a key of the catalogue.
fn keys_in_source(catalogue: &BTreeSet<String>) -> BTreeSet<String> {
    let families: BTreeSet<_> = catalogue.iter().filter_map(|key| key.split('.').next()).collect();
    let is_key = |text: &&str| {
        text.split_once('.').is_some_and(|(family, name)| {
            families.contains(family) && name.chars().all(|c| c.is_ascii_alphanumeric() || "./".contains(c))
        })
    };
    let all = source(&path("src")) + &scripts("../../www") + &scripts("../../www/dialogs");
    all.split('"').filter(is_key).map(String::from).collect()
}

#[test]
fn every_language_has_the_same_keys_and_placeholders() {
    fn outline(catalogue: &Catalogue) -> BTreeSet<(&str, BTreeSet<&str>)> {
        catalogue.iter().map(|(key, words)| (&**key, words.split(['{', '}']).skip(1).step_by(2).collect())).collect()
    }
    let english = english();
    for language in entries(&path("../../www/text")) {
        let translated = areas(&language);
        assert!(english.keys().eq(translated.keys()), "{} has other files", language.display());
        for (area, catalogue) in &translated {
            let (expected, actual) = (outline(&english[area]), outline(catalogue));
            let differences: Vec<_> = expected.symmetric_difference(&actual).collect();
            assert!(differences.is_empty(), "{}/{area}.json: {differences:?}", language.display());
        }
    }
}

#[test]
fn every_key_is_defined_once_and_used() {
    let all: Vec<String> = english().into_values().flat_map(Catalogue::into_keys).collect();
    let defined: BTreeSet<String> = all.iter().cloned().collect();
    assert_eq!(all.len(), defined.len(), "two areas define the same key");

    let used = keys_in_source(&defined);
    assert_eq!(used.difference(&defined).collect::<Vec<_>>(), [""; 0], "used but not defined");
    let follows_used_key =
        |key: &&String| SUFFIXES.iter().any(|it| key.strip_suffix(it).is_some_and(|base| used.contains(base)));
    let unused: Vec<_> = defined.difference(&used).filter(|key| !follows_used_key(key)).collect();
    assert_eq!(unused, [""; 0], "defined but not used");
}

#[test]
fn the_loader_lists_every_area_and_stylesheet() {
    let loader = loader();
    for (list, folder) in [("const AREAS = [", "../../www/text/en"), ("const STYLES = [", "../../www/styles")] {
        let names = loader.split_once(list).unwrap().1.split_once(']').unwrap().0;
        let listed: BTreeSet<String> = names.split('"').skip(1).step_by(2).map(String::from).collect();
        assert_eq!(listed, entries(&path(folder)).iter().map(|file| stem(file)).collect());
    }
}

#[test]
fn every_loss_and_choice_of_consumer_has_its_explanation() {
    let keys: BTreeSet<String> = english().into_values().flat_map(Catalogue::into_keys).collect();
    let needs_one = |key: &&String| (key.starts_with("loss.") || key.starts_with("chosen.")) && !key.ends_with(".hint");
    let bare: Vec<_> = keys.iter().filter(needs_one).filter(|key| !keys.contains(&format!("{key}.hint"))).collect();
    assert_eq!(bare, [""; 0]);
}
