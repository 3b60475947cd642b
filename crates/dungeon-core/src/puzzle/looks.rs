//! How an object is named and drawn, which changes no answer.

use unicode_segmentation::UnicodeSegmentation;

/// Any two are equal, so that looks never tell puzzles apart.
#[derive(Clone, Debug, Default, Eq)]
pub struct Looks {
    /// Its name in messages.
    pub label: Option<String>,
    /// One emoji or character, as people count them.
    pub icon: Option<String>,
    /// A colour's name in CSS, or `#rrggbb`.
    pub color: Option<String>,
}

impl PartialEq for Looks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Looks {
    /// Whether the text is a colour's name in CSS, or `#rrggbb`.
    pub fn is_color(text: &str) -> bool {
        let is_hex = |digits: &str| {
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        };
        text.strip_prefix('#').is_some_and(is_hex)
            || COLORS.split(' ').any(|name| name.eq_ignore_ascii_case(text))
    }

    pub(super) fn is_icon(text: &str) -> bool {
        text.graphemes(true).count() == 1 && !text.contains(char::is_control)
    }

    pub(super) fn are_valid(&self) -> bool {
        self.label.as_deref().is_none_or(super::given::is_item)
            && self.icon.as_deref().is_none_or(Self::is_icon)
            && self.color.as_deref().is_none_or(Self::is_color)
    }
}

const COLORS: &str = "\
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet \
    brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan \
    darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta \
    darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen darkslateblue \
    darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey \
    dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray \
    green greenyellow grey honeydew hotpink indianred indigo ivory khaki lavender lavenderblush \
    lawngreen lemonchiffon lightblue lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen \
    lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray lightslategrey \
    lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue \
    mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise \
    mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive \
    olivedrab orange orangered orchid palegoldenrod palegreen paleturquoise palevioletred \
    papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red rosybrown royalblue \
    saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue slategray \
    slategrey snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white \
    whitesmoke yellow yellowgreen";
