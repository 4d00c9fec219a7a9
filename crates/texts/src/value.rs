//! What can fill a slot of a text.

use crate::Words;

/// A text, which fills a slot as it is, or a whole number, which [`Words::number`] writes.
pub trait Value {
    fn written_in(&self, words: &Words) -> String;
}

impl Value for str {
    fn written_in(&self, _: &Words) -> String {
        self.into()
    }
}

impl Value for String {
    fn written_in(&self, _: &Words) -> String {
        self.clone()
    }
}

impl<T: Value + ?Sized> Value for &T {
    fn written_in(&self, words: &Words) -> String {
        (**self).written_in(words)
    }
}

fn saturated(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn written_in(&self, words: &Words) -> String {
                words.number(saturated(*self))
            }
        }
    )*};
}

whole_numbers!(u8, u16, u32, u64, usize, i32, i64);
