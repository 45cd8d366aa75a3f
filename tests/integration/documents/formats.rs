use serde_json::json;

use super::files::*;
use super::{STEP_SKIPPED, check, read};
use crate::support::class::workbook;
use crate::support::{SHORTEST, check_textbook};

/// The boards as tables in each format, with the place of the third board.
fn as_tables(boards: &str) -> [(&'static str, Vec<u8>, &'static str); 5] {
    let tables = |markup| boards.split(' ').map(|board| table(&rows(board), markup)).collect();
    let tables: [String; 4] =
        [WORD_TABLE, OPEN_TABLE, HTML_TABLE, ["{}\n", "{}\n", "{},"]].map(tables);
    let pages: Vec<String> = boards.split(' ').map(|board| board_at(70, 700, board)).collect();
    [
        ("a.docx", docx(&tables[0]), "table 3, row 1"),
        ("a.odt", odt(&tables[1]), "table 3, row 1"),
        ("a.html", tables[2].clone().into_bytes(), "table 3, row 1"),
        ("a.xlsx", workbook(&tables[3]), "sheet A, row 9"),
        ("a.pdf", pdf(&pages), "page 3"),
    ]
}

#[test]
fn a_table_keeps_its_empty_cell_and_a_fault_cites_it() {
    for (name, content, _) in as_tables(SHORTEST) {
        check(name, content).is("accepted");
    }
    for (name, content, location) in as_tables(STEP_SKIPPED) {
        let result = check(name, content).is("illegal-move").result();
        assert_eq!(
            (&result["step"], &result["evidence"]["location"]),
            (&json!(2), &json!(location)),
            "{name}"
        );
    }
}

#[test]
fn a_fault_at_a_label_cites_the_table_under_it() {
    let labelled = |(step, board)| format!("<p>Step {step}</p>{}", table(&rows(board), HTML_TABLE));
    let html: String = STEP_SKIPPED.split(' ').enumerate().map(labelled).collect();
    check("a.html", html).says("a.html, just above table 3, row 1");
}

#[test]
fn what_read_prints_gets_the_same_verdict() {
    for (boards, verdict) in [(SHORTEST, "accepted"), (STEP_SKIPPED, "illegal-move")] {
        for (name, content, _) in as_tables(boards) {
            check_textbook(read(name, content).exits(0).stdout, &["--json", "-"]).is(verdict);
        }
    }
}

#[test]
fn the_content_tells_the_format_whatever_the_name() {
    check("a.txt", docx(&word_line("UULDR"))).is("accepted");
    check("a.docx", pdf(&[text_at(70, 700, "UULDR")])).is("accepted");
    check("a.docx", "UULDR").is("accepted");
}

#[test]
fn boards_may_be_arranged_by_an_outer_table() {
    let boards: Vec<String> = SHORTEST.split(' ').map(|at| table(&rows(at), HTML_TABLE)).collect();
    let labels: Vec<String> = (0..6).map(|step| format!("Step {step}")).collect();
    let [labels, boards] = [&labels, &boards].map(|all| [all[..3].to_vec(), all[3..].to_vec()]);
    for order in [[&labels, &boards], [&boards, &labels]] {
        let outer = [0, 1].map(|half| order.map(|kind| kind[half].clone())).concat();
        let html = table(&outer, HTML_TABLE);
        assert!(read("a.html", &html).stdout.starts_with("Step 0\n| 2 | 8 | 3 |\n"));
        check("a.html", html).is("accepted");
    }
}

#[test]
fn merged_and_repeated_cells_keep_the_columns() {
    let html = "<table><tr><td rowspan=2>a<td>1<td>2<tr><td><td>3<tr><td colspan=2>4<td>5</table>";
    assert_eq!(read("a.html", html).stdout, "| a | 1 | 2 |\n|   |   | 3 |\n| 4 |   | 5 |\n\n");
    let open = r#"<table:table><table:table-row table:number-rows-repeated="2">
        <table:table-cell table:number-columns-repeated="2"><text:p>1</text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="16000"/></table:table-row>
        <table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>
        </table:table>"#;
    assert_eq!(read("a.odt", odt(open)).stdout, "| 1 | 1 |\n| 1 | 1 |\n\n");
}

#[test]
fn struck_deleted_and_hidden_text_is_not_read() {
    let word = r#"<w:p><w:r><w:t>U</w:t></w:r><w:r><w:rPr><w:strike/></w:rPr><w:t>D</w:t></w:r>
        <w:del><w:r><w:delText>D</w:delText></w:r></w:del><w:ins><w:r><w:t>U</w:t></w:r></w:ins>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>D</w:t></w:r>
        <w:r><w:rPr><w:strike w:val="0"/></w:rPr><w:t>LDR</w:t></w:r></w:p>"#;
    let open = r#"<text:p>UU<text:span text:style-name="struck">D</text:span><office:annotation>
        <text:p>no</text:p></office:annotation>LDR</text:p>"#;
    let html = r#"<title>D</title><script>"<p>D"</script><p>UU<s>D</s><!-- D --><span
        style="text-decoration: line-through">D</span><b hidden>D</b>LDR"#;
    for (name, content) in [("a.docx", docx(word)), ("a.odt", odt(open)), ("a.html", html.into())] {
        assert_eq!(read(name, content).stdout, "UULDR\n", "{name}");
    }
}

#[test]
fn spaces_signs_and_formulas_come_out_as_they_are_shown() {
    let html = "<p>1\n   2&nbsp;&nbsp;3 &rarr;<br>4</p><pre>5   6\n 7</pre>";
    assert_eq!(read("a.html", html).stdout, "1 2  3 →\n4\n5   6\n 7\n");
    let open = r#"<text:p>1<text:s text:c="3"/>2<text:tab/>&lt;<text:line-break/>3</text:p>"#;
    assert_eq!(read("a.odt", odt(open)).stdout, "1   2\t<\n3\n");
    let matrix =
        table(&rows("283164705"), ["<m:m>{}</m:m>", "<m:mr>{}</m:mr>", "<m:e><m:t>{}</m:t></m:e>"]);
    let word = format!(r#"<w:p>{matrix}<w:r><w:sym w:char="F0E0"/></w:r></w:p>"#);
    assert!(read("a.docx", docx(&word)).stdout.ends_with("| 7 |   | 5 |\n\n→\n"));
}

#[test]
fn a_notebook_is_read_for_its_output_and_not_its_code() {
    let notebook = |printed: &[&str]| {
        let outputs = [json!({"output_type": "stream", "name": "stdout", "text": printed})];
        let cells = [
            json!({"cell_type": "markdown", "source": "A sample:\nUULDR"}),
            json!({"cell_type": "code", "source": "# UULDR", "outputs": outputs}),
        ];
        json!({"cells": cells}).to_string()
    };
    check("a.ipynb", notebook(&["UU", "LDR\n"])).is("accepted");
    check("a.ipynb", notebook(&["\x1b[9m", "UULDR\n"])).is("unreadable");
    assert_eq!(
        check("a.ipynb", notebook(&["UUL\n"])).is("not-at-goal").result()["evidence"]["location"],
        "cell 2"
    );
}
