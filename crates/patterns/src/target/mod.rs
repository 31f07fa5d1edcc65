//! What the records say about the machine, apart from its patterns.
//!
//! Everything that a pattern may ask about a record is looked up here once, and kept in a table
//! by the record's number.
//!
//! LLVM's counterpart is `CodeGenTarget`.

mod instructions;
mod intrinsic_names;
mod intrinsics;
mod lookup;
mod nodes;
mod parts;
mod register_checks;
mod registers;
mod sets;
mod ties;

use isel_source::{Diagnostic, Span};
use isel_tablegen::{Record, RecordId, Records};
use rustc_hash::FxHashMap;

use crate::report::{Fallible, Report, Stop};
use crate::types::{DEFAULT_MODE, Mode, TypeSystem, Types};
use crate::{LlvmVersion, codes, limits};
pub(crate) use nodes::{Constraint, Relation};
pub use parts::*;

// ANCHOR: role
/// What a record means when a pattern mentions it. A number is its place in one of the lists of
/// the [`Target`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    Node(u32),
    Fragment(u32),
    Intrinsic(u32),
    Instruction(u32),
    Complex(u32),
    Transform,
    ValueType,
    RegisterClass,
    Register,
    // ANCHOR_END: role
    RegisterOperand,
    PointerClass,
    SubRegIndex,
    CondCode,
    Operand,
    Set,
    Implicit,
    /// `node`.
    Parameter,
    SrcValue,
    ZeroReg,
    AllOnes,
    AllZeros,
    UndefTiedInput,
    NullFrag,
    /// It has an error of its own, so whatever mentions it is passed over.
    Broken,
    #[default]
    None,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RecordInfo {
    pub role: Role,
    /// Its types as a named leaf, or as a cast.
    pub types: Types,
    /// Its types in `ins` or `outs`. `None` if it cannot stand there.
    pub as_operand: Option<Types>,
    /// The length of its `MIOperandInfo`.
    pub parts: u32,
    pub has_default: bool,
}

pub(crate) struct Target<'r> {
    pub records: &'r Records,
    pub record: Record<'r>,
    pub version: LlvmVersion,
    pub modes: Vec<HwMode<'r>>,
    pub type_system: TypeSystem<'r>,
    pub classes: Vec<RegisterClass<'r>>,
    pub nodes: Vec<SdNode<'r>>,
    pub intrinsics: Vec<Intrinsic<'r>>,
    pub complex_patterns: Vec<ComplexPattern<'r>>,
    pub instructions: Vec<Instruction<'r>>,
    pub fragments: Vec<Record<'r>>,
    pub known: WellKnown,
    /// The parts of each register that a `RegisterTuples` record makes.
    pub tuples: FxHashMap<RecordId, Vec<Vec<Register<'r>>>>,
    infos: Vec<RecordInfo>,
}

/// The types and records that LLVM knows by name.
pub(crate) struct WellKnown {
    pub i32: Types,
    pub other: Types,
    pub untyped: Types,
    pub pointer: Types,
    pub imm: Option<RecordId>,
    pub bitconvert: Option<RecordId>,
    pub insert_subreg: Option<RecordId>,
    pub reg_sequence: Option<RecordId>,
    /// The nodes of intrinsics with no result, with a chain, and with none.
    pub intrinsic_nodes: [Option<RecordId>; 3],
}

