//! Reading and printing MIR.

use isel_mir::{Body, Function, is_mir, parse};
use isel_source::SourceMap;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The functions, or the error as `line:column code message`.
fn read(text: &str) -> Result<Vec<Function>, String> {
    let mut map = SourceMap::new();
    let file = map.add("input.mir", text).unwrap();
    parse(&file).map_err(|error| {
        let at = map.location(error.span()).unwrap();
        format!("{}:{} {} {}", at.line, at.column, error.code, error.message)
    })
}

fn printed(text: &str) -> String {
    read(text).unwrap().iter().map(Function::to_string).collect()
}

const TYPED: &str = "\
%0:gprb(p0) = COPY $x10
%1:gprb(s32) = G_CONSTANT i32 -40
%2:gprb(p0) = nuw G_PTR_ADD %0, %1
%3:_(<4 x s32>) = G_LOAD %2 :: (volatile load (<4 x s32>) from %ir.p, align 4)
RET implicit $x10
";

#[test]
fn typed_lines_print_as_they_were_written() {
    assert_eq!(printed(TYPED), TYPED);
}

#[test]
fn pasted_text_reads_as_clean_text_does() {
    let each_line = |before: &str, after: &str| -> String {
        TYPED.lines().map(|line| format!("{before}{line}{after}\n")).collect()
    };
    for text in [
        format!("\u{feff}{}", each_line("", "\r")),
        each_line(">   ", ""),
        each_line("\t", " ; a remark (unclosed"),
        format!("```\n{}```\n", TYPED.replace(" = ", "\t=\t")),
    ] {
        assert!(is_mir(&text));
        assert_eq!(printed(&text), TYPED);
    }
}

#[test]
fn a_comment_may_hold_any_sign() {
    let line = "BX_RET 14 /* CC::al */, $noreg, 1 /* a, b = (c; */\n";
    assert_eq!(printed(line), "BX_RET 14, $noreg, 1\n");
}

#[test]
fn every_recording_reads_and_prints_stably() {
    let corpus =
        std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../listings/corpus/mir"));
    for target in ["riscv64", "aarch64"] {
        for (program, functions) in [("integer", 33), ("memory", 18)] {
            for stage in ["mir", "selected"] {
                let path = corpus.join(format!("{target}/{program}.{stage}"));
                let text = std::fs::read_to_string(path).unwrap();
                assert_eq!(read(&text).unwrap().len(), functions);
                assert_eq!(printed(&printed(&text)), printed(&text));
            }
        }
    }
}

#[test]
fn a_listing_and_an_error_are_read() {
    let listing = "# *** IR Dump Before InstructionSelect ***:\n\
        # Machine code for function f: IsSSA, Legalized\nFunction Live Ins: $x10\n\n\
        bb.1 (%ir-block.0):\n  %0:gprb(s64) = COPY $x10\n\n# End machine code for function f.\n";
    assert!(
        printed(listing)
            .ends_with("f\nbody: |\n  bb.1 (%ir-block.0):\n    %0:gprb(s64) = COPY $x10\n")
    );
    let error = "LLVM ERROR: cannot select: %2:gpr(s32) = G_ADD %0:gpr, %1:gpr (in function: g)";
    assert!(printed(error).ends_with("g\nbody: |\n  %2:gpr(s32) = G_ADD %0:gpr, %1:gpr\n"));
}

#[test]
fn a_dag_is_not_taken_for_mir() {
    assert!(!is_mir("t2: i32,ch = CopyFromReg t0, Register:i32 %0"));
}

