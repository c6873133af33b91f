//! Fledgling on the desktop.

fn main() {}
