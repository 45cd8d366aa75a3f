//! What a student reads with `locale: zh`.
#![cfg(unix)]

use regex_lite::Regex;

use crate::support::browser::Browser;
use crate::support::tools::lacks;
use crate::support::{DETOUR, Workspace, lab};

const SUITE: &str = "
goal: 123804765
locale: zh
give_up_after: 1
limits: {time: 0.05s, output: 1KiB}
cases:
  - {name: a, start: 283164705}
  - {name: b, start: 283164750}
  - {name: c, start: 321804765}
  - {name: d, start: 283104765, hidden: true}
";

/// Returns the first two English words in a row, apart from code, output and the names of verdicts.
fn english_in(page: &str) -> Option<String> {
    let content = &page[page.find("<main>").unwrap()..page.find("</main>").unwrap()];
    let exempt = Regex::new(r"(?s)<pre.*?</pre>|<code>.*?</code>|<[^>]*>").unwrap();
    let words = Regex::new(r"[A-Za-z]{2,}[,:;]? [A-Za-z]{2,}").unwrap();
    words.find(&exempt.replace_all(content, "|")).map(|found| found.as_str().to_owned())
}

#[test]
fn no_english_sentence_remains_on_a_students_page() {
    let answers = [
        lab(DETOUR),
        lab("283104765 203184765"),
        lab("283164705 283104765 083124765"),
        lab("283164705 283104765 203184765 023184766 123084765 123804765"),
        lab("123804765 123084765 023184765 203184765 283104765 283164705"),
        "UULD".into(),
        "D".into(),
        "无解".into(),
        "你好".into(),
        "答案：UULDR\n答案：URLULDR".into(),
    ];
    let programs = [
        "exit 3",
        "kill -SEGV $$",
        "sleep 5",
        "head -c 9000 /dev/zero",
        "yes 无解 | head -n 40",
        ":",
    ];
    let workspace = Workspace::with(&[
        ("cases/lab.yaml", SUITE),
        ("class/hidden.txt", "# a\nUULDR\n# b\nLUULDR\n# c\n无解\n# d\nU\n"),
        ("class/heading.txt", "# a\nUULDR\n# lab/bb\nLUULDR\n"),
        ("class/photo.jpg", ""),
        ("overrides.yaml", "hidden: {score: 2, adjust: {points: -1, reason: 迟交}}"),
    ]);
    for (number, answer) in answers.iter().enumerate() {
        workspace.write(&format!("class/typed{number}.txt"), format!("# a\n{answer}\n# c\nLU\n"));
    }
    for (number, line) in programs.iter().enumerate() {
        workspace.write(&format!("class/program{number}"), format!("#!/bin/sh\n{line}\n"));
    }
    workspace.run("grade cases class --out out --overrides overrides.yaml").exits(0);
    let pages = Vec::from_iter(std::fs::read_dir(workspace.path("out/feedback")).unwrap());
    assert_eq!(pages.len(), answers.len() + programs.len() + 3);
    for path in pages.into_iter().map(|entry| entry.unwrap().path()) {
        let page = std::fs::read_to_string(&path).unwrap();
        assert!(page.contains(r#"<html lang="zh">"#), "{path:?}");
        assert_eq!(english_in(&page), None, "{path:?}");
        assert!(!page.contains("lines not shown"), "{path:?}");
    }
}

#[test]
fn the_player_speaks_chinese_and_the_terminal_aligns_boards_under_chinese_titles() {
    let workspace = Workspace::with(&[("cases/lab.yaml", SUITE), ("a.txt", "# a\nRLUULDR\n")]);
    let ran = workspace.run("check cases a.txt --filter lab/a --html page.html").exits(1);
    ran.says("     第一个状态  第 1 步    应当走到\n     2 8 3       2 8 3      2 8 3\n");
    if lacks(&["chromium"]) {
        return;
    }
    let browser = Browser::start();
    browser.open(&format!("file://{}", workspace.path("page.html").display()));
    assert_eq!(browser.texts(".player caption"), ["你的路径", "一条最短路径"]);
    assert_eq!(browser.texts(".player output"), ["第 1 步，共 7 步：✗ 从这里开始出错"]);
}

#[test]
fn gradescope_tells_a_student_in_chinese() {
    let workspace =
        Workspace::with(&[("cases/lab.yaml", SUITE), ("work/solver", "#!/bin/sh\nexit 3\n")]);
    workspace.run("validate gradescope cases work results.json").exits(0);
    let results = workspace.json("results.json");
    assert!(
        results["output"].as_str().unwrap().contains("关于你的提交：它几乎没有解出"),
        "{results}"
    );
    let output = results["tests"][0]["output"].as_str().unwrap();
    assert!(
        output.starts_with("crash: 程序以退出码 3 结束") && output.contains("内存"),
        "{output}"
    );
    assert_eq!(results["tests"][3]["name"], "隐藏用例 1");
}

#[test]
fn a_chinese_lab_describes_its_traps_in_chinese() {
    let workspace = Workspace::with(&[]);
    workspace.run("init lab --locale zh --language python").exits(0);
    let traps = workspace.read("lab/students/cases/public/traps.yaml");
    assert!(traps.contains("description: \"陷阱用例") && !traps.contains("某种有缺陷"), "{traps}");
}
