//! Booleans and numbers, as YAML 1.2 spells them.

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// Takes `2.0` and `1e3` too, since tools that know only one kind of number write those.
pub(super) fn integer(text: &str) -> Option<i128> {
    let radix = |prefix, radix| i128::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
    let whole = || {
        let number: f64 = text.parse().ok()?;
        (number.fract() == 0.0 && number.abs() < 2_f64.powi(53)).then_some(number as i128)
    };
    text.parse().ok().or_else(|| radix("0x", 16)).or_else(|| radix("0o", 8)).or_else(whole)
}

/// Only `.inf` is infinite, and nothing is NaN: a slip of the finger should not poison a game's sums.
pub(super) fn float(text: &str) -> Option<f64> {
    match text.strip_prefix('+').unwrap_or(text) {
        ".inf" | ".Inf" | ".INF" => Some(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Some(f64::NEG_INFINITY),
        _ => text.parse().ok().filter(|number: &f64| number.is_finite()).or_else(|| Some(integer(text)? as f64)),
    }
}

/// The least and the greatest integer of a type.
pub(super) fn bounds(bits: u32, signed: bool) -> (i128, i128) {
    let most = i128::MAX >> (127 - (bits - u32::from(signed)).min(127));
    (if signed { -most - 1 } else { 0 }, most)
}
