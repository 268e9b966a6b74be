//! What could change the answer stops the run, and a remedy leads to each reading.

use super::asking::Asking;

const LANES: &str = "from,to,capacity,cost\nLeeds,Derby,5,1\nDerby,Bath,5,2\nLeeds,Bath,9,7\n";
const AMOUNTS: &str = "node,supply\nLeeds,6\nBath,-6\n";
const STAFF: &str = ",Till,Van\nAnn,4,9\nBob,7,3\n";
const WISHES: &str = "name,choice 1,choice 2\nAnn,Till,Van\nBo,Till,Van\nCy,Van,Till\n";

fn lanes(text: &str) -> Asking {
    Asking::new(text).with("supplies", AMOUNTS)
}

fn wishes(text: &str) -> Asking {
    Asking::new(text).with("quotas", "project,places\nTill,1\nVan,2\n")
}

#[test]
fn names_that_look_alike_are_one_or_two() {
    lanes(LANES).gives("22");
    for twin in ["DERBY", "Der by", "Derby."] {
        lanes(&LANES.replacen("Derby", twin, 1)).stops("one name or two", &["22", "42"]);
    }
    lanes(&LANES.replacen("Derby", "7", 1).replace("Derby", "07.0"))
        .stops("one name or two", &["22", "42"]);
    let shouted = Asking::new(LANES).with("supplies", &AMOUNTS.replace("Bath", "BATH"));
    shouted.stops("did you mean \"Bath\"", &["22"]);
}

#[test]
fn gains_need_a_direction() {
    let pairs = "worker,job,profit\nAnn,Till,4\nAnn,Van,9\nBob,Till,7\nBob,Van,3\n";
    for text in [
        pairs.into(),
        format!("Scores\n{STAFF}"),
        format!("Profit{STAFF}"),
    ] {
        Asking::new(&text).stops("the most or the least", &["16", "7"]);
    }
    (Asking::new(pairs).with("minimize", "").with("maximize", "")).stops("opposites", &[]);
}

#[test]
fn a_column_of_numbers_has_a_role_or_shows_that_it_needs_none() {
    let with = |title: &str| {
        let cells = [title, "3", "3", "5"];
        String::from_iter(
            LANES
                .lines()
                .zip(cells)
                .map(|(line, cell)| format!("{line},{cell}\n")),
        )
    };
    lanes(&with("Lane ID")).gives("22");
    lanes(&with("distance")).stops("could be the cost", &["22", "30"]);
    lanes(&with("tariff")).stops("\"tariff\"", &["22", "30"]);
    lanes(&LANES.replace("cost", "tariff")).stops("\"tariff\"", &["22"]);
    lanes(&LANES.replace("capacity", "capcity")).stops("\"capcity\"", &["22", "18"]);
    let unheaded = LANES.replace("from,to,capacity,cost", "i,j,u_ij,c_ij");
    lanes(&unheaded).stops("capacities or costs", &["22"]);
    lanes(&unheaded)
        .with("columns", "capacity=u_ij,cost=c_ij")
        .gives("22");
    let weights = Asking::new("source,target,weight\ns,a,3\na,t,2\n").with("source", "s");
    weights
        .with("sink", "t")
        .stops("capacities or costs", &["2", "5"]);
}

#[test]
fn numbers_are_in_one_currency_and_one_unit() {
    let costs = |costs: [&str; 3]| {
        let rows = ["Leeds,Derby,5", "Derby,Bath,5", "Leeds,Bath,9"]
            .iter()
            .zip(costs);
        lanes(&rows.fold(
            "from,to,capacity,cost\n".into(),
            |text: String, (arc, cost)| format!("{text}{arc},{cost}\n"),
        ))
    };
    for same in [
        ["$1", "$2", "7"],
        ["1 hour", "2 hours", "7 hours"],
        ["1 EUR/t", "2 EUR/t", "7 EUR/t"],
    ] {
        costs(same).gives("22");
    }
    costs(["0:01", "0:02", "0:07:00"]).gives("1320");
    for mixed in [
        ["$1", "€2", "$7"],
        ["1 km", "2 mi", "7 km"],
        ["1 USD", "2 EUR", "7 USD"],
        ["1:30", "2", "7"],
    ] {
        costs(mixed).stops("write all in one", &[]);
    }
    let column = "from,to,cost,currency\nLeeds,Derby,1,USD\nDerby,Bath,2,EUR\n";
    lanes(column).stops("write all in one", &["18"]);
    lanes(&LANES.replacen('\n', "\n,,t,EUR/t\n", 1)).gives("22");
    lanes(&LANES.replace(",7", ",\"1,007\"")).stops("two ways", &["1022", "6.042"]);
}

