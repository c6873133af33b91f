//! Trains in each world of `tests/cases/worlds.csv`, and prints how that ended and how long it took.
//!
//! With a number, it draws that many other worlds from the same ranges instead:
//! `cargo run --release --example worlds -- 100`.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use fledgling::agent::Agent;
use fledgling::training::{End, Limit, default_decisions, train};
use fledgling_app::save::GameId;
use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Rng, World};
use fledgling_core::learn::Learner;

fn main() -> Result<()> {
    let worlds = match std::env::args().nth(1) {
        Some(count) => drawn(count.parse()?),
        None => listed()?,
    };
    let mut times = Vec::new();
    println!("gravity_256ths,flap_256ths,gap,spacing,end,table_bytes,decisions,seconds");
    for settings @ [gravity, flap, gap, spacing] in worlds {
        let (game, began) = (GameId::Classic(Classic::new(World::new(settings)?)), Instant::now());
        let mut agent = Agent::blank(game, Learner::Fledgling, None, 1)?;
        let limit = Limit::Decisions(default_decisions(Learner::Fledgling));
        let end = train(&mut agent, limit, |_, _| ControlFlow::Continue(()));
        let (bytes, decisions) = (agent.brain.table.bytes().len(), agent.brain.record.decisions);
        let seconds = began.elapsed().as_secs_f64();
        println!("{gravity},{flap},{gap},{spacing},{end:?},{bytes},{decisions},{seconds:.3}");
        times.push((end, seconds));
    }
    let count =
        |wanted, limit| times.iter().filter(|&&(end, time)| end == wanted && time < limit).count();
    let [proved, impossible] = [End::Proved, End::Impossible].map(|end| count(end, f64::MAX));
    let (quick, missed) = (count(End::Proved, 10.0), times.len() - proved - impossible);
    eprintln!(
        "{proved} proved, {quick} of them in under 10 s; {impossible} impossible; {missed} missed"
    );
    Ok(())
}

fn listed() -> Result<Vec<[u16; 4]>> {
    let cases = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases/worlds.csv"))?;
    let rows = csv::Reader::from_reader(&cases[..]).into_deserialize::<([u16; 4], String)>();
    Ok(rows.map(|row| row.map(|(settings, _)| settings)).collect::<Result<_, _>>()?)
}

fn drawn(count: usize) -> Vec<[u16; 4]> {
    let mut rng = Rng::new(1);
    let ranges = [(20, 70), (448, 832), (28, 60), (60, 140)];
    (0..count).map(|_| ranges.map(|(least, most)| least + rng.below(most - least + 1))).collect()
}
