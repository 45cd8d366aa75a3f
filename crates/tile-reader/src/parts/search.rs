//! What only an answer about a search holds. Each g, h and f, and each name, parent, level and
//! stated path of a tree, becomes a [`Mark`] by one of the [`FORMS`]. `tree` gives marks to boards.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use Field::*;
use regex_lite::Regex;
use tile_core::answer::ValueName::{self, F, G, H};
use tile_core::answer::{Asked, Decimal, Place};
use tile_core::puzzle::Size;

use crate::tokens::{
    BACK_CONNECTOR, CONNECTOR, Kind, Line, Meaning, Meanings, Role, Token, is_packed,
};

/// The pieces that patterns name in braces. A piece may use those below it.
#[rustfmt::skip]
const PIECES: &[(&str, &str)] = &[
    // What may follow a value's letter: `h2`, `g_score`, `f(n)`.
    ("{n}", r"[12]?(?:[ -]?(?:n|x|score|cost|value|val|值))?(?: ?\( *\w* *\))?"),
    ("{sum}", r"{number}(?: *[+=] *{number})*"),
    ("{number}", r"-?\d+(?:\.\d+)?"),
    ("{step}", r"{lead}({name})\)?(?: ?\([^()]*\))?(?: *-+[a-z]+-+>)?"),
    ("{name}", r"\b[a-z](?:_?\d+)?\b|#?\d+(?:\.\d+)*|[①-⑳]"),
    ("{lead}", r#"(?:[\s:=(\["]|{node}|is|为|是)*"#),
    ("{node}", r"node|state|\bid|节点|结点|状态|编号"),
    ("{parent}", r"parent|father|pre[dv]\b|\bp *=|under|(?:child|successor) of|from|父亲?|双亲|来自|由|<-+|←"),
    ("{board}", r"\w{6}|[\[(]|(?:\w+ )+/|\w{3} \w{3} |(?:\w+ ){5}"),
    ("{filler}", "the|of|is|to|for|value|total|cost|count|tiles?|start|initial|current|goal|state|board"),
    ("{estimate}", "heuristic|estimated?|manhattan|misplaced|hamming|euclidean|distance|out of place"),
    ("{arrow}", r"[-=]*>|<-+|[⇒→←]"),
    ("{begin}", r"^[^\w一-龥]*"),
];

/// How each field is written. A pattern's last group is the content, and the first form to explain
/// a token wins.
#[rustfmt::skip]
const FORMS: &[(Field, &str)] = &[
    // This is only for an estimate.
    (Value(H), r#"(?:{estimate}|启发函数|估[价计值]|曼哈顿|距离|错位)(?:[\s:="'()值的为是数]|{filler})*({sum})(?:$|[^-:\d])"#),
    (Value(F), r"\b(?:f{n} *= *)?(?:g{n} *\+ *h|h{n} *\+ *g){n} *[=:] *({sum})"),
    // With `letters`, each letter names one number.
    (Value(F), r"\b(?<letters>[ghf]{n}(?:[,/] *[ghf]{n})+)\)? *[=:] *\(?(\d+(?:[,/] *\d+){1,2})"),
    (Value(F), r#"\b(?<letters>[ghf]{n})["']? *(?:[=:]|is|为)\s*({sum})"#),
    // The rest is only for a trace or a tree.
    (Value(F), r"(\d+(?: *\+ *\d+)+ *= *\d+)"),
    (Harmless, r"^[\s|]*([+├└╰┣┗|][-─━]+|--+|[─├└])"),
    (Harmless, r"(?:tile|blank|mov|slid)\w*(?: \w+)? from (\d+)"),
    (Harmless, r"from (\d+) to\b"),
    (Depth, r"{begin}(?:level\W*\d+\W*)?(?:depth|深度)[\s:=]*(\d+)"),
    (Level, r"{begin}(?:level|layer|层数?)[\s:=#]*(\d+)"),
    (Level, r"{begin}第 *(\d+|[一-龥]) *层"),
    (Harmless, r"(?:level|layer|depth|深度)[\s:=#]*(\d+)"),
    (Heading, r"{begin}(?:{parent}|从){lead}({name})\)? *:$"),
    (Heading, r"(?:expand(?:ing)?|(?:children|successors) of|扩展|展开){lead}({name})"),
    (Heading, r"({name})\)? *(?:的[子后]|expands|children)"),
    (Parent, r"{parent}{lead}({name}|root|start|none|null|nil|无|-\d?)"),
    // A parent that is given in another way must not go unchecked, so it gets an unknown name.
    (Parent, r"(?<before>\d)[ ,(]*(parent|父)"),
    (Name, r"{node}{lead}({name})"),
    (Name, r"((?:\b[a-wyz]_?|#)\d+|[①-⑳])"),
    (Name, r"{begin}(\d+(?:\.[0-4])+)"),
    (Name, r"{begin}(\d\d?|[a-z]),? +[ghf]{n} *="),
    (Name, r"(?:{begin}|  \(?)({name})(?:[:.)\]]|[ ,(]*{parent})"),
    (Name, r"(?:{begin}|  )([a-z])(?:$|  | ?[\d\t|(\[=]| [ghf]\b| root)"),
    // A number that nearly touches a board may be a tile too many, unless it begins an outline.
    (Name, r"{begin}(\d+)(?:  | ?[|\t])\s*{board}"),
    (Name, r"{begin}(\d\d?) (?:[\d_]{3}|.*{parent})"),
    (Name, r"^([01]) {board}"),
    (Harmless, r"(root|child|leaf|tree|duplicate|dup|repeat(?:ed)?|seen|successor|pop|[根父层])"),
];

const PATH_WORDS: &[&str] = &["path", "solution", "answer", "route", "路径", "路线", "解", "答案"];
/// With these, a list of names may be the order of the search.
const ORDER_WORDS: &[&str] = &["search", "expan", "visit", "explor", "order", "搜索", "扩展"];
const BOARD_WORDS: &[&str] = &["state", "board", "configuration", "puzzle", "状态", "棋盘"];
const NAME_WORDS: &[&str] = &["node", "id", "name", "#", "节点", "结点", "编号"];
const EXPANDING_WORDS: &[&str] = &["expand ", "expand:", "expanding", "pop", "dequeued"];
#[rustfmt::skip]
const OTHER_BOARDS: &[&str] = &[
    "child", "successor", "neighbo", "frontier", "fringe", "queue", "open", "generat", "adding",
    "added", "push", "parent", "closed list", "closed set", "子节点", "子结点", "后继", "生成",
];

static PATTERNS: LazyLock<[Regex; FORMS.len()]> =
    LazyLock::new(|| std::array::from_fn(|at| regex(FORMS[at].1)));
static LIST: LazyLock<Regex> =
    LazyLock::new(|| regex("{step}(?: *{arrow}{step})+|{step}(?: *(?:{arrow}|[-, ]){step})+"));
static STEP: LazyLock<Regex> = LazyLock::new(|| regex("{step}"));
static CELL: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:node *|\()?({name}|{sum})\)?\s*$"));
static SUM: LazyLock<Regex> = LazyLock::new(|| regex(r"^{sum}\.?$"));
static LETTER: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s*([ghf]){n}\s*(?:$|=)"));

/// How far an empty line sets a board and a mark apart. A ruled line counts 2, and text 1.
pub const EMPTY_LINE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Value(ValueName),
    Name,
    Parent,
    /// The name of an earlier node, whose children may follow.
    Heading,
    Level,
    /// A level that is g if the first is 0.
    Depth,
    /// A name in a list that is labelled as the path.
    Step,
    /// A name in a list that may be the path.
    Listed,
    Harmless,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub field: Field,
    pub place: Place,
    /// In lower case, and without `_` or `#`.
    pub text: String,
}

#[derive(Debug, Default)]
pub struct SearchParts {
    pub marks: Vec<Mark>,
    /// The numbers that are all that their lines say, where an estimate is asked for.
    pub lone_numbers: Vec<Mark>,
    /// The headings of lists of boards that are no part of a trace.
    pub other_lists: Vec<Place>,
    /// Whether a text that is read as a path seems to state parents, or a path by names.
    pub has_links: bool,
    /// For each line, its indentation and the weight of all lines up to it.
    pub layout: BTreeMap<u32, (u32, u32)>,
    /// The fields of the latest table, and the index of its column of boards.
    pub table: Option<(Vec<Field>, usize)>,
    /// The boards of the tree that answers a path case.
    pub nodes: Vec<Place>,
    /// The latest line, if it may be the label of the next.
    label: String,
    names: HashSet<String>,
    /// A program's lines differ only in their digits, so each kind of line is matched once.
    matches: HashMap<String, Vec<Match>>,
}

/// Where a form is in a line's text, in bytes.
#[derive(Clone, Debug)]
struct Match {
    fields: Vec<Field>,
    start: usize,
    content: Range<usize>,
}

impl Mark {
    /// The value of `4`, `1 + 3` or `1 + 3 = 4`, which is what stands last.
    pub fn number(&self) -> Decimal {
        Decimal::rounded(self.text.rsplit('=').take(1).flat_map(terms).sum())
    }

    /// The two numbers that the value is written as the sum of.
    pub fn terms(&self) -> Option<[Decimal; 2]> {
        let first = self.text.split('=').take(1).flat_map(terms);
        Vec::from_iter(first.map(Decimal::rounded)).try_into().ok()
    }
}

fn terms(sum: &str) -> impl Iterator<Item = f64> {
    sum.split('+').filter_map(|term| term.trim().parse().ok())
}

impl SearchParts {
    /// Sets `has_links`. Every line of every path comes here, so no pattern is tried.
    pub(super) fn look_for_links(&mut self, line: &Line) {
        let is_name = |at: usize| at < line.tokens.len() && line.text(at).len() < 3;
        let is_arrow = |at| at == line.tokens.len() || line.is_sign(at, &[CONNECTOR, '→']);
        let is_link = |(at, token): (usize, &Token)| match token.kind {
            Kind::Sign(CONNECTOR | '→') => is_name(at + 1) && (at + 2..at + 5).any(is_arrow),
            Kind::Sign(sign) => matches!(sign, '├' | '└' | BACK_CONNECTOR),
            Kind::Word(Meaning::Solution) => line.means(at + 2, &[Meaning::Letter]),
            Kind::Word(_) | Kind::Decimal => match line.text(at) {
                "from" | "自" => is_name(at + 1) || is_name(at + 2),
                word => matches!(word, "parent" | "父" | "child" | "1.1"),
            },
            _ => false,
        };
        self.has_links = self.has_links || line.tokens.iter().enumerate().any(is_link);
    }

    /// Reads a line before anything else does, so that no value or name is taken for a tile.
    pub(super) fn read_first(&mut self, line: &mut Line, asked: Asked, size: Size) {
        let (known, text) = (self.marks.len(), line.whole_text().trim_end().to_owned());
        match table_heading(&text) {
            None => self.read_marks(line, &text, asked, size),
            heading => self.table = heading,
        }
        self.marks[known..].sort_by_key(|mark| mark.place);
        if asked == Asked::Trace && !line.meanings.is_empty() && lists_other_boards(line, &text) {
            self.other_lists.push(line.place(0));
        }
        let weight = if line.is_drawing() { 2 } else { u32::from(self.marks.len() == known) };
        let weight = if text.is_empty() { EMPTY_LINE } else { weight };
        let above = self.layout.last_key_value().map_or(0, |(_, &(_, total))| total);
        // A dash that stands apart may be the blank.
        let is_dash = |at| line.text(at) == "-" && !line.is_glued(at);
        let is_branch = |at| line.text(at).chars().all(|c| "|+-─━├└╰┣┗\t".contains(c));
        let first = line.all().find(|&at| is_dash(at) || !is_branch(at));
        let indent = first.map_or(0, |at| line.origin(at, 0).x);
        self.layout.insert(line.number, (indent, above.saturating_add(weight)));
        if !text.is_empty() {
            let is_label = text.ends_with(':') || !text.contains(char::is_numeric);
            self.label = if is_label { text } else { String::new() };
        }
    }

    fn read_marks(&mut self, line: &mut Line, text: &str, asked: Asked, size: Size) {
        let list = || self.list(text).filter(|_| asked == Asked::Tree);
        for found in self.table_row(line, text, size).or_else(list).unwrap_or_default() {
            self.add(line, found);
        }
        let digit = |(at, c): (usize, char)| if at > 0 && c.is_ascii_digit() { '2' } else { c };
        let shape = self.matches.entry(text.char_indices().map(digit).collect());
        let cells = OnceCell::new();
        for found in shape.or_insert_with_key(|shape| find_forms(shape, asked)).clone() {
            let first = token_at(line, found.content.start);
            let count = || line.all().filter_map(|at| cells_in(line, at, size)).sum::<usize>();
            let word = line.text(first);
            // Only after `1.1` or `#10`, or before a tile, is `1.2` or `#12` a name and no row.
            let is_row = found.fields == [Name]
                && is_packed(word, size)
                && word.parse::<u32>().is_err()
                && cells_in(line, first + 1, size) != Some(1)
                && !["0.1", "1.1", "10"].iter().any(|&name| self.names.contains(name));
            // `B` or `X` is the blank where it completes the rows.
            let is_blank = found.fields == [Name] && line.means(first, &[Meaning::Blank]);
            let is_cell = is_row || is_blank && cells.get_or_init(count) % size.columns() == 0;
            if !is_cell && (found.fields.len() > 1 || !begins_tiles(line, first, size)) {
                self.add(line, found);
            }
        }
    }

    /// Explains a match and adds its marks, if its content is whole tokens that nothing explains.
    fn add(&mut self, line: &mut Line, Match { fields, start, content }: Match) {
        let [lead, first, last] =
            [start, content.start, content.end - 1].map(|it| token_at(line, it));
        let (from, to) = (line.tokens[first].span.start, line.tokens[last].span.end);
        let (place, text) = (line.place(lead), &line.whole_text()[content]);
        let is_whole = line.whole_text()[from as usize..to as usize].trim_end_matches('.') == text;
        let has_unit =
            matches!(fields[0], Value(H) | Name) && line.means(last + 1, &[Meaning::Unit]);
        let Some(kind) = line.free(first).filter(|_| is_whole && !has_unit) else { return };
        for (&field, text) in fields.iter().zip(text.split([',', '/'])) {
            let text = text.replace(['_', '#'], "");
            let is_new = matches!(field, Name | Heading) && self.names.insert(text.clone());
            let field = if is_new { Name } else { field };
            self.marks.extend((field != Harmless).then_some(Mark { field, place, text }));
        }
        match (fields[0], kind) {
            (Value(_), _) => line.explain(lead..last + 1, Role::Statistic),
            // A list of numbers may yet turn out to be a board.
            (Step | Listed, Kind::Number(_) | Kind::Word(Meaning::Blank)) => {}
            _ => line.explain(lead..last + 1, Role::StepNumber),
        }
    }

    /// The names in `Path: S0 -> S4 -> S6`. The label may be on the line above, or left out.
    fn list(&self, text: &str) -> Option<Vec<Match>> {
        let says = |words| has_word(text, words) || has_word(&self.label, words);
        let (is_path, is_order) = (says(PATH_WORDS), says(ORDER_WORDS));
        let list =
            (is_path || !is_order && text.contains(['>', '⇒', '→'])).then(|| LIST.find(text))??;
        let field = if is_path && !is_order { Step } else { Listed };
        let steps = find_in(text, list.range(), &STEP, field);
        let are_moves = steps.iter().all(|step| "udlr".contains(&text[step.content.clone()]));
        (!are_moves && (is_path || list.start() == 0 && steps.len() > 2)).then_some(steps)
    }

    /// Reads a number that stands alone, but for a prompt or words such as `the answer is`.
    pub(super) fn read_lone_number(&mut self, line: &mut Line) {
        use Meaning::*;
        const HARMLESS: Meanings =
            Meanings::of(&[Solution, Filler, Total, Pointer, Writer, Length, Moves]);
        let prompt = line.all().rfind(|&index| line.tokens[index].role == Some(Role::Prompt));
        let rest = line.onwards(prompt.map_or(0, |last| last + 1));
        let words = rest.clone().filter(|&at| line.text(at) != "value");
        let words: Meanings = words.filter_map(|at| line.meaning(at)).collect();
        let figures = Vec::from_iter(rest.filter(|&at| !line.tokens[at].is_word_or_sign()));
        let (Some(&first), Some(&last)) = (figures.first(), figures.last()) else { return };
        let from = line.tokens[first - usize::from(line.is_negative(first))].span.start;
        let text = &line.whole_text()[from as usize..line.tokens[last].span.end as usize];
        if words.is_within(HARMLESS) && SUM.is_match(text) {
            let (place, text) = (line.place(first), text.into());
            self.lone_numbers.push(Mark { field: Value(H), place, text });
            line.explain(first..last + 1, Role::Statistic);
        }
    }

    /// Columns before the board are counted from the left, and the others from the right.
    fn table_row(&self, line: &Line, text: &str, size: Size) -> Option<Vec<Match>> {
        let is_other =
            || has_word(text, &["g=", "h=", "f=", ">", "⇒"]) || has_word(text, PATH_WORDS);
        let (fields, board) = self.table.as_ref().filter(|_| !is_other())?;
        let mut columns = columns(text);
        columns.retain(|column| text[column.clone()] != *"node");
        let extra = columns.len().checked_sub(fields.len())?;
        let bytes =
            columns.splice(*board..=board + extra, Some(0..0)).reduce(|a, b| a.start..b.end)?;
        let tokens = token_at(line, bytes.start)..token_at(line, bytes.end);
        let cells: usize = tokens.map(|at| cells_in(line, at, size)).sum::<Option<_>>()?;
        let is_row = cells == size.columns()
            && text.contains(|c: char| "|\t".contains(c) || c.is_alphabetic());
        let named = fields.iter().zip(columns).filter(|&(&field, _)| field != Harmless);
        let marks = named.flat_map(|(&field, bytes)| find_in(text, bytes, &CELL, field));
        (cells == size.cells() || is_row).then(|| marks.collect())
    }
}

fn regex(pattern: &str) -> Regex {
    let fill =
        |all: String, (name, piece): &(&str, &str)| all.replace(name, &format!("(?:{piece})"));
    Regex::new(&PIECES.iter().fold(pattern.into(), fill)).expect("the patterns are valid")
}

/// Returns the matches of `pattern` among some bytes of `text`. Outside a list, what follows the
/// content of one match may begin the next.
fn find_in(text: &str, bytes: Range<usize>, pattern: &Regex, field: Field) -> Vec<Match> {
    let (mut found, mut from) = (Vec::new(), bytes.start);
    while let Some(all) = pattern.captures_at(&text[..bytes.end], from)
        && let Some((whole, content)) = all.get(0).zip(all.get(all.len() - 1))
    {
        let letters = all.name("letters").map(|it| it.as_str().split([',', '/']));
        let fields = letters.map_or(vec![field], |letters| letters.flat_map(value_of).collect());
        let start = all.name("before").map_or(whole.start(), |before| before.end());
        found.push(Match { fields, start, content: content.range() });
        from = if matches!(field, Step | Listed) { whole.end() } else { content.end() };
    }
    found
}

/// The ranges are the groups of [`FORMS`], as its comments divide them.
fn find_forms(text: &str, asked: Asked) -> Vec<Match> {
    let forms = match asked {
        Asked::Path | Asked::Length | Asked::Solvable => 1..4,
        Asked::Heuristic => 0..4,
        Asked::Trace | Asked::Tree => 1..FORMS.len(),
    };
    forms.flat_map(|at| find_in(text, 0..text.len(), &PATTERNS[at], FORMS[at].0)).collect()
}

/// Whether the line introduces boards that are not being expanded, and does not just count them.
fn lists_other_boards(line: &Line, text: &str) -> bool {
    let figures = line.all().filter(|&at| line.tokens[at].is_number() && line.text(at).len() < 5);
    let is_count = (1..=2).contains(&figures.count()) && !text.ends_with(':');
    !is_count && !has_word(text, EXPANDING_WORDS) && has_word(text, OTHER_BOARDS)
}

fn has_word(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

/// The value that `g`, `h(n)` or `f_score` names.
fn value_of(word: &str) -> Option<Field> {
    Some(Value([G, H, F]["ghf".find(&LETTER.captures(word)?[1])?]))
}

fn token_at(line: &Line, byte: usize) -> usize {
    line.tokens.partition_point(|token| token.span.end as usize <= byte)
}

/// The bytes of each column. Without bars or tabs, spaces and commas set the columns apart.
fn columns(text: &str) -> Vec<Range<usize>> {
    let (has_bars, mut end) = (text.contains(['|', '\t']), 0);
    let all = text.split(if has_bars { ['|', '\t'] } else { [',', ' '] }).map(|column| {
        end += column.len() + 1;
        end - 1 - column.len()..end - 1
    });
    all.filter(|column| has_bars || !column.is_empty()).collect()
}

/// The fields of a heading such as `| Node | Parent | State | g | h |`, and the column of boards.
fn table_heading(text: &str) -> Option<(Vec<Field>, usize)> {
    // `Node B, parent A` is no heading.
    let is_name = |word: &str| word.len() == 1 && !"fghnx".contains(word);
    let may_be_heading =
        !text.contains(char::is_numeric) && !text.split(|c: char| !c.is_alphabetic()).any(is_name);
    let titles =
        may_be_heading.then(|| Vec::from_iter(columns(text).into_iter().map(|it| &text[it])))?;
    let is_parent = |title: &str| has_word(title, &["parent", "from", "父"]);
    let last = |words| titles.iter().rposition(|it| has_word(it, words) && !is_parent(it));
    let board = last(BOARD_WORDS).or_else(|| last(NAME_WORDS))?;
    let field = |title: &&str| match value_of(title) {
        None if is_parent(title) => Parent,
        None if has_word(title, NAME_WORDS) => Name,
        value => value.unwrap_or(Harmless),
    };
    let mut fields = Vec::from_iter(titles.iter().map(field));
    fields[board] = Harmless;
    let known = fields.iter().filter(|&&field| field != Harmless).count();
    (known > 0 && (known * 2 + 2 >= fields.len() || text.contains(['|', '\t'])))
        .then_some((fields, board))
}

/// Whether rows or a whole board begin here, as they do after the name of a node: `G: 1 2 3`.
fn begins_tiles(line: &Line, first: usize, size: Size) -> bool {
    let run = line.onwards(first).take(size.cells() * 8);
    let cells: usize = run.map_while(|at| cells_in(line, at, size)).sum();
    let is_row = cells_in(line, first, size) == Some(1) && cells.is_multiple_of(size.columns());
    cells == size.cells() || is_row
}

/// How many cells a token would fill in a board.
fn cells_in(line: &Line, at: usize, size: Size) -> Option<usize> {
    match line.free(at)? {
        Kind::Sign(',' | '/' | ';' | '(' | ')' | '[' | ']') => Some(0),
        _ if is_packed(line.text(at), size) => Some(line.text(at).chars().count()),
        Kind::Number(_) | Kind::Blank | Kind::Word(Meaning::Blank) => Some(1),
        _ => None,
    }
}
