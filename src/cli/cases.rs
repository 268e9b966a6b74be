//! Goes through the boards or grids of a file, or picks the one that `--case` names.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use queenflow::ParseError;

use super::input::Origin;

/// Calls `visit` with each wanted problem and its number, counted from 1, until it breaks off.
pub fn for_each<T>(
    origin: &Origin,
    problems: impl Iterator<Item = Result<T, ParseError>>,
    wanted: Option<u64>,
    mut visit: impl FnMut(u64, &T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut count = 0;
    for problem in problems {
        let problem = origin.blame(problem)?;
        count += 1;
        if wanted.is_none_or(|wanted| wanted == count)
            && (visit(count, &problem)?.is_break() || wanted.is_some())
        {
            return Ok(());
        }
    }
    match wanted {
        Some(wanted) => bail!("{origin}: there is no case {wanted}; the last is case {count}"),
        None => Ok(()),
    }
}
