//! The whole device, without its wires. It takes commands and the time, and gives a picture.
//!
//! ```
//! use fledgling_app::app::{App, Command, Host, Mode, Start};
//!
//! struct Idle;
//!
//! impl Host for Idle {
//!     fn has_time(&mut self) -> bool {
//!         true
//!     }
//! }
//!
//! let mut app = App::new(Start::Tour, 1, vec![0; 16_000], vec![0; 8000]);
//! app.command(Command::Race);
//! app.frame(33, &mut Idle);
//! assert_eq!(app.mode(), Mode::Ready);
//! ```
//!
//! [`App`] passes commands and events between these parts. Each owns its state, and uses only
//! those above it.
//!
//! | Part | Knows |
//! |---|---|
//! | `run` | The trainer, its pace, and the birds that show it |
//! | `records` | The crowns and best scores |
//! | `tour` | Whether to stay in this world, and for how long |
//! | `ui` | What the person is doing |
//! | `saver` | When to save |

mod command;
mod event;
mod host;
mod itinerary;
mod opening;
mod physics;
mod recipe;
mod records;
mod router;
mod run;
mod saver;
mod time;
mod tour;
mod ui;
mod view;

pub use command::Command;
pub use event::{Cues, Event, Mode, Page};
pub use host::{Host, SLICE, Stored};
pub use opening::Start;
pub use physics::{Setting, Way};
pub use recipe::Recipe;
pub use router::App;
pub use run::{BrainMap, MapCell, Memory, Standing};
pub use time::{Millis, PICTURE_RATE};
pub use ui::Edge;
