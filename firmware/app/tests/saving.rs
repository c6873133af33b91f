//! The save format, and the slots on a flash that loses power.

mod common;
mod saving {
    mod brought;
    mod format;
    mod old;
    mod partitions;
    mod power_cuts;
    mod records;
    mod saves;
    mod slots;
}
