//! Right and faulty paths against an oracle that shares no code with the judge.

mod paths;

use paths::{Rng, Trial, render};
use tile_judge::{Verdict, check};

#[test]
fn any_one_corruption_gets_its_verdict_at_its_step() {
    let mut rng = Rng(2);
    let mut verdicts = std::collections::BTreeSet::new();
    for _ in 0..4000 {
        let trial = Trial::random(&mut rng);
        let text = render::lab(&trial);
        let checked = check(&trial.puzzle(), &text);
        assert_eq!(
            (checked.verdict(), checked.step()),
            trial.expected(),
            "{trial:?}\n{text}\n{checked}"
        );
        verdicts.insert(checked.verdict());
    }
    assert_eq!(verdicts.len(), 5, "{verdicts:?}");
}

#[test]
fn any_mix_of_forms_gets_the_oracles_verdict_or_is_unreadable() {
    let rounds = std::env::var("MIXED_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let mut rng = Rng(3);
    let (mut unread, mut right_unread, mut misread) = (0, 0, Vec::new());
    for _ in 0..rounds {
        let trial = Trial::random(&mut rng);
        let text = render::mixed(&trial, &mut rng);
        let (checked, expected) = (check(&trial.puzzle(), &text), trial.expected());
        if checked.verdict() == Verdict::Unreadable {
            unread += 1;
            right_unread += usize::from(expected.0 == Verdict::Accepted);
        } else if (checked.verdict(), checked.step()) != expected {
            misread.push(format!("{trial:?}, expected {expected:?}\n{text}\n{checked}\n"));
        }
    }
    misread.sort_by_key(String::len);
    assert!(misread.is_empty(), "{} misread; the shortest:\n{}", misread.len(), misread[0]);
    // A reader that gave up on everything would pass the above.
    assert!(
        unread * 50 < rounds && right_unread * 1000 < rounds,
        "{unread} unread, {right_unread} of them right"
    );
}