#[test]
fn rows_that_may_be_switched_off_or_totals_are_asked_about() {
    for mark in ["# ", "#"] {
        let commented = LANES.replace("\nDerby", &format!("\n{mark}Derby"));
        lanes(&commented).stops("commented out", &["22", "42"]);
    }
    Asking::new(format!("{STAFF}# Cy,1,9\n")).stops("commented out", &["7", "4"]);
    Asking::new(format!("{STAFF}Subtotal,11,12\nCy,1,9\n")).stops("totals or costs", &["4"]);
    Asking::new(",X,Y,Z\nShell,5,1,3\nTotal,4,1,6\nBP,7,8,1\n").stops("totals or costs", &["6"]);
    Asking::new(",X,Y,Sum\nA,4,1,0\nB,2,9,0\n").stops("not the sums", &["3", "1"]);
    Asking::new(",A,B\nAnn,9,2,1\nBob,3,7,9\n").stops("has no label", &["5", "4"]);
    lanes(&format!("{LANES}Total,Total,19,-10\n")).stops("totals", &["22"]);
    lanes(&LANES.replace(",9,", ",-1,")).stops("no limit or no arc", &[]);
}

#[test]
fn a_plan_or_amounts_that_touch_the_costs_are_not_read_as_costs() {
    for (text, cause, objectives) in [
        (
            format!("{STAFF}Ann,1,0\nBob,0,1\n"),
            "all labels anew",
            &["7"][..],
        ),
        (format!("{STAFF}Min,4,3\n"), "other than costs", &["7"]),
        (
            ",I,II,Luku\nAnn,4,9,1\nBob,7,3,1\nLuku,1,1,\n".into(),
            "could hold demands",
            &["7"],
        ),
        (
            "30,20,\n10,15,25\n4,8,5\n9,3,7\n".into(),
            "supplies and demands",
            &["220"],
        ),
        (
            "Cost,A,B,,Trucks,7\nAnn,6,7,,,\nBob,2,9,,,\nCy,2,3,,,\n".into(),
            "stands apart",
            &["5"],
        ),
    ] {
        Asking::new(text).stops(cause, objectives);
    }
    Asking::new(format!("{STAFF}Ann,4,9\nBob,7,3\n")).gives("7");
    Asking::new("costs = np.array([[4, 9],\n [7, 3]])\n").gives("7");
}

#[test]
fn amounts_have_a_clear_sign_and_both_sides() {
    let with = |tables: &[&str]| {
        tables.iter().fold(Asking::new(LANES), |asking, table| {
            asking.with("supplies", table)
        })
    };
    with(&["node,supply\nLeeds,6\n", "node,demand\nBath,-6\n"])
        .stops("every demand is negative", &["22"]);
    with(&["node,Supply/Demand\nLeeds,-6\nBath,6\n"]).stops("which sign", &["22"]);
    with(&["plant,capacity\nLeeds,6\n", "shop,demand\nBath,6\n"]).stops("has no supply", &["22"]);
    with(&["node,supply\nLeeds,6\nBath,6\n"]).stops("has no demand", &[]);
    with(&["node,supply,capacity\nLeeds,6,\nBath,-6,2\n"]).stops("no arc leaves Bath", &[]);
    with(&["Supply\nLeeds,6\n\nDemand\nBath,6\n"]).stops("second table", &[]);
    with(&["id,name,supply\n1,Leeds,6\n2,Bath,-6\n"]).gives("22");
    let by_id = LANES.replace("Leeds", "1").replace("Bath", "2");
    Asking::new(by_id)
        .with("supplies", "id,name,supply\n1,Leeds,6\n2,Bath,-6\n")
        .gives("22");
    let rates = Asking::new(STAFF).with("supplies", "node,supply\nAnn,3\nTill,-1\nVan,-2\n");
    rates.stops("no supply is given for Bob", &[]);
    let transposed = "node,supply,demand\nTill,2,\nVan,1,\nAnn,,1\nBob,,2\n";
    Asking::new(STAFF).with("supplies", transposed).gives("14");
}

#[test]
fn a_network_with_nothing_to_send_is_not_solved() {
    Asking::new(LANES).stops("nothing asks for any flow", &["78", "0"]);
    Asking::new("i,j,cost\n0,0,4\n0,1,9\n1,0,7\n1,1,3\n").stops("nothing asks", &["7"]);
    lanes(&LANES.replace(",7", ",-7"))
        .with("two_way", "")
        .stops("to and fro", &[]);
}

