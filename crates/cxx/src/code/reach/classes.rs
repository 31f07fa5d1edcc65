//! What a class does without a member being named: its operators, and the order of its fields.

use super::{DeclKind, Declaration, Definition, Item, Reach, User, head, qualified, tokens};

/// The other members that the language calls by itself.
const IMPLICIT: [&str; 3] = ["~", "begin", "end"];

pub(super) fn is_operator(declaration: &Declaration) -> bool {
    let mark = declaration.name.strip_prefix("operator");
    declaration.file != 0
        && declaration.what == DeclKind::Function
        && mark.is_some_and(|it| !it.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

impl<'c> Reach<'c> {
    /// The list of fields counts where `{1, 8}` or `auto [a, b]` may go by it.
    pub(super) fn read_class(&self, class: &'c Declaration) -> (Option<Definition>, Vec<Item<'c>>) {
        let (code, name) = (self.code, &*class.name);
        let takes_it =
            |it: &&Declaration| it.owner() == name || head(&tokens(code.text(it))).contains(&name);
        let mut next: Vec<_> = self.operators.iter().copied().filter(takes_it).collect();
        let members = IMPLICIT.iter().flat_map(|it| code.index.named(it));
        next.extend(members.filter(|it| it.owner() == name && it.what == DeclKind::Function));
        let bases = code.class_and_bases(name).into_iter().skip(1);
        next.extend(bases.flat_map(|it| self.class_declarations(it)));

        let mut words = tokens(code.text(class));
        let has_constructor = code.index.named(name).any(|it| it.owner() == name);
        let is_plain = words.contains(&"struct") || !has_constructor;
        let fields = code.index.fields(name).filter(|it| is_plain && it.file == class.file);
        let fields: Vec<_> = fields.flat_map(|it| tokens(code.text(it))).collect();
        let definition = (!fields.is_empty()).then(|| {
            words.extend(fields);
            let name = qualified(class.owner(), name);
            Definition { name, text: words.join(" "), span: code.span(class) }
        });
        (definition, next.into_iter().filter(|it| it.file != 0).map(Item::Declared).collect())
    }

    /// Those outside any class whose mark is among `words`, whatever the operands are.
    pub(super) fn free_operators(&self, words: &[&str], user: User<'_>) -> Vec<&'c Declaration> {
        let may_be_meant = |it: &&Declaration| {
            let mark = tokens(&it.name["operator".len()..]);
            self.class_declarations(it.owner()).next().is_none()
                && mark.first().is_some_and(|first| words.contains(first))
                && self.is_seen(it, user, &[])
        };
        self.operators.iter().copied().filter(may_be_meant).collect()
    }
}
