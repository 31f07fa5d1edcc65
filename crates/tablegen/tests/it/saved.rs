//! Files as editors save them.

use crate::{read, read_beside, read_files};

#[test]
fn the_way_that_a_file_is_saved_changes_nothing() {
    let text = format!(
        "#ifndef A\n#define A\n{}def c {{ code C = [{{\n}}]; }}\n#endif\n",
        read_beside("tour.td")
    );
    let expected = read(&text);
    for saved in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.replace("  ", "\t"),
        text.replace(";\n", "; // größer, 寄存器 “🦀”\n"),
        text.replace("class ", "class /* \u{a0}é */ "),
        text.trim_end().to_owned(),
    ] {
        assert_eq!(read(&saved).json(), expected.json(), "{saved}");
    }
}

#[test]
fn an_error_keeps_its_line_and_column() {
    let reading = read("\u{feff}// é\r\n\r\n/* é */\tdef a : B;\r\n");
    assert!(reading.messages(1).contains("--> test.td:3:17\n"), "{}", reading.messages(1));
}

#[test]
fn a_path_may_hold_spaces_and_any_letter() {
    let files =
        [("my target/ä b.td", "include \"in c/d é.td\""), ("my target/in c/d é.td", "def a;")];
    assert!(read_files(&files).json().contains("[\"d é.td:1\"]"));
}
