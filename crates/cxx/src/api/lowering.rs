//! `TargetLoweringBase`: the setters that a backend's constructor calls, and the questions that
//! their tables answer.

use isel_dag::{Isd, Property, Type};
use isel_source::Span;

use super::{Call, Modelled};
use crate::eval::{Evaluator, Graph};
use crate::limits;
use crate::subtarget::lowering::{Progress, TABLE_SETTERS};
use crate::value::{ExprValue, Family, MirObject, Outcome, Singleton, Val, Why, because};

const LEGAL: usize = 0;
const PROMOTE: usize = 1;
const EXPAND: usize = 2;
const LIB_CALL: usize = 3;
const CUSTOM: usize = 4;

/// What holds of an operation that the backend says nothing about, in LLVM 21.
fn default_action(opcode: Isd, ty: Type) -> usize {
    use Isd::*;
    let name = opcode.cpp_name().trim_start_matches("ISD::");
    let in_family = |starts: &[&str]| starts.iter().any(|it| name.starts_with(it));
    let is_float_of = |widths: &[u32]| widths.iter().any(|&it| ty == Type::float(it));
    let is_expanded = match opcode {
        FTAN | FASIN | FACOS | FATAN | FATAN2 | FSINH | FCOSH | FTANH if is_float_of(&[16]) => {
            return PROMOTE;
        }
        ATOMIC_SWAP
            if ty == Type::BF16
                || ty == Type::named("ppcf128")
                || is_float_of(&[16, 32, 64, 128]) =>
        {
            return PROMOTE;
        }
        LRINT | LLRINT | LROUND | LLROUND if is_float_of(&[32, 64, 128]) => return LIB_CALL,
        CLEAR_CACHE if ty == Type::CHAIN => return LIB_CALL,
        _ if ty == Type::integer(2) || ty == Type::integer(4) => true,
        ATOMIC_LOAD_USUB_SAT => false,
        // For some types only.
        LRINT | LLRINT | LROUND | LLROUND | FCOPYSIGN | SIGN_EXTEND_INREG | SPLAT_VECTOR => {
            ty.is_vector()
        }
        _ if name.ends_with("_VECTOR_INREG") => ty.is_vector(),
        ConstantFP => ty == Type::BF16 || is_float_of(&[16, 32, 64, 80, 128]),
        FCANONICALIZE => is_float_of(&[16, 32, 64, 128]),
        READCYCLECOUNTER | READSTEADYCOUNTER => ty == Type::I64,
        GET_FPMODE | SET_FPMODE => [Type::I8, Type::I16, Type::I32, Type::I64].contains(&ty),
        PREFETCH | TRAP | DEBUGTRAP | UBSANTRAP | GET_FPENV_MEM | SET_FPENV_MEM | RESET_FPMODE => {
            ty == Type::CHAIN
        }
        // Integers.
        ADDC | ADDE | SUBC | SUBE | SETCCCARRY | SMIN | SMAX | UMIN | UMAX | ABS | ABDS | ABDU
        | SCMP | UCMP => true,
        FSHL | FSHR | BITREVERSE | PARITY | CTLZ_ZERO_UNDEF | CTTZ_ZERO_UNDEF => true,
        _ if in_family(&["SADD", "UADD", "SSUB", "USUB", "SMULO", "UMULO", "AVG", "TRUNCATE_"]) => {
            true
        }
        _ if name.ends_with("SAT") || name.ends_with("FIX") => true,
        // Floats.
        FMAD | FGETSIGN | IS_FPCLASS | FCBRT | FPOWI | FLDEXP | FFREXP | FMODF => true,
        FFLOOR | FCEIL | FTRUNC | FRINT | FNEARBYINT | FROUND | FROUNDEVEN => true,
        FTAN | FASIN | FACOS | FATAN | FATAN2 | FSINH | FCOSH | FTANH | GET_FPENV | SET_FPENV
        | RESET_FPENV => true,
        _ if in_family(&["FMIN", "FMAX", "FLOG", "FEXP", "FSINCOS"]) => true,
        // The conversions of half-precision numbers are no constrained intrinsic's.
        _ if opcode.has(Property::Strict) => !name.contains("16"),
        // Vectors, and the rest.
        CONCAT_VECTORS | VECTOR_SPLICE | VECTOR_COMPRESS | VECTOR_FIND_LAST_ACTIVE => true,
        ATOMIC_CMP_SWAP_WITH_SUCCESS | GET_DYNAMIC_AREA_OFFSET => true,
        _ => in_family(&["VP_", "EXPERIMENTAL_VP_", "VECREDUCE_"]),
    };
    if is_expanded { EXPAND } else { LEGAL }
}

