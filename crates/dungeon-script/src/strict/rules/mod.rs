//! One file for each rule. Each opens by stating its rule.

pub(super) mod captured_receivers;
pub(super) mod comparisons;
pub(super) mod copies;
pub(super) mod dict_loops;
pub(super) mod empty_blocks;
pub(super) mod eval;
pub(super) mod first_arguments;
pub(super) mod floor_division;
pub(super) mod grouping;
pub(super) mod loop_closures;
pub(super) mod membership;
pub(super) mod misleading_names;
pub(super) mod missing_keys;
pub(super) mod own_functions;
pub(super) mod range_ends;
pub(super) mod slice_ends;
pub(super) mod switch_cases;
pub(super) mod trials;
pub(super) mod unit_results;
