//! One life or many, in the shapes that Gymnasium's environments return.

use std::sync::Arc;

use fledgling_app::screen::{Framebuffer, GameView};
use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Frames, Gap, Rng};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{import_exception, intern};

use crate::calls::{action, check_actions, not_an_action};
use crate::life::{Fate, Life, Pipes};
use crate::observation::{Observations, observe, observe_all};
use crate::rules::{Rules, value_error};

import_exception!(gymnasium.error, ResetNeeded);

/// The most pipes in a course, and the most birds in a flock.
const MOST: usize = 1_000_000;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Screen<'py> = Bound<'py, PyArray2<u8>>;
type BirdStep<'py> = (Array<'py, f32>, f64, bool, bool, Bound<'py, PyDict>);
type FlockStep<'py> =
    (Observations<'py>, Array<'py, f64>, Array<'py, bool>, Array<'py, bool>, Array<'py, i64>);

/// One life after another.
#[derive(Clone)]
struct Lives {
    /// Each life forks its pipes from this, so they do not depend on how long earlier ones lasted.
    seeds: Rng,
    life: Life,
}

impl Lives {
    fn new(rules: &Rules, seed: u64) -> Self {
        Self { seeds: Rng::new(seed), life: Life::new(rules, Pipes::Random(Rng::new(seed))) }
    }

    fn begin(&mut self, rules: &Rules, seed: Option<u64>, course: Option<Arc<[Gap]>>) {
        if let Some(seed) = seed {
            self.seeds = Rng::new(seed);
        }
        let pipes = match course {
            Some(gaps) => Pipes::Written { gaps, drawn: 0 },
            None => Pipes::Random(self.seeds.fork()),
        };
        self.life = Life::new(rules, pipes);
    }
}

/// The state of a `FledglingEnv`.
#[pyclass(module = "fledgling._native")]
#[derive(Clone)]
pub struct Bird {
    rules: Rules,
    lives: Lives,
}

#[pymethods]
impl Bird {
    #[new]
    fn new(rules: &Rules, seed: u64) -> Self {
        Self { rules: rules.clone(), lives: Lives::new(rules, seed) }
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
        course: Option<&Bound<PyAny>>,
    ) -> PyResult<Array<'py, f32>> {
        self.lives.begin(&self.rules, seed, course.map(read_course).transpose()?);
        Ok(self.observation(py))
    }

    /// `show` is called with the screen for each frame, and for those of any crash.
    fn step<'py>(
        &mut self,
        action: &Bound<'py, PyAny>,
        show: Option<&Bound<PyAny>>,
    ) -> PyResult<BirdStep<'py>> {
        let py = action.py();
        let action = match action.extract::<f64>() {
            Ok(number @ (0.0 | 1.0)) => self::action(number == 1.0),
            _ => return Err(not_an_action(format!("{action:?}"))),
        };
        let life = &mut self.lives.life;
        if life.fate != Fate::Flying {
            return Err(ResetNeeded::new_err("this life is over: call reset() to start another"));
        }
        match show {
            None => life.step(&self.rules, action, |_| ()),
            Some(show) => {
                let mut screens = Vec::new();
                life.step(&self.rules, action, |life| screens.push(screen(py, life, 0)));
                if life.fate == Fate::Died {
                    screens.extend((1..=GameView::CRASH_FRAMES).map(|age| screen(py, life, age)));
                }
                for screen in screens {
                    show.call1((screen,))?;
                }
            }
        }
        let life = &self.lives.life;
        let info = PyDict::new(py);
        info.set_item(intern!(py, "score"), life.play.score)?;
        let fate = life.fate;
        Ok((self.observation(py), life.reward(), fate == Fate::Died, fate == Fate::CutShort, info))
    }

    fn screen<'py>(&self, py: Python<'py>) -> Screen<'py> {
        screen(py, &self.lives.life, 0)
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}

impl Bird {
    fn observation<'py>(&self, py: Python<'py>) -> Array<'py, f32> {
        let play = &self.lives.life.play;
        PyArray1::from_slice(py, &observe(play.game.world, &play.flight))
    }
}

