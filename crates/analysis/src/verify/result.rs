//! Evaluates the result of a pattern, once its source has given each name a value.

use isel_dag::Type;
use isel_meaning::{Action, Evaluated, Form, Value};
use isel_patterns::{Instruction, Kind, Node};
use isel_tablegen::Record;

use super::library::is_standard;
use super::range;
use super::source::Source;

impl<'a> Source<'_, '_, 'a> {
    /// Which result of the instruction replaces result `index` of the source.
    pub(super) fn place_of(&self, index: usize) -> usize {
        self.pattern.result_order().get(index).copied().unwrap_or(index)
    }

    /// What replaces each of `wanted`, which are the results of the source.
    pub(super) fn result(&mut self, wanted: &[Value]) -> Evaluated<Vec<Value>> {
        let root = self.pattern.result();
        let made = match root.kind() {
            Kind::Instruction(instruction) if root.name().is_none() => {
                let count =
                    (0..wanted.len()).map(|index| self.place_of(index) + 1).max().unwrap_or(0);
                let type_of = |place| match (0..wanted.len()).find(|&it| self.place_of(it) == place)
                {
                    Some(index) if root.ty(place).is_none() => Ok(wanted[index].ty),
                    _ => self.type_of(root, place),
                };
                let types = (0..count).map(type_of).collect::<Evaluated<Vec<_>>>()?;
                self.instruction(root, instruction, &types)?
            }
            _ => self.machine_operands(root)?,
        };
        let one = |(index, wanted): (usize, &Value)| {
            let value = made.get(self.place_of(index)).ok_or("its result has too few values")?;
            Ok(self.evaluator.copy(value, wanted.ty))
        };
        wanted.iter().enumerate().map(one).collect()
    }

    /// The machine operands that `node` stands for: one, unless it names a `ComplexPattern`.
    pub(super) fn machine_operands(&mut self, node: Node<'a>) -> Evaluated<Vec<Value>> {
        let (evaluator, t) = (self.evaluator, self.evaluator.terms);
        if let Some(name) = node.name() {
            return self
                .operands
                .get(name)
                .cloned()
                .ok_or_else(|| format!("`${name}` has no value"));
        }
        let ty = self.type_of(node, 0)?;
        let number = |value: i128| {
            Value::constant(t, if node.ty(0).is_some() { ty } else { Type::I64 }, value)
        };
        Ok(vec![match node.kind() {
            Kind::Int(value) => number(value.into()),
            Kind::ZeroReg => number(0).in_form(Form::Register),
            Kind::UndefTiedInput => Value::undefined(t, ty),
            // Only the copy instructions take a class, and they compute the same for any.
            Kind::RegisterClass(_) => Value::constant(t, Type::I32, 0),
            Kind::SubRegIndex(index) => {
                let position =
                    self.reader.library.subregister_indices.iter().position(|&it| it == index);
                Value::constant(t, Type::I32, position.map_or(0, |at| at as i128 + 1))
            }
            Kind::Register(register) => {
                let (value, is_stated) = evaluator.read(register.name(), ty)?;
                if !is_stated && self.is_subject {
                    evaluator.note(Action::Doubt(format!("nothing says what `{register}` holds")));
                }
                value
            }
            Kind::Transform(_) => self.transform(node)?,
            Kind::Instruction(instruction) => self.instruction(node, instruction, &[ty])?.remove(0),
            _ => return Err(format!("`{}` has no meaning in a result", node.brief())),
        }])
    }

    fn transform(&mut self, node: Node<'a>) -> Evaluated<Value> {
        let (Kind::Transform(xform), Some(child)) = (node.kind(), node.child(0)) else {
            return Err("a transform has no operand".into());
        };
        let given =
            self.machine_operands(child)?.into_iter().next().ok_or("a transform has no operand")?;
        let ty =
            node.ty(0).and_then(|ty| ty.dag_type).filter(|ty| ty.is_integer() && !ty.is_vector());
        let ty = isel_meaning::modelled(ty.unwrap_or(Type::I64))?;
        let value = match given.form {
            Form::Immediate if !given.ty.is_vector() => {
                self.reader.calls.transform(xform, &given, ty)
            }
            Form::Symbol => {
                self.reader.rest_on(format!("that `{xform}` keeps the address that it is given"));
                given
            }
            _ => self.evaluator.opaque(xform.name(), xform.name(), &[given], &[ty]).remove(0),
        };
        self.trace.push((node, value.clone()));
        Ok(value)
    }

