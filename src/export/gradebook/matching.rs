//! Decides which rows of a gradebook each submission's score belongs in.
//!
//! A student's row is the one with their id, unless the name contradicts it, or else the only one
//! with their name. Anything else is reported, and so is a row that two submissions fit.

use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;

use crate::intake::download::{Person, Platform};
use crate::intake::gradebook::{Gradebook, GradebookRow, bare_id};
use crate::record::Submission;
use crate::words::bare_words;

/// One student's claim to a row. Rows are numbered as in the gradebook's list of students.
pub struct Claim<'a> {
    pub submission: &'a Submission,
    /// The student's title, or their row's if only the gradebook knows a group's members.
    pub student: String,
    pub row: Found,
    /// Every row that may be the student's, so that none is said to have no submission.
    pub possible_rows: Vec<usize>,
    /// Whether the row is theirs by its column for groups.
    pub is_by_group: bool,
}

/// A row with what the teacher should know of how it was found, or why there is none.
type Found = Result<(usize, Option<Exception>), Exception>;

/// What a row can be looked up by. A loose key counts only where the exact one finds no row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    PlatformId,
    Id,
    LooseId,
    Name,
    LooseName,
    Group,
    LooseGroup,
    /// An id and a name together, in either order, as in `20260001_Ann_Lee`.
    IdWithName,
}

struct Matcher<'a> {
    gradebook: &'a Gradebook,
    /// With it, finding a row takes no longer in a large class.
    index: HashMap<(Key, String), Vec<usize>>,
    /// Whether the download's ids are of a kind that the gradebook has, if that can be told.
    shares_ids: Option<bool>,
}

/// Returns one claim for each student, and so several for a group's submission.
pub fn claims<'a>(gradebook: &Gradebook, submissions: &'a [Submission]) -> Vec<Claim<'a>> {
    let mut matcher = Matcher { gradebook, index: index_of(gradebook), shares_ids: None };
    matcher.shares_ids = matcher.compare_ids(submissions);
    let is_from_github = gradebook.columns.is_from_github;
    let prefix = if is_from_github { matcher.repository_prefix(submissions) } else { "" };
    let mut claims =
        Vec::from_iter(submissions.iter().flat_map(|it| matcher.claims_of(it, prefix)));
    let mut times_claimed = vec![0; gradebook.students.len()];
    claims.iter().flat_map(|claim| claim.row).for_each(|(row, _)| times_claimed[row] += 1);
    for claim in &mut claims {
        if claim.row.is_ok_and(|(row, _)| times_claimed[row] > 1) {
            claim.row = Err(Exception::RowContested);
        }
    }
    claims
}

