//! All that a backend's `TargetLowering` calls legal: its types, its four tables of actions, and
//! the types that it gives to conditions, shift amounts and indices.

use isel_dag::{CondCode, Extension, Isd, Type};
use isel_hooks::Unknown;
use isel_source::Span;
use rustc_hash::FxHashMap;

use crate::api;
use crate::eval::{Evaluator, Graph};
use crate::interpreter::{Action, Interpreter};
use crate::selecting::unknown;
use crate::subtarget::lowering::{ACTIONS, Lowering, TABLE_SETTERS};
use crate::value::{ExprValue, Outcome, Singleton, Val, because};

/// One place in the tables of `TargetLoweringBase`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableEntry {
    /// What `setOperationAction` sets.
    Operation(Isd, Type),
    /// What `setLoadExtAction` sets: the type in the register, then that in memory.
    ExtendingLoad(Extension, Type, Type),
    /// What `setTruncStoreAction` sets, in the same order.
    TruncatingStore(Type, Type),
    /// What `setCondCodeAction` sets, by the type that is compared.
    Condition(CondCode, Type),
}

/// What the constructor of the backend's `TargetLowering` has said, for one subtarget.
pub struct Legality<'i, 'a> {
    interpreter: &'i Interpreter<'a>,
    /// The types that surely have a register class: scalars first, and the narrowest first.
    pub types: Vec<Type>,
    /// Why there may be more of them.
    pub doubt_of_types: Option<Unknown>,
    /// Each action, with the call that set it.
    settings: FxHashMap<TableEntry, (usize, Span)>,
    /// For each setter, the last call that could not be run. Only later ones are in `settings`.
    doubts: [Option<Unknown>; TABLE_SETTERS.len()],
}

impl TableEntry {
    /// An index into [`TABLE_SETTERS`]. Operations are kept by the interpreter.
    fn setter(self) -> Option<usize> {
        match self {
            Self::Operation(..) => None,
            Self::ExtendingLoad(..) => Some(0),
            Self::TruncatingStore(..) => Some(1),
            Self::Condition(..) => Some(2),
        }
    }
}

impl<'a> Interpreter<'a> {
    /// Whether the backend's selector has a `Select()` of its own.
    pub fn has_select(&self) -> bool {
        let class = self.context.class(Singleton::Selector);
        self.program.methods(&class, &"Select".into()).iter().any(|it| it.file != 0)
    }

    /// The triple that was given, or else the one that the backend's name suggests.
    pub fn triple(&self) -> Option<&str> {
        self.context.triple.as_ref().map(|it| &*it.text)
    }

    /// The features that are on, as `-mattr` names them. `None` if no answer has needed them.
    pub fn features(&self) -> Option<Vec<String>> {
        let on = self.context.features.borrow().clone()?;
        let all = self.program.feature_table.features.iter().filter(|it| on.contains(&it.id()));
        Some(
            all.filter_map(|it| it.string("Name"))
                .filter(|it| !it.is_empty())
                .map(str::to_owned)
                .collect(),
        )
    }

    /// Runs the constructor of the backend's `TargetLowering` afresh, and keeps all that it sets.
    pub fn legality(&self) -> Legality<'_, 'a> {
        let mut fresh = Lowering::default();
        fresh.table_calls = Some(Vec::new());
        self.context.lowering.replace(fresh);
        // Any question runs the constructor.
        let _ = api::is_legal_type(self.evaluator(Graph::None), Type::I32);

        let mut lowering = self.context.lowering.borrow_mut();
        let mut types: Vec<Type> = lowering.classes.keys().copied().collect();
        types.sort_by_cached_key(|it| (it.is_vector(), it.is_float(), it.bits(), it.to_string()));
        let doubt_of_types = lowering
            .doubt_of_classes
            .as_ref()
            .map(|it| unknown("addRegisterClass", Span::NONE, it));
        let calls = lowering.table_calls.take().unwrap_or_default();
        drop(lowering);

        let (mut settings, mut doubts) = (FxHashMap::default(), [None, None, None]);
        for call in calls {
            let mut evaluator = self.evaluator(Graph::None);
            match call.arguments.and_then(|it| entries(&mut evaluator, call.setter, &it)) {
                Ok((set, action)) => {
                    settings.extend(set.into_iter().map(|it| (it, (action, call.span))));
                }
                Err(why) => {
                    settings.retain(|it: &TableEntry, _| it.setter() != Some(call.setter));
                    doubts[call.setter] =
                        Some(unknown(TABLE_SETTERS[call.setter], call.span, &why));
                }
            }
        }
        Legality { interpreter: self, types, doubt_of_types, settings, doubts }
    }
}

