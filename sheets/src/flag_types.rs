//! The types of flags, and the first spellings of flags and symbols.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::{Invalid, Name, Rule, Test};

/// What a flag holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FlagType {
    /// True or false.
    Bool,
    /// A 32-bit number.
    Number,
    /// A word.
    Symbol,
}

impl fmt::Display for FlagType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Bool => "boolean",
            Self::Number => "number",
            Self::Symbol => "symbol",
        })
    }
}

/// The flags and symbols that rules have used. First use fixes a flag's type and a name's spelling.
///
/// Read several files with one table to find where they disagree.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct FlagTypes {
    flags: BTreeMap<Name, FlagType>,
    symbols: BTreeSet<Name>,
    symbols_by_flag: BTreeMap<Name, BTreeSet<Name>>,
}

impl FlagTypes {
    /// Fixes a flag's type, unless it already has another.
    pub fn declare(&mut self, flag: &Name, flag_type: FlagType) -> Result<(), Invalid> {
        self.agrees(flag, flag_type)?;
        self.flags.entry(flag.clone()).or_insert(flag_type);
        Ok(())
    }

    /// Takes in a rule's flags and symbols, and gives them their first spellings. A conflict of types changes nothing.
    pub fn admit(&mut self, rule: &mut Rule) -> Result<(), Invalid> {
        rule.criteria.iter().try_for_each(|criterion| self.agrees(&criterion.flag, criterion.test.flag_type()))?;
        for criterion in &mut rule.criteria {
            let entry = self.flags.entry(criterion.flag.clone());
            criterion.flag = entry.key().clone();
            entry.or_insert(criterion.test.flag_type());
            if let Test::Symbol(symbol) | Test::NotSymbol(symbol) = &mut criterion.test {
                *symbol = self.symbols.get(symbol).unwrap_or(symbol).clone();
                self.symbols.insert(symbol.clone());
                self.symbols_by_flag.entry(criterion.flag.clone()).or_default().insert(symbol.clone());
            }
        }
        Ok(())
    }

    /// A flag's type, if it has been used.
    pub fn get(&self, flag: &Name) -> Option<FlagType> {
        self.flags.get(flag).copied()
    }

    /// Every flag, in order of name.
    pub fn flags(&self) -> impl Iterator<Item = (&Name, FlagType)> {
        self.flags.iter().map(|(flag, &flag_type)| (flag, flag_type))
    }

    /// Every symbol, in order of name.
    pub fn symbols(&self) -> impl Iterator<Item = &Name> {
        self.symbols.iter()
    }

    /// The symbols that a flag is compared with, in order of name.
    pub(crate) fn symbols_of(&self, flag: &Name) -> impl Iterator<Item = &Name> + use<'_> {
        self.symbols_by_flag.get(flag).into_iter().flatten()
    }

    fn agrees(&self, flag: &Name, used: FlagType) -> Result<(), Invalid> {
        match self.get(flag) {
            Some(fixed) if fixed != used => {
                Err(Invalid(format!("`{flag}` is used as a {used} here, but its first use made it a {fixed}")))
            }
            _ => Ok(()),
        }
    }
}
