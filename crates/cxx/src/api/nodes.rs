//! `SDValue`, `SDNode`, `SDUse`, and the leaves.

use isel_dag::{ApInt, Isd, Node, NodeId, Payload, Property, Register, Use, Value};
use isel_hooks::vectors::{is_filled, is_undefined};

use super::{Call, Modelled, floats};
use crate::code::DeclKind;
use crate::eval::Evaluator;
use crate::value::{
    CxxType, Family, MirObject, NodePart, Outcome, Singleton, Val, ap_int, because, float,
};

fn label(node: &Node) -> String {
    node.label.map_or_else(|| "a node".to_owned(), |label| format!("`{label}`"))
}

/// Whether a node is an instance of one of `SDNode`'s subclasses.
fn is_instance(node: &Node, class: &str) -> Option<bool> {
    use Isd::*;
    let opcodes: &[Isd] = match class.strip_suffix("SDNode")? {
        "" => return Some(true),
        "Machine" => return Some(node.opcode.is_machine()),
        "Mem" => return Some(node.memory().is_some()),
        "MemIntrinsic" => {
            let is_call = |isd: Isd| isd.has(Property::Intrinsic) || isd == PREFETCH;
            return Some(node.memory().is_some() && node.opcode.generic().is_none_or(is_call));
        }
        "MDNode" => &[MDNODE_SDNODE],
        "AssertAlign" => &[AssertAlign],
        "VPLoad" => &[VP_LOAD],
        "VPStore" => &[VP_STORE],
        "Atomic" => return Some(node.opcode.has(Property::Atomic)),
        "LSBase" => &[LOAD, STORE],
        "Load" => &[LOAD],
        "Store" => &[STORE],
        "MaskedLoadStore" => &[MLOAD, MSTORE],
        "MaskedLoad" => &[MLOAD],
        "MaskedStore" => &[MSTORE],
        "MaskedGatherScatter" => &[MGATHER, MSCATTER],
        "MaskedGather" => &[MGATHER],
        "MaskedScatter" => &[MSCATTER],
        "BuildVector" => &[BUILD_VECTOR],
        "ShuffleVector" => &[VECTOR_SHUFFLE],
        "AddrSpaceCast" => &[ADDRSPACECAST],
        "CondCode" => &[CONDCODE],
        "VT" => &[VALUETYPE],
        "GlobalAddress" => &[GlobalAddress, GlobalTLSAddress],
        "TargetIndex" => &[TargetIndex],
        "Constant" => &[Constant],
        "ConstantFP" => &[ConstantFP],
        "FrameIndex" => &[FrameIndex],
        "JumpTable" => &[JumpTable],
        "ConstantPool" => &[ConstantPool],
        "BasicBlock" => &[BasicBlock],
        "ExternalSymbol" => &[ExternalSymbol],
        "BlockAddress" => &[BlockAddress],
        "MCSymbol" => &[MCSymbol],
        "Register" => &[Isd::Register],
        "RegisterMask" => &[RegisterMask],
        _ => return None,
    };
    Some(node.opcode.generic().is_some_and(|isd| opcodes.contains(&isd.plain_form())))
}

/// The register class that a constant stands for, if its number is not known: `<GPRRegClassID>`.
fn class_in(text: &str) -> Option<Val> {
    Some(Val::symbol(Family::Class, text.strip_prefix('<')?.strip_suffix("RegClassID>")?))
}

/// Tells a method that is not modelled from one that this class of node does not have.
fn of_other_class(found: Option<Val>, call: &Call<'_>) -> Modelled {
    let of_leaves = [
        "getZExtValue",
        "getSExtValue",
        "getAPIntValue",
        "getAsAPIntVal",
        "getAsZExtVal",
        "getValueAPF",
        "isExactlyValue",
        "isZero",
        "get",
        "getVT",
        "getIndex",
        "getMemoryVT",
        "getAlign",
        "getGlobal",
        "getSymbol",
    ];
    match found.is_none() && of_leaves.contains(&call.name) {
        true => Err(because(format!("the node is not of a class that has `{}`", call.name))),
        false => Ok(found),
    }
}

