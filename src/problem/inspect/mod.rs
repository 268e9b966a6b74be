//! Why an answer is what it is, in the terms of its problem.
