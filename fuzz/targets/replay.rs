#![no_main]

use chefdash_formats::ReplayFile;
use chefdash_fuzz::{check_faults, check_replay};
use chefdash_rules::round::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Replay::read(bytes) {
        Ok(replay) => check_replay(&replay),
        Err(fault) => check_faults(&[fault]),
    }
});
