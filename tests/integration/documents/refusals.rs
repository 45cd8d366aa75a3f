use super::check;
use super::files::*;
use crate::support::class::{patched, scores, students, workbook, zip};
use crate::support::{TEXTBOOK, Workspace};

#[track_caller]
fn assert_refused(name: &str, content: impl AsRef<[u8]>, cause: &str) {
    let checked = check(name, content).is("unreadable").says(cause);
    assert!(!checked.stderr.contains("panicked"), "{}", checked.stderr);
}

fn right_answers() -> [(&'static str, Vec<u8>); 5] {
    let notebook =
        r#"{"cells":[{"cell_type":"code","outputs":[{"name":"stdout","text":"UULDR"}]}]}"#;
    [
        ("a.docx", docx(&word_line("UULDR"))),
        ("a.odt", odt("<text:p>UULDR</text:p>")),
        ("a.xlsx", workbook("UULDR")),
        ("a.pdf", pdf(&[text_at(70, 700, "UULDR")])),
        ("a.ipynb", notebook.into()),
    ]
}

#[test]
fn a_file_that_is_cut_short_is_damaged() {
    for (name, content) in right_answers() {
        check(name, &content).is("accepted");
        assert_refused(name, &content[..content.len() - 30], "damaged");
    }
    assert_refused("a.docx", docx("<w:p>"), "damaged");
    assert_refused("a.pdf", pdf(&["/Loop Do"]), "damaged");
}

#[test]
fn a_file_with_a_password_says_so() {
    let entry = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes);
    assert_refused(
        "a.docx",
        Vec::from_iter(b"\xd0\xcf\x11\xe0".iter().copied().chain(entry)),
        "password",
    );
    let manifest = ("META-INF/manifest.xml", "<manifest:encryption-data/>");
    assert_refused("a.odt", zip(&[manifest, ("content.xml", "?")]), "password");
    let key = "00".repeat(32);
    let lock =
        format!("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>>>");
    let mut locked = pdf(&[""]);
    let trailer_end = locked.windows(2).rposition(|pair| pair == b">>").unwrap();
    locked.splice(trailer_end..trailer_end + 2, lock.bytes());
    assert_refused("a.pdf", locked, "password");
}

#[test]
fn a_file_past_a_limit_names_the_limit() {
    let spaces = " ".repeat(33 << 20);
    assert_refused("a.docx", docx(&spaces), "more than 32 MiB");
    assert_refused("a.pdf", pdf(&[&spaces]), "more than 32 MiB");
    assert_refused("a.xlsx", zip(&[("xl/workbook.xml", &spaces)]), "more than 32 MiB");
    assert_refused("a.docx", docx(&"<w:sdt>".repeat(100_000)), "nested more than 200 deep");
    assert_refused("a.html", "<table><tr><td>".repeat(100_000), "nested more than 200 deep");
    assert_refused("a.pdf", pdf(&[""; 2001]), "more than 2000 pages");
    let repeated = format!(
        r#"<table:table><table:table-row table:number-rows-repeated="4000000000">
        <table:table-cell table:number-columns-repeated="4000000000">{}</table:table-cell>
        </table:table-row></table:table>"#,
        "x".repeat(10_000)
    );
    assert_refused("a.odt", odt(&repeated), "more than 16 MiB of text");
}

#[test]
fn an_index_that_could_unpack_past_the_limit_is_refused_however_it_is_packed() {
    let with_index = |filters: &str, data: &[u8]| {
        let keys = format!("/Type/ObjStm/N 1/First 4/Filter {filters}/Length {}", data.len());
        let head = format!("99 0 obj<<{keys}>>stream\n");
        let page = pdf(&[text_at(70, 700, "UULDR")]);
        [&page, head.as_bytes(), data, b"\nendstream endobj\n%%EOF\n"].concat()
    };
    check("a.pdf", with_index("/FlateDecode", &deflated(b"7 0 1"))).is("accepted");
    let bomb = deflated(&vec![b' '; 33 << 20]);
    assert_refused("a.pdf", with_index("/FlateDecode", &bomb), "more than 32 MiB");
    let twice = with_index("[/FlateDecode/FlateDecode]", &deflated(&bomb));
    assert_refused("a.pdf", twice, "more than 32 MiB");
    let as_if_encrypted = vec![0xFF; 300_000];
    assert_refused("a.pdf", with_index("/FlateDecode", &as_if_encrypted), "more than 256 MiB");
    assert_refused("a.pdf", with_index("98 0 R", &bomb), "damaged");
}

/// A PDF whose pages all follow the instructions in object 3. `/X` is object 4.
fn same_pages(count: usize, instructions: &str, further: &[String]) -> Vec<u8> {
    let kids = "<</Contents 3 0 R>>".repeat(count);
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Resources<</XObject<</X 4 0 R>>>>/Kids[{kids}]>>"),
        format!("<</Length {}>>stream\n{instructions}\nendstream", instructions.len()),
    ];
    pdf_of_objects(&Vec::from_iter(objects.iter().chain(further).map(|it| it.clone().into())))
}

