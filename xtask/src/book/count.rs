//! `count`: how much the book holds, by part.

use std::collections::BTreeMap;

use anstream::println;

use super::Book;
use super::parse::Piece;

const HEADS: [&str; 6] = ["pages", "words", "listings", "figures", "rules", "exercises"];

impl Book<'_> {
    /// Words are those of the prose alone. Listings are the numbered ones.
    pub fn print_counts(&self) {
        let (mut parts, mut total) = (BTreeMap::new(), [0; HEADS.len()]);
        for page in &self.pages {
            let mut counts = [1, 0, 0, 0, 0, 0];
            for (position, placed) in page.pieces.iter().enumerate() {
                match &placed.piece {
                    Piece::Text(text) | Piece::Link { text: Some(text), .. } => {
                        counts[1] += words(text)
                    }
                    Piece::Directive(directive) if self.index.own(page, position).is_some() => {
                        let kind =
                            if directive.kind == "source" { "listing" } else { &directive.kind };
                        let column =
                            HEADS.iter().position(|head| head.strip_suffix('s') == Some(kind));
                        column.into_iter().for_each(|column| counts[column] += 1);
                    }
                    _ => {}
                }
            }
            let part = page.path.split('/').next().unwrap_or_default().trim_end_matches(".md");
            for sum in [parts.entry(part).or_insert([0; HEADS.len()]), &mut total] {
                sum.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            }
        }
        println!("{:24}{}", "", HEADS.map(|head| format!("{head:>10}")).concat());
        for (part, counts) in parts.into_iter().chain([("total", total)]) {
            println!("{part:24}{}", counts.map(|count| format!("{count:>10}")).concat());
        }
        println!("\nTested folders in listings/: {}", self.project.listings.len());
    }
}

fn words(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.chars().any(char::is_alphanumeric)).count()
}
