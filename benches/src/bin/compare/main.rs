//! Times Leveret, its peers and the floor on the same workloads.

mod chart;
mod figures;
mod heap;
mod job;
mod machine;
mod report;
mod row;
mod table;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use leveret_benches::{Peers, WORKLOADS, Workload};

use crate::figures::Figure;
use crate::job::Job;
use crate::row::Row;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times Leveret, its peers and the floor on the same workloads, and checks that they agree.
///
/// Peers need the `peers` feature. Each workload runs in a process of its own, with its
/// contenders interleaved; a single run of a single workload stays in this one, for profilers.
#[derive(Parser)]
struct Options {
    /// The workloads to run [default: all]
    #[arg(value_name = "WORKLOAD", value_parser = workload_parser())]
    workloads: Vec<&'static Workload>,
    /// Print a line of JSON for each workload
    #[arg(long, conflicts_with_all = ["figure", "report"])]
    json: bool,
    /// Run only Leveret and the floor
    #[arg(long, conflicts_with = "slow_peers")]
    only_ours: bool,
    /// Also run the peers that are left out for taking too long
    #[arg(long)]
    slow_peers: bool,
    /// Threads for every contender that can use them [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Take the median of this many runs [default: 1, or 5 for a report]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Measure one of the further figures in place of the table
    #[arg(long, conflicts_with = "report")]
    figure: Option<Figure>,
    /// Rewrite each section of FILE that lies between `<!-- generated: NAME -->` and
    /// `<!-- end generated -->`, where NAME is table, contenders, machine or a figure. With the
    /// table, draw images/performance.svg beside FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["workloads", "only_ours"])]
    report: Option<PathBuf>,
    /// Do one job for a parent process
    #[arg(long, hide = true, value_parser = |json: &str| serde_json::from_str::<Job>(json))]
    job: Option<Job>,
}

fn workload_parser() -> impl TypedValueParser<Value = &'static Workload> {
    PossibleValuesParser::new(WORKLOADS.iter().map(|workload| workload.name))
        .try_map(|name| Workload::named(&name).ok_or("no such workload"))
}

/// What to measure, with the defaults filled in.
struct Plan {
    workloads: Vec<&'static Workload>,
    threads: usize,
    runs: usize,
    peers: Peers,
}

impl Plan {
    fn new(options: &Options) -> Self {
        Self {
            workloads: match &options.workloads[..] {
                [] => WORKLOADS.iter().collect(),
                chosen => chosen.to_vec(),
            },
            threads: options.threads.map_or_else(machine::cores, usize::from),
            runs: options.runs.map_or(if options.report.is_some() { 5 } else { 1 }, usize::from),
            peers: match (options.only_ours, options.slow_peers) {
                (true, _) => Peers::None,
                (_, true) => Peers::All,
                _ => Peers::Usual,
            },
        }
    }

    fn rows(&self) -> Result<Vec<Row>> {
        let job = |workload| Job::workload(workload, 1.0, self.threads, self.peers);
        let runs = job::repeat(&self.workloads.iter().copied().map(job).collect::<Vec<_>>(), self.runs)?;
        Ok(self.workloads.iter().zip(runs).map(|(workload, runs)| Row::new(workload, &runs)).collect())
    }
}

fn run(options: &Options) -> Result<String> {
    if let Some(job) = &options.job {
        return job.run_here();
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this build is not optimised, so its times mean little; use --release");
    }
    let plan = Plan::new(options);
    if let Some(path) = &options.report {
        return report::rewrite(path, &plan);
    }
    if let Some(figure) = options.figure {
        return figure.measure(&plan);
    }
    let rows = plan.rows()?;
    Ok(if options.json {
        rows.iter().map(Row::json_line).collect::<serde_json::Result<String>>()?
    } else {
        format!("{}\n{}", row::ratios(&rows), row::contenders(&rows))
    })
}

fn main() -> ExitCode {
    let outcome = run(&Options::parse()).and_then(|text| Ok(std::io::stdout().write_all(text.as_bytes())?));
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
