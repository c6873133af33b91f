//! `fledgling prove`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::console;
use super::options::spare_brain;
use crate::files::{Output, read_brain};
use crate::games;
use crate::pairing::AnyGrid;
use crate::proving::{Verdict, prove};

/// The exit code when a course kills the bird.
const FATAL_COURSE: u8 = 1;

const EXAMPLES: &str = "\
Examples:
  fledgling prove bird.brain
  fledgling prove young.brain --course-out fatal.txt
  fledgling replay --brain young.brain --course fatal.txt

Exit codes: 0 immortal; 1 a course kills the bird; 2 an error, or undecided.";

/// Search every course for one that kills the bird
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Prove {
    /// A brain for classic or fixed-gap, or a dump of the board's flash
    file: PathBuf,
    /// If a course kills the bird, write it here, one gap a line
    #[arg(long, value_name = "FILE")]
    course_out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Prove {
    pub fn run(self) -> Result<ExitCode> {
        let (agent, _) = read_brain(&self.file)?;
        let name = self.file.display();
        let AnyGrid::Classic(grid) = &agent.grid else {
            bail!(
                "{name} is a brain for {}, and the proof covers only classic and fixed-gap: \
                 measure it with `fledgling eval`",
                games::name(agent.game)
            );
        };
        if let Some(path) = &self.course_out {
            spare_brain(&self.file, "--course-out", path)?;
        }
        // The work is short: finish it, and leave no draft behind.
        console::catch_interrupts()?;
        let course_out = self.course_out.as_deref().map(Output::create).transpose()?;

        let (verdict, states) = prove(grid, &agent.brain.table);
        let mut fields = json!({ "immortal": verdict == Verdict::Immortal, "states": states });
        let (sentence, code) = match verdict {
            Verdict::Immortal => (
                format!("immortal: no course can kill this bird ({states} states searched)"),
                ExitCode::SUCCESS,
            ),
            Verdict::Fatal(course) => {
                let gaps: Vec<_> = course.iter().map(|gap| gap.0.to_string()).collect();
                if let Some(out) = course_out {
                    out.commit_bytes((gaps.join("\n") + "\n").as_bytes())?;
                }
                fields["course"] = course.iter().map(|gap| gap.0).collect();
                let sentence = format!("mortal: this course kills the bird: {}", gaps.join(" "));
                (sentence, ExitCode::from(FATAL_COURSE))
            }
            Verdict::Undecided => {
                bail!("{name} is not proved: the search ran out of room after {states} states")
            }
        };
        console::print(if self.json { fields.to_string() } else { sentence })?;
        Ok(code)
    }
}
