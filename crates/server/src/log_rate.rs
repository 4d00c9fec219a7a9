//! Limits how often a warning is logged, for warnings that could otherwise come with every request.

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use std::num::NonZero;
use std::sync::LazyLock;

/// Allows one line every ten seconds.
pub struct LogRate(LazyLock<DefaultDirectRateLimiter>);

impl LogRate {
    pub const fn new() -> Self {
        const LINES_A_MINUTE: NonZero<u32> = NonZero::new(6).unwrap();
        Self(LazyLock::new(|| {
            RateLimiter::direct(Quota::per_minute(LINES_A_MINUTE).allow_burst(NonZero::<u32>::MIN))
        }))
    }

    pub fn allows(&self) -> bool {
        self.0.check().is_ok()
    }
}
