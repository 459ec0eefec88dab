//! Each program in `misuse` must be refused with the message beside it. `TRYBUILD=overwrite` rewrites those.

#[test]
fn each_misuse_is_refused_with_its_message() {
    trybuild::TestCases::new().compile_fail("tests/misuse/*.rs");
}
