//! Follows a release build through selection, under gdb.
//!
//! ```text
//! SelectionDAGISel::runOnMachineFunction      stop: take the function's name
//!   DoInstructionSelection
//!     SelectionDAG::AssignTopologicalOrder    stop: print the DAG, whose address is in reach here
//!     SelectCodeCommon                        note each node that reaches the pattern table
//!   ScheduleDAGSDNodes::Run                   stop: print the selected DAG, and the block's name
//! ```

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use isel::recording::Request;
use isel_dag::{Dag, Label, NodeId, Payload, Property, Type};
use isel_source::SourceMap;
use rustc_hash::FxHashMap;

use super::block::{self, Block};
use super::gdb::Gdb;
use super::{Capture, Job, Result};

const FUNCTION: &str = "_ZN4llvm16SelectionDAGISel20runOnMachineFunctionERNS_15MachineFunctionE";

/// Where an `SDNode` has its opcode, and a `MemSDNode` its `MemoryVT`, in every LLVM since 13.
const OPCODE_OFFSET: u64 = 24;
const MEMORY_TYPE_OFFSET: u64 = 88;
/// The size of an `SDUse`, which starts with the address of the operand.
const USE_SIZE: u32 = 40;

struct Watch<'w> {
    gdb: &'w mut Gdb,
    capture: &'w mut Capture,
    /// The addresses of the functions that are called, and of `errs()`.
    dump: u64,
    dump_type: Option<u64>,
    function_name: u64,
    block_name: u64,
    errs: u64,
    function: String,
    /// Where an `SDNode` has its `OperandList`, which differs between versions.
    operands_offset: Option<u64>,
    /// Each node of the block by its address, and its opcode unless that changes on the way to the table.
    nodes: FxHashMap<u64, (NodeId, Option<u64>)>,
}

/// The compiler has not been run if this fails. Any later trouble is the capture's `obstacle`.
pub fn capture(
    job: &Job,
    args: &[OsString],
    request: &Request<'_>,
    functions: &[&str],
    scratch: &Path,
) -> Result<Capture> {
    let (mut gdb, mut capture) = (Gdb::start(job, args, FUNCTION, scratch)?, Capture::default());
    capture.obstacle = watch(&mut gdb, &mut capture, job, request, functions).err();
    capture.is_watched = capture.obstacle.is_none();
    capture.failed = gdb.finish().unwrap_or(true);
    capture.printed += &gdb.printed()?;
    Ok(capture)
}

fn watch(
    gdb: &mut Gdb,
    capture: &mut Capture,
    job: &Job,
    request: &Request<'_>,
    functions: &[&str],
) -> Result<()> {
    let function = gdb.address(FUNCTION)?.ok_or_else(|| gdb.has_no_selector())?;
    // LLVM 22 gave `dump` a parameter.
    let dump = gdb
        .address("_ZNK4llvm12SelectionDAG4dumpEv")?
        .or(gdb.address("_ZNK4llvm12SelectionDAG4dumpEb")?);
    let dump = dump.ok_or_else(|| gdb.has_no_dump(job))?;
    if gdb.number("$pc")?.is_none() {
        return Ok(());
    }
    let mut needed = |symbol: &str| {
        gdb.address(symbol)?.ok_or_else(|| gdb.lost(&format!("it has no `{symbol}`")))
    };
    let selection = needed("_ZN4llvm16SelectionDAGISel22DoInstructionSelectionEv")?;
    let sort = needed("_ZN4llvm12SelectionDAG22AssignTopologicalOrderEv")?;
    let schedule =
        needed("_ZN4llvm18ScheduleDAGSDNodes3RunEPNS_12SelectionDAGEPNS_17MachineBasicBlockE")?;
    let table = needed("_ZN4llvm16SelectionDAGISel16SelectCodeCommonEPNS_6SDNodeEPKhj")?;
    let fast = needed("_ZN4llvm8FastISel13startNewBlockEv")?;
    let double = needed("_ZN4llvm11raw_ostreamlsEd")?;
    let function_name = needed("_ZNK4llvm15MachineFunction7getNameEv")?;
    let block_name = needed(
        "_ZNK4llvm17MachineBasicBlock9printNameERNS_11raw_ostreamEjPNS_17ModuleSlotTrackerE",
    )?;
    let errs = needed("_ZN4llvm4errsEv")?;
    let errs = gdb
        .number(&format!("((long (*)(void)) {errs})()"))?
        .ok_or_else(|| gdb.lost("it cannot be called"))?;
    let dump_type = gdb.address("_ZNK4llvm3EVT4dumpEv")?;

    let ([_, node, _], bits) = (gdb.registers.integers, gdb.registers.double);
    gdb.ask(&format!(
        r#"delete
           set $selecting = 0
           break *{function}
           set $function = $bpnum
           break *{selection} if ($selecting = 1, 0)
           break *{sort} if $selecting
           break *{schedule}
           dprintf *{table},"isel:table %lu %lu\n", {node}, *(unsigned short *)({node} + {OPCODE_OFFSET})
           dprintf *{fast},"isel:fast\n"
           dprintf *{double},"isel:double %lu\n", {bits}"#
    ))?;
    let (nodes, operands_offset) = (FxHashMap::default(), None);
    let mut watch = Watch {
        gdb,
        capture,
        dump,
        dump_type,
        function_name,
        block_name,
        errs,
        function: String::new(),
        operands_offset,
        nodes,
    };
    let mut at = function;
    loop {
        match at {
            _ if at == function => watch.enter(request, functions)?,
            _ if at == sort => watch.before_selection()?,
            _ if at == schedule => watch.after_selection()?,
            _ => {}
        }
        let said = watch.gdb.ask("continue\nprintf \"isel:at %lu\\n\", $pc")?;
        watch.note(&said);
        match events(&said, "at").next().as_deref() {
            Some(&[next]) => at = next,
            _ => return Ok(()),
        }
    }
}

