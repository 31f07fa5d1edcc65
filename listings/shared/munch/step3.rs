mod expand;
mod infer;
mod records;
mod tree;

// ANCHOR: main
fn main() {
    for mut pattern in tree::chosen(expand::run(tree::patterns())) {
        let history = infer::infer(&mut pattern.source);
        println!("{:8}{:16}after each pass", "", "at the start");
        for (number, node) in pattern.source.walk().into_iter().enumerate() {
            let sets = history.iter().map(|sets| infer::names(sets[number]).join(" "));
            let cells: String = sets.map(|set| format!("{set:16}")).collect();
            println!("{:8}{}", node.head.0, cells.trim_end());
        }
    }
}
// ANCHOR_END: main
