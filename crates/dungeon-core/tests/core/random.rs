//! A seed's numbers and grids must never change. The values here come from a separate
//! implementation, in Python, of SplitMix64, xoshiro256++ and the sampling.

use dungeon_core::{Cell, Distribution, Never, Random, RandomError};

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
