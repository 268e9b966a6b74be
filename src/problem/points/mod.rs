//! Point sets as people state them: two tables with names, axes and decimal weights.

mod weights;

use std::borrow::Cow;

use weights::Weights;

use super::{AtMost, Reading};
use crate::base::{Control, Diagnostic, Error, Setting, listed, message, quoted};
use crate::transport::{Metric, PointPlan, PointSet, transport_points};

/// What the two sides are called.
pub(crate) const SIDES: [&str; 2] = ["source", "target"];

/// What is asked of two tables of points. A saved answer records it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointQuestion {
    /// The cost of moving a unit of weight.
    pub metric: Metric,
    /// The headers of the coordinates, where the usual rule would take others.
    pub axes: Vec<String>,
    /// Whether to scale the weights of each side to a total of 1.
    pub normalize: bool,
    /// The side whose weights are only upper limits. A point without a weight then has 1.
    pub at_most: Option<AtMost>,
    /// Its roles `node`, `supply` and `demand` are the names, the sources' weights and the targets'.
    pub reading: Reading,
}

impl PointQuestion {
    fn spare_side(&self) -> Option<usize> {
        self.at_most.map(|side| usize::from(side == AtMost::Demand))
    }
}

impl Setting {
    pub(crate) const AXES: Self = Self::field("axes", "PointQuestion::axes");
    pub(crate) const NORMALIZE: Self = Self::field("normalize", "PointQuestion::normalize");
}

/// The points of one file.
#[derive(Clone, Debug, Default)]
pub struct PointTable {
    /// The header of each axis; empty text where there is none.
    pub(crate) axes: Vec<String>,
    pub(crate) coordinates: Vec<f64>,
    pub(crate) names: Option<Vec<String>>,
    pub(crate) weights: Option<Vec<f64>>,
    /// The headers of all columns.
    pub(crate) headers: Vec<String>,
    pub(crate) description: String,
    pub(crate) left_out: Vec<String>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl PointTable {
    /// How the file was read, and what was left out, for a person.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Each thing in the file that is no part of the table.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// What the file may not have meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn len(&self) -> usize {
        self.coordinates.len() / self.axes.len()
    }

    pub(crate) fn point(&self, index: usize) -> &[f64] {
        &self.coordinates[index * self.axes.len()..][..self.axes.len()]
    }

    /// A point's name, or else its number from 1.
    pub(crate) fn name(&self, index: usize) -> Cow<'_, str> {
        self.names.as_ref().map_or_else(
            || (index + 1).to_string().into(),
            |names| names[index].as_str().into(),
        )
    }

    /// Puts the axes in the order of `other`'s. They go by their headers if the two tables share
    /// any, and else by their places.
    fn align(&mut self, other: &Self) -> Result<(), Error> {
        let place = |axis: &String| {
            let is_same =
                |own: &String| !own.is_empty() && own.to_lowercase() == axis.to_lowercase();
            self.axes.iter().position(is_same)
        };
        let order: Vec<usize> = other.axes.iter().filter_map(place).collect();
        let is_whole = (0..self.axes.len()).all(|axis| order.contains(&axis));
        if self.axes.len() != other.axes.len() || !(order.is_empty() || is_whole) {
            let [sources, targets] =
                [other, &*self].map(|table| match table.axes.concat().is_empty() {
                    true => table.axes.len().to_string(),
                    false => listed(table.axes.iter().map(quoted)),
                });
            return Err(Error::invalid(message!(
                "the axes differ: the sources have {sources}, and the targets {targets}; {} names them by their headers",
                Setting::AXES
            )));
        }
        if is_whole {
            self.reorder(&order);
        }
        Ok(())
    }

    fn reorder(&mut self, order: &[usize]) {
        let points = self.coordinates.chunks_exact(order.len());
        self.coordinates = points
            .flat_map(|point| order.iter().map(|&axis| point[axis]))
            .collect();
        self.axes = order.iter().map(|&axis| self.axes[axis].clone()).collect();
    }

    /// Puts the latitude first. Without headers, or with axes that `are_named`, it is there already.
    fn orient(&mut self, are_named: bool) -> Result<(), Error> {
        let has_word = |axis: &String, known: &[&str]| {
            let header = axis.to_lowercase();
            (header.split(|letter: char| !letter.is_alphabetic())).any(|word| known.contains(&word))
        };
        let kinds = self.axes.iter().map(|axis| {
            [
                has_word(axis, &["lat", "latitude"]),
                has_word(axis, &["lon", "lng", "long", "longitude"]),
            ]
        });
        match Vec::from_iter(kinds)[..] {
            [[true, false], [false, true]] => {}
            [[false, true], [true, false]] => self.reorder(&[1, 0]),
            [_, _] if are_named || self.axes.concat().is_empty() => {}
            _ => {
                return Err(Error::invalid(message!(
                    "distances on the globe need a latitude and a longitude; {} names their columns, in that order",
                    Setting::AXES
                )));
            }
        }
        Ok(())
    }
}

