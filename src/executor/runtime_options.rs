//! Options without which a language runtime would fail a solution that a judge accepts.
//!
//! Each option precedes the user's own options or is omitted, so the user's options take
//! precedence.

use super::{limits::Megabytes, node_version::NodeVersion};
use std::ffi::OsString;
use std::{env, path::Path, process::Command};

/// Kattis starts Java with this stack size. The JVM ignores `RLIMIT_STACK`.
const JAVA_STACK_MEGABYTES: u32 = 64;
const JVM_OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];
/// Each name `X` is the option `-XX:+UseXGC`.
const GARBAGE_COLLECTORS: [&str; 9] = [
    "Serial",
    "Parallel",
    "ParallelOld",
    "ParNew",
    "ConcMarkSweep",
    "G1",
    "Z",
    "Shenandoah",
    "Epsilon",
];

/// Limits Node's young generation to 48 MB. In Node 24 it is 192 MB.
const NODE_SEMI_SPACE_OPTION: &str = "--max-semi-space-size=16";
/// Earlier versions default to 48 MB. Those up to 18.11 reject the option in `NODE_OPTIONS`, and
/// 18.20 accepts it.
const MIN_SEMI_SPACE_VERSION: NodeVersion = NodeVersion(24);

/// `command` must have no arguments yet. `user_args` will be appended to it.
pub fn apply_runtime_options(
    command: &mut Command,
    user_args: &[OsString],
    memory_limit: Megabytes,
    node_version: Option<NodeVersion>,
) {
    let file_name = Path::new(command.get_program()).file_name().unwrap_or_default();
    match file_name.to_str().unwrap_or_default() {
        "java" | "java.exe" => {
            command.args(build_java_options(user_args, memory_limit));
        }
        // These launchers default to a small heap and stack, and pass `JAVA_OPTS` to the JVM. The
        // exception is Scala 3's, which ignores these options.
        "kotlin" | "kotlin.bat" | "kotlinr" | "kotlinr.bat" | "scala" | "scala.bat" => {
            let user_options = [user_args, env::var_os("JAVA_OPTS").as_slice()].concat();
            let options = build_java_options(&user_options, memory_limit).join(" ");
            prepend_variable(command, "JAVA_OPTS", &format!("{options} "));
        }
        _ => {}
    }
    // Node gets no argument, because a solution would see it in `process.execArgv`.
    if !is_node_heap_size_set(user_args) {
        prepend_variable(command, "NODE_OPTIONS", &build_node_options(memory_limit, node_version));
    }
    // Contest solutions rarely free their memory, which LeakSanitizer reports as a runtime error.
    prepend_variable(command, "ASAN_OPTIONS", "detect_leaks=0:");
}

fn prepend_variable(command: &mut Command, name: &str, prefix: &str) {
    let mut value = OsString::from(prefix);
    value.extend(env::var_os(name));
    command.env(name, value);
}

/// Returns the megabytes that `overhead` leaves for the heap, but at least half of `memory_limit`.
fn compute_heap_size(memory_limit: u32, overhead: u32) -> u32 {
    memory_limit.saturating_sub(overhead).max(memory_limit.div_ceil(2))
}

/// Node sizes its heap from the physical memory, and collects little garbage until that fills.
fn build_node_options(Megabytes(memory_limit): Megabytes, version: Option<NodeVersion>) -> String {
    // Node needs about this much memory outside the old generation of its heap.
    let overhead = 96 + memory_limit / 32;
    let mut options =
        format!("--max-old-space-size={} ", compute_heap_size(memory_limit, overhead));
    if version.is_some_and(|version| version >= MIN_SEMI_SPACE_VERSION) {
        options.extend([NODE_SEMI_SPACE_OPTION, " "]);
    }
    options
}

/// Whether the user has set the size of the whole heap. An old-space size would override it, and V8
/// aborts if the semi-space size is set too. An option that the solution passes to a child Node
/// cannot be detected.
fn is_node_heap_size_set(user_args: &[OsString]) -> bool {
    let variable = env::var_os("NODE_OPTIONS");
    // V8 accepts one or two leading dashes, and an underscore for any other dash.
    let has_option =
        |text: &OsString| text.to_string_lossy().replace('_', "-").contains("-max-heap-size");
    user_args.iter().chain(&variable).any(has_option)
}

fn build_java_options(user_args: &[OsString], Megabytes(memory_limit): Megabytes) -> Vec<String> {
    // The JVM needs about this much memory outside its heap.
    let overhead = 48 + memory_limit / 13;
    let heap_size = compute_heap_size(memory_limit, overhead);
    // With a larger stack, infinite recursion would exceed the memory limit and print no trace.
    let stack_size = (memory_limit / 16).clamp(1, JAVA_STACK_MEGABYTES);
    let mut options = vec![
        // Garbage accumulates until the heap is full. Unlike `-Xmx`, this bound is also overridden
        // by an `-Xmx` in `JAVA_TOOL_OPTIONS`.
        format!("-XX:ErgoHeapSizeLimit={heap_size}m"),
        // By default, the heap is limited to a quarter of the physical memory.
        "-XX:MaxRAMPercentage=100.0".into(),
        format!("-Xss{stack_size}m"),
    ];
    // Kattis uses this collector. The default, G1, rounds a large array up to whole regions, which
    // can double its size. Selecting two collectors aborts the JVM.
    let variables = JVM_OPTION_VARIABLES.into_iter().filter_map(env::var_os);
    let mut user_options = user_args.iter().cloned().chain(variables);
    if !user_options.any(|text| may_select_collector(&text.to_string_lossy())) {
        // An array must fit the old generation, which by default is only two thirds of the heap.
        options.extend(["-XX:+UseSerialGC".into(), "-XX:NewRatio=7".into()]);
    }
    options
}

/// Whether the JVM `options` name a garbage collector, or a file of options that might.
fn may_select_collector(options: &str) -> bool {
    let indirect_options = ["-XX:Flags=", "-XX:VMOptionsFile=", "+AggressiveHeap"];
    GARBAGE_COLLECTORS.iter().any(|name| options.contains(&format!("Use{name}GC")))
        || indirect_options.iter().any(|option| options.contains(option))
        || options.split_whitespace().any(|option| option.starts_with('@'))
}
