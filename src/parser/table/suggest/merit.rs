//! What speaks for a proposal, and against it. The weights only order what is offered.

/// From here on a proposal comes before the remedies that a stop has of its own.
pub(super) const WELL_FOUNDED: i32 = 6;

// Of a block of costs.
pub(super) const HEADED_AS_COSTS: i32 = 4;
pub(super) const HEADED_AS_A_PLAN: i32 = -4;
/// Nothing but 0 and 1, or mostly 0.
pub(super) const FILLED_LIKE_A_PLAN: i32 = -8;
pub(super) const LABELLED: i32 = 1;
pub(super) const OF_THE_STATED_SIZE: i32 = 5;
/// For each line in it that is headed as something else.
pub(super) const FOREIGN_LINE: i32 = -5;
/// A line is cut off it and then has no part.
pub(super) const LOST_LINE: i32 = -3;
pub(super) const PART_OF_A_LIST: i32 = -12;
/// Its columns are the rows of another.
pub(super) const FURTHER_STAGE: i32 = 10;
/// Its rows and columns share names, or the question needs a network.
pub(super) const NETWORK: i32 = 5;

// Of a line of amounts.
pub(super) const HEADED_AS_AMOUNTS: i32 = 5;
pub(super) const HEADED_AS_SOMETHING_ELSE: i32 = -4;
/// It adds up the lines beside it.
pub(super) const HOLDS_SUMS: i32 = -3;
pub(super) const LABELS_MATCH: i32 = 2;
pub(super) const LABELS_DIFFER: i32 = -3;
/// It is a block of its own, or a margin of the costs.
pub(super) const STANDS_APART: i32 = 1;
/// It has no heading, and is one of several lines of a block.
pub(super) const AMONG_OTHER_NUMBERS: i32 = -3;
/// The cell where two margins meet is empty.
pub(super) const EMPTY_CORNER: i32 = 3;
/// It is only a piece of a run of numbers.
pub(super) const CUT_SHORT: i32 = -2;
/// The supplies add up to the demands.
pub(super) const BALANCED: i32 = 5;

// Of a list, or a whole sheet.
pub(super) const HEADED_AS_A_LIST: i32 = 9;
pub(super) const COUNTED_ARCS: i32 = 9;
pub(super) const WHOLE_SHEET: i32 = 3;
pub(super) const ANY_BLOCK: i32 = -2;

// Of words in the place of costs.
pub(super) const KNOWN_WORDS: i32 = 8;
pub(super) const OTHER_WORDS: i32 = -1;
