//! Temporary files and directories.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, path::Path};

/// A unique path. The file or directory at it is removed on drop.
pub struct TempPath(pub String);

impl TempPath {
    pub fn new() -> Self {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self(format!("{}/{}-{id}", env!("CARGO_TARGET_TMPDIR"), std::process::id()))
    }

    pub fn create_file(contents: impl AsRef<[u8]>) -> Self {
        let file = Self::new();
        fs::write(&file.0, contents).unwrap();
        file
    }

    pub fn create_directory() -> Self {
        let directory = Self::new();
        fs::create_dir(&directory.0).unwrap();
        directory
    }

    /// Creates a directory with `files`, each of which is a relative path and its contents.
    pub fn create_tree(files: &[(&str, &str)]) -> Self {
        let root = Self::create_directory();
        for (name, contents) in files {
            let path = root.join_path(name);
            fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        root
    }

    #[cfg(unix)]
    pub fn create_fifo() -> Self {
        let fifo = Self::new();
        assert!(std::process::Command::new("mkfifo").arg(&fifo.0).status().unwrap().success());
        fifo
    }

    /// Creates `name` as a directory that has metadata, but that gridwalk cannot search. Root
    /// ignores permissions, so it is a symlink whose canonical path exceeds `PATH_MAX`.
    #[cfg(unix)]
    pub fn create_unreadable_directory(&self, name: &str) {
        use std::os::unix::fs::symlink;

        let (long_name, mut target) = ("x".repeat(250), self.0.clone());
        for _ in 0..20 {
            fs::create_dir(format!("{target}/{long_name}")).unwrap();
            target += "/link";
            symlink(&long_name, &target).unwrap();
        }
        let path = self.join_path(name);
        symlink(target, &path).unwrap();
        assert!(Path::new(&path).is_dir());
    }

    pub fn join_path(&self, name: &str) -> String {
        format!("{}/{name}", self.0)
    }
}

impl Drop for TempPath {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0).or_else(|_| fs::remove_dir_all(&self.0));
    }
}
