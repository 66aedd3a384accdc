//! The examples in the README and the docs, run against the binary.

#[test]
fn the_examples_print_what_the_manual_shows() {
    trycmd::TestCases::new()
        .default_bin_name("solver")
        .env("SOLVER_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/manual-cache"))
        .case("README.md")
        .case("docs/*.md");
}