    /// A stated meaning is about whole registers. A pattern may give a value a narrower type, and
    /// for a nested instruction with no cast, TableGen picks the narrowest.
    fn fill_registers(&self, instruction: &Instruction<'a>, x: &mut [Value], types: &mut [Type]) {
        let backend = self.pattern.backend();
        let wider = |class: Record<'a>, ty: Type| {
            let class = backend.register_class(class)?;
            let types = class.types.iter();
            let types =
                types.filter_map(|&it| backend.value_type(it, self.pattern.mode())?.dag_type);
            let is_scalar = |it: &Type| it.is_integer() && !it.is_vector();
            let widest = types.filter(is_scalar).max_by_key(|it| it.bits())?;
            (is_scalar(&ty) && widest.bits() > ty.bits()).then_some(widest)
        };
        for (ty, operand) in types.iter_mut().zip(&instruction.operands[..instruction.results]) {
            *ty = wider(operand.record, *ty).unwrap_or(*ty);
        }
        for (value, (_, class)) in x.iter_mut().zip(range::inputs(instruction)) {
            if let Some(ty) = wider(class, value.ty).filter(|_| value.form == Form::Register) {
                *value = value.reinterpret(self.evaluator.terms, ty);
            }
        }
    }

    /// LLVM keeps a live value in any register that an instruction does not own up to setting.
    fn check_defs(&self, instruction: &Instruction<'a>, since: usize) {
        let defs = || instruction.implicit_defs.iter();
        let has_parts = |it: &Record<'_>| it.defs("SubRegs").chain(it.defs("Aliases")).count() > 0;
        for (when, register) in self.evaluator.writes_since(since) {
            let record = self.pattern.backend().records().def(&register);
            if record.is_some_and(|it| {
                !has_parts(&it) && defs().all(|def| *def != it && !has_parts(def))
            }) && self.evaluator.meanings.of(instruction.record.name()).next().is_some()
            {
                let instruction = instruction.record.name().to_owned();
                self.evaluator.note_when(when, Action::Clobber { instruction, register });
            }
        }
    }

    /// One value for each of `types`.
    fn instruction(
        &mut self,
        node: Node<'a>,
        instruction: &'a Instruction<'a>,
        types: &[Type],
    ) -> Evaluated<Vec<Value>> {
        let (evaluator, name) = (self.evaluator, instruction.record.name());
        let mut operands = Vec::new();
        for part in node.arguments().into_iter().flat_map(|argument| argument.nodes) {
            operands.extend(self.machine_operands(part)?);
        }
        for (index, operand) in operands.iter_mut().enumerate() {
            if operand.form == Form::Immediate && operand.ty.is_integer() && !operand.ty.is_vector()
            {
                *operand = range::encode(self, instruction, index, operand);
            }
        }
        if name == "SUBREG_TO_REG" {
            self.reader.rest_on("what `SUBREG_TO_REG` asserts of the other bits".into());
        }
        // An instruction that sets part of a register may set the rest too, as by extending its sign.
        if name == "INSERT_SUBREG"
            && let [whole, part, _] = &node.children().collect::<Vec<_>>()[..]
            && whole.record().is_some_and(|it| it.name() == "IMPLICIT_DEF")
            && matches!(part.kind(), Kind::Instruction(it) if !is_standard(it))
        {
            evaluator.note(Action::Loose);
        }
        let (mut types, before) = (types.to_vec(), evaluator.effect_count());
        if evaluator.meanings.of(name).next().is_some() {
            self.fill_registers(instruction, &mut operands, &mut types);
        }
        let mut values = evaluator.instruction(name, &operands, &types)?;
        self.check_defs(instruction, before);
        while let Some(&ty) = types.get(values.len()) {
            // The results after the `outs` are the registers that it sets.
            let own = self.pattern.implicit_defs();
            let registers = if own.is_empty() { &instruction.implicit_defs[..] } else { own };
            let register =
                values.len().checked_sub(instruction.results).and_then(|at| registers.get(at));
            values.push(register.and_then(|it| evaluator.written(it.name(), ty)).unwrap_or_else(
                || {
                    evaluator.note(Action::Uncovered { name: name.into(), is_known: true });
                    Value::undefined(evaluator.terms, ty)
                },
            ));
        }
        self.trace.extend(values.first().map(|value| (node, value.clone())));
        Ok(values)
    }
}
