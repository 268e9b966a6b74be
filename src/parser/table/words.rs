//! The words by which a file says what its cells hold. Lists of them are in lower case, with
//! blanks between them.

/// Who is assigned, and to what.
pub(super) const PEOPLE: &str =
    "row worker agent employee person staff driver student team reviewer";
pub(super) const JOBS: &str = "column col job task machine project paper shift route";
/// What heads amounts that are supplied, and amounts that are demanded.
pub(super) const AMOUNTS: [&str; 2] = [
    "supply supplies available availability capacity stock inventory production",
    "demand demands required requirement requirements needed need needs orders",
];
/// The same in other words and languages. They are ground for a doubt, never for a reading.
const LIKELY_AMOUNTS: [&str; 2] = [
    "capacities cap output places seats slots spots quota limit max maximum ai si oferta ofertas \
     offre offerta angebot vorrat kapazität capacidad capacidade capacité capacità disponibilidad \
     disponibilidade disponibilité disponible aanbod podaż arz kapasite kapasitas penawaran \
     persediaan запас запасы предложение 供应量 产量 供給 공급",
    "order dem bj dj demanda demandas demande domanda nachfrage bedarf procura besoin besoins \
     requerimiento vraag popyt talep permintaan kebutuhan спрос потребность потребности 需求量 销量 需要 수요",
];
pub(super) const COSTS: &str = "cost costs price prices rate rates tariff tariffs distance distances \
    time times freight miles km hours minutes costo costos custo custos coût coûts kosten biaya";
/// What is sought to be large.
const GAINS: &str = "profit profits score scores revenue revenues benefit benefits gain gains utility \
    rating ratings payoff earnings satisfaction maximize maximise";
/// What heads a column that can have no part in a problem.
const ASIDES: &str = "id ids index no nr number code key unnamed name label description note notes \
    remark remarks comment comments timestamp date year email phone zip postcode lat latitude lon \
    lng long longitude";
/// What a number beside a table may be called, and change nothing.
const FACTS: &str = "exported created printed updated generated date stand version year week page \
    report table problem example exercise instance best optimal optimum objective result answer \
    solution total";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";
pub(super) const CHOICES: &str = "choice choices preference preferences pref wish wishes";

/// The words of a header in lower case, without a unit in brackets. `unitCost` has two.
pub(super) fn words(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for mark in header.chars().take_while(|mark| !"([".contains(*mark)) {
        if mark.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if mark.is_alphanumeric() { mark } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

pub(super) fn is_among(word: &str, known: &str) -> bool {
    known.contains(word) && known.split(' ').any(|own| own == word)
}

pub(super) fn has_word(header: &str, known: &str) -> bool {
    words(header).iter().any(|word| is_among(word, known))
}

/// Whether `header` names a kind of thing, as "Worker ID" does, and not one of them.
pub(super) fn is_noun(header: &str, nouns: &str) -> bool {
    matches!(&words(header)[..], [noun, rest @ ..] if is_among(noun.trim_end_matches('s'), nouns)
        && rest.iter().all(|word| is_among(word, "id name number")))
}

/// Whether two labels are of one series: single letters, or the same word with a number.
pub(super) fn are_alike(first: &str, second: &str) -> bool {
    let [stem, other] = [first, second].map(|label| label.trim_end_matches(char::is_numeric));
    let is_letter = |label: &str| label.len() == 1 && label.contains(char::is_alphabetic);
    is_letter(first) && is_letter(second) || stem == other && ![first, second, ""].contains(&stem)
}

/// Whether a cell heads a row or column of sums or means.
pub(crate) fn is_total(cell: &str) -> bool {
    let known = "total totals grandtotal subtotal sum average mean";
    is_among(&words(cell).concat(), known)
}

/// As "North total" does.
pub(super) fn speaks_of_totals(label: &str) -> bool {
    // Most names are spared the splitting.
    (label.contains("otal") || label.contains("OTAL")) && has_word(label, "total totals subtotal")
}

/// Such as "Supply", "Plant capacity" or "Demand in tons", but not "Supply room".
pub(super) fn heads_amounts(label: &str) -> bool {
    let is_amount =
        |word: &String| AMOUNTS.iter().any(|known| is_among(word, known)) || word == "quota";
    let units = "units tons tonnes kg amount quantity qty total limit max";
    let words = words(label);
    let is_compound = matches!(&words[..], [_, last] if !is_amount(last) && !is_among(last, units));
    !is_compound && words.iter().any(is_amount)
}

/// Whether `label` could head supplies, and whether it could head demands.
pub(super) fn may_head_amounts(label: &str) -> [bool; 2] {
    let words = words(label);
    let is_known = |side: usize, word: &str| {
        is_among(word, AMOUNTS[side]) || is_among(word, LIKELY_AMOUNTS[side])
    };
    [0, 1].map(|side| words.iter().any(|word| is_known(side, word)))
}

/// Whether a column of a side table under `header` could hold the `amount` that the problem lacks.
pub(crate) fn may_stand_for(amount: &str, header: &str) -> bool {
    let is_vague = has_word(header, "amount quantity qty value balance");
    !has_word(header, amount)
        && (is_vague || may_head_amounts(header)[usize::from(amount == "demand")])
}

pub(super) fn speaks_of_gains(text: &str) -> bool {
    has_word(text, GAINS)
}

/// Such as "Lane ID" or "Notes", but not "Number of trucks".
pub(super) fn shows_no_part(header: &str) -> bool {
    let words = words(header);
    header == "#"
        || words.last().is_some_and(|last| is_among(last, ASIDES))
        || header.starts_with("Unnamed: ")
}

/// Whether the `cells` of a line beside a table are such as "Exported, 2024" or "Best, 74".
pub(super) fn is_fact(cells: &[&str]) -> bool {
    let is_year = |cell: &&str| matches!(cell.parse(), Ok(1900..=2100));
    let numbers = Vec::from_iter(
        cells
            .iter()
            .filter(|cell| super::CellKind::of(cell).is_numeric()),
    );
    let is_named = cells.iter().any(|cell| has_word(cell, FACTS));
    let is_brief = numbers.len() < cells.len() && 2 * numbers.len() <= cells.len();
    is_brief && (is_named || numbers.into_iter().all(is_year))
}

/// The place that an ordinal such as "Second" or "2nd" in `text` names.
pub(super) fn ordinal(text: &str) -> Option<usize> {
    words(text).iter().find_map(|word| {
        let digits = ["st", "nd", "rd", "th"]
            .iter()
            .find_map(|ending| word.strip_suffix(ending));
        let spelled = ORDINALS.split(' ').position(|known| known == word);
        spelled
            .map(|place| place + 1)
            .or(digits.and_then(|digits| digits.parse().ok()))
    })
}

/// The rank that "Choice 2" or "Second choice" states.
pub(super) fn rank_of(text: &str) -> Option<usize> {
    let mut numbers = text.split(|mark: char| !mark.is_ascii_digit());
    ordinal(text).or_else(|| numbers.find_map(|number| number.parse().ok()))
}

/// What people type for a pair that cannot be.
pub(super) fn is_mark(cell: &str) -> bool {
    ["x", "X", "M", "×", "*", "--", "---"].contains(&cell)
}
