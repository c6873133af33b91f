//! The terminal, which is put back as it was on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver};
use std::{env, panic, thread};

use anyhow::{Context, Result, ensure};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::cells;
use super::frontend::Frontend;
use super::keys::Input;
use super::sheet::Sheet;

/// The terminal, taken over until this is dropped.
#[derive(Debug)]
pub struct Terminal {
    events: Receiver<io::Result<Event>>,
    /// The lines on show. Only those that change are sent, which spares a slow connection.
    shown: Vec<String>,
}

impl Terminal {
    /// Takes it over, if there is one.
    pub fn open() -> Result<Self> {
        ensure!(io::stdin().is_terminal(), "standard input is not a terminal");
        ensure!(io::stdout().is_terminal(), "standard output is not a terminal");
        ensure!(env::var_os("TERM").is_none_or(|name| name != "dumb"), "TERM is dumb");
        terminal::enable_raw_mode()?;
        let (sender, events) = mpsc::channel();
        let terminal = Self { events, shown: Vec::new() };
        // Restore it first, or the message would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        // Once a terminal has hung up, crossterm's read never returns, and the brain must be saved.
        thread::spawn(move || while sender.send(event::read()).is_ok() {});
        Ok(terminal)
    }
}

impl Frontend for Terminal {
    fn inputs(&mut self) -> Result<Vec<Input>> {
        let mut inputs = Vec::new();
        for event in self.events.try_iter() {
            match event.context("cannot read the keyboard")? {
                Event::Key(key) if key.is_press() => inputs.extend(meaning(key)),
                Event::Resize(..) => self.shown.clear(),
                _ => {}
            }
        }
        Ok(inputs)
    }

    fn draw(&mut self, sheet: Sheet) -> Result<()> {
        let (columns, rows) = terminal::size().context("cannot measure the terminal")?;
        let mut lines = cells::lines(&sheet, (columns.into(), rows.into()));
        lines.resize(rows.into(), String::new());
        let mut bytes = Vec::new();
        for (row, line) in (0..).zip(&lines) {
            if self.shown.get(usize::from(row)) != Some(line) {
                let line = line.trim_end();
                queue!(bytes, MoveTo(0, row), Print(line))?;
                // After a full line the cursor is still on its last character.
                if line.chars().count() < usize::from(columns) {
                    queue!(bytes, Clear(ClearType::UntilNewLine))?;
                }
            }
        }
        self.shown = lines;
        let mut out = io::stdout();
        out.write_all(&bytes).and_then(|()| out.flush()).context("cannot draw in the terminal")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // These fail only if the terminal has gone.
        let _ = execute!(io::stdout(), EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// A terminal reports no releases, so space is a whole tap.
fn meaning(key: KeyEvent) -> &'static [Input] {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    match (key.code, control) {
        (KeyCode::Char(' '), false) => &[Input::Press, Input::Release],
        (KeyCode::Char('m' | 'M'), false) => &[Input::Hold],
        (KeyCode::Char('p' | 'P'), false) => &[Input::Pause],
        (KeyCode::Char('f' | 'F'), false) => &[Input::Fast],
        (KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) | (KeyCode::Char('c'), true) => &[Input::Quit],
        _ => &[],
    }
}
