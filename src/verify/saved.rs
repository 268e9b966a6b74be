//! Reads saved answers.

use std::io::Read;

use crate::base::ParseError;
use crate::parser::Text;
use crate::schema::SavedAnswer;

impl SavedAnswer {
    /// Reads every answer in `text`, one a line or laid out in any other way.
    ///
    /// # Errors
    /// If the text is not a sequence of JSON objects, or one is of a later format version.
    pub fn read_all(mut text: Text<impl Read>) -> Result<Vec<Self>, ParseError> {
        let mut json = String::new();
        text.read_to_string(&mut json)?;
        let objects = serde_json::Deserializer::from_str(&json).into_iter();
        objects
            .map(|members| {
                let cause = |error| format!("not an answer as --json writes it: {error}");
                let answer = Self {
                    members: members.map_err(|error| ParseError::without_line(cause(error)))?,
                };
                Self::check_version(
                    answer
                        .optional("version")
                        .map_err(ParseError::without_line)?,
                )?;
                Ok(answer)
            })
            .collect()
    }
}
