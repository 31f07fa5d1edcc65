//! Changes one token of a `Pat`, as a slip of the hand would.
//!
//! A number goes up or down by one. A `$name` in the result becomes another of the source's. Any
//! other name becomes one of the same kind that the measured patterns use too.

use std::collections::{BTreeMap, BTreeSet};

use isel_meaning::samples::Random;

use super::records::{Pat, Records, tokens};

/// How many are drawn for each `Pat`. One that is drawn twice is kept once.
const DRAWS: usize = 4;

/// A `Pat` with one token changed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Mutant {
    pub text: String,
    /// What was changed, such as `ADD → SUB`.
    pub change: String,
}

/// What names must share for one to take the place of another.
fn kind(records: &Records<'_>, name: &str) -> Option<String> {
    let record = *records.0.get(name)?;
    let operands =
        |field| tokens(record.field(field)).filter(|it| !it.starts_with('$')).collect::<String>();
    Some(if record.is_a("Instruction") {
        operands("OutOperandList") + &operands("InOperandList")
    } else if record.is_a("SDNode") {
        // These profiles differ only in whether the second operand must have the type of the first.
        record.field("TypeProfile").replace("SDTIntShiftOp", "SDTIntBinOp")
    } else if record.is_a("PatFrags") {
        operands("Operands")
    } else if record.is_a("ComplexPattern") {
        format!("ComplexPattern {}", record.field("NumOperands"))
    } else {
        ["CondCode", "SDNodeXForm"].into_iter().find(|it| record.is_a(it))?.into()
    })
}

pub fn of<'t>(pats: &[&Pat<'t>], records: &Records<'t>) -> Vec<Mutant> {
    let mut kinds: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for &name in pats.iter().flat_map(|pat| &pat.tokens) {
        if let Some(kind) = kind(records, name) {
            kinds.entry(kind).or_default().insert(name);
        }
    }
    let (mut random, mut mutants) = (Random::default(), BTreeSet::new());
    for pat in pats {
        let choices = |(at, &token): (usize, &&str)| {
            let names = match kind(records, token) {
                Some(kind) => kinds[&kind].clone(),
                None if token.starts_with('$') && at >= pat.result => pat.tokens[..pat.result]
                    .iter()
                    .copied()
                    .filter(|it| it.starts_with('$'))
                    .collect(),
                None => BTreeSet::new(),
            };
            let numbers = token
                .parse()
                .into_iter()
                .flat_map(|it: i64| [it.wrapping_sub(1), it.wrapping_add(1)]);
            let names = names.into_iter().filter(|&it| it != token).map(String::from);
            let others: Vec<_> = names.chain(numbers.map(|it| it.to_string())).collect();
            (!others.is_empty()).then_some((at, others))
        };
        let choices: Vec<_> = pat.tokens.iter().enumerate().filter_map(choices).collect();
        for _ in 0..if choices.is_empty() { 0 } else { DRAWS } {
            let (at, others) = &choices[random.below(choices.len())];
            let (mut mutant, other) = ((*pat).clone(), &others[random.below(others.len())]);
            let change = format!("{} → {other}", std::mem::replace(&mut mutant.tokens[*at], other));
            mutants.insert(Mutant { text: mutant.to_string(), change });
        }
    }
    mutants.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mutant_of_a_measured_pattern_differs_from_it_in_one_token() {
        let instruction = |name: &str, predicates: &str| {
            format!(
                "\ndef {name} {{\t// Instruction RVInst\n  bit isPseudo = 0;\n  list<Predicate> Predicates = [{predicates}];\n}}"
            )
        };
        let pat = |name: &str| {
            format!(
                "\ndef to{name} {{\t// Pattern\n  dag PatternToMatch = (op ?:$a, -1, ?:$b);\n  list<dag> ResultInstrs = [({name} ?:$a)];\n  list<Predicate> Predicates = [];\n}}"
            )
        };
        let all =
            [("ADD", ""), ("MUL", "HasStdExtM, IsRV64"), ("PACK", "HasStdExtZbkb"), ("CSRRS", "")];
        let text: String = all.iter().map(|it| instruction(it.0, it.1) + &pat(it.0)).collect();
        let records = Records::parse(&text);
        let pats = records.pats();
        let written: Vec<_> = pats.iter().map(|it| it.tokens.concat()).collect();
        assert_eq!(written, ["(op ?:$a, -1, ?:$b), (ADD ?:$a)", "(op ?:$a, -1, ?:$b), (MUL ?:$a)"]);

        let mutants = of(&pats.iter().collect::<Vec<_>>(), &records);
        assert!(mutants.len() > 2);
        for Mutant { text, change } in mutants {
            let allowed = ["-1 → -2", "-1 → 0", "$a → $b", "ADD → MUL", "MUL → ADD"];
            assert!(allowed.contains(&change.as_str()), "{change}");
            let changed = |pat: &Pat<'_>| {
                tokens(&pat.to_string()).zip(tokens(&text)).filter(|(a, b)| a != b).count()
            };
            assert!(pats.iter().any(|pat| changed(pat) == 1), "{text}");
        }
    }
}
