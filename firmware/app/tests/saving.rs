//! The save format, and the slots on a flash that loses power.

mod common;
#[path = "saving/partitions.rs"]
mod partitions;

use common::flash::{Flash, PAGE, REGION, REGION_BYTES, SECTOR};
use common::{CLASSIC, FIXED_GAP, below, cells_close, game, noise, resume, run};
use embedded_storage::nor_flash::NorFlash;
use fledgling_app::save::{
    self, AppData, BROUGHT, Curve, FormatError, GameId, GridId, HEADER_BYTES, Header, Plan,
    Progress, SLOT_BYTES, SLOTS, SaveError, Slots, WorldScore,
};
use fledgling_core::game::Rng;
use fledgling_core::grid::Shape;
use fledgling_core::learn::{Brain, Learner, Record};
use fledgling_core::train::first_grid;

/// The board's learners, and the sectors that a save of each takes.
const BRAINS: [(Learner, usize); 2] = [(Learner::Fledgling, 2), (Learner::Paper, 3)];

#[derive(Clone, PartialEq)]
struct Save {
    header: Header,
    table: Vec<u8>,
}

impl Save {
    /// A save whose header and table differ from those of every other number.
    fn numbered(learner: Learner, number: u64) -> Self {
        let grid = first_grid(CLASSIC, learner);
        let record = Record { decisions: number, ..Record::blank(learner, 1) };
        let header = Header::classic(&grid, record, AppData::default());
        Self { header, table: noise(&mut Rng::new(number), header.table_bytes()) }
    }

    fn bytes(&self, sequence: u64) -> Vec<u8> {
        [&self.header.encode(sequence, &self.table)[..], &self.table].concat()
    }

    fn store(&self, slots: &mut Slots<impl NorFlash>) -> Result<(), SaveError> {
        while slots.save(&self.header, &self.table)? == Progress::Unfinished {}
        Ok(())
    }
}

fn boot(flash: &Flash) -> (Slots<Flash>, Option<Save>) {
    flash.power_on();
    let mut memory = [0; SLOT_BYTES];
    let (slots, header) =
        Slots::open(flash.clone(), REGION, &mut memory, |h| h.classic_grid().is_some()).unwrap();
    (slots, header.map(|header| Save { header, table: memory[..header.table_bytes()].to_vec() }))
}

fn repair_checksum(bytes: &mut [u8]) {
    let checksum = save::checksum(&bytes[12..]);
    bytes[8..12].copy_from_slice(&checksum.to_le_bytes());
}

fn from_a_newer_release(sequence: u64) -> Vec<u8> {
    let mut bytes = Save::numbered(Learner::Paper, 0).bytes(sequence);
    bytes[12] = 3;
    repair_checksum(&mut bytes);
    bytes
}

/// The bytes that one save erases and writes.
fn work_of_a_save(learner: Learner) -> usize {
    let flash = Flash::erased();
    Save::numbered(learner, 0).store(&mut boot(&flash).0).unwrap();
    flash.work()
}

/// Starts one save after another, each cut short after the given number of bytes, or not at all.
fn survive_cuts(learner: Learner, cuts: impl IntoIterator<Item = Option<usize>>) {
    let flash = Flash::erased();
    let (mut slots, mut previous) = boot(&flash);
    for (number, cut) in (0..).zip(cuts) {
        let new = Save::numbered(learner, number);
        cut.into_iter().for_each(|bytes| flash.cut_after(bytes));
        assert_eq!(new.store(&mut slots), cut.map_or(Ok(()), |_| Err(SaveError::Flash)));
        let found;
        (slots, found) = boot(&flash);
        assert!(found == Some(new) || (cut.is_some() && found == previous), "save {number}");
        assert_eq!(slots.refused(), 0);
        previous = found;
    }
}

#[test]
fn ten_thousand_power_cuts_each_leave_the_previous_save_or_the_new_one() {
    let mut rng = Rng::new(1);
    for (learner, _) in BRAINS {
        let (work, mut cuts) = (work_of_a_save(learner), Vec::new());
        for _ in 0..5_000 {
            cuts.push(Some(below(&mut rng, work)));
            cuts.extend((rng.below(8) == 0).then_some(None));
        }
        survive_cuts(learner, cuts);
    }
}

#[test]
fn so_does_a_cut_at_the_start_middle_or_end_of_every_operation() {
    for (learner, _) in BRAINS {
        let pages = (0..work_of_a_save(learner)).step_by(PAGE);
        let cuts = pages.flat_map(|page| [page, page + 1, page + PAGE / 2, page + PAGE - 1]);
        survive_cuts(learner, [None; SLOTS].into_iter().chain(cuts.flat_map(|c| [Some(c), None])));
    }
}

