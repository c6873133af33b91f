//! A window, on X11, Wayland, macOS or Windows. Linux's libraries are loaded at run time.

use std::collections::HashSet;
use std::env;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Context, Result, ensure};
use minifb::{InputCallback, Key, ScaleMode, WindowOptions};

use super::canvas::PALETTE;
use super::frontend::Frontend;
use super::keys::Input;
use super::layout;
use super::sheet::Sheet;

/// An unchanged picture is sent again only once in this many, in case something has covered it.
const REFRESH_EVERY: u32 = 10;

/// Passes on each key's every edge. Asking which keys are down would miss a quick tap.
struct Listener(Sender<(Key, bool)>);

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        // This fails only as the window closes.
        let _ = self.0.send((key, down));
    }
}

/// An open window.
#[derive(Debug)]
pub struct Window {
    window: minifb::Window,
    edges: Receiver<(Key, bool)>,
    /// The keys that are down, to tell a press from the keyboard's repeats.
    held: HashSet<Key>,
    focused: bool,
    shown: Option<(Sheet, (usize, usize))>,
    pixels: Vec<u32>,
    skipped: u32,
}

impl Window {
    /// Opens one, if there is a display.
    pub fn open() -> Result<Self> {
        // These would open it on the far machine's own screen.
        let is_local_only = cfg!(any(target_os = "macos", windows));
        ensure!(!is_local_only || env::var_os("SSH_CONNECTION").is_none(), "this is over SSH");
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window = minifb::Window::new("Fledgling", layout::SIZE.0, layout::SIZE.1, options)?;
        // The loop keeps its own time.
        window.set_target_fps(0);
        let (sender, edges) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        let (held, pixels) = (HashSet::new(), Vec::new());
        Ok(Self { window, edges, held, focused: false, shown: None, pixels, skipped: 0 })
    }
}

impl Frontend for Window {
    fn inputs(&mut self) -> Result<Vec<Input>> {
        self.window.update();
        let mut inputs = Vec::new();
        if self.focused != self.window.is_active() {
            // A key that is let go over another window never comes up in this one.
            self.focused = !self.focused;
            self.held.clear();
            inputs.push(Input::Release);
        }
        for (key, down) in self.edges.try_iter() {
            let changed = if down { self.held.insert(key) } else { self.held.remove(&key) };
            inputs.extend(input(key, down).filter(|_| changed));
        }
        inputs.extend((!self.window.is_open()).then_some(Input::Quit));
        Ok(inputs)
    }

    fn draw(&mut self, sheet: Sheet) -> Result<()> {
        let (width, height) = self.window.get_size();
        // A minimised window can have no size.
        let wanted = (sheet, (width.max(1), height.max(1)));
        let size = wanted.1;
        if self.shown.as_ref() != Some(&wanted) {
            let canvas = layout::draw(&wanted.0, size);
            self.pixels.clear();
            self.pixels.extend(canvas.pixels.iter().map(|&ink| PALETTE[usize::from(ink)]));
            self.shown = Some(wanted);
        } else if self.skipped < REFRESH_EVERY {
            self.skipped += 1;
            return Ok(());
        }
        self.skipped = 0;
        let drawn = self.window.update_with_buffer(&self.pixels, size.0, size.1);
        drawn.context("cannot draw in the window")
    }
}

fn input(key: Key, down: bool) -> Option<Input> {
    Some(match (key, down) {
        (Key::Space, true) => Input::Press,
        (Key::Space, false) => Input::Release,
        (Key::M, true) => Input::Hold,
        (Key::P, true) => Input::Pause,
        (Key::F, true) => Input::Fast,
        (Key::Q | Key::Escape, true) => Input::Quit,
        _ => return None,
    })
}
