//! `GlobalValue` and its subclasses, as far as `isel dump` has recorded them, and constants of the IR.

use isel_dag::{NodeId, Payload, Symbol, SymbolKind, Type};

use super::{Call, Modelled};
use crate::eval::Evaluator;
use crate::value::{MirObject, NodePart, Outcome, Singleton, Val, ap_int, because};

/// What a method says of a global that is declared with these words.
pub(super) fn trait_of(words: &str, call: &Call<'_>) -> Option<Val> {
    let has = |wanted: &[&str]| {
        words.split(' ').any(|word| wanted.contains(&word.split('(').next().unwrap_or(word)))
    };
    let is_local = has(&["private", "internal"]);
    let is_weak = has(&["linkonce", "linkonce_odr", "weak", "weak_odr", "common", "extern_weak"]);
    Some(match call.parts() {
        ("isDeclaration", []) => has(&["declaration"]).into(),
        ("isDeclarationForLinker", []) => has(&["declaration", "available_externally"]).into(),
        ("hasInitializer", []) => has(&["definition"]).into(),
        ("isConstant", []) => has(&["constant"]).into(),
        ("isThreadLocal", []) => has(&["thread_local"]).into(),
        ("isVarArg", []) => has(&["vararg"]).into(),
        ("isDSOLocal", []) => (is_local
            || has(&["dso_local"])
            || has(&["hidden", "protected"]) && !has(&["extern_weak"]))
        .into(),
        ("hasLocalLinkage", []) => is_local.into(),
        ("hasInternalLinkage", []) => has(&["internal"]).into(),
        ("hasPrivateLinkage", []) => has(&["private"]).into(),
        ("hasCommonLinkage", []) => has(&["common"]).into(),
        ("hasExternalWeakLinkage", []) => has(&["extern_weak"]).into(),
        ("hasAvailableExternallyLinkage", []) => has(&["available_externally"]).into(),
        ("hasExternalLinkage", []) => {
            (!is_local && !is_weak && !has(&["available_externally", "appending"])).into()
        }
        ("isWeakForLinker", []) => is_weak.into(),
        ("isStrongDefinitionForLinker", []) => {
            (!is_weak && !has(&["declaration", "available_externally"])).into()
        }
        ("hasHiddenVisibility", []) => has(&["hidden"]).into(),
        ("hasProtectedVisibility", []) => has(&["protected"]).into(),
        ("hasDefaultVisibility", []) => (!has(&["hidden", "protected"])).into(),
        ("hasDLLImportStorageClass", []) => has(&["dllimport"]).into(),
        ("hasSection", []) => has(&["section"]).into(),
        ("hasAttribute", [Val::Text(name)]) => has(&[&format!("\"{name}\"")]).into(),
        ("isAbsoluteSymbolRef", []) => has(&["!absolute_symbol"]).into(),
        ("getAbsoluteSymbolRange", []) if !has(&["!absolute_symbol"]) => Val::Optional(None),
        ("getCodeModel", []) if !has(&["code_model"]) => Val::Optional(None),
        _ => return None,
    })
}

impl Evaluator<'_, '_> {
    fn symbol_of(&self, id: NodeId) -> Outcome<&Symbol> {
        let Payload::Symbol(symbol) = &self.dag()?[id].payload else {
            return Err(because("it is no global"));
        };
        Ok(symbol)
    }

    fn declaration(&self, id: NodeId) -> Outcome<&str> {
        let (name, globals) = (self.symbol_of(id)?.global(), &self.dag()?.surroundings.globals);
        let words = name.and_then(|it| globals.get(it));
        words
            .map(|it| &**it)
            .ok_or_else(|| because("the dump does not show how the symbol is declared"))
    }

    /// `isa<class>` of what a symbol leaf refers to.
    pub(super) fn referent_is_a(&self, id: NodeId, class: &str) -> Outcome<bool> {
        let is_global = self.symbol_of(id)?.kind == SymbolKind::Global;
        let kinds: &[&str] = match class {
            "GlobalValue" | "Constant" if is_global => return Ok(true),
            "Function" => &["function"],
            "GlobalVariable" => &["variable"],
            "GlobalAlias" => &["alias"],
            "GlobalIFunc" => &["ifunc"],
            "GlobalObject" => &["function", "variable", "ifunc"],
            _ => return Err(because("a dump does not say what kind of thing a symbol is")),
        };
        Ok(self.declaration(id)?.split(' ').next().is_some_and(|it| kinds.contains(&it)))
    }

    pub(super) fn referent_method(&self, id: NodeId, call: &Call<'_>) -> Modelled {
        let symbol = self.symbol_of(id)?;
        Ok(Some(match call.name {
            "getPointerAlignment" if let Some(bytes) = self.dag()?.alignment(id) => bytes.into(),
            "getParent" => Singleton::Function.into(),
            "getName" if let Some(name) = symbol.global().filter(|it| !it.contains('"')) => {
                name[1..].into()
            }
            "getAddressSpace" => address_space(symbol).into(),
            name if name.starts_with("stripPointerCasts") || name == "getAliaseeObject" => {
                let is_itself =
                    name == "stripPointerCasts" || !self.referent_is_a(id, "GlobalAlias")?;
                return Ok(
                    is_itself.then(|| Val::NodePart(NodePart::Referent((*symbol.text).into()), id))
                );
            }
            name => match self.declaration(id).ok().and_then(|words| trait_of(words, call)) {
                Some(val) => val,
                None => Val::unknown(format!(
                    "the dump does not show what `{name}` would say of a symbol"
                )),
            },
        }))
    }
}

pub(super) fn address_space(symbol: &Symbol) -> u32 {
    let space = symbol
        .text
        .strip_prefix("ptr addrspace(")
        .and_then(|it| it.split(')').next()?.parse().ok());
    space.unwrap_or(0)
}

/// An integer type of the IR is modelled as the value type of that width.
pub(super) fn function(call: &Call<'_>) -> Modelled {
    Ok(match (call.owner, call.parts()) {
        ("Type", (name, [_])) => {
            let width =
                name.strip_prefix("getInt").and_then(|it| it.strip_suffix("Ty")?.parse().ok());
            width.map(|it| Type::integer(it).into())
        }
        ("ConstantInt", ("get", [Val::Type(ty), value, ..])) => Some(
            MirObject::Constant(ap_int(ty.bits().unwrap_or(0), value.as_signed()? as u128)?).into(),
        ),
        _ => None,
    })
}
