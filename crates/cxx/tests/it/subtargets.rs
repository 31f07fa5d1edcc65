//! Conditions, from the triple, the processor and the flags.

use isel_cxx::{Answer, Hooks, Interpreter, Options};

use crate::Backend;

const RECORDS: &str = r#"
def Mul : SubtargetFeature<"mul", "HasMul", "true">;
def Div : SubtargetFeature<"div", "HasDiv", "true", [Mul]>;
def V1 : SubtargetFeature<"v1", "Level", "Level1">;
def V2 : SubtargetFeature<"v2", "Level", "Level2", [V1]>;
def : Processor<"big", [Div]>;
def : Processor<"small", []>;
def HasMul : Predicate<"Subtarget->hasMul()">;
def HasDiv : Predicate<"Subtarget->hasDiv()">;
def Both : Predicate<"Subtarget->hasDiv() && Subtarget->hasV1()">;
def HasV1 : Predicate<"Subtarget->hasV1()">;
def Wide : Predicate<"Subtarget->Wide">;
def Odd : Predicate<"Subtarget->Odd">;
def Small : Predicate<"MF->getFunction().hasOptSize()">;
"#;

pub const SUBTARGET: &str = r#"
class ToySubtarget : public ToyGenSubtargetInfo {
  enum Levels { Level0, Level1, Level2 };
  Levels Level = Level0;
  bool Wide, Odd = false;
  bool hasV1() const { return Level >= Level1; }
  ToySubtarget(const Triple &TT, StringRef CPU, StringRef FS) : Part(new Thing), Other(sizeof *this), Wide(TT.isArch64Bit()) {
    if (mystery())
      Odd = true;
    ParseSubtargetFeatures(CPU.empty() ? "big" : CPU, CPU, FS);
  }
};"#;

fn flags(cpu: Option<&str>, features: &[&str]) -> impl FnOnce(&mut Options) + use<> {
    let chosen = (cpu.map(str::to_owned), features.iter().map(|&flag| flag.to_owned()).collect());
    move |options| (options.cpu, options.features) = chosen
}

#[test]
fn features_imply_others_with_or_without_a_subtarget_class() {
    for cpp in ["", SUBTARGET] {
        let backend = Backend::new(RECORDS, cpp);
        let has = |cpu, features: &[&str]| {
            let hooks = backend.with(flags(Some(cpu), features));
            ["HasMul", "HasDiv"].map(|name| hooks.condition(backend.def(name)).as_bool().unwrap())
        };
        assert_eq!(has("small", &[]), [false, false]);
        assert_eq!(has("small", &["+div"]), [true, true]);
        assert_eq!(has("big", &["-div"]), [true, false]);
        assert_eq!(has("big", &["-mul"]), [false, false]);
        assert_eq!(has("big", &["-mul", "mul"]), [true, false]);
    }
}

#[test]
fn the_constructor_is_run_as_far_as_it_can_be() {
    let backend = Backend::new(RECORDS, SUBTARGET);
    let holds = |name, triple: Option<&str>| {
        backend
            .with(|options| options.triple = triple.map(str::to_owned))
            .condition(backend.def(name))
            .as_bool()
    };
    assert_eq!(holds("HasDiv", None), Some(true));
    assert_eq!(holds("Wide", Some("powerpc64le-linux-gnu")), Some(true));
    assert_eq!(holds("Wide", Some("i686")), Some(false));
    assert_eq!((holds("Wide", None), holds("Odd", None)), (None, None));
}

#[test]
fn whatever_a_statement_that_fails_might_change_is_unknown() {
    let holds = |change: &str| {
        let cpp = format!(
            "class ToySubtarget : public ToyGenSubtargetInfo {{
               int Odd = 1;
               ToySubtarget() {{ if (mystery()) {change}; }}
             }};"
        );
        let backend = Backend::new(RECORDS, &cpp);
        backend.with(|_| {}).condition(backend.def("Odd")).as_bool()
    };
    for change in ["Odd -= 1", "Odd %= 1", "Odd >>= 1", "Odd--", "--Odd"] {
        assert_eq!(holds(change), None, "{change}");
    }
    for harmless in ["Other = Odd >> 1", "Other = Odd >= 1", "Other.Odd = 0"] {
        assert_eq!(holds(harmless), Some(true), "{harmless}");
    }
}

#[test]
fn a_false_condition_knows_its_flags() {
    let backend = Backend::new(RECORDS, SUBTARGET);
    let hooks = backend.with(flags(Some("small"), &[]));
    let Answer::No(evidence) = hooks.condition(backend.def("HasDiv")) else { panic!() };
    assert_eq!(evidence.seen, [("HasDiv".to_owned(), "false".to_owned())]);
    for (name, wanted) in
        [("HasDiv", &["+div"][..]), ("HasV1", &["+v1"]), ("Both", &["+div,+v1"]), ("Small", &[])]
    {
        assert_eq!(hooks.enabling_flags(backend.def(name)), wanted, "{name}");
    }
}

#[test]
fn a_default_is_reported_once_it_is_used() {
    let backend = Backend::new(RECORDS, "");
    let hooks = backend.with(|_| {});
    assert_eq!(hooks.assumptions(), []);
    assert_eq!(hooks.condition(backend.def("Small")).as_bool(), Some(false));
    assert_eq!(hooks.assumptions()[0].name, "hasOptSize");
    let told = backend.with(|options| options.assume = vec![("hasOptSize".into(), true)]);
    assert_eq!(
        (told.condition(backend.def("Small")), told.assumptions()),
        (Answer::Yes(()), vec![])
    );
}

#[test]
fn a_misspelt_name_gets_a_near_one() {
    let backend = Backend::new(RECORDS, "");
    let mut options = Options::default();
    flags(Some("smal"), &["+dvi"])(&mut options);
    let faults = Interpreter::new(&backend.records, &backend.code, &options).err().unwrap();
    assert_eq!(faults[0].help.as_deref(), Some("did you mean `small`?"));
    assert_eq!(faults[1].message, "the backend has no feature called `dvi`");
}

#[test]
fn the_version_in_a_triple_becomes_a_feature() {
    let records = format!(
        "{RECORDS}def M : SubtargetFeature<\"armv7-m\", \"IsM\", \"true\", [Div]>;
         def A : SubtargetFeature<\"armv7-a\", \"IsA\", \"true\", [Mul]>;"
    );
    let cpp = r#"class ToySubtarget : public ToyGenSubtargetInfo {
      ToySubtarget(const Triple &TT, StringRef CPU, StringRef FS) {
        auto Kind = ARM::parseArch(TT.getArchName());
        ParseSubtargetFeatures("small", "small", Kind == ARM::ArchKind::INVALID ? "" : ARM::getArchName(Kind));
      }
    };"#;
    let backend = Backend::new(&records, cpp);
    let has = |triple: &str| {
        let hooks = backend.with(|options| options.triple = Some(triple.into()));
        ["HasMul", "HasDiv"].map(|name| hooks.condition(backend.def(name)).as_bool().unwrap())
    };
    assert_eq!(has("thumbv7m-none-eabi"), [true, true]);
    assert_eq!((has("armv7-linux"), has("armebv7a")), ([true, false], [true, false]));
    assert_eq!((has("arm"), has("armv6")), ([false, false], [false, false]));
}
