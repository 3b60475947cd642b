//! What follows a failure: it is confirmed, named and made small.

use std::mem::discriminant;

use super::limits::Limits;
use super::{Failure, Reply, Start, cases, shrink};
use crate::{Answer, Mistake, Problem, Puzzle, Random};

/// After a wrong answer, so many more small cases are run, to name it and to find smaller ones.
const SURVEY_CASES: usize = 1500;
const SURVEY_CELLS: usize = 36;
/// How many failing cases are shrunk at most.
const MOST_STARTS: usize = 8;
/// What the shrinking of each may try.
const MOST_TRIES: usize = 4000;
/// Another start seldom improves on this many cells.
const SMALL_ENOUGH: usize = 8;

/// Runs the case again on a fresh start, to tell a fault from state that was kept between cases.
pub(super) fn confirm<E>(
    case: Puzzle,
    reply: Reply,
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<Failure, E> {
    let alone = candidate(&case, Start::Fresh)?;
    let is_repeatable = !alone.is_right(&case);
    let reply = if is_repeatable { alone } else { reply };
    Ok(Failure { case, reply, is_repeatable, mistake: None, earlier: Vec::new(), slowness: None })
}

/// Narrows down which of the cases that came before spoil a later one.
pub(super) fn find_earlier<E>(
    failure: &mut Failure,
    mut before: &[Puzzle],
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<(), E> {
    let Failure { case, reply, earlier, .. } = failure;
    let mut spoils = |cases: &[Puzzle]| {
        for (index, other) in cases.iter().enumerate() {
            candidate(other, if index == 0 { Start::Fresh } else { Start::Running })?;
        }
        let found = Some(candidate(case, Start::Running)?).filter(|found| !found.is_right(case));
        Ok(found.map(|found| (*reply, *earlier) = (found, cases.to_vec())).is_some())
    };
    if before.is_empty() || !spoils(before)? {
        return Ok(());
    }
    let mut step = before.len() / 2;
    while step > 0 {
        match [&before[..before.len() - step], &before[step..]] {
            [first, _] if spoils(first)? => before = first,
            [_, last] if spoils(last)? => before = last,
            _ => step /= 2,
        }
        step = step.min(before.len() / 2);
    }
    Ok(())
}

/// Names the mistake, and replaces the case with a smaller one that fails in the same way.
/// With `is_costly`, it runs a tenth as many cases.
pub(super) fn investigate<E>(
    failure: &mut Failure,
    is_costly: bool,
    limits: &Limits,
    random: &mut Random,
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<(), E> {
    let share = if is_costly { 10 } else { 1 };
    let answers = match failure.reply {
        Reply::Gave(_) => survey(SURVEY_CASES / share, limits, random, candidate)?,
        _ => Vec::new(),
    };
    failure.mistake =
        limits.rules.is_empty().then(|| likely_mistake(limits.problem, &answers)).flatten();

    let wrong = answers.into_iter().filter(|(case, got)| case.expected() != got.as_ref());
    let mut starts: Vec<_> = wrong.map(|(case, _)| case).chain([failure.case.clone()]).collect();
    starts.sort_by_cached_key(shrink::size);

    let kind = discriminant(&failure.reply);
    let fails_alike =
        |case: &Puzzle, reply: &Reply| discriminant(reply) == kind && !reply.is_right(case);
    for start in starts.into_iter().take(MOST_STARTS.div_ceil(share)) {
        let small = shrink::shrink(start, MOST_TRIES / share, limits, |case| {
            let reply = candidate(case, Start::Running)?;
            Ok((reply != Reply::TimedOut).then(|| fails_alike(case, &reply)))
        })?;
        if shrink::size(&small) < shrink::size(&failure.case) {
            let reply = candidate(&small, Start::Fresh)?;
            if fails_alike(&small, &reply) {
                failure.case = small;
                failure.reply = reply;
            }
        }
        if failure.case.grid().cells().len() <= SMALL_ENOUGH {
            break;
        }
    }
    Ok(())
}

/// The candidate's answers to many small cases, for as long as it gives any.
fn survey<E>(
    count: usize,
    limits: &Limits,
    random: &mut Random,
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<Vec<(Puzzle, Option<Answer>)>, E> {
    let mut answers = Vec::new();
    let cases = cases::cases(limits, count, random);
    for case in cases.filter(|case| case.grid().cells().len() <= SURVEY_CELLS) {
        match candidate(&case, Start::Running)? {
            reply @ Reply::Gave(_) => answers.push((case, reply.answer())),
            _ => break,
        }
    }
    Ok(answers)
}

/// Of the cases that either gets wrong, a mistake must answer this share as the candidate does.
const AGREEMENT: f64 = 0.9;
const FEWEST_ALIKE: usize = 5;

/// The mistake that gives the candidate's answers, if one does.
fn likely_mistake(problem: Problem, answers: &[(Puzzle, Option<Answer>)]) -> Option<Mistake> {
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
        (0..mistake.entry.variants).map(move |variant| (mistake, agreement(mistake, variant)))
    });
    scores
        .filter(|&(_, score)| score >= AGREEMENT)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(mistake, _)| mistake)
}
