//! What follows a failure: it is confirmed, named and made small.

use std::mem::discriminant;

use super::limits::Limits;
use super::{Failure, Reply, Start, cases, naming, shrink};
use crate::{Answer, Puzzle, Random};

/// After a wrong answer, so many more small cases are run, to name it and to find smaller ones.
const SURVEY_CASES: usize = 1500;
const SURVEY_CELLS: usize = 36;
/// How many failing cases are shrunk at most.
const MOST_STARTS: usize = 8;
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
    Ok(Failure { case, reply, is_repeatable, mistake: None })
}

/// Names the mistake, and replaces the case with a smaller one that fails in the same way.
pub(super) fn investigate<E>(
    failure: &mut Failure,
    limits: &Limits,
    random: &mut Random,
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<(), E> {
    let answers = match failure.reply {
        Reply::Gave(_) => survey(limits, random, candidate)?,
        _ => Vec::new(),
    };
    failure.mistake = naming::name(limits.problem, &answers);

    let wrong = answers.into_iter().filter(|(case, got)| case.expected() != got.as_ref());
    let mut starts: Vec<_> = wrong.map(|(case, _)| case).chain([failure.case.clone()]).collect();
    starts.sort_by_cached_key(shrink::size);

    let kind = discriminant(&failure.reply);
    let fails_alike =
        |case: &Puzzle, reply: &Reply| discriminant(reply) == kind && !reply.is_right(case);
    for start in starts.into_iter().take(MOST_STARTS) {
        let small = shrink::shrink(start, limits, |case| {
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
    limits: &Limits,
    random: &mut Random,
    candidate: &mut impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
) -> Result<Vec<(Puzzle, Option<Answer>)>, E> {
    let mut answers = Vec::new();
    let cases = cases::cases(limits, SURVEY_CASES, random);
    for case in cases.filter(|case| case.grid().cells().len() <= SURVEY_CELLS) {
        match candidate(&case, Start::Running)? {
            reply @ Reply::Gave(_) => answers.push((case, reply.answer())),
            _ => break,
        }
    }
    Ok(answers)
}
