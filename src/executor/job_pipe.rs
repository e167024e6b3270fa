//! Reads a pipe from a job. It reaches EOF when the job is killed, even if a daemon holds it open.

#[cfg(unix)]
use crate::io::poll_readable;
use std::io::{self, PipeReader, Read};
use std::sync::{Arc, OnceLock};
use std::thread::{Builder, JoinHandle};
use std::{panic::resume_unwind, time::Duration};

/// The maximum capacity of a pipe. After the job is killed, any further bytes come from a daemon.
const MAX_PIPE_BYTES: usize = 1 << 20;
/// The interval at which an idle reader checks whether the job has been killed.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A thread that drains a pipe, so that the job never blocks on it.
pub struct PipeReaderThread<T> {
    handle: JoinHandle<T>,
    job_killed: Arc<OnceLock<()>>,
}

impl<T: Send + 'static> PipeReaderThread<T> {
    pub fn new(reader: PipeReader, read_pipe: fn(JobPipe) -> T) -> io::Result<Self> {
        let job_killed = Arc::default();
        let pipe = JobPipe::new(reader, Arc::clone(&job_killed));
        Ok(Self { handle: Builder::new().spawn(move || read_pipe(pipe))?, job_killed })
    }

    /// Returns the result of `read_pipe`. The job must have been killed.
    pub fn join_after_kill(self) -> T {
        self.job_killed.get_or_init(|| ());
        self.handle.join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}

pub struct JobPipe {
    reader: PipeReader,
    /// Set once all processes of the job have been killed.
    job_killed: Arc<OnceLock<()>>,
    bytes_after_kill: usize,
}

impl JobPipe {
    fn new(reader: PipeReader, job_killed: Arc<OnceLock<()>>) -> Self {
        Self { reader, job_killed, bytes_after_kill: 0 }
    }
}

impl Read for JobPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.job_killed.get().is_none() {
            if poll_readable(&self.reader, POLL_INTERVAL) {
                return self.reader.read(buffer);
            }
        }
        if self.bytes_after_kill >= MAX_PIPE_BYTES || !poll_readable(&self.reader, Duration::ZERO) {
            return Ok(0);
        }
        self.reader.read(buffer).inspect(|byte_count| self.bytes_after_kill += byte_count)
    }
}

/// A blocking read is safe here, because no process holds the pipe open once its job is killed.
#[cfg(not(unix))]
fn poll_readable(_: &PipeReader, _: Duration) -> bool {
    true
}

#[cfg(all(test, unix))]
mod tests {
    use super::JobPipe;
    use std::io::{self, Read, Write};
    use std::sync::Arc;

    #[test]
    fn limits_daemon_output_to_pipe_capacity() {
        let (reader, mut daemon) = io::pipe().unwrap();
        let mut pipe = JobPipe::new(reader, Arc::new(().into()));
        let transfer_kibibyte = |_: &_| {
            daemon.write_all(&[0; 1024]).unwrap();
            pipe.read(&mut [0; 1024]).unwrap() > 0
        };
        assert_eq!((0..2000).take_while(transfer_kibibyte).count(), 1024);
    }
}
