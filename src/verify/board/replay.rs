//! Plays a plan step by step, up to the first that is illegal.

use std::collections::HashMap;

use crate::board::{Mark, Scene, Square};

pub(super) struct Replay<'a> {
    scene: Scene<'a>,
    /// Where the tokens stand, except the one in hand, and where each began.
    tokens: HashMap<Square, Square>,
    /// The token that moved last. It mostly moves on, which then costs one look-up, not three.
    in_hand: Option<(Square, Square)>,
    steps: u64,
    first_fault: Option<String>,
}

/// The square with these coordinates, if there is one.
pub(super) fn square_at(scene: Scene, row: i64, column: i64) -> Option<Square> {
    let (rows, columns) = scene.size();
    let is_inside = (1..=rows.into()).contains(&row) && (1..=columns.into()).contains(&column);
    is_inside.then(|| Square::new(row as u32, column as u32))
}

impl<'a> Replay<'a> {
    pub(super) fn new(scene: Scene<'a>) -> Self {
        Self {
            scene,
            tokens: scene
                .tokens()
                .into_iter()
                .map(|square| (square, square))
                .collect(),
            in_hand: None,
            steps: 0,
            first_fault: None,
        }
    }

    pub(super) fn take(&mut self, step: [i64; 4]) {
        self.steps += 1;
        if self.first_fault.is_none()
            && let Err(cause) = self.play(step)
        {
            let ([row, column, to_row, to_column], number) = (step, self.steps);
            self.first_fault = Some(format!(
                "step {number}, ({row},{column}) -> ({to_row},{to_column}), is illegal: {cause}"
            ));
        }
    }

    fn play(&mut self, [row, column, to_row, to_column]: [i64; 4]) -> Result<(), String> {
        let (scene, piece) = (self.scene, self.scene.piece());
        let (Some(from), Some(to)) = (
            square_at(scene, row, column),
            square_at(scene, to_row, to_column),
        ) else {
            return Err(format!("it is off the {}", scene.title()));
        };
        let origin = match self.in_hand.take() {
            Some((square, origin)) if square == from => origin,
            other => {
                self.tokens.extend(other);
                let origin = self.tokens.remove(&from);
                origin.ok_or_else(|| format!("no {piece} stands on {from}"))?
            }
        };
        if from.distance(to) != 1 {
            Err("a step goes one square up, down, left or right".to_owned())
        } else if scene.mark(to) == Mark::Wall {
            Err(format!("{to} is a wall"))
        } else if self.tokens.contains_key(&to) {
            Err(format!("another {piece} stands on {to}"))
        } else {
            self.in_hand = Some((to, origin));
            Ok(())
        }
    }

    /// The number of steps, if all were legal and they cover every target, and for each target the
    /// row and column at which its token began, and its own.
    pub(super) fn finish(mut self) -> Result<(u64, Vec<[i64; 4]>), String> {
        self.first_fault.map_or(Ok(()), Err)?;
        self.tokens.extend(self.in_hand);
        let pair = |target: Square| match self.tokens.get(&target) {
            Some(from) => Ok([from.row, from.column, target.row, target.column].map(i64::from)),
            None => Err(format!("the plan leaves the target at {target} empty")),
        };
        let pairs = self.scene.targets().into_iter().map(pair);
        Ok((self.steps, pairs.collect::<Result<_, _>>()?))
    }
}