impl Evaluator<'_, '_> {
    /// The node, unless what it is cannot be relied on.
    pub(super) fn node(&self, id: NodeId) -> Outcome<&Node> {
        let node = &self.dag()?[id];
        if self.is_open(id) {
            return Err(because("there is no formula for this use of the constant"));
        }
        if self.context.unsure.borrow().contains(&id) {
            return Err(because(format!(
                "it depends on {}, which is itself undecided",
                label(node)
            )));
        }
        match node.is_unshown() || node.opcode.is_unnamed() {
            true => Err(because(format!("the dump does not show {}", label(node)))),
            false => Ok(node),
        }
    }

    fn type_of(&self, value: Value) -> Outcome {
        let ty = self.dag()?[value.node].types.get(value.result as usize);
        ty.map(|&ty| ty.into()).ok_or_else(|| because("the node has no such result"))
    }

    fn depends_on(&self, user: NodeId, beneath: NodeId) -> Outcome {
        let dag = self.dag()?;
        let found = user != beneath && dag.path(&[user], beneath, &[]).is_some();
        if dag.is_fragment && !found {
            return Err(because("the dump does not show all that lies beneath the node"));
        }
        Ok(found.into())
    }

    fn has_uses(&self, value: Value, wanted: usize) -> Outcome {
        self.type_of(value)?;
        self.counts(self.dag()?.use_count(value), wanted)
    }

    pub(super) fn use_method(&mut self, at: Use, call: &Call<'_>) -> Modelled {
        let value = self.dag()?.used_value(at);
        Ok(Some(match call.name {
            "getUser" => at.user.into(),
            "getOperandNo" => at.operand.into(),
            "get" => value.into(),
            _ => return self.value_method(Some(value), call),
        }))
    }

    pub(super) fn value_method(&mut self, value: Option<Value>, call: &Call<'_>) -> Modelled {
        let Some(value) = value else {
            return if call.name == "getNode" {
                Ok(Some(Val::Null))
            } else {
                Err(because("this follows a null pointer"))
            };
        };
        Ok(Some(match call.parts() {
            ("getNode", []) => value.node.into(),
            ("getResNo", []) => value.result.into(),
            ("isOperandOf", [user]) => {
                self.node(self.node_id(user)?)?.operands.contains(&value).into()
            }
            ("getValue", [result]) => value.node.value(result.unsigned()?).into(),
            ("getValueType" | "getSimpleValueType", []) => self.type_of(value)?,
            ("hasOneUse", []) => self.has_uses(value, 1)?,
            ("use_empty", []) => self.has_uses(value, 0)?,
            _ => return self.node_method(value.node, call),
        }))
    }

    pub(super) fn node_method(&mut self, id: NodeId, call: &Call<'_>) -> Modelled {
        let uses = self.dag()?.uses(id).len();
        Ok(Some(match call.parts() {
            ("getValueType" | "getSimpleValueType", [result]) => {
                self.type_of(id.value(result.unsigned()?))?
            }
            ("hasOneUse", []) => self.counts(uses, 1)?,
            ("use_empty", []) => self.counts(uses, 0)?,
            ("use_size", []) => self.counts(0, 0).map(|_| uses.into())?,
            ("hasNUsesOfValue", [count, result]) => {
                self.has_uses(id.value(result.unsigned()?), count.unsigned()? as usize)?
            }
            ("hasAnyUseOfValue", [result]) => {
                (self.has_uses(id.value(result.unsigned()?), 0)?.number()? == 0).into()
            }
            ("hasPredecessor", [other]) => self.depends_on(id, self.node_id(other)?)?,
            ("isPredecessorOf", [other]) => self.depends_on(self.node_id(other)?, id)?,
            ("uses", []) => Val::NodePart(NodePart::Uses, id),
            ("users", []) => Val::NodePart(NodePart::Users, id),
            ("use_begin", []) => self.cursor(&Val::NodePart(NodePart::Uses, id), false)?,
            ("use_end", []) => self.cursor(&Val::NodePart(NodePart::Uses, id), true)?,
            ("user_begin", []) => self.cursor(&Val::NodePart(NodePart::Users, id), false)?,
            ("user_end", []) => self.cursor(&Val::NodePart(NodePart::Users, id), true)?,
            ("getDebugLoc" | "getIROrder", []) => Singleton::Token.into(),
            ("getIterator", []) => Val::Position(Some(id)),
            ("getNodeId", []) => self.dag()?.order_id(id).into(),
            ("getGluedUser", []) => self.dag()?.glued_user(id).map_or(Val::Null, Val::Node),
            ("setNodeId" | "setFlags" | "dropFlags", [_]) => {
                return self.edit(|it| it.edit_node(id, call));
            }
            _ => return self.content_method(id, call),
        }))
    }

