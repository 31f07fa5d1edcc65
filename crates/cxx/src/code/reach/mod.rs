//! The definitions that the C++ of a record may use, at any depth.
//!
//! Nothing is parsed or run, so this works on code that the interpreter cannot. A name leads to
//! every definition that its place could see: all overloads, all overriders, and after `.` or `->`
//! the member of any class. It errs towards "may".
//!
//! Some code is used without being named: what sets a variable, a class's operators and the order of
//! its fields, and the text of an included file. Each has a module here.

mod classes;
mod included;
mod setters;

use std::cell::OnceCell;
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use isel_source::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Code, DeclKind, Declaration};
use crate::syntax::lexer::Lexer;

/// Words that change when a function is moved into or out of its class, or to another file.
const PLACEMENT: [&str; 5] = ["static", "inline", "virtual", "override", "final"];

/// The tokens of some C++, which leaves out its comments and its spacing.
pub fn tokens(text: &str) -> Vec<&str> {
    Lexer::of_macro(text).map(|it| it.text).collect()
}

/// A function, a variable, a constant, an alias, a macro, a class or an included file of the backend.
#[derive(Debug)]
pub struct Definition {
    /// With its class or namespace: `ToyDAGToDAGISel::selectAddr`. Overloads share it.
    pub name: String,
    /// Its tokens, with a space between each two.
    pub text: String,
    /// Where it is written.
    pub span: Span,
}

/// Follows names through a backend's C++. It reads each definition once.
pub struct Reach<'c> {
    code: &'c Code,
    /// The classes that derive from `SelectionDAGISel`. A record's code is pasted into one.
    selectors: Vec<&'c str>,
    /// The files that define their members, and all that those include.
    selector_files: Vec<usize>,
    /// Each scope, and then its bases if it is a class.
    bases: FxHashMap<&'c str, Vec<&'c str>>,
    /// The functions whose names start with `operator`.
    operators: Vec<&'c Declaration>,
    /// For each word, the functions and macros that have it.
    mentions: OnceCell<FxHashMap<&'c str, Vec<&'c Declaration>>>,
    read: FxHashMap<Key<'c>, (Option<Rc<Definition>>, Vec<Item<'c>>)>,
}

/// Something that code may depend on.
#[derive(Clone, Copy)]
enum Item<'c> {
    Declared(&'c Declaration),
    /// A function that may set a variable, so that its callers matter too.
    Setter(&'c Declaration),
    /// A function that sets a variable, or calls its setter, from outside its class.
    Outsider(&'c Declaration),
    /// A field of the subtarget that TableGen declares, or its getter.
    Feature(&'c str),
    /// All the text of a file.
    File(usize),
}

/// The kind of item, and its file, start and name. The members of an enum differ only in the last.
type Key<'c> = (Discriminant<Item<'c>>, usize, usize, &'c str);

impl<'c> Item<'c> {
    fn key(self) -> Key<'c> {
        let kind = discriminant(&self);
        match self {
            Self::Declared(it) | Self::Setter(it) | Self::Outsider(it) => {
                (kind, it.file, it.range.start, &it.name)
            }
            Self::Feature(name) => (kind, 0, 0, name),
            Self::File(file) => (kind, file, 0, ""),
        }
    }
}

/// Where a name is written.
#[derive(Clone, Copy)]
struct User<'u> {
    classes: &'u [&'u str],
    /// The files whose declarations it sees.
    files: &'u [usize],
    /// Whether it is in statements, where the name of a class may run a constructor.
    is_body: bool,
}

impl User<'_> {
    fn sees(self, declaration: &Declaration) -> bool {
        self.files.contains(&declaration.file)
    }
}

