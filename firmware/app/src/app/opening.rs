//! Which run the app opens with: a saved one, or a blank one that fits.

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{NAMED_WORLDS, World};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Learner, Record};

use super::Start;
use super::worlds::{Room, TOUR, TooLarge, record_after};
use crate::save::{AppData, Curve, Header, Plan};

pub(super) struct Opening<'a> {
    pub grid: ClassicGrid,
    pub record: Record,
    pub app_data: AppData,
    /// The save that goes on, unless the run is blank.
    pub resumed: Option<&'a Header>,
    /// The world that should have been learned, if its table is too large.
    pub refused: Option<World>,
}

impl<'a> Opening<'a> {
    pub fn of(start: Start<'a>, seed: u64, room: Room) -> Self {
        match start {
            Start::Resume(header) => Self::resume(header, seed, room),
            _ => Self::fresh(start, seed, room),
        }
    }

    /// Neither this nor `resume` is inlined, or a board's stack would hold all their grids at once.
    #[inline(never)]
    fn fresh(start: Start, seed: u64, room: Room) -> Self {
        let (game, learner, plan) = match start {
            Start::Blank(game, learner) => (game, learner, Plan::Stay),
            _ => (Classic::new(NAMED_WORLDS[0].1), Learner::Fledgling, Plan::Tour),
        };
        let app_data = AppData { plan, ..AppData::default() };
        let record = Record::blank(learner, seed);
        match room.first_grid(game, &record) {
            Ok(grid) => Self::blank(grid, record, app_data),
            Err(TooLarge) => {
                let grid = ClassicGrid::funnel(Classic::new(World::CLASSIC));
                let record = Record::blank(Learner::Fledgling, seed);
                Self { refused: Some(game.world), ..Self::blank(grid, record, app_data) }
            }
        }
    }

    /// The save goes on, unless its world has since been edited in the table of worlds.
    #[inline(never)]
    fn resume(header: &'a Header, seed: u64, room: Room) -> Self {
        let Some(grid) = header.classic_grid() else { return Self::fresh(Start::Tour, seed, room) };
        let Header { record, app_data, .. } = *header;
        let edited = TOUR.replacement(app_data.plan, grid.game().world, app_data.name);
        if !header.has_table {
            let blank = Record { rule: record.rule, ..Record::blank(record.learner, record.seed) };
            return match room.first_grid(*grid.game(), &blank) {
                Ok(grid) => Self::blank(grid, blank, app_data),
                Err(TooLarge) => Self::fresh(Start::Tour, seed, room),
            };
        }
        if let Some(world) = edited {
            let record = record_after(&record, record.learner, seed);
            if let Ok(grid) = room.first_grid(Classic { world, ..*grid.game() }, &record) {
                return Self::blank(grid, record, app_data);
            }
        }
        Self { grid, record, app_data, resumed: Some(header), refused: edited }
    }

    fn blank(grid: ClassicGrid, record: Record, app_data: AppData) -> Self {
        let name = TOUR.name_check(grid.game().world);
        let app_data = AppData { name, curve: Curve::default(), ..app_data };
        Self { grid, record, app_data, resumed: None, refused: None }
    }
}