fn address(dag: &Dag, node: NodeId) -> Option<u64> {
    if let Some(Label::Address(address)) = dag[node].label { Some(address) } else { None }
}

/// The numbers on each line that starts `isel:KIND`.
fn events<'s>(said: &'s str, kind: &'s str) -> impl Iterator<Item = Vec<u64>> + 's {
    let rests = said.lines().filter_map(move |line| line.strip_prefix("isel:")?.strip_prefix(kind));
    rests.map(|rest| rest.split(' ').filter_map(|word| word.parse().ok()).collect())
}

/// `text`, with all the digits of each `f32` and `f64`. `doubles` are the numbers that were printed.
fn with_exact_floats(text: &str, doubles: impl Iterator<Item = u64>) -> Option<String> {
    let (mut exact, mut rest, mut doubles) = (String::new(), text, doubles.map(f64::from_bits));
    while let Some(at) = rest.find("ConstantFP") {
        let open = at + rest[at..].find('<')? + 1;
        let (before, close) = (&rest[..open], open + rest[open..].find('>')?);
        exact += before;
        // Its type follows the opcode, or on a line of its own, comes before it.
        let is_single = before.ends_with(":f32<")
            || before[..at].trim_end_matches("Target").ends_with("f32 = ");
        exact += &match &rest[open..close] {
            bits if bits.starts_with("APFloat(") => bits.to_owned(),
            _ if is_single => format!("APFloat({})", (doubles.next()? as f32).to_bits()),
            _ => format!("APFloat({})", doubles.next()?.to_bits()),
        };
        rest = &rest[close..];
    }
    doubles.next().is_none().then(|| exact + rest)
}

