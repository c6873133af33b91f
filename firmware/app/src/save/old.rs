//! What only the saves of earlier releases have.

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Frames, Gap, Pixels, World};
use fledgling_core::grid::{Bands, Funnel, Layout, ZONES, Zone};
use fledgling_core::learn::{Claim, Record};

/// The decisions on each grid after which versions 1 and 2 had gone on to the search.
const PRACTICE: u64 = 30_000;

/// Fills in what versions 1 and 2 did not record.
pub(super) fn complete(record: &mut Record) {
    record.rule.scale = 1;
    record.practice_decisions = record.decisions;
    if record.seeks_proof() && record.table_age() >= PRACTICE {
        record.practice_decisions = PRACTICE;
        if record.claim == Claim::Practising {
            record.claim = Claim::Searching;
        }
    }
}

/// The one funnel of version 1, which was tuned for the classic world. Its approach is one column
/// that sees the gap.
pub(super) fn funnel(game: Classic) -> Funnel {
    const PERIOD: Frames = 5;
    let world = World::CLASSIC;
    let column = |index: usize, speeds, low, high| {
        let mut zone = Zone::new(world, PERIOD, index as Frames * PERIOD);
        zone.speeds = speeds;
        zone.bands = 2;
        zone.edge += 400;
        zone.cover(low, high, 0);
        zone
    };
    let gap = world.gap_height();
    let row = Pixels::from_bits(875);
    let zones = core::array::from_fn(|index| match index as i32 - 6 {
        ..=0 => column(index, 8, Pixels::ZERO, gap),
        before => {
            let roof = gap + Pixels::from_bits(2400) * before;
            column(index, 13, world.fall(PERIOD) * before - row, roof + row)
        }
    });
    let approach = column(ZONES, 6, Pixels::whole(-64), Pixels::whole(64));
    Funnel::laid_out(game, Layout { bands: Bands::cut_after([Gap(31)]), zones, approach })
}
