//! Microscenes, state machines and tweens.

mod access;
mod built_in_nodes;
mod graph_edits;
mod graph_faults;
mod graph_scenarios;
mod machine_scenarios;
mod machines;
mod manual;
mod modes;
mod probes;
mod reference;
mod sleeping;
mod stage;
mod steady;
mod tweens;
