//! A state as Python sees it: `left`, `clearance`, `speed` and `gap`, as in `export --csv`.
//!
//! An `f32` holds each exactly, so two states are the same just when their observations are.

use fledgling_core::game::classic::{Bird, Classic, Flight, lip};
use fledgling_core::game::{Frames, Gap, Pixels, World};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::rules::{OPENING, value_error};

const BITS_A_PIXEL: f32 = Pixels::whole(1).to_bits() as f32;
/// Farther from its gap than any bird gets, and near enough that no sum overflows.
const FARTHEST: f32 = 10_000.0;

pub type Observations<'py> = Bound<'py, PyArray2<f32>>;

pub fn observe(world: World, flight: &Flight) -> [f32; 4] {
    [
        flight.frames_left.into(),
        flight.clearance().to_bits() as f32 / BITS_A_PIXEL,
        world.speed(flight.bird.since_flap).to_bits() as f32 / BITS_A_PIXEL,
        flight.gap.0.into(),
    ]
}

pub fn observe_all<'a, 'py>(
    py: Python<'py>,
    world: World,
    flights: impl IntoIterator<Item = &'a Flight>,
) -> Observations<'py> {
    let rows: Vec<_> = flights.into_iter().map(|flight| observe(world, flight)).collect();
    Array2::from(rows).into_pyarray(py)
}

/// The states nearest to these observations, which a user may have made up for a plot.
pub fn flights(world: World, observations: &PyReadonlyArray2<f32>) -> PyResult<Vec<Flight>> {
    let (rows, _) = observations.as_slice()?.as_chunks();
    rows.iter().map(|&row| flight(world, row)).collect()
}

fn flight(world: World, observation: [f32; 4]) -> PyResult<Flight> {
    let [left, clearance, speed, gap] = observation;
    let most_left = OPENING.frames_left;
    let Gap(lowest) = Classic::GAPS.first;
    let Gap(highest) = Classic::GAPS.last();
    let is_in_game = (0.0..=most_left.into()).contains(&left)
        && (f32::from(lowest)..=highest.into()).contains(&gap)
        && clearance.is_finite()
        && speed.is_finite();
    if !is_in_game {
        return Err(value_error(format!(
            "{observation:?} is not an observation: it is left (0 to {most_left}), clearance, speed \
             and gap ({lowest} to {highest}), unscaled"
        )));
    }
    let gap = Gap(gap.round() as u16);
    let clearance = (clearance.clamp(-FARTHEST, FARTHEST) * BITS_A_PIXEL).round() as i32;
    let gained = speed * BITS_A_PIXEL + world.flap().to_bits() as f32;
    let since_flap = (gained / world.gravity().to_bits() as f32).round() as Frames;
    let bird = Bird { y: lip(gap) - Pixels::from_bits(clearance), since_flap };
    Ok(Flight { bird, frames_left: left.round() as Frames, gap })
}
