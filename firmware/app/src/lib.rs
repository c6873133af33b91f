//! The Fledgling device without its wires: it takes the time and the button, and gives a picture.
//!
//! Like `fledgling-core` it is `no_std`, with no allocation, no floating point and no `unsafe`, and
//! it names no chip. Each module uses only those above it.
//!
//! | Module | Job |
//! |---|---|
//! | [`save`] | The stored format, and slots in flash |
//! | [`screen`] | Draws plain data onto any `embedded-graphics` target |
//! | [`app`] | The run, the person, the tour and the saver |
//!
//! # Features
//!
//! `defmt` lets a firmware log this crate's events and errors.

#![cfg_attr(not(test), no_std)]
#![deny(clippy::float_arithmetic)]

pub mod app;
pub mod save;
pub mod screen;
