//! Two axes with a grid, for the cost curve and for points.

use super::{Drawing, Group, polyline};
use crate::export::inspect::layout::{Point, text_width};

/// About how many steps the grid has along an axis.
const STEPS: f64 = 5.0;
/// The largest size that the page's style gives the numbers.
const FONT_SIZE: f64 = 17.0;

/// Says where a pair of values goes in its drawing.
pub(in crate::export::report) struct Plot {
    axes: [Axis; 2],
    corner: Point,
    size: Point,
}

/// Round numbers, a step apart, from below the least value to above the greatest.
struct Axis {
    /// The first number, in steps.
    first: f64,
    count: u32,
    step: f64,
}

impl Axis {
    fn new([least, most]: [f64; 2], rough_step: f64) -> Self {
        let power = 10f64.powf(rough_step.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
        let step = steps
            .into_iter()
            .find(|&step| step >= rough_step)
            .unwrap_or(10.0 * power);
        let first = (least / step).floor();
        let count = ((most / step).ceil() - first).max(1.0) as u32;
        Self { first, count, step }
    }

    /// How far along the axis `value` is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value / self.step - self.first) / f64::from(self.count)
    }

    /// The number after `steps`, with the digits that tell it from its neighbours.
    fn label(&self, steps: u32) -> String {
        let multiple = self.first + f64::from(steps);
        let (value, places) = (multiple * self.step, -self.step.log10().floor());
        match format!("{value:.*}", places.max(0.0) as usize) {
            plain if plain.len() <= 9 => plain,
            _ => format!(
                "{value:.*e}",
                multiple.abs().max(1.0).log10().ceil() as usize
            ),
        }
    }
}

impl Plot {
    /// Covers `values` within `size`, and if it `is_map`, at one scale on both axes. `None` if the
    /// values are too large to take differences of.
    pub(in crate::export::report) fn new(
        values: &[Point],
        mut size: Point,
        is_map: bool,
    ) -> Option<Self> {
        let ranges = [|point: &Point| point.x, |point: &Point| point.y].map(|coordinate| {
            let extend = |[least, most]: [f64; 2], value: f64| [least.min(value), most.max(value)];
            values
                .iter()
                .map(coordinate)
                .fold([f64::MAX, f64::MIN], extend)
        });
        if !ranges.as_flattened().iter().all(|end| end.abs() < 1e300) {
            return None;
        }
        // Doubles must tell the ticks apart.
        let least_step = |range: [f64; 2]| (range[0].abs().max(range[1].abs()) * 1e-12).max(1e-300);
        let mut steps = ranges.map(|range| ((range[1] - range[0]) / STEPS).max(least_step(range)));
        if is_map {
            steps = [steps[0].max(steps[1]); 2];
        }
        let axes = [0, 1].map(|axis| {
            let is_flat = ranges[axis][0] == ranges[axis][1]
                && (!is_map || ranges[1 - axis][0] == ranges[1 - axis][1]);
            Axis::new(
                ranges[axis],
                if is_flat {
                    steps[axis].max(1.0)
                } else {
                    steps[axis]
                },
            )
        });
        if is_map {
            let counts = Point::new(axes[0].count.into(), axes[1].count.into());
            size = counts * (size.x / counts.x).min(size.y / counts.y);
        }
        let widths = (0..=axes[1].count).map(|steps| text_width(&axes[1].label(steps), FONT_SIZE));
        let corner = Point::new(widths.fold(36.0, f64::max) + 14.0, 40.0);
        Some(Self { axes, corner, size })
    }

    pub(in crate::export::report) fn at(&self, values: Point) -> Point {
        self.by_shares(self.axes[0].share(values.x), self.axes[1].share(values.y))
    }

    fn by_shares(&self, across: f64, up: f64) -> Point {
        self.corner + Point::new(across * self.size.x, (1.0 - up) * self.size.y)
    }

    /// The grid, with the axes' `titles`. The upright axis has no numbers if it has no title.
    pub(in crate::export::report) fn drawing(
        &self,
        description: &str,
        titles: [&str; 2],
    ) -> Drawing {
        let mut grid = Group::new("");
        let [across, up] = &self.axes;
        let widest = (0..=across.count).fold(0.0, |most, steps| {
            text_width(&across.label(steps), FONT_SIZE).max(most)
        });
        let stride = (widest * f64::from(across.count) / self.size.x) as u32 + 1;
        for steps in 0..=across.count {
            let ends = [0.0, 1.0]
                .map(|end| self.by_shares(f64::from(steps) / f64::from(across.count), end));
            grid = grid.path("grid", polyline(&ends));
            if steps % stride == 0 {
                grid = grid.text(
                    "coordinate",
                    ends[0] + Point::new(0.0, 24.0),
                    &across.label(steps),
                );
            }
        }
        for steps in (0..=up.count).filter(|_| !titles[1].is_empty()) {
            let ends =
                [0.0, 1.0].map(|end| self.by_shares(end, f64::from(steps) / f64::from(up.count)));
            grid = grid.path("grid", polyline(&ends));
            grid = grid.text(
                "coordinate before",
                ends[0] - Point::new(12.0, 0.0),
                &up.label(steps),
            );
        }
        grid = grid.text(
            "coordinate",
            self.by_shares(0.5, 0.0) + Point::new(0.0, 44.0),
            titles[0],
        );
        grid = grid.text("coordinate after", Point::new(4.0, 10.0), titles[1]);
        let margins = Point::new((widest / 2.0).max(36.0), 58.0);
        let mut drawing = Drawing::new("plot", description, self.corner + self.size + margins);
        drawing.groups.push(grid);
        drawing
    }
}
