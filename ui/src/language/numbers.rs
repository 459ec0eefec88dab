//! Numbers in messages. Fluent's plural rules panic at those with too many digits, so none such reaches them.

use fluent_bundle::{FluentArgs, FluentValue};

const DEFAULT_DECIMALS: usize = 3;
const MOST_DECIMALS: usize = 6;
/// Of a number that is written in a file.
pub(super) const MOST_DIGITS: usize = 15;

pub(super) fn value(number: f64) -> FluentValue<'static> {
    match number.abs() < 10_f64.powi(MOST_DIGITS as i32) {
        true => round(number, DEFAULT_DECIMALS).into(),
        false => format!("{number:e}").into(),
    }
}

/// Adding zero turns -0 into 0.
fn round(number: f64, decimals: usize) -> f64 {
    let factor = 10_f64.powi(decimals as i32);
    if number.fract() == 0.0 { number + 0.0 } else { (number * factor).round() / factor + 0.0 }
}

/// `NUMBER()`. Fluent's own ignores `maximumFractionDigits`.
pub(super) fn function<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    let mut value = positional.first().cloned().unwrap_or(FluentValue::Error);
    if let FluentValue::Number(number) = &mut value {
        let options = &mut number.options;
        options.merge(named);
        options.minimum_fraction_digits = options.minimum_fraction_digits.map(|least| least.min(MOST_DECIMALS));
        options.minimum_fraction_digits.take_if(|least| *least == 0);
        number.value = round(number.value, options.maximum_fraction_digits.unwrap_or(MOST_DECIMALS).min(MOST_DECIMALS));
    }
    value
}
