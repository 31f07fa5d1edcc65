//! Errors about how many operands something has.

use isel_source::{Diagnostic, plural};

use crate::builder::PatternBuilder;
use crate::codes;
use crate::print::{Printer, Style};
use crate::report::{Fallible, list};
use crate::target::{Constraint, Instruction, OperandInfo, Role};
use crate::tree::Id;

impl<'r> PatternBuilder<'_, 'r> {
    /// Checks the children of anything but an ordinary instruction, whose count depends on theirs.
    pub fn check_operand_count(&mut self, id: Id) -> Fallible<()> {
        let target = self.target;
        let children = self.tree.children(id);
        let (wanted, given) = match (self.role(id), target.intrinsic_at(&self.tree, id)) {
            (_, Some(intrinsic)) => (Some(intrinsic.parameters.len()), children.len() - 1),
            (Role::Node(index), _) => (target.nodes[index as usize].operands, children.len()),
            (Role::Fragment(index), _) => {
                (Some(self.library.get(index)?.parameters.len()), children.len())
            }
            (Role::Transform, _) => (Some(1), children.len()),
            (Role::Complex(_), _) => return self.check_complex_outputs(id),
            _ if self.tree[id].record() == target.known.reg_sequence => {
                return self.check_reg_sequence(id);
            }
            _ => return Ok(()),
        };
        let Some(wanted) = wanted.filter(|&wanted| wanted != given) else { return Ok(()) };
        let head = self.head_name(id);
        let takes = if wanted == 0 { "no operands".into() } else { plural(wanted, "operand") };
        let message = format!("`{head}` takes {takes}");
        let error =
            self.error_at(id, codes::NODE_OPERAND_COUNT, message, &format!("given {given} here"));
        let node = target.node_of(&self.tree[id]);
        Err(match self.role(id) {
            Role::Fragment(index) if wanted > 0 => {
                let parameters =
                    self.library.get(index)?.parameters.iter().map(|name| format!("${name}"));
                error.note(format!("its parameters are {}", list(parameters, "and")))
            }
            _ if wanted == 0 => error.help(format!(
                "what a dump shows in `<…>` is no operand: name the node itself, as in `{head}:$x`"
            )),
            _ if given > wanted
                && node
                    .is_some_and(|node| node.properties.has_chain || node.properties.in_glue) =>
            {
                error.note("a pattern leaves out the chain and the glue that a dump shows")
            }
            _ => error,
        }
        .into())
    }

    /// In `(ADDR $base, $offset)`, each name must always mean the same output.
    fn check_complex_outputs(&mut self, id: Id) -> Fallible<()> {
        for position in 0..self.tree.children(id).len() {
            let (head, child) = (self.tree[id].head, self.tree.children(id)[position]);
            let Some(name) = self.tree[child].name else {
                let message = format!("each operand of `{}` needs a name", self.head_name(id));
                let error = self.error_at(child, codes::MISSING_NAME, message, "");
                return Err(error
                    .note("they are not matched: they name what the C++ function gives back")
                    .into());
            };
            let (other, at, first) =
                *self.complex_outputs.entry(name).or_insert((head, position, child));
            if (other, at) != (head, position) {
                let message =
                    format!("`${name}` names two different outputs of a `ComplexPattern`");
                Err(self
                    .error_at(child, codes::BAD_COMPLEX_PATTERN, message, "")
                    .also(self.tree[first].span, "the other"))?;
            }
        }
        Ok(())
    }

    fn check_reg_sequence(&self, id: Id) -> Fallible<()> {
        let children = self.tree.children(id);
        let is = |child: Id, role| {
            matches!(self.role(child), Role::Fragment(_)) || self.role(child) == role
        };
        let index =
            children.iter().skip(2).step_by(2).find(|&&child| !is(child, Role::SubRegIndex));
        let (at, label) = match (children, index) {
            ([class, ..], _) if !is(*class, Role::RegisterClass) => {
                (*class, "expected a register class")
            }
            (_, Some(&index)) => (index, "expected a subregister index"),
            _ if children.len() < 3 || children.len().is_multiple_of(2) => {
                (id, "a value or its index is missing")
            }
            _ => return Ok(()),
        };
        let message = "`REG_SEQUENCE` takes a class, and then pairs of a value and an index".into();
        Err(self
            .error_at(at, codes::OPERAND_COUNT, message, label)
            .help("for example `(REG_SEQUENCE Pair, $lo, sub0, $hi, sub1)`")
            .into())
    }

    pub fn no_such_number(&self, id: Id, constraint: &Constraint<'r>, number: usize) -> Diagnostic {
        let (results, operands) = (self.tree[id].results(), self.tree.children(id).len());
        let message = format!(
            "the profile of `{}` constrains a value number {number}, which it does not have",
            self.head_name(id)
        );
        // A constraint with no name is shared by all who write it, so its own place may be anywhere.
        let node = self.target.node_of(&self.tree[id]);
        let profile = node.and_then(|node| node.record.def("TypeProfile"));
        Diagnostic::error(codes::BAD_NODE, message)
            .at(profile.unwrap_or(constraint.record).span(), format!("no value has the number {number}"))
            .also(self.tree[id].written_span(), format!("this has {} and {}", plural(results, "result"), plural(operands, "operand")))
            .note("a profile counts from 0: first the results, then the operands, and never the chain")
    }

    /// Lines the arguments of `id` up against the inputs of `instruction`.
    pub fn wrong_argument_count(&self, id: Id, instruction: &Instruction<'r>) -> Diagnostic {
        let record = instruction.record;
        let printer =
            Printer { target: self.target, tree: &self.tree, style: Style::Brief, mode: None };
        let show = |&child: &Id| match printer.text(child) {
            text if text.chars().count() > 40 => format!("({} …)", self.head_name(child)),
            text => text,
        };
        let given = self.tree.children(id);
        let (mut rest, mut wanted) = (given, 0);
        // If just the tied inputs would make up the count, they are what was forgotten.
        let inputs = &instruction.operands[instruction.results..];
        let is_plain =
            |operand: &&OperandInfo<'r>| operand.tied_to.is_none() && !operand.has_default;
        let lacks_tied = inputs.iter().filter(is_plain).count() == given.len();
        let mut rows = vec![("input".to_owned(), "argument".to_owned(), String::new())];
        for (index, operand) in instruction.operands.iter().enumerate().skip(instruction.results) {
            let declared = format!("{}:${}", operand.record, operand.name);
            let tie =
                operand.tied_to.map(|out| format!("tied to ${}", instruction.operands[out].name));
            if instruction.takes_default(index, !rest.is_empty()) {
                rows.push((declared, "-".into(), "has a default".into()));
                continue;
            }
            if let Some(tie) = tie.clone().filter(|_| lacks_tied) {
                rows.push((declared, "(missing)".into(), tie));
                wanted += 1;
                continue;
            }
            let is_whole = rest
                .first()
                .is_some_and(|&first| self.target.width(&self.tree[first]) >= operand.parts.len());
            let count = if is_whole { 1 } else { operand.parts.len().max(1) };
            let (taken, left) = rest.split_at(count.min(rest.len()));
            let missing = std::iter::repeat_n("(missing)".to_owned(), count - taken.len());
            let arguments: Vec<_> = taken.iter().map(show).chain(missing).collect();
            let parts =
                (operand.parts.len() > 1).then(|| format!("has {} parts", operand.parts.len()));
            rows.push((declared, arguments.join(", "), tie.or(parts).unwrap_or_default()));
            (rest, wanted) = (left, wanted + count);
        }
        rows.extend(rest.iter().map(|extra| ("(none)".into(), show(extra), String::new())));

        let width = |column: fn(&(String, String, String)) -> &String| {
            rows.iter().map(|row| column(row).chars().count()).max().unwrap_or(0)
        };
        let (left, middle) = (width(|row| &row.0), width(|row| &row.1));
        let lines: Vec<_> = rows
            .iter()
            .map(|(a, b, c)| format!("{a:left$}  {b:middle$}  {c}").trim_end().to_owned())
            .collect();
        let message =
            format!("`{record}` takes {}, but is given {}", plural(wanted, "operand"), given.len());
        let mut error = self.error_at(id, codes::OPERAND_COUNT, message, "").note(lines.join("\n"));

        let tied = inputs.iter().find(|operand| operand.tied_to.is_some());
        if let (Some(&OperandInfo { name, span, types, .. }), true) = (tied, given.len() < wanted) {
            // The pattern is not typed yet, but a cast around its source shows which type is meant.
            let cast = self.record.dag("PatternToMatch").and_then(|dag| dag.operator().as_def());
            let held = self.target.type_system.table.get(types).get(0);
            let meant =
                held.iter().find(|&ty| Some(self.target.type_system.list[ty].record) == cast);
            let ty = meant.or(held.iter().next());
            let ty = ty.map_or("i32", |ty| self.target.type_system.list[ty].record.name());
            error = error.also(span, "a tied input is still an input").help(format!(
                "if the old value of `${name}` does not matter, pass `({ty} (IMPLICIT_DEF))` in its place"
            ));
        } else if given.len() > wanted
            && inputs
                .iter()
                .take(instruction.optional_from - instruction.results)
                .any(|operand| operand.has_default)
        {
            error = error.help(
                "a default that comes before an ordinary input cannot be overridden: leave it out",
            );
        } else if given.len() == wanted + instruction.outs && instruction.outs > 0 {
            error = error.help(
                "list only the inputs: an instruction's outputs are never written in a result",
            );
        }
        error
    }
}
