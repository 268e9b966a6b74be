//! Runs the `console` examples of README.md and docs/*.md.
//!
//! A line that starts with `$ ` goes to `sh`, and the lines under it are what a terminal would then
//! show. There `[..]` stands for any text within a line, and a line `...` for any lines.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use snapbox::report::Palette;
use snapbox::{Assert, IntoData};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Example {
    line: usize,
    command: String,
    shown: String,
}

fn pages() -> Vec<PathBuf> {
    let docs = Path::new(ROOT).join("docs").read_dir().unwrap();
    docs.map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([Path::new(ROOT).join("README.md")])
        .collect()
}

fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut is_console) = (Vec::new(), false);
    for (line, text) in (1..).zip(page.lines()) {
        if text.starts_with("```") {
            is_console = text == "```console";
        } else if is_console && let Some(command) = text.strip_prefix("$ ") {
            examples.push(Example {
                line,
                command: command.replace("cargo run --release --", "queenflow"),
                shown: String::new(),
            });
        } else if is_console {
            let example = examples.last_mut().expect("a block starts with a command");
            example.shown += &format!("{text}\n");
        }
    }
    examples
}

/// What `command` writes to both streams, with the binary under test as `queenflow`.
fn transcript(command: &str, folder: &Path) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_queenflow")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .env("PATH", path)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_examples_show_what_the_commands_write() {
    let comparison = Assert::new()
        .normalize_paths(false)
        .palette(Palette::plain());
    let (mut count, mut faults) = (0, Vec::new());
    for page in pages() {
        // Examples write files, which later ones on the page may read.
        let folder = tempfile::tempdir().unwrap();
        for name in ["data", "tests"] {
            let original = Path::new(ROOT).join(name);
            std::os::unix::fs::symlink(original, folder.path().join(name)).unwrap();
        }
        for example in examples(&fs::read_to_string(&page).unwrap()) {
            let written = transcript(&example.command, folder.path());
            // Blank lines may set the examples of a block apart.
            let [written, shown] =
                [&written, &example.shown].map(|text| text.trim_end().into_data());
            if let Err(difference) = comparison.try_eq(None, written, shown) {
                faults.push(format!("{}:{}: {difference}", page.display(), example.line));
            }
            count += 1;
        }
    }
    assert!(count > 0, "no example was found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
