//! Where file systems differ: files that another program is holding, and how far a sync can go.

use std::fs::File;
use std::io;
use std::time::Duration;

/// About a second and a half in all.
const PAUSES: [u64; 9] = [1, 5, 10, 25, 50, 100, 200, 400, 800];

/// On Windows a virus scanner or a sync tool opens each new file for a moment, and meanwhile nobody else can.
pub fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    let is_held = |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    retry(attempt, is_held)
}

fn retry<T>(mut attempt: impl FnMut() -> io::Result<T>, may_pass: impl Fn(&io::Error) -> bool) -> io::Result<T> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(pause)),
            done => return done,
        }
    }
    attempt()
}

/// On macOS Rust asks for a full flush of the drive, which a network share refuses. A plain sync is all that it has.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(target_vendor = "apple")]
    // SAFETY: the descriptor is open for as long as the file is borrowed.
    if synced.is_err() && unsafe { libc::fsync(std::os::fd::AsRawFd::as_raw_fd(file)) } == 0 {
        return Ok(());
    }
    synced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_passing_fault_is_tried_again() {
        let is_held = |error: &io::Error| error.kind() == io::ErrorKind::ResourceBusy;
        let mut faults = [io::ErrorKind::ResourceBusy; 3].into_iter();
        assert!(retry(|| faults.next().map_or(Ok(()), |fault| Err(fault.into())), is_held).is_ok());
        let mut faults = [io::ErrorKind::NotFound].into_iter();
        assert!(retry(|| faults.next().map_or(Ok(()), |fault| Err(fault.into())), is_held).is_err());
    }

    #[cfg(windows)]
    #[test]
    fn a_file_is_replaced_once_a_scanner_lets_go_of_it() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("new"));
        std::fs::write(&old, "old").and(std::fs::write(&new, "new")).unwrap();
        let mut scanner = Some(File::options().read(true).share_mode(0).open(&old).unwrap());
        let mut tries = 0;
        let rename = || {
            tries += 1;
            let renamed = std::fs::rename(&new, &old);
            scanner = None;
            renamed
        };
        patiently(rename).unwrap();
        assert_eq!((tries, std::fs::read_to_string(&old).unwrap()), (2, "new".into()));
    }
}
