//! The desktop's app, for a web page. Each line uses only those above it:
//!
//! ```text
//! protocol        what the page's script asks, and what it is told
//! address         the run that a link asks for, and the link to a run
//! records         the visitor's crowns and best scores, as cards
//! charts, step    the curve, the map and one decision, as plain numbers
//! words, verdict  what the page says about what is happening, and about the world
//! page            the app behind the page, its controls and its report
//! requests        the answer to each request
//! exports         the two functions that the script calls
//! ```

mod address;
mod charts;
#[cfg(target_family = "wasm")]
mod exports;
mod page;
mod protocol;
mod records;
mod requests;
mod step;
mod verdict;
mod words;

pub use page::Page;
pub use requests::answer;
