//! The four numbers that a tinkerer can set, and what follows from them.

use core::ops::RangeInclusive;

use super::{Frames, Pixels, Speed};

/// The worlds that have names, in the order of the tour. Edit them, or add your own, up to 15 in all:
/// a name has up to eight letters, and the settings are those of [`World::new`].
#[rustfmt::skip]
pub const NAMED_WORLDS: [(&str, World); 8] = [
    //                  gravity flap  gap  spacing
    ("classic", World::named(35, 640, 41, 80)),
    ("floaty",  World::named(12, 352, 41, 140)),
    ("heavy",   World::named(80, 896, 45, 80)),
    ("narrow",  World::named(45, 512, 26, 100)),
    ("bouncy",  World::named(40, 896, 60, 120)),
    ("crowded", World::named(64, 832, 64, 56)),
    ("moon",    World::named( 8, 256, 30, 200)),
    ("roomy",   World::named(35, 640, 60, 80)),
];

/// A setting that no world can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutOfRange {
    /// The gravity.
    #[error("gravity must be from 0.03125 to 0.5 pixels a frame, each frame")]
    Gravity,
    /// The flap.
    #[error("flap must be from 1 to 4 pixels a frame")]
    Flap,
    /// The height of a gap.
    #[error("gap must be from 16 to 68 pixels")]
    Gap,
    /// The spacing.
    #[error("spacing must be from 50 to 200 frames")]
    Spacing,
}

/// The physics of a classic game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct World {
    gravity: u16,
    flap: u16,
    gap: u16,
    spacing: u16,
}

impl World {
    /// Mingjing Zhang's. His gravity is 0.8% weaker, which 256ths cannot express.
    ///
    /// Saves rely on these numbers, so change the game in [`NAMED_WORLDS`], not here.
    pub const CLASSIC: Self = Self::named(35, 640, 41, 80);
    /// The values that each of [`Self::new`]'s settings can have.
    pub const RANGES: [RangeInclusive<u16>; 4] = [8..=128, 256..=1024, 16..=68, 50..=200];

    /// The world with these settings, in this order:
    ///
    /// | Setting | Meaning | Unit |
    /// |---|---|---|
    /// | gravity | What each frame adds to the speed | 1/256 px a frame |
    /// | flap | The upward speed that a flap sets | 1/256 px a frame |
    /// | gap | From the lowest safe height in a pipe to the highest | Pixels |
    /// | spacing | From one pipe to the next | Frames |
    pub const fn new(settings: [u16; 4]) -> Result<Self, OutOfRange> {
        use OutOfRange::{Flap, Gap, Gravity, Spacing};
        let mut index = 0;
        while index < settings.len() {
            let range = &Self::RANGES[index];
            if settings[index] < *range.start() || settings[index] > *range.end() {
                return Err([Gravity, Flap, Gap, Spacing][index]);
            }
            index += 1;
        }
        let [gravity, flap, gap, spacing] = settings;
        Ok(Self { gravity, flap, gap, spacing })
    }

    const fn named(gravity: u16, flap: u16, gap: u16, spacing: u16) -> Self {
        match Self::new([gravity, flap, gap, spacing]) {
            Ok(world) => world,
            Err(_) => panic!("a named world has a setting outside `World::RANGES`"),
        }
    }

    /// This world, with whichever of [`Self::new`]'s settings are given.
    pub fn with(self, changes: [Option<u16>; 4]) -> Result<Self, OutOfRange> {
        Self::new(core::array::from_fn(|index| changes[index].unwrap_or(self.settings()[index])))
    }

    /// What [`Self::new`] took.
    pub const fn settings(self) -> [u16; 4] {
        [self.gravity, self.flap, self.gap, self.spacing]
    }

    /// Its name, if it has one.
    pub fn name(self) -> Option<&'static str> {
        NAMED_WORLDS.iter().find(|(_, world)| *world == self).map(|&(name, _)| name)
    }

    /// What each frame adds to the speed.
    pub const fn gravity(self) -> Speed {
        Speed::from_bits(self.gravity as i32)
    }

    /// The upward speed that a flap sets.
    pub const fn flap(self) -> Speed {
        Speed::from_bits(self.flap as i32)
    }

    /// The distance from the lowest safe height in a gap to the highest.
    pub const fn gap_height(self) -> Pixels {
        Pixels::whole(self.gap as i32)
    }

    /// The time from one pipe to the next.
    pub const fn spacing(self) -> Frames {
        self.spacing
    }

    /// The speed of a bird, this long after it flapped.
    #[inline]
    pub fn speed(self, since_flap: Frames) -> Speed {
        self.gravity() * since_flap.into() - self.flap()
    }

    /// How far a bird is below the place where it flapped, this long after. At first that is negative.
    #[inline]
    pub fn fall(self, since_flap: Frames) -> Pixels {
        let frames = i32::from(since_flap);
        (self.gravity() * (frames * (frames - 1) / 2)).over(1) - self.flap().over(since_flap)
    }

    /// The time from a flap to the top of its hop.
    pub const fn rise_frames(self) -> Frames {
        self.flap.div_ceil(self.gravity)
    }

    /// How high one flap lifts a bird.
    pub fn hop(self) -> Pixels {
        -self.fall(self.rise_frames())
    }

    /// The longest that a bird can go after a flap, and be no more than `depth` below its hop's top.
    pub fn frames_to_fall(self, depth: Pixels) -> Frames {
        let mut frames = self.rise_frames();
        while self.fall(frames + 1) + self.hop() <= depth {
            frames += 1;
        }
        frames
    }
}
