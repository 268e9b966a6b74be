//! The geometry and the size of DOT and of the report.

use fastrand::Rng;

use crate::support::run;

/// A feasible network with cycles, in which five supplies feed five demands.
fn network(nodes: usize, arcs: usize) -> String {
    let mut random = Rng::with_seed(arcs as u64);
    let mut file = format!("p min {nodes} {arcs}\n");
    for end in 1..=5 {
        file += &format!("n {end} 9\nn {} -9\n", nodes + 1 - end);
    }
    for arc in 0..arcs {
        let [tail, head] = [(); 2].map(|()| random.usize(1..=nodes));
        file += &match arc {
            ..5 => format!("a {} {} 0 9 99\n", arc + 1, nodes - arc),
            _ => format!(
                "a {tail} {head} 0 {} {}\n",
                random.u8(1..6),
                random.i8(-1..20)
            ),
        };
    }
    file
}

fn attribute<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split_once(&format!(" {name}"))?
        .1
        .split(['"', ' '])
        .find(|word| !["", "="].contains(word))
}

/// The centre and the size of each node and each label in DOT that has their places.
fn boxes(dot: &str) -> Vec<[f64; 4]> {
    let found = |line: &str| {
        let (centre, size) = match attribute(line, "lp=") {
            Some(centre) => {
                let label = line.split('"').nth(1)?;
                (centre, [5.0 * label.len() as f64, 12.0])
            }
            None => {
                let points = |name| Some(72.0 * attribute(line, name)?.parse::<f64>().ok()?);
                (
                    attribute(line, "pos=")?,
                    [points("width=")?, points("height=")?],
                )
            }
        };
        let (x, y) = centre.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?, size[0], size[1]])
    };
    dot.lines().filter_map(found).collect()
}

#[test]
fn nothing_collides_and_no_picture_is_a_strip() {
    for (nodes, arcs) in [(16, 50), (60, 300)] {
        for flags in [&["dot"][..], &["dot", "--step", "3"]] {
            let dot = run(flags, network(nodes, arcs)).answer();
            let boxes = boxes(&dot);
            assert!(boxes.len() > nodes && dot.matches("capacity=").count() >= arcs);
            for (place, one) in boxes.iter().enumerate() {
                for other in &boxes[..place] {
                    let is_apart = |axis: usize| {
                        2.0 * (one[axis] - other[axis]).abs() >= one[axis + 2] + other[axis + 2]
                    };
                    assert!(is_apart(0) || is_apart(1), "{one:?} meets {other:?}");
                }
                assert!(one[1] < 2000.0, "the picture is {} points high", one[1]);
            }
        }
    }
}

#[test]
fn the_legend_names_what_is_drawn_and_adds_no_node() {
    let dot = crate::inspection::shipping(&["dot"]).answer();
    for words in ["carries flow", "full", "unused", "flow/capacity @ cost"] {
        assert!(dot.contains(words), "no {words} in {dot}");
    }
    assert_eq!(dot.matches("[ label =").count(), 5 + 6);
}

#[test]
fn a_page_keeps_names_as_text() {
    let file = "from,to,capacity,cost\ns,</script><img src=x>,1,1\n</script><img src=x>,\"a\"\" onload=\"\"x\",1,1\n";
    let page = run(
        &["report", "--source", "s", "--sink", "a\" onload=\"x"],
        file,
    )
    .answer();
    assert!(page.contains("&lt;/script&gt;&lt;img src=x&gt;"));
    assert!(!page.contains("<img") && !page.contains("a\" onload"));
}

#[test]
fn a_large_page_is_small_and_says_what_it_leaves_out() {
    let name = |node: usize| format!("{}{node}", "<&>".repeat(40));
    let arcs: String = (0..1200)
        .map(|arc| format!("s,{0},{1},1\n{0},t,inf,1\n", name(arc), arc + 1))
        .collect();
    let flags = ["report", "--source", "s", "--sink", "t"];
    let page = run(&flags, format!("from,to,capacity,cost\n{arcs}")).answer();
    assert!(page.len() < 5_000_000, "{} bytes", page.len());
    for words in ["too many to draw", "of 2400 rows", "1200/1200 @ 1"] {
        assert!(page.contains(words), "no {words}");
    }
}

#[test]
fn every_hard_case_has_a_page_and_a_picture() {
    let cases =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/problems/cases")).unwrap();
    for path in cases.map(|entry| entry.unwrap().path()) {
        let path = path.to_str().unwrap();
        let status = run(&["solve", path], "").status;
        for command in ["report", "dot"] {
            let out = run(&[command, path], "").exits(status).out;
            assert!(
                !out.contains("NaN") && out.is_empty() == (status == 2),
                "{command} {path}"
            );
        }
    }
}
