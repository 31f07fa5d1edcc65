mod dag;
mod emit;
mod expand;
mod fold;
mod infer;
mod matcher;
mod rank;
mod records;
mod select;
mod toy;
mod tree;
mod variants;

// ANCHOR: main
fn main() {
    let patterns = rank::run(variants::run(infer::run(expand::run(tree::patterns()))));
    for mut dag in dag::blocks() {
        select::select(&mut dag, &patterns, fold::chain_for);
        println!("{dag}");
    }
}
// ANCHOR_END: main