#[test]
fn a_form_says_which_columns_are_choices() {
    wishes(WISHES).gives("4");
    let with = |title: &str| {
        let cells = [title, "a", "b", "a"];
        wishes(&String::from_iter(
            WISHES
                .lines()
                .zip(cells)
                .map(|(line, cell)| format!("{cell},{line}\n")),
        ))
    };
    with("First name").gives("4");
    with("Dietary preference").stops("could hold a choice", &["4"]);
    with("Why is choice 1 your first?").stops("could hold a choice", &["4"]);
    wishes("Name,Rank them\nAnn,Till;Van;\nBo,Till;Van;\nCy,Van;Till;\n")
        .stops("in order or in none", &["4"]);
    let grid = "Name,Rank [Till],Rank [Van]\nAnn,1st choice,2nd choice\nBo,1st choice,2nd choice\nCy,2nd choice,1st choice\n";
    wishes(grid).stops("no number", &["4"]);
    wishes(&WISHES.replace("Cy,Van", "Cy,Oven")).stops("\"Oven\"", &[]);
    wishes("name,choice 1,choice 2\n").stops("nobody has answered", &[]);
}

#[test]
fn words_stand_for_costs_in_any_case() {
    let votes = Asking::new("Name,Mon,Tue\nAnn,Yes,maybe\nBob,YES,No\n");
    votes
        .clone()
        .with("values", "yes=0,Maybe=3,No=inf")
        .gives("3");
    votes.stops("no number", &["2"]);
    let pairs = "worker,job,cost\nAnn,Mon,Yes\nAnn,Tue,Maybe\nBob,Mon,Yes\nBob,Tue,No\n";
    Asking::new(pairs)
        .with("values", "Yes=0,Maybe=3,No=inf")
        .gives("3");
    Asking::new(STAFF.replace('3', "-")).stops("is not a number", &["16"]);
}

#[test]
fn a_matrix_may_be_of_arcs() {
    let arcs = ",Leeds,Derby,Bath\nLeeds,,1,7\nDerby,,,2\nBath,,,\n";
    lanes(arcs).stops("a network or a transport table", &["18"]);
    lanes(arcs).with("format", "adjacency").gives("18");
    let zeros = ",Leeds,Derby,Bath\nLeeds,0,1,7\nDerby,0,0,2\nBath,0,0,0\n";
    lanes(zeros)
        .with("format", "adjacency")
        .stops("free, or no arc", &["18"]);
    let bare = Asking::new("0 1 7 0\n0 0 2 0\n0 0 0 9\n0 0 0 0\n")
        .with("source", "0")
        .with("sink", "3");
    bare.with("format", "adjacency")
        .stops("capacities or costs", &["8", "12"]);
    let hub = ",Derby,Bath,Supply\nLeeds,1,7,6\nDerby,,2,0\nDemand,0,6,\n";
    Asking::new(hub).stops("could be a hub", &["18"]);
}

#[test]
fn a_contest_is_held_to_its_counts() {
    let arcs = "1 2 5 1\n2 3 5 2\n1 3 9 7\n";
    let contest = |head: &str| Asking::new(format!("{head}\n{arcs}"));
    contest("3 3 1 3").stops("could count the nodes and arcs", &["78"]);
    contest("3 3")
        .with("source", "1")
        .with("sink", "3")
        .stops("could count", &["78"]);
    contest("4 3 1 4").with("format", "contest").gives("0");
    contest("3 4 1 3")
        .with("format", "contest")
        .stops("announces 4 arcs, and 3 follow", &[]);
    contest("2 3 1 2")
        .with("format", "contest")
        .stops("nodes up to 2", &[]);
}

#[test]
fn ranges_take_the_labels_that_touch_them() {
    let sheet = ",Bath,Ely,,Ely,5\nLeeds,4,8,,Bath,2\nHull,9,3\n\nLeeds,Hull,,6,inf\n4,3,,1,1\n";
    let at = |places: &str| Asking::new(sheet).with("cells", places);
    at("costs=B2:C3").gives("7");
    at("costs=B2:C3,supply=A6:B6,demand=F1:F2").gives("33");
    at("costs=B2:C3,supply=F1:F2,demand=A6:B6").gives("33");
    at("costs=B2:C3,supply=A6:B6,demand=F1:F2,capacities=D5:E6").gives("infeasible");
    at("costs=B2:C2,costs=B3:C3,supply=A6:B6,demand=F1:F2").gives("33");
    at("costs=B2:C3,supply=A6:B6").gives("7");
    for (places, cause) in [
        ("costs=B2:C3,supply=C2:C3", "shares cells"),
        ("costs=H1:H2", "empty"),
        ("costs=nowhere", "no range"),
        ("costs=B2:C3,supply=D5:E6,demand=F1:F2", "needs 2"),
        ("supply=A6:B6", "where the costs"),
        ("costs=B2:C3,rows=A2", "1 labels"),
        ("costs=Plan!B2:C3", "needs a workbook"),
    ] {
        at(places).stops(cause, &[]);
    }
}
