//! Sound for Leveret games.
