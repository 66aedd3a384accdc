//! The `solver` command.

fn main() {
    solver::cli::main()
}
