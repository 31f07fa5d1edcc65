//! Finds the operations that a subtarget calls legal, and that nothing selects.
//!
//! The legalizer passes a node on if its action is Legal, which for most is the default, and
//! nothing in LLVM asks whether a pattern exists. So each such node is built on operands that are
//! copies from registers, and given to the selector. A pattern that needs a constant, or a
//! particular node below, does not match those, just as it would not in `llc`.
//!
//! | module | says |
//! |---|---|
//! | `shapes`, `forms`, `probe` | which nodes there are, and how each is written |
//! | `reach` | whether IR can bring one to the selector |
//! | `trial` | whether it is selected |
//! | `repair` | which action would keep it away |
//! | `pairs` | which two may not both be expanded |

mod forms;
mod pairs;
mod probe;
mod reach;
mod repair;
mod shapes;
mod trial;

use isel_cxx::{Interpreter, Legality, Options, TableEntry, Unknown};
use isel_dag::{Isd, Type};
use isel_patterns::Backend;
use isel_select::Selector;
use isel_source::{Diagnostic, Severity, SourceMap, Span};

use super::{Report, TdFile, WorkspaceRef, backend, cxx};
use forms::Forms;
use probe::Probe;
use reach::Reach;
use trial::Verdict;

/// What came of trying a subtarget's legal operations.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Gaps {
    /// The types that have a register class.
    pub legal_types: Vec<Type>,
    /// How many legal nodes were selected.
    pub selected: usize,
    /// Those that nothing selects, and that IR can make.
    pub gaps: Vec<Gap>,
    /// Those that nothing selects, and that may never arrive. Each has its [`Gap::doubt`].
    pub doubtful: Vec<Gap>,
    /// What could not be evaluated. Any of it may hide a gap.
    pub undecided: Vec<UndecidedOperation>,
    /// The pairs of operations that are expanded both ways.
    pub cycles: Vec<ExpansionCycle>,
}

/// Two operations that are both expanded, though the legalizer can do without only one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExpansionCycle {
    /// The plain one, and then the one that has the comparison built in.
    pub pair: [ExpandedOperation; 2],
}

/// One half of an [`ExpansionCycle`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExpandedOperation {
    /// As C++ names it, in lower case.
    pub operation: String,
    /// Its opcode.
    pub opcode: Isd,
    /// The type that its action goes by, if there is one.
    pub ty: Option<Type>,
    /// The call that made it Expand.
    pub set_at: Span,
    /// The call that would break the cycle.
    pub action: String,
}

/// A legal node that nothing selects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gap {
    /// As a pattern names it: `atomic_fence`, `sextload`. Failing that, as C++ does, in lower case.
    pub operation: String,
    /// Its opcode.
    pub opcode: Isd,
    /// The type that it computes, stores or compares, if there is one.
    pub ty: Option<Type>,
    /// What tells it from others of that operation and type: `from i8`, `setlt`.
    pub variant: Option<String>,
    /// The call that made it Legal. None, if that is LLVM's default.
    pub set_at: Span,
    /// Why it may never reach the selector.
    pub doubt: Option<&'static str>,
    /// A pattern that comes close.
    pub near: Option<NearPattern>,
    /// A `Pat` that would close the gap, without its result. `None` if there is no short one.
    pub pattern: Option<String>,
    /// The call in the `TargetLowering` constructor that would close it.
    pub action: String,
    /// The block that was tried, as a dump that `select` and `why` read.
    pub dump: String,
}

/// A pattern that selects an operation on some operands, or on some subtargets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NearPattern {
    /// What it matches.
    pub source: String,
    /// The `def` or `defm` that the user wrote.
    pub span: Span,
    /// The `Predicate` that is false, if that is all that it lacks.
    pub needs: Option<String>,
}

/// Something of which it is not known whether it is a gap.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UndecidedOperation {
    /// As in a [`Gap`]. `None` if it is about every operation.
    pub operation: Option<String>,
    /// As in a [`Gap`].
    pub ty: Option<Type>,
    /// As in a [`Gap`].
    pub variant: Option<String>,
    /// What could not be run.
    pub unknown: Unknown,
}

impl Gaps {
    /// How many legal nodes were either selected or found not to be.
    pub fn decided(&self) -> usize {
        self.selected + self.gaps.len() + self.doubtful.len()
    }
}

