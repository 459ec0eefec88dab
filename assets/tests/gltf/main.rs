//! The glTF reader, on files that the tests write themselves.

mod blender;
mod broken;
mod corpus;
mod files;
mod fixture;
mod geometry;
mod heap;
mod materials;
mod mutation;
mod optics;
mod rigs;
mod served;
mod tangents;
mod trees;
mod written;
