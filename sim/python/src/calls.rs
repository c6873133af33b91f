//! Calling back into Python. Any call can raise, if only because of Ctrl-C.

use std::ops::ControlFlow;

use fledgling_core::game::classic::Flight;
use fledgling_core::game::{Action, World};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::observation::observe_all;

/// The most states that a policy is asked about at once.
pub const BATCH: usize = 65_536;

pub fn action(flaps: bool) -> Action {
    if flaps { Action::Flap } else { Action::Glide }
}

/// What `policy` does in each of these states. The package has checked its answer.
pub fn ask<'a>(
    policy: &Bound<PyAny>,
    world: World,
    flights: impl IntoIterator<Item = &'a Flight>,
) -> PyResult<Vec<Action>> {
    let answer = policy.call1((observe_all(policy.py(), world, flights),))?;
    let flaps: PyReadonlyArray1<bool> = answer.extract()?;
    Ok(flaps.as_array().iter().copied().map(action).collect())
}

/// Does a job that reports to an observer, which stops it if `progress` raises.
pub fn with_progress<T>(
    progress: &Bound<PyAny>,
    job: impl FnOnce(&mut dyn FnMut(u64, Option<u64>) -> ControlFlow<()>) -> T,
) -> PyResult<T> {
    let mut outcome = Ok(());
    let result = job(&mut |done, total| {
        if outcome.is_ok() {
            outcome = progress.call1((done, total)).map(drop);
        }
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    outcome.map(|()| result)
}