impl Evaluator<'_, '_> {
    /// Runs the backend's constructor, unless that has been done.
    pub(super) fn construct_lowering(&self) {
        let (program, context) = (self.program, self.context);
        if context.lowering.borrow().progress != Progress::NotRun {
            return;
        }
        context.lowering.borrow_mut().progress = Progress::Running;
        let mut inner = Evaluator::new(program, context, Graph::None);
        (inner.recovers, inner.log.is_off) = (true, true);
        let class = context.class(Singleton::Lowering);
        let constructors = program.methods(&class, &class);
        let depth = context.depth.replace(context.depth.get().min(limits::DEPTH / 2));
        let ran = context.with_budget(limits::LOWERING_STEPS, || {
            let found = constructors.iter().find(|it| it.file != 0);
            let found = found.ok_or_else(|| {
                because("the constructor of the backend's `TargetLowering` was not found")
            })?;
            let function = program
                .function(found)
                .ok_or_else(|| because("the constructor is outside the subset"))?;
            let arguments = function.parameters.iter().map(|it| {
                inner
                    .usual_argument(it, "", "")
                    .unwrap_or_else(|| Val::unknown(format!("`{}` is not known", it.name)))
                    .into()
            });
            let arguments: Vec<ExprValue> = arguments.collect();
            inner.invoke(found, Singleton::Lowering.into(), &[], &arguments)
        });
        context.depth.set(depth);
        let mut lowering = context.lowering.borrow_mut();
        if let Err(why) = ran {
            lowering.doubt(None, why.clone());
            TABLE_SETTERS.iter().for_each(|it| lowering.note_call(it, Err(&why), Span::NONE));
            lowering.doubt_of_classes = Some(why);
        }
        lowering.progress = Progress::Done;
    }

    /// A statement of the constructor was passed over, and with it these words.
    pub(super) fn doubt_actions(&mut self, words: &[&str], why: &Why) {
        if self.context.lowering.borrow().progress != Progress::Running {
            return;
        }
        for (at, &word) in words.iter().enumerate() {
            self.context.lowering.borrow_mut().note_call(word, Err(why), Span::NONE);
            if word == "addRegisterClass" {
                self.context.lowering.borrow_mut().doubt_of_classes = Some(why.clone());
            } else if word.starts_with("setOperation") {
                let opcodes = self.opcodes_written(&words[at + 1..]);
                self.context.lowering.borrow_mut().doubt(opcodes, why.clone());
            } else if ["setBoolean", "setMaxAtomic", "setMinCmpXchg", "setMinimumJump"]
                .iter()
                .any(|it| word.starts_with(it))
            {
                self.context
                    .lowering
                    .borrow_mut()
                    .settings
                    .insert(word.to_owned(), vec![Val::Unknown(why.clone())]);
            }
        }
    }

    /// The opcodes that a call begins with, if they are written out: `(ISD::ADD,` or `({ISD::ADD, ISD::SUB},`.
    fn opcodes_written(&mut self, words: &[&str]) -> Option<Vec<u32>> {
        let list = match words {
            ["(", "{", rest @ ..] => rest.split(|it| *it == "}").next()?,
            ["(", rest @ ..] => rest.split(|it| *it == ",").next()?,
            _ => return None,
        };
        let number = |name: &[&str]| {
            Some(self.integer(&Val::symbol(Family::Node, &name.concat())).ok()? as u32)
        };
        list.split(|it| *it == ",").filter(|it| !it.is_empty()).map(number).collect()
    }

