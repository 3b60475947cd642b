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

/// Finds a short run of the earlier cases after which the candidate fails this one.
pub(super) fn find_earlier<E>(
    failure: &mut Failure,
    mut before: &[Puzzle],
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<(), E> {
    if before.is_empty() || !fails_after(before, failure, candidate)? {
        return Ok(());
    }
    // Drop cases from either end, in ever smaller steps.
    let mut step = before.len() / 2;
    while step > 0 {
        let head = &before[..before.len() - step];
        let tail = &before[step..];
        if fails_after(head, failure, candidate)? {
            before = head;
        } else if fails_after(tail, failure, candidate)? {
            before = tail;
        } else {
            step /= 2;
        }
        step = step.min(before.len() / 2);
    }
    Ok(())
}

/// Runs `cases` from a fresh start, and then the failure's case. If that fails again, `cases` are
/// recorded as its cause.
fn fails_after<E>(
    cases: &[Puzzle],
    failure: &mut Failure,
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<bool, E> {
    for (index, other) in cases.iter().enumerate() {
        candidate(other, if index == 0 { Start::Fresh } else { Start::Running })?;
    }
    let reply = candidate(&failure.case, Start::Running)?;
    if reply.is_right(&failure.case) {
        return Ok(false);
    }
    failure.reply = reply;
    failure.earlier = cases.to_vec();
    Ok(true)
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
    if limits.rules.is_empty() {
        failure.mistake = likely_mistake(limits.problem, &answers);
    }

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

/// The least [`agreement`] at which a mistake is named.
const AGREEMENT: f64 = 0.9;
const FEWEST_ALIKE: usize = 5;

/// The mistake that gives the candidate's answers, if one does.
fn likely_mistake(problem: Problem, answers: &[(Puzzle, Option<Answer>)]) -> Option<Mistake> {
    let mut likeliest = None;
    let mut best_score = AGREEMENT;
    for mistake in Mistake::of(problem) {
        for variant in 0..mistake.recipe.variants {
            let score = agreement(mistake, variant, answers);
            if score >= best_score {
                likeliest = Some(mistake);
                best_score = score;
            }
        }
    }
    likeliest
}

/// Of the cases that the mistake or the candidate gets wrong, the share on which they agree.
fn agreement(mistake: Mistake, variant: usize, answers: &[(Puzzle, Option<Answer>)]) -> f64 {
    let mut alike = 0;
    let mut wrong = 0;
    for (case, got) in answers {
        let mistaken = mistake.variant_answer(case, variant);
        let right = case.expected();
        if got.as_ref() != right || Some(&mistaken) != right {
            wrong += 1;
            alike += usize::from(got.as_ref() == Some(&mistaken));
        }
    }
    if alike < FEWEST_ALIKE { 0.0 } else { alike as f64 / f64::from(wrong) }
}