/// The state of a `FledglingVectorEnv`.
#[pyclass(module = "fledgling._native")]
#[derive(Clone)]
pub struct Flock {
    rules: Rules,
    birds: Vec<Lives>,
    most_steps: Option<u64>,
}

#[pymethods]
impl Flock {
    #[new]
    fn new(rules: &Rules, seed: u64, birds: i64, most_steps: Option<u64>) -> PyResult<Self> {
        if !(1..=MOST as i64).contains(&birds) {
            return Err(value_error(format!("there must be from 1 to {MOST} birds, not {birds}")));
        } else if most_steps == Some(0) {
            return Err(value_error("max_episode_steps must be at least 1"));
        }
        let birds = (0..birds as u64).map(|index| Lives::new(rules, seed.wrapping_add(index)));
        Ok(Self { rules: rules.clone(), birds: birds.collect(), most_steps })
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
        course: Option<&Bound<PyAny>>,
    ) -> PyResult<Observations<'py>> {
        let course = course.map(read_course).transpose()?;
        for (index, bird) in (0..).zip(&mut self.birds) {
            bird.begin(&self.rules, seed.map(|seed| seed.wrapping_add(index)), course.clone());
        }
        Ok(self.observations(py))
    }

    /// The package has checked that there is a number for each bird.
    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, f64>) -> PyResult<FlockStep<'py>> {
        let numbers = actions.as_slice()?;
        check_actions(numbers)?;
        for (bird, &number) in self.birds.iter_mut().zip(numbers) {
            let life = &mut bird.life;
            if life.fate != Fate::Flying {
                bird.begin(&self.rules, None, None);
                continue;
            }
            life.step(&self.rules, action(number == 1.0), |_| ());
            if life.fate == Fate::Flying && Some(life.steps) == self.most_steps {
                life.fate = Fate::CutShort;
            }
        }
        let py = actions.py();
        Ok((
            self.observations(py),
            PyArray1::from_iter(py, self.lives().map(Life::reward)),
            PyArray1::from_iter(py, self.lives().map(|life| life.fate == Fate::Died)),
            PyArray1::from_iter(py, self.lives().map(|life| life.fate == Fate::CutShort)),
            PyArray1::from_iter(py, self.lives().map(|life| life.play.score.into())),
        ))
    }

    fn screens<'py>(&self, py: Python<'py>) -> Vec<Screen<'py>> {
        self.lives().map(|life| screen(py, life, 0)).collect()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}

impl Flock {
    fn lives(&self) -> impl Iterator<Item = &Life> {
        self.birds.iter().map(|bird| &bird.life)
    }

    fn observations<'py>(&self, py: Python<'py>) -> Observations<'py> {
        observe_all(py, self.rules.game().world, self.lives().map(|life| &life.play.flight))
    }
}

fn screen<'py>(py: Python<'py>, life: &Life, since_crash: Frames) -> Screen<'py> {
    let frame = life.screen(since_crash);
    let shape = (Framebuffer::HEIGHT, Framebuffer::WIDTH);
    Array2::from_shape_fn(shape, |(y, x)| u8::from(frame.pixel(x, y))).into_pyarray(py)
}

fn read_course(course: &Bound<PyAny>) -> PyResult<Arc<[Gap]>> {
    let Gap(lowest) = Classic::GAPS.first;
    let Gap(highest) = Classic::GAPS.last();
    if !course.len().is_ok_and(|pipes| (1..=MOST).contains(&pipes)) {
        return Err(value_error(format!("a course is a list of from 1 to {MOST} gaps")));
    }
    let read = |gap: Bound<PyAny>| match gap.extract::<f64>() {
        Ok(number) if number.fract() == 0.0 && (lowest..=highest).contains(&(number as u16)) => {
            Ok(Gap(number as u16))
        }
        _ => Err(value_error(format!(
            "a gap is a whole number from {lowest} to {highest}, not {gap:?}"
        ))),
    };
    course.try_iter()?.map(|gap| read(gap?)).collect()
}
