//! Runs every instruction of `data/RISCV.meanings` under QEMU, and compares it with its meaning bit
//! for bit: its results, the memory that it leaves, and whether it branches.

mod inputs;
mod instructions;
mod program;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use isel_dag::Type;
use isel_meaning::{Access, Action, Evaluator, Form, Machine, Meanings, SHIPPED, Value};
use isel_source::SourceMap;
use isel_term::{Input, Run, Terms};
use xtask_oracle::tools;

use inputs::Case;
use instructions::Operand;
use program::Row;

/// Slips that are easy to make, one or more for each thing that is compared.
const WRONG: &str = "
    (SLTIU $a, $imm) = (zext (i1 (setult $a, (and $imm, 4095))))
    (SRA $a, $b) = (sra $a, $b)
    (DIV $a, $b) = (select (seteq $b, 0), -1, (sdiv $a, $b))
    (LHU $base, $offset) = (sextloadi16 (add $base, $offset))
    (SB $value, $base, $offset) = (truncstorei16 $value, (add $base, $offset))
    (BGE $a, $b, $target) = (brcond (setgt $a, $b), $target)
    (JALR $base, $offset) = (add RISCV::PC, 4), (brind (add $base, $offset))
    (FMIN_S $a, $b) = (select (setolt $b, $a), $b, (fminimumnum $a, (select (setoeq $a, $b), $a, $b)))
    (FMAX_D $a, $b) = (fmaxnum_ieee $a, $b)
    (FADD_S $a, $b, 4) = (fadd $a, $b)
    (FSQRT_D $a, 3) = (fsqrt $a)
    (FNMADD_D $a, $b, $c, 0) = (fneg (fma $a, $b, $c))
    (FCVT_WU_D $a, 1) = (i32 (fp_to_uint_sat $a))
";

fn parse(text: &str) -> Meanings {
    let file = SourceMap::default().add(Path::new("RISCV.meanings"), text).unwrap();
    Meanings::parse(&file).unwrap_or_else(|fault| panic!("{}", fault.message)).0
}

fn shipped() -> &'static str {
    SHIPPED.iter().find(|(name, _)| *name == "RISCV.meanings").unwrap().1
}

/// What the meaning of a case makes of each of its rows. `None` if it leaves something undefined.
fn predict(
    meanings: &Meanings,
    xlen: u32,
    number: usize,
    first_row: usize,
    case: &Case,
) -> Vec<Option<Row>> {
    let (t, pointer, block) = (&Terms::default(), Type::integer(xlen), Type::integer(128));
    let evaluator = Evaluator::new(t, Machine { pointer, ..Machine::default() }, meanings);
    let type_of = |operand: &Operand| match operand {
        Operand::S | Operand::D => Type::float(operand.width(xlen)),
        _ => pointer,
    };
    let variable = |name: &str, ty| evaluator.input(name, ty, Form::Register, None);
    let operand = |(index, operand): (usize, &Operand)| match operand.is_constant() {
        true => Value::constant(t, pointer, case.constants[index]),
        false => variable(&index.to_string(), type_of(operand)),
    };
    let operands: Vec<_> = case.instruction.operands.iter().enumerate().map(operand).collect();
    let types: Vec<_> = case.instruction.results.iter().map(type_of).collect();
    let (pc, address) = (variable("RISCV::PC", pointer), [variable("address", pointer)]);
    let before = variable("before", block);

    evaluator.store(Access::plain(block), &before, &address).unwrap();
    let results = evaluator.instruction(case.instruction.name, &operands, &types).unwrap();
    let after = evaluator.load(Access::plain(block), &address, block).unwrap().remove(0);
    let behaviour = evaluator.finish(results);
    let mut faults = Vec::new();
    for value in behaviour.values.iter().chain([&after]) {
        faults.extend([value.is_poison(t), value.has_undefined(t)]);
    }
    faults.push(behaviour.does(t, |action| {
        use Action::*;
        !matches!(action, Load { .. } | Store { .. } | Branch(_) | Meaning { .. })
    }));

    let predict = |(index, row): (usize, &Row)| {
        let mut input = Input::default();
        input.set(pc.bits(), program::pc(number) as u128);
        input.set(address[0].bits(), program::memory(first_row + index) as u128);
        input.set(before.bits(), row.memory);
        for (operand, bits) in operands.iter().zip(row.operands) {
            if operand.form == Form::Register {
                input.set(operand.bits(), bits.into());
            }
        }
        let run = Run::new(t, &input, &|_, _| unreachable!("a meaning calls no C++"));
        let mut row = Row { memory: run.value(after.bits()), ..*row };
        for (result, value) in row.results.iter_mut().zip(&behaviour.values) {
            *result = run.value(value.bits()) as u64;
        }
        for effect in behaviour.effects.iter().filter(|it| run.holds(it.when)) {
            if let Action::Branch(to) = effect.action {
                (run.value(to) as i128 == program::target(number)).then_some(())?;
                row.branched = true;
            }
        }
        (!faults.iter().any(|&fault| run.holds(fault))).then_some(row)
    };
    case.rows.iter().enumerate().map(predict).collect()
}

