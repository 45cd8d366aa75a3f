//! The lines that are not the answer, as their structure shows: source code, quotations, and the
//! other sections of a report. Struck text is dropped with the rest of a line's typography.

use std::ops::RangeInclusive;

use tile_core::answer::lines;

/// What only a line of code begins with, if the line also has one of [`CODE_SIGNS`].
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "def ", "class ", "if ", "elif ", "else", "for ", "while ", "try:", "except ", "return ",
    "yield ", "assert ", "raise ", "printf(", "puts(", "cout", "std::", "System.out", "console.",
    "int ", "void ", "bool ", "char ", "const ", "static ", "public ", "private ", "function ",
    "func ", "fn ", "pass", "break", "continue", "#define", "using namespace ",
];
const CODE_SIGNS: &[&str] = &["==", "!=", "<<", "\")", "')", ") {", "){"];
/// What only code begins with. The list includes a traceback's frames, LaTeX's comments and pseudocode,
/// and Markdown's pictures and boxes without a tick.
#[rustfmt::skip]
const CODE_BEGINNINGS: &[&str] = &[
    "import ", "#include", "print(", "return \"", "return [", "self.", "File \"", "% ",
    "\\State", "\\STATE", "\\Return", "\\RETURN", "![", "- [ ] ",
];

/// The titles of sections that hold no answer.
#[rustfmt::skip]
const OTHER_SECTIONS: &[&str] = &[
    "aim", "objective", "objectives", "introduction", "background", "theory", "overview",
    "abstract", "problem statement", "problem", "task", "requirements", "algorithm",
    "pseudocode", "pseudo code", "code", "source code", "program", "implementation",
    "related work", "references", "appendix",
    "acknowledgements", "future work", "实验目的", "实验原理", "实验内容", "实验要求", "问题描述",
    "算法描述", "算法流程", "算法步骤", "伪代码", "代码", "源代码", "参考文献", "附录",
];
/// What the title or the label of the answer begins with.
#[rustfmt::skip]
const ANSWER_SECTIONS: &[&str] = &[
    "answer", "my answer", "final answer", "solution", "my solution", "my output", "result",
    "output", "sample output", "path", "moves", "答", "结果", "实验结果", "运行结果", "求解", "输出",
];

/// These sections may hold the answer, but a report that has one need not give its answer there.
#[rustfmt::skip]
const NEUTRAL_SECTIONS: &[&str] = &[
    "conclusion", "observation", "findings", "discussion", "analysis", "experiment", "execution",
    "结论", "实验分析", "实验过程",
];
/// In bytes. A longer line is a sentence.
const LONGEST_TITLE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsideKind {
    Code,
    Quotation,
    OtherSection,
}

#[derive(Debug)]
pub struct Aside {
    pub kind: AsideKind,
    pub lines: RangeInclusive<u32>,
}

/// Returns the asides of `text`, in its order. No two share a line.
pub fn find(text: &str, first_line: u32) -> Vec<Aside> {
    let mut asides: Vec<Aside> = Vec::new();
    let (mut listing, mut sections) = (Listing::default(), Sections::default());
    for (number, line) in (first_line..).zip(lines(text)) {
        let (kind, first) = match listing.read_line(number, line) {
            Some(first) => (AsideKind::Code, first),
            None if is_quoted(line) => (AsideKind::Quotation, number),
            None if sections.is_other_at(line) => (AsideKind::OtherSection, number),
            None => continue,
        };
        match asides.last_mut() {
            Some(last) if last.kind == kind && *last.lines.end() + 1 >= first => {
                last.lines = *last.lines.start()..=number;
            }
            last => {
                let first = first.max(last.map_or(0, |last| last.lines.end() + 1));
                asides.push(Aside { kind, lines: first..=number });
            }
        }
    }
    // Without a section of its own, the answer may stand under any title.
    let has_sections = sections.is_report && sections.has_answer;
    asides.retain(|aside| has_sections || aside.kind != AsideKind::OtherSection);
    asides
}

/// `>>>` is a prompt.
fn is_quoted(line: &str) -> bool {
    line.trim_start().starts_with('>') && !line.contains(">>>")
}

/// Follows the titles of a report from line to line.
#[derive(Default)]
struct Sections {
    is_in_other: bool,
    has_other: bool,
    has_answer: bool,
    /// One plain title, such as `Algorithm:`, may be a program's label and makes no report.
    is_report: bool,
}

impl Sections {
    fn is_other_at(&mut self, line: &str) -> bool {
        let title = title(line);
        let begins_with =
            |name: &&str| title.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        if OTHER_SECTIONS.iter().any(|name| title.eq_ignore_ascii_case(name)) {
            self.is_report |= self.has_other || line.starts_with('#');
            (self.is_in_other, self.has_other) = (true, true);
        } else if ANSWER_SECTIONS.iter().any(begins_with) {
            self.is_in_other = false;
            self.has_answer |= title.len() <= LONGEST_TITLE;
        } else if line.starts_with('#')
            || is_numbered_title(line, title)
            || NEUTRAL_SECTIONS.iter().any(begins_with)
        {
            self.is_in_other = false;
        }
        self.is_in_other
    }
}

