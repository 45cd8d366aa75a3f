//! Small phrases that many messages share, and the words by which names are compared.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `1 student`, `5 students`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and 3 more`.
pub fn first_few(items: &[String], most: usize) -> String {
    match items.split_at_checked(most) {
        Some((few, rest @ [_, ..])) => format!("{} and {} more", few.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

/// `a, b or c`.
pub fn alternatives(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// `256 MiB`, `3.4 MiB`, `100 bytes`.
pub fn amount(bytes: u64) -> String {
    let units = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")];
    let (size, unit) = units.into_iter().find(|(size, _)| bytes >= *size).unwrap_or((1, "bytes"));
    format!("{} {unit}", (bytes as f64 / size as f64 * 10.0).round() / 10.0)
}

/// Returns the runs of letters and digits, in lower case and without accents.
pub fn bare_words(text: &str) -> Vec<String> {
    let bare: String = text.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = bare.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
