//! Some of Rhai's functions, such as `map`, can take the name of a script's function as a string
//! and call it. Rhai does not say which ones do.
//!
//! So every one is assumed to, unless it is listed here as safe. A name that is missing from the
//! list costs a recomputation, and never a stale row.

use std::collections::HashSet;
use std::sync::LazyLock;

use rhai::Engine;

use crate::syntax::Token;

const CALLS_NONE: &str = "\
    E PI abs acos acosh append as_string asin asinh atan atanh bits blob bytes call ceiling chars \
    chop clear contains cos cosh crop curry debug elapsed end ends_with exit exp extract fill_with \
    find find_map floor for_each fraction get get_bit get_bits hypot insert int is_anonymous \
    is_empty is_even is_exclusive is_finite is_inclusive is_infinite is_nan is_odd is_shared \
    is_zero keys len ln log make_lower make_upper max min mixin name order order_by order_desc pad \
    parse_float parse_int parse_json pop print push range remove replace reverse round set set_bit \
    set_bits set_tag shift sign sin sinh sleep sort_by sort_desc splice split split_rev sqrt start \
    starts_with sub_string tag take tan tanh timestamp to_array to_binary to_blob to_chars \
    to_debug to_degrees to_float to_hex to_int to_json to_lower to_octal to_radians to_string \
    to_upper trim truncate type_of values zip";

/// Whether Rhai's library has a function of this name. Rhai may call a script's namesake unasked,
/// as it does `contains` for `in`.
pub(super) fn is_in_rhai_library(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let name = |known: rhai::FuncInfo| Some(known.metadata.name.to_string());
        Engine::new().collect_fn_metadata(None, name, true).into_iter().collect()
    });
    NAMES.contains(name)
}

/// Whether a function of this name may call one whose name it is given.
pub(super) fn may_take_a_name(name: &str) -> bool {
    // Such as `eval` and `Fn`, which are in no library. `if (…)` is no call.
    let is_reserved = rhai::is_valid_identifier(name)
        && !rhai::is_valid_function_name(name)
        && rhai::Token::lookup_symbol_from_syntax(name).is_none();
    (is_reserved || is_in_rhai_library(name)) && CALLS_NONE.split(' ').all(|known| known != name)
}

/// Whether the token `at` begins a call that could end up calling any function.
pub(super) fn may_call_any(tokens: &[Token], at: usize) -> bool {
    let [name, open, rest @ ..] = &tokens[at..] else { return false };
    if !["(", "!"].contains(&open.text) || !may_take_a_name(name.text) {
        return false;
    }
    // A name would come right after the value that is worked on. If a closure does, or nothing,
    // there is none.
    let is_method = tokens[..at].last().is_some_and(|before| before.text.ends_with('.'));
    let mut arguments = rest.iter().take_while(|token| token.depth > open.depth);
    if !is_method
        && arguments.find(|token| token.text == "," && token.depth == open.depth + 1).is_none()
    {
        return true;
    }
    !is_in_rhai_library(name.text)
        || open.text == "!"
        || arguments.next().is_some_and(|first| !["|", "||"].contains(&first.text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_listed_calls_no_function_by_its_name() {
        let engine = Engine::new();
        let calls_it = |name: &str| {
            let forms = [
                "(\"f\")",
                "([1], \"f\")",
                "([1, 2], \"f\", 0)",
                "(#{a: 1}, \"f\")",
                "(\"a\", \"f\")",
            ];
            let functions = "fn f() { throw 77 } fn f(a) { throw 77 } fn f(a, b) { throw 77 }";
            forms.iter().any(|form| {
                engine
                    .run(&format!("{functions} {name}{form}"))
                    .is_err_and(|error| error.to_string().contains("77"))
            })
        };
        assert!(["map", "index_of", "reduce"].into_iter().all(calls_it));
        let quiet = CALLS_NONE.split(' ').filter(|name| !["print", "debug"].contains(name));
        assert_eq!(quiet.filter(|name| calls_it(name)).collect::<Vec<_>>(), [""; 0]);
    }
}
