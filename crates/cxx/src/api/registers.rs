//! `TargetRegisterInfo` and `TargetRegisterClass`, from the records.
//!
//! TableGen also infers classes, such as the intersection of two. They are not modelled, so an
//! answer that would be one of them is unknown.

use isel_patterns::{Register, RegisterClass};
use isel_tablegen::{Record, RecordId};

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::numbering::register_name;
use crate::value::{Family, MirObject, Outcome, Val, because};

fn class_val(class: Record<'_>) -> Val {
    MirObject::Class(class.id()).into()
}

impl<'a> Evaluator<'_, 'a> {
    fn register_class(&self, val: &Val) -> Outcome<&'a RegisterClass<'a>> {
        let Val::Mir(MirObject::Class(id)) = val else { return Err(val.not_a("a register class")) };
        let class = self.program.backend()?.register_class(self.program.records.get(*id));
        class.ok_or_else(|| val.not_a("a register class"))
    }

    fn register_val(&self, register: Register<'a>) -> Outcome {
        let name = register_name(self.program.backend()?, register).to_lowercase();
        Ok(Val::symbol(Family::Register, &format!("${name}")))
    }

    /// `None` for a virtual register, or for none.
    fn physical(&mut self, val: &Val) -> Outcome<Option<Register<'a>>> {
        let isel_dag::Register::Physical(name) = self.register(val)? else { return Ok(None) };
        let backend = self.program.backend()?;
        let find = || {
            let is_it = |it: &Register<'a>| match it {
                Register::Def(record) => record.name().eq_ignore_ascii_case(&name),
                Register::Tuple(..) => {
                    name.contains('_') && register_name(backend, *it).eq_ignore_ascii_case(&name)
                }
            };
            let defined = self.program.records.derived("Register").into_iter().map(Register::Def);
            defined
                .chain(backend.register_classes().iter().flat_map(|it| &it.registers).copied())
                .find(is_it)
        };
        Ok(self.program.registers.or((*name).into(), find))
    }

    pub(super) fn subregister_index(&self, val: &Val) -> Outcome<Record<'a>> {
        let all = self.program.subregister_indices();
        all.get((val.unsigned()? as usize).wrapping_sub(1))
            .copied()
            .ok_or_else(|| because("the subregister index is an inferred one"))
    }

    pub(super) fn class_size(&self, class: Record<'_>) -> Option<Val> {
        let of_type = || class.defs("RegTypes").next()?.int("Size");
        let size = class.int("Size").filter(|&size| size > 0).or_else(of_type);
        // In a class that varies by mode, this is only a default.
        size.filter(|&size| size > 0 && class.def("RegInfos").is_none())
            .map(|size| (size as u32).into())
    }

    pub(super) fn class_method(&mut self, id: RecordId, call: &Call<'_>) -> Modelled {
        let record = self.program.records.get(id);
        if call.name == "getID" {
            return Ok(Some(Val::symbol(Family::Class, record.name())));
        }
        let class = self.register_class(&class_val(record))?;
        Ok(Some(match call.parts() {
            ("contains", registers) => {
                let mut has = |it| {
                    Outcome::Ok(self.physical(it)?.is_some_and(|it| class.registers.contains(&it)))
                };
                registers.iter().try_fold(true, |all, it| Outcome::Ok(all && has(it)?))?.into()
            }
            ("getNumRegs", []) => (class.registers.len() as u32).into(),
            ("getRegister", [at]) => {
                return class
                    .registers
                    .get(at.unsigned()? as usize)
                    .map(|&it| self.register_val(it))
                    .transpose();
            }
            ("isAllocatable", []) => (record.bit("isAllocatable") != Some(false)).into(),
            (name @ ("hasSubClassEq" | "hasSuperClassEq"), [other]) => {
                let other = self.register_class(other)?;
                let (big, small) =
                    if name == "hasSubClassEq" { (class, other) } else { (other, class) };
                self.is_subclass(small, big)?.into()
            }
            _ => return Ok(None),
        }))
    }

    /// It must also be spilled in the same way, or in more room.
    fn is_subclass(&self, small: &RegisterClass<'_>, big: &RegisterClass<'a>) -> Outcome<bool> {
        self.spend(small.registers.len() / 16)?;
        let members: rustc_hash::FxHashSet<_> =
            big.registers.iter().map(|&it| identity(it)).collect();
        let layout = |it: &RegisterClass<'_>| {
            (self.class_size(it.record).and_then(|it| it.number().ok()), it.record.int("Alignment"))
        };
        let ((size, align), (big_size, big_align)) = (layout(small), layout(big));
        let fits = size.zip(big_size).is_none_or(|(a, b)| a >= b) && align >= big_align;
        Ok(fits && small.registers.iter().all(|&it| members.contains(&identity(it))))
    }

    /// `MachineRegisterInfo`, for a DAG.
    pub(super) fn recorded_register_method(&mut self, call: &Call<'_>) -> Modelled {
        let ("getRegClass", [register]) = call.parts() else { return Ok(None) };
        let isel_dag::Register::Virtual(number) = self.register(register)? else { return Ok(None) };
        let name = self
            .surroundings()?
            .classes
            .get(&number)
            .ok_or_else(|| because("the dump does not show the register's class"))?;
        let mut classes = self.program.backend()?.register_classes().iter();
        Ok(classes
            .find(|it| it.record.name().eq_ignore_ascii_case(name))
            .map(|it| class_val(it.record)))
    }

    pub(super) fn register_info_method(&mut self, call: &Call<'_>) -> Modelled {
        let backend = || self.program.backend();
        Ok(Some(match call.parts() {
            ("getRegClass", [number]) => {
                let name = self.named(Family::Class, number)?;
                return Ok(self.program.records.def(&name).map(class_val));
            }
            ("getRegSizeInBits", [Val::Mir(MirObject::Class(class))]) => {
                return Ok(self.class_size(self.program.records.get(*class)));
            }
            ("getRegSizeInBits", [_, _]) => {
                return self.banks_method(&Call { name: "getSizeInBits", ..*call });
            }
            // Those that TableGen infers come after them.
            ("getNumSubRegIndices", []) => {
                (self.program.subregister_indices().len() as u32 + 1).into()
            }
            ("composeSubRegIndices", [outer, inner])
                if outer.number()? == 0 || inner.number()? == 0 =>
            {
                (outer.unsigned()? + inner.unsigned()?).into()
            }
            ("composeSubRegIndices", [outer, inner]) => {
                let parts = [self.subregister_index(outer)?, self.subregister_index(inner)?];
                let all = self.program.subregister_indices();
                let bits = |it: Record<'_>| {
                    Some((it.int("Offset").filter(|&it| it >= 0)?, it.int("Size")?))
                };
                let wanted = bits(parts[0])
                    .zip(bits(parts[1]))
                    .map(|(outer, inner)| (outer.0 + inner.0, inner.1));
                // Where the records do not say, it is the only index that covers those bits.
                let mut covering =
                    (0..all.len()).filter(|&at| wanted.is_some() && bits(all[at]) == wanted);
                let found = all.iter().position(|it| it.defs("ComposedOf").eq(parts));
                let is_inner = wanted.is_some() && wanted == bits(parts[1]);
                let found = found.or_else(|| all.iter().position(|&it| is_inner && it == parts[1]));
                let found = found.or_else(|| covering.next().filter(|_| covering.next().is_none()));
                return Ok(found.map(|at| (at as u32 + 1).into()));
            }
            ("getSubRegIdxSize" | "getSubRegIdxOffset", [index]) => {
                let field = call.name.trim_start_matches("getSubRegIdx");
                return Ok(self
                    .subregister_index(index)?
                    .int(field)
                    .filter(|&it| it >= 0)
                    .map(|it| (it as u32).into()));
            }
            ("getEncodingValue", [register]) => {
                return Ok(self
                    .physical(register)?
                    .and_then(|it| it.record()?.int("HWEncoding"))
                    .map(|it| (it as i32).into()));
            }
            ("getSubReg", [register, index]) => {
                let (backend, index) = (backend()?, self.subregister_index(index)?);
                let part = self.physical(register)?.and_then(|it| backend.part_of(it, index));
                return part.map(|it| self.register_val(it)).transpose();
            }
            ("getSubClassWithSubReg", [class, index]) if index.number()? == 0 => class.clone(),
            ("getSubClassWithSubReg", [class, index]) => {
                let (backend, index) = (backend()?, self.subregister_index(index)?);
                let members = &self.register_class(class)?.registers;
                let has_part = |it: Option<&Register<'a>>| {
                    it.is_some_and(|&it| backend.part_of(it, index).is_some())
                };
                // Members of one kind stand together, so the ends of a class show if it has two.
                return Ok(
                    (has_part(members.first()) && has_part(members.last())).then(|| class.clone())
                );
            }
            ("getCommonSubClass", [a, b]) => {
                let (first, second) = (self.register_class(a)?, self.register_class(b)?);
                return Ok(
                    match (self.is_subclass(first, second)?, self.is_subclass(second, first)?) {
                        (true, _) => Some(a.clone()),
                        (_, true) => Some(b.clone()),
                        _ => first
                            .registers
                            .iter()
                            .all(|it| !second.registers.contains(it))
                            .then_some(Val::Null),
                    },
                );
            }
            ("getPhysRegBaseClass", [register]) => {
                let classes = backend()?.register_classes();
                let Some(register) = self.physical(register)? else { return Ok(None) };
                let order = |it: &'a RegisterClass<'a>| {
                    Some((it.record.int("BaseClassOrder")?, it))
                        .filter(|_| it.registers.contains(&register))
                };
                classes
                    .iter()
                    .filter_map(order)
                    .min_by_key(|it| it.0)
                    .map_or(Val::Null, |it| class_val(it.1.record))
            }
            _ => return Ok(None),
        }))
    }
}

fn identity(register: Register<'_>) -> (RecordId, usize) {
    match register {
        Register::Def(record) => (record.id(), 0),
        Register::Tuple(record, at) => (record.id(), at),
    }
}
