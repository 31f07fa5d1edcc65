//! Reads `SDNode`s, with their type profiles, and `ComplexPattern`s.
//!
//! LLVM's counterparts are `SDNodeInfo`, `SDTypeConstraint` and `ComplexPattern`.

use isel_dag::Operation;
use isel_source::Diagnostic;
use isel_tablegen::Record;

use super::{ComplexPattern, Properties, Role, SdNode, Target, field_span, required};
use crate::codes;
use crate::report::{Fallible, Report};
use crate::types::{DEFAULT_MODE, Rule, Types};

/// One entry of an `SDTypeProfile`. Its numbers count the node's results, then its operands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraint<'r> {
    pub record: Record<'r>,
    pub subject: usize,
    pub relation: Relation,
}

/// What a [`Constraint`] says of its subject.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Relation {
    /// A rule whose second set is given, or not needed.
    Fixed(Rule, Types),
    /// A rule whose second set is that of another result or operand.
    Other(Rule, usize),
    SameAs(usize),
    /// It is a vector of these.
    HasElement(Types),
    /// It is a type, as in `sext_inreg`, and that type is smaller than the other value's.
    NamesSmallerType(usize),
}

impl Properties {
    /// Reads the field `Properties`.
    pub(super) fn read(record: Record<'_>) -> Result<Properties, Record<'_>> {
        let mut all = Properties::default();
        for property in record.defs("Properties") {
            *match property.name() {
                "SDNPCommutative" => &mut all.commutative,
                "SDNPAssociative" => &mut all.associative,
                "SDNPHasChain" => &mut all.has_chain,
                "SDNPOutGlue" => &mut all.out_glue,
                "SDNPInGlue" => &mut all.in_glue,
                "SDNPOptInGlue" => &mut all.opt_in_glue,
                "SDNPMayLoad" => &mut all.may_load,
                "SDNPMayStore" => &mut all.may_store,
                "SDNPSideEffect" => &mut all.side_effect,
                "SDNPMemOperand" => &mut all.mem_operand,
                "SDNPVariadic" => &mut all.variadic,
                "SDNPWantRoot" | "SDNPWantParent" if record.is_a("ComplexPattern") => continue,
                _ => return Err(property),
            } = true;
        }
        Ok(all)
    }
}

pub(super) fn bad_property(code: &'static str, owner: Record, property: &str) -> Diagnostic {
    Diagnostic::error(code, format!("`{owner}` cannot have the property `{property}`"))
        .at(owner.span(), "")
        .help("take it out of the list")
}

impl<'r> Target<'r> {
    pub(super) fn read_nodes(&mut self, report: &mut Report) {
        let records = self.records.derived("SDNode").into_iter();
        let read: Vec<_> = records.map(|record| (record, self.node(record))).collect();
        self.nodes = self.keep(read, Role::Node, report);
    }

