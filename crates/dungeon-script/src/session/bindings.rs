//! Arguments, assertions and leaving.

use rhai::plugin::*;
use rhai::{Array, Dynamic, FLOAT, INT};

use crate::host::inputs::Input;
use crate::host::limits::Stop;
use crate::host::lock;
use crate::values::{
    OrFail, Outcome, convert, equal, fail, printed, register_variadic, runtime, short_literal,
    source_literal, stopped, text,
};

/// Lets `print` take several values, which it separates with spaces. Rhai prints what this returns.
pub(super) fn register_print(module: &mut Module) {
    register_variadic(module, "print", 2, |values| {
        let texts: Vec<String> = values.iter().map(printed).collect::<Outcome<_>>()?;
        Ok(texts.join(" ").into())
    });
}

#[export_module]
pub(crate) mod functions {
    /// Returns the script's `name=value` argument, or `default` if it was not given. The value is
    /// converted to the type of the default: a number, a bool, a string, a range, or an array
    /// written as `1,2,3`. Giving a script an argument that none of its `arg` calls names is an
    /// error.
    ///
    /// ```text
    /// >> arg("size", 8)
    /// 8
    /// ```
    #[rhai_fn(return_raw)]
    pub fn arg(name: &str, default: Dynamic) -> Outcome<Dynamic> {
        runtime().depend_on(Input::Argument(name.to_owned()));
        let Some(text) = lock(&runtime().running).arguments.read(name) else { return Ok(default) };
        let refused =
            |wanted| fail(format!("the argument `{name}` must be {wanted}, not `{text}`"));
        let value = parse(&text, &default).map_err(refused)?;
        if let Some(literal) = source_literal(&value) {
            lock(&runtime().running).arguments.was_read_as(name, literal);
        }
        Ok(value)
    }

    /// Stops the script with an error unless `ok` is true.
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

    /// Stops the script with an error unless `a` equals `b`. The error shows both values.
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

    /// Ends the script and the program. An integer becomes the exit status, with 255 for any that
    /// is outside 0 to 255. Any other value is printed, and the status is 0.
    ///
    /// ```text
    /// >> if min_health([[-5]]) != 6 { exit(1) }
    /// ```
    #[rhai_fn(return_raw)]
    pub fn exit(status: Dynamic) -> Outcome<()> {
        if !status.is_int() && !status.is_unit() {
            runtime().host.print(&printed(&status)?).or_fail()?;
        }
        let code = status.as_int().map_or(0, |status| status.try_into().unwrap_or(u8::MAX));
        runtime().guard().stop(Stop::Exit(code));
        Err(stopped())
    }

    #[rhai_fn(name = "exit", return_raw)]
    pub fn exit_well() -> Outcome<()> {
        exit(Dynamic::ZERO)
    }
}

/// The text of an argument as a value of the same type as `like`, or else what was wanted.
fn parse(text: &str, like: &Dynamic) -> Result<Dynamic, &'static str> {
    let digits = text.trim().replace('_', "");
    if like.is_int() {
        integer(&digits).ok_or("a whole number")
    } else if like.is_float() {
        float(&digits).ok_or("a number")
    } else if like.is_bool() {
        text.trim().to_lowercase().parse::<bool>().map(Into::into).map_err(|_| "true or false")
    } else if let Ok(items) = like.as_array_ref() {
        let like = items.first().cloned().unwrap_or_default();
        list(text, &like).ok_or("a list like the default, with commas between its items")
    } else if convert::range(like).is_some() {
        range(&digits).ok_or("a range such as -9..=9")
    } else {
        Ok(text.into())
    }
}

fn float(text: &str) -> Option<Dynamic> {
    text.parse::<FLOAT>().ok().filter(|float| float.is_finite()).map(Into::into)
}

/// Also one that is written as a float, such as `1e6`.
fn integer(text: &str) -> Option<Dynamic> {
    text.parse::<INT>().ok().or_else(|| convert::whole(&float(text)?)).map(Into::into)
}

fn list(text: &str, like: &Dynamic) -> Option<Dynamic> {
    let inner = text.trim().trim_start_matches('[').trim_end_matches(']');
    let items = inner.split(',').map(str::trim).filter(|item| !item.is_empty());
    let items: Option<Array> = items.map(|item| parse(item.trim_matches('"'), like).ok()).collect();
    items.map(Into::into)
}

fn range(text: &str) -> Option<Dynamic> {
    let (first, end) = text.split_once("..")?;
    let first: INT = first.parse().ok()?;
    Some(match end.strip_prefix('=') {
        Some(last) => Dynamic::from(first..=last.parse().ok()?),
        None => Dynamic::from(first..end.parse().ok()?),
    })
}
