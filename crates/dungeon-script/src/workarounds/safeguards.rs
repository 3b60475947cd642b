//! Some of Rhai's own functions can panic, hang, or allocate past every limit. These stand in.

use std::time::{Duration, Instant};

use rhai::plugin::*;
use rhai::{Array, Blob, FLOAT, FnPtr, INT, Map};

use crate::values::{self, Outcome, make_room, poll};

/// How many items bring `length` up to `wanted`, once there is room for them.
fn shortfall<T>(length: usize, wanted: INT) -> Outcome<usize> {
    let missing = usize::try_from(wanted).unwrap_or(0).saturating_sub(length);
    make_room::<T>(missing)?;
    Ok(missing)
}

#[export_module]
pub(crate) mod functions {
    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_array(array: &mut Array, length: INT, item: Dynamic) -> Outcome<()> {
        // Each copy of the item may be large, so the limit is read as they are made.
        for _ in 0..shortfall::<Dynamic>(array.len(), length)? {
            poll()?;
            array.push(item.clone());
        }
        Ok(())
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_text(text: &mut ImmutableString, length: INT, padding: &str) -> Outcome<()> {
        let missing = shortfall::<u8>(text.chars().count(), length)?;
        text.make_mut().extend(padding.chars().cycle().take(missing));
        Ok(())
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_text_with_char(
        text: &mut ImmutableString,
        length: INT,
        padding: char,
    ) -> Outcome<()> {
        pad_text(text, length, &padding.to_string())
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_blob(bytes: &mut Blob, length: INT, byte: INT) -> Outcome<()> {
        bytes.resize(bytes.len() + shortfall::<u8>(bytes.len(), length)?, byte as u8);
        Ok(())
    }

    #[rhai_fn(return_raw)]
    pub fn blob(length: INT) -> Outcome<Blob> {
        blob_of(length, 0)
    }

    #[rhai_fn(name = "blob", return_raw)]
    pub fn blob_of(length: INT, byte: INT) -> Outcome<Blob> {
        Ok(vec![byte as u8; shortfall::<u8>(0, length)?])
    }

    #[rhai_fn(return_raw)]
    pub fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Outcome<()> {
        make_room::<u8>(text.matches(old).count().saturating_mul(new.len()))?;
        *text = text.replace(old, new).into();
        Ok(())
    }

    #[rhai_fn(name = "replace", return_raw)]
    pub fn replace_char(text: &mut ImmutableString, old: char, new: &str) -> Outcome<()> {
        replace(text, &old.to_string(), new)
    }

    #[rhai_fn(return_raw)]
    pub fn sleep(seconds: FLOAT) -> Outcome<()> {
        let began = Instant::now();
        while let left @ f64::MIN_POSITIVE.. = seconds - began.elapsed().as_secs_f64() {
            poll()?;
            std::thread::sleep(Duration::from_secs_f64(left.min(0.02)));
        }
        Ok(())
    }

    #[rhai_fn(name = "sleep", return_raw)]
    pub fn sleep_whole(seconds: INT) -> Outcome<()> {
        sleep(seconds as FLOAT)
    }

    // This may only read, but Rhai refuses it a constant, such as what a trial has captured.

    #[rhai_fn(return_raw, pure)]
    pub fn for_each(context: NativeCallContext, array: &mut Array, visit: FnPtr) -> Outcome<()> {
        array.iter_mut().zip(0..).try_for_each(|(item, index): (_, INT)| {
            visit
                .call_raw_with_extra_args(
                    "for_each",
                    &context,
                    Some(item),
                    [],
                    [index.into()],
                    None,
                )
                .map(drop)
        })
    }

    // Rhai's forms for one exact type would win over ours for any value.

    #[rhai_fn(name = "to_json", return_raw, pure)]
    pub fn map_to_json(map: &mut Map) -> Outcome<String> {
        values::to_json(&map.clone().into())
    }

    #[rhai_fn(name = "print", name = "to_string", name = "debug", name = "to_debug", return_raw)]
    pub fn array_to_text(array: Array) -> Outcome<String> {
        values::text(&array.into())
    }

    #[rhai_fn(name = "print", name = "to_string", name = "debug", name = "to_debug", return_raw)]
    pub fn map_to_text(map: Map) -> Outcome<String> {
        values::text(&map.into())
    }
}
