//! Making containers, and their methods.
//!
//! The methods are all `pure`, which lets Rhai call them on a constant: the handle does not change.

use rhai::plugin::*;
use rhai::{Array, Map};

use super::copying::deep_copy;
use super::{Dict, Heap, Queue, Set};
use crate::values::{Outcome, convert, poll};

/// The items that a container starts with. A string gives its characters.
fn items_of(items: &Dynamic) -> Outcome<Array> {
    match items.as_immutable_string_ref() {
        Ok(text) => Ok(text.chars().map(Into::into).collect()),
        Err(_) => convert::to_array(items),
    }
}

/// Adds the entries of a map or of another dict, or an array of `[key, value]` pairs.
fn filled(dict: Dict, entries: &Dynamic) -> Outcome<Dict> {
    const WANTED: &str = "a map, or an array of [key, value] pairs";
    if let Ok(map) = entries.as_map_ref() {
        for (key, value) in map.iter() {
            dict.insert(key.as_str().into(), value.clone())?;
        }
    } else if let Some(other) = entries.read_lock::<Dict>() {
        for (key, value) in convert::items(entries)?.into_iter().zip(other.values()) {
            dict.insert(key, value)?;
        }
    } else {
        for pair in convert::items(entries).map_err(|_| convert::mismatch(WANTED, entries))? {
            let items = convert::items(&pair).ok().and_then(|items| items.try_into().ok());
            let [key, value] = items.ok_or_else(|| convert::mismatch(WANTED, &pair))?;
            dict.insert(key, value)?;
        }
    }
    Ok(dict)
}

#[export_module]
pub(crate) mod functions {
    /// A dictionary, empty or with the entries of a map or an array of `[key, value]` pairs. A key
    /// is any plain value. Use `d[key]` and `key in d`; reading a missing key is an error. `for`
    /// visits the keys in the order of insertion.
    ///
    /// Like a set, a queue and a heap, it is shared: a function that is passed one changes the
    /// caller's. All four have `len`, `is_empty`, `to_array`, `copy` and `==`.
    ///
    /// ```text
    /// >> let cost = dict();
    /// >> cost[[0, 1]] = 5;
    /// >> cost[[0, 1]] += 2;
    /// >> cost
    /// dict([[[0, 1], 7]])
    /// ```
    pub fn dict() -> Dict {
        Dict::with_default(None)
    }

    #[rhai_fn(name = "dict", return_raw)]
    pub fn dict_of(entries: Dynamic) -> Outcome<Dict> {
        filled(dict(), &entries)
    }

