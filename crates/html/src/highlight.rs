//! Colours code when the book is built, so that a page needs no JavaScript for it.
//!
//! One small scanner serves every language: they differ in their comments, their keywords and in
//! what a word's neighbours say about it.

/// What a text is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// With the C++ in its code blocks.
    TableGen,
    /// C and C++.
    Cpp,
    /// The crates and the doctests.
    Rust,
    /// DAG dumps, MIR, LLVM IR and assembly, and what `isel` says about them.
    Dump,
    /// Commands, and TOML.
    Shell,
    /// The productions of the spec.
    Grammar,
}

const TABLEGEN_KEYWORDS: &str = "assert class def defm defset deftype defvar dump else false field \
    foreach if in include let multiclass then true";
const TABLEGEN_TYPES: &str = "bit bits code dag int list string";
const CPP_KEYWORDS: &str = "auto break case class const constexpr continue default do else enum extern \
    false for if inline namespace nullptr override return sizeof static struct switch template true \
    typedef using volatile while";
const CPP_TYPES: &str = "bool char double float int long short signed unsigned void";
const RUST_KEYWORDS: &str = "as break const continue crate dyn else enum false fn for if impl in let \
    loop match mod move mut pub ref return self static struct super trait true type use where while";
const RUST_TYPES: &str = "bool char isize str u8 u16 u32 u64 usize";
const VALUE_TYPES: &str = "ch glue iPTR ptr untyped Untyped isVoid OtherVT";
const FLAGS: &str = "nsw nuw exact disjoint nneg inbounds samesign";

impl Language {
    /// The language of a file, by its extension.
    pub fn of_file(name: &str) -> Self {
        match name.rsplit('.').next().unwrap_or_default() {
            "td" | "meanings" => Self::TableGen,
            "c" | "cpp" | "h" | "inc" => Self::Cpp,
            "rs" => Self::Rust,
            "sh" | "toml" => Self::Shell,
            _ => Self::Dump,
        }
    }

    /// The language of what a program prints.
    pub fn of_output(program: &str, arguments: &str) -> Self {
        match program {
            "isel" if arguments.starts_with("records") => Self::TableGen,
            "llvm-tblgen" if arguments.contains("-gen-") => Self::Cpp,
            "llvm-tblgen" => Self::TableGen,
            _ => Self::Dump,
        }
    }

    /// Its name after a Markdown fence.
    pub fn fence(self) -> &'static str {
        match self {
            Self::TableGen => "tablegen",
            Self::Cpp => "cpp",
            Self::Rust => "rust",
            _ => "text",
        }
    }

    fn starts_comment(self, before: &str, rest: &str) -> bool {
        let after_space = before.is_empty() || before.ends_with([' ', '\t']);
        match self {
            Self::Shell => after_space && rest.starts_with('#'),
            // A node's operands come after its mark of divergence.
            Self::Dump if rest.starts_with("# D:") => false,
            Self::Dump => {
                after_space && ["; ", "# ", "// "].iter().any(|mark| rest.starts_with(mark))
            }
            _ => rest.starts_with("//"),
        }
    }
}

/// Text made safe for HTML, and for the Markdown around that HTML.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            '\n' => safe += "&#10;",
            _ => safe.push(c),
        }
    }
    safe
}

/// The text in a `<span>` of that class, if there is one.
pub fn span(class: &str, text: &str) -> String {
    if class.is_empty() {
        escape(text)
    } else {
        format!("<span class=\"{class}\">{}</span>", escape(text))
    }
}

/// Colours a text a line at a time.
pub struct Highlighter {
    language: Language,
    in_comment: bool,
    /// Between TableGen's `[{` and `}]`, where the text is C++.
    in_code: bool,
}

impl Highlighter {
    /// At the start of a text.
    pub fn new(language: Language) -> Self {
        Self { language, in_comment: false, in_code: false }
    }

    /// The HTML of the next line.
    pub fn line(&mut self, line: &str) -> String {
        let (mut html, mut at) = (String::new(), 0);
        while at < line.len() {
            let (class, length) = self.token(&line[..at], &line[at..]);
            html += &span(class, &line[at..at + length]);
            at += length;
        }
        html
    }

