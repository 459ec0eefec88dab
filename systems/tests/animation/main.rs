//! Animation, from clips made in code and from files.

mod blending;
mod changes;
mod corpus;
mod events;
mod graphs;
mod kinematics;
mod playing;
mod root_motion;
mod stage;
mod state;
