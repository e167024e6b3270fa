//! Reads a terminal with a timeout on a platform without `poll`, by blocking on another thread.

use std::io::{self, Read};
use std::{mem, sync::mpsc, thread, time::Duration};

pub type Device = Box<dyn Read + Send>;

/// Returns 0 at EOF or after `timeout`. After a timeout, `device` stays at EOF.
pub fn read_with_timeout(
    device: &mut Device,
    buffer: &mut [u8],
    timeout: Duration,
) -> io::Result<usize> {
    let mut owned_device = mem::replace(device, Box::new(io::empty()));
    let mut bytes = vec![0; buffer.len()];
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let result = owned_device.read(&mut bytes);
        _ = sender.send((owned_device, bytes, result));
    })?;
    let Ok((owned_device, bytes, result)) = receiver.recv_timeout(timeout) else { return Ok(0) };
    *device = owned_device;
    result.inspect(|&byte_count| buffer[..byte_count].copy_from_slice(&bytes[..byte_count]))
}

#[cfg(test)]
mod tests {
    use super::{Device, Duration, read_with_timeout};
    use std::io::{self, Write};

    #[test]
    fn returns_available_bytes_and_then_times_out() {
        let (reader, mut writer) = io::pipe().unwrap();
        writer.write_all(b"1 2\n").unwrap();
        let (mut device, mut buffer): (Device, _) = (Box::new(reader), [0; 3]);
        for (timeout_ms, expected) in [(60_000, &b"1 2"[..]), (60_000, b"\n"), (1, b"")] {
            let timeout = Duration::from_millis(timeout_ms);
            let byte_count = read_with_timeout(&mut device, &mut buffer, timeout).unwrap();
            assert_eq!(&buffer[..byte_count], expected);
        }
    }
}