#[test]
fn faults_are_located() {
    let first = "%0:_(s32) = COPY $x\n";
    for (line, expected) in [
        ("%1:_(i32) = G_ADD %0, %0", "2:6 mir-syntax `i32` is not a low-level type"),
        ("%1:_(s32 = G_ADD %0, %0", "2:5 mir-syntax this `(` is never closed"),
        ("%1:_(s32) = G_ADD %0 %0", "2:22 mir-syntax expected `,`"),
        ("%1:_(s32) = G_ADD %0,", "2:22 mir-syntax expected an operand"),
        ("%1:_(s32) G_ADD %0, %0", "2:1 mir-syntax expected an opcode, such as `G_ADD`"),
        (
            "%1:_(s32) = G_LOAD %0 :: (s32)",
            "2:26 mir-syntax expected an access such as `(load (s32))`",
        ),
        ("%1:_(s32) = G_ADD %0, %7", "2:23 mir-invalid `%7` is never defined"),
        ("%1:_(s32) = G_ADD %0, %1", "2:1 mir-invalid `%1` is used before it is defined"),
        ("%0:_(s32) = G_IMPLICIT_DEF", "2:1 mir-invalid `%0` is defined twice"),
        ("%1:_(s32) = G_ADD %0(s64), %0", "2:19 mir-invalid `%0` is both `s32` and `s64`"),
    ] {
        assert_eq!(read(&format!("{first}{line}")).unwrap_err(), expected);
    }
}

#[test]
fn too_long_a_text_is_refused() {
    let file = SourceMap::new().add("long.mir", &"RET\n".repeat(1_000_001)).unwrap();
    assert_eq!(parse(&file).unwrap_err().code, "limit");
}

#[test]
fn constants_are_seen_through_casts() {
    let text = "%0:_(s8) = G_CONSTANT i8 255\n%1:_(s32) = G_ZEXT %0\n%2:_(s32) = G_SEXT %0\n%3:_(s32) = G_ANYEXT %0";
    let body = Body::new(read(text).unwrap().remove(0));
    let values: Vec<_> = (0..4).map(|register| body.constant(register).map(|it| it.0)).collect();
    assert_eq!(values, [Some(-1), Some(255), Some(-1), None]);
}

#[test]
fn blocks_are_ordered_by_control_flow() {
    let text = "bb.0:\nsuccessors: %bb.2\nA\nbb.1:\nsuccessors:\nB\nbb.2:\nsuccessors: %bb.1\nC";
    assert_eq!(Body::new(read(text).unwrap().remove(0)).order(), [0, 2, 1]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_text_is_refused_or_prints_stably(at in 0..TYPED.len(), cut in 0..6usize, new in "[%$:(),=<> 0a.;é-]{0,3}") {
        let text = format!("{}{new}{}", &TYPED[..at], &TYPED[(at + cut).min(TYPED.len())..]);
        if read(&text).is_ok() {
            prop_assert_eq!(printed(&printed(&text)), printed(&text));
        }
    }
}

#[test]
fn edits_of_a_body_roll_back_whole() {
    use isel_mir::{Body, Placement, Position};
    let text =
        "%1:_(s32) = G_CONSTANT i32 7\n%2:_(s32) = G_ADD %0:_(s32), %1\n%3:_(s32) = G_MUL %2, %1\n";
    let file = isel_source::SourceMap::new().add("t.mir", text).unwrap();
    let mut body = Body::new(isel_mir::parse(&file).unwrap().remove(0));
    let state = |body: &Body| {
        let registers = 0..body.heading().registers.len();
        let links = registers.map(|it| {
            (
                body.definition(it),
                body.users(it).collect::<Vec<_>>(),
                body.use_count(it),
                body.placement(it).clone(),
            )
        });
        (body.to_function().to_string(), links.collect::<Vec<_>>())
    };
    let (before, checkpoint) = (state(&body), body.checkpoint());
    let (constant, sum) = (body[0].defined().next().unwrap(), body[1].defined().next().unwrap());

    let copy = body.insert(Position::Before(1), body[1].clone());
    body.erase(1);
    assert_eq!(
        (body.definition(sum), body.next(0), body.use_count(constant)),
        (Some(copy), Some(copy), 2)
    );
    let other = body.new_register();
    body.rename(constant, other);
    body.place(sum, Placement { bank: Some("Bank".into()), class: None });
    body.erase(0);
    assert_eq!((body.use_count(constant), body.use_count(other)), (0, 2));
    assert_eq!(body.instructions().collect::<Vec<_>>(), [copy, 2]);

    body.roll_back(checkpoint);
    assert_eq!(state(&body), before);
}
