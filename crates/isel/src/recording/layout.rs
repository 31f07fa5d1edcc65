//! The alignment of a global variable whose declaration states none. LLVM's counterpart is `DataLayout`.

use std::collections::HashMap;

/// What holds unless a module's layout says otherwise: a kind and a width, then the alignment that the ABI
/// needs and the one that is preferred, in bits.
const DEFAULTS: &str = "i1:8-i8:8-i16:16-i32:32-i64:32:64-a:8:64";

/// Types are nested far less deeply than this.
const DEPTH: u32 = 50;

#[derive(Default)]
pub struct Layout<'t> {
    pub text: &'t str,
    /// The body of each named type.
    pub structures: HashMap<&'t str, &'t str>,
}

/// In bytes.
#[derive(Clone, Copy)]
struct Shape {
    size: u64,
    needed: u64,
    preferred: u64,
}

impl Layout<'_> {
    /// The numbers of each entry, by its name, the module's own last.
    fn entries(&self) -> impl Iterator<Item = (&str, Vec<u64>)> {
        let all =
            DEFAULTS.split('-').chain(self.text.split('-')).filter_map(|it| it.split_once(':'));
        all.map(|(name, numbers)| {
            (name, numbers.split(':').filter_map(|it| it.parse().ok()).collect())
        })
    }

    fn entry(&self, name: &str) -> Option<Vec<u64>> {
        self.entries().filter(|it| it.0 == name).last().map(|it| it.1)
    }

    /// With no `alignments`, it is aligned to its size.
    fn scalar(bits: u64, alignments: Option<&[u64]>) -> Option<Shape> {
        let bytes = |at: usize| Some((alignments?.get(at)? / 8).max(1));
        let needed = bytes(0).or(bits.div_ceil(8).checked_next_power_of_two())?;
        Some(Shape {
            size: bits.div_ceil(8).checked_next_multiple_of(needed)?,
            needed,
            preferred: bytes(1).unwrap_or(needed),
        })
    }

    /// Reads the type at the start of `text`. Also gives its width in bits, which a vector of it needs.
    fn shape(&self, text: &mut &str, depth: u32) -> Option<(Shape, u64)> {
        let (depth, whole) = (depth.checked_sub(1)?, text.trim_start());
        if let Some(rest) = whole.strip_prefix('{').or(whole.strip_prefix("<{")) {
            *text = rest;
            return self.structure(text, whole.starts_with('<'), depth).map(|it| (it, 0));
        } else if let Some((count, rest)) =
            whole.strip_prefix(['[', '<']).and_then(|it| it.split_once(" x "))
        {
            *text = rest;
            let (count, (element, bits)) = (count.parse::<u64>().ok()?, self.shape(text, depth)?);
            *text = text.get(1..)?;
            let bits = bits.checked_mul(count)?;
            return match whole.starts_with('[') {
                true => Some((Shape { size: element.size.checked_mul(count)?, ..element }, 0)),
                false => Some((Self::scalar(bits, self.entry(&format!("v{bits}")).as_deref())?, 0)),
            };
        }
        let word;
        (word, *text) = whole.split_at(whole.find([' ', ',', ']', '>']).unwrap_or(whole.len()));
        let (bits, alignments) = match word {
            _ if let Some(mut body) = self.structures.get(word).copied() => {
                return self.shape(&mut body, depth);
            }
            "ptr" if !text.starts_with(" addrspace") => {
                let numbers = self.entry("p").or(self.entry("p0")).unwrap_or(vec![64, 64]);
                (*numbers.first()?, Some(numbers[1..].to_vec()))
            }
            "half" | "bfloat" => (16, self.entry("f16")),
            "float" => (32, self.entry("f32")),
            "double" => (64, self.entry("f64")),
            "fp128" => (128, self.entry("f128")),
            _ => {
                // An integer goes by the next wider that has an entry, or else by the widest.
                let bits: u64 = word.strip_prefix('i')?.parse().ok()?;
                let widths =
                    || self.entries().filter_map(|it| it.0.strip_prefix('i')?.parse::<u64>().ok());
                let like = widths().filter(|&it| it >= bits).min().or(widths().max())?;
                (bits, self.entry(&format!("i{like}")))
            }
        };
        Some((Self::scalar(bits, alignments.as_deref())?, bits))
    }

    fn structure(&self, text: &mut &str, is_packed: bool, depth: u32) -> Option<Shape> {
        let (mut size, mut largest) = (0u64, 1);
        while !text.trim_start().starts_with('}') {
            let field = self.shape(text, depth)?.0;
            let needed = if is_packed { 1 } else { field.needed };
            (size, largest) = (
                size.checked_next_multiple_of(needed)?.checked_add(field.size)?,
                needed.max(largest),
            );
            *text = text.trim_start_matches(',');
        }
        *text = text.trim_start().get(1 + usize::from(is_packed)..)?;
        let any = Self::scalar(8, self.entry("a").as_deref())?;
        let needed = if is_packed { 1 } else { any.needed.max(largest) };
        Some(Shape {
            size: size.checked_next_multiple_of(largest)?,
            needed,
            preferred: any.preferred.max(largest),
        })
    }

    /// `ty` starts with the variable's type. Only one whose definition is sure to be this module's gets
    /// more than the ABI needs.
    pub fn of_variable(&self, mut ty: &str, is_own: bool) -> Option<u64> {
        let Shape { size, needed, preferred } =
            self.shape(&mut ty, DEPTH).filter(|_| !self.text.is_empty())?.0;
        Some(if is_own { preferred.max(if size > 16 { 16 } else { 1 }) } else { needed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_has_the_alignment_of_its_type() {
        let layout = Layout {
            text: "e-p:32:32-i8:8:32-i64:64",
            structures: [("%pair", "{ i8, ptr }")].into(),
        };
        let both = |ty| [false, true].map(|is_own| layout.of_variable(ty, is_own));
        for (ty, needed, preferred) in [
            ("i8 7", 1, 4),
            ("i128", 8, 8),
            ("[4 x i32] zeroinitializer", 4, 4),
            ("[5 x i32], section \"a\"", 4, 16),
            ("%pair { i8 1, ptr null }", 4, 8),
            ("<{ i8, i64 }>", 1, 8),
            ("<2 x float>", 8, 8),
        ] {
            assert_eq!(both(ty), [Some(needed), Some(preferred)], "{ty}");
        }
        assert_eq!(both("%opaque"), [None; 2]);
    }
}
