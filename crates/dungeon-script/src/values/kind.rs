//! What every type of the workbench can do in a script.

use std::any::{Any, TypeId};
use std::io::{self, Write};

use dungeon_core::Puzzle;
use rhai::{Array, Dynamic, Module};

use super::Outcome;
use crate::render::Style;

pub(crate) type Getter<T> = fn(&T) -> Outcome<Dynamic>;

/// A type that scripts handle. Adding one takes this and a line in the session's `KINDS`.
pub(crate) trait Kind: Any + Clone + PartialEq + Send + Sync {
    const NAME: &str;
    /// What a script can read from it, but not write.
    const PROPERTIES: &[(&str, Getter<Self>)] = &[];
    /// The methods that Tab offers after a dot, beside the properties.
    const METHODS: &[&str] = &[];
    /// The extensions of the files that it can be saved as.
    const FORMATS: &[&str] = &["json"];

    /// Whether its items stand for it wherever an array is wanted.
    const IS_ARRAY: bool = false;

    /// A copy with a new value for a property, if that one can be written after all.
    fn with(&self, _property: &str, _new: &Dynamic) -> Option<Outcome<Self>> {
        None
    }

    /// Those of the [`Self::FORMATS`] that this one value has.
    fn own_formats(&self) -> &'static [&'static str] {
        Self::FORMATS
    }

    /// What it prints as.
    fn show(&self, style: Style) -> Outcome<String>;

    /// A few words on it, for a list of variables or for a place inside an array.
    fn summary(&self) -> String;

    /// Writes it in one of its [`Self::FORMATS`], or as JSON, which has no line end.
    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()>;

    /// Its items, if it is a kind of list.
    fn items(&self) -> Option<Outcome<Array>> {
        None
    }

    /// The puzzle that it stands for, if any.
    fn stands_for(&self) -> Option<Puzzle> {
        None
    }

    /// Where its contents live, if it is a container, whose copies all share them.
    fn address(&self) -> Option<usize> {
        None
    }

    /// The call that would make it again, if it is a container.
    fn constructor(&self) -> Option<Outcome<Constructor>> {
        None
    }
}

/// A call that makes a container, such as `set([1, 2])` or `dict_with_default(0, [["a", 1]])`.
pub(crate) struct Constructor {
    pub(crate) function: &'static str,
    pub(crate) default: Option<Dynamic>,
    pub(crate) items: Array,
    /// Whether each item is a `[key, value]`.
    pub(crate) has_pairs: bool,
}

impl Constructor {
    pub(crate) fn of_items(function: &'static str, items: Array) -> Self {
        Self { function, default: None, items, has_pairs: false }
    }
}

/// A [`Kind`], for code that does not know its type.
pub(crate) struct AnyKind {
    pub(crate) name: &'static str,
    pub(super) type_id: TypeId,
    /// The name by which some of Rhai's errors call it.
    pub(crate) rust_name: fn() -> &'static str,
    pub(crate) properties: fn() -> Vec<&'static str>,
    pub(crate) methods: &'static [&'static str],
    pub(super) object: fn(&Dynamic) -> Option<Box<dyn Object>>,
    pub(crate) register: fn(&mut Module),
}

/// A value of any [`Kind`].
pub(crate) trait Object {
    fn name(&self) -> &'static str;
    fn formats(&self) -> &'static [&'static str];
    fn show(&self, style: Style) -> Outcome<String>;
    fn summary(&self) -> String;
    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()>;
    fn items(&self) -> Option<Outcome<Array>>;
    fn as_array(&self) -> Option<Outcome<Array>>;
    fn stands_for(&self) -> Option<Puzzle>;
    fn address(&self) -> Option<usize>;
    fn constructor(&self) -> Option<Outcome<Constructor>>;
    /// Whether it equals `other`, if that is of its own kind.
    fn equals(&self, other: &Dynamic) -> Option<bool>;
}

impl<T: Kind> Object for T {
    fn name(&self) -> &'static str {
        T::NAME
    }
    fn formats(&self) -> &'static [&'static str] {
        self.own_formats()
    }
    fn show(&self, style: Style) -> Outcome<String> {
        Kind::show(self, style)
    }
    fn summary(&self) -> String {
        Kind::summary(self)
    }
    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        Kind::write(self, format, out)
    }
    fn items(&self) -> Option<Outcome<Array>> {
        Kind::items(self)
    }

    fn as_array(&self) -> Option<Outcome<Array>> {
        T::IS_ARRAY.then(|| Kind::items(self))?
    }

    fn stands_for(&self) -> Option<Puzzle> {
        Kind::stands_for(self)
    }

    fn address(&self) -> Option<usize> {
        Kind::address(self)
    }

    fn constructor(&self) -> Option<Outcome<Constructor>> {
        Kind::constructor(self)
    }

    fn equals(&self, other: &Dynamic) -> Option<bool> {
        other.read_lock::<T>().map(|other| *self == *other)
    }
}
