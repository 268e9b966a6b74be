//! The rules by which people are placed, and results that go back to a spreadsheet.

mod saving;
