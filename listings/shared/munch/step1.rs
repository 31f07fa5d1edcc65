mod records;
mod tree;

// ANCHOR: main
fn main() {
    for pattern in tree::chosen(tree::patterns()) {
        println!("{}\n  => {}", pattern.source, pattern.result);
    }
}
// ANCHOR_END: main
