/// The flags of the sheets.
#[allow(dead_code, non_upper_case_globals, unused_imports)]
pub mod flags {
    use ::leveret::systems::narrative::{Flag, Word};

    /// `Größe`
    pub const GRÖSSE: Flag<f32> = Flag::spelt("Größe", "grösse");

    /// `Self`
    pub const SELF: Flag<bool> = Flag::spelt("Self", "self");

    /// `type`
    pub const TYPE: Flag<Word> = Flag::spelt("type", "type");

    /// `WhoDying`
    pub const WHO_DYING: Flag<Word> = Flag::spelt("WhoDying", "whodying");

    /// `体力`
    pub const 体力: Flag<f32> = Flag::spelt("体力", "体力");
}

/// The symbols of the sheets.
#[allow(dead_code, non_upper_case_globals, unused_imports)]
pub mod symbols {
    use ::leveret::systems::narrative::{Flag, Word};

    /// `Ann`
    pub const ANN: Word = Word::spelt("Ann", "ann");

    /// `fn`
    pub const FN: Word = Word::spelt("fn", "fn");
}
