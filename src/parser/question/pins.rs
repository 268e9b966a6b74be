//! Turns the pairs and arcs that are required or forbidden into bounds.

use foldhash::HashMap;

use super::Statement;
use super::lookup::Lookup;
use crate::base::{ArcId, Decimal, Diagnostic, NodeId, Setting, message, quoted};
use crate::network::ArcSpec;
use crate::problem::{Side, normal_name};

/// The ways to read `A=B`, since a name may hold the sign itself.
fn readings(text: &str) -> Vec<[String; 2]> {
    let split = |(place, _)| [&text[..place], &text[place + 1..]].map(normal_name);
    text.match_indices('=').map(split).collect()
}

impl Statement<'_> {
    /// `unlisted` is the cost of a pair that has no arc, if such a pair is allowed.
    pub(super) fn take_pins(&mut self, unlisted: Option<Decimal>) -> Result<(), Diagnostic> {
        let question = self.question;
        // A required arc is then known to be open.
        let texts = (question.forbid.iter().map(|text| (text, false)))
            .chain(question.require.iter().map(|text| (text, true)));
        let pins =
            Vec::from_iter(texts.map(|(text, is_required)| (text, is_required, readings(text))));
        if pins.is_empty() {
            return Ok(());
        }
        self.model.rules.has_pins = true;
        let fault = |text: &String, is_required, cause: Diagnostic| {
            let setting = if is_required {
                Setting::REQUIRE
            } else {
                Setting::FORBID
            };
            cause.about(message!("{} {}", setting, quoted(text)))
        };
        let lookup = self.lookup(pins.iter().flat_map(|pin| pin.2.iter().flatten()));
        let (mut all_ends, mut arcs) = (Vec::new(), HashMap::<[NodeId; 2], Vec<ArcId>>::default());
        for (text, is_required, readings) in &pins {
            let ends = self
                .ends(&lookup, readings)
                .map_err(|cause| fault(text, *is_required, cause))?;
            all_ends.push(ends);
            arcs.insert(ends, Vec::new());
        }
        let network = &self.draft.network;
        for arc in network.arcs() {
            if let Some(arcs) = arcs.get_mut(&[network.tail(arc), network.head(arc)]) {
                arcs.push(arc);
            }
        }
        for (&(text, is_required, _), ends) in pins.iter().zip(all_ends) {
            let arcs = arcs.entry(ends).or_default();
            if let Some(cost) =
                unlisted.filter(|_| arcs.is_empty() && !self.draft.barred.contains(&ends))
            {
                arcs.push(ArcId(self.draft.network.arc_count() as u32));
                self.add_unlisted_arc(ends, cost)?;
            }
            let pinned = if is_required {
                self.require(arcs)
            } else {
                self.forbid(arcs)
            };
            pinned.map_err(|cause| fault(text, is_required, cause))?;
        }
        Ok(())
    }

    /// The tail and the head. A row and a column may come in either order.
    fn ends(&self, lookup: &Lookup, readings: &[[String; 2]]) -> Result<[NodeId; 2], Diagnostic> {
        let mut known = readings
            .iter()
            .filter(|names| names.iter().all(|name| lookup.knows(name)));
        let Some([first, second]) = known.next().or(readings.first()) else {
            return Err("expected two names with = between them".into());
        };
        if known.next().is_some() {
            return Err("it can be split into two names in more than one way".into());
        }
        let side = |side| self.model.is_row.as_ref().map(|_| side);
        let first = self.find(lookup, first, side(Side::Sender))?;
        let is_turned = self.side_of(first) == Some(Side::Taker);
        let second = self.find(
            lookup,
            second,
            side(if is_turned { Side::Sender } else { Side::Taker }),
        )?;
        match self.side_of(first) {
            Some(side) if Some(side) == self.side_of(second) => {
                let [row, column] = &self.account.nouns;
                Err(format!("a pair is one {row} and one {column}").into())
            }
            _ => Ok(if is_turned {
                [second, first]
            } else {
                [first, second]
            }),
        }
    }

    /// A pair that is not allowed anyway may be forbidden again. A missing arc is more likely a slip.
    fn forbid(&mut self, arcs: &[ArcId]) -> Result<(), Diagnostic> {
        if arcs.is_empty() && self.model.is_row.is_none() {
            return Err("there is no arc from the first to the second".into());
        }
        for &arc in arcs {
            self.close(arc)?;
            self.way_back(arc).map_or(Ok(()), |back| self.close(back))?;
        }
        Ok(())
    }

    fn close(&mut self, arc: ArcId) -> Result<(), Diagnostic> {
        let spec = self.draft.network.spec(arc);
        if spec.lower > 0 || spec.capacity.is_some_and(|most| most < 0) {
            return Err("it closes an arc that must carry flow".into());
        }
        Ok(self
            .draft
            .network
            .set_spec(arc, spec.lower(0).capacity(0))?)
    }

    /// The arc carries at least one unit, which may not come straight back along it.
    fn require(&mut self, arcs: &[ArcId]) -> Result<(), Diagnostic> {
        let arc = match *arcs {
            [arc] => arc,
            [] if self.model.is_assignment && self.question.unlisted.is_none() => {
                let cause = message!(
                    "the file does not allow this pair; {} gives a cost to those that it does not list",
                    Setting::UNLISTED
                );
                return Err(cause.into());
            }
            [] if self.model.is_row.is_some() => {
                return Err("the file does not allow this pair".into());
            }
            [] => return Err("there is no arc from the first to the second".into()),
            _ => return Err(format!("it could be any of {} parallel arcs", arcs.len()).into()),
        };
        let unit = self.draft.amount(Decimal::new(1, 0))?;
        let spec = self.draft.network.spec(arc);
        if spec.capacity.is_some_and(|most| most < unit) {
            return Err("it is forbidden too, or cannot carry one unit".into());
        }
        let lower = spec.lower.max(unit);
        self.draft
            .network
            .set_spec(arc, ArcSpec { lower, ..spec })?;
        self.way_back(arc).map_or(Ok(()), |back| self.close(back))
    }

    fn way_back(&self, arc: ArcId) -> Option<ArcId> {
        let count = self.draft.network.arc_count() as u32;
        self.model
            .is_two_way
            .then(|| ArcId((arc.0 + count / 2) % count))
    }
}
