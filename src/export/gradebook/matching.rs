//! Decides which rows of a gradebook each submission's score belongs in. Nothing is guessed where
//! two rows fit, where two submissions fit a row, or where the id and the name disagree.

use std::collections::{BTreeMap, HashMap};

use super::index::{RowIndex, names_agree};
use crate::intake::download::{Person, Platform};
use crate::intake::gradebook::{Gradebook, GradebookRow, bare_words};
use crate::record::Submission;

/// What ties a student to a row, from the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MatchedBy {
    IdAndName,
    /// The download or the gradebook has no name to compare.
    Id,
    Group,
    /// The row has another name, or none although the id is only the platform's own.
    UnconfirmedId,
    /// The student has no id.
    Name,
    /// No row has the student's id.
    NameAlone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmatched {
    NoRow,
    SeveralRows,
    /// The id is in one row, and the name in another.
    IdAndNameDisagree,
    /// Another submission fits the row as well, or better.
    RowContested,
    /// The submission's name is a group's, and also one student's name or id.
    StudentOrGroup,
}

/// A row, numbered as in the gradebook's list of students, or why there is none.
pub type RowFound = Result<(usize, MatchedBy), Unmatched>;

/// One student's claim to a row.
pub struct RowClaim<'a> {
    pub submission: &'a Submission,
    /// The student's title, or their row's if only the gradebook knows a group's members.
    pub student: String,
    pub row: RowFound,
    /// The rows that may be theirs, where none could be chosen.
    pub possible_rows: Vec<usize>,
}

struct RowMatcher<'a> {
    gradebook: &'a Gradebook,
    index: RowIndex,
    id_agreement: IdAgreement,
    /// What stands before the login or the team in the name of each repository.
    repository_prefix: &'a str,
}

/// Whether the download's ids are of a kind that the gradebook has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IdAgreement {
    SameKind,
    OtherKind,
    /// No name is in both.
    Unknown,
}

/// One claim for each student, and so several for a group's submission.
pub fn claims<'a>(gradebook: &Gradebook, submissions: &'a [Submission]) -> Vec<RowClaim<'a>> {
    let index = RowIndex::of(&gradebook.students);
    let id_agreement = id_agreement(&index, submissions);
    let repository_prefix =
        if gradebook.columns.is_from_github { repository_prefix(&index, submissions) } else { "" };
    let matcher = RowMatcher { gradebook, index, id_agreement, repository_prefix };
    let mut claims =
        Vec::from_iter(submissions.iter().flat_map(|submission| matcher.claims_of(submission)));
    settle_contests(&mut claims);
    claims
}

/// The ids are of the same kind if at least half of the students who are found by name have their
/// id in that row. One student's may be there by chance.
fn id_agreement(index: &RowIndex, submissions: &[Submission]) -> IdAgreement {
    let (mut named, mut agreeing) = (0, 0);
    for submission in submissions {
        let namesakes = index.with_name(&submission.name);
        if let Some(id) = submission.id.as_ref().filter(|_| !namesakes.is_empty()) {
            let mut rows = index.with_platform_id(id).iter().chain(index.with_id(id));
            named += 1;
            agreeing += usize::from(rows.any(|row| namesakes.binary_search(row).is_ok()));
        }
    }
    if named == 0 {
        IdAgreement::Unknown
    } else if 2 * agreeing >= named {
        IdAgreement::SameKind
    } else {
        IdAgreement::OtherKind
    }
}

/// An assignment's name and a login may both have hyphens. So of the beginnings that most names
/// share, this returns the shortest that leaves the most logins and teams.
fn repository_prefix<'a>(index: &RowIndex, submissions: &'a [Submission]) -> &'a str {
    let mut prefixes: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for Submission { name, .. } in submissions {
        for end in [0].into_iter().chain(name.match_indices('-').map(|(at, _)| at + 1)) {
            let (prefix, rest) = name.split_at(end);
            let is_known = !index.with_id(rest).is_empty() || !index.in_group(rest).is_empty();
            let (sharing, known) = prefixes.entry(prefix).or_default();
            *sharing += 1;
            *known += usize::from(is_known);
        }
    }
    prefixes.retain(|_, (sharing, _)| 2 * *sharing > submissions.len());
    prefixes.into_iter().rev().max_by_key(|(_, (_, known))| *known).map_or("", |(prefix, _)| prefix)
}