    fn content_method(&mut self, id: NodeId, call: &Call<'_>) -> Modelled {
        if self.is_open(id) {
            return self.open_node_method(id, call);
        }
        let node = self.node(id)?;
        self.learn_intrinsic(node)?;
        let operand = |at: &Val| {
            node.operands
                .get(at.unsigned()? as usize)
                .copied()
                .ok_or_else(|| because("the node has no such operand"))
        };
        let name = node.opcode.name();
        Ok(Some(match call.parts() {
            // A machine node's opcode is stored inverted, so it equals nothing that has a name.
            ("getOpcode", []) if node.opcode.is_machine() => {
                Val::symbol(Family::Node, &format!("~{name}"))
            }
            // Some backends print their nodes with no namespace, and one that has no record keeps that name.
            ("getOpcode", [])
                if !name.contains("::")
                    && let Some(found) = self.program.code.index.named(name).find(|it| {
                        matches!(it.what, DeclKind::Enumerator(_))
                            && it.file != 0
                            && it.owner().ends_with("ISD")
                    }) =>
            {
                Val::symbol(Family::Node, &format!("{}::{name}", found.owner()))
            }
            ("getOpcode", []) => Val::symbol(Family::Node, name),
            ("getMachineOpcode", []) if node.opcode.is_machine() => {
                Val::symbol(Family::Instruction, name)
            }
            ("isMachineOpcode", []) => node.opcode.is_machine().into(),
            ("isTargetOpcode", []) => node.opcode.is_target().into(),
            ("isStrictFPOpcode", []) => node.opcode.has(Property::Strict).into(),
            // A backend names its own strict nodes as LLVM does.
            ("isTargetStrictFPOpcode", []) => {
                (node.opcode.is_target() && name.contains("::STRICT_")).into()
            }
            ("isUndef", []) => is_undefined(self.dag()?, id.into()).into(),
            ("isDivergent", []) => node.divergent.into(),
            ("getOperand", [at]) => operand(at)?.into(),
            ("getNumOperands", []) => (node.operands.len() as u32).into(),
            ("getNumValues", []) => (node.types.len() as u32).into(),
            ("ops" | "op_values" | "op_begin" | "op_end", []) => {
                self.spend(node.operands.len())?;
                let all = Val::list_of(node.operands.iter().copied());
                if call.name.ends_with('s') {
                    all
                } else {
                    self.cursor(&all, call.name == "op_end")?
                }
            }
            ("values" | "getVTList" | "value_begin" | "value_end", []) => {
                let all = Val::list_of(node.types.iter().copied());
                if call.name.starts_with("value_") {
                    self.cursor(&all, call.name == "value_end")?
                } else {
                    all
                }
            }
            ("memoperands" | "memoperands_begin" | "memoperands_end", []) => {
                let all = Val::list_of(node.mem_operands().iter().cloned().map(Val::Access));
                if call.name.ends_with('s') {
                    all
                } else {
                    self.cursor(&all, call.name.ends_with("end"))?
                }
            }
            ("memoperands_empty", []) => node.mem_operands().is_empty().into(),
            ("isTargetMemoryOpcode", []) => {
                (node.opcode.is_target() && node.memory().is_some()).into()
            }
            ("isMemIntrinsic", []) => {
                (is_instance(node, "MemIntrinsicSDNode") == Some(true)).into()
            }
            ("getFlags", []) => Val::Flags(node.flags),
            ("getConstantOperandVal" | "getConstantOperandAPInt", [at]) => {
                let names_intrinsic = at.number()? == i128::from(!node.is(Isd::INTRINSIC_WO_CHAIN));
                match (node.opcode.intrinsic().filter(|_| names_intrinsic), call.name) {
                    (Some(intrinsic), _) => {
                        Val::symbol(Family::Intrinsic, &intrinsic.replace('.', "_"))
                    }
                    (None, "getConstantOperandVal")
                        if let Payload::Text(text) = &self.node(operand(at)?.node)?.payload =>
                    {
                        return Ok(class_in(text));
                    }
                    (None, "getConstantOperandVal") => {
                        (self.constant_of(operand(at)?.node)?.bits as u64).into()
                    }
                    (None, _) => self.constant_of(operand(at)?.node)?.into(),
                }
            }
            _ => return of_other_class(self.leaf_method(id, call)?, call),
        }))
    }

