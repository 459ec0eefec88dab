//! The hardware and the versions behind a report.

use std::process::Command;

use crate::Plan;

const LOCK_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.lock");

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn describe(plan: &Plan) -> String {
    let lock = std::fs::read_to_string(LOCK_FILE).unwrap_or_default();
    let crates = ["leveret-core", "bevy_ecs", "bevy_transform", "flecs_ecs", "hecs", "physx-sys"]
        .map(|name| format!("`{name}` {}", locked_version(&lock, name).unwrap_or("of unknown version")));
    format!(
        "- Hardware: {}, {} cores, {} on {}.\n\
         - Build: {}, Cargo's default release profile.\n\
         - Versions: {}.\n\
         - Threads: {}. Runs behind each median of the table: {}.\n",
        processor().as_deref().unwrap_or("an unknown processor"),
        cores(),
        std::env::consts::OS,
        std::env::consts::ARCH,
        output_of("rustc", &["--version"]).as_deref().unwrap_or("an unknown compiler"),
        crates.join(", "),
        plan.threads,
        plan.runs,
    )
}

fn locked_version<'a>(lock: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = lock.split_once(&format!("name = \"{name}\""))?;
    rest.split('"').nth(1)
}

fn processor() -> Option<String> {
    match std::env::consts::OS {
        "macos" => output_of("sysctl", &["-n", "machdep.cpu.brand_string"]),
        "windows" => std::env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => {
            let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
            let line = info.lines().find(|line| line.starts_with("model name"))?;
            Some(line.split_once(':')?.1.trim().into())
        }
    }
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_found_by_the_crates_whole_name() {
        let lock = "name = \"hecs-macros\"\nversion = \"9.0.0\"\n\nname = \"hecs\"\nversion = \"0.11.2\"\n";
        assert_eq!(locked_version(lock, "hecs"), Some("0.11.2"));
        assert_eq!(locked_version(lock, "bevy_ecs"), None);
    }
}
