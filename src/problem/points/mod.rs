//! Point sets as files state them.
