//! The marks around an exported save, and its checksum. The readers of packs and replays use the
//! marks to tell a player that they have pasted a save.

/// The start of an export, in lower case and without its spaces.
pub const OPENING: &str = "[chefdashsave";
/// The end of an export, in lower case and without its spaces.
pub const CLOSING: &str = "[endofsave]";

/// The 32-bit FNV-1a hash of `bytes`. It reveals accidental damage, but is not a signature.
pub fn checksum(bytes: &[u8]) -> [u8; 4] {
    const FNV_OFFSET_BASIS: u32 = 0x811C_9DC5;
    const FNV_PRIME: u32 = 0x0100_0193;
    let step = |sum: u32, &byte| (sum ^ u32::from(byte)).wrapping_mul(FNV_PRIME);
    bytes.iter().fold(FNV_OFFSET_BASIS, step).to_be_bytes()
}

/// Whether a character can be part of an export. Mail programs add the others when they wrap or
/// quote a text.
pub fn is_significant(letter: char) -> bool {
    letter.is_ascii_graphic() && !matches!(letter, '>' | '|' | '=' | '\\')
}

/// Whether an export, whole or not, starts somewhere in `text`.
pub fn holds_export(text: &str) -> bool {
    let mut text = text.to_ascii_lowercase();
    text.retain(is_significant);
    text.contains(OPENING)
}