#[test]
fn what_a_pdf_repeats_counts_every_time() {
    let picture = "<</Subtype/Image/Width 7000/Height 7000/Length 1>>stream\n0\nendstream";
    let pictures = same_pages(1500, "500 0 0 500 0 0 cm /X Do", &[picture.into()]);
    let keys = " ".repeat(1 << 20);
    let form = format!("<</Subtype/Form{keys}/Length 1>>stream\n \nendstream");
    let forms = same_pages(200, "/X Do", &[form]);

    let workspace = Workspace::with(&[("c.yaml", TEXTBOOK), ("class/c.txt", "UULDR")]);
    workspace.write("class/a.pdf", pictures);
    workspace.write("class/b.pdf", forms);
    workspace.run("grade c.yaml class --out out").exits(0);
    assert_eq!(scores(&workspace), ["a 0?", "b 0?", "c 1"]);
    for student in &students(&workspace)[..2] {
        assert!(student["needs_person"].to_string().contains("too much work"), "{student}");
    }
}

#[test]
fn the_documents_of_one_submission_share_a_budget() {
    let keys = " ".repeat(1 << 20);
    let form = format!("<</Subtype/Form{keys}/Length 1>>stream\n \nendstream");
    let heavy = same_pages(100, "/X Do", &[form]);
    let workspace = Workspace::with(&[("c.yaml", TEXTBOOK), ("class/b/c.txt", "UULDR")]);
    (0..6).for_each(|number| drop(workspace.write(&format!("class/a/{number}.pdf"), &heavy)));
    workspace.run("grade c.yaml class --out out").exits(0);
    assert_eq!(scores(&workspace), ["a 0?", "b 1"]);
    assert!(students(&workspace)[0]["needs_person"].to_string().contains("too much work"));
}

#[test]
fn a_long_chain_of_references_does_not_overflow_the_stack() {
    let link = |number| format!("<</Length {} 0 R>>stream\n \nendstream", number + 1);
    let chain = Vec::from_iter((4..20_000).map(link));
    check("a.pdf", same_pages(1, "/X Do", &chain)).is("unreadable");
}

#[test]
fn a_stream_that_the_index_only_says_holds_objects_is_measured_too() {
    let bomb = deflated(&vec![b' '; 33 << 20]);
    let holder =
        format!("77 0 obj<</Subtype/Image/Filter/FlateDecode/Length {}>>stream\n", bomb.len());
    let index = b"\nendstream endobj\n78 0 obj<</W[1 1 1]/Size 1/Length 3>>stream\n\x02\x4d\0";
    let page = pdf(&[text_at(70, 700, "UULDR")]);
    let file = [&page, holder.as_bytes(), &bomb, index, b"\nendstream endobj\n%%EOF\n"].concat();
    assert_refused("a.pdf", file, "more than 32 MiB");
}

#[test]
fn a_gradebook_has_the_limits_of_any_workbook() {
    let workspace = Workspace::with(&[("c.yaml", TEXTBOOK), ("class/a.txt", "UULDR")]);
    workspace.write("book.xlsx", workbook(&"n".repeat(17 << 20)));
    workspace.run("grade c.yaml class --out out --gradebook book.xlsx").exits(2).says("16 MiB");
}

#[test]
fn entities_that_a_file_defines_are_not_expanded() {
    let xml = r#"<!DOCTYPE d [<!ENTITY e "UULDR">]><w:document><w:t>&e;</w:t></w:document>"#;
    assert_refused("a.docx", zip(&[("word/document.xml", xml)]), "damaged");
}

#[test]
fn a_page_whose_instructions_are_lost_is_not_passed_over() {
    let whole = pdf(&[text_at(70, 700, "UULDR"), text_at(70, 700, "DD")]);
    assert_refused("a.pdf", patched(whole, b"/Contents 9", b"/Contents 0"), "damaged");
}

#[test]
fn a_changed_byte_costs_at_most_its_own_file() {
    let workspace = Workspace::with(&[("c.yaml", TEXTBOOK)]);
    let mut count = 0;
    for (name, content) in right_answers() {
        for offset in (0..content.len()).step_by(29) {
            let mut changed = content.clone();
            changed[offset] ^= 1 << (offset % 8);
            workspace.write(&format!("class/s{count}/{name}"), changed);
            count += 1;
        }
    }
    let graded = workspace.run("grade c.yaml class --out out");
    assert!(!graded.stderr.contains("panicked"), "{}", graded.stderr);
    let students = crate::support::class::students(&workspace);
    assert_eq!(students.len(), count);
    for student in students {
        assert!(student["score"] == 1.0 || student["questions"][0].is_object(), "{student}");
    }
}