/// The entries that one call sets, and their action. An argument may be a list.
fn entries(
    evaluator: &mut Evaluator<'_, '_>,
    setter: usize,
    arguments: &[Val],
) -> Outcome<(Vec<TableEntry>, usize)> {
    let each =
        |val: &Val| if let Val::List(list) = val { list.values() } else { vec![val.clone()] };
    let misfit = || because("the call does not fit LLVM's declaration");
    let mut set = Vec::new();
    let action = match (TABLE_SETTERS[setter], arguments) {
        ("setLoadExtAction", [kinds, value, memory, action]) => {
            for kind in each(kinds) {
                let kind = match evaluator.integer(&kind)? {
                    1 => Extension::Any,
                    2 => Extension::Sign,
                    3 => Extension::Zero,
                    // `NON_EXTLOAD`, whose entries say nothing about extending loads.
                    _ => continue,
                };
                for memory in each(memory) {
                    let (value, memory) =
                        (evaluator.value_type(value)?, evaluator.value_type(&memory)?);
                    set.push(TableEntry::ExtendingLoad(kind, value, memory));
                }
            }
            action
        }
        ("setTruncStoreAction", [value, memory, action]) => {
            let (value, memory) = (evaluator.value_type(value)?, evaluator.value_type(memory)?);
            set.push(TableEntry::TruncatingStore(value, memory));
            action
        }
        ("setCondCodeAction", [codes, types, action]) => {
            for code in each(codes) {
                let number = u8::try_from(evaluator.integer(&code)?).ok();
                let code = number.and_then(CondCode::from_number).ok_or_else(misfit)?;
                for ty in each(types) {
                    set.push(TableEntry::Condition(code, evaluator.value_type(&ty)?));
                }
            }
            action
        }
        _ => return Err(misfit()),
    };
    let action = Some(action.unsigned()? as usize).filter(|&it| it < ACTIONS.len());
    Ok((set, action.ok_or_else(misfit)?))
}

impl Legality<'_, '_> {
    /// The action at one place in the tables.
    pub fn action(&self, entry: TableEntry) -> Result<Action, Unknown> {
        if let TableEntry::Operation(opcode, ty) = entry {
            return self.interpreter.operation_action(opcode, ty);
        }
        let doubt = entry.setter().and_then(|it| self.doubts[it].clone());
        let (action, span) = match (self.settings.get(&entry), doubt) {
            (Some(&setting), _) => setting,
            (None, Some(doubt)) => return Err(doubt),
            (None, None) => (0, Span::NONE),
        };
        Ok(Action { name: ACTIONS[action], span, is_legal_type: None })
    }

    /// Whether the backend has a method of `TargetLowering` of its own by this name.
    pub fn overrides(&self, method: &str) -> bool {
        let class = self.interpreter.context.class(Singleton::Lowering);
        self.interpreter.program.methods(&class, &method.into()).iter().any(|it| it.file != 0)
    }

    /// Whether the backend's own files hold this text.
    pub fn mentions(&self, text: &str) -> bool {
        self.interpreter.program.code.mentions(text)
    }

