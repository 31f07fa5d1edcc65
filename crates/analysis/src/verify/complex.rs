//! Relates the value that a `ComplexPattern` matches to the operands that it makes of it.
//!
//! A test goes by what its C++ really does with each of the [`shapes`](super::shapes). A proof
//! must cover every shape, and so goes by its stated meaning. With neither, the value is some
//! unknown function of the operands.

use std::rc::Rc;

use isel_dag::{Payload, Register, Type};
use isel_meaning::{Cases, Evaluated, Form, Meaning, Range, Value, samples};
use isel_patterns::{ComplexPattern, Node};

use super::reader::Reading;
use super::shapes::{self, Match};
use super::source::Source;

/// An address has hundreds of matches. An input finds its group of so many first, and then its own.
const GROUP: usize = 16;

/// One of a `ComplexPattern`'s matches, as an input chooses.
pub(super) struct Choice {
    /// The name of that input.
    pub label: String,
    pub matches: Rc<[Match]>,
    value: Value,
    outputs: Vec<Value>,
}

impl<'a> Source<'_, '_, 'a> {
    pub(super) fn complex(
        &mut self,
        node: Node<'a>,
        complex: &'a ComplexPattern<'a>,
        is_address: bool,
    ) -> Evaluated<Value> {
        let (reader, ty, record) = (self.reader, self.type_of(node, 0)?, complex.record);
        let is_integer = ty.is_integer() && !ty.is_vector();
        let matches = (reader.reading == Reading::Code && is_integer).then(|| {
            let find = || shapes::matches(&*reader.code.probe.hooks, complex, ty, is_address);
            Rc::clone(
                reader
                    .code
                    .matches
                    .borrow_mut()
                    .entry((record, ty, is_address))
                    .or_insert_with(find),
            )
        });
        let matches = matches.filter(|matches| !matches.is_empty());
        let stated = self.evaluator.meanings.of(record.name()).next();
        reader.has_other_reading.set(reader.has_other_reading.get() || matches.is_some());

        let (value, outputs) = match (self.given_outputs(node, complex)?, matches) {
            (Some(outputs), Some(matches)) => (self.matched_with(&matches, &outputs, ty)?, outputs),
            (None, Some(matches)) => self.any_of(node, matches, ty)?,
            (given, None) => {
                let outputs = given.map_or_else(|| self.free_outputs(node, complex, stated), Ok)?;
                (self.stated_value(record.name(), stated, &outputs, ty)?, outputs)
            }
        };
        for (child, output) in node.children().zip(&outputs) {
            self.operands.extend(child.name().map(|name| (name, vec![output.clone()])));
        }
        self.operands.extend(node.name().map(|name| (name, outputs)));
        Ok(value)
    }

    /// The operands that an instruction was given, if this source serves as its meaning.
    fn given_outputs(
        &self,
        node: Node<'a>,
        complex: &ComplexPattern<'a>,
    ) -> Evaluated<Option<Vec<Value>>> {
        if self.is_subject {
            return Ok(None);
        }
        let given = |node: Node<'a>| self.operands.get(node.name()?).cloned();
        let parts =
            || node.children().map(given).collect::<Option<Vec<_>>>().map(|parts| parts.concat());
        let outputs = given(node).or_else(parts).filter(|it| it.len() == complex.operands);
        outputs.map(Some).ok_or_else(|| "an operand is not passed on".into())
    }

    fn label(node: Node<'a>) -> String {
        let name = node.name().or(node.child(0).and_then(Node::name));
        name.map_or_else(|| format!("operand {}", node.index()), |name| format!("${name}"))
    }

    /// One of `matches`, as an input chooses.
    fn any_of(
        &mut self,
        node: Node<'a>,
        matches: Rc<[Match]>,
        ty: Type,
    ) -> Evaluated<(Value, Vec<Value>)> {
        let (evaluator, t, label) = (self.evaluator, self.evaluator.terms, Self::label(node));
        let pool = (0..matches.len() as i128).collect();
        let choice = evaluator.input(&label, Type::I32, Form::Symbol, Some(pool)).bits();
        let registers = ["x", "y"]
            .map(|it| evaluator.input(&format!("{it} in {label}"), ty, Form::Register, None));
        let values_of = |found: &Match| {
            // It may use a register as a zero, or as a mark for the encoder. Only a meaning says.
            let is_stated = |name: &str| matches!(evaluator.apply(name, &[], &[ty]), Ok(Some(_)));
            found.physical_registers().all(|it| is_stated(&it)).then_some(())?;
            let given: Vec<_> = found.registers.into_iter().zip(registers.clone()).collect();
            let wanted = [&[found.value], &found.outputs[..]].concat();
            evaluator.values_in(&found.dag, &wanted, &given).ok()
        };
        let mut cases = Cases::new(t, "", &[], &[]);
        for (first, group) in (0..).step_by(GROUP).zip(matches.chunks(GROUP)) {
            evaluator.case(&mut cases, || {
                let is_in_group = t.is(t.and(choice, t.like(choice, -(GROUP as i128))), first);
                let mut within = Cases::new(t, "", &[], &[]);
                for (index, found) in (first..).zip(group) {
                    evaluator.case(&mut within, || Some((t.is(choice, index), values_of(found)?)));
                }
                let (is_found, values) = within.finish(t);
                Some((t.and(is_in_group, is_found), values?))
            });
        }
        let (is_found, values) = cases.finish(t);
        self.holds.push(is_found);
        let mut outputs = values.ok_or("nothing says what its `ComplexPattern` makes")?;
        let value = outputs.remove(0);
        let choice = Choice { label, matches, value: value.clone(), outputs: outputs.clone() };
        self.reader.shapes.borrow_mut().push(choice);
        Ok((value, outputs))
    }

