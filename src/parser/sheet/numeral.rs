//! Numbers as spreadsheets show them: `1.234,50 €`, `$1,200`, `(5)`, `45%`, `12 km`, `1:30`.

const CURRENCY_SIGNS: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];
/// Of two that start alike, the longer comes first.
const CURRENCY_CODES: [&str; 24] = [
    "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK",
    "PLN", "CZK", "BRL", "MXN", "ZAR", "R$", "Rs.", "Rs", "Rp", "kr", "zł",
];
/// Only known units count, since "3 East" and "12B" are names. A plural `s` is not listed.
const UNITS: &str = "km kilometer kilometre mi mile m meter metre cm mm ft yd nm \
    kg g t ton tonne lb l liter litre gal m3 m² m³ \
    h hr hour min minute s sec second ms day week month \
    kwh mwh gwh kw mw mbps gbps unit pc piece pallet box boxe case truck load seat place point pt \
    dollar euro cent";
/// The unit of a duration, once it is read.
const SECONDS: &str = "seconds";
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A number taken apart.
pub(crate) struct Numeral<'a> {
    /// The number as `Decimal::parse` reads it if the decimal mark is a point, and if it is a
    /// comma. One of them is there.
    pub(crate) readings: [Option<String>; 2],
    pub(crate) currency: &'a str,
    pub(crate) unit: &'a str,
}

impl<'a> Numeral<'a> {
    pub(crate) fn of(cell: &'a str) -> Option<Self> {
        // Excel's accounting format shows zero as a dash beside the currency sign.
        if !cell.contains(|mark: char| mark.is_ascii_digit() || CURRENCY_SIGNS.contains(&mark)) {
            return None;
        }
        // Most cells that come this far are names, such as "Plant 1".
        if cell.starts_with(char::is_alphabetic)
            && !CURRENCY_CODES.iter().any(|code| cell.starts_with(code))
        {
            return None;
        } else if let Some(seconds) = seconds(cell) {
            let (readings, currency, unit) = ([Some(seconds), None], "", SECONDS);
            return Some(Self {
                readings,
                currency,
                unit,
            });
        }
        let mut currency = "";
        let (bare, unit) = split_unit(cell.trim_start_matches('\''));
        let bare = strip_currency(bare, &mut currency);
        let (bare, exponent) = match bare.strip_suffix('%') {
            Some(share) => (share.trim_end(), "e-2"),
            None if bare == "-" && !currency.is_empty() => ("0", ""),
            None => (bare, ""),
        };
        let bracketed = || bare.strip_prefix('(')?.strip_suffix(')');
        let negated = bare.strip_prefix(['-', '\u{2212}', '–']).or_else(bracketed);
        let unsigned = negated.or(bare.strip_prefix('+')).unwrap_or(bare);
        let unsigned = strip_currency(unsigned, &mut currency);
        let sign = negated.map_or("", |_| "-");
        let readings = [['.', ','], [',', '.']].map(|[decimal, group]| {
            let digits = plain_digits(unsigned, decimal, group)?;
            let has_two_exponents = !exponent.is_empty() && digits.contains(['e', 'E']);
            (!has_two_exponents).then(|| format!("{sign}{digits}{exponent}"))
        });
        (readings != [None, None]).then_some(Self {
            readings,
            currency,
            unit,
        })
    }

    /// Near enough for a doubt, in a table that `delimiter` splits. NaN if `cell` is no number.
    pub(crate) fn roughly(cell: &str, delimiter: u8) -> f64 {
        if let Ok(whole) = cell.parse::<i64>() {
            return whole as f64;
        }
        let text = Numeral::of(cell).and_then(|numeral| match numeral.readings {
            [_, Some(comma)] if delimiter == b';' => Some(comma),
            [point, comma] => point.or(comma),
        });
        text.and_then(|text| text.parse().ok()).unwrap_or(f64::NAN)
    }

    /// Whether `text` is nothing but a unit, such as `t`, `EUR/t` or `(km)`.
    pub(crate) fn is_unit(text: &str) -> bool {
        let bare = text.trim_matches(['(', ')', '[', ']']);
        let is_part = |part: &str| {
            let mut currency = "";
            is_plain_unit(part.trim()) || strip_currency(part, &mut currency).is_empty()
        };
        !bare.is_empty() && bare.replace(" per ", "/").split('/').all(is_part)
    }

    /// Whether two units are one, whatever their case and number.
    pub(crate) fn is_same_unit(first: &str, second: &str) -> bool {
        singular(first).eq_ignore_ascii_case(singular(second))
    }
}

