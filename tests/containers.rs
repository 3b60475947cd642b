//! Dicts, sets, queues and heaps.

use crate::harness::{Folder, eval};

#[track_caller]
fn gives(code: &str, value: &str) {
    assert_eq!(eval(code), value, "{code}");
}

#[track_caller]
fn fails(code: &str, message: &str) {
    Folder::new().run(&["--seed", "1", "-e", code]).ends(1, message);
}

#[test]
fn a_container_is_shared_until_it_is_copied() {
    gives(
        "fn mark(s) { s.add([0, 1]); } let s = set(); let same = s; mark(s); mark(s);
         let own = copy(s); own.add(3); [same, own]",
        "[set([[0, 1]]), set([[0, 1], 3])]",
    );
    gives(
        "let d = dict(#{a: [1], q: queue()}); let e = copy(d); e[\"a\"].push(2); \
         e[\"q\"].push(3); d",
        r#"dict([["a", [1]], ["q", queue()]])"#,
    );
    gives("const SEEN = set(); fn mark() { global::SEEN.add(1); } mark(); SEEN.len()", "1");
}

#[test]
fn equal_plain_values_are_one_key() {
    gives(
        r#"set([1, 1.0, 'R', "R", "1", [1, 2], [1.0, 2], grid([[1, 2]])[0], #{a: 1}, #{a: 1}, (), true]).len()"#,
        "7",
    );
    gives(r#"set([["a", "b"], ["ab"], [["a"], "b"], ["a", ["b"]], []]).len()"#, "5");
    fails("set([set()])", "must be a plain value");
    fails("let d = dict(); d[|| 1] = 1;", "must be a plain value");
}

#[test]
fn keys_and_members_keep_the_order_of_insertion() {
    gives(
        "let d = dict(); for k in [3, 1, 2] { d[k] = -k; } d[3] = 0; d.remove(1); d[1] = 9;
         let seen = []; for k in d { seen.push(k); } [seen, d.keys(), d.values(), to_array(d)]",
        "[[3, 2, 1], [3, 2, 1], [0, -2, 9], [3, 2, 1]]",
    );
    gives("let s = set([3, 1, 2]); s.add(3); s.remove(1); to_array(s)", "[3, 2]");
}

#[test]
fn a_missing_key_is_an_error_however_it_is_used() {
    for code in ["d[1]", "d[1] -= 5", "d[1] += \"x\"", "d[1].push(2)", "d[1][0] = 2", "d.remove(1)"]
    {
        fails(&format!("let d = dict(#{{a: 1}}); {code}"), "this dict has no key 1");
    }
    gives(
        "let d = dict(); try { d[1] } catch { d[1] = 5; } [d[1], d.get(2, 0), d.get(1, 0)]",
        "[5, 0, 5]",
    );
    fails("set().remove(1)", "no member 1");
}

#[test]
fn a_default_is_stored_only_when_it_is_changed() {
    gives(
        "let d = dict_with_default(0); d[1]; d[2].abs(); d[3].to_string().len(); d[4] += 0; d[5] \
         = 0; d[6] -= 2; d",
        "dict_with_default(0, [[4, 0], [5, 0], [6, -2]])",
    );
    gives(
        "let d = dict_with_default([]); d[1].len(); 7 in d[2]; d[3].push(1); d[4] += [2]; \
         d[3].push(5); d",
        "dict_with_default([], [[3, [1, 5]], [4, [2]]])",
    );
    gives(
        "let d = dict_with_default(set()); d[1].add(7); d[2].add(8); d[3].len(); d.values()",
        "[set([7]), set([8])]",
    );
    gives(
        "let d = dict_with_default(dict_with_default(0)); d[1][2] += 3; d[1][2] += 1; d[5][6]; \
         [d[1][2], d.len()]",
        "[4, 1]",
    );
}

#[test]
fn a_value_that_is_read_from_a_dict_is_a_copy() {
    gives(
        "let d = dict([[1, [0]]]); let a = d[1]; a.push(1); d[2] = d[1]; d[2].push(2);
         fn f(a) { a.push(3); a } f(d[1]); d[1].to_array().len(); d.values()",
        "[[0], [0, 2]]",
    );
    gives(
        "let d = dict([[1, grid(1, 2)], [2, #{hp: 3}]]); d[1][0][1] = 5; d[2].hp -= 1; \
         [d[1][0][1], d[2].hp]",
        "[5, 2]",
    );
}

/// If each step copied the value or moved the other items, these would take many minutes.
#[test]
fn no_operation_takes_linear_time() {
    for code in [
        "let d = dict_with_default([]); for i in 0..100000 { d[0].push(i); d[0][i]; } d[0].len()",
        "let s = set(0..100000); let n = 0; for i in 0..100000 { s.remove(i); n += 1; } n",
        "let a = to_array(0..100000); let d = dict([[0, a]]);
         sum(sweep(#{i: 0..100000}, |t| d[0][t.i] - t.i + 1).column(\"value\"))",
    ] {
        gives(code, "100000");
    }
}

#[test]
fn a_queue_works_at_both_ends() {
    gives(
        "let q = queue([1, 2]); q.push(3); q.push_front(0); [q.shift(), q.pop(), to_array(q), \
         q.len, q.is_empty()]",
        "[0, 3, [1, 2], 2, false]",
    );
    for code in ["queue().pop()", "queue().shift()", "heap().pop()", "heap().peek()"] {
        fails(code, "is empty");
    }
}

#[test]
fn a_heap_gives_its_items_in_the_order_of_sort() {
    gives(
        "seed(1); let h = heap(); let model = []; let is_right = true;
         for round in 0..2000 {
             if model.is_empty() || random() < 0.6 {
                 let item = [random(0..20), random()]; h.push(item); model.push(item);
             } else {
                 model.sort(); is_right &= h.peek() == model[0] && h.pop() == model.shift();
             }
         }
         model.sort(); is_right && to_array(h) == model && model.len() > 100",
        "true",
    );
    gives("let h = heap([[1, #{a: 1}], [0, #{a: 2}], [1, #{a: 3}]]); h.pop()[1].a", "2");
}

#[test]
fn an_item_without_an_order_leaves_the_heap_as_it_was() {
    gives(
        "let h = heap([2, 1, 3]); try { h.push(\"a\"); } catch { print(\"no\"); } h",
        "no\nheap([1, 2, 3])",
    );
    for item in ["#{cost: 1}", "0.0 / 0.0", "[(), 1]"] {
        fails(&format!("heap([{item}, [1, 1]])"), "cannot be compared");
    }
}

#[test]
fn containers_are_equal_if_their_contents_are() {
    gives(
        "[set([1, 2]) == set([2, 1.0]), dict([[1, [2]], [3, 4]]) == dict([[3, 4], [1, [2]]]),
          heap([2, 1]) == heap([1, 2]), [queue([1])] == [queue([1])]]",
        "[true, true, true, true]",
    );
    gives(
        "[queue([1, 2]) == queue([2, 1]), set([1]) == [1], set([1]) == queue([1]), dict([[1, 2]]) \
         == dict([[1, 3]])]",
        "[false, false, false, false]",
    );
}

#[test]
fn a_container_that_holds_itself_is_printed_compared_and_copied() {
    let ring = "fn ring(n) { let q = queue([n]); q.push(q); q.push([q]); q }";
    gives(&format!("{ring} ring(1)"), "queue([1, <Queue 3 items>, [<Queue 3 items>]])");
    gives(
        &format!("{ring} [ring(1) == ring(1), ring(1) == ring(2), copy(ring(1)) == ring(1)]"),
        "[true, false, true]",
    );
    fails(&format!("{ring} to_json(ring(1))"), "nested more than 100 deep");
    let clique = "let all = to_array(0..30).map(|i| dict());
        for a in all { for (b, i) in all { a[i] = b; } }";
    gives(
        &format!("{clique} [all[0] == all[1], all[0].to_string().len() < 100000]"),
        "[true, true]",
    );
}

#[test]
fn a_loop_does_not_miss_items_that_are_added() {
    fails("let q = queue([1]); for x in q { q.push(2); }", "has grown during a loop");
    gives(
        "let d = dict(#{a: 1, b: 2}); for k in d { d[k] += 1; if k == \"a\" { d.remove(k); } } d",
        r#"dict([["b", 3]])"#,
    );
}

#[test]
fn containers_are_saved_as_json() {
    gives(
        r#"to_json([dict([["b", set([1])], ['a', 2]]), dict([[[0, 1], 2]]), heap([2, 1]), queue()])"#,
        r#"[{"b":[1],"a":2},[[[0,1],2]],[1,2],[]]"#,
    );
}

#[test]
fn a_trial_reads_a_container_from_outside_and_changes_only_its_own() {
    let outside = "let d = dict_with_default([], [[0, [1, 2]], [1, 5], [2, set([3])]]); const Q = \
         queue([1]);";
    gives(
        &format!(
            "{outside} sum(sweep(#{{n: 0..50}}, |t| {{
                 let own = copy(d); own[0].push(t.n);
                 own[0].len() + d[0].len() + d[1].abs() + d[2].len() + d[9].len() + global::Q.len()
             }}).column(\"value\"))"
        ),
        "600",
    );
    for change in
        ["d[7] = 1", "d[1] += 1", "d[0].push(1)", "d[9].push(1)", "d[2].add(1)", "global::Q.pop()"]
    {
        fails(&format!("{outside} sweep(#{{}}, |t| {{ {change}; 1 }})"), "a trial cannot change");
    }
    gives(&format!("{outside} sweep(#{{}}, |t| d.len()); d[0].push(3); d[0]"), "[1, 2, 3]");
}

#[test]
fn a_containers_contents_count_for_a_journal() {
    let module =
        "const COSTS = dict(); fn put(n) { global::COSTS[0] = n; } fn cost() { global::COSTS[0] }";
    let folder = Folder::with(&[("m.rhai", module)]);
    let options = r#"#{name: "s", journal: "kept"}"#;
    for (setup, trial) in [
        ("let d = dict([[0, N]]); d[1] = d;", "d[0]"),
        ("const D = [queue([N])];", "to_array(global::D[0])[0]"),
        ("import \"m\" as m; m::put(N);", "m::cost()"),
    ] {
        for (n, is_computed) in [("1", true), ("2", true), ("1", false)] {
            let setup = setup.replace('N', n);
            let code =
                format!("{setup} sweep(#{{}}, {options}, |t| {{ debug(0); {trial} }})[0].value");
            let run = folder.run(&["--seed", "1", "-e", &code]);
            assert_eq!(run.err.contains("note: 0"), is_computed, "{code}\n{run:?}");
            assert_eq!(run.success().trim(), n, "{code}");
        }
    }
}
