//! Telling which known mistake a candidate makes.

use crate::{Answer, Mistake, Problem, Puzzle};

/// Of the cases that either gets wrong, a mistake must answer this share as the candidate does.
const AGREEMENT: f64 = 0.9;
const FEWEST_ALIKE: usize = 5;

/// The mistake that gives the candidate's answers, if one does.
pub(super) fn name(problem: Problem, answers: &[(Puzzle, Option<Answer>)]) -> Option<Mistake> {
    let agreement = |mistake: Mistake, variant| {
        let (mut alike, mut wrong) = (0, 0);
        for (case, got) in answers {
            let (mistaken, right) = (mistake.variant_answer(case, variant), case.expected());
            if got.as_ref() != right || Some(&mistaken) != right {
                wrong += 1;
                alike += usize::from(got.as_ref() == Some(&mistaken));
            }
        }
        if alike < FEWEST_ALIKE { 0.0 } else { alike as f64 / f64::from(wrong) }
    };
    let scores = Mistake::of(problem).flat_map(|mistake| {
        (0..mistake.variants).map(move |variant| (mistake, agreement(mistake, variant)))
    });
    scores
        .filter(|&(_, score)| score >= AGREEMENT)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(mistake, _)| mistake)
}