/// Transport from one table of points to another.
///
/// ```
/// use queenflow::{Control, PointProblem, PointQuestion, PointTable, Text};
///
/// let question = PointQuestion::default();
/// let depots = PointTable::read_sources(Text::new("x,y,weight\n0,0,2\n".as_bytes()), &question)?;
/// let shops = PointTable::read_targets(Text::new("x,y\n1,0\n0,2\n".as_bytes()), &question)?;
/// let problem = PointProblem::new(depots, shops, &question)?;
/// assert_eq!(problem.solve(&Control::new())?.objective(), 5.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PointProblem {
    pub(crate) tables: [PointTable; 2],
    pub(crate) question: PointQuestion,
    weights: Weights,
}

impl PointProblem {
    /// Joins two tables that were read under `question`.
    ///
    /// # Errors
    /// If their axes or total weights differ, or `question` names a column that neither has.
    pub fn new(
        mut sources: PointTable,
        mut targets: PointTable,
        question: &PointQuestion,
    ) -> Result<Self, Error> {
        let is_missing = |named: &&String| {
            let mut headers = sources.headers.iter().chain(&targets.headers);
            !named.is_empty()
                && !headers.any(|header| header.to_lowercase() == named.trim().to_lowercase())
        };
        if let Some(header) = question
            .reading
            .columns
            .iter()
            .map(|(_, header)| header)
            .find(is_missing)
        {
            let header = quoted(header);
            return Err(Error::invalid(message!(
                "{} names {header}, which heads no column of either table",
                Setting::COLUMNS
            )));
        }
        if question.metric == Metric::Haversine {
            sources.orient(!question.axes.is_empty())?;
            targets.orient(!question.axes.is_empty())?;
        } else {
            targets.align(&sources)?;
        }
        let tables = [sources, targets];
        Ok(Self {
            weights: Weights::new(&tables, question)?,
            tables,
            question: question.clone(),
        })
    }

    /// Finds an optimal plan, as [`transport_points`] does.
    ///
    /// # Errors
    /// As [`transport_points`], and if the cost is beyond the range of doubles.
    pub fn solve(&self, control: &Control) -> Result<PointAnswer<'_>, Error> {
        let [sources, targets] = self.sets()?;
        let plan = transport_points(sources, targets, self.question.metric, control)?;
        let answer = PointAnswer {
            problem: self,
            plan,
        };
        if !answer.objective().is_finite() || answer.legs().any(|leg| !leg.distance.is_finite()) {
            return Err(Error::invalid(
                "the cost is beyond the range of doubles; give the coordinates in a larger unit",
            ));
        }
        Ok(answer)
    }

    pub(crate) fn sets(&self) -> Result<[PointSet<'_>; 2], Error> {
        let [sources, targets] = [0, 1].map(|side| {
            let table = &self.tables[side];
            let set = PointSet::new(&table.coordinates, table.axes.len())?
                .weights(&self.weights.sides[side]);
            set.map(|set| {
                if self.question.spare_side() == Some(side) {
                    set.at_most()
                } else {
                    set
                }
            })
        });
        Ok([sources?, targets?])
    }

    /// `source "Leeds"` or `target 7`.
    pub(crate) fn describe(&self, side: usize, index: usize) -> String {
        let (table, noun) = (&self.tables[side], SIDES[side]);
        match table.names {
            Some(_) => format!("{noun} {}", quoted(&*table.name(index))),
            None => format!("{noun} {}", index + 1),
        }
    }

    /// The weight that every plan moves.
    pub(crate) fn total_weight(&self) -> f64 {
        let met = self.question.spare_side().map_or(0, |spare| 1 - spare);
        self.weights.sides[met].iter().sum::<f64>() / self.weights.divisor
    }
}

/// A proven plan for a [`PointProblem`].
#[derive(Clone, Debug)]
pub struct PointAnswer<'a> {
    pub(crate) problem: &'a PointProblem,
    pub(crate) plan: PointPlan,
}

/// Weight that goes from a source to a target.
#[derive(Clone, Copy)]
pub(crate) struct PointLeg {
    pub ends: [usize; 2],
    pub amount: f64,
    pub distance: f64,
}

impl PointAnswer<'_> {
    /// The sum of amount times distance.
    pub fn objective(&self) -> f64 {
        self.plan.cost() / self.problem.weights.divisor
    }

    pub(crate) fn legs(&self) -> impl ExactSizeIterator<Item = PointLeg> {
        let PointProblem {
            tables: [sources, targets],
            question,
            weights,
        } = self.problem;
        self.plan.moves().map(|(source, target, amount)| PointLeg {
            ends: [source, target],
            amount: amount / weights.divisor,
            distance: question
                .metric
                .distance(sources.point(source), targets.point(target)),
        })
    }
}

/// The shortest text that reads back as `value`, with an exponent only where zeros would run long.
pub(crate) fn double(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").to_owned()
}