    /// Notes the number by which the block calls an intrinsic, so that C++ can tell it by its name.
    fn learn_intrinsic(&self, node: &Node) -> Outcome<()> {
        let Some(name) = node.opcode.intrinsic() else { return Ok(()) };
        let number = node.operands.get(usize::from(!node.is(Isd::INTRINSIC_WO_CHAIN)));
        let dag = self.dag()?;
        // A dump that is typed by hand leaves the number out.
        if let Some(number) = number.and_then(|it| dag[it.node].integer()).filter(|&it| it != 0) {
            self.context
                .intrinsics
                .borrow_mut()
                .entry(number)
                .or_insert_with(|| name.replace('.', "_").into());
        }
        Ok(())
    }

    pub(super) fn constant_of(&self, id: NodeId) -> Outcome<ApInt> {
        let node = self.node(id)?;
        let value = node.integer().ok_or_else(|| because("the node is not an integer constant"))?;
        ap_int(node.types.first().and_then(|ty| ty.bits()).unwrap_or(0), value as u128)
    }

    fn leaf_method(&mut self, id: NodeId, call: &Call<'_>) -> Modelled {
        let node = self.node(id)?;
        Ok(Some(match (&node.payload, call.parts()) {
            (Payload::Integer { opaque, .. }, ("isOpaque", [])) => (*opaque).into(),
            (Payload::Integer { .. }, ("getAPIntValue" | "getAsAPIntVal", [])) => {
                self.constant_of(id)?.into()
            }
            (Payload::Integer { .. }, ("getAsZExtVal", [])) => {
                (self.constant_of(id)?.bits as u64).into()
            }
            (Payload::Integer { .. }, ("getConstantIntValue", [])) => {
                MirObject::Constant(self.constant_of(id)?).into()
            }
            (Payload::Integer { .. }, ("getAlignValue", [])) => {
                (self.constant_of(id)?.bits as u64).into()
            }
            (Payload::Text(text), ("getZExtValue" | "getAsZExtVal", []))
                if let Some(class) = class_in(text) =>
            {
                class
            }
            (Payload::Integer { .. }, _) => {
                return super::apint::method(self.constant_of(id)?, &Val::Void.into(), call);
            }
            (Payload::Float(float), _) => {
                let ty = self.type_of(id.into())?.ty()?;
                match call.name {
                    "getValueAPF" | "getConstantFPValue" => float::float(*float, ty),
                    _ => return floats::method(&(*float, ty), &Val::Void.into(), call),
                }
            }
            (Payload::Register(Register::None), ("getReg", [])) => 0u32.into(),
            (Payload::Register(register), ("getReg", [])) => {
                Val::symbol(Family::Register, &register.to_string())
            }
            (Payload::CondCode(code), ("get", [])) => i32::from(code.number()).into(),
            (Payload::ValueType(ty), ("getVT", [])) => (*ty).into(),
            (Payload::FrameIndex(index), ("getIndex", [])) => (*index).into(),
            (Payload::Symbol(symbol), ("getOffset", [])) => symbol.offset.into(),
            (Payload::Symbol(symbol), ("getTargetFlags", [])) => symbol.target_flags.into(),
            (Payload::Symbol(symbol), ("getIndex", [])) => {
                return Ok(symbol.text.parse::<i32>().ok().map(Val::from));
            }
            (Payload::Symbol(symbol), ("getSymbol", [])) => Val::from(&*symbol.text),
            (
                Payload::Symbol(symbol),
                ("getGlobal" | "getConstVal" | "getMachineCPVal" | "getBlockAddress", []),
            ) => Val::NodePart(NodePart::Referent((*symbol.text).into()), id),
            (Payload::Symbol(symbol), ("getAddressSpace", [])) => {
                super::globals::address_space(symbol).into()
            }
            (Payload::BasicBlock(text), ("getBasicBlock", []))
            | (Payload::Text(text), ("getMCSymbol", [])) => {
                Val::NodePart(NodePart::Referent((**text).into()), id)
            }
            (Payload::Symbol(symbol), ("isMachineConstantPoolEntry", [])) => {
                (!symbol.text.contains(' ')).into()
            }
            (Payload::Shuffle(mask), ("getMask", [])) => Val::list_of(mask.iter().copied()),
            (Payload::Shuffle(mask), ("getMaskElt", [at])) => {
                return Ok(mask.get(at.unsigned()? as usize).map(|&lane| lane.into()));
            }
            (Payload::AddressSpaces { from, .. }, ("getSrcAddressSpace", [])) => (*from).into(),
            (Payload::AddressSpaces { to, .. }, ("getDestAddressSpace", [])) => (*to).into(),
            (Payload::Memory(memory), _) => return self.memory_method(id, memory, call),
            _ => return Ok(None),
        }))
    }

