//! The glTF reader, on files that the tests write themselves.

mod broken;
mod corpus;
mod files;
mod fixture;
mod geometry;
mod materials;
mod mutation;
mod trees;
