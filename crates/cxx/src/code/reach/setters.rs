//! The code that gives a variable its value. What reads the variable depends on it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{DeclKind, Declaration, Item, Reach, User, head, is_name, tokens};

/// TableGen writes it. It sets the field of each `SubtargetFeature` from its arguments.
const PARSE_FEATURES: &str = "ParseSubtargetFeatures";

const ASSIGNMENTS: [&str; 12] =
    ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", "++", "--"];

impl<'c> Reach<'c> {
    fn mentions(&self) -> &FxHashMap<&'c str, Vec<&'c Declaration>> {
        self.mentions.get_or_init(|| {
            let mut all = FxHashMap::<_, Vec<_>>::default();
            for it in self.code.index.all.iter().filter(|it| it.file != 0) {
                if matches!(it.what, DeclKind::Function | DeclKind::Macro(true)) {
                    let words: FxHashSet<_> = tokens(self.code.text(it)).into_iter().collect();
                    words.into_iter().for_each(|word| all.entry(word).or_default().push(it));
                }
            }
            all
        })
    }

    /// The functions that have `name` at a place which `counts`, given their tokens and its index.
    fn having(
        &self,
        name: &str,
        counts: impl Fn(&Declaration, &[&str], usize) -> bool,
    ) -> impl Iterator<Item = &'c Declaration> {
        self.mentions().get(name).into_iter().flatten().copied().filter(move |function| {
            let words = tokens(self.code.text(function));
            (0..words.len()).any(|at| words[at] == name && counts(function, &words, at))
        })
    }

    /// Whether the word `at` this place of `function` may stand for `target`.
    fn may_mean(
        &self,
        target: &Declaration,
        function: &Declaration,
        words: &[&str],
        at: usize,
    ) -> bool {
        let (classes, files) = ([function.owner()], self.seen_from(function.file));
        let user = User { classes: &classes, files: &files, is_body: true };
        match &words[..at] {
            _ if function.what != DeclKind::Function => true,
            [.., "." | "->"] => self.is_member_seen(target, user),
            [.., scope, "::"] if *scope != "llvm" && is_name(scope) => self.is_in(target, scope),
            _ if matches!(target.what, DeclKind::Variable(_)) && is_local(words, at) => false,
            _ => self.is_seen(target, user, &words[at + 1..]),
        }
    }

    pub(super) fn setters_of(&self, variable: &'c Declaration) -> Vec<Item<'c>> {
        let declared = tokens(self.code.text(variable));
        let ty = declared.split(|it| **it == *variable.name).next().unwrap_or_default();
        // To pass on a pointer or an option is not to change it.
        let can_be_lent =
            !ty.iter().any(|it| matches!(*it, "*" | "&" | "const" | "constexpr" | "opt"));
        let found = self.having(&variable.name, |function, words, at| {
            let is_const = !variable.owner().is_empty()
                && function.owner() == variable.owner()
                && head(words).windows(2).any(|it| it == [")", "const"]);
            let initializes = *function.name == *variable.owner()
                && matches!((&words[..at], &words[at + 1..]), ([.., ":" | ","], ["(" | "{", ..]));
            (initializes
                || is_assigned(words, at)
                || can_be_lent && !is_const && is_lent(words, at))
                && self.may_mean(variable, function, words, at)
        });
        let parses = self.is_subtarget(variable.owner()).then_some(Item::Feature(PARSE_FEATURES));
        found.map(|it| self.setter_in(variable.owner(), it)).chain(parses).collect()
    }

    /// Within the setter's class, a caller is a setter too. One outside it ends the search.
    pub(super) fn with_callers(&self, setter: &'c Declaration) -> Vec<Item<'c>> {
        let callers = self.having(&setter.name, |function, words, at| {
            let is_own_name = function.name == setter.name && at < head(words).len();
            !is_own_name
                && words.get(at + 1) != Some(&"::")
                && self.may_mean(setter, function, words, at)
        });
        callers
            .map(|it| self.setter_in(setter.owner(), it))
            .chain([Item::Declared(setter)])
            .collect()
    }

    fn setter_in(&self, class: &str, function: &'c Declaration) -> Item<'c> {
        match self.are_related(function.owner(), class) {
            true => Item::Setter(function),
            false => Item::Outsider(function),
        }
    }

    fn is_subtarget(&self, class: &str) -> bool {
        let bases = self.bases.get(class).into_iter().flatten();
        bases.chain([&class]).any(|it| it.ends_with("Subtarget") || it.ends_with("SubtargetInfo"))
    }

    /// The names among `words` that nothing declares, and that may be the subtarget's. The getter of
    /// `HasMul` is `hasMul`.
    pub(super) fn features_in(&self, words: &[&str], user: User<'_>) -> Vec<Item<'c>> {
        let is_inside = user.classes.iter().any(|it| self.is_subtarget(it));
        let mut found = Vec::new();
        for (at, &word) in words.iter().enumerate().filter(|it| is_name(it.1)) {
            let is_member = matches!(words[..at], [.., "." | "->"]);
            let is_declared = || {
                self.code.index.named(word).any(|it| it.file != 0 && self.is_subtarget(it.owner()))
            };
            if !(is_member || is_inside) || is_declared() {
                continue;
            }
            let mut field = word.to_owned();
            field.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            let names = [word, &field, word.strip_prefix("get").unwrap_or(word)];
            let known = names.into_iter().filter_map(|it| self.mentions().get_key_value(it));
            found.extend(known.map(|(&name, _)| Item::Feature(name)));
            let is_it = |it: &&str| it.contains("Subtarget") || matches!(*it, "ST" | "STI");
            if is_inside || words[at.saturating_sub(5)..at].iter().any(is_it) {
                found.push(Item::Feature(PARSE_FEATURES));
            }
        }
        found
    }

    pub(super) fn setters_of_feature(&self, name: &str) -> Vec<Item<'c>> {
        let all = self.mentions().get(name).into_iter().flatten().copied();
        let sets = |function: &&Declaration| {
            let words = tokens(self.code.text(function));
            name == PARSE_FEATURES
                || (0..words.len())
                    .any(|at| words[at] == name && is_assigned(&words, at) && !is_local(&words, at))
        };
        all.filter(|it| self.is_subtarget(it.owner())).filter(sets).map(Item::Setter).collect()
    }
}

/// What follows the subscripts and fields of `Name[1].Low`.
fn after_parts<'w, 't>(mut words: &'w [&'t str]) -> &'w [&'t str] {
    loop {
        words = match words {
            [".", _, rest @ ..] => rest,
            ["[", ..] => {
                let mut depth = 0;
                let close = words.iter().position(|it| {
                    depth += i32::from(*it == "[") - i32::from(*it == "]");
                    depth == 0
                });
                &words[close.map_or(words.len(), |at| at + 1)..]
            }
            _ => return words,
        };
    }
}

