//! Finds the code in text as mail and chat deliver it.

use super::{Cause, Fault, base64url, code};

/// The limit on pasted text, with any words around the link.
pub const MAX_BYTES: usize = 1 << 20;

const ROUTES: [&[u8]; 3] = [b"challenge/", b"import/", b"match/"];

/// Finds the first code in `text`, which is a code or holds a link. A code states its own length,
/// so it may be wrapped over lines and still have other words after it.
pub fn code(text: &str) -> Result<String, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Cause::TooLarge { limit: MAX_BYTES }.into());
    }
    if text.trim().is_empty() {
        return Err(Cause::Empty.into());
    }
    let plain = percent_decode(text);
    // `after_gap[i]` says whether something was skipped just before `letters[i]`.
    let (mut letters, mut after_gap, mut gap) = (Vec::new(), Vec::new(), false);
    for byte in plain {
        // Mail programs add these when they wrap or quote a text, or make a soft line break with
        // `=`.
        let skipped = !byte.is_ascii_graphic() || matches!(byte, b'>' | b'|' | b'=' | b'\\');
        if !skipped {
            letters.push(byte);
            after_gap.push(gap);
        }
        gap = skipped;
    }
    let start = start(&letters)?;
    let run = letters[start..]
        .iter()
        .take_while(|&&letter| base64url::bits(letter).is_some());
    let run = &letters[start..start + run.count()];
    let length = code::length(run)?;
    // Cut the code at its stated length only if a gap follows there. Otherwise keep the whole run,
    // so that the reader reports the extra letters.
    let ends = length >= 2 && after_gap.get(start + length) == Some(&true);
    let code = if ends {
        run.get(..length).unwrap_or(run)
    } else {
        run
    };
    Ok(code.iter().copied().map(char::from).collect())
}

/// The index at which the code starts. That is after a link's route, or else at the first letter or
/// digit.
fn start(letters: &[u8]) -> Result<usize, Fault> {
    let mut cause = Cause::Unrecognised;
    for at in 0..letters.len() {
        for route in ROUTES {
            let Some((word, rest)) = letters[at..].split_at_checked(route.len()) else {
                continue;
            };
            if !word.eq_ignore_ascii_case(route) {
                continue;
            }
            // The game's own address may contain a word such as `import/`, so the route has to
            // start the fragment or the text.
            let in_fragment = letters[..at].ends_with(b"#/");
            if code::starts(rest) && (in_fragment || at < 3) {
                return Ok(at + route.len());
            } else if in_fragment {
                cause = if rest.len() < 2 {
                    Cause::CutShort
                } else {
                    Cause::Altered
                };
            }
        }
    }
    let bare = letters.iter().position(u8::is_ascii_alphanumeric);
    bare.filter(|&at| code::starts(&letters[at..]))
        .ok_or(cause.into())
}

/// Decodes percent escapes twice, because a link that has passed through two redirectors is encoded
/// twice.
pub fn percent_decode(text: &str) -> Vec<u8> {
    let once = |bytes: &[u8]| Vec::from_iter(percent_encoding::percent_decode(bytes));
    once(&once(text.as_bytes()))
}
