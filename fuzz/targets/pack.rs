#![no_main]

use chefdash_formats::PackFile;
use chefdash_fuzz::{check_faults, check_pack};
use chefdash_rules::content::level::Pack;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Pack::read(bytes) {
        Ok(pack) => check_pack(&pack),
        Err(faults) => check_faults(&faults),
    }
});