impl WorkspaceRef<'_> {
    pub fn gaps(self, file: &TdFile, subtarget: &Options) -> Report<Option<Gaps>> {
        let (file, of_file) = match self.backend_of(file, subtarget) {
            Ok(found) => found,
            Err(error) => return Report::new(None, vec![error], SourceMap::new()),
        };
        let mut report = self.patterns(&file);
        report.diagnostics.extend(of_file);
        let Some(loaded) = report.value.take() else { return report.with(None) };
        let backend = loaded.get();
        let code = cxx::read_code(&file, self.sources, &mut report.map);
        match Interpreter::new(backend.records(), &code, subtarget) {
            Ok(interpreter) => {
                self.begin("selecting each legal operation");
                let interpreter = interpreter.with_backend(backend);
                let gaps = find(backend, &interpreter);
                if gaps.decided() > 0 {
                    report.add_trailing(notes(&interpreter, subtarget));
                }
                report.with(Some(gaps))
            }
            Err(faults) => {
                report.diagnostics.extend(faults);
                report.with(None)
            }
        }
    }

    /// The main file that a folder or an included file stands for, and a note for the latter.
    fn backend_of(
        self,
        file: &TdFile,
        subtarget: &Options,
    ) -> Result<(TdFile, Option<Diagnostic>), Diagnostic> {
        let triple = subtarget.triple.as_deref();
        let path = backend::main_file(&file.path, triple, false, self.sources)?;
        let file = TdFile { path, ..file.clone() };
        let mains = self.main_files(&file, false);
        let named = mains.iter().find(|it| backend::is_named_after(&it.path, triple));
        let Some(main) = named.or(mains.first()) else { return Ok((file, None)) };
        let (part, whole) = (file.path.display(), main.path.display());
        Ok((main.clone(), Some(note(format!("`{part}` is part of `{whole}`, so that was read")))))
    }
}

/// How many of a subtarget's features a note names.
const NAMED_FEATURES: usize = 8;

fn note(text: String) -> Diagnostic {
    Diagnostic::new(Severity::Note, "", text)
}

/// What the answer takes for granted, and the flags that had no part in it.
fn notes(interpreter: &Interpreter<'_>, given: &Options) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    if !interpreter.has_select() {
        notes.push("no `Select()` was found in the C++, so only the patterns were tried".into());
    }
    let triple = interpreter.triple();
    if given.triple.is_none() && triple.is_some()
        || given.cpu.is_none() && given.features.is_empty()
    {
        let cpu = given.cpu.as_ref().map_or("the default processor".into(), |it| format!("`{it}`"));
        let triple = triple.map(|it| format!(" of `{it}`")).unwrap_or_default();
        let features =
            interpreter.features().map(|all| match all.split_at_checked(NAMED_FEATURES) {
                _ if all.is_empty() => ", with no features".to_owned(),
                Some((first, rest @ [_, ..])) => {
                    format!(", with `+{}` and {} more", first.join(",+"), rest.len())
                }
                _ => format!(", with `+{}`", all.join(",+")),
            });
        notes.push(format!(
            "this is for {cpu}{triple}{}; `--mtriple`, `--mcpu` and `--mattr` choose another subtarget",
            features.unwrap_or_default()
        ));
    }
    let unused = interpreter.unused_assumptions().into_iter();
    notes.extend(unused.map(|it| format!("nothing asked about `{it}`, which `--assume` names")));
    notes.into_iter().map(note).collect()
}

fn find<'a>(backend: &'a Backend<'a>, interpreter: &'a Interpreter<'a>) -> Gaps {
    let legality = interpreter.legality();
    let mut found = Gaps { legal_types: legality.types.clone(), ..Gaps::default() };
    let mut give_up = |unknown| {
        found.undecided.push(UndecidedOperation {
            operation: None,
            ty: None,
            variant: None,
            unknown,
        });
    };
    legality.doubt_of_types.iter().cloned().for_each(&mut give_up);
    if legality.types.is_empty() {
        if legality.doubt_of_types.is_none() {
            give_up(Unknown::new("addRegisterClass", "no type has a register class", Span::NONE));
        }
        return found;
    }
    let pointer = legality.pointer_type().or_else(|why| forms::only_integer(&legality).ok_or(why));
    let Ok(pointer) = pointer.map_err(give_up) else { return found };

    let forms = Forms { legality: &legality, pointer };
    let (selector, unread_include) =
        (Selector::new(backend, interpreter), legality.unread_include());
    let has_select = interpreter.has_select();
    let mut search = Search { backend, forms, selector, has_select, unread_include, found };
    for opcode in Isd::all() {
        for &ty in [Type::CHAIN].iter().chain(&legality.types) {
            search.operation(opcode, ty);
        }
    }
    pairs::mend_advice(&search.forms, &mut search.found);
    if search.unread_include.is_none() {
        search.found.cycles = pairs::cycles(&search.forms);
    }
    search.found
}

