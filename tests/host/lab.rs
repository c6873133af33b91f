//! `lab`.

use std::fs;

use crate::desk::{Desk, Row, number, rows};

/// One figure of one variant, for each seed.
fn column(desk: &Desk, file: &str, variant: &str, figure: &str) -> Vec<f64> {
    let rows = rows(&desk.read(file));
    let of_variant = rows.iter().filter(|row| row["variant"] == variant);
    let column: Vec<_> = of_variant.map(|row| number(row, figure)).collect();
    assert!(!column.is_empty(), "{file} has no {variant}");
    column
}

#[test]
fn every_listed_experiment_gives_the_same_table_and_plots_on_any_number_of_cores() {
    let desk = Desk::new();
    let list = desk.run("lab");
    assert!(list.lines().count() >= 9);
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        let [one, three] = ["1", "3"].map(|cores| {
            let folder = format!("out/{name}/{cores}");
            let mut command = desk.command(&format!("lab {name} --out {folder} --quick --seeds 2"));
            let output = command.env("RAYON_NUM_THREADS", cores).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let paths = fs::read_dir(desk.path(&folder)).unwrap().map(|it| it.unwrap().path());
            let mut files: Vec<_> = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
            files.sort();
            (String::from_utf8(output.stdout).unwrap(), files)
        });
        assert!(one == three, "{name}");

        let (table, files) = one;
        for row in rows(&desk.read(&format!("out/{name}/1/{name}.csv"))) {
            assert!(table.contains(&row["variant"]), "{table}");
        }
        assert!(files.iter().any(|file| file.starts_with("<svg")), "{name}");
        assert!(!table.contains("NaN") && files.iter().all(|file| !file.contains("NaN")), "{name}");
    }
}

#[test]
fn the_papers_learner_scores_of_the_papers_order_and_as_it_does_in_train() {
    let desk = Desk::new();
    let best = |options: String| {
        desk.json(&format!("train --learner paper {options}"))["best_score"].as_f64().unwrap()
    };
    desk.run("lab paper --out . --seeds 1 --quick");
    assert_eq!(
        column(&desk, "paper.csv", "classic", "best score"),
        [best("--decisions 400000".into())]
    );
    let mut best = [1, 2, 3].map(|seed| best(format!("--seed {seed}")));
    best.sort_by(f64::total_cmp);
    assert!((169.0 / 3.0..169.0 * 3.0).contains(&best[1]), "{best:?}");
}

#[test]
fn drawing_every_frame_changes_nothing_that_is_learned() {
    let desk = Desk::new();
    desk.run("lab graphics --out . --quick --seeds 2");
    let both = |figure| {
        ["every frame drawn", "no graphics"].map(|it| column(&desk, "graphics.csv", it, figure))
    };
    let ([drawn, undrawn], [with, without]) = (both("pictures"), both("pipes a life"));
    // A tenth of an hour is 21,600 frames. A fatal decision is cut short.
    assert!(drawn.iter().all(|count| (21_000.0..22_000.0).contains(count)), "{drawn:?}");
    assert_eq!((undrawn, with), (vec![0.0; 2], without));
}

#[test]
fn the_second_texts_learners_finish_in_its_order_and_the_screen_takes_more_states() {
    let desk = Desk::new();
    desk.run("lab rewards --out . --quick --seeds 1");
    let [q, sarsa, random] =
        ["q", "sarsa", "random"].map(|it| column(&desk, "rewards.csv", it, "final reward")[0]);
    assert!(q > sarsa && sarsa > 2.0 * random, "{q} {sarsa} {random}");

    desk.run("lab screen --out . --seeds 1");
    let [distance, screen] = ["distance, 15 × 20", "screen, 15 × 20"]
        .map(|it| column(&desk, "screen.csv", it, "states met")[0]);
    assert!(screen > 10.0 * distance, "{distance} {screen}");
}

#[test]
fn the_map_of_worlds_says_what_train_does() {
    let desk = Desk::new();
    desk.run("lab worlds --out . --quick");
    let map = rows(&desk.read("worlds-map.csv"));
    let at = |gap| {
        let is_there = |row: &&Row| number(row, "gravity") == 35.0 / 256.0 && row["gap"] == gap;
        map.iter().find(is_there).unwrap()
    };
    assert_eq!([&at("41")["fate"], &at("16")["fate"]], ["proved", "impossible"]);
    assert_eq!(desk.json("train")["table_bytes"], number(at("41"), "table bytes"));
    // This gap is possible, but takes more decisions than a quick look allows.
    assert_eq!(at("28")["fate"], "missed");
}

#[test]
fn what_cannot_be_run_is_refused_before_any_work() {
    let desk = Desk::new();
    desk.refuses("lab nonesuch --out results", &["nonesuch", "sweeps"]);
    desk.refuses("lab paper", &["--out"]);
    desk.refuses("lab paper --out results --seeds 0", &["--seeds"]);
    desk.refuses("lab paper --out results --seed 18446744073709551615", &["last seed"]);
    desk.refuses("lab paper --out proved", &["cannot make the folder proved"]);
    assert_eq!(desk.file_count(), 2);
}
