//! Spawns a process in a new session. The setup runs between `fork` and `exec`.

#![allow(unsafe_code)]

use super::syscalls::{self, Pid};
use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, c_char, c_int};
use std::os::unix::{ffi::OsStrExt, fs::FileExt, process::CommandExt};
use std::process::{self, Child, Command};
use std::{env, fs::File, io, iter::once, sync::Arc};

const RLIMIT_STACK: c_int = 3;

#[cfg(target_env = "musl")]
type Rlim = u64;
#[cfg(not(target_env = "musl"))]
type Rlim = std::ffi::c_ulong;

// A function is `safe` if no argument can violate memory safety. A reference guarantees capacity.
unsafe extern "C" {
    safe fn setsid() -> c_int;
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [Rlim; 2]) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[Rlim; 2]) -> c_int;
    fn execve(path: *const c_char, argv: *const usize, envp: *const usize) -> c_int;
}

/// Spawns `command` in a new session, with SIGHUP, SIGINT and SIGTERM ignored.
pub fn spawn_detached(mut command: Command) -> io::Result<Child> {
    // SAFETY: the closure makes only async-signal-safe system calls.
    unsafe {
        command.pre_exec(|| {
            syscalls::ignore_termination_signals();
            check_os_result(setsid())
        })
    };
    command.spawn()
}

/// Spawns `command` as a session leader, which writes its PID at the start of `pid_file`. Its stack
/// limit is `stack_bytes`, or the hard limit if that is lower.
pub fn spawn_leader(
    mut command: Command,
    stack_bytes: u32,
    pid_file: Arc<File>,
) -> io::Result<Pid> {
    let mut stack_limits = [0; 2];
    check_os_result(getrlimit(RLIMIT_STACK, &mut stack_limits))?;
    stack_limits[0] = stack_limits[1].min(stack_bytes.into());

    // The standard library would call `execvp`, which passes a file without a shebang to the shell.
    // That would run the lines of `./mine.py` as shell commands.
    let is_path = command.get_program().as_bytes().contains(&b'/');
    let exec_arguments = is_path.then(|| ExecArguments::from_command(&mut command)).transpose()?;

    let set_up_child = move || {
        check_os_result(setsid())?;
        pid_file.write_all_at(&process::id().to_ne_bytes(), 0)?;
        // If this fails, the default stack limit remains, which suffices for most solutions.
        setrlimit(RLIMIT_STACK, &stack_limits);
        exec_arguments.as_ref().map_or(Ok(()), ExecArguments::call_execve)
    };
    // SAFETY: `set_up_child` makes only system calls. It takes no lock and allocates nothing.
    unsafe { command.pre_exec(set_up_child) };
    Ok(Pid::from_child(&command.spawn()?))
}

/// A null-terminated array of C strings. The pointers are stored as integers, which are `Send`.
struct CStringArray {
    strings: Vec<CString>,
    addresses: Vec<usize>,
}

impl CStringArray {
    fn new(items: impl Iterator<Item = impl AsRef<OsStr>>) -> io::Result<Self> {
        let strings = items.map(|item| CString::new(item.as_ref().as_bytes()));
        let strings = strings.collect::<Result<Vec<_>, _>>()?;
        let addresses = strings.iter().map(|string| string.as_ptr() as usize).chain([0]).collect();
        Ok(Self { strings, addresses })
    }
}

struct ExecArguments {
    argv: CStringArray,
    envp: CStringArray,
}

impl ExecArguments {
    /// Also clears the environment of `command`, so the standard library makes no unused copy of
    /// it.
    fn from_command(command: &mut Command) -> io::Result<Self> {
        let argv = CStringArray::new(once(command.get_program()).chain(command.get_args()))?;
        let overrides =
            command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
        let variables: BTreeMap<_, _> = env::vars_os().chain(overrides).collect();
        command.env_clear();
        let entries =
            variables.into_iter().map(|(name, value)| [name, value].join(OsStr::new("=")));
        Ok(Self { argv, envp: CStringArray::new(entries)? })
    }

    /// Returns only on failure.
    fn call_execve(&self) -> io::Result<()> {
        let path = self.argv.strings[0].as_ptr();
        let (argv, envp) = (self.argv.addresses.as_ptr(), self.envp.addresses.as_ptr());
        // SAFETY: each array is null-terminated, and owns the strings that it points to.
        check_os_result(unsafe { execve(path, argv, envp) })
    }
}

fn check_os_result(return_value: c_int) -> io::Result<()> {
    if return_value == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
