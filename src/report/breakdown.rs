//! How a score is made up: the lab's parts, the rubric's marks, and what lateness cost.

use super::text::visible;
use crate::record::{Lateness, QuestionKind, Results, Submission, shown};
use crate::texts::{Locale, text};
use crate::words::counted;

/// A part of the lab, or an item of its rubric.
pub struct Component {
    pub name: String,
    /// Absent for an item that has no mark.
    pub score: Option<f64>,
    pub most: f64,
    pub description: Option<String>,
    pub comment: Option<String>,
}

impl Component {
    /// `4 of 5`.
    pub fn points(&self, locale: Locale) -> String {
        let most = self.most;
        match self.score {
            Some(score) => text!(locale, "page-out-of", score = score, most = most),
            None => text!(locale, "page-not-marked", most = most),
        }
    }

    /// `report: 4 of 5`.
    pub fn line(&self, locale: Locale) -> String {
        text!(locale, "page-component", name = &self.name, points = self.points(locale))
    }

    /// The text under its [`Component::heading`] in a table.
    pub fn cell(&self) -> String {
        self.score.map_or("-".into(), |score| score.to_string())
    }

    pub fn heading(&self) -> String {
        format!("{} (of {})", self.name, self.most)
    }
}

impl Submission {
    /// The parts, and then the items. A part's score includes its hidden cases.
    pub fn components(&self) -> Vec<Component> {
        let component = |name: &str, score: Option<f64>, most| Component {
            name: visible(name),
            score: score.map(shown),
            most: shown(most),
            description: None,
            comment: None,
        };
        let parts = self.parts().map(|it| component(&it.folder, Some(it.score), it.max_score));
        let items = self.marks.iter().map(|mark| Component {
            description: mark.description.clone(),
            comment: mark.comment.clone(),
            ..component(&mark.item, mark.points, mark.max_points)
        });
        parts.chain(items).collect()
    }

    /// `bfs: 10 of 10, report: 4 of 5`, if the lab has parts or a rubric.
    pub fn components_line(&self, locale: Locale) -> Option<String> {
        let lines = Vec::from_iter(self.components().iter().map(|it| it.line(locale)));
        (!lines.is_empty()).then(|| locale.list(&lines))
    }

    /// What a teacher is told of late work, in a few words.
    pub fn late_label(&self) -> Option<String> {
        match self.lateness {
            Some(Lateness { days: days @ 1.., cost, .. }) => {
                Some(format!("{} late costs {}", counted(days as usize, "day"), shown(cost)))
            }
            Some(Lateness { by_hand: true, .. }) => Some("lateness waived".into()),
            _ => self.is_late().then(|| "late".into()),
        }
    }

    /// What the student is told of late work.
    pub fn late_sentence(&self, locale: Locale) -> Option<String> {
        match self.lateness {
            Some(Lateness { days: days @ 1.., cost, .. }) => {
                Some(text!(locale, "page-days-late", days = days, cost = shown(cost)))
            }
            Some(Lateness { by_hand: true, .. }) => Some(text!(locale, "page-late-waived")),
            _ => self.is_late().then(|| text!(locale, "page-late")),
        }
    }
}

impl Results {
    /// The headings for the [`Submission::components`], which all submissions have alike.
    pub fn component_headings(&self) -> Vec<String> {
        let components = self.submissions.iter().take(1).flat_map(Submission::components);
        components.map(|component| component.heading()).collect()
    }

    /// A line for each item that is still to be marked, in place of a question for each student.
    pub fn unmarked_items(&self) -> Vec<String> {
        let questions = self.submissions.iter().flat_map(|student| &student.questions);
        let open = Vec::from_iter(questions.filter(|it| it.kind == QuestionKind::Rubric));
        let lines = self.scoring.rubric.iter().filter_map(|item| {
            let count = open.iter().filter(|it| it.item.as_ref() == Some(&item.name)).count();
            let students = counted(count, "student");
            (count > 0).then(|| format!("{} is not marked for {students}", visible(&item.name)))
        });
        lines.collect()
    }
}
