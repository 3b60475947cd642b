//! Seeded randomness. A seed's numbers and grids are promised for good, so all sampling is done
//! here, on a generator whose stream is fixed, and tests pin the results.

mod alias;
mod distribution;
mod law;
mod stream;
mod ziggurat;

pub use distribution::{Distribution, RandomError};
pub use law::Law;
pub use stream::Random;