/// A row that several claim goes to the surest claim, if there is just one.
fn settle_contests(claims: &mut [RowClaim<'_>]) {
    let mut surest: HashMap<usize, (MatchedBy, usize)> = HashMap::new();
    for (row, by) in claims.iter().filter_map(|claim| claim.row.ok()) {
        let (best, count) = surest.entry(row).or_insert((by, 0));
        if by < *best {
            (*best, *count) = (by, 1);
        } else if by == *best {
            *count += 1;
        }
    }
    for claim in claims {
        if let Ok((row, by)) = claim.row
            && surest[&row] != (by, 1)
        {
            claim.possible_rows.push(row);
            claim.row = Err(Unmatched::RowContested);
        }
    }
}

impl RowMatcher<'_> {
    fn claims_of<'a>(&self, submission: &'a Submission) -> Vec<RowClaim<'a>> {
        let handed_in = submission.handed_in.clone().unwrap_or_default();
        // Older results do not name their platform.
        let platform = handed_in.platform.or(self.gradebook.columns.platform);
        let name = submission.name.strip_prefix(self.repository_prefix).unwrap_or(&submission.name);
        let owner =
            Person { name: name.to_owned(), id: submission.id.clone(), logins: handed_in.logins };
        let has_members = !handed_in.members.is_empty();
        let people = if has_members { handed_in.members } else { vec![owner] };
        let claim_of = |person: &Person| {
            let row = self.row_of(person, platform);
            let possible_rows = match row {
                Ok(_) | Err(Unmatched::NoRow) => Vec::new(),
                Err(_) => self.possible_rows(person),
            };
            RowClaim { submission, student: person.title(), row, possible_rows }
        };
        let mut claims: Vec<RowClaim<'a>> = people.iter().map(claim_of).collect();

        let group = self.index.in_group(name);
        if group.is_empty() {
            return claims;
        }
        if !has_members {
            let claim = &mut claims[0];
            let has_own_ids = platform.is_some_and(Platform::has_own_ids);
            match claim.row {
                Ok((_, MatchedBy::IdAndName)) => return claims,
                Ok((row, _)) if group == [row] => return claims,
                Ok((_, MatchedBy::Id)) if submission.id.is_some() && !has_own_ids => return claims,
                Err(Unmatched::NoRow) => claims.clear(),
                // The number beside a group's name is the group's, or just one member's.
                _ if submission.id.is_some() => claims.clear(),
                _ => {
                    claim.possible_rows = [group, &self.possible_rows(&people[0])].concat();
                    claim.row = Err(Unmatched::StudentOrGroup);
                    return claims;
                }
            }
        }
        let claimed: Vec<usize> =
            claims.iter().filter_map(|claim| Some(claim.row.ok()?.0)).collect();
        // ILIAS numbers its teams itself, so the teacher's `Team 3` may be another team.
        if claimed.iter().any(|row| !group.contains(row)) {
            return claims;
        }
        for &row in group.iter().filter(|row| !claimed.contains(row)) {
            claims.push(RowClaim {
                submission,
                student: format!("{} in {}", self.row(row).title(), submission.name),
                row: Ok((row, MatchedBy::Group)),
                possible_rows: Vec::new(),
            });
        }
        claims
    }

    /// Every row that has the person's name, id or login.
    fn possible_rows(&self, person: &Person) -> Vec<usize> {
        let mut rows = self.index.with_name(&person.name).to_vec();
        for id in person.logins.iter().chain([person.id.as_ref().unwrap_or(&person.name)]) {
            rows.extend(self.index.with_id(id));
            rows.extend(self.index.with_platform_id(id));
        }
        rows
    }

    fn row(&self, row: usize) -> &GradebookRow {
        &self.gradebook.students[row]
    }

    fn row_of(&self, person: &Person, platform: Option<Platform>) -> RowFound {
        let by_login = person
            .logins
            .iter()
            .map(|login| self.index.with_id(login))
            .find(|rows| !rows.is_empty());
        let has_real_name = person.id.as_ref().is_some_and(|id| *id != person.name);
        let name = Some(&person.name[..]).filter(|_| has_real_name);
        if let Some(rows) = by_login {
            return self.check_name(rows, name, true);
        }
        let Some(id) = &person.id else { return self.row_without_id(&person.name) };

        let is_same_platform = platform.is_some() && platform == self.gradebook.columns.platform;
        let has_own_ids = platform.is_some_and(Platform::has_own_ids);
        let is_foreign = has_own_ids && self.id_agreement == IdAgreement::OtherKind;
        let by_platform_id =
            if is_foreign && !is_same_platform { &[] } else { self.index.with_platform_id(id) };
        let by_other_id = if is_foreign { &[] } else { self.index.with_id(id) };
        let is_canvas_id = is_same_platform && platform == Some(Platform::Canvas);
        // Moodle's ids differ between assignments, and a group's may equal a student's.
        let by_platform_id = self.check_name(by_platform_id, name, is_canvas_id);
        let by_other_id = self.check_name(by_other_id, name, !has_own_ids);
        let (first, second) = if is_same_platform {
            (by_platform_id, by_other_id)
        } else {
            (by_other_id, by_platform_id)
        };
        let by_id = if first == Err(Unmatched::NoRow) { second } else { first };
        if !matches!(by_id, Err(Unmatched::NoRow) | Ok((_, MatchedBy::UnconfirmedId))) {
            return by_id;
        }
        // In a quiz, Canvas joins the name and the id, and a name may end in a digit.
        if let &[row] = self.index.with_id_and_name(&format!("{}{id}", person.name))
            && !is_foreign
        {
            return Ok((row, MatchedBy::IdAndName));
        }
        if by_id.is_ok() {
            return by_id;
        }
        // If the gradebook has such ids and not this one, a row with this name is a namesake's.
        let is_anothers_id = !self.index.with_platform_id(id).is_empty();
        if is_canvas_id || self.id_agreement == IdAgreement::SameKind && !is_anothers_id {
            return Err(Unmatched::NoRow);
        }
        only(self.index.with_name(&person.name), MatchedBy::NameAlone)
    }

    /// Compares the name with that in the rows that have the student's id. Unless the id `is_trusted`
    /// to mean the same on both sides, a row with another name is another student's.
    fn check_name(&self, rows: &[usize], name: Option<&str>, is_trusted: bool) -> RowFound {
        let Some(name) = name.filter(|name| !rows.iter().any(|&row| self.is_anonymous(row, name)))
        else {
            return only(rows, MatchedBy::Id);
        };
        let namesakes = self.index.with_name(name);
        let agrees = |row: &usize| {
            namesakes.binary_search(row).is_ok()
                || namesakes.is_empty() && names_agree(name, &self.row(*row).name)
        };
        let agreeing: Vec<usize> = rows.iter().copied().filter(agrees).collect();
        if !agreeing.is_empty() || rows.is_empty() {
            only(&agreeing, MatchedBy::IdAndName)
        } else if rows.iter().all(|&row| self.row(row).name.is_empty()) {
            only(rows, if is_trusted { MatchedBy::Id } else { MatchedBy::UnconfirmedId })
        } else if !is_trusted {
            Err(Unmatched::NoRow)
        } else if namesakes.is_empty() {
            only(rows, MatchedBy::UnconfirmedId)
        } else {
            Err(Unmatched::IdAndNameDisagree)
        }
    }

    fn is_anonymous(&self, row: usize, name: &str) -> bool {
        let anonymous = self.row(row).anonymous_name.as_ref();
        anonymous.is_some_and(|word| bare_words(word).concat() == bare_words(name).concat())
    }

    /// The name of a plain file or folder may be an id, a name, or both.
    fn row_without_id(&self, text: &str) -> RowFound {
        let is_moodle = self.gradebook.columns.platform == Some(Platform::Moodle);
        let tries = [
            (self.index.with_id(text), MatchedBy::Id),
            (if is_moodle { &[] } else { self.index.with_platform_id(text) }, MatchedBy::Id),
            (self.index.with_name(text), MatchedBy::Name),
            (self.index.with_id_and_name(text), MatchedBy::Id),
        ];
        let found = tries.into_iter().find(|(rows, _)| !rows.is_empty());
        found.map_or(Err(Unmatched::NoRow), |(rows, by)| only(rows, by))
    }
}

fn only(rows: &[usize], by: MatchedBy) -> RowFound {
    match *rows {
        [] => Err(Unmatched::NoRow),
        [row] => Ok((row, by)),
        _ => Err(Unmatched::SeveralRows),
    }
}
