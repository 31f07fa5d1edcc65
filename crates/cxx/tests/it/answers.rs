//! Predicates, transforms and complex patterns, and what comes with each answer.

use isel_cxx::{Answer, Hooks};
use isel_dag::Isd;

use crate::{Backend, dag, describe, run, value, why_unknown};

#[test]
fn a_no_shows_the_failing_test_and_what_it_saw() {
    let backend = Backend::new("def P : ImmLeaf<[{ return Imm != 0 && isInt<12>(Imm); }]>;", "");
    let dag = dag("t2: i32 = add t1, Constant:i32<5000>");
    let constant = dag[value(&dag, 2).node].operands[1];
    let Answer::No(evidence) =
        backend.with(|_| {}).predicate(backend.def("P"), &dag, constant, &[])
    else {
        panic!()
    };
    assert_eq!(backend.map.text(evidence.test), "isInt<12>(Imm)");
    assert_eq!(evidence.seen, [("Imm".to_owned(), "5000".to_owned())]);
}

#[test]
fn an_unknown_says_what_and_where_and_can_be_assumed() {
    let backend = Backend::new(
        "def P : PatFrag<[{ return helper(); }]>;",
        "bool helper() { return mystery(1) > 2; }",
    );
    let Answer::Unknown(unknown) = backend.ask("") else { panic!() };
    assert_eq!((&*unknown.name, &*unknown.why), ("P", "`mystery` is not modelled"));
    assert_eq!(backend.map.text(unknown.span), "mystery(1)");

    let dag = dag("");
    for name in ["P", "helper"] {
        let hooks = backend
            .with(|options| options.assume = vec![(name.into(), true), ("other".into(), false)]);
        assert_eq!(hooks.predicate(backend.def("P"), &dag, value(&dag, 1), &[]), Answer::Yes(()));
        assert_eq!(hooks.unused_assumptions(), ["other"]);
    }
}

#[test]
fn an_unknown_that_cannot_change_the_answer_does_not_matter() {
    assert_eq!(run("auto X = mystery(); return true;", ""), Answer::Yes(()));
    assert_eq!(
        run("if (mystery()) return false; return N->getNumOperands() == 9;", "").as_bool(),
        Some(false)
    );
    why_unknown(run("if (mystery()) return false; return true;", ""));
    // These might have done anything.
    why_unknown(run("int X = 0; bool Set = mystery(X); return X == 0;", ""));
    why_unknown(run("mystery(); return true;", ""));
}

#[test]
fn a_transform_makes_a_node() {
    let code = "return CurDAG->getTargetConstant(-N->getSExtValue() & 0xFFF, SDLoc(N), MVT::i32);";
    let backend = Backend::new(&format!("def X : SDNodeXForm<[{{ {code} }}]>;"), "");
    let mut dag = dag("t2: i32 = add t1, Constant:i32<5>");
    let constant = dag[value(&dag, 2).node].operands[1];
    let made = backend.with(|_| {}).transform(backend.def("X"), &mut dag, constant).unwrap();
    assert!(dag[made.node].is(Isd::TargetConstant));
    assert_eq!(describe(&dag, made), "4091");
}

pub const ADDRESS: &str = "
template <int Bits> bool ToyDAGToDAGISel::selectAddr(SDNode *Parent, SDValue Addr, SDValue &Base, SDValue &Offset) {
  if (Parent || !CurDAG->isBaseWithConstantOffset(Addr))
    return false;
  int64_t C = cast<ConstantSDNode>(Addr.getOperand(1))->getSExtValue();
  Base = isInt<Bits>(C) ? Addr.getOperand(0) : CurDAG->getRegister(Toy::X0, MVT::i32);
  Offset = CurDAG->getSignedTargetConstant(C, SDLoc(Addr), MVT::i32);
  return true;
}";

#[test]
fn a_complex_pattern_sets_its_results() {
    let backend = Backend::new(
        r#"let WantsParent = 1 in def C : ComplexPattern<2, "selectAddr<4>">;"#,
        ADDRESS,
    );
    let hooks = backend.with(|_| {});
    assert_eq!(
        backend.address(&hooks, "t2: i32 = add t1, Constant:i32<-8>").unwrap(),
        ["CopyFromReg", "-8"]
    );
    assert_eq!(
        backend.address(&hooks, "t2: i32 = add t1, Constant:i32<8>").unwrap(),
        ["Register", "8"]
    );
    // An `or` is an addition only where the bits cannot meet.
    assert_eq!(backend.address(&hooks, "t2: i32 = or t1, Constant:i32<3>"), None);
    let shifted = "t2: i32 = shl t1, Constant:i32<2>\nt3: i32 = or t2, Constant:i32<3>";
    assert_eq!(backend.address(&hooks, shifted).unwrap(), ["shl", "3"]);
}

#[test]
fn paths_are_compared_by_what_they_build() {
    let results = |otherwise: &str| {
        // A node that makes glue is never shared, so each path builds one of its own.
        let cpp = format!(
            "bool ToyDAGToDAGISel::pick(SDValue N, SDValue &Out) {{
               if (secret()) Out = SDValue(CurDAG->getMachineNode(Toy::ADDW, SDLoc(N), MVT::i32, MVT::Glue, N), 0);
               else Out = SDValue(CurDAG->getMachineNode(Toy::ADDW, SDLoc(N), MVT::i32, MVT::Glue, {otherwise}), 0);
               return true;
             }}"
        );
        let backend = Backend::new(r#"def C : ComplexPattern<1, "pick">;"#, &cpp);
        let mut dag = dag("t2: i32 = add t1, t1");
        let (root, before) = (dag.root().unwrap(), dag.nodes().count());
        let answer = backend.with(|_| {}).complex(
            backend.def("C"),
            &mut dag,
            isel_cxx::Site::new(root.node, None, root),
        );
        (answer.as_bool(), dag.nodes().count() - before)
    };
    assert_eq!(results("N"), (Some(true), 1));
    assert_eq!(results("N.getOperand(0)"), (None, 0));
}

#[test]
fn a_user_that_is_only_a_working_choice_leaves_the_answer_open() {
    let code = "for (SDNode *U : N->users()) if (U->getMachineOpcode() != Toy::ADDW) return false; return true;";
    let backend = Backend::new(&format!("def P : PatFrag<[{{ {code} }}]>;"), "");
    let ask = |second: &str, unsure: bool| {
        let dag = dag(&format!("t2: i32 = ADDW t1, t1\nt3: i32 = {second} t1, t2"));
        let hooks = backend.with(|_| {});
        if unsure {
            hooks.unsure(value(&dag, 2).node);
        }
        hooks.predicate(backend.def("P"), &dag, value(&dag, 1), &[]).as_bool()
    };
    assert_eq!(
        (ask("ADDW", false), ask("ADDW", true), ask("SW", true)),
        (Some(true), None, Some(false))
    );
}

#[test]
fn cases_are_found_by_opcode() {
    let backend = Backend::new(
        "",
        "void ToyDAGToDAGISel::Select(SDNode *N) {
           switch (N->getOpcode()) {
           case ISD::FrameIndex: switch (x()) { case ISD::ADD: break; } break;
           case ISD::MUL: break;
           }
         }",
    );
    let hooks = backend.with(|_| {});
    assert_eq!(backend.map.text(hooks.select_case(&Isd::MUL.into()).unwrap()), "case ISD::MUL");
    assert_eq!(hooks.select_case(&Isd::ADD.into()), None);
}
