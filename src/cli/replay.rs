//! `verify` for boards and grids, whose plans may be too long to hold in memory.

use std::ops::ControlFlow;

use anyhow::Result;
use queenflow::{Format, GridReader, ParseError, PlanVerifier, Proven, Rejection, Text};

use super::input::{Input, Origin};
use super::verify::Verdict;
use super::{boards, cases};

type Check<T> = fn(&mut PlanVerifier<'static>, &T) -> Result<Result<Proven, Rejection>, ParseError>;

/// The saved answers, and which problems they are for.
struct Answers {
    origin: Origin,
    verifier: PlanVerifier<'static>,
    case: Option<u64>,
}

pub fn verify(
    input: Input,
    origin: Origin,
    text: Text<'static>,
    case: Option<u64>,
) -> Result<Verdict> {
    let answers = Answers {
        origin,
        verifier: PlanVerifier::new(text),
        case,
    };
    if input.format == Format::Grid {
        return answers.check_each(
            &input.origin,
            GridReader::new(input.text),
            PlanVerifier::check_grid,
        );
    }
    let (origin, reader) = boards::reader(input);
    answers.check_each(&origin, reader, PlanVerifier::check_board)
}

impl Answers {
    fn check_each<T>(
        mut self,
        origin: &Origin,
        problems: impl Iterator<Item = Result<T, ParseError>>,
        check: Check<T>,
    ) -> Result<Verdict> {
        let (mut verdict, mut count) = (Ok(String::new()), 0_u64);
        cases::for_each(origin, problems, self.case, |number, problem| {
            count += 1;
            verdict = match self.origin.blame(check(&mut self.verifier, problem))? {
                Ok(proven) if count == 1 => Ok(proven.to_string()),
                Ok(_) => Ok(format!("all {count} answers")),
                Err(rejection) => Err(format!("case {number}: {rejection}")),
            };
            Ok(if verdict.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        if verdict.is_ok() && !self.origin.blame(self.verifier.is_at_end())? {
            verdict = Err("there are more answers than problems".to_owned());
        }
        Ok(verdict)
    }
}
