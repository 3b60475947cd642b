//! Arguments, assertions and leaving.

use rhai::plugin::*;

use super::values::{equal, short_literal, source_literal, text};
use super::{Outcome, argument, convert, fail, stopped};
use crate::runtime::{Stop, lock, runtime};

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
        let refused =
            |wanted| fail(format!("the argument `{name}` must be {wanted}, not `{text}`"));
        let value = argument::parse(&text, &default).map_err(refused)?;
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
        let code = code.ok_or_else(|| convert::mismatch("a status from 0 to 255", &status))?;
        runtime().guard().stop(Stop::Exit(code));
        Err(stopped())
    }

    #[rhai_fn(name = "exit", return_raw)]
    pub fn exit_well() -> Outcome<()> {
        exit(Dynamic::ZERO)
    }
}
