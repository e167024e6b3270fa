//! Anonymous temporary files, which are deleted when their last handle is closed.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek, Write};
use std::{env, path::Path};

/// Creates a file with `contents` in [`env::temp_dir`], positioned at its start.
pub fn create_temp_file(contents: &[u8]) -> io::Result<File> {
    let path = env::temp_dir().join(format!("gridwalk-{:x}", RandomState::new().hash_one(())));
    let fill_file = |mut file: File| file.write_all(contents).and(file.rewind()).map(|()| file);
    let file = create_anonymous_file(&path).and_then(fill_file);
    file.map_err(|cause| wrap_temp_file_error("create", cause))
}

/// Adds the failed `action` and the temporary directory to the message of `cause`.
pub fn wrap_temp_file_error(action: &str, cause: io::Error) -> io::Error {
    let directory = env::temp_dir();
    io::Error::other(format!("cannot {action} a temporary file in {directory:?}: {cause}"))
}

#[cfg(not(windows))]
fn create_anonymous_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).write(true).create_new(true).open(path)?;
    std::fs::remove_file(path).map(|()| file)
}

#[cfg(windows)]
fn create_anonymous_file(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x400_0000;
    let mut options = File::options();
    options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.read(true).write(true).create_new(true).open(path)
}
