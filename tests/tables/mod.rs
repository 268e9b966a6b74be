//! Tables as people save them: each is read as meant, or asked about.

mod asking;
mod layouts;
mod owners;
mod random;
mod scatter;
mod stops;
mod workbooks;

use std::fs::File;

use queenflow::{Format, Labels, Options, Problem, Question, Quotas, Role, Supplies, Text};

use asking::Asking;

const COSTS: [&str; 4] = ["58,15,20,24", "20,58,62,44", "12,15,29,35", "47,38,25,19"];

fn open(name: &str) -> File {
    File::open(format!(
        "{}/tests/tables/files/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// The objective, or the message; and all that a person is told.
fn solve(
    source: impl std::io::Read + Send,
    format: Option<Format>,
    question: &Question,
) -> Result<(String, String), String> {
    let mut text = Text::with_reading(source, &question.reading);
    let format = format.map_or_else(|| Format::detect(&mut text, question), Ok);
    let problem = format.and_then(|format| Problem::read(text, format, question));
    let problem = problem.map_err(|error| error.to_string())?;
    let (answer, mut told) = (problem.solve(&Options::new()).unwrap(), Vec::new());
    answer.write_summary(&mut told, usize::MAX).unwrap();
    Ok((
        answer
            .objective()
            .map(|total| total.to_string())
            .unwrap_or_default(),
        String::from_utf8(told).unwrap(),
    ))
}

fn detected(text: &str) -> Result<(String, String), String> {
    solve(text.as_bytes(), None, &Question::default())
}

fn labelled(header: &str, labels: [&str; 4]) -> String {
    let rows = labels
        .iter()
        .zip(COSTS)
        .map(|(label, costs)| format!("{label},{costs}\n"));
    format!("{header}\n{}", rows.collect::<String>())
}

/// A row of the manifest, with its flags as a question.
fn solve_listed(file: &str, flags: &str) -> Result<(String, String), String> {
    let (mut question, mut format, mut supplies) = (Question::default(), None, None);
    for flag in flags.split(' ').collect::<Vec<_>>().chunks_exact(2) {
        let value = Some(flag[1].to_owned());
        match flag[0] {
            "--labels" => question.reading.labels = Some(Labels::Both),
            "--format" => format = Format::from_name(flag[1]),
            "--encoding" => question.reading.encoding = value,
            "--sheet" => question.reading.sheet = value,
            "--source" => question.sources.extend(value),
            "--sink" => question.sinks.extend(value),
            "--supplies" => supplies = value,
            _ => {
                for (name, header) in flag[1].split(',').filter_map(|it| it.split_once('=')) {
                    let role = Role::ALL.iter().find(|role| role.to_string() == name);
                    question
                        .reading
                        .columns
                        .push((*role.unwrap(), header.into()));
                }
            }
        }
    }
    if let Some(name) = supplies {
        let text = Text::with_reading(open(&name), &question.reading);
        let supplies = Supplies::read(text, &question.reading);
        question.supplies = Some(supplies.map_err(|error| error.to_string())?);
    }
    solve(open(file), format, &question)
}

#[test]
fn each_file_of_the_manifest_has_its_answer_or_is_asked_about() {
    let manifest = std::io::read_to_string(open("manifest.tsv")).unwrap();
    for line in manifest.lines().skip(1) {
        let [file, flags, objective, _, may_ask, says] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{line}");
        };
        let is_said = |told: &str| says == "-" || says.split('|').any(|word| told.contains(word));
        match solve_listed(file, flags) {
            Ok((found, told)) => assert!(found == objective && is_said(&told), "{line}: {told}"),
            Err(cause) if objective == "refused" => assert!(is_said(&cause), "{line}: {cause}"),
            Err(cause) => assert!(
                may_ask != "-" && (cause.contains("::") || is_said(&cause)),
                "{line}: {cause}"
            ),
        }
    }
}

#[test]
fn what_programs_write_simply_opens() {
    let names = ["Ann", "Bo", "Cy", "Di"];
    let printed = "         Till 1  Stock  Van  Oven\nAnn Lee      58     15   20    24\nBo           20     58   62    44\nCy           12     15   29    35\nDi           47     38   25    19\n";
    for (text, told) in [
        (
            labelled(",0,1,2,3", ["3", "7", "4", "9"]),
            "labels on both sides",
        ),
        (
            labelled(" ,0,1,2,3", names).replace(',', "  "),
            "labels on both sides",
        ),
        (
            format!("0,1,2,3\n{}", COSTS.join("\n")),
            "labels on the columns",
        ),
        (
            format!("4\n{}", COSTS.join(" ").replace(',', " ")),
            "wrapped",
        ),
        (printed.into(), "Ann Lee"),
        (
            labelled("\"a\",\"b\",\"c\",\"d\"", ["\"A\\\"x\"", "B", "C", "D"]).replace(',', " "),
            "A\"x",
        ),
        (labelled(",a,b,c,d", names).replace("58", "NA"), "4 × 4"),
        (
            labelled("Exported,2024,,,\n,a,b,c,d", names),
            "left out: line 1",
        ),
        (
            labelled(",a,b,c,d", names) + "Итого,137,126,136,122\n",
            "left out: totals \"Итого\"",
        ),
        (
            labelled(",a,b,c,d", names) + ",,,,\nBest,74,,,\n",
            "left out: note \"Best\"",
        ),
    ] {
        let (objective, summary) = detected(&text).unwrap();
        assert!(
            objective == "74" && summary.contains(told),
            "{text}\n{summary}"
        );
    }
    for empty in ["[]", "\"\"\n", ",a,b\n"] {
        assert_eq!(detected(empty).unwrap().0, "0", "{empty}");
    }
}

#[test]
fn two_plausible_readings_are_asked_about_and_other_kinds_are_named() {
    for (text, cause) in [
        (
            labelled("Pfleger,Till,Stock,Van,Oven", ["12", "5", "9", "31"]),
            "`Labels::Both`",
        ),
        ("0 1 5\n0 2 7\n1 2 4\n2 3 9\n".into(), "`Format::Edges`"),
        ("a b 1\na c 2\nb c 3\n".into(), "`Format::Pairs`"),
        (
            ",Bath,Ely,Angebot\nP,4,8,30\nQ,5,3,20\nBedarf,25,25,\n".into(),
            "`Format::Transport`",
        ),
        ("Ann,Till,Van\nBo,Van,Till\n".into(), "`Format::Choices`"),
        (
            "%%MatrixMarket matrix array real general\n".into(),
            "Matrix Market",
        ),
        (
            "type octile\nheight 1\nwidth 1\nmap\n.\n".into(),
            "MovingAI",
        ),
    ] {
        let error = detected(&text).unwrap_err();
        assert!(error.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn choices_cost_their_rank_under_any_header() {
    let mut question = Question::default();
    question.quotas = Some(
        Quotas::read(
            Text::new(&b"project,places\nTill,1\nVan,2\n"[..]),
            &queenflow::Reading::default(),
        )
        .unwrap(),
    );
    for header in [
        "",
        "student,1,2\n",
        "Schüler,Wunsch 1,Wunsch 2\n",
        "Wishes 2024\n\nname,1st,2nd\n",
    ] {
        let text = format!("{header}Ann,Till,Van\nBo,Till,Van\nCy,Van\n");
        let solved = solve(text.as_bytes(), Some(Format::Choices), &question);
        assert_eq!(solved.unwrap().0, "4", "{header}");
    }
}

#[test]
fn a_row_of_totals_does_not_hide_the_demands() {
    let table = ",Bath,Ely,Supply\nP,4,8,30\nQ,5,3,20\nDemand,25,25,\nTotal,34,36,50\n";
    assert_eq!(detected(table).unwrap().0, "200");
    let vague = table
        .replace("Supply", "Available")
        .replace("Demand", "Required");
    assert_eq!(detected(&vague).unwrap().0, "200");
}

#[test]
fn one_margin_or_margins_out_of_place_are_never_solved_as_something_else() {
    let supplies = ",Bath,Ely,Supply\nLeeds,4,8,40\nHull,9,3,25\nYork,4,6,10\n";
    Asking::new(supplies).stops("could hold amounts", &["7"]);
    let demands = ",Bath,Ely,Rye\nLeeds,4,8,5\nHull,9,3,7\nDemand,5,7,12\n";
    Asking::new(demands).stops("could hold amounts", &["7"]);
    for table in [
        ",Supply,Bath,Ely\nDemand,,35,30\nLeeds,40,4,8\nHull,25,9,3\n",
        ",Available,Ely,Bath\nLeeds,40,8,4\nHull,25,3,9\nRequired,,30,35\n",
    ] {
        Asking::new(table).gives("255");
        Asking::new(table).with("format", "transport").gives("255");
    }
}

#[test]
fn a_matrix_with_an_empty_last_corner_is_not_asked_about() {
    for (text, objective) in [
        (
            ",Till,Shop,Supply room\nAnn,4,8,5\nBob,9,3,7\nCy,5,7,\n",
            "13",
        ),
        (",Xa,Yb,Zc\nAnn,-1,-1,7\nBob,8,-1,1\nCy,9,4,\n", "4"),
    ] {
        assert_eq!(detected(text).unwrap().0, objective, "{text}");
    }
}

#[test]
fn a_grid_of_ranks_is_no_list_of_choices_and_pairs_may_have_any_header() {
    let read = |text: &str, format| solve(text.as_bytes(), Some(format), &Question::default());
    let ranks = "Student,Robots,Maps,Music\nS1,1,2,3\nS2,1,3,2\nS3,2,1,3\n";
    assert!(
        read(ranks, Format::Choices)
            .unwrap_err()
            .contains("`Format::Matrix`")
    );
    assert_eq!(
        read("p,j,c\nA,X,1\nB,Y,1\nB,X,9\n", Format::Pairs)
            .unwrap()
            .0,
        "2"
    );
}

#[test]
fn a_short_column_is_no_wrapped_matrix() {
    let column = "2\ninf\ninf\n7\ninf\n".as_bytes();
    let (objective, _) = solve(column, Some(Format::Matrix), &Question::default()).unwrap();
    assert_eq!(objective, "2");
}