#[test]
fn wear_is_even_across_reboots_and_a_step_erases_at_most_one_sector() {
    for (learner, sectors) in BRAINS {
        let flash = Flash::erased();
        let mut slots = boot(&flash).0;
        for number in 0..5 * (SLOTS as u64 - 1) {
            let Save { header, table } = Save::numbered(learner, number);
            let mut progress = Progress::Unfinished;
            while progress == Progress::Unfinished {
                let before = flash.work();
                progress = slots.save(&header, &table).unwrap();
                assert!(flash.work() - before <= SECTOR);
            }
            if number % 3 == 0 {
                slots = boot(&flash).0;
            }
        }
        let used: Vec<_> = flash.erases().into_iter().filter(|&count| count > 0).collect();
        assert_eq!(used, vec![5; (SLOTS - 1) * sectors]);
    }
}

#[test]
fn a_flash_full_of_garbage_holds_no_save_and_takes_new_ones() {
    let mut lookalike = noise(&mut Rng::new(1), SLOT_BYTES);
    lookalike[..8].copy_from_slice(b"FLEDGLNG");
    let random = noise(&mut Rng::new(2), REGION_BYTES);
    for garbage in [random, vec![0; REGION_BYTES], lookalike.repeat(SLOTS)] {
        let (flash, save) = (Flash::erased(), Save::numbered(Learner::Paper, 1));
        flash.load(0, &garbage);
        let (mut slots, found) = boot(&flash);
        assert!(found.is_none() && slots.refused() == 0);
        save.store(&mut slots).unwrap();
        assert!(boot(&flash).1 == Some(save));
    }
}

#[test]
fn a_newer_releases_save_is_refused_and_outlasts_many_saves() {
    for sequence in [500, u64::MAX - 100] {
        let (flash, newer) = (Flash::erased(), from_a_newer_release(sequence));
        assert_eq!(save::read(&newer), Err(FormatError::Newer(3)));
        flash.load(3 * SLOT_BYTES, &newer);
        assert!(boot(&flash).1.is_none());
        for number in 0..3 * SLOTS {
            let save = Save::numbered(BRAINS[number % 2].0, number as u64);
            save.store(&mut boot(&flash).0).unwrap();
            let (slots, found) = boot(&flash);
            assert!(found == Some(save) && slots.refused() == 1, "save {number}");
        }
        assert!(flash.dump()[3 * SLOT_BYTES..].starts_with(&newer));
    }
}

#[test]
fn a_flash_full_of_newer_saves_is_left_untouched() {
    let flash = Flash::erased();
    (0..SLOTS)
        .for_each(|slot| flash.load(slot * SLOT_BYTES, &from_a_newer_release(1 + slot as u64)));
    let stored = Save::numbered(Learner::Fledgling, 1).store(&mut boot(&flash).0);
    assert_eq!((stored, flash.work()), (Err(SaveError::NoFreeSlot), 0));
}

#[test]
fn saves_that_this_board_cannot_run_never_stop_it_saving() {
    let (flash, mut unusable) = (Flash::erased(), Save::numbered(Learner::Fledgling, 0));
    // Its world no longer has these cells.
    unusable.header.game = GameId::Classic(game([35, 640, 41, 81]));
    (0..SLOTS).for_each(|slot| flash.load(slot * SLOT_BYTES, &unusable.bytes(1 + slot as u64)));
    let ((mut slots, found), save) = (boot(&flash), Save::numbered(Learner::Fledgling, 1));
    assert!(found.is_none());
    save.store(&mut slots).unwrap();
    assert!(boot(&flash).1 == Some(save));
}

#[test]
fn a_brought_brain_outranks_every_save_and_keeps_the_players_best_through_any_power_cut() {
    let brought = Save::numbered(Learner::Paper, 99);
    for (saves, cut) in (1..=2 * SLOTS).zip((0..).step_by(1021)) {
        let (flash, mut own) = (Flash::erased(), Save::numbered(Learner::Fledgling, 1));
        let mut slots = boot(&flash).0;
        for human in 1..=saves as u32 {
            own.header.app_data = common::with_bests(CLASSIC, 0, human);
            own.store(&mut slots).unwrap();
        }
        flash.load(0, &brought.bytes(BROUGHT));
        let (mut slots, found) = boot(&flash);
        let found = found.unwrap();
        assert!(found.table == brought.table && found.header.bests().human == saves as u32);

        flash.cut_after(cut);
        _ = found.store(&mut slots);
        let (mut slots, again) = boot(&flash);
        assert!(again == Some(found));
        own.store(&mut slots).unwrap();
        assert!(boot(&flash).1 == Some(own), "the inbox was not emptied");
    }
}

