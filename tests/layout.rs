//! Holds the library's modules to the order in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those before it.
const ORDER: [&str; 13] = [
    "base",
    "network",
    "mcmf",
    "transport",
    "solve",
    "board",
    "problem",
    "schema",
    "parser",
    "export",
    "verify",
    "stream",
    "search",
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                rust_files(&path)
            } else {
                vec![path]
            }
        })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

/// What follows each `crate::` outside comments, and each `super::` that reaches the crate's root.
fn roots_named_in(path: &Path) -> Vec<String> {
    let depth = path.strip_prefix(source()).unwrap().components().count();
    let to_root = "super::".repeat(depth - usize::from(path.ends_with("mod.rs")));
    let text = fs::read_to_string(path).unwrap();
    // In a module of tests, `super` is the file itself.
    let before_tests = text.split("mod tests {").next().unwrap();
    let mut roots = Vec::new();
    for (code, prefix) in [(text.as_str(), "crate::"), (before_tests, &to_root)] {
        for line in code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            let word = |rest: &str| {
                rest.split(|c: char| !c.is_alphanumeric())
                    .next()
                    .unwrap()
                    .to_owned()
            };
            roots.extend(line.split(prefix).skip(1).map(word));
        }
    }
    roots
}

#[test]
fn imports_run_one_way_and_by_module_path() {
    for (place, module) in ORDER.iter().enumerate() {
        for path in rust_files(&source().join(module)) {
            for root in roots_named_in(&path) {
                let is_above = ORDER[..=place].contains(&root.as_str());
                assert!(is_above, "{} uses `crate::{root}`", path.display());
            }
        }
    }
}

#[test]
fn every_module_has_a_place_in_the_order() {
    for entry in fs::read_dir(source()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let is_outside = ["cli", "lib.rs", "main.rs"].contains(&name.as_str());
        assert!(is_outside || ORDER.contains(&name.as_str()), "{name}");
    }
}
