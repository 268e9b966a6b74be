//! A plan as one self-contained picture.
//!
//! The still picture is the start, with an arrow for each route. Motion is added with SMIL, which
//! needs no script, so it also plays in an `<img>` and is ignored by programs that cannot play it.
//! It is streamed and holds no user's text, so it does not go through the report's drawings.

use std::collections::HashSet;
use std::io::{self, Write};

use super::lanes::{self, LANES};
use super::schedule::{Route, Schedule};
use crate::base::Error;
use crate::board::{Mark, Plan, Scene, Square, counted};

/// The side of a square, in the picture's own units.
const SIDE: i64 = 20;
/// Browsers stutter with more tokens in motion than this.
const MOST_ANIMATED: usize = 2_000;
/// Routes are held in memory and each turn is drawn, so a picture grows with the moves.
const MOST_MOVES_DRAWN: u64 = 10_000_000;
/// The rest before and after the moves.
const PAUSE_SECONDS: f64 = 1.5;
const STEP_SECONDS: f64 = 0.4;
const LONGEST_MOTION_SECONDS: f64 = 20.0;

const STYLE: &str = "\
text{font-family:system-ui,Helvetica,Arial,sans-serif;fill:#57606a}\
.target{fill:#ffe29a;stroke:#e0a526;stroke-width:.7}\
.wall{fill:#3d4550}\
.still{fill:#8c959f}\
.route{fill:none;stroke-width:1.3;stroke-linecap:round;stroke-linejoin:round}\
.token{stroke:#fff;stroke-width:.8}";

impl Plan<'_> {
    /// The most squares that [`write_svg`](Self::write_svg) draws.
    pub const MAX_SQUARES_DRAWN: usize = 250_000;

    /// Writes an SVG picture of the walls, targets, tokens and routes. If at most 2,000 tokens
    /// move it is animated, with trips that do not hinder each other shown at the same time.
    ///
    /// # Errors
    /// If `out` fails or, before anything is written, if there are more than
    /// [`MAX_SQUARES_DRAWN`](Self::MAX_SQUARES_DRAWN) squares or 10,000,000 moves.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        self.svg(&mut out)
    }

    fn svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let scene = self.scene();
        let (rows, columns) = scene.size();
        let squares = u64::from(rows) * u64::from(columns);
        for (count, limit, what) in [
            (
                squares,
                Self::MAX_SQUARES_DRAWN as u64,
                "the number of squares in a picture",
            ),
            (
                self.moves(),
                MOST_MOVES_DRAWN,
                "the number of moves in a picture",
            ),
        ] {
            if count > limit {
                let cause = Error::TooLarge { what, limit };
                return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
            }
        }
        let schedule = Schedule::of(self);
        let (width, height) = (i64::from(columns) * SIDE, i64::from(rows) * SIDE);
        let mut picture = Picture {
            out,
            scene,
            width,
            height,
            font: (width.max(height) / 60).max(7),
        };
        picture.open(&format!(
            "{}: {}",
            scene.title(),
            counted(self.moves(), "move")
        ))?;
        picture.floor()?;
        picture.coordinates()?;
        picture.legend()?;
        let lanes = lanes::assign(&schedule.routes, scene.size());
        picture.routes(&schedule, &lanes)?;
        picture.tokens(&schedule, &lanes)?;
        writeln!(picture.out, "</svg>")
    }
}

/// The floor's top left corner is at the origin.
struct Picture<'a> {
    out: &'a mut dyn Write,
    scene: Scene<'a>,
    width: i64,
    height: i64,
    /// The size of the lettering, which grows with the floor so that it stays legible.
    font: i64,
}

fn centre(square: Square) -> (i64, i64) {
    let middle = |line: u32| i64::from(line) * SIDE - SIDE / 2;
    (middle(square.column), middle(square.row))
}

/// A run as a relative command of a path, short of its end by `shortfall`.
fn segment((from, to): (Square, Square), shortfall: i64) -> String {
    let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
    let (command, length) = if y == to_y {
        ('h', to_x - x)
    } else {
        ('v', to_y - y)
    };
    format!("{command}{}", length - length.signum() * shortfall)
}