    /// A dict in which a missing key gives a copy of `value`. The key is added when it is changed,
    /// and not when it is only read.
    ///
    /// ```text
    /// >> let counts = dict_with_default(0);
    /// >> for step in "RRD" { counts[step] += 1; }
    /// >> [counts["R"], counts["U"], counts.len()]
    /// [2, 0, 2]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn dict_with_default(value: Dynamic) -> Outcome<Dict> {
        Ok(Dict::with_default(Some(deep_copy(&value)?)))
    }

    #[rhai_fn(name = "dict_with_default", return_raw)]
    pub fn dict_with_default_of(value: Dynamic, entries: Dynamic) -> Outcome<Dict> {
        filled(dict_with_default(value)?, &entries)
    }

    /// A dict's or a map's value for `key`, or `fallback` if it has none.
    ///
    /// ```text
    /// >> dict(#{a: 1}).get("b", 0)
    /// 0
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn get(dict: &mut Dict, key: Dynamic, fallback: Dynamic) -> Outcome<Dynamic> {
        Ok(dict.stored(&key)?.map_or(fallback, Dynamic::flatten))
    }

    #[rhai_fn(name = "get", pure)]
    pub fn get_from_map(map: &mut Map, key: &str, fallback: Dynamic) -> Dynamic {
        map.get(key).map_or(fallback, Dynamic::flatten_clone)
    }

    /// The keys of a dict, in the order of insertion. A map has `keys` too.
    ///
    /// ```text
    /// >> dict([[2, "b"], [1, "a"]]).keys()
    /// [2, 1]
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn keys(dict: &mut Dict) -> Outcome<Array> {
        convert::items(&Dynamic::from(dict.clone()))
    }

    /// The values of a dict, in the order of its keys. A map has `values` too.
    ///
    /// ```text
    /// >> dict([[2, "b"], [1, "a"]]).values()
    /// ["b", "a"]
    /// ```
    #[rhai_fn(pure)]
    pub fn values(dict: &mut Dict) -> Array {
        dict.values()
    }

    /// Takes a key out of a dict and returns its value, or takes a member out of a set. One that is
    /// not there is an error. An array's `remove` takes an index, and not an item.
    ///
    /// ```text
    /// >> dict(#{a: 1}).remove("a")
    /// 1
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn remove(dict: &mut Dict, key: Dynamic) -> Outcome<Dynamic> {
        dict.remove(&key)
    }

    #[rhai_fn(name = "remove", return_raw, pure)]
    pub fn remove_member(set: &mut Set, member: Dynamic) -> Outcome<()> {
        set.remove(&member)
    }

    /// A set of plain values, empty or with the given items. Use `add`, `remove` and `x in s`.
    /// `for` visits the members in the order of insertion. It is shared, as a `dict` is.
    ///
    /// ```text
    /// >> let seen = set([[0, 0], [0, 1], [0, 0]]);
    /// >> [seen.len(), [0, 1] in seen]
    /// [2, true]
    /// ```
    pub fn set() -> Set {
        Set::new(Default::default())
    }

    #[rhai_fn(name = "set", return_raw)]
    pub fn set_of(items: Dynamic) -> Outcome<Set> {
        let set = set();
        for item in items_of(&items)? {
            poll()?;
            set.add(item)?;
        }
        Ok(set)
    }

    /// Adds a member to a set, unless it is there already. `1` and `1.0` are one member, and so are
    /// `'R'` and `"R"`.
    ///
    /// ```text
    /// >> let s = set([1]);
    /// >> s.add(1.0);
    /// >> s.add("a");
    /// >> s
    /// set([1, "a"])
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn add(set: &mut Set, member: Dynamic) -> Outcome<()> {
        set.add(member)
    }

    /// A double-ended queue, empty or with the given items. `push` and `pop` work at the back, and
    /// `push_front` and `shift` at the front, all in constant time. It is shared, as a `dict` is.
    ///
    /// ```text
    /// >> let q = queue([1, 2]);
    /// >> q.push(3);
    /// >> [q.shift(), q.len()]
    /// [1, 2]
    /// ```
    pub fn queue() -> Queue {
        Queue::of(Array::new())
    }

    #[rhai_fn(name = "queue", return_raw)]
    pub fn queue_of(items: Dynamic) -> Outcome<Queue> {
        items_of(&items).map(Queue::of)
    }

    /// Adds an item to the back of a queue, or to a heap. An array has `push` too.
    ///
    /// ```text
    /// >> let h = heap([5]);
    /// >> h.push(2);
    /// >> h
    /// heap([2, 5])
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn push(queue: &mut Queue, item: Dynamic) -> Outcome<()> {
        queue.push_back(item)
    }

    #[rhai_fn(name = "push", return_raw, pure)]
    pub fn push_on_heap(heap: &mut Heap, item: Dynamic) -> Outcome<()> {
        heap.push(item)
    }

    /// Adds an item to the front of a queue.
    ///
    /// ```text
    /// >> let q = queue([1]);
    /// >> q.push_front(0);
    /// >> q
    /// queue([0, 1])
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn push_front(queue: &mut Queue, item: Dynamic) -> Outcome<()> {
        queue.push_front(item)
    }

    /// Takes out the last item of a queue, or the least of a heap. On an empty one it is an error.
    /// An array has `pop` too.
    ///
    /// ```text
    /// >> [queue([3, 1, 2]).pop(), heap([3, 1, 2]).pop()]
    /// [2, 1]
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn pop(queue: &mut Queue) -> Outcome<Dynamic> {
        queue.pop_back()
    }

    #[rhai_fn(name = "pop", return_raw, pure)]
    pub fn pop_least(heap: &mut Heap) -> Outcome<Dynamic> {
        heap.pop()
    }

    /// Takes out the first item of a queue. On an empty one it is an error. An array has `shift`
    /// too, but there it moves all the other items.
    ///
    /// ```text
    /// >> queue([3, 1, 2]).shift()
    /// 3
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn shift(queue: &mut Queue) -> Outcome<Dynamic> {
        queue.pop_front()
    }

    /// A priority queue, empty or with the given items. `push` adds an item, and `pop` and `peek`
    /// give the least. Items are ordered as by `sort`, so push `[cost, state]`. If the state is a
    /// map, equal costs come out in no particular order. It is shared, as a `dict` is.
    ///
    /// ```text
    /// >> let open = heap([[4, "far"], [1, "near"]]);
    /// >> open.pop()
    /// [1, "near"]
    /// ```
    pub fn heap() -> Heap {
        Heap::new(Default::default())
    }

    #[rhai_fn(name = "heap", return_raw)]
    pub fn heap_of(items: Dynamic) -> Outcome<Heap> {
        let heap = heap();
        for item in items_of(&items)? {
            poll()?;
            heap.push(item)?;
        }
        Ok(heap)
    }

    /// The least item of a heap, which stays in it.
    ///
    /// ```text
    /// >> heap([3, 1, 2]).peek()
    /// 1
    /// ```
    #[rhai_fn(return_raw, pure)]
    pub fn peek(heap: &mut Heap) -> Outcome<Dynamic> {
        heap.peek()
    }

    /// A copy of a value that shares no dict, set, queue or heap with it, at any depth.
    ///
    /// ```text
    /// >> let a = set([1]);
    /// >> let b = copy(a);
    /// >> b.add(2);
    /// >> [a, b]
    /// [set([1]), set([1, 2])]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn copy(value: Dynamic) -> Outcome<Dynamic> {
        deep_copy(&value)
    }
}