impl<'r> Target<'r> {
    /// Gives up only if no pattern could make sense. Other errors go to `report`.
    pub fn read(records: &'r Records, report: &mut Report) -> Fallible<Self> {
        let record = the_target(records)?;
        let modes = read_modes(records)?;
        let type_system = TypeSystem::read(records, &modes).map_err(Stop::Error)?;
        let id = |name| records.def(name).map(Record::id);
        let known = WellKnown {
            i32: type_system.named("i32"),
            other: type_system.named("Other"),
            untyped: type_system.named("Untyped"),
            pointer: type_system.named("iPTR"),
            imm: id("imm"),
            bitconvert: id("bitconvert"),
            insert_subreg: id("INSERT_SUBREG"),
            reg_sequence: id("REG_SEQUENCE"),
            intrinsic_nodes: ["intrinsic_void", "intrinsic_w_chain", "intrinsic_wo_chain"].map(id),
        };
        let mut target = Target {
            records,
            record,
            version: LlvmVersion::of(records),
            modes,
            type_system,
            known,
            classes: vec![],
            nodes: vec![],
            intrinsics: vec![],
            complex_patterns: vec![],
            instructions: vec![],
            fragments: records.derived("PatFrags"),
            tuples: FxHashMap::default(),
            infos: vec![RecordInfo::default(); records.id_limit()],
        };
        // A record may be several things, as an `Operand` that is also an `ImmLeaf` is. The
        // later role wins.
        target.read_leaves();
        target.read_registers(report)?;
        target.read_complex_patterns(report);
        target.read_intrinsics(report);
        target.read_nodes(report);
        for index in 0..target.fragments.len() {
            target.info_mut(target.fragments[index]).role = Role::Fragment(index as u32);
        }
        target.read_instructions(report);
        Ok(target)
    }

    fn read_leaves(&mut self) {
        let WellKnown { i32, other, pointer, .. } = self.known;
        for record in self.records.derived("ValueType") {
            let types =
                self.type_system.table.intern(self.type_system.of_record(record, &self.modes));
            self.define(record, Role::ValueType, types);
        }
        for record in self.records.derived("Operand") {
            let types = record.def("Type").map_or(Types::UNKNOWN, |ty| self.types_of(ty));
            let length = |field| record.dag(field).map_or(0, |dag| dag.len() as u32);
            let (parts, has_default) = (length("MIOperandInfo"), length("DefaultOps") > 0);
            *self.info_mut(record) = RecordInfo {
                role: Role::Operand,
                types,
                as_operand: Some(types),
                parts,
                has_default,
            };
        }
        for record in self.records.derived("unknown_class") {
            self.info_mut(record).as_operand = Some(Types::UNKNOWN);
        }
        for record in self.records.derived("PointerLikeRegClass") {
            self.define(record, Role::PointerClass, pointer).as_operand.get_or_insert(pointer);
        }
        for (class, role, types) in [
            ("CondCode", Role::CondCode, other),
            ("SubRegIndex", Role::SubRegIndex, i32),
            ("SDNodeXForm", Role::Transform, Types::UNKNOWN),
        ] {
            for record in self.records.derived(class) {
                self.define(record, role, types);
            }
        }
        for (name, role) in [
            ("set", Role::Set),
            ("implicit", Role::Implicit),
            ("node", Role::Parameter),
            ("srcvalue", Role::SrcValue),
            ("zero_reg", Role::ZeroReg),
            ("immAllOnesV", Role::AllOnes),
            ("immAllZerosV", Role::AllZeros),
            ("undef_tied_input", Role::UndefTiedInput),
            ("null_frag", Role::NullFrag),
        ] {
            if let Some(record) = self.records.def(name) {
                self.define(record, role, Types::UNKNOWN);
            }
        }
    }

    fn define(&mut self, record: Record<'_>, role: Role, types: Types) -> &mut RecordInfo {
        let info = self.info_mut(record);
        (info.role, info.types) = (role, types);
        info
    }

