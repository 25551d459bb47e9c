/// Seeded choices. They do not depend on the width of `usize`.
pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Both ends are included.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        self.0.u32(low..=high)
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.0.u32(0..100) < percent
    }

    pub fn any<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        let last = u32::try_from(items.len()).ok()?.checked_sub(1)?;
        Some(items[self.between(0, last) as usize].clone())
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        self.any(items).expect("there is something to pick")
    }

    pub fn weighted<T: Clone>(&mut self, items: &[(u32, T)]) -> T {
        let mut point = self.0.u32(0..items.iter().map(|(weight, _)| weight).sum());
        for (weight, item) in items {
            if point < *weight {
                return item.clone();
            }
            point -= weight;
        }
        unreachable!("the point is below the sum of the weights")
    }
}
