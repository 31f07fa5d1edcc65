//! The records and the C++, with all that has been parsed or looked up so far.
//!
//! Nothing here depends on the subtarget. No syntax tree is ever dropped, so the address of a node
//! can be the key for what is known about it.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use isel_hooks::known::Booleans;
use isel_source::Span;
use isel_tablegen::{RecordId, Records};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Api;
use super::statements::Cases;
use crate::code::{Code, DeclKind, Declaration};
use crate::subtarget::features::FeatureTable;
use crate::syntax::Parser;
use crate::syntax::ast::{Enum, Function, Name, Stmt, StmtKind, TypeName, Variable};
use crate::syntax::tokens::{Origin, tokenize};
use crate::value::{CxxType, Val};

/// A map that is filled as it is asked, by code that may itself ask it.
pub(crate) struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        self.0.borrow().get(key).cloned()
    }

    pub fn put(&self, key: K, value: V) -> V {
        self.0.borrow_mut().entry(key).or_insert(value).clone()
    }

    pub fn or(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.get(&key).unwrap_or_else(|| self.put(key, make()))
    }
}

pub(crate) fn address<T>(of: &T) -> usize {
    std::ptr::from_ref(of).addr()
}

pub(crate) type Candidates<'a> = Rc<[&'a Declaration]>;

pub(crate) struct Program<'a> {
    pub records: &'a Records,
    pub code: &'a Code,
    pub(super) api: Box<dyn Api>,
    pub feature_table: FeatureTable<'a>,
    /// The user's answers, and the names among them that have been asked for.
    assume: FxHashMap<String, bool>,
    pub asked: RefCell<FxHashSet<String>>,
    functions: Memo<usize, Option<Rc<Function>>>,
    variables: Memo<usize, Option<Rc<[Variable]>>>,
    enums: Memo<(usize, usize), Option<Rc<Enum>>>,
    aliases: Memo<usize, Option<Rc<TypeName>>>,
    snippets: Memo<(RecordId, &'static str), Rc<[Stmt]>>,
    methods: Memo<(Name, Name), Candidates<'a>>,
    pub callees: Memo<usize, (Candidates<'a>, bool)>,
    pub constants: Memo<usize, Val>,
    pub cxx_types: Memo<usize, CxxType>,
    /// What a comparison gives, for scalars and for vectors.
    pub booleans: Memo<bool, Option<Booleans>>,
    pub switches: Memo<usize, Rc<Cases>>,
}

impl<'a> Program<'a> {
    pub fn new(
        records: &'a Records,
        code: &'a Code,
        api: Box<dyn Api>,
        assume: &[(String, bool)],
    ) -> Self {
        Self {
            records,
            code,
            api,
            feature_table: FeatureTable::new(records),
            assume: assume.iter().cloned().collect(),
            asked: RefCell::default(),
            functions: Memo::default(),
            variables: Memo::default(),
            enums: Memo::default(),
            aliases: Memo::default(),
            snippets: Memo::default(),
            methods: Memo::default(),
            callees: Memo::default(),
            constants: Memo::default(),
            cxx_types: Memo::default(),
            booleans: Memo::default(),
            switches: Memo::default(),
        }
    }

    /// What the user said of `name`.
    pub fn assumed(&self, name: &str) -> Option<bool> {
        let value = *self.assume.get(name)?;
        self.asked.borrow_mut().insert(name.to_owned());
        Some(value)
    }

    /// A parser for text that sees the macros of `file` up to offset `end`, and of every header.
    fn parser(&self, text: &str, origin: Origin, file: usize, end: usize) -> Option<Parser> {
        let macros = |name: &str| {
            let all = self.code.index.named(name).filter(|found| found.what == DeclKind::Macro);
            let own = all.clone().filter(|found| found.file == file && found.range.start < end);
            // Where the selector's file is not known, a snippet could be in any.
            let is_file_unknown = (file, end) == (0, usize::MAX);
            let shared =
                || all.clone().find(|found| is_file_unknown || self.code.is_header(found.file));
            own.last().or_else(shared).map(|found| self.code.text(found))
        };
        tokenize(text, origin, &macros).map(Parser::new)
    }

    fn parser_of(&self, declaration: &Declaration) -> Option<Parser> {
        let (text, origin) = (self.code.text(declaration), self.code.origin(declaration));
        self.parser(text, origin, declaration.file, declaration.range.end)
    }

    pub fn function(&self, declaration: &Declaration) -> Option<Rc<Function>> {
        let parse = || self.parser_of(declaration)?.function().map(Rc::new);
        self.functions.or(address(declaration), parse)
    }

    /// All the variables of the statement that declares one.
    pub fn variables(&self, declaration: &Declaration) -> Option<Rc<[Variable]>> {
        self.variables.or(address(declaration), || {
            let DeclKind::Variable(ty) = &declaration.what else { return None };
            self.parser_of(declaration)?.variables(ty.as_deref().map(TypeName::named)).map(Rc::from)
        })
    }

    /// The enum that is declared, or that an enumerator belongs to.
    pub fn enumeration(&self, declaration: &Declaration) -> Option<Rc<Enum>> {
        let parse = || self.parser_of(declaration)?.enumeration().map(Rc::new);
        self.enums.or((declaration.file, declaration.range.start), parse)
    }

    pub fn alias(&self, declaration: &Declaration) -> Option<Rc<TypeName>> {
        let parse = || self.parser_of(declaration)?.type_name().map(Rc::new);
        self.aliases.or(address(declaration), parse)
    }

    /// The statements that `text` gives for one field of a record, as if written in `file`.
    pub fn snippet(
        &self,
        key: (RecordId, &'static str),
        file: usize,
        text: impl FnOnce() -> (String, Origin),
    ) -> Rc<[Stmt]> {
        self.snippets.or(key, || {
            let (text, origin) = text();
            let unread = || vec![Stmt { kind: StmtKind::Unsupported, span: Span::NONE }];
            let parser = self.parser(&text, origin, file, usize::MAX);
            parser.map_or_else(unread, |mut parser| parser.statements()).into()
        })
    }

    pub fn methods(&self, class: &Name, name: &Name) -> Candidates<'a> {
        self.methods.or((class.clone(), name.clone()), || self.code.methods(class, name).into())
    }

    /// The declaration of a field in `class` or one of its bases.
    pub fn field(&self, class: &str, name: &str) -> Option<&'a Declaration> {
        let named = self.code.index.named(name);
        let mut fields =
            named.filter(|found| matches!(found.what, DeclKind::Variable(_))).peekable();
        fields.peek()?;
        let classes = self.code.class_and_bases(class);
        let distance =
            |found: &Declaration| classes.iter().position(|&owner| owner == found.owner());
        fields.filter(|found| distance(found).is_some()).min_by_key(|found| distance(found))
    }
}