/// Whether a plain number has up to three digits before its mark and three after, as `1,234` has.
#[inline(always)]
pub(crate) fn is_doubtful(cell: &str) -> bool {
    let ([b'+' | b'-', unsigned @ ..] | unsigned) = cell.as_bytes();
    matches!(unsigned, [b'1'..=b'9', more @ .., b'.' | b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']
        if more.len() < 3 && more.iter().all(u8::is_ascii_digit))
}

fn singular(unit: &str) -> &str {
    let stem = unit.strip_suffix('s');
    stem.filter(|stem| stem.len() > 1).unwrap_or(unit)
}

/// A lone capital is no unit: "5M" is five million, or a name.
fn is_plain_unit(text: &str) -> bool {
    let is_capital = text.len() == 1 && text.starts_with(char::is_uppercase);
    let is_known = |unit: &str| Numeral::is_same_unit(unit, text.trim_end_matches('.'));
    !is_capital && UNITS.split(' ').any(is_known)
}

/// The number and the unit of `12 km` or `3 €/t`. A currency alone is left to the number.
fn split_unit(cell: &str) -> (&str, &str) {
    let starts_unit = |mark: char| mark.is_alphabetic() || CURRENCY_SIGNS.contains(&mark);
    let digit = cell.find(|mark: char| mark.is_ascii_digit()).unwrap_or(0);
    let Some(start) = cell[digit..].find(|mark| starts_unit(mark) || mark == '/') else {
        return (cell, "");
    };
    let (number, unit) = cell.split_at(digit + start);
    let is_currency = strip_currency(unit, &mut "").is_empty();
    match !is_currency && !unit.ends_with(')') && Numeral::is_unit(unit) {
        true => (number, unit),
        false => (cell, ""),
    }
}

/// `text` without the blanks around it, and without a currency at either end, which is noted.
fn strip_currency<'a>(text: &'a str, currency: &mut &'a str) -> &'a str {
    let text = text.trim();
    let signless = text.trim_matches(CURRENCY_SIGNS);
    // A code touches no digit after it, or "EUR1" would be a number.
    let without = |code: &'static str| {
        let after = (text.strip_prefix(code)).filter(|rest| {
            !code.ends_with(char::is_uppercase) || !rest.starts_with(char::is_numeric)
        });
        Some((after.or(text.strip_suffix(code))?, code))
    };
    let coded =
        (text.contains(char::is_alphabetic)).then(|| CURRENCY_CODES.into_iter().find_map(without));
    if let Some((rest, code)) = coded.flatten() {
        *currency = code;
        return rest.trim();
    }
    if signless.len() < text.len() {
        *currency = text.matches(CURRENCY_SIGNS).next().unwrap_or("");
    }
    signless.trim()
}

/// `text` without its group marks and with a decimal point, if its digits are in no groups, in
/// thousands, or in the lakhs and crores of India.
fn plain_digits(text: &str, decimal: char, group: char) -> Option<String> {
    let are_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let power = exponent
        .get(1..)
        .map(|power| power.strip_prefix(['+', '-']).unwrap_or(power));
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let groups = Vec::from_iter(whole.split(|mark| mark == group || GROUP_MARKS.contains(&mark)));
    let is_grouped = match groups[..] {
        [first, ref middle @ .., last] => {
            let is_even = |length| middle.iter().all(|group| group.len() == length);
            let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
            starts_well && last.len() == 3 && (is_even(3) || is_even(2))
        }
        _ => whole.len() + fraction.len() > 0,
    };
    let is_number = is_grouped
        && groups.iter().all(|group| are_digits(group))
        && are_digits(fraction)
        && power.is_none_or(|power| !power.is_empty() && are_digits(power));
    let point = if fraction.is_empty() { "" } else { "." };
    is_number.then(|| format!("{}{point}{fraction}{exponent}", groups.concat()))
}

/// The seconds of `h:mm`, `h:mm:ss` or `h:mm:ss.f`, or of a stopwatch's `m:ss.f`.
fn seconds(cell: &str) -> Option<String> {
    let (sign, unsigned) = cell
        .strip_prefix('-')
        .map_or(("", cell), |rest| ("-", rest));
    let (clock, fraction) = unsigned.split_at(unsigned.find('.').unwrap_or(unsigned.len()));
    let (largest, smaller) = clock.split_once(':')?;
    let value = |digits: &str| {
        digits
            .parse::<u32>()
            .ok()
            .filter(|_| !digits.starts_with('+'))
    };
    let (mut total, mut fields) = (u64::from(value(largest)?), 1);
    for field in smaller.split(':').take(3) {
        let sixtieths = value(field).filter(|&value| value < 60 && field.len() == 2)?;
        (total, fields) = (60 * total + u64::from(sixtieths), fields + 1);
    }
    let is_sound = fields <= 3 && fraction.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    let scale = if fields == 2 && fraction.is_empty() {
        60
    } else {
        1
    };
    is_sound.then(|| format!("{sign}{}{fraction}", total * scale))
}
