//! The text of `--help`.

use crate::executor::DEFAULT_LIMITS;
use crate::stress_test::DEFAULT_SEED_COUNT;
use crate::{io::Framing, map::MAX_RADIUS, problem::Problem};

pub fn format_overview(problems: [&Problem; 2]) -> String {
    let subcommands = problems.map(|problem| format!("  {:16}{}\n", problem.name, problem.summary));
    format!(
        "{}.\n\n{}\nSubcommands:\n{}\n{}\n\
        See `gridwalk SUBCOMMAND --help` for its formats and limits.\n",
        env!("CARGO_PKG_DESCRIPTION"),
        format_usage("SUBCOMMAND"),
        subcommands.concat(),
        format_options(),
    )
}

pub fn format_subcommand_help(problem: &Problem) -> String {
    let Problem { name, summary, help_text, input_format, .. } = problem;
    let help_text = help_text.replace("SUBCOMMAND", name);
    let cases = match input_format.framing {
        Framing::CountPrefix { max_case_count } => format!("up to {max_case_count} cases"),
        Framing::EndKeyword => "any number of cases".into(),
    };
    let limits =
        format!("Limits: {cases}; coordinates from -{0} to {0}.", input_format.max_coordinate);
    format!("{summary}.\n\n{}\n{help_text}\n{limits}\n\n{}", format_usage(name), format_options())
}

fn format_usage(subcommand: &str) -> String {
    format!(
        "\
Usage: gridwalk {subcommand} [FILE | X Y] [--explain | --check OUTPUT]
       gridwalk {subcommand} [INPUT... | X Y] [--seeds COUNT]
                [--time-limit SECONDS] [--memory-limit MB]
                --test COMMAND [ARG...]
       gridwalk {subcommand} --check DIRECTORY
       gridwalk {subcommand} --judge INPUT OUTPUT [ANSWER]
       gridwalk {subcommand} --generate [SEED]
       gridwalk {subcommand} --map RADIUS

Reads the judge's input from FILE, or from stdin if FILE is - or omitted.
Given a cell, such as -7 3 or '(-7, 3)', it prints the answer for that cell.
"
    )
}

fn format_options() -> String {
    let time_limit = DEFAULT_LIMITS.time_limit.as_secs();
    let memory_limit = DEFAULT_LIMITS.memory_limit.0;
    format!(
        "\
Options:
  --test COMMAND...  Run your solution, and shrink the first failing input.
                     An INPUT is a file, or a directory tree of .in files.
                     Without INPUT or --seeds, it tests piped input, or else
                     {DEFAULT_SEED_COUNT} generated inputs. This option must be last.
  --seeds COUNT      Test the generated inputs of seeds 0 to COUNT - 1, after
                     any INPUT. Stdin is then read only if an INPUT is -
  --time-limit SECONDS
                     The wall-time limit of one run of --test (default {time_limit})
  --memory-limit MB  The memory limit of one run of --test (default {memory_limit})
  --explain          Print a route or a dog placement with each answer
  --check OUTPUT     Check a solution's output, which may be - for stdin
  --check DIRECTORY  Check every X.out and X.ans in the tree against its X.in
  --judge            Act as a checker for oj or testlib;
                     ANSWER is not read, because gridwalk computes the answers
  --generate [SEED]  Print a valid contest input that is rich in edge cases;
                     seed 0 has the largest coordinates
  --map RADIUS       Print the answers within RADIUS (0 to {MAX_RADIUS}) of (0, 0)
  -h, --help         Print this help
  -V, --version      Print the version

Exit codes: 0 success; 1 the solution failed; 2 any other error, 3 with --judge.
"
    )
}
