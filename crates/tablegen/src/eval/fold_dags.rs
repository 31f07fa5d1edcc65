//! The operators on dags. Each argument keeps its place in the source as it is moved about.

use isel_source::{Span, plural};

use super::fold::{Folded, bad_operation, known};
use super::{Evaluator, Parts};
use crate::fault::Outcome;
use crate::store::{DagParts, Op, SiteId, TypeId, ValueId};

impl Evaluator<'_> {
    pub fn dag(&mut self, dag: DagParts<'_>) -> Outcome<ValueId> {
        self.node(Op::Dag, TypeId::DAG, &dag.operands().collect::<Parts>())
    }

    fn spans(&self, dag: DagParts<'_>) -> &[Span] {
        self.store.origins.run(dag.site, 2 + dag.args.len())
    }

    pub(super) fn fold_con(&mut self, left: ValueId, right: ValueId) -> Folded {
        let (head, tail) =
            (known!(self.store.values.dag(left)), known!(self.store.values.dag(right)));
        let is_settled = |operator: ValueId| operator.is_unset() || operator.as_def().is_some();
        if !is_settled(head.operator) || !is_settled(tail.operator) {
            return Ok(None);
        }
        let (head_spans, tail_spans) = (self.spans(head), self.spans(tail));
        let operator = if head.operator.is_unset() { tail.operator } else { head.operator };
        if operator != tail.operator && !tail.operator.is_unset() {
            let (first, second) = (self.show(head.operator), self.show(tail.operator));
            let message = format!("`!con` needs one operator, but got `{first}` and `{second}`");
            return Err(bad_operation(message).at(tail_spans[1], "").also(head_spans[1], ""));
        }
        let site = match (head.args, tail.args) {
            (_, []) => head.site,
            ([], _) => tail.site,
            _ => {
                let spans = [head_spans, &tail_spans[2..]].concat();
                self.store.origins.intern(&spans)
            }
        };
        let args: Parts = head.args.iter().chain(tail.args).copied().collect();
        let names: Parts = head.names.iter().chain(tail.names).copied().collect();
        let name = ValueId::UNSET;
        self.dag(DagParts { args: &args, operator, names: &names, name, site }).map(Some)
    }

    /// `!dag(operator, args, names)`, in which one of the lists may be `?`.
    pub(super) fn fold_make_dag(&mut self, parts: &[ValueId]) -> Folded {
        let values = &self.store.values;
        let count = known!(values.list(parts[1]).or(values.list(parts[2]))).len();
        let column = |list: ValueId| match values.list(list) {
            Some(items) => (items.len() == count).then(|| items.to_vec()),
            None => list.is_unset().then(|| vec![ValueId::UNSET; count]),
        };
        let (args, names) = (known!(column(parts[1])), known!(column(parts[2])));
        if names.iter().any(|&name| !name.is_unset() && values.symbol(name).is_none()) {
            return Ok(None);
        }
        let written = self.store.origins.run(SiteId(parts[3].payload()), 3);
        let spans = [&written[..2], &vec![written[2]; count]].concat();
        let site = self.store.origins.intern(&spans);
        let (operator, name) = (parts[0], ValueId::UNSET);
        self.dag(DagParts { args: &args, operator, names: &names, name, site }).map(Some)
    }

    pub(super) fn fold_dag_query(&mut self, op: Op, ty: TypeId, parts: &[ValueId]) -> Folded {
        let dag = known!(self.store.values.dag(parts[0]));
        if op == Op::GetDagArg && self.store.values.symbol(parts[1]).is_some() {
            self.budget.spend(dag.args.len() / 4, &self.store)?;
        }
        Ok(Some(match op {
            Op::GetDagOpName => dag.name,
            Op::GetDagOperator => {
                known!(self.store.type_of(dag.operator));
                self.require_subtype(dag.operator, ty)?
            }
            Op::GetDagName => {
                known!(self.store.values.exact_int(parts[1]));
                dag.names[known!(self.position(op, dag, parts[1])?)]
            }
            _ => {
                let arg = dag.args[known!(self.position(op, dag, parts[1])?)];
                let fits = |from| self.store.is_convertible(from, ty);
                if self.store.type_of(arg).is_some_and(fits) { arg } else { ValueId::UNSET }
            }
        }))
    }

    pub(super) fn fold_dag_edit(&mut self, op: Op, parts: &[ValueId]) -> Folded {
        let dag = known!(self.store.values.dag(parts[0]));
        let (mut args, mut names) = (Parts::from_slice(dag.args), Parts::from_slice(dag.names));
        let DagParts { mut operator, mut name, site, .. } = dag;
        let as_name = |value| self.store.values.symbol(value).map(|_| value);
        match op {
            Op::SetDagOperator => {
                (operator, name) = (ValueId::def(known!(parts[1].as_def())), ValueId::UNSET)
            }
            Op::SetDagOpName => name = known!(as_name(parts[1])),
            Op::SetDagArg => args[known!(self.position(op, dag, parts[1])?)] = parts[2],
            _ => {
                names[known!(self.position(op, dag, parts[1])?)] =
                    as_name(parts[2]).unwrap_or_default()
            }
        }
        self.dag(DagParts { args: &args, operator, names: &names, name, site }).map(Some)
    }

    /// Which argument an index or a name picks, once it is known.
    fn position(&self, op: Op, dag: DagParts<'_>, key: ValueId) -> Outcome<Option<usize>> {
        let values = &self.store.values;
        let found = match values.exact_int(key) {
            Some(index) => usize::try_from(index).ok().filter(|&index| index < dag.args.len()),
            None => {
                let wanted = Some(known!(values.symbol(key)));
                dag.names.iter().position(|&name| values.symbol(name) == wanted)
            }
        };
        found.map(Some).ok_or_else(|| {
            let message = format!("`!{}` finds no argument {}", op.name(), self.show(key));
            let label = format!("this dag has {}", plural(dag.args.len(), "argument"));
            bad_operation(message).also(self.spans(dag)[0], label)
        })
    }
}