    fn node(&self, record: Record<'r>) -> Fallible<SdNode<'r>> {
        let profile = required(record, "TypeProfile", Record::def)?;
        let results = required(profile, "NumResults", Record::int)?;
        let Ok(results) = u8::try_from(results) else {
            let message = format!("`{record}` cannot have {results} results");
            return Err(Diagnostic::error(codes::BAD_NODE, message).at(profile.span(), "").into());
        };
        if record.value("TSFlags").is_some_and(|flags| flags.as_int().is_none()) {
            let message = format!("some bits of the `TSFlags` of `{record}` have no value");
            Err(Diagnostic::error(codes::BAD_NODE, message)
                .at(record.span(), "")
                .help("set each bit to 0 or 1"))?;
        }
        let constraints = profile.defs("Constraints").map(|record| self.constraint(record));
        Ok(SdNode {
            record,
            opcode: Operation::from_cpp_name(required(record, "Opcode", Record::string)?),
            results: results.into(),
            operands: usize::try_from(required(profile, "NumOperands", Record::int)?).ok(),
            properties: Properties::read(record)
                .map_err(|property| bad_property(codes::BAD_NODE, record, property.name()))?,
            constraints: constraints.collect::<Fallible<_>>()?,
        })
    }

    fn constraint(&self, record: Record<'r>) -> Fallible<Constraint<'r>> {
        let bad = |message: &str| Diagnostic::error(codes::BAD_NODE, message).at(record.span(), "");
        let number = |field| required(record, field, Record::int).map(|n| n as u32 as usize);
        let given = || required(record, "VT", Record::def).map(|ty| self.types_of(ty));
        let single = |types| self.type_system.only(types, DEFAULT_MODE);
        let mut relation = None;
        for class in record.superclasses() {
            relation = Some(match class.name() {
                "SDTCisVT" if single(given()?).is_some_and(|ty| ty.name == "isVoid") => {
                    Err(bad("no value has the type `isVoid`")
                        .help("for a node with no result, start the profile with 0"))?
                }
                "SDTCisVT" => Relation::Fixed(Rule::Within, given()?),
                "SDTCisPtrTy" => Relation::Fixed(Rule::Within, self.known.pointer),
                "SDTCisInt" => Relation::Fixed(Rule::Integer, Types::UNKNOWN),
                "SDTCisFP" => Relation::Fixed(Rule::Float, Types::UNKNOWN),
                "SDTCisVec" => Relation::Fixed(Rule::Vector, Types::UNKNOWN),
                "SDTCisSameAs" => Relation::SameAs(number("OtherOperandNum")?),
                "SDTCisVTSmallerThanOp" => Relation::NamesSmallerType(number("OtherOperandNum")?),
                "SDTCisOpSmallerThanOp" => Relation::Other(Rule::Smaller, number("BigOperandNum")?),
                "SDTCisEltOfVec" => Relation::Other(Rule::ElementOf, number("OtherOpNum")?),
                "SDTCisSubVecOfVec" => Relation::Other(Rule::SubvectorOf, number("OtherOpNum")?),
                "SDTCisSameNumEltsAs" => {
                    Relation::Other(Rule::SameLanes, number("OtherOperandNum")?)
                }
                "SDTCisSameSizeAs" => Relation::Other(Rule::SameSize, number("OtherOperandNum")?),
                "SDTCVecEltisVT" => match single(given()?) {
                    Some(ty) if ty.lanes > 0 || !(ty.is_integer || ty.is_float) => {
                        Err(bad(&format!("`{ty}` cannot be the element of a vector"))
                            .help("give one integer or floating-point type, such as `i32`"))?
                    }
                    _ => Relation::HasElement(given()?),
                },
                _ => continue,
            });
        }
        let relation = relation.ok_or_else(|| {
            bad("this is no type constraint that LLVM knows")
                .help("derive it from one of the `SDTC…` classes, such as `SDTCisVT`")
        })?;
        Ok(Constraint { record, subject: number("OperandNum")?, relation })
    }

    pub(super) fn read_complex_patterns(&mut self, report: &mut Report) {
        let records = self.records.derived("ComplexPattern");
        for &record in &records {
            let types = record.def("Ty").map_or(Types::UNKNOWN, |ty| self.types_of(ty));
            self.info_mut(record).types = types;
        }
        let read = records.into_iter().map(|record| (record, complex_pattern(record)));
        self.complex_patterns = self.keep(read, Role::Complex, report);
    }
}

fn complex_pattern(record: Record<'_>) -> Fallible<ComplexPattern<'_>> {
    let bad = |property| bad_property(codes::BAD_COMPLEX_PATTERN, record, property);
    let has = |name| record.defs("Properties").any(|property| property.name() == name);
    let properties = Properties::read(record).map_err(|property| bad(property.name()))?;
    let only_for_nodes = ["SDNPCommutative", "SDNPAssociative", "SDNPOutGlue", "SDNPInGlue"];
    if let Some(property) = only_for_nodes.into_iter().find(|&name| has(name)) {
        Err(bad(property))?;
    }
    required(record, "Ty", Record::def)?;
    let count = required(record, "NumOperands", Record::int)?;
    let operands = u16::try_from(count).map_err(|_| {
        let message = format!("`{record}` cannot give back {count} operands");
        Diagnostic::error(codes::BAD_COMPLEX_PATTERN, message).at(record.span(), "")
    })?;
    if let Some(root) = record.defs("RootNodes").find(|root| !root.is_a("SDNode")) {
        let message = format!("`{root}` is not a node, so `{record}` cannot be tried on it");
        let place = field_span(record, "RootNodes");
        Err(Diagnostic::error(codes::BAD_COMPLEX_PATTERN, message).at(place, ""))?;
    }
    Ok(ComplexPattern {
        record,
        function: required(record, "SelectFunc", Record::string)?,
        operands: operands.into(),
        roots: record.defs("RootNodes").collect(),
        complexity: match required(record, "Complexity", Record::int)? {
            -1 => 3 * count,
            given => (given as i32).into(),
        },
        properties,
    })
}