impl Watch<'_> {
    fn enter(&mut self, request: &Request<'_>, functions: &[&str]) -> Result<()> {
        // A `StringRef` begins with a pointer to a C string.
        let call = format!(
            "((char *(*)(long)) {})({})",
            self.function_name, self.gdb.registers.integers[1]
        );
        let said = self.gdb.ask(&format!("printf \"%s\", {call}"))?;
        self.function = said.trim_end_matches('\n').replace("(null)", "");
        self.capture.functions.push(self.function.clone());
        (request.progress)(&format!(
            "compiling function {}, `{}`",
            self.capture.functions.len(),
            self.function
        ));
        let is_wanted = functions.is_empty() || functions.contains(&self.function.as_str());
        self.gdb.ask(if is_wanted { "enable" } else { "disable\nenable $function" }).map(drop)
    }

    /// Takes what gdb said while the compiler ran.
    fn note(&mut self, said: &str) {
        if events(said, "fast").next().is_some() && self.capture.fast.last() != Some(&self.function)
        {
            self.capture.fast.push(self.function.clone());
        }
        let Some(block) = self.capture.blocks.last_mut() else { return };
        for event in events(said, "table") {
            if let [address, opcode] = event[..] {
                // A new node may lie where one that C++ has replaced did.
                let old = self.nodes.get(&address).filter(|it| it.1.is_none_or(|it| it == opcode));
                block.table.push(old.map(|it| it.0));
            }
        }
    }

    /// What a function of the compiler prints, and what gdb says meanwhile.
    fn call(&mut self, function: u64, arguments: [&str; 4]) -> Result<(String, String)> {
        self.capture.printed += &self.gdb.printed()?;
        let call = format!(
            "call ((void (*)(long, long, long, long)) {function})({})",
            arguments.join(", ")
        );
        let said = self.gdb.ask(&call)?;
        Ok((self.gdb.printed()?, said))
    }

    /// The DAG at an address, and whether its floats are exact.
    fn dag(&mut self, address: &str) -> Result<(String, bool)> {
        let (text, said) = self.call(self.dump, [address, "0", "0", "0"])?;
        if !text.starts_with("SelectionDAG has") {
            return Err(self.gdb.lost(&said));
        }
        let exact = with_exact_floats(&text, events(&said, "double").flatten());
        Ok((exact.clone().unwrap_or(text), exact.is_some()))
    }

    fn before_selection(&mut self) -> Result<()> {
        self.gdb.ask("set $selecting = 0")?;
        let (text, is_exact) = self.dag(self.gdb.registers.integers[0])?;
        let mut block = Block::new(&self.function, &text);
        (block.is_preprocessed, block.has_exact_floats) =
            (true, is_exact && text.contains("ConstantFP"));
        // What is wrong with it is reported when it is written.
        let mut problems = Vec::new();
        block.dag = block::read(&block.text, &mut SourceMap::new(), &mut problems)
            .filter(|_| problems.is_empty());
        self.nodes.clear();
        if let Some(dag) = &mut block.dag {
            self.find_nodes(dag)?;
            self.read_memory_types(dag)?;
        }
        self.capture.blocks.push(block);
        Ok(())
    }

    /// Learns the offset of `OperandList` from a node whose first operand has a known address.
    fn learn_operands_offset(&mut self, dag: &Dag) -> Result<()> {
        let pair = |id| Some((address(dag, id)?, address(dag, dag[id].operands.first()?.node)?));
        let Some((user, operand)) = dag.nodes().find_map(pair) else { return Ok(()) };
        for offset in [32, 40, 48] {
            if self.gdb.number(&format!("**(long **){}", user + offset))? == Some(operand) {
                self.operands_offset = Some(offset);
                return Ok(());
            }
        }
        Err(self.gdb.lost("its `SDNode` is not laid out as any known one is"))
    }

    /// Reads the opcode of each node, and the address of each leaf, which LLVM does not print.
    fn find_nodes(&mut self, dag: &Dag) -> Result<()> {
        if self.operands_offset.is_none() {
            self.learn_operands_offset(dag)?;
        }
        let offset = self.operands_offset;
        let expression = |id| {
            let Some(used) = dag.uses(id).first().filter(|_| dag[id].is_inline()) else {
                return address(dag, id).map(|it| it.to_string());
            };
            Some(format!(
                "*(long *)(*(long *){} + {})",
                address(dag, used.user)? + offset?,
                used.operand * USE_SIZE
            ))
        };
        let selectable = dag.nodes().filter(|&id| !block::is_kept(dag, id));
        let nodes: Vec<_> = selectable.filter_map(|id| Some((id, expression(id)?))).collect();
        for some in nodes.chunks(64) {
            let reads = some
                .iter()
                .map(|(_, at)| format!(", {at}, *(unsigned short *)({at} + {OPCODE_OFFSET})"));
            let format = "isel:node %lu %u\\n".repeat(some.len());
            let said =
                self.gdb.ask(&format!("printf \"{format}\"{}", reads.collect::<String>()))?;
            for (&(id, _), event) in some.iter().zip(events(&said, "node")) {
                let is_strict = dag[id].opcode.generic().is_some_and(|it| it.has(Property::Strict));
                self.nodes.insert(event[0], (id, event.get(1).copied().filter(|_| !is_strict)));
            }
        }
        Ok(())
    }

    /// LLVM prints the memory type of a load or a store, and not of a target's own node.
    fn read_memory_types(&mut self, dag: &mut Dag) -> Result<()> {
        let nodes: Vec<_> = dag.nodes().filter_map(|id| Some((id, address(dag, id)?))).collect();
        for (id, address) in nodes {
            let (Payload::Memory(memory), Some(dump_type)) = (&dag[id].payload, self.dump_type)
            else {
                continue;
            };
            let (mut memory, at) = (Arc::clone(memory), address + MEMORY_TYPE_OFFSET);
            // A simple type has no pointer to a type of the IR. If this is not null, it is no such thing.
            if memory.memory_type.is_none()
                && self.gdb.number(&format!("*(long *){}", at + 8))? == Some(0)
            {
                let name = self.call(dump_type, [&at.to_string(), "0", "0", "0"])?.0;
                Arc::make_mut(&mut memory).memory_type = Type::builtin(name.trim());
                dag.set_payload(id, Payload::Memory(memory));
            }
        }
        Ok(())
    }

    fn after_selection(&mut self) -> Result<()> {
        let ([_, dag, block], errs) = (self.gdb.registers.integers, self.errs.to_string());
        let selected = self.dag(dag)?.0;
        // `bb.0.entry`, or for a block with no name, `bb.0 (%ir-block.3)`.
        let title = self.call(self.block_name, [block, &errs, "1", "0"])?.0;
        let title = title.strip_prefix("bb.").unwrap_or_default();
        let (number, name) =
            title.split_at(title.find(|c: char| !c.is_ascii_digit()).unwrap_or(title.len()));
        if let Some(last) = self.capture.blocks.last_mut().filter(|it| it.selected.is_none()) {
            (last.number, last.selected) = (number.parse().ok(), Some(selected));
            last.name = name.strip_prefix('.').unwrap_or_default().to_owned();
        }
        Ok(())
    }
}
