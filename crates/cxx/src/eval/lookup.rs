//! Finds the declarations that a name can mean.
//!
//! `#include` and `using` are not followed. Instead the nearest scope wins, and a `.cpp` file's
//! own helpers are hidden from other files.

use super::Evaluator;
use crate::code::{DeclKind, Declaration};
use crate::syntax::ast::Path;

impl<'a> Evaluator<'_, 'a> {
    /// The best matches, and whether they are in scope. Those that are not may still be meant,
    /// through a `using`, but LLVM's own names come before them.
    pub(super) fn find(
        &self,
        path: &Path,
        wanted: impl Fn(&DeclKind) -> bool,
    ) -> (Vec<&'a Declaration>, bool) {
        let code = self.program.code;
        let named: Vec<_> =
            code.index.named(&path.name).filter(|found| wanted(&found.what)).collect();
        if named.is_empty() {
            return (named, false);
        }
        let owners: Vec<&str> = match path.owner() {
            "" if !path.scopes.is_empty() => vec![""],
            "" => {
                let around =
                    self.frame.scopes.iter().rev().flat_map(|scope| code.class_and_bases(scope));
                around.chain([""]).collect()
            }
            owner => code.class_and_bases(owner),
        };
        let distance = |found: &Declaration| {
            let by_enum = matches!(&found.what, DeclKind::Enumerator(of) if **of == *path.owner());
            let at = owners.iter().position(|&owner| owner == found.owner());
            let at = at.or(by_enum.then_some(0)).filter(|_| self.is_visible(found));
            // `A::B::name` prefers a `B` that is in an `A`.
            let missing_scopes =
                path.scopes.iter().filter(|&scope| found.scopes.iter().all(|s| **s != **scope));
            let is_class =
                |owner| code.index.named(owner).any(|d| matches!(d.what, DeclKind::Class(_)));
            let usable =
                at.is_some() || found.owner().ends_with(path.owner()) && !is_class(found.owner());
            usable.then(|| (at.unwrap_or(usize::MAX), missing_scopes.count()))
        };
        let Some(best) = named.iter().filter_map(|found| distance(found)).min() else {
            return (vec![], false);
        };
        let mut found: Vec<_> =
            named.into_iter().filter(|found| distance(found) == Some(best)).collect();
        found.sort_by_key(|found| (found.file != self.frame.file, found.file == 0));
        let in_scope = best.0 != usize::MAX;
        if !in_scope && found.iter().any(|other| other.owner() != found[0].owner()) {
            found.clear();
        }
        (found, in_scope)
    }

    fn is_visible(&self, declaration: &Declaration) -> bool {
        let code = self.program.code;
        let announced =
            |other: &Declaration| other.what == DeclKind::Prototype && code.is_header(other.file);
        declaration.file == self.frame.file
            || code.is_header(declaration.file)
            || !declaration.scopes.is_empty()
            || code.index.named(&declaration.name).any(announced)
    }
}
