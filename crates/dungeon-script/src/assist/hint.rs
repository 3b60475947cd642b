//! The arguments of the function being called.

use super::Vocabulary;
use super::nesting::Nesting;

/// Further forms are left out once a hint is this long.
const LONGEST: usize = 60;

impl Vocabulary {
    /// The forms of the call in which `code` ends, such as `load(path[, rules])`.
    pub fn hint(&self, code: &str) -> Option<String> {
        let call = Nesting::of(code).call()?;
        let function = self.all_functions().find(|function| function.name() == call.name)?;
        let fits = |form: &Vec<&str>| form.len() > call.argument || call.argument == 0;
        let mut forms: Vec<_> = function.forms().filter(fits).collect();
        forms.dedup();

        let calls = merged(forms).into_iter().map(|list| format!("{}({list})", call.name));
        calls.reduce(|hint, next| {
            let longer = format!("{hint} or {next}");
            if longer.len() <= LONGEST { longer } else { hint }
        })
    }
}

/// Lists of parameters. A form that only adds to the one before shows as a part in brackets.
fn merged(forms: Vec<Vec<&str>>) -> Vec<String> {
    let mut lists: Vec<String> = Vec::new();
    let mut previous = Vec::new();
    for form in forms {
        match lists.last_mut().zip(form.strip_prefix(&previous[..])) {
            Some((list, more)) => {
                let comma = if previous.is_empty() { "" } else { ", " };
                *list += &format!("[{comma}{}]", more.join(", "));
            }
            None => lists.push(form.join(", ")),
        }
        previous = form;
    }
    lists
}
