//! Evaluates a function of MIR that is one block of scalar arithmetic, loads and stores.
//!
//! Its results are the registers that the given function writes and never reads.

use std::collections::HashMap;

use isel_dag::{CondCode, Flags, Isd, Type};
use isel_meaning::{Access, Action, Behaviour, Evaluated, Evaluator, Form, Value, modelled};
use isel_mir::{Function, Instruction, Operand, Register};
use isel_source::SourceMap;

/// What the function called `name` does in each of two texts: the given one, then the selected.
pub(super) fn evaluate(
    evaluator: &Evaluator<'_>,
    name: &str,
    [given, selected]: [&str; 2],
) -> Evaluated<[Behaviour; 2]> {
    let (given, selected) = (parse(name, given)?, parse(name, selected)?);
    let is_read = |register| given.instructions().any(|it| it.used().any(|at| at == register));
    let written = given.instructions().flat_map(Instruction::defined);
    let results: Vec<_> =
        written.filter(|&at| !is_read(at)).map(|at| &given.registers[at]).collect();
    let side = |function| {
        let mut walk = Walk { evaluator, given: &given, function, values: HashMap::new() };
        function.instructions().try_for_each(|it| walk.instruction(it))?;
        for result in &results {
            let value = walk.values.get(&*result.name).cloned();
            let value = value.ok_or_else(|| format!("nothing writes %{}", result.name))?;
            evaluator.note(Action::Output { register: format!("%{}", result.name), value });
        }
        Ok::<_, String>(evaluator.finish(vec![]))
    };
    Ok([side(&given)?, side(&selected)?])
}

fn parse(name: &str, text: &str) -> Evaluated<Function> {
    let file = SourceMap::new().add(name, text).map_err(|error| error.message)?;
    let functions = isel_mir::parse(&file).map_err(|error| error.message)?;
    let function = functions.into_iter().find(|it| it.name == name && it.blocks.len() == 1);
    function.ok_or("only a function of one block can be run".into())
}

/// The node that computes what a generic instruction does.
fn node_of(opcode: &str) -> Option<Isd> {
    Some(match opcode.strip_prefix("G_")? {
        "PTR_ADD" => Isd::ADD,
        "LSHR" => Isd::SRL,
        "ASHR" => Isd::SRA,
        same @ ("ADD" | "SUB" | "MUL" | "AND" | "OR" | "XOR" | "SHL" | "SDIV" | "UDIV" | "SREM"
        | "UREM" | "SELECT") => Isd::from_cpp_name(&format!("ISD::{same}"))?,
        _ => return None,
    })
}

struct Walk<'w> {
    evaluator: &'w Evaluator<'w>,
    /// Selection takes the types off registers, so they are looked up here.
    given: &'w Function,
    function: &'w Function,
    /// By the name of the register, which is the same in both functions.
    values: HashMap<&'w str, Value>,
}

impl Walk<'_> {
    /// A register that selection made is as wide as a pointer.
    fn type_of(&self, operand: &Operand) -> Evaluated<Type> {
        let pointer = self.evaluator.machine.pointer;
        let name = operand.virtual_register().map(|at| &self.function.registers[at].name);
        match self.given.registers.iter().find(|it| Some(&it.name) == name).and_then(|it| it.ty) {
            Some(ty) if ty.is_vector() => Err(format!("the type `{ty}` is not modelled in MIR")),
            Some(ty) if !ty.is_pointer() => modelled(Type::integer(ty.element_bits().unwrap_or(0))),
            _ => Ok(pointer),
        }
    }

    fn operand(&self, operand: &Operand) -> Evaluated<Value> {
        let (evaluator, t, ty) = (self.evaluator, self.evaluator.terms, self.type_of(operand)?);
        Ok(match operand {
            Operand::Register { register: Register::Virtual(at), part: None, .. } => {
                let name = &*self.function.registers[*at].name;
                let input = || evaluator.input(&format!("%{name}"), ty, Form::Register, None);
                self.values.get(name).cloned().unwrap_or_else(input)
            }
            Operand::Register { register: Register::Physical(name), part: None, .. } => {
                evaluator.read(&name.to_uppercase(), ty)?.0
            }
            &Operand::Immediate(value) => Value::constant(t, ty, value.into()),
            &Operand::Constant { bits, value } => {
                Value::constant(t, modelled(Type::integer(bits))?, value)
            }
            _ => {
                // `slt` is `SETLT`, and `ult` is `SETULT`.
                let word = operand.argument_of("intpred").map(|it| it.trim_start_matches('s'));
                let code =
                    word.and_then(|it| CondCode::named(&format!("SET{}", it.to_uppercase())));
                let text = || format!("`{}` has no meaning", self.function.operand_text(operand));
                Value::constant(t, Type::I32, code.ok_or_else(text)?.number().into())
            }
        })
    }

    fn instruction(&mut self, instruction: &Instruction) -> Evaluated<()> {
        let (evaluator, opcode) = (self.evaluator, &*instruction.opcode);
        let (results, inputs) = instruction.operands.split_at(instruction.results);
        let types = results.iter().map(|it| self.type_of(it)).collect::<Evaluated<Vec<_>>>()?;
        let inputs = inputs.iter().filter(|it| !it.is_implicit()).map(|it| self.operand(it));
        let x = inputs.collect::<Evaluated<Vec<_>>>()?;
        let access = |ty: Type| {
            let bits = instruction.memory.first().and_then(|it| it.bits);
            let is_whole = bits.is_some() && bits == ty.bits().map(u64::from);
            is_whole.then(|| Access::plain(ty)).ok_or("a narrow access is not modelled in MIR")
        };
        let generic = |node, x: &[Value]| evaluator.generic(node, x, &types, Flags::NONE);
        let values = match (opcode, &x[..], &types[..], node_of(opcode)) {
            ("G_CONSTANT", [value], ..) => Some(vec![value.clone().in_form(Form::Register)]),
            ("G_ICMP", [code, a, b], ..) => generic(Isd::SETCC, &[a, b, code].map(Value::clone))?,
            ("G_LOAD", at, &[ty], _) => Some(evaluator.load(access(ty)?, at, ty)?),
            ("G_STORE", [value, at @ ..], ..) => {
                Some(evaluator.store(access(value.ty)?, value, at)?)
            }
            (.., Some(node)) => generic(node, &x)?,
            _ => Some(evaluator.instruction(opcode, &x, &types)?),
        };
        let values = values.filter(|values| values.len() >= results.len());
        let values = values.ok_or_else(|| format!("nothing says what `{opcode}` computes here"))?;
        for (result, value) in results.iter().zip(values) {
            if let Some(at) = result.virtual_register() {
                self.values.insert(&self.function.registers[at].name, value);
            } else if let Operand::Register { register: Register::Physical(name), .. } = result {
                let register = name.to_uppercase();
                evaluator.note(Action::Write { register: register.clone(), value: value.clone() });
                evaluator.note(Action::Output { register, value });
            }
        }
        Ok(())
    }
}
