//! A selection as pictures: the block with each pattern's nodes shaded, and the block that results.

use std::path::Path;

use isel::Workspace;
use isel::workspace::{
    Detail, NodeDecision, SelectInput, SelectedBy, Selection, WhyQuestion, find_node, read_graphs,
};
use isel_draw::Picture;
use isel_html::Language;
use isel_source::{SourceMap, Style};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::command;
use crate::messages::{Messages, output_html};

#[derive(Deserialize)]
pub struct Question {
    /// The TableGen file. With none, the dump is only drawn.
    main: Option<String>,
    dump: String,
    flags: String,
    /// The position of the block in the dump.
    block: usize,
    /// How many decisions to show; all of them, if none is given.
    steps: Option<usize>,
    /// The node to explain.
    node: Option<String>,
}

pub fn show(
    workspace: &Workspace,
    question: &Question,
    messages: &mut Messages,
) -> Result<Value, String> {
    let dump = Path::new(&question.dump);
    let text = workspace.sources().read(dump).map_err(|error| error.to_string())?;
    let graphs = read_graphs(dump, &text);
    messages.add_all(&graphs);
    let Some(dags) = graphs.value else { return Ok(json!({})) };
    let block = question.block.min(dags.len() - 1);
    let dag = &dags[block];
    let names: Vec<_> = dags.iter().map(|dag| dag.name.as_str()).collect();
    let mut answer = json!({ "blocks": names, "block": block });
    let Some(main) = &question.main else {
        answer["before"] = svg(&Picture::of(dag)).into();
        return Ok(answer);
    };

    // A block with a name of its own is selected alone, so that the others add no messages.
    let is_alone =
        !dag.name.is_empty() && names.iter().filter(|&&name| name == dag.name).count() == 1;
    let mut input =
        SelectInput::from_flags(main, &question.dump, &command::words(&question.flags)?)?;
    input.function = is_alone.then(|| dag.name.clone());
    let position = if is_alone { 0 } else { block };

    let whole = workspace.select(&input, Detail::default());
    messages.add_all(&whole);
    let Some(selection) = &whole.value else { return Ok(answer) };
    let selected = &selection.blocks[position];
    let decisions = selected.decisions.iter().map(|it| decision(selection, it, &whole.map));
    answer["decisions"] = decisions.collect();
    answer["instructions"] = json!(selected.instructions);

    let steps = question.steps.filter(|&steps| steps < selected.decisions.len());
    answer["after"] = match steps {
        None => svg(&Picture::of(&selected.after)).into(),
        Some(steps) => {
            let earlier: usize =
                selection.blocks[..position].iter().map(|it| it.decisions.len()).sum();
            let part = workspace
                .select(&input, Detail { steps: Some(earlier + steps), ..Detail::default() });
            messages.add_all(&part);
            part.value.map(|part| svg(&Picture::of(&part.blocks[position].after))).into()
        }
    };

    let chosen = question.node.as_deref().and_then(|name| find_node(&selected.before, name));
    let before = selected.shade(Picture::of(&selected.before), steps.unwrap_or(usize::MAX));
    answer["before"] = svg(&before.mark(chosen.as_slice())).into();
    if chosen.is_some() {
        let why = workspace
            .why(&input, &WhyQuestion { node: question.node.clone(), ..Default::default() });
        messages.add_all(&why);
        let text = why.value.map(|it| it.render(&why.map, Style::Plain)).unwrap_or_default();
        answer["whyHtml"] = output_html(Language::Dump, &text).into();
    }
    Ok(answer)
}

fn decision(selection: &Selection, decision: &NodeDecision, map: &SourceMap) -> Value {
    let mut json = json!({
        "node": decision.name,
        "opcode": decision.instruction,
        "decided": decision.undecided.is_none(),
        "covers": decision.covers.iter().map(|it| &*it.name).collect::<Value>(),
    });
    if let Some(place) =
        selection.pattern_of(decision).and_then(|it| map.location(it.record().span()))
    {
        json["pattern"] = place.short().into();
    }
    if let Some(undecided) = &decision.undecided {
        json["needs"] = json!(undecided.needs);
        json["otherwise"] = json!(undecided.otherwise);
    }
    if decision.by == SelectedBy::Cxx {
        let lines = isel::trail_lines(&decision.trail, map).into_iter();
        json["cxx"] = lines.map(|(place, text)| json!({ "place": place, "text": text })).collect();
    }
    if matches!(decision.by, SelectedBy::Custom(_)) {
        json["custom"] = true.into();
    }
    if !decision.unknown_operands.is_empty() {
        json["unknown_operands"] = json!(decision.unknown_operands);
    }
    json
}

/// The drawing, or why there is none.
fn svg(picture: &Picture<'_>) -> String {
    picture.graph().svg().unwrap_or_else(|error| isel_html::span("no-drawing", &error.message))
}
