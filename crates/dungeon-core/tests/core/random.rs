//! A seed's numbers and grids must never change. The values here come from a separate
//! implementation, in Python, of SplitMix64, xoshiro256++ and the sampling.

use dungeon_core::{Cell, Distribution, Law, Never, Random, RandomError};

fn first(count: usize, cells: Result<Distribution, RandomError>) -> Vec<i32> {
    let grid = cells.unwrap().grid(1, count, &mut Random::new(1), &Never).unwrap();
    grid.cells().iter().filter_map(|cell| cell.number()).collect()
}

fn cells<const N: usize>(numbers: [i64; N]) -> [Cell; N] {
    numbers.map(|number| Cell::new(number).unwrap())
}

#[test]
fn the_numbers_of_seed_one_are_fixed() {
    let mut random = Random::new(1);
    assert_eq!(random.bits(), 14_971_601_782_005_023_387);
    assert_eq!(random.fraction(), 0.747_104_716_158_218_7);
    assert_eq!([(); 4].map(|()| random.between(1..=100)), [11, 75, 19, 60]);
}

#[test]
fn the_grids_of_seed_one_are_fixed() {
    assert_eq!(first(10, Distribution::range(-9..=9)), [6, -2, 9, 7, -7, -8, -9, 7, 5, -6]);
    assert_eq!(first(6, Distribution::range(-1000..=1000)), [624, -929, 792, -108, 494, 914]);
    let widest = Distribution::range(-1_000_000_000..=1_000_000_000);
    assert_eq!(first(3, widest), [623_224_318, 494_209_433, -799_698_193]);
    assert_eq!(first(6, Distribution::choice(&cells([4, 5, 6]))), [6, 5, 4, 6, 6, 4]);
    assert_eq!(first(10, Distribution::hazard(0.4)), [0, 0, 0, 0, 1, 1, 0, 1, 1, 0]);
    assert_eq!(
        first(10, Distribution::weighted(&cells([5, 7]), &[1.0, 3.0])),
        [7, 7, 5, 7, 5, 7, 7, 7, 5, 5]
    );
}

#[test]
fn cells_come_in_their_proportions() {
    for (distribution, shares) in [
        (Distribution::range(0..=3), [0.25; 4]),
        (Distribution::hazard(0.3), [0.7, 0.3, 0.0, 0.0]),
        (Distribution::hazard(1.0), [0.0, 1.0, 0.0, 0.0]),
        (
            Distribution::weighted(&cells([0, 1, 2, 3]), &[6.0, 0.0, 3.5, 0.5]),
            [0.6, 0.0, 0.35, 0.05],
        ),
    ] {
        let drawn = first(100_001, distribution);
        for (number, share) in (0..).zip(shares) {
            let seen = drawn.iter().filter(|&&cell| cell == number).count() as f64 / 100_001.0;
            let five_deviations = 5.0 * f64::sqrt(share * (1.0 - share) / 100_001.0);
            assert!((seen - share).abs() <= five_deviations, "{number}: {seen} for {share}");
        }
    }
}

#[test]
fn impossible_distributions_are_refused() {
    let weighted = |weights: &[f64]| Distribution::weighted(&cells([0, 1]), weights).unwrap_err();
    assert_eq!(weighted(&[1.0]), RandomError::WeightCount { cells: 2, weights: 1 });
    assert_eq!(weighted(&[1.0, -1.0]), RandomError::BadWeight { weight: -1.0 });
    assert_eq!(weighted(&[0.0, 0.0]), RandomError::NoWeight);
    assert_eq!(Distribution::choice(&[]).unwrap_err(), RandomError::NoChoices);
    assert!(Distribution::hazard(f64::NAN).is_err() && Distribution::range(0..=i64::MAX).is_err());
}

#[test]
fn the_laws_of_seed_one_are_fixed() {
    for (law, opening, total) in [
        (Law::geometric(0.5), [1, 1, 0, 0, 0, 2], 100_376),
        (Law::exponential(1000.0), [1097, 1130, 361, 530, 231, 1526], 100_252_582),
        (Law::normal(-5.0, 1000.0), [1094, 1077, -245, 681, -244, -1174], -655_950),
    ] {
        let law = law.unwrap();
        let mut random = Random::new(1);
        let cells = first(100_000, Ok(law.into()));
        assert_eq!((&cells[..6], cells.iter().sum::<i32>()), (&opening[..], total));
        assert!(cells.iter().all(|&cell| law.draw(&mut random).round() == f64::from(cell)));
    }
}

#[test]
fn each_law_has_its_shares_far_into_its_tail() {
    const DRAWS: usize = 4_000_000;
    for (law, shares_from) in [
        (Law::geometric(0.25), &[(0.0, 1.0), (1.0, 0.25), (4.0, 0.003_906)][..]),
        (Law::geometric(0.0), &[(0.0, 1.0), (1.0, 0.0)]),
        (Law::exponential(2.0), &[(0.1, 0.951_229), (2.0, 0.367_879), (18.0, 0.000_123_4)]),
        (
            Law::normal(1.0, 2.0),
            &[(-1.0, 0.841_345), (1.2, 0.460_172), (5.0, 0.022_750), (9.0, 0.000_031_67)],
        ),
    ] {
        let law = law.unwrap();
        let mut random = Random::new(2);
        let numbers: Vec<_> = (0..DRAWS).map(|_| law.draw(&mut random)).collect();
        for &(from, share) in shares_from {
            let found =
                numbers.iter().filter(|&&number| number >= from).count() as f64 / DRAWS as f64;
            assert!(
                (found - share).abs() <= 4.0 * (share * (1.0 - share) / DRAWS as f64).sqrt(),
                "{law} from {from}: {found}"
            );
        }
    }
    let huge =
        Distribution::from(Law::exponential(1e12).unwrap()).grid(2, 2, &mut Random::new(1), &Never);
    assert!(huge.unwrap_err().to_string().contains("out of range"));
    assert!(
        [
            Law::geometric(1.0),
            Law::exponential(0.0),
            Law::normal(f64::NAN, 1.0),
            Law::normal(0.0, -1.0)
        ]
        .iter()
        .all(Result::is_err)
    );
}

/// A large grid is drawn two cells at a time, and a small one is not.
#[test]
fn a_large_grid_has_the_cells_of_small_ones_in_a_row() {
    for span in [1, 2, 13, 64, 65] {
        let choices: Vec<_> = (0..span).map(|n| Cell::new(n * n - 7).unwrap()).collect();
        for cells in [Distribution::range(-9..=span - 10), Distribution::choice(&choices)] {
            let cells = cells.unwrap();
            let mut whole = Random::new(3);
            let mut pieces = Random::new(3);
            let large = cells.grid(1, 40_005, &mut whole, &Never).unwrap();
            for wanted in large.cells().chunks(8) {
                let small = cells.grid(1, wanted.len(), &mut pieces, &Never).unwrap();
                assert_eq!(small.cells(), wanted, "{span}");
            }
            assert_eq!(whole, pieces);
        }
    }
}
