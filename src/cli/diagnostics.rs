//! Words the library's diagnostics for the command: settings as flags, and remedies as commands.

use std::error::Error;

use clap::{ArgAction, CommandFactory};
use queenflow::diagnostic::{Diagnostic, Remedy, Setting};
use queenflow::{InspectError, ParseError, StreamError};

/// More commands than these would be a list to search, not advice.
const MOST_REMEDIES: usize = 4;

/// `--at-most supply`, as a sentence names it.
pub fn as_flag(setting: &Setting) -> String {
    let words = Vec::from_iter(words_of(setting).iter().map(|word| for_shell(word)));
    words.join(" ")
}

/// The place and the cause, and then each remedy with a command to paste.
pub fn worded(diagnostic: &Diagnostic) -> String {
    let mut text = diagnostic.headline(as_flag);
    let given = std::env::args_os().skip(1);
    let given = Vec::from_iter(given.map(|word| word.to_string_lossy().into_owned()));
    for remedy in diagnostic.remedies().iter().take(MOST_REMEDIES) {
        let purpose = remedy.purpose.spelled(as_flag);
        text += &format!("\n{purpose}:\n  {}", command(given.clone(), remedy));
    }
    text
}

/// An error with its causes, outermost first.
pub fn worded_error(error: &anyhow::Error) -> String {
    let word = |cause| diagnostic_in(cause).map_or_else(|| cause.to_string(), worded);
    Vec::from_iter(error.chain().map(word)).join(": ")
}

/// The diagnostic that `error` displays, if it is no more than that.
fn diagnostic_in<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a Diagnostic> {
    use queenflow::Error::Invalid;
    if let Some(error) = error.downcast_ref::<ParseError>() {
        Some(error)
    } else if let Some(StreamError::Parse(error)) = error.downcast_ref() {
        Some(error)
    } else if let Some(Invalid(diagnostic)) = error.downcast_ref() {
        Some(diagnostic)
    } else if let Some(InspectError::Solve(Invalid(diagnostic))) = error.downcast_ref() {
        Some(diagnostic)
    } else {
        let payload = error.downcast_ref::<std::io::Error>()?.get_ref()?;
        payload.downcast_ref()
    }
}

fn flag_of(setting: &Setting) -> String {
    format!("--{}", setting.name().replace('_', "-"))
}

fn words_of(setting: &Setting) -> Vec<String> {
    let flag = flag_of(setting);
    match setting.value() {
        _ if setting.is_unset() => Vec::new(),
        None => vec![flag],
        // On its own it would be taken for a flag.
        Some(value) if value.starts_with('-') => vec![format!("{flag}={value}")],
        Some(value) => vec![flag, value.to_owned()],
    }
}

/// The command that was `given`, with the settings of `remedy`.
fn command(mut given: Vec<String>, remedy: &Remedy) -> String {
    let end_of_flags = given.iter().position(|word| word == "--");
    let files = given.split_off(end_of_flags.unwrap_or(given.len()));
    // Ranges state a whole layout, so new ones do not add to the old.
    let is_replaced = |setting: &&Setting| {
        setting.is_unset() || setting.name() == "cells" || !is_repeatable(setting)
    };
    for setting in remedy.settings.iter().filter(is_replaced) {
        let (flag, has_value) = (
            flag_of(setting),
            setting.is_unset() || setting.value().is_some(),
        );
        while let Some(start) = given.iter().position(|word| *word == flag) {
            given.drain(start..given.len().min(start + 1 + usize::from(has_value)));
        }
        given.retain(|word| word.split_once('=').is_none_or(|(name, _)| name != flag));
    }
    given.extend(remedy.settings.iter().flat_map(words_of).chain(files));
    let words = Vec::from_iter(given.iter().map(|word| for_shell(word)));
    format!("queenflow {}", words.join(" "))
}

fn is_repeatable(setting: &Setting) -> bool {
    let (root, long) = (
        super::Arguments::command(),
        setting.name().replace('_', "-"),
    );
    let mut flags = root
        .get_subcommands()
        .flat_map(clap::Command::get_arguments);
    flags.any(|flag| {
        flag.get_long() == Some(&long) && matches!(flag.get_action(), ArgAction::Append)
    })
}

/// One word for a POSIX shell, with no control character for a terminal to obey.
fn for_shell(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.,:/=@+%".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) && !word.starts_with('=') {
        return word.to_owned();
    }
    let escape = |letter: char| match letter {
        '\'' => r"'\''".to_owned(),
        _ if letter.is_control() => {
            let octal = |byte| format!(r"\{byte:03o}");
            format!(
                "'$'{}''",
                String::from_iter(letter.to_string().bytes().map(octal))
            )
        }
        _ => letter.to_string(),
    };
    format!("'{}'", String::from_iter(word.chars().map(escape)))
}

#[cfg(test)]
mod tests {
    use super::for_shell;

    #[test]
    fn quotes_all_that_a_shell_would_act_on() {
        assert_eq!(for_shell("costs=B4:E6,supply=F9"), "costs=B4:E6,supply=F9");
        assert_eq!(for_shell("Plan!A1 $(x)"), "'Plan!A1 $(x)'");
        assert_eq!(for_shell("it's"), r"'it'\''s'");
        assert_eq!(for_shell("a\x1bb"), r"'a'$'\033''b'");
        assert_eq!(for_shell(""), "''");
    }
}
