//! Seeded randomness. A seed's numbers and grids are promised for good, so all sampling is done
//! here, on a generator whose stream is fixed, and tests pin the results.

mod alias;
mod distribution;
mod stream;

pub use distribution::{Distribution, RandomError};
pub use stream::Random;
