//! A student's own questions: the curve of one run, and a comparison of any settings.

use std::ops::ControlFlow;

use anyhow::Result;
use fledgling_core::learn::Record;

use super::bench::{Bench, Interrupted};
use super::report::Summary::{Count, Median};
use super::report::{Axis, Chart, Column, ResultTable, Runs};
use super::setup::COMPETENT;
use crate::agent::Agent;
use crate::games;
use crate::training::{Limit, RunCurve, default_decisions, train_with_curve};

/// The learning curve of one run, as an SVG.
pub fn plot_curve(agent: &Agent, curve: &RunCurve) -> Result<String> {
    let Record { learner, seed, .. } = agent.brain.record;
    let title = format!("The {} learner on {}", learner.name(), games::describe(agent.game));
    let lines = [("flown afresh, greedily", &curve.afresh), ("in practice", &curve.practice)];
    let lines = lines.into_iter().filter(|(_, points)| !points.is_empty());
    let lines: Vec<_> =
        lines.map(|(label, points)| Runs { label: label.into(), by_seed: vec![points] }).collect();
    let chart = Chart::new(title, Axis::DECISIONS, Axis::log("Pipes a life", 0.1));
    chart.lines(&lines, |points| points.to_vec()).plot(&[seed])
}

/// What came of running several settings with several seeds.
#[derive(Debug)]
pub struct Comparison {
    /// How each setting ended up.
    pub table: ResultTable,
    /// How each got there.
    pub curves: Chart,
}

struct OwnRun {
    record: Record,
    curve: Vec<(f64, f64)>,
}

/// Trains each labelled blank agent with each seed, just as `train` would.
pub fn compare(
    bench: &Bench,
    title: &str,
    variants: &[(String, Agent)],
    decisions: Option<u64>,
) -> Result<Comparison, Interrupted> {
    let mut runs = bench.compare(variants, |blank, seed| {
        let mut agent = blank.clone();
        agent.brain.record.seed = seed;
        let limit = decisions.unwrap_or(default_decisions(agent.brain.record.learner));
        let mut curve = RunCurve::starting(&agent.brain);
        train_with_curve(&mut agent, Limit::Decisions(limit), &mut curve, |_, _| {
            if (bench.interrupted)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        OwnRun { record: agent.brain.record, curve: curve.afresh }
    })?;
    if (bench.interrupted)() {
        return Err(Interrupted);
    }

    let columns: [Column<OwnRun>; _] = [
        Column("decisions", Median, |run| run.record.decisions as f64),
        Column("decisions to 5 pipes a life", Median, |run| {
            run.curve.iter().find(|point| point.1 >= COMPETENT).map_or(f64::INFINITY, |it| it.0)
        }),
        Column("pipes a life", Median, |run| run.curve[run.curve.len() - 1].1),
        Column("ended in a proof", Count, |run| {
            (run.record.claim == fledgling_core::learn::Claim::Proved).into()
        }),
    ];
    let table = ResultTable::new(title, &runs, &columns);
    runs.iter_mut().for_each(|runs| align(&mut runs.by_seed));
    let chart = Chart::new(title, Axis::DECISIONS, Axis::MEAN_SCORE);
    Ok(Comparison { table, curves: chart.lines(&runs, |run| run.curve.clone()) })
}

/// Gives every seed's curve the points of the longest. One that ended sooner stays where it ended.
fn align(runs: &mut [OwnRun]) {
    let longest = runs.iter().max_by_key(|run| run.record.decisions);
    let longest = longest.map(|run| run.curve.clone()).unwrap_or_default();
    for OwnRun { curve, .. } in runs {
        let point =
            |(index, &(x, _)): (usize, &(f64, f64))| (x, curve[index.min(curve.len() - 1)].1);
        *curve = longest.iter().enumerate().map(point).collect();
    }
}