    /// The value of the first of `matches` whose operands could be these.
    fn matched_with(
        &mut self,
        matches: &Rc<[Match]>,
        operands: &[Value],
        ty: Type,
    ) -> Evaluated<Value> {
        let (evaluator, t) = (self.evaluator, self.evaluator.terms);
        // Most often they are just what the same C++ made in the subject.
        let is_same = |it: &&Choice| Rc::ptr_eq(&it.matches, matches) && it.outputs == operands;
        if let Some(choice) = self.reader.shapes.borrow().iter().find(is_same) {
            return Ok(choice.value.clone());
        }
        let mut cases = Cases::new(t, "", &[], &[]);
        for found in matches.iter() {
            evaluator.case(&mut cases, || {
                let (mut given, mut tests) = (Vec::new(), Vec::new());
                for (output, operand) in found.outputs.iter().zip(operands) {
                    match found.dag[output.node].payload {
                        Payload::Integer { value, .. } => tests.push(t.is(operand.bits(), value)),
                        Payload::Register(Register::None) => tests.push(t.is(operand.bits(), 0)),
                        _ if found.registers.contains(&output.node)
                            && operand.size() == ty.bits()? =>
                        {
                            match given.iter().find(|it: &&(_, Value)| it.0 == output.node) {
                                Some((_, first)) => tests.push(t.eq(first.bits(), operand.bits())),
                                None => given.push((output.node, operand.reinterpret(t, ty))),
                            }
                        }
                        _ => return None,
                    }
                }
                let applies = Some(t.all(tests)).filter(|&it| t.known(it) != Some(0))?;
                Some((applies, evaluator.values_in(&found.dag, &[found.value], &given).ok()?))
            });
        }
        let (is_found, values) = cases.finish(t);
        self.holds.push(is_found);
        Ok(values.ok_or("no shape has these operands")?.remove(0))
    }

    /// An input for each operand, within the range that is stated for it.
    fn free_outputs(
        &mut self,
        node: Node<'a>,
        complex: &ComplexPattern<'a>,
        stated: Option<&Meaning>,
    ) -> Evaluated<Vec<Value>> {
        let (evaluator, label) = (self.evaluator, Self::label(node));
        let mut outputs = Vec::new();
        for index in 0..complex.operands {
            let child = node.child(index).filter(|child| child.ty(0).is_some());
            let ty = self.type_of(child.unwrap_or(node), 0)?;
            let name = child
                .and_then(Node::name)
                .map_or_else(|| format!("operand {index} of {label}"), |it| format!("${it}"));
            let range = stated.and_then(|it| it.parameters.get(index)?.range.as_ref());
            let pool = match (range, ty.bits()) {
                (Some(&Range::Between(least, most)), Some(width)) => {
                    let within = |value| Ok::<_, String>((least..=most).contains(&value));
                    Some(samples::accepted(&samples::common(width.min(128)), within)?)
                        .filter(|it| !it.is_empty())
                }
                (Some(&Range::Case(only)), _) => Some(vec![only]),
                _ => None,
            };
            let form = if range.is_some() { Form::Immediate } else { Form::Register };
            outputs.push(evaluator.input(&name, ty, form, pool.map(Rc::from)));
        }
        Ok(outputs)
    }

    fn stated_value(
        &mut self,
        name: &str,
        stated: Option<&Meaning>,
        outputs: &[Value],
        ty: Type,
    ) -> Evaluated<Value> {
        let evaluator = self.evaluator;
        let Some(meaning) = stated else {
            return Ok(evaluator.opaque(name, name, outputs, &[ty]).remove(0));
        };
        let ranges = meaning.parameters.iter().zip(outputs);
        self.holds.extend(
            ranges.filter_map(|(it, output)| evaluator.in_range(it.range.as_ref()?, output)),
        );
        self.by_contract(meaning, outputs, &[ty])?
            .pop()
            .ok_or_else(|| format!("the meaning of `{name}` gives no value"))
    }
}
