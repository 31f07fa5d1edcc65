//! Markdown tables that also read well in a terminal.

pub struct Table {
    title: &'static str,
    rows: Vec<Vec<String>>,
    /// Printed as a list below it.
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(title: &'static str, heads: &[&str]) -> Table {
        Table {
            title,
            rows: vec![heads.iter().map(|&head| head.to_owned()).collect()],
            notes: Vec::new(),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Prints it, unless it has no rows.
    pub fn print(&self) {
        if self.rows.len() == 1 {
            return;
        }
        let width = |column: usize| {
            self.rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max)
        };
        let widths: Vec<usize> = (0..self.rows[0].len()).map(width).collect();
        println!("### {}\n", self.title);
        for (index, row) in self.rows.iter().enumerate() {
            let rest =
                row.iter().zip(&widths).skip(1).map(|(cell, width)| format!(" {cell:>width$} |"));
            println!("| {:1$} |{2}", row[0], widths[0], rest.collect::<String>());
            if index == 0 {
                let rules = widths[1..].iter().map(|width| format!("-{}:|", "-".repeat(*width)));
                println!("|-{}-|{}", "-".repeat(widths[0]), rules.collect::<String>());
            }
        }
        println!();
        self.notes.iter().for_each(|note| println!("- {note}"));
        if !self.notes.is_empty() {
            println!();
        }
    }
}

/// `179,558`.
pub fn thousands(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}