impl Matcher<'_> {
    /// The ids are of the gradebook's kind if at least half of the students who are found by name have
    /// their id in that row. One student's may be there by chance.
    fn compare_ids(&self, submissions: &[Submission]) -> Option<bool> {
        let (mut named, mut agreeing) = (0, 0);
        for Submission { name, id, .. } in submissions {
            if let (Some(id), namesakes @ [_, ..]) = (id, self.with_name(name)) {
                let mut rows = self.with_platform_id(id).iter().chain(self.with_id(id));
                named += 1;
                agreeing += usize::from(rows.any(|row| namesakes.binary_search(row).is_ok()));
            }
        }
        (named > 0).then_some(2 * agreeing >= named)
    }

    /// Returns what stands before the login or the team in the names of GitHub Classroom's
    /// repositories. An assignment's name and a login may both have hyphens. So of the beginnings that
    /// most names share, this is the shortest that leaves the most logins and teams.
    fn repository_prefix<'s>(&self, submissions: &'s [Submission]) -> &'s str {
        let mut endings: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for Submission { name, .. } in submissions {
            for end in [0].into_iter().chain(name.match_indices('-').map(|(at, _)| at + 1)) {
                endings.entry(&name[..end]).or_default().push(&name[end..]);
            }
        }
        let is_known = |it: &&&str| !self.with_id(it).is_empty() || !self.in_group(it).is_empty();
        let shared = endings.iter().filter(|(_, endings)| 2 * endings.len() > submissions.len());
        let best = shared.rev().max_by_key(|(_, endings)| endings.iter().filter(is_known).count());
        best.map_or("", |(prefix, _)| prefix)
    }

    fn claims_of<'s>(&self, submission: &'s Submission, prefix: &str) -> Vec<Claim<'s>> {
        let work = submission.handed_in.clone().unwrap_or_default();
        let name = submission.name.strip_prefix(prefix).unwrap_or(&submission.name);
        let claim_of = |person: &Person| {
            let row = self.row_of(person, work.platform);
            let possible_rows = match row {
                Ok((row, _)) => vec![row],
                Err(Exception::NoRow) => Vec::new(),
                Err(_) => self.possible_rows(person),
            };
            Claim { submission, student: person.title(), row, possible_rows, is_by_group: false }
        };
        let group = self.in_group(name);
        let mut claims = Vec::from_iter(work.members.iter().map(claim_of));
        if claims.is_empty() {
            let (id, logins) = (submission.id.clone(), work.logins.clone());
            let mut claim = claim_of(&Person { name: name.to_owned(), id, logins });
            match (claim.row, &submission.id) {
                _ if group.is_empty() || group == claim.possible_rows && claim.row.is_ok() => {
                    return vec![claim];
                }
                (Ok((_, None)), Some(_)) => return vec![claim],
                // The number beside a group's name is the group's, or just one member's.
                (Err(Exception::NoRow), _) | (_, Some(_)) => {}
                _ => {
                    claim.possible_rows.extend(group);
                    return vec![Claim { row: Err(Exception::StudentOrGroup), ..claim }];
                }
            }
        }
        let claimed = Vec::from_iter(claims.iter().flat_map(|claim| claim.row).map(|(row, _)| row));
        // ILIAS numbers its teams itself, so the teacher's `Team 3` may be another team.
        if claimed.iter().all(|row| group.contains(row)) {
            claims.extend(group.iter().filter(|row| !claimed.contains(row)).map(|&row| Claim {
                submission,
                student: format!("{} in {}", self.gradebook.students[row].title(), submission.name),
                row: Ok((row, None)),
                possible_rows: vec![row],
                is_by_group: true,
            }));
        }
        claims
    }

    /// Returns every row that has the person's name, id or login.
    fn possible_rows(&self, Person { name, id, logins }: &Person) -> Vec<usize> {
        let ids = logins.iter().chain([id.as_ref().unwrap_or(name)]);
        let by_id = ids.flat_map(|id| [self.with_id(id), self.with_platform_id(id)]);
        by_id.chain([self.with_name(name)]).flatten().copied().collect()
    }

    fn row_of(&self, person: &Person, platform: Option<Platform>) -> Found {
        let Person { name, id, logins } = person;
        let book_platform = self.gradebook.columns.platform;
        let by_login = first_found(logins.iter().map(|login| self.with_id(login)));
        let Some(id) = id else {
            return only(first_found([by_login, self.with_id_or_name(name)]), None);
        };
        // A scan of worksheets names no platform, and has the ids of the roster that it was made from.
        let platform = platform.unwrap_or(book_platform);
        let is_canvas_id = platform == Platform::Canvas && platform == book_platform;
        let is_foreign = platform.has_internal_ids() && self.shares_ids == Some(false);
        let by_platform_id =
            if is_foreign && platform != book_platform { &[] } else { self.with_platform_id(id) };
        let by_other_id = if is_foreign { &[] } else { self.with_id(id) };
        // Only these ids surely mean the same on both sides. Moodle's differ between assignments.
        let trusted = first_found([
            by_login,
            if is_canvas_id { by_platform_id } else { &[] },
            if platform.has_internal_ids() { &[] } else { by_other_id },
        ]);
        let by_id = match trusted {
            [] if platform == book_platform => [by_platform_id, by_other_id],
            // Another platform's internal ids can equal this one's only by chance.
            [] => [by_other_id, by_platform_id],
            _ => [trusted, &[]],
        };

        let namesakes = self.with_name(name);
        let agrees = |&row: &usize| name == id || self.has_name(row, name);
        let agreeing = by_id.map(|rows| Vec::from_iter(rows.iter().copied().filter(agrees)));
        if let Some(rows) = agreeing.iter().find(|rows| !rows.is_empty()) {
            return only(rows, None);
        }
        let by_id = first_found(by_id);
        let is_nameless = !by_id.is_empty()
            && by_id.iter().all(|&it| self.gradebook.students[it].name.is_empty());
        // In a quiz, Canvas joins the name and the id, and a name may end in a digit.
        let by_both = self.with(Key::IdWithName, loose_name(&format!("{name}{id}")));
        if is_nameless {
            only(by_id, trusted.is_empty().then_some(Exception::ByIdAlone))
        } else if !trusted.is_empty() && !namesakes.is_empty() {
            Err(Exception::IdAndNameDisagree)
        } else if by_both.len() == 1 && !is_foreign {
            only(by_both, None)
        } else if !trusted.is_empty() {
            only(trusted, Some(Exception::ByIdAlone))
        } else if is_canvas_id || self.shares_ids == Some(true) && by_platform_id.is_empty() {
            // The gradebook has such ids and not this one, so a row with this name is a namesake's.
            Err(Exception::NoRow)
        } else {
            only(namesakes, Some(Exception::ByNameAlone))
        }
    }

    /// Whether the name may be the row's. A name that is only like it counts if no row has that name.
    fn has_name(&self, row: usize, name: &str) -> bool {
        let GradebookRow { name: in_row, anonymous_name, .. } = &self.gradebook.students[row];
        let namesakes = self.with_name(name);
        namesakes.binary_search(&row).is_ok()
            || namesakes.is_empty() && names_agree(name, in_row)
            || anonymous_name.as_deref().map(loose_name) == Some(loose_name(name))
    }

    /// The name of a plain file or folder may be an id, a name, or both.
    fn with_id_or_name(&self, text: &str) -> &[usize] {
        let is_moodle = self.gradebook.columns.platform == Platform::Moodle;
        let by_platform_id = if is_moodle { &[] } else { self.with_platform_id(text) };
        let by_both = self.with(Key::IdWithName, loose_name(text));
        first_found([self.with_id(text), by_platform_id, self.with_name(text), by_both])
    }

    fn with(&self, key: Key, text: String) -> &[usize] {
        self.index.get(&(key, text)).map_or(&[], Vec::as_slice)
    }

    fn with_platform_id(&self, id: &str) -> &[usize] {
        self.with(Key::PlatformId, bare_id(id))
    }

    fn with_id(&self, id: &str) -> &[usize] {
        let id = bare_id(id);
        // The same login at another domain is another person's.
        let loosely = if id.contains('@') { &[] } else { self.with(Key::LooseId, loose_id(&id)) };
        first_found([self.with(Key::Id, id), loosely])
    }

    fn with_name(&self, name: &str) -> &[usize] {
        first_found([
            self.with(Key::Name, exact_name(name)),
            self.with(Key::LooseName, loose_name(name)),
        ])
    }

    fn in_group(&self, name: &str) -> &[usize] {
        first_found([
            self.with(Key::Group, exact_name(name)),
            self.with(Key::LooseGroup, loose_name(name)),
        ])
    }
}

