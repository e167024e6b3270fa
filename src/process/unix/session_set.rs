//! Lists and kills the processes of one job.

use super::kernel;
use super::syscalls::{self, Pid};
use std::collections::BTreeSet;
use std::io;

/// The job's own session, and every session that a child of a member has created.
pub struct SessionSet {
    session_ids: Vec<Pid>,
}

impl SessionSet {
    pub fn new(leader: Pid) -> Self {
        Self { session_ids: vec![leader] }
    }

    pub fn list_members(&mut self) -> io::Result<Vec<Pid>> {
        let all_pids = kernel::list_processes()?;
        let mut members = Vec::new();
        let mut index = 0;
        while let Some(&session_id) = self.session_ids.get(index) {
            for &pid in all_pids.iter().filter(|pid| pid.get_session_id() == Some(session_id)) {
                members.push(pid);
                self.add_child_sessions(pid);
            }
            index += 1;
        }
        Ok(members)
    }

    fn add_child_sessions(&mut self, parent: Pid) {
        let children = kernel::list_children(parent);
        for session_id in children.into_iter().filter_map(Pid::get_session_id) {
            if !self.session_ids.contains(&session_id) {
                self.session_ids.push(session_id);
            }
        }
    }

    /// A member may fork just before it is killed, so this repeats until no new member appears. It
    /// cannot wait for an empty list, because zombies are listed until they are reaped.
    pub fn kill_members(mut self) -> io::Result<()> {
        let mut killed_pids = BTreeSet::new();
        loop {
            let members = self.list_members();
            // This kills most members atomically, so that none reports another's termination.
            syscalls::kill_process_group(self.session_ids[0]);
            let mut new_members = members?;
            new_members.retain(|&pid| killed_pids.insert(pid));
            if new_members.is_empty() {
                return Ok(());
            }
            for pid in new_members {
                pid.send_signal(syscalls::SIGKILL);
            }
        }
    }
}

/// Whether `leader` has exited and is the only member of its session, as in most runs. This scans
/// the process list once, where killing scans it twice, and a scan costs a tenth of a fast run.
pub fn has_exited_without_orphans(leader: Pid) -> io::Result<bool> {
    let is_orphan = |pid: Pid| pid != leader && pid.get_session_id() == Some(leader);
    Ok(syscalls::has_exited(leader) && !kernel::list_processes()?.into_iter().any(is_orphan))
}
