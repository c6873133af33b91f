//! `prove`, and the fatal courses that it writes.

use crate::desk::{Desk, patched};

#[test]
fn each_fatal_course_kills_on_replay() {
    let desk = Desk::new();
    for options in [
        "--decisions 0",
        "--decisions 30000",
        "--decisions 600000",
        "--learner paper --decisions 300000",
        "--learner sarsa --decisions 100000",
        "--game fixed-gap --learner q --decisions 300",
    ] {
        desk.run(&format!("train {options} --out b"));
        let (out, _) = desk.exits(1, "prove b --course-out fatal --json");
        assert!(out.starts_with("{\"immortal\":false,\"states\":"), "{out}");
        assert!(desk.run("replay --brain b --course fatal").ends_with(",1\n"), "{options}");
    }
}

#[test]
fn a_claim_of_a_proof_is_not_believed() {
    let desk = Desk::new();
    desk.write("boast", patched(&desk.read("paper"), 49, &[1]));
    assert_eq!(desk.json("info boast")["immortal"], true);
    desk.exits(1, "prove boast");
}

#[test]
fn fixed_gap_can_be_proved_and_no_course_is_written() {
    let desk = Desk::new();
    desk.run("train --game fixed-gap --out b");
    assert_eq!(desk.json("prove b --course-out fatal")["immortal"], true);
    assert_eq!(desk.file_count(), 3);
}

#[test]
fn other_games_are_refused() {
    let desk = Desk::new();
    desk.run("train --game gym --decisions 1 --out b");
    desk.refuses("prove b", &["gym", "only classic and fixed-gap"]);
}
