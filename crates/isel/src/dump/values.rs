//! What a function's IR says of its pointers and its branches, as it is just before selection.
//!
//! A selector may look through a node at the IR. AMDGPU's does, for the metadata `!amdgpu.uniform`,
//! and PowerPC's for how likely a branch is.

use std::collections::BTreeMap;

use isel_dag::{Dag, Payload};

/// What `-print-isel-input` puts before each function.
pub const HEADING: &str = "*** Final LLVM Code input to ISel ***";

/// The attributes of an argument that say how it is passed.
const PASSING: [&str; 3] = ["inreg", "byval", "byref"];

/// The kinds of metadata at the end of an instruction, but for its place in the source.
fn metadata(line: &str) -> Vec<&str> {
    let kinds = line.split(", ").filter_map(|it| it.split_once(" !").map(|it| it.0));
    kinds.filter(|it| it.starts_with('!') && *it != "!dbg").collect()
}

/// `blocks` has the name in `ir` of each block of the machine function. `None` if a name is in quotes.
pub fn of<'d>(
    ir: &str,
    blocks: &BTreeMap<u32, &str>,
    odds: &BTreeMap<u32, u32>,
    dags: impl Iterator<Item = (Option<u32>, &'d Dag)>,
) -> Option<BTreeMap<String, String>> {
    let mut lines = ir.lines();
    let parameters = lines.next()?.split_once('@')?.1.split_once('(')?.1;
    let (mut defined, mut terminators, mut label) = (BTreeMap::new(), BTreeMap::new(), "");
    for parameter in parameters.split(", ") {
        let name = parameter.split(" %").nth(1).and_then(|it| it.split(')').next());
        let passing =
            PASSING.into_iter().filter(|it| parameter.split([' ', '(']).any(|word| word == *it));
        defined.extend(name.map(|name| (name, ["argument"].into_iter().chain(passing).collect())));
    }
    for line in lines {
        match line.strip_prefix("  ") {
            Some(instruction) => {
                let name = instruction.strip_prefix('%').and_then(|it| it.split_once(" = "));
                defined.extend(name.map(|it| (it.0, metadata(line))));
                let (kinds, ways) = terminators.entry(label).or_insert((vec![], 0));
                (*kinds, *ways) = (metadata(line), *ways + line.matches("label %").count());
            }
            None => label = line.split_once(':').map_or(label, |it| it.0),
        }
    }
    let (mut values, mut parts) = (BTreeMap::new(), BTreeMap::new());
    blocks.values().for_each(|name| *parts.entry(Some(name)).or_insert(0) += 1);
    for (block, dag) in dags {
        let block = block?;
        // An entry block that has no name has no label.
        let name = blocks.get(&block);
        let words =
            name.and_then(|it| terminators.get(it).or(terminators.get(""))).map(|(kinds, ways)| {
                let mut words: Vec<_> = kinds.iter().map(ToString::to_string).collect();
                words.extend((*ways > 1).then(|| format!("ways:{ways}")));
                // If lowering has split the block, the odds of its parts are not the IR's.
                let is_whole = || *ways == 2 && parts[&name] == 1;
                words
                    .extend(odds.get(&block).filter(|_| is_whole()).map(|it| format!("odds:{it}")));
                words.join(",")
            });
        values.insert(format!("%bb.{block}"), words.unwrap_or("unknown".into()));
        for id in dag.nodes() {
            let Payload::Memory(memory) = &dag[id].payload else { continue };
            let Some(name) =
                memory.operand.pointer.as_deref().and_then(|it| it.strip_prefix("%ir."))
            else {
                continue;
            };
            if name.contains('"') {
                return None;
            }
            values.insert(
                format!("%ir.{name}"),
                defined.get(name).map_or("unknown".into(), |it| it.join(",")),
            );
        }
    }
    values.retain(|_, words| !words.is_empty());
    Some(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_and_metadata_are_found_and_plain_instructions_left_out() {
        let ir = "define void @f(ptr addrspace(1) inreg %p, i1 %c) #0 {\n  %q = getelementptr i8, ptr %p, i32 4, !dbg !1, !even !0\n  \
                  %r = getelementptr i8, ptr %p, i32 5\n  br i1 %c, label %end, label %end, !even !0\n\nend:   ; preds = %0\n  ret void\n";
        let loads = ["p", "q", "r"].iter().zip(2..).map(|(name, at)| {
            format!("t{at}: i32,ch = load<(load (s32) from %ir.{name})> t0, t1, undef:i32\n")
        });
        let text = format!(
            "Optimized legalized selection DAG: %bb.0 'f:'\nt0: ch,glue = EntryToken\nt1: i32,ch = CopyFromReg t0, Register:i32 %0\n{}",
            loads.collect::<String>()
        );
        let dags = isel_dag::parse(&isel_source::SourceMap::new().add("t.dag", &text).unwrap())
            .unwrap()
            .dags;
        let values = of(
            ir,
            &[(0, "0"), (1, "end")].into(),
            &[(0, 64)].into(),
            dags.iter().map(|it| (it.block_number, it)),
        )
        .unwrap();
        let values: Vec<_> = values.iter().map(|(name, words)| format!("{name}={words}")).collect();
        assert_eq!(values, ["%bb.0=!even,ways:2,odds:64", "%ir.p=argument,inreg", "%ir.q=!even"]);
    }
}
