//! The characters that glyph names stand for, as far as answers use them.

const DIGITS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// Each name is followed by its text.
const SIGNS: &str = "\
    exclam ! quotedbl \" numbersign # dollar $ percent % ampersand & quotesingle ' parenleft ( \
    parenright ) asterisk * asteriskmath * plus + comma , hyphen - minus - period . slash / colon : \
    semicolon ; less < equal = greater > question ? at @ bracketleft [ backslash \\ bracketright ] \
    underscore _ braceleft { bar | braceright } asciitilde ~ asciicircum ^ grave ` quoteleft ‘ \
    quoteright ’ quotedblleft “ quotedblright ” endash – emdash — bullet • periodcentered · \
    multiply × ellipsis … square □ visiblespace _ lessequal ≤ greaterequal ≥ arrowleft ← arrowup ↑ \
    arrowright → arrowdown ↓ arrowdblright ⇒ ff ff fi fi fl fl ffi ffi ffl ffl";

/// TeX builds a matrix's brackets from glyphs whose names begin like these.
const TALL_BRACKETS: [&str; 4] = ["paren", "bracket", "brace", "vextend"];

pub fn text_of_glyph(name: &str) -> Option<String> {
    let name = name.split('.').next()?;
    let signs: Vec<&str> = SIGNS.split(' ').collect();
    if let Some(pair) = signs.chunks(2).find(|pair| pair[0] == name) {
        return Some(pair[1].to_owned());
    }
    if let Some(digit) = DIGITS.iter().position(|&digit| digit == name) {
        return Some(digit.to_string());
    }
    let code = match name {
        "space" => return Some(" ".to_owned()),
        _ if name.len() == 1 => return Some(name.to_owned()),
        _ if TALL_BRACKETS.iter().any(|start| name.starts_with(start)) => {
            return Some(String::new());
        }
        _ if name.starts_with("uni") => u32::from_str_radix(&name[3..], 16).ok()?,
        // TeX's bitmap fonts name a glyph after its code.
        _ => name.strip_prefix('a')?.parse().ok().filter(|code| (32..127).contains(code))?,
    };
    char::from_u32(code).map(String::from)
}
