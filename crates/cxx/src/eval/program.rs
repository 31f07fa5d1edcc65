//! The records and the C++, with all that has been parsed or looked up so far.
//!
//! Nothing here depends on the subtarget. No syntax tree is ever dropped, so the address of a node
//! can be the key for what is known about it.

use std::cell::{OnceCell, RefCell};
use std::hash::Hash;
use std::rc::Rc;

use isel_hooks::known::Booleans;
use isel_patterns::{Backend, Register};
use isel_source::Span;
use isel_tablegen::{Record, RecordId, Records};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Api;
use super::statements::Cases;
use crate::code::{Code, DeclKind, Declaration};
use crate::numbering::Numbering;
use crate::subtarget::features::FeatureTable;
use crate::syntax::Parser;
use crate::syntax::ast::{Enum, Function, Name, Stmt, StmtKind, TypeName, Variable};
use crate::syntax::tokens::{Origin, tokenize};
use crate::value::{CxxType, Outcome, Val, because};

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

pub(crate) type Enumerators = Rc<[(Name, Val)]>;
pub(crate) type Candidates<'a> = Rc<[&'a Declaration]>;

pub(crate) struct Program<'a> {
    pub records: &'a Records,
    pub code: &'a Code,
    /// What has been worked out of the records: the members of register classes, for one.
    pub backend: Option<&'a Backend<'a>>,
    pub numbering: Numbering,
    /// By their names in a dump.
    pub registers: Memo<Name, Option<Register<'a>>>,
    pub generic_enumerators: Memo<RecordId, Option<i64>>,
    subregister_indices: OnceCell<Vec<Record<'a>>>,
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
    fields: Memo<(Name, usize), Candidates<'a>>,
    set_in_lowering: Memo<Name, bool>,
    blind_to_dag: Memo<usize, bool>,
    pub callees: Memo<usize, (Candidates<'a>, bool)>,
    pub constants: Memo<usize, Val>,
    /// The members of each enum, by its file and offset.
    pub enumerators: Memo<(usize, usize), Enumerators>,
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
            backend: None,
            numbering: Numbering::default(),
            registers: Memo::default(),
            generic_enumerators: Memo::default(),
            subregister_indices: OnceCell::new(),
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
            fields: Memo::default(),
            set_in_lowering: Memo::default(),
            blind_to_dag: Memo::default(),
            callees: Memo::default(),
            constants: Memo::default(),
            enumerators: Memo::default(),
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

    /// A parser for text that sees the macros of `file`.
    fn parser(&self, text: &str, origin: Origin, file: usize) -> Option<Parser> {
        let macros = |name: &str, offset| self.code.definition_of(name, file, offset);
        tokenize(text, origin, &macros).map(Parser::new)
    }

    fn parser_of(&self, declaration: &Declaration) -> Option<Parser> {
        let (text, origin) = (self.code.text(declaration), self.code.origin(declaration));
        self.parser(text, origin, declaration.file).filter(|_| !self.code.is_doubtful(declaration))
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
            let parser = self.parser(&text, origin, file);
            parser.map_or_else(unread, |mut parser| parser.statements()).into()
        })
    }

    /// In the order in which LLVM numbers them from 1.
    pub fn subregister_indices(&self) -> &[Record<'a>] {
        self.subregister_indices.get_or_init(|| self.records.derived("SubRegIndex"))
    }

    pub fn is_set_in_lowering(&self, class: &Name, member: &Name) -> bool {
        let is_set =
            || self.field(class, member).is_some() && self.code.is_set_in_lowering(class, member);
        self.set_in_lowering.or(member.clone(), is_set)
    }

    /// Whether a method of the selector can be seen not to touch the DAG.
    pub fn is_blind_to_dag(&self, method: &Declaration) -> bool {
        self.blind_to_dag.or(address(method), || self.code.is_blind_to_dag(method))
    }

    pub fn backend(&self) -> Outcome<&'a Backend<'a>> {
        self.backend.ok_or_else(|| because("the interpreter was given no `Backend`"))
    }

    pub fn methods(&self, class: &Name, name: &Name) -> Candidates<'a> {
        self.methods.or((class.clone(), name.clone()), || self.code.methods(class, name).into())
    }

    /// The fields of an object of `class`, those of its bases first. If several files each have a
    /// class of this name, it is that of `file`.
    pub fn fields(&self, class: &Name, file: usize) -> Candidates<'a> {
        self.fields.or((class.clone(), file), || {
            let is_static = |it: &Declaration| {
                self.variables(it).is_some_and(|all| all.iter().any(|it| it.ty.is_static))
            };
            let mut all = vec![];
            for class in self.code.class_and_bases(class).into_iter().rev() {
                let is_own = self.code.index.fields(class).any(|it| it.file == file);
                all.extend(
                    self.code
                        .index
                        .fields(class)
                        .filter(|it| (!is_own || it.file == file) && !is_static(it)),
                );
            }
            all.into()
        })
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
