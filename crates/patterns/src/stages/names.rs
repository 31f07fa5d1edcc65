//! The `$names` of a pattern: which a source binds, and that its result uses just those.
//!
//! LLVM checks them in `FindPatternInputsAndOutputs` and `AddPatternToMatch`.

use isel_source::{Diagnostic, near_names};
use smallvec::SmallVec;

use crate::builder::PatternBuilder;
use crate::codes;
use crate::explain::Why;
use crate::report::{Fallible, Stop, list};
use crate::target::Role;
use crate::tree::{Head, Id};

/// Named nodes, in the order in which they are met.
pub(crate) type Inputs<'r> = SmallVec<[(&'r str, Id); 16]>;

const WANTS_PARENT: &str = "match its address with a `ComplexPattern` that has `let WantsParent = \
    true`: the function is given the node, and can return what it reads there as one more operand";

impl<'r> PatternBuilder<'_, 'r> {
    /// Every named node below `roots`.
    pub fn named_nodes(&self, roots: &[Id]) -> Inputs<'r> {
        let nodes = roots.iter().flat_map(|&root| self.tree.walk(root));
        nodes.filter_map(|id| Some((self.tree[id].name?, id))).collect()
    }

    /// What `id` is once its fragments are expanded, typed without regard to its surroundings.
    pub fn resolve(&mut self, id: Id) -> Fallible<Id> {
        if self.tree[id].is_leaf() {
            return self.constrain(id).map(|()| id);
        }
        let mut roots = self.expand_all(&[id])?;
        self.infer_alone(&mut roots)?;
        Ok(roots.first().copied().unwrap_or(id))
    }

    /// Adds the first node with each name to `inputs`, and checks the later ones against it.
    pub fn find_inputs(&mut self, written: Id, inputs: &mut Inputs<'r>) -> Fallible<()> {
        let name = self.tree[written].name;
        let id = if name.is_some() { self.resolve(written)? } else { written };
        for index in 0..self.tree.children(id).len() {
            let child = self.tree.children(id)[index];
            self.cell(child, 0)?;
            self.find_inputs(child, inputs)?;
        }
        let head = || self.head_name(id);
        let name = match (name, self.role(id)) {
            (None, Role::RegisterClass | Role::RegisterOperand) => {
                let message = format!("`{}` needs a name here", head());
                Err(self
                    .error_at(id, codes::MISSING_NAME, message, "")
                    .help(format!("write `{}:$name`", head())))?
            }
            (None, _) | (_, Role::SrcValue) => return Ok(()),
            (Some(name), _) => name,
        };
        if self.tree[id].head == Head::Unset {
            let message = format!("the source does not say what `${name}` is");
            Err(self.error_at(id, codes::BAD_LEAF, message, "").help(format!(
                "give it a type or a class, as in `i32:${name}`; a bare name is for results"
            )))?;
        }
        let Some(&(_, first)) = inputs.iter().find(|&&(other, _)| other == name) else {
            inputs.push((name, id));
            return Ok(());
        };
        if self.tree[first].record() != self.tree[id].record() {
            let message = format!("`${name}` is both `{}` and `{}`", self.head_name(first), head());
            Err(self.error_at(id, codes::NAME_CONFLICT, message, "")
                .also(self.tree[first].written_span(), "first used here")
                .help("a repeated name asks for the same value twice: write both alike, or rename one"))?;
        }
        let (a, b) = (self.named_cell(first)?, self.named_cell(id)?);
        self.unify(a, b, || Why::SameName(name))
    }

    /// The cell of the value that a name stands for.
    pub fn named_cell(&self, id: Id) -> Fallible<usize> {
        self.tree[id].cells().next().ok_or_else(|| {
            let message =
                format!("`{}` produces no value, so it cannot have a name", self.written_name(id));
            Stop::from(
                self.error_near(id, codes::CANNOT_BE_NAMED, message, "a name stands for a value")
                    .help(WANTS_PARENT),
            )
        })
    }

    /// The error for a name in a result that `bound` lacks.
    pub fn unbound(&self, id: Id, bound: &Inputs<'r>) -> Diagnostic {
        let name = self.tree[id].name.expect("only a named node can be unbound");
        let mut names: Vec<_> = bound.iter().map(|&(name, _)| name).collect();
        names.sort_unstable();
        names.dedup();
        let message = format!("the source does not bind `${name}`");
        let error = self.error_near(id, codes::UNBOUND_NAME, message, "");
        if name == "this" {
            return error
                .note("there is no name for the matched node as a whole")
                .help(WANTS_PARENT);
        }
        let error = match &names[..] {
            [] => error,
            _ => error.note(format!(
                "it binds {}",
                list(names.iter().map(|name| format!("${name}")), "and")
            )),
        };
        match near_names(name, names).first().filter(|_| name.len() > 1) {
            Some(near) => error.help(format!("did you mean `${near}`?")),
            None => error.help(
                "use a name that the source binds: a result lists an instruction's inputs, never its outputs; \
                for an input whose value does not matter, write `(IMPLICIT_DEF)`",
            ),
        }
    }

    /// Each name of `result` must be bound, and each name of `source` used or repeated.
    pub fn check_names(&self, source: Id, result: Id) -> Fallible<()> {
        let (bound, used) = (self.named_nodes(&[source]), self.named_nodes(&[result]));
        let count = |names: &Inputs, name| {
            names.iter().filter(|&&(other, _)| other == name).take(2).count()
        };
        if let Some(&(_, id)) = used.iter().find(|&&(name, _)| count(&bound, name) == 0) {
            Err(self.unbound(id, &bound))?;
        }
        match bound.iter().find(|&&(name, _)| count(&used, name) == 0 && count(&bound, name) == 1) {
            Some(&(name, id)) => Err(self
                .error_near(
                    id,
                    codes::UNUSED_NAME,
                    format!("the result never uses `${name}`"),
                    "matched here",
                )
                .also(self.tree[result].written_span(), "and not used here")
                .help("use it, or match the value without a name: `srcvalue` accepts anything"))?,
            None => Ok(()),
        }
    }

    /// What the record's own text calls `id`: the outermost fragment, if it came through one.
    pub fn written_name(&self, id: Id) -> String {
        let uses = self.tree[id].fragments();
        uses.first().map_or_else(|| self.head_name(id), |outermost| outermost.fragment.to_string())
    }

    /// An error at `id` to which the insides of fragments would add nothing.
    pub fn error_near(
        &self,
        id: Id,
        code: &'static str,
        message: String,
        label: &str,
    ) -> Diagnostic {
        Diagnostic::error(code, message).at(self.tree[id].written_span(), label)
    }
}
