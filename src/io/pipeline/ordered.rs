//! The loop that fetches, processes and commits batches, on one thread or on two.
//!
//! ```text
//! thread 1   fetch 1 | process | commit 1 | fetch 3 | process | commit 3
//! thread 2             fetch 2 | process | commit 2 | fetch 4 | process | ...
//! ```
//!
//! Batches must be committed in the order in which they were fetched. The `commit_batch` function
//! is therefore a token that is sent from each batch to the next. The thread that fetches a batch
//! takes the receiver for the token, and leaves a new receiver for the following batch. A thread
//! that returns drops the token and its sender, which makes the other thread return too.

use crate::io::error::IoError;
use std::sync::{Mutex, mpsc};
use std::{mem, thread};

/// Runs until `fetch_batch` returns false or either function fails. Each thread reuses one
/// `Batch`, so that its buffers stay in that core's cache.
pub fn run_pipeline<Batch: Default>(
    is_parallel: bool,
    fetch_batch: impl FnMut(&mut Batch) -> Result<bool, IoError> + Send,
    process_batch: impl Fn(&mut Batch) + Sync,
    commit_batch: impl FnMut(&mut Batch) -> Result<(), IoError> + Send,
) -> Result<(), IoError> {
    let (first_sender, first_receiver) = mpsc::sync_channel(1);
    first_sender.send(commit_batch).expect("the channel has capacity for the token");
    let fetch_state = Mutex::new((fetch_batch, first_receiver));
    let run_worker = || {
        let mut batch = Batch::default();
        loop {
            let (next_sender, next_receiver) = mpsc::sync_channel(1);
            let (fetch_result, token_receiver) = {
                let (fetch_batch, receiver) = &mut *fetch_state.lock().expect("no worker panics");
                (fetch_batch(&mut batch), mem::replace(receiver, next_receiver))
            };
            if let Ok(true) = fetch_result {
                process_batch(&mut batch);
            }
            let Ok(mut commit_batch) = token_receiver.recv() else { return Ok(()) };
            // A fetch error is returned only now, after all earlier batches have been committed.
            if !fetch_result? {
                return Ok(());
            }
            commit_batch(&mut batch)?;
            if next_sender.send(commit_batch).is_err() {
                return Ok(());
            }
        }
    };
    let is_parallel =
        is_parallel && thread::available_parallelism().is_ok_and(|core_count| core_count.get() > 1);
    thread::scope(|scope| {
        let worker = is_parallel.then(|| thread::Builder::new().spawn_scoped(scope, run_worker));
        run_worker()?;
        match worker {
            Some(Ok(worker)) => worker.join().expect("no worker panics"),
            // If a judge's sandbox forbids threads, the current thread has processed every batch.
            Some(Err(_)) | None => Ok(()),
        }
    })
}
