//! Draws plain data onto any `DrawTarget`. Nothing here knows of time or of modes.

mod picture;

pub use picture::{
    BrainView, Choice, CurveView, Drift, GameView, Hint, MenuView, Picture, Pilot, ResultView,
    Scene, Stage, View,
};
