mod expand;
mod infer;
mod records;
mod tree;
mod variants;

// ANCHOR: main
fn main() {
    let patterns = variants::run(infer::run(expand::run(tree::patterns())));
    for pattern in tree::chosen(patterns) {
        println!("{:8}{}", pattern.result.head.0, pattern.source);
    }
}
// ANCHOR_END: main
