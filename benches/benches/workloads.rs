//! Tracks Leveret's own speed on every workload.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use leveret_benches::{Reference, WORKLOADS};

/// `cargo test --all-targets` runs each workload once, unoptimised, and would take minutes at full size.
const SCALE: f64 = if cfg!(debug_assertions) { 0.01 } else { 1.0 };

fn main() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut criterion = Criterion::default()
        .sample_size(30)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let mut group = criterion.benchmark_group("leveret");
    group.sampling_mode(SamplingMode::Flat);
    for workload in WORKLOADS {
        // Built on first use, so a filter skips the building too.
        let (mut ours, mut steps) = (None, 0);
        group.bench_function(workload.name, |bencher| {
            let ours = ours.get_or_insert_with(|| workload.ours(SCALE, threads).build());
            bencher.iter_custom(|iterations| {
                steps += iterations;
                ours.time(iterations) / ours.parts()
            });
        });
        if let Some(mut ours) = ours
            && let Err(mismatch) = Reference::new(workload, SCALE).check(&mut *ours, steps)
        {
            panic!("{} is wrong after {steps} steps: {mismatch}", workload.name);
        }
    }
    group.finish();
    criterion.final_summary();
}