    /// A method that sets actions and has an `#include` inside it. That file is not read, so any
    /// action may be other than it seems.
    pub fn unread_include(&self) -> Option<Unknown> {
        let code = self.interpreter.program.code;
        let class = self.interpreter.context.class(Singleton::Lowering);
        let mut methods = code.index.all.iter().filter(|it| it.file != 0 && it.owner() == &*class);
        let method = methods.find(|it| {
            let text = code.text_at(code.span(it));
            text.contains("#include") && text.contains("setOperationAction")
        })?;
        let why =
            format!("`{}` may set its action by an `#include`, which is not read", method.name);
        Some(Unknown::new("setOperationAction", why, code.span(method)))
    }

    /// `getPointerTy`.
    pub fn pointer_type(&self) -> Result<Type, Unknown> {
        self.type_from("getPointerTy", &[Singleton::Layout.into()])
    }

    /// `getVectorIdxTy`.
    pub fn index_type(&self) -> Result<Type, Unknown> {
        self.type_from("getVectorIdxTy", &[Singleton::Layout.into()])
    }

    /// `getScalarShiftAmountTy`.
    pub fn shift_amount_type(&self, shifted: Type) -> Result<Type, Unknown> {
        self.type_from("getScalarShiftAmountTy", &[Singleton::Layout.into(), shifted.into()])
    }

    /// `getSetCCResultType`.
    pub fn condition_type(&self, compared: Type) -> Result<Type, Unknown> {
        let name = "getSetCCResultType";
        if !self.overrides(name) {
            return self.pointer_type();
        }
        self.type_from(name, &[Singleton::Layout.into(), Singleton::Token.into(), compared.into()])
    }

    /// `getExtendForAtomicOps`: what a narrow atomic load does with the rest of its register.
    pub fn atomic_extension(&self) -> Result<Extension, Unknown> {
        self.ask("getExtendForAtomicOps", &[], |evaluator, val| {
            let name = evaluator.named(crate::value::Family::Node, val)?;
            Ok(match Isd::from_cpp_name(&name) {
                Some(Isd::SIGN_EXTEND) => Extension::Sign,
                Some(Isd::ZERO_EXTEND) => Extension::Zero,
                _ => Extension::Any,
            })
        })
    }

    /// The widest atomic access that does not become a call before the DAG is built.
    pub fn widest_atomic(&self) -> Result<u32, Unknown> {
        self.number_set_by("setMaxAtomicSizeInBitsSupported")
    }

    /// The narrowest compare-and-swap that is not widened before the DAG is built.
    pub fn narrowest_compare_and_swap(&self) -> Result<u32, Unknown> {
        self.number_set_by("setMinCmpXchgSizeInBits")
    }

    /// How many cases a `switch` needs to get a jump table. It is 0 if the backend does not say.
    pub fn fewest_jump_table_entries(&self) -> Result<u32, Unknown> {
        self.number_set_by("setMinimumJumpTableEntries")
    }

    fn number_set_by(&self, setter: &str) -> Result<u32, Unknown> {
        let lowering = self.interpreter.context.lowering.borrow();
        let given = lowering.settings.get(setter).and_then(|it| it.first());
        given.map_or(Ok(0), Val::unsigned).map_err(|why| unknown(setter, Span::NONE, &why))
    }

    fn type_from(&self, method: &str, operands: &[ExprValue]) -> Result<Type, Unknown> {
        self.ask(method, operands, |evaluator, val| evaluator.value_type(val))
    }

    fn ask<T>(
        &self,
        method: &str,
        operands: &[ExprValue],
        read: impl FnOnce(&mut Evaluator<'_, '_>, &Val) -> Outcome<T>,
    ) -> Result<T, Unknown> {
        let mut evaluator = self.interpreter.evaluator(Graph::None);
        evaluator
            .method(&Singleton::Lowering.into(), &method.into(), &[], operands)
            .and_then(|val| val.ok_or_else(|| because(format!("`{method}` was not found"))))
            .and_then(|val| read(&mut evaluator, &val))
            .map_err(|why| unknown(method, Span::NONE, &why))
    }
}