    /// Keeps what was read without an error, and gives each record its place in the list.
    fn keep<T>(
        &mut self,
        read: impl IntoIterator<Item = (Record<'r>, Fallible<T>)>,
        role: fn(u32) -> Role,
        report: &mut Report,
    ) -> Vec<T> {
        let mut kept = Vec::new();
        for (record, item) in read {
            let item = report.take(record, item);
            self.info_mut(record).role =
                if item.is_some() { role(kept.len() as u32) } else { Role::Broken };
            kept.extend(item);
        }
        kept
    }

    fn info_mut(&mut self, record: Record<'_>) -> &mut RecordInfo {
        &mut self.infos[record.id().index()]
    }

    pub fn info(&self, record: RecordId) -> &RecordInfo {
        &self.infos[record.index()]
    }

    pub fn role(&self, record: RecordId) -> Role {
        self.info(record).role
    }

    pub fn types_of(&self, record: Record<'_>) -> Types {
        self.info(record.id()).types
    }
}

fn the_target(records: &Records) -> Fallible<Record<'_>> {
    let error = |message| Diagnostic::error(codes::NO_TARGET, message);
    match records.derived("Target")[..] {
        [target] => Ok(target),
        [] => Err(error("this file defines no `Target`").help(
            "if it is one part of a backend, pass the top file, which includes it; \
             otherwise add `def Toy : Target { let InstructionSet = …; }`",
        ))?,
        [first, second, ..] => Err(error("this file defines more than one `Target`")
            .at(second.span(), "one")
            .also(first.span(), "and another"))?,
    }
}

fn read_modes(records: &Records) -> Fallible<Vec<HwMode<'_>>> {
    let mut modes = records.derived("HwMode");
    modes.retain(|mode| mode.name() != "DefaultMode");
    if let Some(extra) = modes.get(limits::MODES) {
        let message = format!("there are more than {} `HwMode`s", limits::MODES);
        Err(Diagnostic::error(codes::LIMIT, message).at(extra.span(), ""))?;
    }
    // After LLVM 19 the headers assert this themselves.
    let is_uneven = |it: &Record| it.defs("Modes").count() != it.defs("Objects").count();
    if let Some(choice) = records.derived("HwModeSelect").into_iter().find(is_uneven) {
        Err(Diagnostic::error(codes::BAD_MODE, "these two lists differ in length")
            .at(choice.span(), "")
            .help("give one entry for each mode"))?;
    }
    let read = |record| HwMode { record, conditions: Record::defs(record, "Predicates").collect() };
    Ok(modes.into_iter().map(read).collect())
}

/// The number of a `HwMode` record.
pub(crate) fn mode_number(record: Record<'_>, modes: &[HwMode<'_>]) -> Mode {
    let position = modes.iter().position(|mode| mode.record.id() == record.id());
    position.map_or(DEFAULT_MODE, |position| position as Mode + 1)
}

/// What a `…ByHwMode` record chooses in each mode. Any other record is itself in every mode.
pub(crate) fn by_mode<'r>(
    record: Record<'r>,
    modes: &[HwMode<'r>],
) -> impl Iterator<Item = (Mode, Record<'r>)> {
    let mut choices = vec![(DEFAULT_MODE, record)];
    if record.is_a("HwModeSelect") {
        let numbers = record.defs("Modes").map(|mode| mode_number(mode, modes));
        choices = numbers.zip(record.defs("Objects")).collect();
        choices.sort_by_key(|&(mode, _)| mode);
        choices.dedup_by_key(|&mut (mode, _)| mode);
    }
    choices.into_iter()
}

/// Where a field was last set, or else where its record is.
pub(crate) fn field_span(record: Record<'_>, field: &str) -> Span {
    let span = record.field(field).map(|field| field.span());
    span.filter(|span| !span.is_none()).unwrap_or(record.span())
}

/// Reads a field that LLVM cannot do without, with one of the getters of [`Record`].
pub(crate) fn required<'r, T>(
    record: Record<'r>,
    field: &str,
    get: impl Fn(Record<'r>, &str) -> Option<T>,
) -> Fallible<T> {
    get(record, field).ok_or_else(|| {
        let owner = crate::report::title(record);
        Diagnostic::error(codes::UNSET_FIELD, format!("{owner} has no value for `{field}`"))
            .at(record.span(), format!("`{field}` is still `?` here"))
            .help(format!("set it with `let {field} = …;`"))
            .into()
    })
}