struct Search<'l, 'a> {
    backend: &'a Backend<'a>,
    forms: Forms<'l, 'a>,
    selector: Selector<'a>,
    has_select: bool,
    /// Why a node that seems Legal may not be.
    unread_include: Option<Unknown>,
    found: Gaps,
}

/// The call that made the node Legal. `None` if it is not Legal.
fn legal_at(legality: &Legality<'_, '_>, entries: &[TableEntry]) -> Result<Option<Span>, Unknown> {
    let actions: Vec<_> = entries.iter().map(|&it| legality.action(it)).collect();
    if actions.iter().flatten().any(|it| it.name != "Legal") {
        return Ok(None);
    }
    let spans = actions.into_iter().map(|it| Ok(it?.span)).collect::<Result<Vec<_>, Unknown>>()?;
    Ok(Some(spans.into_iter().find(|it| !it.is_none()).unwrap_or(Span::NONE)))
}

fn value_type(ty: Type) -> Option<Type> {
    (ty != Type::CHAIN).then_some(ty)
}

impl Search<'_, '_> {
    fn operation(&mut self, opcode: Isd, ty: Type) {
        let bare = Probe::new(opcode, ty, &[], vec![]);
        let is_legal = || legal_at(self.forms.legality, &bare.entries);
        let probes = match shapes::of(opcode).map(|shape| self.forms.of(opcode, shape, ty)) {
            Some(Ok(probes)) => probes,
            Some(Err(_)) if is_legal() == Ok(None) => return,
            Some(Err(unknown)) => return self.undecided(&bare, unknown),
            None => {
                // The backend has asked for it, so it must not pass for selected.
                if let Ok(Some(span)) = is_legal()
                    && !span.is_none()
                    && !matches!(opcode, Isd::UNDEF | Isd::POISON | Isd::FREEZE)
                {
                    self.undecided(&bare, Unknown::new("", "`isel` builds no such node", span));
                }
                return;
            }
        };
        let before = (self.found.selected, self.found.gaps.len(), self.found.doubtful.len());
        for probe in &probes {
            if let Err(unknown) = self.probe(probe) {
                self.undecided(probe, unknown);
            }
        }
        // A condition code is expanded into other codes, which is no use if none is selected.
        if self.found.selected == before.0
            && let Some(probe) = probes.first().filter(|it| it.entries.len() > 1)
        {
            let new = self.found.gaps[before.1..].iter_mut();
            for gap in new.chain(&mut self.found.doubtful[before.2..]) {
                gap.action = repair::call(probe.entries[0]);
            }
        }
    }

    fn probe(&mut self, probe: &Probe) -> Result<(), Unknown> {
        let Some(set_at) = legal_at(self.forms.legality, &probe.entries).transpose() else {
            return Ok(());
        };
        let doubt = match reach::of(probe, &self.forms) {
            Reach::Yes => None,
            Reach::Perhaps(doubt) => Some(doubt),
            Reach::Never => return Ok(()),
        };
        let (set_at, dump) = (set_at?, probe.dump());
        let Verdict::Unselected(near) = trial::select(&self.selector, &dump)? else {
            self.found.selected += 1;
            return Ok(());
        };
        if let Some(unknown) = &self.unread_include {
            return Err(unknown.clone());
        }
        if probe.opcode == Isd::FrameIndex && !self.has_select {
            let why = "`frameindex` is usually left to `Select()`, which was not found";
            return Err(Unknown::new("Select", why, Span::NONE));
        }
        let list = if doubt.is_some() { &mut self.found.doubtful } else { &mut self.found.gaps };
        list.push(Gap {
            operation: probe.name(),
            opcode: probe.opcode,
            ty: value_type(probe.ty),
            variant: probe.variant.clone(),
            set_at,
            doubt,
            near,
            pattern: probe.pattern(|name| self.backend.records().def(name).is_some()),
            action: probe.entries.last().copied().map(repair::call).unwrap_or_default(),
            dump,
        });
        Ok(())
    }

    fn undecided(&mut self, probe: &Probe, unknown: Unknown) {
        self.found.undecided.push(UndecidedOperation {
            operation: Some(probe.name()),
            ty: value_type(probe.ty),
            variant: probe.variant.clone(),
            unknown,
        });
    }
}
