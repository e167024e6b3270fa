//! The options for the JVM and AddressSanitizer. A script replaces each runtime, and prints what it
//! receives.

use crate::support::fake_runtime::run_with_fake_runtime;

/// Returns the value of the shell `expression` in the script `name`, which `test_command` runs.
fn evaluate_in_runtime(name: &str, expression: &str, test_command: &str) -> String {
    let script_body = format!(r#"echo "{expression}" >&2; echo 1"#);
    let stdout = run_with_fake_runtime(&[name], &script_body, test_command);
    stdout.lines().last().unwrap().trim().into()
}

#[test]
fn scales_java_options_and_puts_user_options_last() {
    let table = [(15, 8, 1), (128, 71, 8), (256, 189, 16), (1024, 898, 64), (4096, 3733, 64)];
    for (memory_limit, heap_size, stack_size) in table {
        let test_command =
            format!("gridwalk knight 1 2 --memory-limit {memory_limit} --test ./java -Xss9m Main");
        let expected = format!(
            "-XX:ErgoHeapSizeLimit={heap_size}m -XX:MaxRAMPercentage=100.0 \
            -Xss{stack_size}m -XX:+UseSerialGC -XX:NewRatio=7 -Xss9m Main"
        );
        assert_eq!(evaluate_in_runtime("java", "$*", &test_command), expected);
    }
}

#[test]
fn disables_leak_check_and_puts_user_options_last() {
    for program in ["./mine", "mine"] {
        let test_command = format!("gridwalk knight 1 2 --test {program}");
        assert_eq!(evaluate_in_runtime("mine", "$ASAN_OPTIONS", &test_command), "detect_leaks=0:");
        let test_command = format!("OTHER=kept ASAN_OPTIONS=detect_leaks=1 {test_command}");
        let value = evaluate_in_runtime("mine", "$OTHER $ASAN_OPTIONS", &test_command);
        assert_eq!(value, "kept detect_leaks=0:detect_leaks=1");
    }
}

#[test]
fn omits_serial_collector_if_user_may_select_one() {
    let table = [
        ("", "-XX:+UseG1GC", false),
        ("", "@options.txt", false),
        ("", "-XX:VMOptionsFile=options.txt", false),
        ("JAVA_TOOL_OPTIONS='-Xss1m -XX:+UseZGC'", "", false),
        ("JDK_JAVA_OPTIONS=-XX:+UseParallelGC", "", false),
        ("_JAVA_OPTIONS=-XX:+UseShenandoahGC", "", false),
        // `java` does not read this variable.
        ("JAVA_OPTS=-XX:+UseG1GC", "", true),
        ("JAVA_TOOL_OPTIONS=-Xss1m", "-XX:-UseGCOverheadLimit", true),
    ];
    for (variable, option, is_serial) in table {
        let test_command = format!("{variable} gridwalk knight 1 2 --test java {option} Main");
        let args = evaluate_in_runtime("java", "$*", &test_command);
        assert_eq!(args.contains("-XX:+UseSerialGC"), is_serial, "{test_command}");
    }
}

#[test]
fn puts_java_options_before_java_opts_of_launchers() {
    let options = "-XX:ErgoHeapSizeLimit=898m -XX:MaxRAMPercentage=100.0 -Xss64m";
    let collector = "-XX:+UseSerialGC -XX:NewRatio=7";
    let table = [
        ("", "Main", format!("{options} {collector} ")),
        ("JAVA_OPTS=", "-J-XX:+UseG1GC Main", format!("{options} ")),
        (
            "JAVA_OPTS=-Dfile.encoding=UTF-8",
            "Main",
            format!("{options} {collector} -Dfile.encoding=UTF-8"),
        ),
        ("JAVA_OPTS='-Xmx9m -XX:+UseG1GC'", "Main", format!("{options} -Xmx9m -XX:+UseG1GC")),
    ];
    for launcher in ["kotlin", "kotlin.bat", "kotlinr", "kotlinr.bat", "scala", "scala.bat"] {
        for (variable, args, java_opts) in &table {
            let test_command = format!("{variable} gridwalk knight 1 2 --test {launcher} {args}");
            let value = evaluate_in_runtime(launcher, "$JAVA_OPTS, $*", &test_command);
            assert_eq!(value, format!("{java_opts}, {args}"), "{launcher}");
        }
    }
}