fn first_found<'a>(ways: impl IntoIterator<Item = &'a [usize]>) -> &'a [usize] {
    ways.into_iter().find(|rows| !rows.is_empty()).unwrap_or_default()
}

fn only(rows: &[usize], caveat: Option<Exception>) -> Found {
    match *rows {
        [] => Err(Exception::NoRow),
        [row] => Ok((row, caveat)),
        _ => Err(Exception::SeveralRows),
    }
}

fn index_of(gradebook: &Gradebook) -> HashMap<(Key, String), Vec<usize>> {
    let mut index: HashMap<_, Vec<usize>> = HashMap::new();
    for (number, row) in gradebook.students.iter().enumerate() {
        let mut keys = vec![(Key::Name, exact_name(&row.name))];
        keys.extend(row.platform_id.clone().map(|id| (Key::PlatformId, id)));
        for id in &row.ids {
            keys.extend([(Key::Id, id.clone()), (Key::LooseId, loose_id(id))]);
        }
        for group in &row.groups {
            keys.extend([(Key::Group, exact_name(group)), (Key::LooseGroup, loose_name(group))]);
        }
        for name in spellings(&row.name) {
            for id in row.ids.iter().chain(&row.platform_id).map(|id| loose_name(id)) {
                keys.extend(
                    [id.clone() + &name, name.clone() + &id].map(|it| (Key::IdWithName, it)),
                );
            }
            keys.push((Key::LooseName, name));
        }
        for key in keys.into_iter().filter(|(_, text)| !text.is_empty()) {
            let rows = index.entry(key).or_default();
            rows.extend((rows.last() != Some(&number)).then_some(number));
        }
    }
    index
}

