//! `--test`, on real processes.

mod constraints;
mod directories;
mod environment;
mod inputs;
mod memory;
mod node;
mod processes;
mod progress;
mod runtimes;
mod seeds;
mod shrinking;
mod suspension;
mod temp_files;
mod verdicts;
mod warnings;
