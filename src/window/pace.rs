//! When the next frame is due.

use std::time::{Duration, Instant};

use leveret_core::Time;
use leveret_systems::Preferences;

/// While nothing is drawn, no display holds the loop back. So long a frame still has room for all its steps of 1/60 s.
pub(super) const HIDDEN_FRAME: Duration = Duration::from_millis(100);
/// A replay does not sit out the time that its player's machine was stuck or asleep.
const LONGEST_REPLAYED: Duration = Duration::from_millis(250);
const LEAST_CAP: u32 = 10;

/// What became of a frame's picture.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    Drawn,
    /// The window could not take it, as in the middle of a resize.
    Refused,
    Hidden,
}

/// The least time from the start of a frame to the start of the next. `replayed` is the frame's time in a replay.
pub(super) fn period(preferences: Option<&Preferences>, replayed: Option<Duration>, shown: Shown) -> Duration {
    let cap = preferences.and_then(|preferences| preferences.frame_cap).filter(|&cap| cap > 0);
    match (replayed, shown) {
        (Some(dt), _) => dt.min(LONGEST_REPLAYED),
        (None, Shown::Hidden) => HIDDEN_FRAME,
        (None, Shown::Refused) => Time::DEFAULT_STEP,
        (None, Shown::Drawn) => cap.map_or(Duration::ZERO, |cap| Duration::from_secs(1) / cap.max(LEAST_CAP)),
    }
}

/// It counts from when the last frame was `due`, so that waking a little late does not lower the rate. After a
/// frame that `began` much later there is no hurry to catch up.
pub(super) fn next_frame(due: Instant, began: Instant, period: Duration) -> Instant {
    if began.saturating_duration_since(due) < period { due + period } else { began + period }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_holds_on_average_and_does_not_make_up_for_a_stall() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut preferences = Preferences::default();
        preferences.frame_cap = Some(50);
        let period = period(Some(&preferences), None, Shown::Drawn);
        assert_eq!(next_frame(start, start + ms(3), period), start + ms(20));
        assert_eq!(next_frame(start, start + ms(300), period), start + ms(320));
    }

    #[test]
    fn a_cap_of_zero_is_none_and_any_other_is_at_least_ten() {
        for (cap, millis) in [(0, 0), (1, 100)] {
            let mut preferences = Preferences::default();
            preferences.frame_cap = Some(cap);
            assert_eq!(period(Some(&preferences), None, Shown::Drawn), Duration::from_millis(millis));
        }
    }
}
