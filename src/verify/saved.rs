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
    pub fn read_all(mut text: Text<'_>) -> Result<Vec<Self>, ParseError> {
        let mut json = String::new();
        text.read_to_string(&mut json)?;
        let objects = serde_json::Deserializer::from_str(&json).into_iter();
        let malformed = |error| ParseError::without_line(format!("not an answer in JSON: {error}"));
        objects
            .map(|json| Self::new(json.map_err(malformed)?))
            .collect()
    }
}