/// The line without the marks and the number of a title.
fn title(line: &str) -> &str {
    let is_numeral = |mark: char| !mark.is_ascii() && "一二三四五六七八九十".contains(mark);
    line.trim_matches(|mark: char| !mark.is_alphabetic() || is_numeral(mark))
}

/// `3. Experiment` is a title, and `3. Expand the node.` is a step.
fn is_numbered_title(line: &str, title: &str) -> bool {
    let line = line.trim();
    let has_number = line.starts_with(char::is_numeric) || line.contains('、');
    has_number && line.ends_with(title) && (1..=LONGEST_TITLE).contains(&title.len())
}

/// Follows a listing from line to line. A fence says nothing, as output is fenced too.
#[derive(Default)]
struct Listing {
    /// The first of the latest lines that can be code.
    first_line: Option<u32>,
    /// Whether one of those lines can only be code.
    is_sure: bool,
    /// Whether the last line ended inside a list.
    is_unfinished: bool,
    is_in_comment: bool,
}

impl Listing {
    /// Moves on to `line`, and returns the first line of the listing that it is in. A listing has a
    /// line that can only be code, the assignments right above, and the lines below that can be code.
    fn read_line(&mut self, number: u32, line: &str) -> Option<u32> {
        let text = line.trim();
        let is_inside = self.is_unfinished || self.is_in_comment || text.is_empty();
        let stays_in_listing =
            self.is_sure && !text.starts_with("```") && (is_inside || can_be_code(text));
        if !stays_in_listing && !is_surely_code(text) {
            let first_line = self.first_line.filter(|_| !self.is_sure).or(Some(number));
            *self = Listing {
                first_line: first_line.filter(|_| is_assignment(text)),
                ..Listing::default()
            };
            return None;
        }
        let comment_marks = ["\"\"\"", "'''", "/*", "*/"].map(|mark| text.matches(mark).count());
        self.is_in_comment ^= comment_marks.iter().sum::<usize>() % 2 == 1;
        self.is_unfinished =
            text.ends_with([',', '(', '[', '+']) || self.is_unfinished && text.is_empty();
        self.is_sure = true;
        Some(*self.first_line.get_or_insert(number))
    }
}

/// Output begins with a capital or a digit, as a rule, and code with neither.
fn can_be_code(text: &str) -> bool {
    let begins_like_code =
        text.starts_with(|first: char| first.is_ascii_lowercase() || "_#/\"'@".contains(first));
    let has_words = text.contains(char::is_alphabetic)
        && !text.starts_with("##")
        && !title(text).eq_ignore_ascii_case("output");
    // A `_` among digits is a board's blank.
    let has_name = text.split('_').rev().skip(1).any(|it| it.ends_with(char::is_alphabetic));
    let has_signs = has_call(text)
        || (has_name || text.contains(['=', '"'])) && !text.ends_with(')')
        || text.starts_with(['#', '/', '\''])
        || has_keyword(text);
    let has_brackets = text.ends_with([';', '{', '}']) || text.starts_with([']', ')', '}']);
    let has_label = text.starts_with(char::is_uppercase) && is_labelled(text);
    begins_like_code && has_words && has_signs || has_brackets && !has_label || is_assignment(text)
}

/// Whether the line begins with plain words and a colon, as `My answer: U, L;` does.
fn is_labelled(text: &str) -> bool {
    text.trim_start_matches(|letter: char| letter.is_alphabetic() || letter == ' ')
        .starts_with(": ")
}

fn is_assignment(text: &str) -> bool {
    let after_name =
        text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
    after_name.len() < text.len() && after_name.starts_with(" = ")
}

/// Whether a bracket touches the name before it, as in `push(node)`.
fn has_call(text: &str) -> bool {
    text.match_indices('(')
        .any(|(at, _)| text[..at].ends_with(|letter: char| letter.is_ascii_alphabetic()))
}

fn has_keyword(text: &str) -> bool {
    KEYWORDS.iter().any(|keyword| text.starts_with(keyword))
}

fn is_surely_code(text: &str) -> bool {
    let is_loop = || {
        text.split(' ').nth(2) == Some("in")
            && (text.split(' ').count() == 4 || text.contains(" in ["))
    };
    let opens_block = || text.ends_with(':') && (has_call(text) || is_loop());
    let has_sign = || {
        CODE_SIGNS.iter().any(|sign| text.contains(sign)) || text.ends_with(';') || opens_block()
    };
    let is_unticked =
        text.strip_prefix("[ ] ").is_some_and(|item| item.starts_with(char::is_alphabetic));
    let begins_as_code = CODE_BEGINNINGS.iter().any(|beginning| text.starts_with(beginning));
    begins_as_code || is_unticked || text.ends_with("= {") || has_keyword(text) && has_sign()
}
