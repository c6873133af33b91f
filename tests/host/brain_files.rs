//! Opening brains: saves, dumps of flash, and files that are neither.

use std::fs::{self, File};

use fledgling::files::{Source, read_brain};
use fledgling_core::game::Rng;

use crate::desk::{Desk, FLASH, REGION, SLOT, flash_with, patched, uf2_dump};

#[test]
fn the_samples_of_format_1_open_whole_and_still_prove() {
    let desk = Desk::new();
    // Read from the files with Python's struct and zlib.
    for (sample, expected) in [
        ("proved", [1, 1_408_491, 1672, 1_049_705, 16, 3111, 636_677_025_u64]),
        ("paper", [1, 1_000_000, 2805, 41_864, 122, 11_520, 2_194_225_138]),
    ] {
        let info = desk.json(&format!("info {sample}"));
        let fields =
            ["seed", "decisions", "deaths", "pipes", "best_score", "table_bytes", "table_checksum"];
        assert_eq!(fields.map(|field| &info[field]), expected);
        let (agent, source) = read_brain(&desk.path(sample)).unwrap();
        assert_eq!(source, Source::Save(desk.read(sample)));
        desk.write("again", agent.to_save());
        assert_eq!(desk.json("info again"), info);
    }
    assert!(desk.run("prove proved").starts_with("immortal"));
    assert!(desk.json("eval paper --pipes 5000")["deaths"].as_u64() < Some(500));
}

#[test]
fn every_kind_of_dump_gives_its_newest_intact_save() {
    let desk = Desk::new();
    let (proved, paper) = (desk.read("proved"), desk.read("paper"));
    let mut flash = flash_with(&[(0, 5, &paper), (3, 6, &proved), (4, 7, &paper), (15, 2, &paper)]);
    flash[REGION + 4 * SLOT + 5000] ^= 1;
    let larger_chip = [&flash[..], &vec![0xFF; FLASH]].concat();
    for dump in [&flash[..], &flash[REGION..], &uf2_dump(&flash), &larger_chip] {
        desk.write("dump", dump);
        assert_eq!(desk.json("info dump"), desk.json("info proved"));
        assert_eq!(read_brain(&desk.path("dump")).unwrap().1, Source::Dump);
    }
    desk.refuses("train --from dump --out dump", &["flash dump"]);
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_left_alone() {
    let desk = Desk::new();
    let good = desk.read("proved");
    let mut corrupt = good.clone();
    corrupt[500] ^= 4;
    let newer = patched(&good, 12, &[4]);
    let uf2 = uf2_dump(&flash_with(&[(0, 1, &good)]));
    for (bytes, cause) in [
        (vec![], "empty"),
        (good[..5].to_vec(), "truncated"),
        (good[..1000].to_vec(), "truncated"),
        (corrupt, "corrupt"),
        (b"episode,score\n".to_vec(), "not a Fledgling brain"),
        ([&good[..], b"\n"].concat(), "extra bytes"),
        (flash_with(&[(0, 1, &good), (1, 2, &newer)]), "newer"),
        (newer, "newer"),
        (patched(&good, 35, &[99]), "its grid is not valid"),
        (patched(&good, 28, &[9]), "corrupt"),
        (patched(&desk.read("paper"), 28, &[3]), "a grid of 720 cells"),
        (patched(&desk.read("paper"), 28, &[2]), "a grid of 720 cells"),
        (flash_with(&[]), "no intact save"),
        (uf2[..5120].to_vec(), "truncated"),
        (uf2[..100].to_vec(), "truncated"),
    ] {
        desk.write("bad.brain", &bytes);
        for command in ["info", "eval", "prove", "export --csv t", "train --out bad.brain --from"] {
            desk.refuses(&format!("{command} bad.brain"), &["bad.brain", cause]);
        }
        assert_eq!(desk.read("bad.brain"), bytes);
    }
    File::create(desk.path("huge")).unwrap().set_len(70 << 20).unwrap();
    desk.refuses("info huge", &["huge", "too large"]);
    fs::create_dir(desk.path("folder")).unwrap();
    desk.refuses("info folder", &["folder", "directory"]);
    desk.refuses("info missing", &["cannot read missing"]);
}

#[test]
fn a_header_changed_at_random_is_refused_or_reads_back_the_same() {
    let (desk, mut rng) = (Desk::new(), Rng::new(1));
    desk.run("train --game text --learner q --episodes 9 --out text");
    let save = desk.read("text");
    for _ in 0..2000 {
        let changed = patched(&save, 28 + usize::from(rng.below(22)), &[rng.roll() as u8]);
        if let Ok(agent) = fledgling::agent::Agent::from_save(&changed) {
            assert_eq!(agent.to_save(), changed);
        }
    }
}
