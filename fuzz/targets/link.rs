#![no_main]

use chefdash_fuzz::{body, check_every_reader, seal};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_every_reader(bytes);

    // A random change would never pass the checksum, so fix the checksum in order to reach the
    // fields behind it.
    let last = bytes.rsplit(|&byte| byte == b'/').next().unwrap_or(bytes);
    let is_letter = |letter: &char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let code: String = last
        .iter()
        .copied()
        .map(char::from)
        .filter(is_letter)
        .collect();
    if code.len() >= 12 {
        check_every_reader(seal(&code[..2], body(&code)).as_bytes());
    }
});
