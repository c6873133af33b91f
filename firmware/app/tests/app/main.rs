//! The app, driven through its public interface as a board drives it.

#[path = "../common/mod.rs"]
mod common;

mod board;
mod button;
mod challenge;
mod crown;
mod menu;
mod pacing;
mod pages;
mod robustness;
mod saving;
mod show;
mod taking_over;
mod tour;