/// The first input on which each instruction that is `wanted` differs from its meaning.
fn differences(
    meanings: &Meanings,
    xlen: u32,
    (cases, real): (&[Case], &[Row]),
    wanted: impl Fn(&str) -> bool,
) -> BTreeMap<&'static str, String> {
    let (mut found, mut first_row) = (BTreeMap::new(), 0);
    for (number, case) in cases.iter().enumerate() {
        let name = case.instruction.name;
        if wanted(name) && !found.contains_key(name) {
            let stated = predict(meanings, xlen, number, first_row, case);
            let pair = stated
                .iter()
                .zip(&real[first_row..])
                .find(|(stated, real)| **stated != Some(**real));
            found.extend(pair.map(|(stated, real)| {
                let assembly = case.instruction.write(&case.constants);
                (name, format!("{assembly}: QEMU gives {real:x?}, and the meaning {stated:x?}"))
            }));
        }
        first_row += case.rows.len();
    }
    found
}

/// QEMU 7.2's `ctzw` counts on into the upper word. The ISA says 32 whenever the lower one is zero.
fn correct_ctzw(cases: &[Case], real: &mut [Row]) {
    let names = cases.iter().flat_map(|case| case.rows.iter().map(|_| case.instruction.name));
    for (name, row) in names.zip(real) {
        let [operand, ..] = row.operands;
        if name == "CTZW" && operand != 0 && row.results[0] == u64::from(operand.trailing_zeros()) {
            row.results[0] = row.results[0].min(32);
        }
    }
}

fn compare(xlen: u32) {
    let Some(tblgen) = tools::tblgen(21) else { return };
    if !tools::is_installed(&format!("qemu-riscv{xlen}")) {
        return;
    }
    let meanings = parse(shipped());
    let cases = inputs::cases(&meanings, xlen);
    let mut real = program::run(&tblgen, xlen, &cases);
    correct_ctzw(&cases, &mut real);
    println!("RV{xlen}: {} instructions, {} inputs", instructions::all(xlen).count(), real.len());
    let found = differences(&meanings, xlen, (&cases, &real), |_| true);
    assert!(found.is_empty(), "{found:#?}");

    // The comparison must be able to fail. An earlier line is believed before a later one.
    let wrong = parse(WRONG);
    let spoilt = parse(&format!("{WRONG}{}", shipped().replace("\ntarget RISCV", "")));
    let names: BTreeSet<_> = wrong.all().iter().map(|it| it.name.as_str()).collect();
    let found = differences(&spoilt, xlen, (&cases, &real), |name| names.contains(name));
    assert_eq!(found.into_keys().collect::<BTreeSet<_>>(), names);
}

#[test]
fn rv32_does_what_its_meanings_say() {
    compare(32);
}

#[test]
fn rv64_does_what_its_meanings_say() {
    compare(64);
}

#[test]
fn every_instruction_with_a_meaning_is_run() {
    // LLVM's instructions start with a capital. Its nodes and fragments do not, but for these.
    let others = ["AddrRegImm", "RISCVBuildPairF64", "RISCVSplitF64"];
    let meanings = parse(shipped());
    let names = meanings.all().iter().map(|it| it.name.as_str());
    let stated: BTreeSet<_> = names
        .filter(|name| name.starts_with(char::is_uppercase) && !others.contains(name))
        .collect();
    let run: BTreeSet<_> =
        [32, 64].into_iter().flat_map(instructions::all).map(|it| it.name).collect();
    let lone: Vec<_> = stated.symmetric_difference(&run).collect();
    assert!(lone.is_empty(), "these have a meaning and are not run, or the reverse: {lone:?}");
}

/// Both ends of each range are run, so none is too wide. This shows that none is too narrow.
#[test]
fn the_assembler_refuses_a_constant_just_outside_its_range() {
    let Some(tblgen) = tools::tblgen(21) else { return };
    let (meanings, mut lines) = (parse(shipped()), Vec::new());
    for instruction in instructions::all(64) {
        for (index, operand) in instruction.operands.iter().enumerate() {
            if matches!(operand, Operand::Immediate | Operand::Amount) {
                let (least, most) = inputs::range(&meanings, instruction.name, index);
                let mut constants = vec![0; instruction.operands.len()];
                for outside in [least - 1, most + 1] {
                    constants[index] = outside;
                    lines.push(instruction.write(&constants));
                }
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let said = program::assemble(&tblgen, folder.path(), 64, &lines.join("\n")).stderr;
    let said = String::from_utf8_lossy(&said);
    assert!(!lines.is_empty());
    for (number, line) in (1..).zip(&lines) {
        let place = format!("code.s:{number}:");
        let is_refused =
            said.lines().any(|it| it.starts_with(&place) && it.contains("in the range"));
        assert!(is_refused, "`{line}` is not out of range");
    }
}
