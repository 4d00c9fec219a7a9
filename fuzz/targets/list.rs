#![no_main]

use chefdash_fuzz::check_pack;
use chefdash_rules::content::text::Text;
use chefdash_texts::Words;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (list, words) = (
        chefdash_lists::read(bytes, bytes.len() % 2 == 1),
        Words::english(),
    );
    for remark in &list.remarks {
        let message = remark.describe(&words);
        assert!(message.len() < 1000 && !message.contains(char::is_control));
    }
    match list.pack(&Text::english(list.name(&words))) {
        Ok(pack) => {
            let count: usize = pack.levels.iter().map(|level| level.recipes.len()).sum();
            assert_eq!(count, list.items.len());
            check_pack(&pack);
        }
        Err(_) => assert!(list.remarks[0].is_fault()),
    }
});
