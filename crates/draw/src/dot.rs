//! Writing graphs in Graphviz's language, for those too large for a page.

use std::fmt::{self, Formatter};

use super::svg::escaped;
use super::{EdgeKind, Graph, Item, Look, Target};

const SHADES: [&str; 6] = ["#cde5ff", "#f9ebc0", "#c9ecd7", "#eadafb", "#fcd7e1", "#c2edf0"];
const MARKED: &str = "#d06f00";

/// One `digraph` that shows `graphs` side by side, each under its title.
pub fn dot(graphs: &[Graph]) -> String {
    let text = fmt::from_fn(|f| {
        writeln!(f, "digraph {{")?;
        writeln!(f, "  fontname=monospace\n  node [shape=plain fontname=monospace fontsize=11]")?;
        writeln!(f, "  edge [arrowsize=0.7 fontname=monospace fontsize=9]")?;
        graphs.iter().enumerate().try_for_each(|(index, graph)| cluster(f, index, graph))?;
        writeln!(f, "}}")
    });
    text.to_string()
}

fn cluster(f: &mut Formatter<'_>, number: usize, graph: &Graph) -> fmt::Result {
    writeln!(
        f,
        "  subgraph cluster_{number} {{\n    color=gray label=<{} >",
        escaped(&graph.title)
    )?;
    for (index, item) in graph.items.iter().enumerate() {
        write!(f, "    n{number}_{index} [label=<")?;
        table(f, item)?;
        writeln!(f, ">]")?;
    }
    for (index, shade) in graph.shades.iter().enumerate() {
        let (colour, label) = (SHADES[index % SHADES.len()], escaped(&shade.label));
        write!(
            f,
            r#"    subgraph cluster_{number}_{index} {{ style="rounded,filled" color="{colour}" label=<{label} >"#
        )?;
        shade.members.iter().try_for_each(|member| write!(f, " n{number}_{member}"))?;
        writeln!(f, " }}")?;
    }
    for (user, place, used) in graph.edges() {
        let edge = graph.items[user].operands[place].edge;
        let (style, colour) = match edge.kind {
            EdgeKind::Value => ("solid", "black"),
            EdgeKind::Chain => ("dashed", "blue"),
            EdgeKind::Glue => ("bold", "red"),
        };
        let colour = if edge.marked { MARKED } else { colour };
        write!(
            f,
            r#"    n{number}_{user}:p{place}:s -> n{number}_{used} [style={style} color="{colour}""#
        )?;
        edge.result.iter().try_for_each(|result| write!(f, " headlabel={result}"))?;
        writeln!(f, "]")?;
    }
    writeln!(f, "  }}")
}

fn table(f: &mut Formatter<'_>, item: &Item) -> fmt::Result {
    let colour = if item.marked { MARKED } else { "gray50" };
    let fill = if item.look == Look::Machine { "#e3f4f1" } else { "white" };
    write!(
        f,
        r#"<table border="0" cellborder="1" cellspacing="0" cellpadding="3" color="{colour}" bgcolor="{fill}">"#
    )?;
    let (tag, text, aside) = (escaped(&item.tag), escaped(&item.text), escaped(&item.aside));
    write!(f, r#"<tr><td colspan="{}">{tag} <b>{text} </b>{aside}"#, item.operands.len().max(1))?;
    item.notes.iter().try_for_each(|note| write!(f, "<br/>{}", escaped(note)))?;
    f.write_str("</td></tr>")?;
    if !item.operands.is_empty() {
        f.write_str("<tr>")?;
        for (place, operand) in item.operands.iter().enumerate() {
            match &operand.target {
                Target::Item(_) => write!(f, r#"<td port="p{place}"> </td>"#)?,
                Target::Inline(text) => write!(f, "<td>{}</td>", escaped(text))?,
            }
        }
        f.write_str("</tr>")?;
    }
    f.write_str("</table>")
}
