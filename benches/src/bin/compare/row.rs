//! A workload's medians over several runs, and the tables that show them.

use leveret_benches::{LeftOut, Measurement, Side, Timing, Workload, median};
use serde::Serialize;

use crate::table::{Table, number, times};

/// A row that aims only to match its peers passes from this ratio, to allow for noise.
const LEVEL: f64 = 0.9;

pub struct Row {
    pub workload: &'static Workload,
    /// The median of each run's own ratio, as times compare only within a run.
    pub ratio: Option<f64>,
    timings: Vec<Timing>,
    left_out: Vec<LeftOut>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Reached,
    /// Not slower than the best peer, but under the ratio to reach.
    Short,
    Loss,
    NoAim,
}

/// The quickest of the timings on the sides that `wanted` accepts.
pub fn best(timings: &[Timing], wanted: impl Fn(Side) -> bool) -> Option<&Timing> {
    timings.iter().filter(|timing| wanted(timing.side)).min_by(|a, b| a.micros.total_cmp(&b.micros))
}

/// The time of ours or the floor, which are in every measurement.
pub fn micros(timings: &[Timing], side: Side) -> f64 {
    best(timings, |other| other == side).expect("ours and the floor always run").micros
}

impl Row {
    pub fn new(workload: &'static Workload, runs: &[Measurement]) -> Self {
        let ratio = |run: &Measurement| {
            best(&run.timings, Side::is_peer).map(|peer| peer.micros / micros(&run.timings, Side::Ours))
        };
        let Measurement { mut timings, left_out } = runs[0].clone();
        for (index, timing) in timings.iter_mut().enumerate() {
            timing.micros = median(runs.iter().map(|run| run.timings[index].micros));
        }
        let ratio = runs.iter().map(ratio).collect::<Option<Vec<_>>>().map(median);
        Self { workload, ratio, timings, left_out }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        Some(match (self.ratio?, self.workload.reach) {
            (ratio, _) if ratio < LEVEL => Verdict::Loss,
            (_, None) => Verdict::NoAim,
            (ratio, Some(reach)) if ratio >= reach || reach == 1.0 => Verdict::Reached,
            _ => Verdict::Short,
        })
    }

    pub fn json_line(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Line {
            workload: &'static str,
            ours_us: f64,
            best_peer: Option<&'static str>,
            best_peer_us: Option<f64>,
            floor_us: f64,
        }
        let peer = best(&self.timings, Side::is_peer);
        let line = Line {
            workload: self.workload.name,
            ours_us: micros(&self.timings, Side::Ours),
            best_peer: peer.map(|peer| peer.side.name()),
            best_peer_us: peer.map(|peer| peer.micros),
            floor_us: micros(&self.timings, Side::Floor),
        };
        Ok(serde_json::to_string(&line)? + "\n")
    }
}

/// The main table, with each side's best time, and why any peer is missing from a row.
pub fn ratios(rows: &[Row]) -> String {
    let mut table = Table::new([
        "Workload",
        "Ratio",
        "Reach",
        "Result",
        "Leveret µs",
        "Floor µs",
        "Bevy µs",
        "flecs µs",
        "hecs µs",
        "Baseline µs",
    ]);
    let mut absences: Vec<(&LeftOut, Vec<&str>)> = Vec::new();
    for row in rows {
        let verdict = match row.verdict() {
            Some(Verdict::Reached) => "reached",
            Some(Verdict::Short) => "**short**",
            Some(Verdict::Loss) => "**loss**",
            Some(Verdict::NoAim) | None => "",
        };
        let summary = [
            format!("`{}`", row.workload.name),
            row.ratio.map(times).unwrap_or_default(),
            row.workload.reach.map(|reach| format!("{reach}×")).unwrap_or_default(),
            verdict.into(),
        ];
        let bests = [Side::Ours, Side::Floor, Side::Bevy, Side::Flecs, Side::Hecs, Side::Baseline].map(|side| {
            best(&row.timings, |other| other == side).map(|timing| number(timing.micros)).unwrap_or_default()
        });
        table.push(summary.into_iter().chain(bests));

        for left_out in &row.left_out {
            match absences.iter_mut().find(|(known, _)| *known == left_out) {
                Some((_, names)) if names.contains(&row.workload.name) => {}
                Some((_, names)) => names.push(row.workload.name),
                None => absences.push((left_out, vec![row.workload.name])),
            }
        }
    }
    let notes = absences.iter().map(|(LeftOut { side, reason }, names)| {
        format!("- {} {reason}, so it is left out of `{}`.\n", side.name(), names.join("`, `"))
    });
    let notes: String = notes.collect();
    if notes.is_empty() { table.to_string() } else { format!("{table}\n{notes}") }
}

/// The time of every mode of every peer. Empty where no peer ran.
pub fn contenders(rows: &[Row]) -> String {
    if rows.iter().all(|row| row.ratio.is_none()) {
        return String::new();
    }
    let mut table = Table::new(["Workload", "Peer", "Mode", "µs"]);
    for row in rows {
        for (index, peer) in row.timings.iter().filter(|timing| timing.side.is_peer()).enumerate() {
            let name = if index == 0 { format!("`{}`", row.workload.name) } else { String::new() };
            table.push([name, peer.side.name().into(), peer.mode.clone(), number(peer.micros)]);
        }
    }
    table.to_string()
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A row from runs that each give the time of ours, then of each mode of one peer.
    pub fn row(name: &str, runs: &[&[f64]]) -> Row {
        let timing = |side, micros| Timing { side, mode: String::new(), micros };
        let runs = runs.iter().map(|times| {
            let own = [timing(Side::Ours, times[0]), timing(Side::Floor, 1.0)];
            let peers = times[1..].iter().map(|&micros| timing(Side::Bevy, micros));
            Measurement { timings: own.into_iter().chain(peers).collect(), left_out: Vec::new() }
        });
        Row::new(Workload::named(name).unwrap(), &runs.collect::<Vec<_>>())
    }

    #[test]
    fn the_ratio_is_the_median_of_each_runs_best_peer_over_ours() {
        let row = row("inherit", &[&[1.0, 9.0, 4.0], &[10.0, 20.0, 90.0], &[2.0, 16.0, 18.0]]);
        assert_eq!(row.ratio, Some(4.0));
    }

    #[test]
    fn only_a_level_row_is_allowed_noise() {
        let verdict = |name, peer| row(name, &[&[100.0, peer]]).verdict();
        assert_eq!(verdict("iterate", 91.0), Some(Verdict::Reached));
        assert_eq!(verdict("iterate", 89.0), Some(Verdict::Loss));
        assert_eq!(verdict("events", 149.0), Some(Verdict::Short));
        assert_eq!(verdict("events", 150.0), Some(Verdict::Reached));
        assert_eq!(verdict("inherit-constant", 50.0), Some(Verdict::Loss));
    }

    #[test]
    fn json_has_nulls_where_no_peer_ran() {
        assert_eq!(
            row("inherit", &[&[2.5]]).json_line().unwrap(),
            "{\"workload\":\"inherit\",\"ours_us\":2.5,\"best_peer\":null,\"best_peer_us\":null,\"floor_us\":1.0}\n"
        );
    }
}
