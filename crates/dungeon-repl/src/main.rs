//! The `dungeon` command: a scriptable workbench for grid survival puzzles.

mod bundled;
mod cli;
mod commands;
mod screen;
mod shell;
mod terminal;

use std::process::ExitCode;

use dungeon_script::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    commands::run(cli::Cli::from_environment()).into()
}
