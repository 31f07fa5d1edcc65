//! Inputs of any size.

/// Four are written, and two of those are also matched with their operands swapped.
pub const PATTERNS_PER_OPERATION: usize = 6;

/// A backend with this many operations, each with its own node, instructions and patterns.
pub fn backend(operations: usize) -> String {
    let operations = (0..operations).map(|n| {
        format!(
            "def op{n} : SDNode<\"GeneratedISD::OP{n}\", SDTIntBinOp, [SDNPCommutative]>;\n\
             defm OP{n} : Operation<op{n}, {n}>;\n"
        )
    });
    include_str!("generated.td").to_owned() + &operations.collect::<String>()
}

/// An unrolled riscv64 loop of about this many nodes. It has what makes selection slow if it is
/// done naively: one long chain, one long run of values, and a base address with many users.
pub fn block(nodes: usize) -> String {
    let mut text = "t0: ch,glue = EntryToken\n\
                    t1: i64,ch = CopyFromReg t0, Register:i64 %0\n\
                    t2: i64,ch = CopyFromReg t0, Register:i64 %1\n"
        .to_owned();
    let (mut chain, mut sum) = (0, 2);
    for step in 1..=nodes / 8 {
        let [address, load, shift, add, mask, mix, out, store] =
            std::array::from_fn(|n| 8 * step + n);
        let offset = step % 250 * 8 + 8;
        text += &format!(
            "t{address}: i64 = add t1, Constant:i64<{offset}>\n\
             t{load}: i64,ch = load<(load (s64) from %ir.p)> t{chain}, t{address}, undef:i64\n\
             t{shift}: i64 = shl t{load}, Constant:i64<2>\n\
             t{add}: i64 = add t{shift}, t{sum}\n\
             t{mask}: i64 = and t{add}, Constant:i64<1023>\n\
             t{mix}: i64 = xor t{mask}, t{load}\n\
             t{out}: i64 = add t{mix}, Constant:i64<16>\n\
             t{store}: ch = store<(store (s64) into %ir.q)> t{load}:1, t{add}, t{out}, undef:i64\n"
        );
        (chain, sum) = (store, mix);
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_node_of_the_block_is_needed() {
        let mut dag = crate::corpus::parse("block", &super::block(800)).unwrap().remove(0);
        dag.remove_dead_nodes();
        assert_eq!(dag.nodes().filter(|&id| !dag[id].is_inline()).count(), 803);
    }
}
