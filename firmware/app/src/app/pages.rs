//! The pages of the menu, as the plain data that `screen` draws.

use core::array;

use fledgling_core::game::classic::{Bird, Classic, Flight};
use fledgling_core::game::{Action, Gap, NAMED_WORLDS, Pixels};
use fledgling_core::grid::Grid;

use super::{Activity, App};
use crate::save::WorldScore;
use crate::screen::{BrainView, CrownsView, CurveView, Intent};

/// The map is one slice of the table: for this gap, and for a bird that has begun to fall.
const MAP_GAP: Gap = Classic::MIDDLE_GAP;

impl<B: AsRef<[u8]> + AsMut<[u8]>> App<B> {
    /// The learning curve.
    pub fn curve(&self) -> CurveView {
        let record = &self.brain().record;
        CurveView {
            curve: self.app_data.curve,
            proved: self.stage() == fledgling_core::train::Stage::Proved,
            crashes: record.deaths,
            mended: record.mended,
            seed: record.seed,
            hint: false,
        }
    }

    /// Where the bird would flap, around a gap.
    pub fn brain_map(&self) -> BrainView {
        let (grid, table) = (self.trainer.grid(), &self.brain().table);
        let (world, period) = (grid.game().world, grid.period());
        let (safe, since_flap) = (world.safe_heights(MAP_GAP), 4 * world.rise_frames() / 3);
        let columns = world.spacing() / period;
        let shown = columns.min(BrainView::COLUMNS as u16);
        let column = |index| {
            let frames_left = index * columns / shown * period;
            array::from_fn(|row| {
                let clearance = BrainView::TOP
                    - Pixels::from_bits(BrainView::ROW_HEIGHT.to_bits() / 2) * (2 * row as i32 + 1);
                let bird = Bird { y: *safe.end() - clearance, since_flap };
                // No living bird is inside a pipe. The grid would answer for the nearest that is not.
                if frames_left <= world.danger() && !safe.contains(&bird.y) {
                    return Intent::default();
                }
                let cell = grid.cell(&Flight { bird, frames_left, gap: MAP_GAP });
                match self.brain().choose(self.trainer.grid(), cell) {
                    _ if table.is_doomed(cell) => Intent::Doomed,
                    Action::Flap => Intent::Flap,
                    Action::Glide => Intent::Glide,
                }
            })
        };
        let flight = match &self.activity {
            Activity::Browsing { stand_in, .. } => &stand_in.play.flight,
            _ => &self.bird.play.flight,
        };
        BrainView {
            world,
            columns: (1..=shown).rev().map(column).collect(),
            frames_left: flight.frames_left,
            clearance: flight.clearance(),
            hint: false,
        }
    }

    pub(super) fn crown_sheets(&self) -> usize {
        self.listed_scores().count().div_ceil(CrownsView::ROWS)
    }

    pub(super) fn crowns(&self, sheet: usize) -> CrownsView {
        let rows = self.listed_scores().skip(sheet * CrownsView::ROWS).take(CrownsView::ROWS);
        CrownsView {
            rows: rows.collect(),
            won: self.listed_scores().filter(|score| score.crowned).count(),
            worlds: self.listed_scores().count(),
            more: sheet + 1 < self.crown_sheets(),
        }
    }

    /// Every named world, and then any other in which something has been earned.
    pub fn listed_scores(&self) -> impl Iterator<Item = WorldScore> {
        let named = NAMED_WORLDS.iter().map(|&(_, world)| self.scores().of(Classic::new(world)));
        named.chain(self.scores().iter().copied().filter(|score| score.game.name().is_none()))
    }
}
