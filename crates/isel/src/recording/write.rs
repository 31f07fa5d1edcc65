//! Writes the comments.

use std::fmt::{self, Display, Formatter};

use super::{Changes, CompiledBlock, CompiledFunction};

/// One comment, unless there is nothing to say.
fn line(f: &mut Formatter<'_>, key: &str, value: &str) -> fmt::Result {
    // A name in IR may hold a line break, which would end the comment.
    if value.is_empty() {
        Ok(())
    } else {
        writeln!(f, "; {key}: {}", value.replace(['\n', '\r'], " "))
    }
}

fn changes(changes: &Changes) -> String {
    let each = changes.iter().map(|(opcode, count)| format!("{count:+} {opcode}"));
    each.collect::<Vec<_>>().join(" ")
}

impl Display for CompiledFunction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        line(f, "compiler", &format!("function '{}'", self.name))?;
        if let Some(facts) = &self.facts {
            let or_default = |value: &Option<String>| value.clone().unwrap_or("default".into());
            let attributes = facts.attributes.iter().map(|(name, value)| match value.is_empty() {
                true if !name.contains([' ', '-']) => name.clone(),
                true => format!("\"{name}\""),
                false => format!("\"{name}\"=\"{value}\""),
            });
            line(f, "triple", &or_default(&facts.triple))?;
            line(f, "cpu", &or_default(&facts.cpu))?;
            line(f, "features", &facts.features.join(","))?;
            if let Some((cpu, features)) = &facts.machine {
                line(
                    f,
                    "machine",
                    format!("{} {}", or_default(cpu), features.join(",")).trim_end(),
                )?;
            }
            line(f, "opt-level", &facts.opt_level.map(|it| it.to_string()).unwrap_or_default())?;
            line(f, "attributes", &attributes.collect::<Vec<_>>().join(" "))?;
            line(f, "declared", facts.declaration.as_deref().unwrap_or_default())?;
            line(f, "code-model", &or_default(&facts.code_model))?;
            line(f, "relocation-model", &or_default(&facts.relocation_model))?;
            line(f, "fp-contract", if facts.fuses_floats { "fast" } else { "" })?;
        }
        for (name, bytes) in &self.surroundings.global_alignments {
            line(f, "alignment", &format!("{name} {bytes}"))?;
        }
        for (index, bytes) in &self.surroundings.slot_alignments {
            line(f, "alignment", &format!("fi#{index} {bytes}"))?;
        }
        for (name, words) in &self.surroundings.globals {
            line(f, "global", &format!("{name} = {words}"))?;
        }
        if let Some(frame) = &self.surroundings.frame {
            let slots = frame.iter().map(|(index, slot)| {
                let size = slot.size.map_or("variable".into(), |it| it.to_string());
                let stack =
                    if slot.stack == 0 { String::new() } else { format!("/{}", slot.stack) };
                format!("fi#{index}={size}{stack}")
            });
            line(
                f,
                "frame",
                &slots.reduce(|all, next| all + " " + &next).unwrap_or("empty".into()),
            )?;
        }
        let classes = self
            .surroundings
            .classes
            .iter()
            .map(|(register, class)| format!("%{register}:{class}"));
        line(f, "registers", &classes.collect::<Vec<_>>().join(" "))?;
        if let Some(values) = &self.surroundings.values {
            let each = values.iter().map(|(name, words)| format!("{name}={words}"));
            line(
                f,
                "values",
                &each.reduce(|all, next| all + " " + &next).unwrap_or("plain".into()),
            )?;
        }
        line(f, "selector", &self.selector.map(|it| format!("{it:?}")).unwrap_or_default())?;
        line(f, "fast-isel", &self.fast_blocks.join(" "))?;
        line(f, "cannot-select", self.cannot_select.as_deref().unwrap_or_default())?;
        line(f, "error", self.error.as_deref().unwrap_or_default())?;
        line(f, "selection", &self.selection.as_ref().map(changes).unwrap_or_default())?;
        self.passes
            .iter()
            .try_for_each(|(pass, made)| line(f, "pass", &format!("{pass} {}", changes(made))))?;
        line(f, "assembly", &self.assembly.as_ref().map(changes).unwrap_or_default())
    }
}

impl Display for CompiledBlock {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        line(f, "compiler", "block")?;
        line(f, "preprocessed", if self.is_preprocessed { "yes" } else { "no" })?;
        line(f, "floats", if self.has_exact_floats { "exact" } else { "" })?;
        line(f, "table", &self.table.join(" "))?;
        line(f, "cannot-select", self.cannot_select.as_deref().unwrap_or_default())?;
        self.selected.iter().flat_map(|it| it.lines()).try_for_each(|it| writeln!(f, "; | {it}"))
    }
}
