//! A submission's texts ([`SourceTree`]), and the copy of them in which a built-in start is replaced.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use regex_lite::Regex;
use similar::TextDiff;
use tile_core::puzzle::{Board, UnsizedBoard};
use tile_runner::clutter::is_clutter;
use tile_runner::language::notebook::{self, is_notebook};
use tile_runner::language::{BuildFailure, BuildOptions, Builder, NotBuilt, Program};
use tile_runner::process::{Folder, ProcessError};
use walkdir::WalkDir;

use super::literals::{self, BoardLiteral};

/// No student writes a longer file by hand.
const MAX_TEXT_BYTES: u64 = 256 << 10;
/// The most bytes of sources, and of other texts, that are searched for clues.
const MAX_TOTAL_BYTES: usize = 1 << 20;

/// A `#define` is matched so that it is not taken for a comment.
static STRINGS_AND_COMMENTS: LazyLock<Regex> = LazyLock::new(|| {
    let strings = r#""""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    let pattern = format!(r"{strings}|#\s*define|//.*|/\*[\s\S]*?\*/|#.*");
    Regex::new(&pattern).expect("the pattern is tested")
});

/// The files of a submission, by their paths within it.
#[derive(Default)]
pub struct SourceTree {
    files: Vec<(String, PathBuf)>,
    pub sources: Vec<TextFile>,
    /// READMEs, sample inputs and the like.
    pub other_texts: Vec<TextFile>,
}

pub struct TextFile {
    pub name: String,
    bytes: Vec<u8>,
}

impl TextFile {
    fn read(name: &str, path: &Path) -> Option<TextFile> {
        let is_small = path.metadata().ok()?.len() <= MAX_TEXT_BYTES;
        if !is_small && !is_notebook(name) {
            return None;
        }
        let mut bytes = notebook::source_in(name, fs::read(path).ok()?);
        // Only UTF-16 is converted: in other encodings, digits and punctuation are ASCII bytes.
        if Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
            bytes = format!("\u{FEFF}{}", UTF_8.decode(&bytes).0).into_bytes();
        }
        (!bytes.contains(&0)).then(|| TextFile { name: name.to_owned(), bytes })
    }

    pub fn text(&self, encoding: &'static Encoding) -> String {
        encoding.decode(&self.bytes).0.replace('\r', "")
    }

    /// Returns the source with its comments blanked out, and every byte still at its offset.
    pub fn code(&self) -> String {
        let mut text = String::with_capacity(self.bytes.len());
        for chunk in self.bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.push_str(&"?".repeat(chunk.invalid().len()));
        }
        let blanked = |found: &regex_lite::Captures<'_>| {
            let is_code = found[0].starts_with(['"', '\'']) || found[0].ends_with("define");
            if is_code { found[0].to_owned() } else { " ".repeat(found[0].len()) }
        };
        STRINGS_AND_COMMENTS.replace_all(&text, blanked).into_owned()
    }

    /// Returns the file with `start` in place of each `built_in`, or nothing if the code has none.
    fn with_start(&self, built_in: &Board, start: &Board) -> Option<Vec<u8>> {
        let found = literals::find(&self.code(), built_in.size());
        let is_built_in = |literal: &&BoardLiteral| literal.board == *built_in;
        let mut changed = None;
        for literal in found.iter().filter(is_built_in).rev() {
            let bytes = changed.get_or_insert_with(|| self.bytes.clone());
            bytes.splice(literal.span(), literal.rewritten(&self.bytes, start));
        }
        changed
    }
}

impl SourceTree {
    /// `submission` is a folder or one file. A bare command has none.
    pub fn read(submission: Option<&Path>, builder: &Builder) -> Result<SourceTree, ProcessError> {
        let mut tree = SourceTree::default();
        let Some(submission) = submission else { return Ok(tree) };
        let reading = || ProcessError::io(format!("read {}", submission.display()));
        let root = submission.canonicalize().map_err(reading())?;
        let folder = if root.is_dir() { &root } else { root.parent().unwrap_or(&root) };
        let is_listed = |entry: &walkdir::DirEntry| {
            let name = entry.file_name();
            let is_hidden = name.as_encoded_bytes().starts_with(b".") || is_clutter(name);
            let is_private = builder.sandbox().private().iter().any(|path| path == entry.path());
            entry.depth() == 0 || !(is_hidden || is_private)
        };
        for entry in WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(is_listed) {
            let entry = entry.map_err(|error| reading()(error.into()))?;
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                tree.files.push((name.to_string_lossy().into_owned(), entry.into_path()));
            }
        }
        let texts = |of_code: bool| {
            let files = tree.files.iter();
            let files = files.filter(|(name, _)| builder.languages().is_code(name) == of_code);
            let mut total = 0;
            let fits = |file: &TextFile| {
                total += file.bytes.len();
                total <= MAX_TOTAL_BYTES
            };
            files.filter_map(|(name, path)| TextFile::read(name, path)).take_while(fits).collect()
        };
        (tree.sources, tree.other_texts) = (texts(true), texts(false));
        Ok(tree)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(name, _)| name.as_str())
    }

    /// Builds a copy in which `start` stands wherever the code has `built_in`.
    pub fn build_with_start<'b>(
        &self,
        builder: &'b Builder,
        options: &BuildOptions,
        built_in: &UnsizedBoard,
        start: &Board,
    ) -> Result<Program<'b>, NotBuilt> {
        let is_in_code =
            |board: &Board| self.sources.iter().any(|file| file.with_start(board, start).is_some());
        let Some(built_in) = built_in.board(Some(start.size())).ok().filter(is_in_code) else {
            let why = BuildFailure::NothingToReplace { size: start.size().to_string() };
            return Err(NotBuilt::Failed { why, errors: String::new(), repairs: Vec::new() });
        };
        let folder = builder.sandbox().folder()?;
        let copied = self.copy_with_start(&folder, &built_in, start);
        copied.map_err(ProcessError::io("copy the submission"))?;
        builder.build(folder.path(), options)
    }

    fn copy_with_start(&self, to: &Folder, built_in: &Board, start: &Board) -> std::io::Result<()> {
        for (name, path) in &self.files {
            let copy = to.path().join(name);
            fs::create_dir_all(copy.parent().unwrap_or(to.path()))?;
            let source = self.sources.iter().find(|source| source.name == *name);
            match source.and_then(|source| source.with_start(built_in, start)) {
                Some(changed) => fs::write(copy, changed)?,
                None => drop(fs::copy(path, copy)?),
            }
        }
        Ok(())
    }

    /// Returns what [`build_with_start`](SourceTree::build_with_start) changes, as a unified diff.
    pub fn diff(&self, built_in: &Board, start: &Board, encoding: &'static Encoding) -> String {
        let diff = |source: &TextFile| {
            let (name, bytes) = (source.name.clone(), source.with_start(built_in, start)?);
            let (old, new) = (source.text(encoding), TextFile { name, bytes }.text(encoding));
            let (lines, name) = (TextDiff::from_lines(&old, &new), &source.name);
            Some(lines.unified_diff().context_radius(1).header(name, name).to_string())
        };
        self.sources.iter().filter_map(diff).collect()
    }
}

/// Returns the string literals and comments of a source, without their quotes.
pub fn strings_in(code: &str) -> Vec<&str> {
    let found = STRINGS_AND_COMMENTS.find_iter(code);
    found.map(|string| string.as_str().trim_matches(['"', '\''])).collect()
}