impl Picture<'_> {
    fn open(&mut self, title: &str) -> io::Result<()> {
        let font = self.font;
        let (left, top) = (-3 * font, -5 * font);
        // The legend sets the least width.
        let (width, height) = (self.width.max(22 * font) + 5 * font, self.height + 8 * font);
        let [pixels_across, pixels_down] = [width, height].map(|length| length * 15 / font);
        writeln!(
            self.out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="{pixels_across}" height="{pixels_down}" role="img" font-size="{font}">
<title>{title}</title>
<style>{STYLE}</style>
<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{font}" fill="#fff"/>
<text y="{}" font-size="{}" font-weight="600">{title}</text>"##,
            -5 * font / 2,
            5 * font / 4,
        )
    }

    fn floor(&mut self) -> io::Result<()> {
        let (width, height, two) = (self.width, self.height, 2 * SIDE);
        writeln!(
            self.out,
            r##"<pattern id="floor" width="{two}" height="{two}" patternUnits="userSpaceOnUse"><path d="M{SIDE} 0h{SIDE}v{SIDE}H0v{SIDE}h{SIDE}z" fill="#eceff3"/></pattern>
<rect width="{width}" height="{height}" fill="url(#floor)" stroke="#c4ccd4" stroke-width=".7"/>"##
        )?;
        if let Scene::Grid(grid) = self.scene {
            self.squares(
                "wall",
                SIDE,
                grid.layout
                    .squares()
                    .filter(|&square| grid.mark(square) == Mark::Wall),
            )?;
        }
        self.squares("target", SIDE - 4, self.scene.targets())
    }

    fn squares(
        &mut self,
        class: &str,
        side: i64,
        squares: impl IntoIterator<Item = Square>,
    ) -> io::Result<()> {
        write!(self.out, r#"<path class="{class}" d=""#)?;
        for (x, y) in squares.into_iter().map(centre) {
            write!(
                self.out,
                "M{} {}h{side}v{side}h-{side}z",
                x - side / 2,
                y - side / 2
            )?;
        }
        writeln!(self.out, r#""/>"#)
    }

    fn coordinates(&mut self) -> io::Result<()> {
        let ((rows, columns), font) = (self.scene.size(), self.font);
        let intervals = [1, 5, 10, 50, 100, 500, 1_000, 5_000, 10_000, 50_000];
        let is_sparse = |interval: &u32| rows.max(columns) / interval <= 20;
        let interval = intervals.into_iter().find(is_sparse).unwrap_or(u32::MAX);
        let labelled =
            |last: u32| (1..=last).filter(move |&line| line == 1 || line.is_multiple_of(interval));
        for column in labelled(columns) {
            let (x, _) = centre(Square::new(1, column));
            writeln!(
                self.out,
                r#"<text x="{x}" y="{}" text-anchor="middle">{column}</text>"#,
                -font / 2
            )?;
        }
        for row in labelled(rows) {
            let (_, y) = centre(Square::new(row, 1));
            writeln!(
                self.out,
                r#"<text x="{}" y="{}" text-anchor="end">{row}</text>"#,
                -font / 2,
                y + font / 3
            )?;
        }
        Ok(())
    }

    /// Drawn for a font of size 10, and scaled.
    fn legend(&mut self) -> io::Result<()> {
        writeln!(
            self.out,
            r#"<g transform="translate(0 {}) scale({:.1})" font-size="10">
<circle cx="5" r="4.5" fill="{}"/><text x="13" y="3.5">{} that moves</text>
<circle cx="122" r="4.5" class="still"/><text x="130" y="3.5">stays</text>
<path d="M171 -4.5h9v9h-9z" class="target"/><text x="184" y="3.5">target</text></g>"#,
            self.height + 3 * self.font / 2,
            self.font as f64 / 10.0,
            LANES[0].0,
            self.scene.piece(),
        )
    }

    fn routes(&mut self, schedule: &Schedule, lanes: &[usize]) -> io::Result<()> {
        for (lane, (colour, offset)) in LANES.into_iter().enumerate() {
            writeln!(
                self.out,
                r#"<marker id="tip{lane}" orient="auto" markerUnits="userSpaceOnUse" overflow="visible"><path d="M-1.5 -2.7l5.5 2.7l-5.5 2.7z" fill="{colour}"/></marker>
<g class="route" stroke="{colour}" marker-end="url(#tip{lane})">"#
            )?;
            let routes = schedule.routes.iter().zip(lanes);
            for (route, _) in routes.filter(|&(_, &own)| own == lane) {
                let ((x, y), last) = (centre(route.start()), route.runs().count() - 1);
                // The tip must not hide under a token that has yet to leave.
                let gap = if self.scene.mark(route.end()).has_token() {
                    9
                } else {
                    3
                };
                let shortened = |(index, run)| segment(run, if index == last { gap } else { 0 });
                let path: String = route.runs().enumerate().map(shortened).collect();
                writeln!(
                    self.out,
                    r#"<path d="M{} {}{path}"/>"#,
                    x + offset,
                    y + offset
                )?;
            }
            writeln!(self.out, "</g>")?;
        }
        Ok(())
    }

    fn tokens(&mut self, schedule: &Schedule, lanes: &[usize]) -> io::Result<()> {
        let starts: HashSet<Square> = schedule.routes.iter().map(Route::start).collect();
        writeln!(self.out, r#"<g class="token">"#)?;
        for square in self
            .scene
            .tokens()
            .into_iter()
            .filter(|square| !starts.contains(square))
        {
            let (x, y) = centre(square);
            writeln!(
                self.out,
                r#"<circle cx="{x}" cy="{y}" r="6" class="still"/>"#
            )?;
        }
        for (route, &lane) in schedule.routes.iter().zip(lanes) {
            let (colour, _) = LANES[lane];
            let (x, y) = centre(route.start());
            write!(
                self.out,
                r#"<circle cx="{x}" cy="{y}" r="6" fill="{colour}">"#
            )?;
            if schedule.routes.len() <= MOST_ANIMATED {
                self.motion(route, schedule.duration)?;
            }
            writeln!(self.out, "</circle>")?;
        }
        writeln!(self.out, "</g>")
    }

    fn motion(&mut self, route: &Route, duration: u64) -> io::Result<()> {
        let step_seconds = STEP_SECONDS.min(LONGEST_MOTION_SECONDS / duration as f64);
        let seconds = duration as f64 * step_seconds + 2.0 * PAUSE_SECONDS;
        let length: u32 = route.trips.iter().map(|(_, trip)| trip.length()).sum();
        // Both as fractions: of the whole loop, and of the route.
        let (mut times, mut points, mut done) = (String::new(), String::new(), 0);
        for (start, trip) in &route.trips {
            for steps in [0, trip.length()] {
                let time = PAUSE_SECONDS + (start + u64::from(steps)) as f64 * step_seconds;
                times += &format!("{:.4};", time / seconds);
                points += &format!("{:.4};", f64::from(done + steps) / f64::from(length));
            }
            done += trip.length();
        }
        let path: String = route.runs().map(|run| segment(run, 0)).collect();
        write!(
            self.out,
            r#"<animateMotion path="M0 0{path}" calcMode="linear" keyTimes="0;{times}1" keyPoints="0;{points}1" dur="{seconds:.1}s" repeatCount="indefinite"/>"#
        )
    }
}
