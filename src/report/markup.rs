//! Users' text in the languages that are built on XML.

use crate::base::printable;

/// Spells out control characters and Unicode's noncharacters, which XML or HTML forbids.
pub(super) fn legal(text: &str) -> String {
    let mut legal = String::new();
    for c in printable(text).chars() {
        if is_noncharacter(c) {
            legal.extend(c.escape_unicode());
        } else {
            legal.push(c);
        }
    }
    legal
}

/// The noncharacters are one block, and the last two code points of each plane.
fn is_noncharacter(c: char) -> bool {
    ('\u{FDD0}'..='\u{FDEF}').contains(&c) || u32::from(c) & 0xFFFE == 0xFFFE
}

/// Returns HTML or XML that shows `text` on one line.
pub(super) fn escape(text: &str) -> String {
    legal(&text.replace(['\n', '\t'], " "))
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