/// What comes before the objects of `this->Limits.Name`.
fn before_objects<'w, 't>(mut words: &'w [&'t str]) -> &'w [&'t str] {
    while let [rest @ .., _, "." | "->" | "::"] = words {
        words = rest;
    }
    words
}

/// Whether the word `at` this place declares a local variable, or stands for one that is in scope.
fn is_local(words: &[&str], at: usize) -> bool {
    let declares = |place: usize| match (&words[..place], &words[place + 1..]) {
        ([.., "else" | "do" | "case" | "delete"], _) => false,
        ([.., ty], _) if is_name(ty) => true,
        ([.., ty, "&" | "*"], ["=" | ":", ..]) => is_name(ty) && !matches!(*ty, "else" | "do"),
        _ => false,
    };
    // In `: Size(Size)`, the first is the field.
    let is_field = matches!(words[..at], [.., "." | "->" | "::"])
        || matches!((&words[..at], &words[at + 1..]), ([.., ":" | ","], ["(" | "{", ..]));
    let mut closed = 0;
    !is_field
        && (0..=at).rev().any(|place| {
            closed =
                (closed + i32::from(words[place] == "}") - i32::from(words[place] == "{")).max(0);
            closed == 0 && words[place] == words[at] && declares(place)
        })
}

fn is_assigned(words: &[&str], at: usize) -> bool {
    let after = after_parts(&words[at + 1..]);
    after.first().is_some_and(|it| ASSIGNMENTS.contains(it))
        || after.starts_with(&[">", ">", "="])
        || matches!(before_objects(&words[..at]), [.., "++" | "--"])
}

/// Whether other code gets the chance to change it: as a method's object, an argument or a reference.
fn is_lent(words: &[&str], at: usize) -> bool {
    match (before_objects(&words[..at]), after_parts(&words[at + 1..])) {
        (_, ["(", ..]) | ([.., "(" | "," | "=" | "return", "&"] | [.., "&", _, "=" | ":"], _) => {
            true
        }
        ([.., "if" | "while" | "switch" | "assert", "("], _) => false,
        ([.., "(" | ","], [")" | ",", ..]) => true,
        ([.., "return"], [";", ..]) => {
            words.iter().take_while(|it| **it != "(").any(|it| *it == "&")
        }
        _ => false,
    }
}
