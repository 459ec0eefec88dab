//! Characters and the camera that follows them, on PhysX.

mod camera;
mod course;
mod editing;
mod faults;
mod jumping;
mod platforms;
mod pushing;
mod rough;
mod state;
mod walking;
