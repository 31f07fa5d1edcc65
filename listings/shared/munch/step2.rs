mod expand;
mod records;
mod tree;

// ANCHOR: main
fn main() {
    for pattern in tree::chosen(expand::run(tree::patterns())) {
        println!("{}", pattern.source);
    }
}
// ANCHOR_END: main
