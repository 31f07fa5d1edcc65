//! Small pieces of English that messages share, and matching names loosely.

/// `1 operand`, `2 operands`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Names a character that has no business in code. The ones that a web page or a word
/// processor slips in look like their ASCII twins, so showing them is not enough.
pub fn describe_char(c: char) -> String {
    let name = match c {
        '\u{a0}' | '\u{202f}' | '\u{2007}' => "a no-break space",
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => "an invisible zero-width character",
        '\u{2018}' | '\u{2019}' => "a typographic single quote",
        '\u{201c}'..='\u{201e}' => "a typographic double quote",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "a typographic dash",
        '\u{2026}' => "a typographic ellipsis",
        '\u{fffd}' => return "a byte that is not UTF-8".to_owned(),
        c if c.is_whitespace() => "a special space",
        c if c.is_control() => "a control character",
        c if c.is_ascii() => return format!("`{c}`"),
        c => return format!("`{c}` (U+{:04X})", u32::from(c)),
    };
    format!("{name} (U+{:04X})", u32::from(c))
}

/// If `text` starts with what HTML writes for a character of code, such as `&lt;`, says so.
pub fn describe_html_escape(text: &str) -> Option<String> {
    #[rustfmt::skip]
    const ESCAPES: [(&str, &str); 12] = [
        ("&lt;", "`<`"), ("&#60;", "`<`"), ("&gt;", "`>`"), ("&#62;", "`>`"), ("&amp;", "`&`"),
        ("&quot;", "`\"`"), ("&#34;", "`\"`"), ("&apos;", "`'`"), ("&#39;", "`'`"),
        ("&#x27;", "`'`"), ("&nbsp;", "a space"), ("&#160;", "a space"),
    ];
    let (escape, meant) = ESCAPES.iter().find(|(escape, _)| text.starts_with(escape))?;
    Some(format!("this text is HTML-escaped: `{escape}` stands for {meant}"))
}

/// The cure for [`describe_html_escape`].
pub const HTML_ESCAPE_HELP: &str =
    "copy it from the page as a browser shows it, not from its source";

/// Up to three of `candidates` that `name` may be a slip for, the nearest first.
pub fn near_names<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    const MOST_COMPARED: usize = 20_000;
    let tolerance = (name.len() / 3).clamp(1, 4);
    let mut near: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter(|&other| other != name && other.len().abs_diff(name.len()) <= tolerance)
        .filter_map(|other| Some((difference(name, other, tolerance)?, other)))
        .take(MOST_COMPARED)
        .map(|([a, b], other)| (strsim::osa_distance(&a, &b), other))
        .filter(|&(slips, _)| slips <= tolerance)
        .collect();
    near.sort_unstable();
    near.dedup();
    near.into_iter().take(3).map(|(_, other)| other).collect()
}

/// The parts in which two names differ, in lower case, unless they are plainly more than
/// `tolerance` slips apart. A backend has a hundred thousand names, too many to compare exactly.
fn difference(a: &str, b: &str, tolerance: usize) -> Option<[String; 2]> {
    const LONGEST_DIFFERENCE: usize = 100;
    let is_same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let start = a.iter().zip(b).take_while(is_same).count();
    let (a, b) = (&a[start..], &b[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(is_same).count();
    let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
    let letters =
        |name: &[u8]| name.iter().fold(0_u64, |set, c| set | 1 << (c.to_ascii_lowercase() % 64));
    if a.len() > LONGEST_DIFFERENCE || (letters(a) & !letters(b)).count_ones() as usize > tolerance
    {
        return None;
    }
    Some([a, b].map(|name| String::from_utf8_lossy(name).to_ascii_lowercase()))
}

/// Whether `name` fits `glob`, in which `*` is any text and `?` any one character.
pub fn glob_matches(glob: &str, name: &str) -> bool {
    wildmatch::WildMatch::new(glob).matches(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_slips_and_nothing_far() {
        assert_eq!(near_names("gpr", ["GPR", "FPR", "Register"]), ["GPR", "FPR"]);
        assert_eq!(near_names("PatFarg", ["PatFrag", "Pattern"]), ["PatFrag"]);
    }

    #[test]
    fn names_lookalikes() {
        assert_eq!(describe_char('\u{a0}'), "a no-break space (U+00A0)");
        assert_eq!(describe_char('@'), "`@`");
    }
}