/// Spreadsheets drop leading zeros, and a login is often the start of an email address.
fn loose_id(id: &str) -> String {
    id.split('@').next().unwrap_or(id).trim_start_matches('0').to_owned()
}

/// Moodle writes a space for an underscore, and macOS writes accents apart from their letters.
fn exact_name(name: &str) -> String {
    let name = name.nfkc().collect::<String>().to_lowercase().replace('_', " ");
    Vec::from_iter(name.split_whitespace()).join(" ")
}

fn loose_name(name: &str) -> String {
    bare_words(name).concat()
}

/// Returns the loose name with each of its words first, since systems differ on where the last name
/// goes.
fn spellings(name: &str) -> Vec<String> {
    const MAX_WORDS: usize = 8;
    let words = bare_words(name);
    let firsts = 0..words.len().min(MAX_WORDS);
    firsts.map(|first| [&words[first..], &words[..first]].concat().concat()).collect()
}

/// Whether one name is the other, perhaps in another order or with more in it.
fn names_agree(one: &str, other: &str) -> bool {
    // ILIAS writes `Mueller` for `Müller`.
    let simple = |word: &String| {
        word.replace("ae", "a").replace("oe", "o").replace("ue", "u").replace('ß', "ss")
    };
    let [one, other] = [one, other].map(|name| Vec::from_iter(bare_words(name).iter().map(simple)));
    let is_within = |part: &[String], whole: &[String]| match whole {
        // Canvas joins the words of a name.
        [joined] => part.len() > 1 && part.iter().all(|it| joined.contains(it)) || part == whole,
        _ => part.len() > 1 && part.iter().all(|word| whole.contains(word)),
    };
    is_within(&one, &other) || is_within(&other, &one)
}

/// Why a student's score is not in the gradebook, or is worth a look. They are in the order in which
/// they are listed. The students' names follow each text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Exception {
    #[error("No row in the gradebook")]
    NoRow,
    #[error("Not entered, as several rows fit them")]
    SeveralRows,
    #[error("Not entered, as one row has their id and another their name")]
    IdAndNameDisagree,
    #[error("Not entered, as another submission fits their row too")]
    RowContested,
    #[error(
        "Not entered, as these are both a student and a group; rename the work, or the heading of \
         the column that is not meant"
    )]
    StudentOrGroup,
    #[error("In the gradebook, with no submission")]
    NoSubmission,
    #[error("Not entered, as the score is incomplete")]
    Incomplete,
    #[error("Not entered, as they are excused")]
    Excused,
    #[error(
        "Canvas drops a score where its gradebook says N/A; assign the work to these students, or \
         post its anonymous grades, and export again. Not entered"
    )]
    NotApplicable,
    #[error(
        "the assignment is graded by a scale, and Moodle would drop a score that is none of its \
         items, so these are not entered"
    )]
    NotInScale,
    #[error("Moodle will drop these scores, as the worksheet says that they cannot be changed")]
    Locked,
    #[error(
        "the platform may drop these scores, as they are not between 0 and the assignment's maximum"
    )]
    OutOfRange,
    #[error(
        "the worksheet has no column for comments; turn on feedback comments in Moodle to enter \
         those of"
    )]
    CommentLost,
    #[error("Entered in place of another grade")]
    Replaced,
    #[error("Entered by name, as no row has their id")]
    ByNameAlone,
    #[error("Entered by id, though the row does not have their name")]
    ByIdAlone,
    #[error("Entered, but needs a person")]
    NeedsPerson,
}

impl Exception {
    /// Whether the teacher would believe that something reached the platform, and it did not.
    pub fn is_lost_on_import(self) -> bool {
        use Exception::{CommentLost, Locked, NotApplicable, NotInScale, OutOfRange};
        matches!(self, NotApplicable | NotInScale | Locked | OutOfRange | CommentLost)
    }
}