impl<'c> Reach<'c> {
    /// Reads no definition yet.
    pub fn new(code: &'c Code) -> Self {
        let mut bases = FxHashMap::default();
        let (mut selectors, mut selector_files) = (Vec::new(), Vec::new());
        for declaration in code.index.all.iter().filter(|it| it.file != 0) {
            let owner = declaration.owner();
            let all = bases.entry(owner).or_insert_with(|| code.class_and_bases(owner));
            if all.contains(&"SelectionDAGISel") {
                selectors.extend((!selectors.contains(&owner)).then_some(owner));
                selector_files.push(declaration.file);
            }
        }
        selector_files.dedup();
        if selectors.is_empty() {
            selector_files.extend(1..=code.files.len());
        }
        let selector_files = with_includes(code, selector_files);
        let operators = code.index.all.iter().filter(|it| classes::is_operator(it)).collect();
        let (mentions, read) = Default::default();
        Self { code, selectors, selector_files, bases, operators, mentions, read }
    }

    /// Whether some files were left unread, so that definitions may be missing.
    pub fn is_partial(&self) -> bool {
        self.code.unread > 0
    }

    /// All that the code of a record may use, each once.
    pub fn definitions(&mut self, snippet: &str) -> Vec<Rc<Definition>> {
        let user = User { classes: &self.selectors, files: &self.selector_files, is_body: true };
        let mut pending = self.used_by(&tokens(snippet), user);
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        // Outsiders go last, and lead to no more outsiders. By names alone, those would soon lead to
        // the whole backend.
        let mut outsiders = Some(Vec::new());
        loop {
            let Some(item) = pending.pop() else {
                let Some(last) = outsiders.take() else { return found };
                pending = last;
                continue;
            };
            if let Item::Outsider(function) = item {
                outsiders.iter_mut().for_each(|it| it.push(Item::Declared(function)));
                continue;
            }
            let key = item.key();
            if !seen.insert(key) {
                continue;
            }
            if !self.read.contains_key(&key) {
                let (definition, mut next) = self.read_item(item);
                let mut distinct = FxHashSet::default();
                next.retain(|it| distinct.insert(it.key()));
                self.read.insert(key, (definition.map(Rc::new), next));
            }
            let (definition, next) = &self.read[&key];
            found.extend(definition.clone());
            pending.extend(next);
        }
    }

    fn read_item(&self, item: Item<'c>) -> (Option<Definition>, Vec<Item<'c>>) {
        let (definition, next) = match item {
            Item::Setter(function) => return (None, self.with_callers(function)),
            Item::Feature(name) => return (None, self.setters_of_feature(name)),
            Item::File(file) => self.read_file(file),
            Item::Declared(it) if matches!(it.what, DeclKind::Class(_)) => {
                return self.read_class(it);
            }
            Item::Declared(it) | Item::Outsider(it) => self.read_one(it),
        };
        (Some(definition), next)
    }

    /// The files whose declarations the code of `file` sees.
    fn seen_from(&self, file: usize) -> Vec<usize> {
        let mut files = with_includes(self.code, self.with_includers(file));
        // A virtual call may lead to a class that the caller's own file has never heard of.
        files.extend(self.selector_files.iter().filter(|&&it| self.code.is_header(it)));
        files
    }

    fn read_one(&self, declaration: &'c Declaration) -> (Definition, Vec<Item<'c>>) {
        let (name, owner) = (&*declaration.name, declaration.owner());
        let mut words = tokens(self.code.text(declaration));
        let mut next = self.included_in(&words, declaration.file);
        let mut steps = None;
        match declaration.what {
            DeclKind::Enumerator(_) => (words, steps) = value_of_enumerator(&words, name),
            DeclKind::Function => words = without_placement(&words, name),
            _ => {}
        }
        let (classes, files) = ([owner], self.seen_from(declaration.file));
        let user = match declaration.what {
            // A macro's names are looked up where it is used, which is most often the selector.
            DeclKind::Macro(_) => {
                User { classes: &self.selectors, files: &self.selector_files, is_body: true }
            }
            ref what => {
                User { classes: &classes, files: &files, is_body: *what == DeclKind::Function }
            }
        };
        let definition = Definition {
            name: qualified(owner, name),
            text: words.join(" ") + &steps.map(|it| format!(" + {it}")).unwrap_or_default(),
            span: self.code.span(declaration),
        };
        next.extend(self.used_by(&words, user));
        if let DeclKind::Variable(ty) = &declaration.what {
            let classes = ty.as_deref().into_iter().chain([owner]);
            next.extend(classes.flat_map(|it| self.class_declarations(it)).map(Item::Declared));
            next.extend(self.setters_of(declaration));
        }
        (definition, next)
    }

