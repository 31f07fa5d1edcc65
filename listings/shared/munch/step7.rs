mod dag;
mod emit;
mod expand;
mod infer;
mod matcher;
mod rank;
mod records;
mod select;
mod toy;
mod tree;
mod variants;

// ANCHOR: main
/// Only the root may have a chain, which its instruction takes over.
fn root_only(dag: &mut dag::Dag, found: &matcher::Match) -> Option<Vec<dag::Value>> {
    match &found.chained[..] {
        [] => Some(vec![]),
        [path] if path.len() == 1 => Some(vec![dag.nodes[path[0].node].operands[0]]),
        _ => None,
    }
}

fn main() {
    let patterns = rank::run(variants::run(infer::run(expand::run(tree::patterns()))));
    for mut dag in dag::blocks() {
        select::select(&mut dag, &patterns, root_only);
        println!("{dag}");
    }
}
// ANCHOR_END: main
