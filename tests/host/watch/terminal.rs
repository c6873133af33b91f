//! The real program in a pseudo-terminal, read through a terminal emulator.

use std::io::{Read, Write};
use std::process::{Child, Command};

use pty_process::Size;
use pty_process::blocking::{self, Pty};

use crate::desk::Desk;

/// Far more output than any test needs. A moving screen that never shows what is awaited fails here.
const MOST_READS: usize = 2000;

struct Term {
    pty: Pty,
    child: Child,
    parser: vt100::Parser,
}

impl Term {
    /// Runs `fledgling` with no display, at 80 × 24, until it has drawn its keys.
    fn open(desk: &Desk, arguments: &str) -> Self {
        let (pty, pts) = blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let command = blocking::Command::from(desk.command(arguments));
        let child = command.env_clear().env("SSH_CONNECTION", "test").spawn(pts).unwrap();
        let mut term = Self { pty, child, parser: vt100::Parser::default() };
        term.expect("", "Q quit");
        assert!(term.parser.screen().alternate_screen());
        term
    }

    /// Reads once, and says whether the program still has the terminal.
    fn read(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let count = self.pty.read(&mut bytes).unwrap_or(0);
        self.parser.process(&bytes[..count]);
        count > 0
    }

    /// Types, and then reads until `text` is on the screen.
    #[track_caller]
    fn expect(&mut self, keys: &str, text: &str) {
        self.pty.write_all(keys.as_bytes()).unwrap();
        let mut reads = 0..MOST_READS;
        while !self.parser.screen().contents().contains(text) {
            let goes_on = reads.next().is_some() && self.read();
            assert!(goes_on, "no {text:?} in\n{}", self.parser.screen().contents());
        }
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.pty.resize(Size::new(rows, columns)).unwrap();
    }

    #[track_caller]
    fn ends_restored(mut self) {
        while self.read() {}
        assert!(self.child.wait().unwrap().success());
        assert!(!self.parser.screen().alternate_screen() && !self.parser.screen().hide_cursor());
    }
}

#[test]
fn a_person_can_fly_pause_and_use_the_menu_at_80_by_24() {
    let mut term = Term::open(&Desk::new(), "");
    assert!(term.parser.screen().contents().contains(|c| ('⠁'..='⣿').contains(&c)));
    term.expect("p", "Paused");
    term.expect("f", "Fast-forward");
    term.expect(" ", "Your turn");
    term.expect(" ", "Space goes again");
    term.expect("m", "[Learning curve]");
    term.expect(" ", "[Brain]");
    term.pty.write_all(b"q").unwrap();
    term.ends_restored();
}

#[test]
fn the_picture_follows_the_size_of_the_terminal() {
    let mut term = Term::open(&Desk::new(), "watch --terminal");
    term.resize(140, 40);
    term.expect("", "█");
    term.resize(60, 10);
    term.expect("", "Too small");
    term.resize(64, 19);
    term.expect("", "Seed");
    term.expect("", "Q quit");
    term.pty.write_all(b"\x1b").unwrap();
    term.ends_restored();
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_and_save_the_brain() {
    let desk = Desk::new();
    for way in ["Ctrl-C", "INT", "TERM", "HUP"] {
        let mut term = Term::open(&desk, &format!("watch --seed 7 --brain {way}"));
        if way == "Ctrl-C" {
            term.pty.write_all(b"\x03").unwrap();
        } else {
            let kill = format!("kill -{way} {}", term.child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        term.ends_restored();
        assert_eq!(desk.json(&format!("info {way}"))["seed"], 7);
    }
}

#[test]
fn closing_the_terminal_saves_the_brain_and_each_new_one_has_its_own_seed() {
    let desk = Desk::new();
    let [one, other] = ["one", "other"].map(|name| {
        let Term { pty, mut child, .. } = Term::open(&desk, &format!("watch --brain {name}"));
        drop(pty);
        child.wait().unwrap();
        desk.json(&format!("info {name}"))["seed"].as_u64().unwrap()
    });
    assert!(one != other && one.max(other) <= u64::from(u32::MAX));
}
