//! Java ties a file's name to its public class, and starts at a class rather than a file.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

static LANDMARK: LazyLock<Regex> = LazyLock::new(|| {
    let landmarks = [
        r"\bpackage\s+(?<package>[^\s;]+)",
        r"(?<public>\bpublic\s+(?:[\w-]+\s+)*?)?\b(?:class|interface|enum|record)\s+(?<class>[^\s{<(;]+)",
        r"(?<main>\bvoid\s+main\s*\()",
        r"[{}]",
    ];
    Regex::new(&landmarks.join("|")).expect("the pattern is valid")
});

#[derive(Debug, Default, PartialEq)]
pub struct Classes {
    /// The public top-level class.
    pub public: Option<String>,
    /// The class that holds `main`, as `java` wants it named.
    pub main: Option<String>,
}

/// Reads `code`, which has no comments or strings.
pub fn classes(code: &str) -> Classes {
    let mut found = Classes::default();
    let (mut package, mut declared) = (String::new(), None);
    let mut blocks: Vec<Option<&str>> = Vec::new();
    for landmark in LANDMARK.captures_iter(code) {
        if let Some(name) = landmark.name("package") {
            package = format!("{}.", name.as_str());
        } else if let Some(name) = landmark.name("class") {
            declared = Some(name.as_str());
            // The name becomes a file's, so it must be no more than a name.
            let is_name = name.as_str().chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
            if blocks.is_empty() && landmark.name("public").is_some() && is_name {
                found.public.get_or_insert(name.as_str().to_owned());
            }
        } else if landmark.name("main").is_some() {
            let nesting: Vec<_> = blocks.iter().flatten().copied().collect();
            let is_public = nesting.len() == 1 && found.public.as_deref() == Some(nesting[0]);
            if !nesting.is_empty() && (found.main.is_none() || is_public) {
                found.main = Some(format!("{package}{}", nesting.join("$")));
            }
        } else if &landmark[0] == "{" {
            blocks.push(declared.take());
        } else {
            blocks.pop();
        }
    }
    found
}

/// The names of the files that would hold the classes that `code` uses and does not declare.
pub fn files_used(code: &str) -> BTreeSet<String> {
    let landmarks = LANDMARK.captures_iter(code);
    let declared: BTreeSet<_> =
        landmarks.filter_map(|landmark| Some(landmark.name("class")?.as_str())).collect();
    let words: BTreeSet<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    words.difference(&declared).map(|class| format!("{class}.java")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn main_is_found_in_whichever_class_holds_it() {
        let main = "public static void main(String[] a) {}";
        let expect = |code: String, public: Option<&str>, main: &str| {
            let wanted = Classes { public: public.map(String::from), main: Some(main.into()) };
            assert_eq!(classes(&code), wanted, "{code}");
        };
        expect(format!("package a.b; public final class C<T> {{ {main} }}"), Some("C"), "a.b.C");
        expect(format!("class A {{ public class N {{}} {main} }}"), None, "A");
        expect(format!("public class A {{ static class B {{ {main} }} }}"), Some("A"), "A$B");
        expect(format!("class T {{ {main} }} public class 八 {{ {main} }}"), Some("八"), "八");
    }
}
