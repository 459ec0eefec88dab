//! Plays Burrow.

fn main() -> std::process::ExitCode {
    burrow::app().run(burrow::set_up)
}
