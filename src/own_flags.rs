//! A game's own flags in one spelling, so that two runs' can be compared.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

/// Those of `command` that were typed, in the order in which it declares them.
pub(crate) fn spell(command: &Command, matches: &ArgMatches) -> String {
    let mut words = Vec::new();
    for arg in command.get_arguments() {
        let id = arg.get_id().as_str();
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let name = arg.get_long().map(|long| format!("--{long}")).or(arg.get_short().map(|short| format!("-{short}")));
        for values in matches.get_raw_occurrences(id).into_iter().flatten() {
            let mut values = values.map(|value| value.to_string_lossy().into_owned());
            if arg.get_action().takes_values() {
                words.extend(name.iter().cloned().chain(values));
            } else {
                // A counter's value is how often it was given, and a switch's is no number.
                let count = values.next().and_then(|count| count.parse().ok()).unwrap_or(1);
                words.extend(std::iter::repeat_n(name.clone(), count).flatten());
            }
        }
    }
    if let Some((name, matches)) = matches.subcommand() {
        words.push(name.to_owned());
        words.extend(command.find_subcommand(name).map(|inner| spell(inner, matches)).filter(|rest| !rest.is_empty()));
    }
    words.join(" ")
}
