//! Numbers that look random, and always come alike.

/// Knuth's linear congruential generator.
#[derive(Default)]
pub struct Random(u64);

impl Random {
    /// A number below `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}
