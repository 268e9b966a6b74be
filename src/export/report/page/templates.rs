//! The markup of a page. Everything is escaped but what is marked `Raw`.
//!
//! These are Horrorshow's templates, which build in a third of a second. Askama's take fourteen.

use horrorshow::helper::doctype;
use horrorshow::{Raw, TemplateBuffer, html};

use super::{Block, Page, ShownTable};
use crate::export::report::picture::{Drawing, Figure, Group, Key};
use crate::export::table::Kind;
use crate::problem::{Phrase, Piece};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("tables.js"),
    include_str!("pictures.js"),
    include_str!("search.js"),
    include_str!("steps.js"),
);
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const PICTURE_KEYS: &str = "The picture: + and - zoom, 0 fits, Shift and the arrows pan";
const MOVES: [[&str; 2]; 4] = [
    ["first", "Start"],
    ["back", "← Back"],
    ["next", "Next →"],
    ["last", "Answer"],
];

pub(super) fn document(out: &mut TemplateBuffer<'_>, page: &Page<'_>) {
    out << html! {
        : doctype::HTML;
        html(lang = "en") {
            head {
                meta(charset = "utf-8");
                meta(name = "viewport", content = "width=device-width, initial-scale=1");
                meta(http-equiv = "Content-Security-Policy", content = POLICY);
                title: format_args!("{} · queenflow", page.title);
                style: Raw(STYLE);
            }
            body {
                |out| heading(out, page);
                main {
                    @ for section in &page.sections {
                        section(id = section.anchor) {
                            h2: &section.heading;
                            |out| section.blocks.iter().for_each(|one| block(out, one, page));
                        }
                    }
                }
                footer: concat!("Written by queenflow ", env!("CARGO_PKG_VERSION"), ".");
                script(id = "names", type = "application/json"): Raw(page.names_json());
                script: Raw(SCRIPT);
            }
        }
    };
}

fn heading(out: &mut TemplateBuffer<'_>, page: &Page<'_>) {
    let (class, sign) = match page.status.as_str() {
        "optimal" => ("status good", '✓'),
        _ => ("status bad", '✗'),
    };
    out << html! {
        header {
            p(class = "file"): &page.title;
            h1 {
                span(class = class): format_args!("{sign} {}", page.status);
                : format_args!(" {}", page.verdict);
            }
            @ for fact in &page.facts {
                p: fact;
            }
            nav {
                @ for section in &page.sections {
                    a(href = format_args!("#{}", section.anchor)): &section.heading;
                }
            }
        }
        div(id = "search", role = "search", hidden) {
            input(placeholder = "Find a name", aria-label = "Find a name", spellcheck = "false");
            button: "Clear";
            output;
        }
    };
}

fn block(out: &mut TemplateBuffer<'_>, block: &Block, page: &Page<'_>) {
    out.write_raw("\n");
    match block {
        Block::Subheading(text) => out << html! { h3: text },
        Block::Paragraph(text) => out << html! { p: text },
        Block::Table(shown) => table(out, shown, page),
        Block::Figures(all) => figures(out, all),
        Block::Legend(keys) => legend(out, keys),
        Block::Stepper { frames, ending } => stepper(out, frames, ending),
    }
}

fn stepper(out: &mut TemplateBuffer<'_>, frames: &str, ending: &str) {
    out << html! {
        div(id = "stepper", hidden) {
            div(class = "controls") {
                @ for [name, label] in MOVES {
                    button(data-move = name): label;
                }
                span(class = "note"): "or use the arrow keys";
            }
            p(id = "story", aria-live = "polite"): ending;
            script(type = "application/json"): Raw(frames);
        }
    };
}

fn class_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Text => "text",
        Kind::Number => "number",
        Kind::Bar => "bar",
        Kind::Step => "step",
    }
}

