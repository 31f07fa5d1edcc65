//! What the constructor of a backend's `TargetLowering` has said: the tables of `TargetLoweringBase`.

use isel_dag::Type;
use isel_source::Span;
use isel_tablegen::RecordId;
use rustc_hash::FxHashMap;

use crate::value::{Val, Why};

/// The members of `LegalizeAction`, in the order of their numbers.
pub(crate) const ACTIONS: [&str; 5] = ["Legal", "Promote", "Expand", "LibCall", "Custom"];

#[derive(Default)]
pub(crate) struct Lowering {
    pub progress: Progress,
    /// By the number of the opcode.
    actions: FxHashMap<(u32, Type), Setting>,
    /// What statements that could not be run may have set, in order.
    doubts: Vec<Doubt>,
    /// The types that `addRegisterClass` has made legal.
    pub classes: FxHashMap<Type, Option<RecordId>>,
    /// Why there may be more of them.
    pub doubt_of_classes: Option<Why>,
    /// What has been passed to each other setter, such as `setBooleanContents`.
    pub settings: FxHashMap<String, Vec<Val>>,
    /// Each call of one of [`TABLE_SETTERS`], if they are wanted. Loops over every pair of types
    /// make many thousands, and selection needs none.
    pub table_calls: Option<Vec<TableCall>>,
}

/// What fills the tables for extending loads, truncating stores and condition codes.
pub(crate) const TABLE_SETTERS: [&str; 3] =
    ["setLoadExtAction", "setTruncStoreAction", "setCondCodeAction"];

pub(crate) struct TableCall {
    /// An index into [`TABLE_SETTERS`].
    pub setter: usize,
    /// An error if the statement could not be run.
    pub arguments: Result<Vec<Val>, Why>,
    pub span: Span,
}

/// How far the constructor has come. It is long, so it is run only if something asks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Progress {
    #[default]
    NotRun,
    Running,
    Done,
}

#[derive(Clone, Copy)]
pub(crate) struct Setting {
    /// An index into [`ACTIONS`].
    pub action: usize,
    /// The call that set it.
    pub span: Span,
    /// How many doubts had come before it.
    after: usize,
}

struct Doubt {
    /// `None` for every one.
    opcodes: Option<Vec<u32>>,
    why: Why,
}

impl Lowering {
    pub fn set(&mut self, opcode: u32, ty: Type, action: usize, span: Span) {
        self.actions.insert((opcode, ty), Setting { action, span, after: self.doubts.len() });
    }

    pub fn note_call(&mut self, name: &str, arguments: Result<&[Val], &Why>, span: Span) {
        if let Some(calls) = &mut self.table_calls
            && let Some(setter) = TABLE_SETTERS.iter().position(|&it| it == name)
        {
            let arguments = arguments.map(<[Val]>::to_vec).map_err(Why::clone);
            calls.push(TableCall { setter, arguments, span });
        }
    }

    pub fn doubt(&mut self, opcodes: Option<Vec<u32>>, why: Why) {
        self.doubts.push(Doubt { opcodes, why });
    }

    /// The last call for this operation and type. `None` if there has been none.
    pub fn setting(&self, opcode: u32, ty: Type) -> Result<Option<Setting>, Why> {
        let setting = self.actions.get(&(opcode, ty)).copied();
        let mut since = self.doubts[setting.map_or(0, |it| it.after)..].iter();
        let doubt = since.find(|it| it.opcodes.as_ref().is_none_or(|all| all.contains(&opcode)));
        doubt.map_or(Ok(setting), |it| Err(it.why.clone()))
    }
}
