//! What the user has set on the player. It outlasts a change of scene.

#[derive(Clone, Copy, PartialEq)]
pub struct Controls {
    pub playing: bool,
    /// It is paused only because the user went to the past.
    pub held: bool,
    /// The speed is two to this power.
    pub gear: i32,
}

impl Default for Controls {
    fn default() -> Self {
        Self { playing: true, held: false, gear: 0 }
    }
}

impl Controls {
    pub const LOWEST_GEAR: i32 = -3;
    pub const HIGHEST_GEAR: i32 = 8;

    pub fn speed(self) -> f64 {
        2f64.powi(self.gear)
    }

    pub fn set_gear(&mut self, gear: i32) {
        self.gear = gear.clamp(Self::LOWEST_GEAR, Self::HIGHEST_GEAR);
    }

    pub fn set_playing(&mut self, playing: bool) {
        (self.playing, self.held) = (playing, false);
    }

    pub fn hold(&mut self) {
        self.held |= std::mem::take(&mut self.playing);
    }

    pub fn wake(&mut self) {
        self.playing |= std::mem::take(&mut self.held);
    }
}
