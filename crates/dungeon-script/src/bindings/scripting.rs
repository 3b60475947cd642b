//! Arguments, assertions and leaving.

use rhai::INT;
use rhai::plugin::*;

use super::values::{equal, short_literal, source_literal, text};
use super::{Outcome, convert, fail, stopped};
use crate::runtime::{Stop, lock, runtime};

/// Reads an argument as a value of the same type as `like`.
fn parse_argument(text: &str, like: &Dynamic) -> Result<Dynamic, &'static str> {
    let number = text.trim().replace('_', "");
    let float = || number.parse::<f64>().ok().filter(|float| float.is_finite()).map(Dynamic::from);
    if like.is_int() {
        number
            .parse::<INT>()
            .ok()
            .or_else(|| convert::whole(&float()?))
            .map(Into::into)
            .ok_or("a whole number")
    } else if like.is_float() {
        float().ok_or("a number")
    } else if like.is_bool() {
        text.trim().to_lowercase().parse::<bool>().map(Into::into).map_err(|_| "true or false")
    } else if let Ok(items) = like.as_array_ref() {
        let like = items.first().cloned().unwrap_or_default();
        let inner = text.trim().trim_start_matches('[').trim_end_matches(']');
        let items = inner.split(',').filter(|item| !item.trim().is_empty());
        let items: Result<rhai::Array, _> =
            items.map(|item| parse_argument(item.trim().trim_matches('"'), &like)).collect();
        items.map(Into::into).map_err(|_| "a list like the default, with commas between its items")
    } else if convert::range(like).is_some() {
        let wanted = "a range such as -9..=9";
        let (first, rest) = number.split_once("..").ok_or(wanted)?;
        let (first, last): (INT, INT) =
            first.parse().ok().zip(rest.trim_start_matches('=').parse().ok()).ok_or(wanted)?;
        Ok(if rest.starts_with('=') {
            Dynamic::from(first..=last)
        } else {
            Dynamic::from(first..last)
        })
    } else {
        Ok(text.into())
    }
}

#[export_module]
pub(super) mod functions {
    /// The script's `name=value` argument, or `default` if it was not given. It is read as the
    /// default's type: a number, a bool, text, a range, or an array written `1,2,3`. An argument
    /// that is given and never read is reported.
    ///
    /// ```text
    /// >> arg("size", 8)
    /// 8
    /// ```
    #[rhai_fn(return_raw)]
    pub fn arg(name: &str, default: Dynamic) -> Outcome<Dynamic> {
        let Some(text) = lock(&runtime().host.arguments).read(name) else { return Ok(default) };
        let value = parse_argument(&text, &default).map_err(|wanted| {
            fail(format!("the argument `{name}` must be {wanted}, not `{text}`"))
        })?;
        if let Some(literal) = source_literal(&value) {
            lock(&runtime().host.arguments).was_read_as(name, literal);
        }
        Ok(value)
    }

    /// Fails unless `ok` is true.
    ///
    /// ```text
    /// >> try { assert(min_health([[-5]]) < 6, "too hard") } catch (error) { print(error) }
    /// assertion failed: too hard
    /// ```
    #[rhai_fn(return_raw)]
    pub fn assert(ok: bool) -> Outcome<()> {
        if ok { Ok(()) } else { Err(fail("assertion failed")) }
    }

    #[rhai_fn(name = "assert", return_raw)]
    pub fn assert_with(ok: bool, message: Dynamic) -> Outcome<()> {
        if ok { Ok(()) } else { Err(fail(format!("assertion failed: {}", text(&message)?))) }
    }

    /// Fails unless `a` equals `b`, and shows both.
    ///
    /// ```text
    /// >> try { assert_eq(min_health([[-5]]), 5) } catch (error) { print(error) }
    /// assertion failed: 6 is not 5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn assert_eq(a: Dynamic, b: Dynamic) -> Outcome<()> {
        if equal(&a, &b)? {
            return Ok(());
        }
        Err(fail(format!("assertion failed: {} is not {}", short_literal(&a), short_literal(&b))))
    }

    /// Ends the script, and the program, with a status from 0 to 255.
    ///
    /// ```text
    /// >> if min_health([[-5]]) != 6 { exit(1) }
    /// ```
    #[rhai_fn(return_raw)]
    pub fn exit(status: Dynamic) -> Outcome<()> {
        let code = status.as_int().ok().and_then(|status| status.try_into().ok());
        runtime().guard().stop(Stop::Exit(
            code.ok_or_else(|| convert::mismatch("a status from 0 to 255", &status))?,
        ));
        Err(stopped())
    }

    #[rhai_fn(name = "exit", return_raw)]
    pub fn exit_well() -> Outcome<()> {
        exit(Dynamic::ZERO)
    }
}
