//! What the four containers have in common: sharing, looping, comparing, and the rule that a trial
//! of a sweep changes only its own.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use dungeon_core::counted;
use rhai::{Array, Dynamic, FuncRegistration, INT, Module};

use crate::render::Style;
use crate::values::{self, Constructor, Getter, Kind, Outcome, fail, fail_with_help, make_room};

thread_local! {
    /// The number of the trial that this thread is running, or 0 outside any sweep.
    static TRIAL: Cell<u64> = const { Cell::new(0) };

    /// The pairs of containers that the comparison now running has taken to be equal.
    static COMPARED: RefCell<HashSet<(usize, usize)>> = RefCell::default();
}

/// From here on, this thread can change only the containers that it makes.
pub(crate) fn begin_trial() {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    TRIAL.set(NEXT.fetch_add(1, Relaxed));
}

/// The data of one kind of container.
pub(crate) trait Contents: Default + Send + Sync + 'static {
    const NAME: &str;
    /// The methods that Tab offers.
    const METHODS: &[&str];

    fn len(&self) -> usize;

    /// What `for` visits, in order.
    fn items(&self) -> Outcome<Array>;

    /// The call that would make this container again.
    fn constructor(&self) -> Outcome<Constructor>;

    /// Whether the items are equal, in whichever order counts for this kind.
    fn equals(&self, other: &Self) -> Outcome<bool>;

    /// A copy in which each value has been through `copy`.
    fn copied(&self, copy: &mut dyn FnMut(&Dynamic) -> Outcome<Dynamic>) -> Outcome<Self>;
}

pub(crate) struct Handle<T>(Arc<Container<T>>);

struct Container<T> {
    contents: RwLock<T>,
    /// The trial that made it. No other may change it, so at most one thread ever writes.
    owner: u64,
    /// How often an item has been added, by which a loop over the container notices that.
    additions: AtomicUsize,
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Contents> Handle<T> {
    pub(super) fn new(contents: T) -> Self {
        let contents = RwLock::new(contents);
        Self(Arc::new(Container { contents, owner: TRIAL.get(), additions: AtomicUsize::new(0) }))
    }

    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(super) fn read(&self) -> RwLockReadGuard<'_, T> {
        self.0.contents.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_writable(&self) -> bool {
        self.0.owner == TRIAL.get()
    }

    /// Nothing may print or compare a script's value while it holds this, since that value could
    /// be the container itself.
    pub(super) fn write(&self) -> Outcome<RwLockWriteGuard<'_, T>> {
        if !self.is_writable() {
            let name = T::NAME.to_lowercase();
            return Err(fail_with_help(
                format!("a trial cannot change a {name} that comes from outside it"),
                "return the result, and work on the sweep's table\n\
                 for a copy of its own, begin the trial with: let x = copy(x);",
            ));
        }
        Ok(self.0.contents.write().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn count_addition(&self) {
        self.0.additions.store(self.0.additions.load(Relaxed) + 1, Relaxed);
    }

    /// The item that was taken out or looked at, or the error if there was none.
    pub(super) fn require_item(item: Option<Dynamic>) -> Outcome<Dynamic> {
        item.ok_or_else(|| {
            let name = T::NAME.to_lowercase();
            fail_with_help(format!("this {name} is empty"), "test it first with is_empty()")
        })
    }

    fn to_array(&self) -> Outcome<Array> {
        let contents = self.read();
        make_room::<Dynamic>(contents.len())?;
        contents.items()
    }

    /// A loop visits the items that were there when it began. It would miss any that are added, so
    /// adding one is an error.
    fn iterate(self) -> Box<dyn Iterator<Item = Outcome<Dynamic>>> {
        let mut items = match self.to_array() {
            Ok(items) => items.into_iter(),
            Err(error) => return Box::new(std::iter::once(Err(error))),
        };
        let additions = self.0.additions.load(Relaxed);
        Box::new(std::iter::from_fn(move || {
            if self.0.additions.load(Relaxed) == additions {
                return items.next().map(Ok);
            }
            Some(Err(fail_with_help(
                format!("this {} has grown during a loop over it", T::NAME.to_lowercase()),
                "to visit the new items too, take them out in `while !x.is_empty()`\n\
                 to leave them out, loop over to_array(x)",
            )))
        }))
    }

    pub(super) fn register(module: &mut Module) {
        let function = |name| FuncRegistration::new(name).in_global_namespace();
        function("len").set_into_module(module, |this: &mut Self| this.read().len() as INT);
        function("is_empty").set_into_module(module, |this: &mut Self| this.read().len() == 0);
        module.set_iter_result(TypeId::of::<Self>(), |this| this.cast::<Self>().iterate());
    }
}

impl<T: Contents> PartialEq for Handle<T> {
    /// A pair that comes up again during a comparison is taken to be equal, which ends any cycle.
    /// If it is not, its first comparison will say so.
    fn eq(&self, other: &Self) -> bool {
        if self.address() == other.address() {
            return true;
        }
        let is_outermost = COMPARED.with_borrow(HashSet::is_empty);
        if !COMPARED.with_borrow_mut(|pairs| pairs.insert((self.address(), other.address()))) {
            return true;
        }
        let is_equal = self.read().equals(&other.read()).unwrap_or(false);
        if is_outermost {
            COMPARED.with_borrow_mut(HashSet::clear);
        }
        is_equal
    }
}

impl<T: Contents> Kind for Handle<T> {
    const NAME: &str = T::NAME;
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("len", |this| Ok((this.read().len() as INT).into())),
        ("is_empty", |this| Ok((this.read().len() == 0).into())),
    ];
    const METHODS: &[&str] = T::METHODS;
    const IS_ARRAY: bool = true;

    fn show(&self, style: Style) -> Outcome<String> {
        values::as_literal(&Dynamic::from(self.clone()), style)
    }

    fn summary(&self) -> String {
        counted(self.read().len(), "item")
    }

    fn write(&self, _format: &str, out: &mut dyn Write) -> io::Result<()> {
        values::write_json(&Dynamic::from(self.clone()), 0, out)
    }

    fn items(&self) -> Option<Outcome<Array>> {
        Some(self.to_array())
    }

    fn address(&self) -> Option<usize> {
        Some(Handle::address(self))
    }

    fn constructor(&self) -> Option<Outcome<Constructor>> {
        Some(self.read().constructor())
    }
}

/// The bytes by which a dict's key or a set's member is known.
pub(super) fn key_of(value: &Dynamic) -> Outcome<Vec<u8>> {
    values::key(value).map_err(|_| {
        fail(format!(
            "a key or a member must be a plain value, such as 3, \"a\" or [r, c], not {}",
            values::describe(value)
        ))
    })
}

/// Whether two lists have equal items in the same order.
pub(super) fn are_equal<'a>(
    left: impl ExactSizeIterator<Item = &'a Dynamic>,
    right: impl ExactSizeIterator<Item = &'a Dynamic>,
) -> Outcome<bool> {
    if left.len() != right.len() {
        return Ok(false);
    }
    for (left, right) in left.zip(right) {
        if !values::equal(left, right)? {
            return Ok(false);
        }
    }
    Ok(true)
}