    /// What `words` name, and what they may use with no name.
    fn used_by(&self, words: &[&str], user: User<'_>) -> Vec<Item<'c>> {
        let named = self.named_in(words, user).into_iter().chain(self.free_operators(words, user));
        let mut found: Vec<_> = named.map(Item::Declared).collect();
        found.extend(self.features_in(words, user));
        if !words.is_empty() {
            let fragments = user.files.iter().filter(|&&it| self.is_fragment(it));
            found.extend(fragments.map(|&it| Item::File(it)));
        }
        found
    }

    fn named_in(&self, words: &[&str], user: User<'_>) -> Vec<&'c Declaration> {
        let mut found = Vec::new();
        for at in 0..words.len() {
            let (before, after) = (&words[..at], &words[at + 1..]);
            let all = self.code.index.named(words[at]).filter(|it| self.has_meaning(it));
            match before {
                [.., "." | "->"] => found.extend(all.filter(|it| self.is_member_seen(it, user))),
                [.., scope, "::"] if *scope != "llvm" && is_name(scope) => {
                    found.extend(all.filter(|it| self.is_in(it, scope)));
                }
                _ => found.extend(all.filter(|it| self.is_seen(it, user, after))),
            }
        }
        found
    }

    /// An enum is reached member by member, and a prototype adds only its defaults. `Range R(1, 8);`
    /// is listed as a prototype too.
    fn has_meaning(&self, declaration: &Declaration) -> bool {
        let is_value = |it: &&str| *it == "=" || it.starts_with(|c: char| c.is_ascii_digit());
        declaration.file != 0
            && match declaration.what {
                DeclKind::Enum => false,
                DeclKind::Prototype => tokens(self.code.text(declaration)).iter().any(is_value),
                _ => true,
            }
    }

    fn class_declarations(&self, name: &str) -> impl Iterator<Item = &'c Declaration> + use<'c> {
        self.code.index.named(name).filter(|it| matches!(it.what, DeclKind::Class(_)))
    }

    /// Whether one is the other, or derives from it.
    fn are_related(&self, a: &str, b: &str) -> bool {
        let derives = |a, b| self.bases.get(a).is_some_and(|bases| bases.contains(&b));
        a == b || derives(a, b) || derives(b, a)
    }

    /// Whether `object.name` may be this. A class that its file does not see cannot be meant,
    /// unless it overrides a member of one that it does.
    fn is_member_seen(&self, member: &Declaration, user: User<'_>) -> bool {
        let owner = member.owner();
        let is_shown = |class: &str| {
            self.class_declarations(class).any(|it| user.sees(it))
                && self.code.index.named(&member.name).any(|it| it.owner() == class)
        };
        !owner.is_empty()
            && (self.class_declarations(owner).next().is_none()
                || self.bases[owner].iter().any(|class| is_shown(class)))
    }

    /// Whether `scope::name` may be this.
    fn is_in(&self, declaration: &Declaration, scope: &str) -> bool {
        declaration.scopes.iter().any(|it| &**it == scope)
            || matches!(&declaration.what, DeclKind::Enumerator(of) if &**of == scope)
            || self.are_related(declaration.owner(), scope)
            || self.code.index.named(scope).any(|it| it.what == DeclKind::Alias)
    }

    /// Whether a bare name, with the tokens `after` it, may be this.
    fn is_seen(&self, declaration: &Declaration, user: User<'_>, after: &[&str]) -> bool {
        let owner = declaration.owner();
        if *declaration.name == *owner {
            let constructs = matches!(after, ["(" | "{", ..])
                || matches!(after, [name, "(" | "{" | ";" | "=", ..] if is_name(name));
            return user.is_body && constructs && self.is_member_seen(declaration, user);
        }
        if self.class_declarations(owner).next().is_some() || self.selectors.contains(&owner) {
            return user.classes.iter().any(|class| self.are_related(class, owner));
        }
        // What is defined in another file is seen through a prototype.
        let mut namesakes = self.code.index.named(&declaration.name);
        user.sees(declaration)
            || namesakes
                .any(|it| it.what == DeclKind::Prototype && it.owner() == owner && user.sees(it))
    }
}

/// `files`, and what they include at any depth. An excerpt, which includes none, sees every header.
fn with_includes(code: &Code, mut files: Vec<usize>) -> Vec<usize> {
    let is_excerpt = |&at: &usize| {
        !code.is_header(at) && code.file(at).is_some_and(|it| it.read.includes.is_empty())
    };
    if files.iter().any(is_excerpt) {
        files.extend((1..=code.files.len()).filter(|&at| code.is_header(at)));
    }
    let (mut seen, mut next): (FxHashSet<usize>, _) = (files.iter().copied().collect(), 0);
    while let Some(file) = files.get(next).and_then(|&at| code.file(at)) {
        files.extend(file.read.includes.iter().map(|it| it + 1).filter(|&it| seen.insert(it)));
        next += 1;
    }
    files
}

/// The number that tells one unnamed class from another is left out, since any edit may change it.
fn qualified(owner: &str, name: &str) -> String {
    let parts = [owner, name].into_iter().filter(|it| !it.is_empty());
    let parts = parts.map(|it| if it.starts_with("unnamed ") { "unnamed" } else { it });
    parts.collect::<Vec<_>>().join("::")
}

/// The tokens of a function up to its body.
fn head<'w, 't>(words: &'w [&'t str]) -> &'w [&'t str] {
    words.split(|it| *it == "{").next().unwrap_or_default()
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_') && word != "return"
}

