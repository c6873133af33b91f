//! Ctrl-C, and readers that go away.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::desk::Desk;

/// Starts an endless run, and waits for the first of its curve to show that it is under way.
fn endless_run(desk: &Desk) -> (Child, impl BufRead + use<>) {
    let arguments = "train --learner q --decisions 99999999999999 --curve /dev/stdout --out b";
    let mut command = desk.command(arguments);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut curve = BufReader::new(child.stdout.take().unwrap());
    assert!(curve.fill_buf().unwrap().starts_with(b"episode,"));
    (child, curve)
}

#[test]
fn ctrl_c_ends_training_and_keeps_the_brain_and_the_whole_curve() {
    let desk = Desk::new();
    let (mut child, curve) = endless_run(&desk);
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let episodes =
        curve.lines().skip(1).filter(|line| line.as_ref().unwrap().contains(',')).count();
    assert!(child.wait().unwrap().success());
    assert_eq!(desk.json("info b")["deaths"], episodes);
    assert_eq!(desk.file_count(), 3);
}

#[test]
fn a_closed_curve_ends_training_and_keeps_the_brain() {
    let desk = Desk::new();
    let (mut child, curve) = endless_run(&desk);
    drop(curve);
    assert!(child.wait().unwrap().success());
    assert!(desk.json("info b")["deaths"].as_u64() > Some(0));
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_usual_exit_code() {
    let desk = Desk::new();
    desk.write("course", "53 ".repeat(1000));
    for (arguments, code) in [
        ("replay --brain proved --course course", 0),
        ("export proved --csv /dev/stdout", 0),
        ("info proved", 0),
        ("prove paper", 1),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let output = desk.command(arguments).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(code), vec![]), "{arguments}");
    }
}