#[test]
fn a_brought_brain_clears_a_newer_releases_saves() {
    let (flash, save) = (Flash::erased(), Save::numbered(Learner::Fledgling, 1));
    (1..SLOTS).for_each(|slot| flash.load(slot * SLOT_BYTES, &from_a_newer_release(slot as u64)));
    flash.load(0, &save.bytes(BROUGHT));
    save.store(&mut boot(&flash).0).unwrap();
    let (slots, found) = boot(&flash);
    assert!(found == Some(save) && slots.refused() == 0);
}

#[test]
fn a_worn_sector_fails_one_save_and_the_next_passes_it_by() {
    for sector in 0..3 {
        let flash = Flash::erased();
        let mut slots = boot(&flash).0;
        let save = |number| Save::numbered(Learner::Paper, number as u64);
        (1..SLOTS).for_each(|number| save(number).store(&mut slots).unwrap());
        flash.wear_out(SLOT_BYTES / SECTOR + sector);
        assert_eq!(save(SLOTS).store(&mut slots), Err(SaveError::NotHeld));
        assert!(boot(&flash).1 == Some(save(SLOTS - 1)));
        assert_eq!(save(SLOTS).store(&mut slots), Ok(()));
        assert!(boot(&flash).1 == Some(save(SLOTS)));
    }
}

#[test]
fn saves_abandoned_for_another_header_never_cost_the_last_good_one() {
    let (flash, good) = (Flash::erased(), Save::numbered(Learner::Fledgling, 0));
    let mut slots = boot(&flash).0;
    good.store(&mut slots).unwrap();
    for number in 1..40 {
        let Save { header, table } = Save::numbered(Learner::Paper, number);
        for _ in 0..=number % 5 {
            assert_eq!(slots.save(&header, &table), Ok(Progress::Unfinished));
        }
        assert!(boot(&flash).1.as_ref() == Some(&good));
    }
    let last = Save::numbered(Learner::Paper, 40);
    last.store(&mut slots).unwrap();
    assert!(boot(&flash).1 == Some(last));
}

#[test]
fn a_brain_too_large_for_a_slot_is_refused_before_anything_is_erased() {
    let flash = Flash::erased();
    let stored = Save::numbered(Learner::Q, 1).store(&mut boot(&flash).0);
    assert_eq!((stored, flash.work()), (Err(SaveError::TooLarge), 0));
}

#[test]
fn both_versions_have_their_documented_layout() {
    let blank = Record::blank(Learner::Sarsa, 11);
    let header = Header {
        game: GameId::Text { height: 15, width: 276, gap: 4 },
        grid: GridId::TextScreen,
        cells: 1,
        record: Record { decisions: 12, deaths: 13, pipes: 14, best_score: 15, ..blank },
        app_data: AppData::default(),
    };
    let table = [1, 2, 3, 4, 5, 6, 7, 8];
    // The step size, discount and ε are 0.7, 0.95 and 0.2.
    let fields = [(12, 1), (16, 106), (20, 7), (28, 2), (29, 15), (31, 276), (33, 4), (35, 4)]
        .into_iter()
        .chain([(36, 1), (40, 32), (41, 3), (42, 0), (43, 22_938), (45, 31_130), (47, 6_554)])
        .chain([(49, 0), (50, 11), (58, 12), (66, 13), (74, 14), (82, 15), (90, 16), (94, 17)]);
    let mut expected = [&b"FLEDGLNG"[..], &[0; 90], &table].concat();
    for (offset, value) in fields {
        expected[offset..][..2].copy_from_slice(&u16::to_le_bytes(value));
    }
    assert_eq!(save::checksum(b"123456789"), 0xCBF4_3926, "the check value of CRC-32");
    repair_checksum(&mut expected);
    assert_eq!(save::read(&expected), Ok((header, &table[..])));

    let mut app_data = common::with_bests(game([20, 300, 21, 122]), 16, 17);
    app_data.scores.raise(WorldScore { crowned: true, ..WorldScore::none(FIXED_GAP) });
    (app_data.plan, app_data.name) = (Plan::Tour, 23);
    app_data.curve.pass_second();
    app_data.curve.set_latest(24);
    let (game, grid) =
        (GameId::Classic(game([20, 300, 21, 122])), GridId::Funnel(Shape { period: 5, bands: 6 }));
    let record = Record { blank_at: 18, mended: 19, ..header.record };
    let bytes =
        Save { header: Header { game, grid, record, app_data, ..header }, table: table.into() }
            .bytes(7);
    assert_eq!((bytes[12], bytes[28], bytes[35], &bytes[36..98]), (2, 0, 7, &expected[36..98]));
    assert_eq!(bytes[98..112], [20, 0, 44, 1, 21, 0, 122, 0, 5, 6, 1, 0, 0xFF, 0xFF]);
    assert_eq!(bytes[112..128], [18, 19].map(u64::to_le_bytes).concat());
    assert_eq!(bytes[128..143], [2, 0, 0, 0, 23, 0, 0, 0, 1, 0, 0, 0, 0, 24, 0]);
    assert_eq!(bytes[204..221], [20, 0, 44, 1, 21, 0, 122, 0, 16, 0, 0, 0, 17, 0, 0, 0, 0]);
    assert_eq!(bytes[221..239], [35, 0, 128, 2, 41, 0, 80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0]);
    assert_eq!((HEADER_BYTES, &bytes[HEADER_BYTES..]), (480, &table[..]));
    assert_eq!(save::read(&bytes).unwrap().0.app_data, app_data);
}

