//! Seeded programs of C, which mix operations as no person would, and have no undefined behaviour.

use fastrand::Rng;

/// `$e` is an expression of type `uint32_t`, and `$n` a constant.
#[rustfmt::skip]
const EXPRESSIONS: [&str; 26] = [
    "($e + $e)", "($e - $e)", "($e * $e)", "($e * $e + $e)", "(($e << 2) + $e)", "($e & $e)", "($e | ~$e)", "~($e ^ $e)",
    "($e & $n)", "($e + $n)", "($e >> $e % 32)", "($e << $n % 32)", "(uint32_t)((int32_t)$e >> $n % 32)",
    "($e / ($e | 1))", "(uint32_t)((int32_t)$e % (int32_t)($e % 999 + 1))", "(uint32_t)($e < $e)",
    "(uint32_t)((int32_t)$e >= (int32_t)$n)", "($e == $n ? $e : $e)", "(uint32_t)(int8_t)$e", "(uint32_t)(uint16_t)$e",
    "(uint32_t)((uint64_t)$e * $e >> 32)", "(uint32_t)((uint64_t)((int64_t)(int32_t)$e * (int32_t)$e) >> 20)",
    "(uint32_t)bytes[$e % 8]", "(uint32_t)halves[$e % 8]", "(uint32_t)(int32_t)((float)(int16_t)$e * 0.75f)",
    "(uint32_t)((float)$e < (float)(int32_t)$e)",
];

#[rustfmt::skip]
const STATEMENTS: [&str; 7] = [
    "a = $e;", "b ^= $e;", "{ uint32_t value = $e; bytes[$e % 8] = value; }", "{ uint32_t value = $e; halves[$e % 8] += value; }",
    "if ($e > $e) c += $e;", "for (uint32_t i = $e % 4; i < 5; ++i) c = c * 3 + $e;", "wide = (wide << $e % 40) + $e; b += wide >> 29;",
];

fn fill(template: &str, depth: u32, rng: &mut Rng) -> String {
    let mut parts = template.split('$');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |all, part| {
        let filling = match (part.starts_with('e'), rng.u32(..=depth)) {
            (true, 0) => ["a", "b", "c", "0u"][rng.usize(..4)].to_owned(),
            (true, depth) => fill(EXPRESSIONS[rng.usize(..EXPRESSIONS.len())], depth - 1, rng),
            // Near a power of two, where one pattern gives way to another.
            (false, _) => {
                let near = (1u32 << rng.u32(..32)).wrapping_add_signed(rng.i32(-1..=1));
                format!("{:#x}u", if rng.bool() { near } else { near.wrapping_neg() })
            }
        };
        all + &filling + &part[1..]
    })
}

pub fn program(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let statements: Vec<_> =
        (0..14).map(|_| fill(STATEMENTS[rng.usize(..STATEMENTS.len())], 3, rng)).collect();
    let (body, start) = (statements.join("\n  "), fill("$n, b = $n", 0, rng));
    format!(
        r#"#include <stdint.h>
#include <stdio.h>

int8_t bytes[8] = {{1, -2, 3, -4, 5, -6, 7, -128}};
uint16_t halves[8] = {{9, 65535, 300, 32768}};
uint64_t wide = 0x123456789;

__attribute__((noinline)) uint32_t mix(uint32_t a, uint32_t b, uint32_t c) {{
  {body}
  return a + 3 * b + 5 * c;
}}

int main(void) {{
  for (uint32_t round = 0, a = {start}; round < 20; ++round)
    printf("%x\n", a = mix(a, b += a >> 3, round));
  return 0;
}}
"#
    )
}
