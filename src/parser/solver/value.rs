//! What a cell is worth: a constant, or a linear expression of the changing cells.

use std::rc::Rc;

use super::ratio::Ratio;
use crate::base::{Diagnostic, Message, message, order, quoted};
use crate::problem::Place;

#[derive(Clone)]
pub(super) enum Value {
    /// With its place, unless it is part of a range in which nothing is filled.
    Empty(Option<Place>),
    /// A zero that comes of a cell without a number, which may be a missing cost.
    Unpriced(Place),
    Number(Ratio),
    Text(Rc<str>),
    Truth(bool),
    /// A multiple of one variable, which is not 0.
    Term(u32, Ratio),
    Linear(Rc<Linear>),
    /// It stops only those formulas that use it.
    Error(Rc<Diagnostic>),
}

#[derive(Clone)]
pub(super) struct Linear {
    /// Variables and their coefficients.
    pub(super) terms: Vec<(u32, Ratio)>,
    pub(super) constant: Ratio,
}

/// Why a formula has no value.
pub(super) enum Fault {
    /// Its own fault, to which its cell is still to be added.
    Own(Message),
    /// That of a cell which it uses.
    Inherited(Rc<Diagnostic>),
}

impl From<&str> for Fault {
    #[cold]
    fn from(cause: &str) -> Self {
        Self::Own(cause.into())
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::Own(cause.into())
    }
}

impl From<Message> for Fault {
    fn from(cause: Message) -> Self {
        Self::Own(cause)
    }
}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Self::Inherited(Rc::new(error))
    }
}

impl Fault {
    /// Puts `subject` before a cause that has no place yet.
    pub(super) fn about(self, subject: &dyn Fn() -> String) -> Diagnostic {
        match self {
            Self::Own(cause) => Diagnostic::from(cause).about(subject()),
            Self::Inherited(error) => Rc::unwrap_or_clone(error),
        }
    }
}

impl Value {
    pub(super) const ZERO: Self = Self::Number(Ratio::ZERO);

    pub(super) fn varies(&self) -> bool {
        matches!(self, Self::Term(..) | Self::Linear(_))
    }

    /// Whether it is what a program that computes no formulas saves for one.
    pub(super) fn is_placeholder(&self) -> bool {
        match self {
            Self::Number(number) => number.is_zero(),
            Self::Text(text) => text.is_empty(),
            _ => matches!(self, Self::Empty(_)),
        }
    }

    /// Whether `SUM` counts it when it stands in a range. An error counts, and so stops the sum.
    pub(super) fn is_summed(&self) -> bool {
        !matches!(self, Self::Empty(_) | Self::Text(_) | Self::Truth(_))
    }

    /// The constant that arithmetic takes it for.
    pub(super) fn number(&self) -> Result<Ratio, Fault> {
        match self {
            Self::Number(number) => Ok(number.clone()),
            Self::Empty(_) | Self::Unpriced(_) => Ok(Ratio::ZERO),
            Self::Truth(truth) => Ok(Ratio::whole(i64::from(*truth))),
            Self::Text(text) => Ratio::parse(text.trim()).ok_or_else(|| {
                message!("it takes the text {} for a number", quoted(&**text)).into()
            }),
            Self::Error(error) => Err(Fault::Inherited(Rc::clone(error))),
            Self::Term(..) | Self::Linear(_) => {
                Err("it is not linear in the changing cells".into())
            }
        }
    }

    /// As `&` joins it.
    pub(super) fn text(&self) -> Result<String, Fault> {
        Ok(match self {
            Self::Text(text) => text.to_string(),
            Self::Empty(_) => String::new(),
            Self::Truth(truth) => truth.to_string().to_uppercase(),
            _ => self.number()?.shown().to_string(),
        })
    }

