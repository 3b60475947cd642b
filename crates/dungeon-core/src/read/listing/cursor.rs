//! A place in the text, and the small pieces that can be read there.

#[derive(Clone, Copy)]
pub(in crate::read) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

pub(super) fn closer_of(opener: char) -> Option<char> {
    match opener {
        '[' => Some(']'),
        '{' => Some('}'),
        '(' => Some(')'),
        _ => None,
    }
}

/// How much of `text` lies before the `quote` that closes it.
pub(super) fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    text.find(|c| {
        let closes = !escaped && c == quote;
        escaped = !escaped && c == '\\';
        closes
    })
}

fn is_word_start(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

impl<'a> Cursor<'a> {
    /// How far a look ahead may go. It keeps reading linear, whatever the text.
    pub(super) const LOOKAHEAD: usize = 200;

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// The rest of the line, up to the lookahead limit.
    pub(super) fn line_ahead(&self) -> &'a str {
        let near = &self.rest()[..self.rest().floor_char_boundary(Self::LOOKAHEAD)];
        near.lines().next().unwrap_or("")
    }

    /// The line up to here, as far back as the lookahead limit.
    pub(super) fn line_behind(&self) -> &'a str {
        let near = &self.text
            [self.text.ceil_char_boundary(self.at.saturating_sub(Self::LOOKAHEAD))..self.at];
        near.rsplit('\n').next().unwrap_or(near)
    }

    pub(super) fn bump(&mut self) {
        self.at += self.peek().map_or(0, char::len_utf8);
    }

    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    pub(super) fn take_while(&mut self, mut keep: impl FnMut(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !keep(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Skips blanks and comments, and tells whether a line ended among them.
    pub(super) fn skip_blanks(&mut self) -> bool {
        let mut line_ended = false;
        loop {
            line_ended |= self.take_while(char::is_whitespace).contains('\n');
            if self.eat("\\n") {
                line_ended = true;
            } else if self.eat("/*") {
                self.at += self.rest().find("*/").map_or(self.rest().len(), |end| end + 2);
            } else if self.at_comment() {
                self.take_while(|c| c != '\n');
            } else if !self.eat("\\r") {
                return line_ended;
            }
        }
    }

    /// A `#` is a wall if it stands where a cell can end, and opens a Rhai map before `{`.
    pub(super) fn at_comment(&self) -> bool {
        match self.rest().strip_prefix('#') {
            Some(after) => {
                !after.starts_with('{')
                    && !after.trim_start_matches(' ').starts_with([',', ']', '}', ')'])
            }
            None => self.rest().starts_with("//"),
        }
    }

    pub(super) fn at_word(&self) -> bool {
        self.peek().is_some_and(is_word_start)
    }

    pub(super) fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_alphanumeric() || c == '_')
    }

    pub(super) fn at_number(&self) -> bool {
        let unsigned = self.rest().strip_prefix(['-', '+']).unwrap_or(self.rest());
        unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit())
    }

    /// A number, with any suffix or other letters that are attached to it.
    pub(super) fn number(&mut self) -> &'a str {
        let mut previous = 'e';
        self.take_while(|c| {
            let signs_a_number = matches!(c, '-' | '+') && matches!(previous, 'e' | 'E');
            previous = c;
            c.is_ascii_alphanumeric() || matches!(c, '.' | '_') || signs_a_number
        })
    }

    /// The number in `np.int64(-2)`, as numpy prints the items of a list, and the place after it.
    pub(super) fn numpy_scalar(mut self) -> Option<(&'a str, Self)> {
        let kind = (self.eat("np.") || self.eat("numpy.")).then(|| self.word())?;
        let is_number = kind.contains("int") || kind.contains("float") || kind.contains("long");
        let number = (is_number && self.eat("(") && self.at_number()).then(|| self.number())?;
        self.eat(")").then_some((number, self))
    }

    /// Moves to the bracket that opens a list or an object, if one begins here. Whatever a language
    /// puts before it is skipped: `vec!`, `new int[]`, `[]int`, `List.of`, `vector<int>`.
    pub(super) fn seek_opener(&mut self) -> Option<char> {
        let mut ahead = *self;
        let mut after_word = false;
        while ahead.at - self.at < Self::LOOKAHEAD {
            match ahead.peek()? {
                '[' if ahead.skip_array_type() => {}
                opener @ ('[' | '{' | '(') => {
                    *self = ahead;
                    return Some(opener);
                }
                '<' if after_word => {
                    let generics = ahead.line_ahead().split(['[', '{', '(']).next()?;
                    ahead.at += generics.rfind('>')? + 1;
                }
                '#' if ahead.rest().starts_with("#{") => ahead.bump(),
                '&' | '@' => ahead.bump(),
                '.' | '!' if after_word => ahead.bump(),
                ':' if after_word && ahead.eat("::") => {}
                _ if ahead.eat("new ") => after_word = true,
                c if is_word_start(c) => after_word = !ahead.word().is_empty(),
                ' ' if after_word && ahead.line_ahead().trim_start().starts_with('{') => {
                    ahead.bump()
                }
                _ => return None,
            }
        }
        None
    }

    /// Skips `[]int`, `[3][3]int` or `[,]`, where `{` follows as in Go, Java and C#.
    fn skip_array_type(&mut self) -> bool {
        let is_size = |c: u8| c.is_ascii_digit() || c == b'.';
        let mut ahead = *self;
        while ahead.eat("[") {
            let size = ahead.rest().bytes().take(8).take_while(|&c| is_size(c)).count();
            ahead.at += size;
            if !(ahead.eat("]") || size == 0 && ahead.eat(",]"))
                || ahead.at - self.at > Self::LOOKAHEAD
            {
                return false;
            }
        }
        ahead.word();
        ahead.take_while(|c| c == ' ');
        let is_type = ahead.peek() == Some('{');
        if is_type {
            *self = ahead;
        }
        is_type
    }

    /// Whether an object's key, and the colon after it, stand here.
    pub(super) fn at_key(mut self) -> bool {
        match self.peek() {
            Some(quote @ ('"' | '\'')) => {
                self.bump();
                let length = quoted_length(self.rest(), quote);
                let Some(length) = length.filter(|&length| !self.rest()[..length].contains('\n'))
                else {
                    return false;
                };
                self.at += length + 1;
            }
            _ if self.at_word() => drop(self.word()),
            _ => return false,
        }
        self.skip_blanks();
        self.eat(":") && !self.eat(":")
    }

    /// How many brackets open here before a cell or an object's key, if one comes next.
    pub(super) fn depth_of_data(mut self) -> Option<usize> {
        const DEEP_ENOUGH: usize = 8;
        for depth in 0..DEEP_ENOUGH {
            let Some(opener) = self.seek_opener() else {
                let is_data = self.at_number() || self.rest().starts_with(['"', '\'', '#']);
                return (is_data && depth > 0).then_some(depth);
            };
            self.bump();
            self.skip_blanks();
            if opener == '{' && self.at_key() {
                return Some(depth + 2);
            }
        }
        Some(DEEP_ENOUGH)
    }
}
