//! Why a value does not fit its type.

use std::fmt::{self, Display};

/// A value was refused. Displays as the place within the value, then the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataError(Box<Refusal>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Refusal {
    path: Vec<String>,
    cause: String,
    is_absence: bool,
}

impl DataError {
    /// An error in a value as a whole.
    #[cold]
    pub fn new(cause: impl Display) -> Self {
        Self(Box::new(Refusal { path: Vec::new(), cause: cause.to_string(), is_absence: false }))
    }

    /// The same error, as seen from the value that has this field or index.
    #[cold]
    #[must_use]
    pub fn within(mut self, step: impl Display) -> Self {
        self.0.path.insert(0, step.to_string());
        self
    }

    /// The fields and indices that lead to the fault, outermost first.
    pub fn path(&self) -> &[String] {
        &self.0.path
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Whether a value was needed, and none was given.
    #[doc(hidden)]
    pub fn is_absence(&self) -> bool {
        self.0.is_absence
    }

    pub(super) fn with_absence(mut self, is_absence: bool) -> Self {
        self.0.is_absence = is_absence;
        self
    }
}

impl Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            [] => f.write_str(self.cause()),
            path if path.len() > 12 => write!(f, "`{}…`: {}", path[..12].join("."), self.cause()),
            path => write!(f, "`{}`: {}", path.join("."), self.cause()),
        }
    }
}

impl std::error::Error for DataError {}

/// The candidate that is spelt most like `name`, whatever the case, unless even that is no slip of it. Of equals it is
/// the first.
#[doc(hidden)]
pub fn nearest<'a>(name: &str, among: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Only the start of a name is compared, since the cost is quadratic.
    let plain = |name: &str| name.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let name = plain(name);
    let alike = among.into_iter().filter_map(|candidate| {
        let other = plain(candidate);
        let (distance, longer) = (strsim::osa_distance(&name, &other), name.chars().count().max(other.chars().count()));
        let is_part = |part: &str, whole: &str| part.len() >= 3 && whole.contains(part);
        (distance <= longer.div_ceil(2) || is_part(&name, &other) || is_part(&other, &name))
            .then_some((distance, candidate))
    });
    alike.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// "there is no field `x`. Did you mean `y`?"
#[cold]
pub(crate) fn unknown<'a>(what: &str, name: &str, among: impl IntoIterator<Item = &'a str>) -> DataError {
    let hint = nearest(name, among).map(|nearest| format!(". Did you mean `{nearest}`?")).unwrap_or_default();
    DataError::new(format_args!("there is no {what} `{name}`{hint}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_hint_is_a_slip_or_a_part_and_never_a_stranger() {
        let hint = |name| super::nearest(name, ["health", "translation", "linear_damping"]);
        assert_eq!(["Helth", "damping", "colour"].map(hint), [Some("health"), Some("linear_damping"), None]);
    }
}
