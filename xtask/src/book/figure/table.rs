//! Reads one case of a matcher table, as `llvm-tblgen` prints it, into its tree of scopes.

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;

/// Steps that run one after another. The last ends the match, or is an `OPC_Scope`.
#[derive(Debug, Default)]
pub struct Branch {
    /// Where the interpreter continues when the alternative before this one fails.
    pub resumes_at: Option<usize>,
    pub steps: Vec<Step>,
    /// Those of its scope, if it ends in one.
    pub alternatives: Vec<Branch>,
}

#[derive(Debug)]
pub struct Step {
    pub index: usize,
    /// Without the `OPC_`.
    pub opcode: String,
    /// The node, instruction or predicate that it names, as in `ISD::MUL`; or nothing.
    pub subject: String,
}

/// The first case of the table's outermost switch. The text may stop where that case does.
pub fn first_case(table: &str) -> Result<Branch> {
    let numbered = Regex::new(r"^/\* *(\d+)\*/ *(.*)")?;
    let mut lines = table.lines().filter_map(|line| {
        let parts = numbered.captures(line)?;
        Some((parts[1].parse().ok()?, parts.get(2)?.as_str()))
    });
    let (index, text) = lines.next().context("there is no matcher table here")?;
    let switch = Step::parse(index, text)?;
    ensure!(switch.opcode == "SwitchOpcode", "the table must start with `OPC_SwitchOpcode`");
    let mut case = branch(&mut lines)?;
    case.steps.insert(0, switch);
    Ok(case)
}

type Lines<'a, 'b> = &'a mut dyn Iterator<Item = (usize, &'b str)>;

fn branch(lines: Lines<'_, '_>) -> Result<Branch> {
    let mut steps = Vec::new();
    loop {
        let (index, text) = lines.next().context("the table stops in the middle of a pattern")?;
        let step = Step::parse(index, text)?;
        ensure!(!step.opcode.starts_with("Switch"), "the inner switch at {index} cannot be drawn");
        let (is_scope, ends_match) = (step.opcode == "Scope", step.ends_match());
        steps.push(step);
        if is_scope || ends_match {
            let alternatives = if is_scope { alternatives(lines)? } else { Vec::new() };
            return Ok(Branch { resumes_at: None, steps, alternatives });
        }
    }
}

fn alternatives(lines: Lines<'_, '_>) -> Result<Vec<Branch>> {
    let mut all = vec![branch(lines)?];
    loop {
        match lines.next() {
            Some((index, text)) if text.starts_with("/*Scope*/") => {
                all.push(Branch { resumes_at: Some(index), ..branch(lines)? });
            }
            Some((_, text)) if text.contains("End of Scope") => return Ok(all),
            _ => bail!("a scope of the table is not closed"),
        }
    }
}

impl Step {
    fn parse(index: usize, text: &str) -> Result<Self> {
        let word_after = |mark: &str| {
            let (_, rest) = text.split_once(mark)?;
            rest.split([',', ' ', ')']).next().map(str::to_owned)
        };
        let opcode = word_after("OPC_").with_context(|| format!("there is no step at {index}"))?;
        let subject = word_after("TARGET_VAL(").or_else(|| word_after("// Predicate_"));
        Ok(Self { index, opcode, subject: subject.unwrap_or_default() })
    }

    pub fn ends_match(&self) -> bool {
        self.opcode.starts_with("MorphNodeTo") || self.opcode == "CompleteMatch"
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const THREE: &str = include_str!("../../../../listings/18-matcher-table/three/table.out");

    #[test]
    fn reads_nested_scopes() {
        let case = first_case(THREE).unwrap();
        let starts = |scope: &Branch| -> Vec<_> {
            scope.alternatives.iter().map(|it| (it.resumes_at, it.steps[0].index)).collect()
        };
        assert_eq!(starts(&case), [(None, 6), (Some(22), 23), (Some(39), 40)]);
        assert_eq!(starts(&case.alternatives[2]), [(None, 43), (Some(58), 59)]);
        let subjects: Vec<_> = case.alternatives[0].steps.iter().map(|it| &it.subject).collect();
        assert_eq!(subjects, ["", "", "", "ISD::Constant", "simm12", "", "", "Toy::ADDI"]);
    }

    #[test]
    fn refuses_a_table_that_it_would_draw_wrongly() {
        let before = |text| THREE.split(text).next().unwrap().to_owned();
        for (table, message) in [
            (String::new(), "no matcher table"),
            (before("/*    29*/"), "middle of a pattern"),
            (before("/*    68*/"), "not closed"),
            (THREE.replace("OPC_Scope, 15", "OPC_SwitchType"), "inner switch at 41"),
        ] {
            assert!(first_case(&table).unwrap_err().to_string().contains(message), "{message}");
        }
    }
}
