//! Coverage as an LCOV tracefile. A line may ask for many patterns, so each is a branch of its line.

use std::io::{self, Write};

use crate::workspace::{Coverage, Tally};

pub fn write(coverage: &Coverage, out: &mut dyn Write) -> io::Result<()> {
    for (path, lines) in coverage.by_file() {
        writeln!(out, "TN:\nSF:{}", path.display())?;
        let tallies: Vec<_> = lines.values().map(|it| Tally::of(it.iter().copied())).collect();
        for ((line, patterns), tally) in lines.iter().zip(&tallies) {
            for (branch, pattern) in patterns.iter().enumerate() {
                // The format has a dash for a branch whose line was never reached.
                let taken = if tally.uses == 0 { "-".to_owned() } else { pattern.uses.to_string() };
                writeln!(out, "BRDA:{line},0,{branch},{taken}")?;
            }
        }
        let all = Tally::of(lines.values().flatten().copied());
        writeln!(out, "BRF:{}\nBRH:{}", all.patterns, all.used)?;
        for (line, tally) in lines.keys().zip(&tallies) {
            writeln!(out, "DA:{line},{}", tally.uses)?;
        }
        let hit = tallies.iter().filter(|it| it.uses > 0).count();
        writeln!(out, "LF:{}\nLH:{hit}\nend_of_record", lines.len())?;
    }
    Ok(())
}