    pub(super) fn times(self, factor: &Ratio) -> Result<Self, Fault> {
        let scaled = |number: &Ratio| match number * factor {
            product if product.is_vast() => Err("its numbers grow past the limit of 4096 bits"),
            product => Ok(product),
        };
        Ok(match self {
            Self::Term(..) | Self::Linear(_) | Self::Unpriced(_) | Self::Empty(_)
                if factor.is_zero() =>
            {
                Self::ZERO
            }
            Self::Empty(Some(place)) | Self::Unpriced(place) => Self::Unpriced(place),
            Self::Term(variable, coefficient) => Self::Term(variable, scaled(&coefficient)?),
            Self::Linear(mut shared) => {
                let linear = Rc::make_mut(&mut shared);
                linear.constant = scaled(&linear.constant)?;
                for (_, coefficient) in &mut linear.terms {
                    *coefficient = scaled(coefficient)?;
                }
                Self::Linear(shared)
            }
            _ => Self::Number(scaled(&self.number()?)?),
        })
    }

    /// How much room it takes, and so how much work.
    pub(super) fn length(&self) -> usize {
        match self {
            Self::Linear(linear) => linear.terms.len(),
            Self::Text(text) => 1 + text.len() / 16,
            _ => 1,
        }
    }

    /// With each variable once, in increasing order.
    pub(super) fn tidied(self) -> Self {
        match self {
            Self::Linear(linear) if !linear.is_tidy() => {
                let mut linear = Rc::unwrap_or_clone(linear);
                linear.tidy();
                linear.into()
            }
            _ => self,
        }
    }
}

impl Linear {
    pub(super) const ZERO: Self = Self {
        terms: Vec::new(),
        constant: Ratio::ZERO,
    };

    /// Takes over the terms of `value` if no cell shares them, so that a long sum stays linear.
    pub(super) fn of(value: Value) -> Result<Self, Fault> {
        if let Value::Linear(linear) = value {
            return Ok(Rc::unwrap_or_clone(linear));
        }
        let mut linear = Self::ZERO;
        linear.add(&value).map(|()| linear)
    }

    pub(super) fn add(&mut self, value: &Value) -> Result<(), Fault> {
        match value {
            Value::Term(variable, coefficient) => self.terms.push((*variable, coefficient.clone())),
            Value::Linear(other) => {
                // Before the terms move to a larger block: a sum may repeat a few of them often.
                if self.terms.len() + other.terms.len() > self.terms.capacity() {
                    self.tidy();
                    self.terms.reserve(self.terms.len() + other.terms.len());
                }
                self.terms.extend_from_slice(&other.terms);
                self.constant = &self.constant + &other.constant;
            }
            _ => self.constant = &self.constant + &value.number()?,
        }
        match self.constant.is_vast() {
            true => Err("its numbers grow past the limit of 4096 bits".into()),
            false => Ok(()),
        }
    }

    fn is_tidy(&self) -> bool {
        self.terms.is_sorted_by(|first, next| first.0 < next.0)
    }

    /// Joins the terms of each variable, and drops those that cancel.
    pub(super) fn tidy(&mut self) {
        if self.is_tidy() {
            return;
        }
        order::sort_by_key(&mut self.terms, |term| term.0.into());
        self.terms.dedup_by(|next, first| {
            let is_same = next.0 == first.0;
            if is_same {
                first.1 = &first.1 + &next.1;
            }
            is_same
        });
        self.terms.retain(|term| !term.1.is_zero());
    }

    /// Its value when each variable has the value at its index.
    pub(super) fn at(&self, values: &[Ratio]) -> Ratio {
        let used = (self.terms.iter()).filter(|term| !values[term.0 as usize].is_zero());
        used.fold(self.constant.clone(), |sum, (variable, coefficient)| {
            &sum + &(coefficient * &values[*variable as usize])
        })
    }
}

impl From<Linear> for Value {
    fn from(linear: Linear) -> Self {
        match &linear.terms[..] {
            [] => Self::Number(linear.constant),
            [(variable, coefficient)] if linear.constant.is_zero() => {
                Self::Term(*variable, coefficient.clone())
            }
            _ => Self::Linear(Rc::new(linear)),
        }
    }
}
