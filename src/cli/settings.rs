//! Rewrites the library's names for its settings as the command's flags.

/// The types whose fields or variants have a flag.
const TYPES: [&str; 6] = [
    "Question", "Reading", "Format", "Labels", "AtMost", "Metric",
];

/// `Question::at_most` in backticks becomes --at-most, and `Format::Pairs` becomes --format pairs.
pub fn as_flags(message: &str) -> String {
    let (mut rewritten, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('`') {
        rewritten += before;
        let (words, next) = (after.split_once('`'))
            .and_then(|(path, next)| Some((flag(path)?, next)))
            .unwrap_or(("`".into(), after));
        rewritten += &words;
        rest = next;
    }
    rewritten + rest
}

fn flag(path: &str) -> Option<String> {
    let (owner, name) = path.split_once("::")?;
    let is_word = name
        .chars()
        .all(|letter| letter.is_ascii_alphabetic() || letter == '_');
    (TYPES.contains(&owner) && is_word).then(|| match name {
        "arcs" => "--arc".to_owned(),
        _ if name.starts_with(char::is_uppercase) => {
            format!("--{} {}", dashed(owner), dashed(name))
        }
        _ => format!("--{}", dashed(name)),
    })
}

fn dashed(name: &str) -> String {
    let words =
        name.match_indices(char::is_uppercase)
            .rfold(name.to_owned(), |mut words, (start, _)| {
                words.insert(start, '_');
                words
            });
    words
        .trim_start_matches('_')
        .replace('_', "-")
        .to_lowercase()
}

#[cfg(test)]
mod tests {
    #[test]
    fn rewrites_settings_and_nothing_else() {
        let message = "a ` mark, `dot -Tsvg`, `Question::flow_limit` 2 or `AtMost::Supply`, not `Other::name`";
        let flags = "a ` mark, `dot -Tsvg`, --flow-limit 2 or --at-most supply, not `Other::name`";
        assert_eq!(super::as_flags(message), flags);
    }
}
