//! DAGs that are typed by hand, and those that older LLVMs printed.

use isel_dag::{Dag, Extension, Type};

use crate::{dags, printed, refusal, try_parse};

const ARGUMENT: &str = "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n";

fn typed(lines: &str) -> Dag {
    dags(&format!("{ARGUMENT}{lines}")).remove(0)
}

fn root_line(dag: &Dag) -> String {
    dag.line(dag.root().unwrap().node).to_string()
}

/// PowerPC's combiner gives a `zero_extend` a second operand, and AMDGPU glues its loads.
#[test]
fn operands_that_a_backend_adds_are_kept() {
    let stray = "t2: i64 = zero_extend t1, Constant:i32<64>";
    let dump = try_parse(&format!("{ARGUMENT}{stray}")).unwrap();
    assert_eq!((root_line(&dump.dags[0]).as_str(), dump.warnings.len()), (stray, 1));
    let glued = "t3: i32,ch = load<(load (s32))> t2, t1, undef:i32, t2:1";
    let copy = "t2: ch,glue = CopyToReg t0, Register:i32 $m0, t1";
    assert_eq!(root_line(&typed(&format!("{copy}\n{glued}"))), glued);
}

#[test]
fn what_is_always_the_same_may_be_left_out() {
    for (short, whole) in [
        ("t2: i32 = load t1", "t2: i32,ch = load<(load (s32))> t0, t1, undef:i32"),
        ("t2: ch = store t1, t1", "t2: ch = store<(store (s32))> t0, t1, t1, undef:i32"),
        ("t2:i32=add t1,Constant:i32<0xffffffff>", "t2: i32 = add t1, Constant:i32<-1>"),
        ("t2: i32 = Constant<5>\nt3: i32 = add t1, t2", "t3: i32 = add t1, Constant:i32<5>"),
        ("t3: i32 = ctpop t2\n; a remark\nt2: i32 = abs t1", "t3: i32 = ctpop t2"),
    ] {
        assert_eq!(root_line(&typed(short)), whole);
    }
}

#[test]
fn labels_that_start_again_begin_another_dag() {
    let text = format!("{ARGUMENT}t2: i32 = abs t1\n\n{ARGUMENT}t2: i32 = ctpop t1\n");
    let roots: Vec<_> = dags(&text).iter().map(root_line).collect();
    assert_eq!(roots, ["t2: i32 = abs t1", "t2: i32 = ctpop t1"]);
}

#[test]
fn the_type_in_memory_of_a_target_s_node_is_not_guessed() {
    let said = ", memory type v2i32";
    for (ty, said, in_memory) in
        [("f80", "", None), ("f64", "", None), ("v2f64", said, Some("v2i32"))]
    {
        let dag = typed(&format!("t2: {ty},ch = ToyISD::LOAD<(load (s64)){said}> t0, t1"));
        let memory = dag[dag.root().unwrap().node].memory().unwrap();
        assert_eq!(memory.memory_type, in_memory.map(Type::named), "{ty}");
    }
}

#[test]
fn each_old_spelling_of_a_load_means_the_same() {
    for access in [
        "LD1[%ptr(addrspace=3)+4](align=2)",
        "(load 1 from %ir.ptr + 4, align 2, addrspace 3)",
        "(load (s8) from %ir.ptr + 4, align 2, addrspace 3)",
    ] {
        let dag = typed(&format!("t2: i32,ch = load<{access}, anyext from i8> t0, t1, undef:i32"));
        let memory = dag[dag.root().unwrap().node].memory().unwrap();
        assert_eq!(memory.extension, Some(Extension::Any));
        assert_eq!(memory.memory_type, Some(Type::integer(8)));
        let operand = &memory.operand;
        let found = (operand.bits, operand.offset, operand.align, operand.address_space);
        assert_eq!(found, (Some(8), 4, Some(2), 3), "{access}");
    }
}

#[test]
fn dumps_of_llvm_3_and_5_are_read() {
    let three = "LLVM ERROR: Cannot select: 0x30: i32 = mulhu 0x20, 0x28 [ORD=3] [ID=9]
          0x20: i32,ch = load 0x08, 0x18, 0x1c<Volatile LD2[%p], sext from i16> [ORD=2] [ID=8]
            0x18: i32,ch = CopyFromReg 0x08, 0x10 [ORD=1] [ID=6]
              0x10: i32 = Register %vreg0 [ID=1]
            0x1c: i32 = undef [ID=2]
          0x28: i32 = Constant<10> [ID=3]
        In function: f";
    let five = "Optimized legalized selection DAG: BB#0 'f:entry'
        SelectionDAG has 7 nodes:
          t0: ch = EntryToken
              t2: i32,ch = CopyFromReg t0, Register:i32 %vreg0
            t4: i32 = add nsw t2, Constant:i32<1>, a.c:2:12
          t6: ch,glue = CopyToReg t0, Register:i32 %R0, t4";
    insta::assert_snapshot!(printed(&dags(three)) + &printed(&dags(five)));
}

#[test]
fn inline_assembly_may_hold_anything() {
    let node = |text: &str| {
        let symbol = format!("TargetExternalSymbol:i32'{text}'");
        format!("t2: ch,glue = inlineasm t0, {symbol}, MDNode:ch<0x1f0>, TargetConstant:i32<1>, t1")
    };
    for text in ["", "li $0, 1<<2", ".byte 'a', 'b'", "nop\n\tnop\n\n; done\nt1: x = 1\n"] {
        let dag = typed(&format!("{}\nt3: ch = ToyISD::RET t2", node(text)));
        let assembly = dag[dag.root().unwrap().node].operands[0].node;
        let on_one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(dag.line(assembly).to_string().replace(" ', MD", "', MD"), node(&on_one_line));
    }
}

#[test]
fn each_mistake_is_named() {
    let mistakes = [
        "t2: i32 = add t1, t9",
        "t2: i32 = add t1",
        "t2: i32 = add t1, 5",
        "t2: i32 = add t1 t1",
        "t2: i32 = add t1, t1:2",
        "t2: i8 = add t1, Constant:i8<300>",
        "t2 = add t1, t1",
        "t1: i32 = abs t0",
        "t2: i32 = abs t2",
        "t2: i32 = abs t3\nt3: i32 = abs t4\nt4: i32 = abs t2",
        "t2: i32 = add t1, Constant:i32<\u{2212}1>",
        "t2: i32 = ExternalSymbol\u{2018}memcpy\u{2019}",
        "t2: i32,ch = load<(load (s32) from %ir.p",
    ];
    let show = |lines: &str| format!("{lines}\n    {}\n", refusal(&format!("{ARGUMENT}{lines}")));
    insta::assert_snapshot!(mistakes.map(show).concat());
    assert!(refusal("").starts_with("no-dag"));
    assert!(refusal("define i32 @f() {\n  ret i32 0\n}").starts_with("no-dag"));
}

#[test]
fn a_node_that_nothing_uses_gets_a_warning() {
    let dump = try_parse(&format!("{ARGUMENT}t2: i32 = abs t1\nt3: i32 = ctpop t1")).unwrap();
    assert_eq!(dump.warnings[0].message, "nothing uses this node, so it is dead");
}