/// A function's tokens, without what only says where it stands: `static`, `Class::` and the like.
fn without_placement<'t>(words: &[&'t str], name: &str) -> Vec<&'t str> {
    let (head, body) = words.split_at(words.iter().position(|it| *it == "{").unwrap_or(0));
    let (mut front, rest) = head.split_at(head.iter().position(|it| *it == name).unwrap_or(0));
    while let [outer @ .., _, "::"] = front {
        front = outer;
    }
    let head = front.iter().chain(rest).filter(|it| !PLACEMENT.contains(it));
    head.chain(body).copied().collect()
}

/// The last initializer at or before an enumerator, and how many members lie between. So a member
/// that is added further down changes nothing.
fn value_of_enumerator<'t>(words: &[&'t str], name: &str) -> (Vec<&'t str>, Option<usize>) {
    // Opcodes are only ever compared with each other.
    if words.contains(&"BUILTIN_OP_END") {
        return (Vec::new(), None);
    }
    let open = words.iter().position(|it| *it == "{").map_or(0, |at| at + 1);
    let mut depth = 0;
    let members = words[open..].split(|word| {
        depth += i32::from(*word == "(") - i32::from(*word == ")");
        depth == 0 && matches!(*word, "," | "}")
    });
    let (mut start, mut steps) = (&[][..], 0);
    for member in members {
        if let [_, "=", value @ ..] = member {
            (start, steps) = (value, 0);
        }
        if member.first().is_some_and(|first| *first == name) {
            break;
        }
        steps += 1;
    }
    (start.to_vec(), Some(steps))
}
