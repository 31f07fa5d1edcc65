//! The checks on records and patterns. The exercises' own answers test the rest.

use isel::{MemorySources, Workspace};
use isel_judge::{Check, judge};

const TD: &str = r#"
    include "llvm/Target/Target.td"
    def Info : InstrInfo;
    def Tiny : Target { let InstructionSet = Info; }
    def R0 : Register<"r0">;
    def GPR : RegisterClass<"Tiny", [i32], 32, (add R0)>;
    class Inst<dag inputs, dag source> : Instruction {
      let Namespace = "Tiny";
      let OutOperandList = (outs GPR:$d);
      let InOperandList = inputs;
      let Pattern = [(set GPR:$d, source)];
    }
    def NOR : Inst<(ins GPR:$a, GPR:$b), (not (or GPR:$a, GPR:$b))>;
"#;

fn fault(check: Check) -> Option<String> {
    let workspace = Workspace::new(MemorySources::new().with("a.td", TD));
    let [loads, result] = &judge(&workspace, "a.td", &[check])[..] else { panic!("it must load") };
    assert_eq!(loads.fault, None);
    result.fault.clone()
}

#[test]
fn a_pattern_is_compared_by_its_shape() {
    let pattern =
        |name: &str, is: &str| fault(Check::Pattern { pattern: name.into(), is: is.into() });
    assert_eq!(pattern("NOR", "(xor (or GPR, GPR), -1)"), None);
    assert_eq!(pattern("NOR", "(xor (or GPR:$x,GPR:$y):$z,  -1)"), None);
    let only = "NOR matches only (xor (or GPR, GPR), -1)";
    assert_eq!(pattern("NOR", "(xor (or GPR, GPR, -1))").unwrap(), only);
    assert_eq!(pattern("ADD", "(add GPR, GPR)").unwrap(), "no pattern yields ADD");
}

#[test]
fn a_field_is_compared_as_tablegen_prints_it() {
    let field = |path: &str, is: &str| fault(Check::Field { field: path.into(), is: is.into() });
    assert_eq!(field("NOR.OutOperandList", "(outs GPR:$d)"), None);
    assert_eq!(field("NOR.Namespace", "Tiny").unwrap(), "NOR.Namespace is \"Tiny\", not Tiny");
    assert_eq!(field("NOR.Nope", "1").unwrap(), "NOR has no field Nope");
    assert_eq!(field("Inst.Size", "0").unwrap(), "there is no record Inst");
}

#[test]
fn a_record_derives_from_its_indirect_superclasses_too() {
    let record = |is: &str| fault(Check::Record { record: "NOR".into(), is: Some(is.into()) });
    assert_eq!(record("Instruction"), None);
    assert_eq!(record("Register").unwrap(), "NOR does not derive from Register");
}