fn table(out: &mut TemplateBuffer<'_>, table: &ShownTable, page: &Page<'_>) {
    let (shown, span) = (table.first_rows.len(), table.headings.len() - 1);
    let is_whole = shown == table.count;
    out << html! {
        div(class = table.class) {
            div(class = "rows", tabindex = "0") {
                table {
                    thead {
                        tr {
                            @ for (kind, heading) in &table.headings {
                                th(class = class_of(*kind)): heading;
                            }
                        }
                    }
                    tbody {
                        @ for row in &table.first_rows {
                            tr {
                                @ for ((kind, _), phrase) in table.headings.iter().zip(row) {
                                    |out| cell(out, *kind, phrase, page);
                                }
                            }
                        }
                    }
                    @ if let Some([rest, total]) = &table.sums {
                        tfoot {
                            tr(class = "rest", hidden? = is_whole && table.omission.is_empty()) {
                                th(colspan = span): "rows not shown";
                                td(class = "number"): rest;
                            }
                            tr(class = "total") {
                                th(colspan = span): "total";
                                td(class = "number"): total;
                            }
                        }
                    }
                }
            }
            p(class = "note extent", hidden? = is_whole): format_args!("The first {shown} of {} rows.", table.count);
            @ if !table.omission.is_empty() {
                p(class = "note omission"): &table.omission;
            }
            script(type = "application/json"): Raw(&table.json);
        }
    };
}

/// `tables.js` writes the same for the rows that it brings in.
fn cell(out: &mut TemplateBuffer<'_>, kind: Kind, phrase: &Phrase, page: &Page<'_>) {
    let piece = |out: &mut TemplateBuffer<'_>, piece: &Piece| match (piece, kind) {
        (Piece::Name(node), _) => out << html! { bdi(data-node = node.index()): &page.names[node] },
        (Piece::Text(percent), Kind::Bar) => {
            out << html! { span(style = format_args!("width:{percent}%")) }
        }
        (Piece::Text(step), Kind::Step) => {
            out << html! { a(href = format_args!("#step-{step}")): step }
        }
        (Piece::Text(text), _) => out << text,
    };
    out << html! {
        td(class = class_of(kind)) {
            |out| phrase.0.iter().for_each(|one| piece(out, one));
        }
    };
}

fn figures(out: &mut TemplateBuffer<'_>, figures: &[Figure]) {
    out << html! {
        div(class = "figures") {
            @ for Figure { is_zoomable, drawings } in figures {
                figure(class? = is_zoomable.then_some("zoomable")) {
                    div(class = "viewport", role = "group", tabindex? = is_zoomable.then_some("0"), aria-label? = is_zoomable.then_some(PICTURE_KEYS)) {
                        |out| drawings.iter().for_each(|one| drawing(out, one));
                    }
                    @ if *is_zoomable {
                        div(class = "tools", hidden) {
                            button(data-zoom = "in", aria-label = "Zoom in"): "+";
                            button(data-zoom = "out", aria-label = "Zoom out"): "−";
                            button(data-zoom = "fit"): "Fit";
                            figcaption: "Drag to pan. Pick a name to see only what concerns it.";
                        }
                    }
                }
            }
        }
    };
}

fn drawing(out: &mut TemplateBuffer<'_>, drawing: &Drawing) {
    let [width, least] = drawing
        .scales
        .map(|scale| format!("{:.0}", drawing.size.x * scale));
    let view = format!("0 0 {:.0} {:.0}", drawing.size.x, drawing.size.y);
    let style = format!("min-width:{least}px;--faint:{:.2}", drawing.opacity);
    out << html! {
        svg(class = drawing.class, role = "img", aria-label = &drawing.description, viewBox = view, width = width, style = style) {
            |out| drawing.groups.iter().for_each(|one| group(out, one));
        }
    };
}

fn group(out: &mut TemplateBuffer<'_>, group: &Group) {
    let nodes: Vec<String> = group
        .nodes
        .iter()
        .map(|node| node.index().to_string())
        .collect();
    let nodes = (!nodes.is_empty()).then(|| nodes.join(" "));
    let style = group.width.map(|width| format!("--width:{width:.1}"));
    out << html! {
        g(class = &group.class, data-nodes? = nodes, data-arc? = group.arc, style? = style) {
            @ if !group.title.is_empty() {
                title: &group.title;
            }
            @ for (class, commands) in &group.paths {
                path(class = *class, d = commands);
            }
            @ for (class, at, line) in &group.texts {
                text(class = *class, x = format_args!("{:.1}", at.x), y = format_args!("{:.1}", at.y)): line;
            }
        }
    };
}

fn legend(out: &mut TemplateBuffer<'_>, keys: &[Key]) {
    out << html! {
        ul(class = "legend") {
            @ for key in keys {
                li(class = key.class) {
                    @ if let Some(sample) = &key.sample {
                        svg(width = "46", height = "22", aria-hidden = "true") {
                            |out| group(out, sample);
                        }
                    }
                    : &key.meaning;
                }
            }
        }
    };
}
