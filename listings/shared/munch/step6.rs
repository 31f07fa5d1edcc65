mod dag;
mod expand;
mod infer;
mod matcher;
mod rank;
mod records;
mod toy;
mod tree;
mod variants;

// ANCHOR: main
fn main() {
    let patterns = rank::run(variants::run(infer::run(expand::run(tree::patterns()))));
    for mut dag in dag::blocks() {
        for node in dag.below(dag.root).into_iter().rev() {
            for pattern in &patterns {
                let found = matcher::attempt(&mut dag, &pattern.source, node);
                let Some(found) = found else { continue };
                let node = dag.text(dag::Value { node, result: 0 });
                let complexity = rank::complexity(&pattern.source, true);
                print!("{node:17}{complexity:2} {:7}", pattern.result.head.0);
                for (name, values) in &found.names {
                    let texts: Vec<_> = values.iter().map(|&it| dag.text(it)).collect();
                    print!("  ${name} = {}", texts.join(", "));
                }
                println!();
            }
        }
    }
}
// ANCHOR_END: main