    /// The class and the length of the token that `rest` starts with, after `before` on its line.
    pub fn token(&mut self, before: &str, rest: &str) -> (&'static str, usize) {
        use Language::*;
        let language = if self.in_code { Cpp } else { self.language };
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let first = rest.chars().next().unwrap_or_default();
        let after_first = &rest[first.len_utf8()..];
        let sigil_and_word = first.len_utf8() + word_length(after_first, language);

        if self.in_comment || rest.starts_with("/*") && matches!(language, TableGen | Cpp | Rust) {
            self.in_comment = !rest.contains("*/");
            return ("comment", through("*/"));
        }
        if self.language == TableGen && rest.starts_with(if self.in_code { "}]" } else { "[{" }) {
            self.in_code = !self.in_code;
            return ("string", 2);
        }
        match first {
            _ if language.starts_comment(before, rest) => ("comment", rest.len()),
            ':' if rest.starts_with(":{ ") => ("types", through("}")),
            '<' if rest.starts_with("<<P:") || rest.starts_with("<<X:") => {
                ("predicate", through(">>"))
            }
            '"' => ("string", string_length(rest)),
            '\'' if language == Rust && after_first.starts_with("\"'") => ("string", 3),
            '\'' if matches!(language, Grammar | Shell) => ("string", string_length(rest)),
            _ if sigil_and_word == first.len_utf8() && !is_word(first) => ("", first.len_utf8()),
            '$' | '%' if matches!(language, TableGen | Dump | Shell) => ("name", sigil_and_word),
            '!' if language == TableGen => ("keyword", sigil_and_word),
            '#' if before.trim().is_empty() => ("keyword", sigil_and_word),
            _ if is_word(first) => {
                let (word, after) = rest.split_at(sigil_and_word);
                (word_class(language, before, word, after), word.len())
            }
            _ => ("", first.len_utf8()),
        }
    }
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn word_length(text: &str, language: Language) -> usize {
    let goes_on = |(at, c): &(usize, char)| match language {
        // `RISCVISD::RET_GLUE` is one name.
        Language::Dump => {
            is_word(*c) || text[*at..].starts_with("::") || *c == ':' && text[..*at].ends_with(':')
        }
        Language::Shell | Language::Grammar => is_word(*c) || *c == '-',
        _ => is_word(*c),
    };
    text.char_indices().find(|next| !goes_on(next)).map_or(text.len(), |(at, _)| at)
}

/// Of the string that `text` starts with.
fn string_length(text: &str) -> usize {
    let mut ends = text.match_indices(&text[..1]).skip(1).map(|(at, _)| at);
    let is_escaped =
        |at: usize| text[..at].chars().rev().take_while(|&c| c == '\\').count() % 2 == 1;
    ends.find(|&at| !is_escaped(at)).map_or(text.len(), |at| at + 1)
}

fn word_class(language: Language, before: &str, word: &str, after: &str) -> &'static str {
    use Language::*;
    let among = |list: &str| list.split(' ').any(|known| known == word);
    let previous = before.split_whitespace().next_back().unwrap_or_default();
    let follows = |words: &[&str]| before.ends_with(' ') && words.contains(&previous);
    let is_capital = word.starts_with(|c: char| c.is_ascii_uppercase());
    // In prose, a bracket is followed by a word and a space too, but it has no `$name` after it.
    let opens_pattern = before.ends_with('(') && (after.starts_with(":{") || after.contains(":$"));
    match language {
        Shell if before.trim().is_empty() || follows(&["|", "&&", "--"]) => "operator",
        Grammar if after.trim_start().starts_with("::=") => "defined",
        Shell | Grammar => "",
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => "number",
        TableGen | Dump if is_value_type(word) || among(VALUE_TYPES) => "type",
        TableGen if among(TABLEGEN_KEYWORDS) => "keyword",
        TableGen if among(TABLEGEN_TYPES) => "type",
        TableGen if follows(&["def", "defm", "class", "multiclass"]) => "defined",
        TableGen if opens_dag(before) => "operator",
        Cpp if among(CPP_KEYWORDS) => "keyword",
        Cpp if among(CPP_TYPES) || word.ends_with("_t") || word.starts_with("SD") => "type",
        Cpp if word.starts_with("OPC_") || after.starts_with('(') => "operator",
        Rust if among(RUST_KEYWORDS) => "keyword",
        Rust if follows(&["fn", "struct", "enum", "trait"]) => "defined",
        Rust if is_capital || among(RUST_TYPES) || is_value_type(word) => "type",
        Rust if after.starts_with('(') || after.starts_with("!(") => "operator",
        Dump if numbered(word, "t") => "name",
        Dump if among(FLAGS) => "keyword",
        Dump if follows(&["="])
            || opens_pattern
            || word.starts_with("OPC_")
            || word.starts_with("G_") =>
        {
            "operator"
        }
        _ => "",
    }
}

/// Whether `before` ends with the bracket of a dag, and not with that of `!add(`.
fn opens_dag(before: &str) -> bool {
    before.strip_suffix('(').is_some_and(|text| !text.ends_with(|c| is_word(c) || c == '>'))
}

fn numbered(word: &str, prefix: &str) -> bool {
    word.strip_prefix(prefix).is_some_and(|rest| rest.parse::<u32>().is_ok())
}

/// `i32`, `bf16`, `v4f32`, `nxv2f64`.
fn is_value_type(word: &str) -> bool {
    let vector = word.strip_prefix("nxv").or(word.strip_prefix('v'));
    let element = vector.map_or(word, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    ["i", "f", "bf"].iter().any(|prefix| numbered(element, prefix))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The line with each coloured token as `class‹text›`.
    fn classes(language: Language, line: &str) -> String {
        let html = Highlighter::new(language).line(line);
        html.replace("<span class=\"", "").replace("\">", "‹").replace("</span>", "›")
    }

    #[test]
    fn tablegen_shows_operators_names_and_the_cpp_inside() {
        assert_eq!(
            classes(Language::TableGen, "def x : F<(add i32:$a), !if(b), [{ return 1; }]>; // é"),
            "keyword‹def› defined‹x› : F&lt;(operator‹add› type‹i32›:name‹$a›), keyword‹!if›(b), \
             string‹[{› keyword‹return› number‹1›; string‹}]›&gt;; comment‹// é›"
        );
    }

    #[test]
    fn a_dump_shows_nodes_types_and_opcodes() {
        assert_eq!(
            classes(Language::Dump, "t7: ch = RISCVISD::RET_GLUE t6:1, Register:i32 $x10"),
            "name‹t7›: type‹ch› = operator‹RISCVISD::RET_GLUE› name‹t6›:number‹1›, Register:type‹i32› name‹$x10›"
        );
    }
}
