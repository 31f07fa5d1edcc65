mod expand;
mod infer;
mod rank;
mod records;
mod tree;
mod variants;

// ANCHOR: main
fn main() {
    let patterns = rank::run(variants::run(infer::run(expand::run(tree::patterns()))));
    for pattern in tree::chosen(patterns) {
        let complexity = rank::complexity(&pattern.source, true);
        println!("{complexity:2}  {:8}{}", pattern.result.head.0, pattern.source);
    }
}
// ANCHOR_END: main