#[test]
fn scores_make_room_by_forgetting_an_unnamed_world_where_the_player_scored_least() {
    let custom = |gravity| game([gravity, 300, 50, 100]);
    let mut scores = common::with_bests(CLASSIC, 1, 0).scores;
    scores.merge(&common::with_bests(custom(8), 0, 5).scores);
    (9..60).for_each(|gravity| scores.merge(&common::with_bests(custom(gravity), 9, 0).scores));
    let kept: Vec<_> = scores.iter().map(|score| score.game).collect();
    assert!(kept.into_iter().eq([CLASSIC, custom(8)].into_iter().chain((46..60).map(custom))));
}

#[test]
fn a_curve_of_any_length_keeps_even_steps_from_its_beginning() {
    let mut curve = Curve::default();
    for second in 1..=250 {
        if curve.pass_second() {
            curve.set_latest(second);
        }
    }
    assert!(curve.seconds() == 250 && curve.points().iter().copied().eq((0..=250).step_by(4)));
}

#[test]
fn every_learners_brain_comes_back_as_it_was_saved() {
    for game in [CLASSIC, FIXED_GAP, game([35, 640, 32, 81])] {
        for learner in Learner::ALL {
            let trainer = run(game, Record::blank(learner, 1), 100_000);
            let (brain, grid) = (trainer.brain(), trainer.grid().clone());
            let header =
                Header::classic(&grid, brain.record, common::with_bests(game, u32::MAX, 3));
            let bytes = Save { header, table: brain.table.bytes().into() }.bytes(1);
            assert!(save::read(&bytes) == Ok((header, brain.table.bytes())));
            assert_eq!(header.classic_grid(), Some(grid));
        }
    }
}

#[test]
fn damaged_and_foreign_bytes_are_refused_with_the_cause() {
    let bytes = Save::numbered(Learner::Fledgling, 1).bytes(1);
    assert_eq!(save::read(&[]), Err(FormatError::Empty));
    assert_eq!(save::read(&[&bytes[..], &[0]].concat()), Err(FormatError::Overlong));
    let mut rng = Rng::new(1);
    for at in 1..bytes.len() {
        assert_eq!(save::read(&bytes[..at]), Err(FormatError::Truncated));
        assert_eq!(save::read(&noise(&mut rng, 8 + at % 200)), Err(FormatError::NotABrain));
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << rng.below(8);
        let error = save::read(&flipped).unwrap_err();
        let is_the_cause = match at {
            ..8 => error == FormatError::NotABrain,
            // A length that has grown cannot be told from a file that has shrunk.
            16..20 => matches!(error, FormatError::Corrupt | FormatError::Truncated),
            _ => error == FormatError::Corrupt,
        };
        assert!(is_the_cause, "byte {at}: {error}");
    }
}

#[test]
fn a_forged_save_is_refused_or_else_safe_to_train_and_search() {
    let (mut rng, mut flown) = (Rng::new(1), 0);
    for number in 0..3_000 {
        let mut bytes = Save::numbered(BRAINS[number % 2].0, number as u64).bytes(1);
        for _ in 0..=rng.below(4) {
            let (at, value) = (12 + below(&mut rng, 116), [0, 1, 2, 0x80, 0xFF, rng.roll() as u8]);
            bytes[at..][..[1, 1, 8][below(&mut rng, 3)]].fill(value[below(&mut rng, 6)]);
        }
        if rng.below(10) == 0 {
            let length = 28 + below(&mut rng, 100);
            bytes.truncate(length);
            bytes[16..20].copy_from_slice(&(length as u32).to_le_bytes());
        }
        repair_checksum(&mut bytes);
        let Ok((header, table)) = save::read(&bytes) else { continue };
        assert_eq!(header.encode(0, table)[28..128], bytes[28..128]);
        if let Some(grid) = header.classic_grid() {
            let brain = Brain::new(header.record, table.to_vec(), header.cells as usize);
            let mut trainer = resume(&grid, &brain);
            trainer.run_until(header.record.decisions.saturating_add(1_000));
            assert!(
                trainer.brain().record.claim != fledgling_core::learn::Claim::Proved
                    && !cells_close(trainer.grid(), trainer.brain())
            );
            flown += 1;
        }
    }
    assert!(flown > 300, "{flown}");
}