    pub(super) fn node_function(&mut self, call: &Call<'_>) -> Modelled {
        Ok(Some(match call.parts() {
            (
                "cast" | "dyn_cast" | "dyn_cast_or_null" | "dyn_cast_if_present" | "cast_or_null",
                [val],
            ) => match (self.is_any(val, call.template)?, val) {
                (true, Val::NodePart(..) | Val::Pointer(_) | Val::Mir(_)) => val.clone(),
                (true, _) => self.node_id(val)?.into(),
                (false, _) if call.name == "cast" => {
                    return Err(because("the node is not of the class that it is cast to"));
                }
                (false, _) => Val::Null,
            },
            ("isa" | "isa_and_nonnull" | "isa_and_present", [val]) => {
                self.is_any(val, call.template)?.into()
            }
            // The end of every list of uses is the same null.
            ("use_end" | "user_end", []) if call.owner == "SDNode" => Val::Position(None),
            ("hasPredecessorHelper", [wanted, visited, worklist, ..]) => {
                let mut nodes = |list| {
                    self.elements(std::slice::from_ref(list))?
                        .iter()
                        .map(|it| self.node_id(it))
                        .collect::<Outcome<Vec<_>>>()
                };
                let (mut visited, starts, wanted) =
                    (nodes(visited)?, nodes(worklist)?, self.node_id(wanted)?);
                let (dag, was_seen) = (self.dag()?, visited.contains(&wanted));
                let below: Vec<_> =
                    starts.iter().flat_map(|&it| &dag[it].operands).map(|it| it.node).collect();
                visited.retain(|it| !starts.contains(it));
                (was_seen || dag.path(&below, wanted, &visited).is_some()).into()
            }
            ("isBuildVectorAllZeros", [node]) => self.is_filled(node, 0, false)?,
            ("isBuildVectorAllOnes", [node]) => self.is_filled(node, u128::MAX, false)?,
            ("isConstantSplatVectorAllZeros", [node, ..]) => {
                self.is_filled(node, 0, !Val::flag(call.arguments, 1)?)?
            }
            ("isConstantSplatVectorAllOnes", [node, ..]) => {
                self.is_filled(node, u128::MAX, !Val::flag(call.arguments, 1)?)?
            }
            _ => return Ok(None),
        }))
    }

    fn is_filled(&self, node: &Val, filling: u128, or_splat: bool) -> Outcome {
        let id = self.node_id(node)?;
        self.node(id)?;
        Ok(is_filled(self.dag()?, id.into(), filling, or_splat).into())
    }

    fn is_any(&mut self, val: &Val, classes: &[Val]) -> Outcome<bool> {
        for class in classes {
            let unmodelled = || because("this class is not modelled");
            let Val::CxxType(CxxType::Opaque(class) | CxxType::Class(class)) = class else {
                return Err(unmodelled());
            };
            let is_one = match val {
                Val::Null | Val::Value(None) => false,
                Val::NodePart(NodePart::Referent(_), id) => self.referent_is_a(*id, class)?,
                // An object of the model's says itself what it is.
                Val::Pointer(object) => {
                    let said = self.method(
                        &object.get().into(),
                        &"isA".into(),
                        &[],
                        &[Val::Text(class.clone()).into()],
                    )?;
                    said.ok_or_else(unmodelled)?.number()? != 0
                }
                Val::Mir(object) => self.mir_is_a(object, class)?,
                _ if let Some(said) =
                    self.node_id(val).and_then(|id| self.is_own_node(class, id))? =>
                {
                    said
                }
                _ => {
                    let id = self.node_id(val)?;
                    let node = if self.is_open(id) { &self.dag()?[id] } else { self.node(id)? };
                    is_instance(node, class).ok_or_else(unmodelled)?
                }
            };
            if is_one {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
