//! The table of generic opcodes, against the headers of each LLVM that is installed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use isel_dag::{Isd, Property};
use xtask_oracle::tools::headers;

fn code(path: PathBuf) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().map(|line| line.split("//").next().unwrap().to_owned() + "\n").collect()
}

fn isd(name: &str) -> Isd {
    Isd::from_cpp_name(&format!("ISD::{name}")).unwrap_or_else(|| panic!("the table lacks {name}"))
}

/// The members of `ISD::NodeType` that the header spells out.
fn enumerators(headers: &Path) -> Vec<Isd> {
    let text = code(headers.join("CodeGen/ISDOpcodes.h"));
    let members = text.split_once("EntryToken,").unwrap().1.split_once("BUILTIN_OP_END").unwrap().0;
    let names = members.lines().filter_map(|line| line.trim().strip_suffix(','));
    names.filter(|name| !name.contains(' ')).chain(["EntryToken"]).map(isd).collect()
}

/// Each vector-predicated opcode, and the name that a dump gives it.
fn predicated(headers: &Path) -> Vec<(Isd, String)> {
    let text = code(headers.join("IR/VPIntrinsics.def"));
    let calls = text.split('\n').scan(0, |start, line| {
        Some(&text[std::mem::replace(start, *start + line.len() + 1).min(text.len())..])
    });
    let registered = calls.filter_map(|rest| {
        let (name, rest) = rest.split_once('(')?;
        let arguments: Vec<_> = rest.split_once(')')?.0.split(',').map(str::trim).collect();
        let (opcode, word) = match name {
            "BEGIN_REGISTER_VP_SDNODE" => (arguments[0], arguments[2]),
            "BEGIN_REGISTER_VP" => (arguments[3], arguments[0]),
            "HELPER_REGISTER_BINARY_INT_VP"
            | "HELPER_REGISTER_REDUCTION_VP"
            | "HELPER_REGISTER_REDUCTION_SEQ_VP" => (arguments[1], arguments[0]),
            _ if name.starts_with("HELPER_REGISTER_") => {
                return Some((isd(arguments[1]), format!("vp_{}", arguments[0])));
            }
            _ => return None,
        };
        Some((isd(opcode), word.to_owned()))
    });
    registered.collect()
}

/// Each `def add : SDNode<"ISD::ADD"`.
fn records(headers: &Path) -> Vec<(Isd, String)> {
    let text = code(headers.join("Target/TargetSelectionDAG.td"));
    let defs = text.split("\ndef ").filter_map(|def| {
        let (name, rest) = def.split_once(':')?;
        let rest = rest.trim_start().strip_prefix("SDNode<")?.trim_start();
        let opcode = Isd::from_cpp_name(rest.strip_prefix('"')?.split('"').next()?)?;
        Some((opcode, name.trim().to_owned()))
    });
    defs.collect()
}

#[test]
fn the_table_is_that_of_llvms_headers() {
    let (Some(old), Some(new)) = (headers(21), headers(22)) else { return };
    let (mut opcodes, mut defs) = (BTreeSet::new(), Vec::new());
    for headers in [old.join("llvm"), new.join("llvm")] {
        opcodes.extend(enumerators(&headers));
        for (opcode, word) in predicated(&headers) {
            assert_eq!(opcode.dump_name(), Some(&*word));
            opcodes.insert(opcode);
        }
        defs.extend(records(&headers));
    }
    // These take their names from another opcode's macro.
    opcodes.extend([Isd::VP_REDUCE_SEQ_FADD, Isd::VP_REDUCE_SEQ_FMUL]);
    for opcode in Isd::all() {
        assert_eq!(opcodes.contains(&opcode), !opcode.has(Property::Removed), "{opcode:?}");
        let first = defs.iter().find(|(of, _)| *of == opcode).map(|(_, name)| &**name);
        assert_eq!(opcode.tablegen_name(), first, "{opcode:?}");
    }
}

#[test]
fn a_predicated_node_is_known_by_its_name_in_cpp() {
    let dag = crate::dags("t1: v2f32 = vp_minnum undef:v2f32, undef:v2f32").remove(0);
    let opcode = &dag[dag.root().unwrap().node].opcode;
    assert_eq!((opcode.name(), opcode.printed()), ("ISD::VP_FMINNUM", "vp_minnum"));
}
