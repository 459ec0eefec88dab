//! What can go wrong.

use crate::Entity;

/// Why a change to the world was refused. The world is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The handle names no living entity.
    #[error("entity {0} does not exist: it was despawned, or the handle is a provisional one kept too long")]
    Dead(Entity),
    /// The entity would become its own ancestor.
    #[error(
        "cannot make `{child}` a child of `{parent}`: it would be its own ancestor. Move `{parent}` out of it first"
    )]
    #[non_exhaustive]
    Cycle {
        /// The path of the entity being moved.
        child: String,
        /// The path of the parent asked for.
        parent: String,
    },
    /// Only children of one parent can be ordered.
    #[error("cannot order `{child}` before `{sibling}`: they are not children of one parent")]
    #[non_exhaustive]
    NotSiblings {
        /// The path of the entity being moved.
        child: String,
        /// The path of the entity it was to precede.
        sibling: String,
    },
}

/// Why a game could not start, or a frame could not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A system declares something that cannot be run.
    #[error("system {system}: {problem}")]
    #[non_exhaustive]
    System {
        /// Its name, file and line.
        system: String,
        /// What is wrong, and the remedy.
        problem: String,
    },
    /// Stages, `before` and `after` contradict one another.
    #[error("systems cannot be ordered: {}. Remove one of these constraints", .steps.join("; "))]
    #[non_exhaustive]
    Cycle {
        /// Each constraint in the cycle.
        steps: Vec<String>,
    },
    /// A handler, hook, command or destructor panicked. The world is intact, but the frame is unfinished.
    #[error("{culprit} panicked{}: {message}", .entity.as_ref().map_or(String::new(), |path| format!(" on entity `{path}`")))]
    #[non_exhaustive]
    Panic {
        /// The system, with its file and line.
        culprit: String,
        /// The path of the entity it ran on.
        entity: Option<String>,
        /// The panic's message.
        message: String,
    },
    /// The game's world was swapped for another, which its systems know nothing of.
    #[error("the game's world was replaced by another. Change the world in place, or make a new game")]
    WorldReplaced,
}