    pub(super) fn action(&mut self, opcode: &Val, ty: Type) -> Outcome<(usize, Span)> {
        self.construct_lowering();
        // A loop over every opcode starts at `DELETED_NODE`, which no node has.
        if matches!(opcode, Val::Int(number) if number.value == 0) {
            return Ok((LEGAL, Span::NONE));
        }
        let name = self.named(Family::Node, opcode)?;
        let Some(generic) = Isd::from_cpp_name(&name) else { return Ok((CUSTOM, Span::NONE)) };
        if !self.is_simple(ty) {
            return Ok((EXPAND, Span::NONE));
        }
        let number = self.integer(opcode)? as u32;
        let setting = self.context.lowering.borrow().setting(number, ty)?;
        Ok(setting.map_or((default_action(generic, ty), Span::NONE), |it| (it.action, it.span)))
    }

    pub(super) fn is_legal_type(&mut self, ty: Type) -> Outcome<bool> {
        self.construct_lowering();
        let lowering = self.context.lowering.borrow();
        match &lowering.doubt_of_classes {
            Some(why) if !lowering.classes.contains_key(&ty) => Err(why.clone()),
            _ => Ok(lowering.classes.contains_key(&ty)),
        }
    }

    /// The arguments of the constructor's last call of a setter.
    pub(super) fn setting(&self, setter: &str) -> Option<Vec<Val>> {
        self.construct_lowering();
        self.context.lowering.borrow().settings.get(setter).cloned()
    }

    /// One value, or a list of them.
    fn one_or_many(&mut self, val: &Val) -> Outcome<Vec<Val>> {
        if let Val::List(list) = val { Ok(list.values()) } else { Ok(vec![val.clone()]) }
    }

    pub(super) fn lowering_method(&mut self, call: &Call<'_>) -> Modelled {
        let is_constructing = self.context.lowering.borrow().progress == Progress::Running;
        let promote = Val::from(PROMOTE);
        Ok(Some(match call.parts() {
            ("setOperationAction", [opcodes, types, _])
            | ("setOperationPromotedToType", [opcodes, types, _]) => {
                let action =
                    if call.name == "setOperationAction" { &call.arguments[2] } else { &promote };
                let (action, types) =
                    (action.unsigned()?.min(CUSTOM as u32) as usize, self.one_or_many(types)?);
                for opcode in self.one_or_many(opcodes)? {
                    let number = self.integer(&opcode)? as u32;
                    for ty in &types {
                        let ty = self.value_type(ty)?;
                        self.context.lowering.borrow_mut().set(number, ty, action, self.here);
                    }
                }
                Val::Void
            }
            ("addRegisterClass", [ty, class]) => {
                let class =
                    if let Val::Mir(MirObject::Class(class)) = class { Some(*class) } else { None };
                let ty = self.value_type(ty)?;
                self.context.lowering.borrow_mut().classes.insert(ty, class);
                Val::Void
            }
            (name, arguments)
                if is_constructing
                    && ["set", "add", "Add", "compute"].iter().any(|it| name.starts_with(it)) =>
            {
                let mut lowering = self.context.lowering.borrow_mut();
                lowering.note_call(name, Ok(arguments), self.here);
                lowering.settings.insert(name.to_owned(), arguments.to_vec());
                Val::Void
            }
            ("getOperationAction", [opcode, ty]) => {
                (self.action(opcode, self.value_type(ty)?)?.0 as i32).into()
            }
            ("isTypeLegal", [ty]) => self.is_legal_type(self.value_type(ty)?)?.into(),
            ("getRegClassFor", [ty, ..]) => {
                self.construct_lowering();
                let class = self.context.lowering.borrow().classes.get(&ty.ty()?).copied();
                return Ok(class.flatten().map(|it| MirObject::Class(it).into()));
            }
            ("getStackPointerRegisterToSaveRestore", []) => {
                return Ok(self
                    .setting("setStackPointerRegisterToSaveRestore")
                    .and_then(|mut it| it.pop()));
            }
            _ => return Ok(None),
        }))
    }
}
