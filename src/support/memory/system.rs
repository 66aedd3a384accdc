//! What the operating system says about memory.

use sysinfo::{MemoryRefreshKind, System};

use super::cgroup;

/// Assumed where the system will not say.
const MODEST_MACHINE_BYTES: u64 = 2 << 30;

/// Asking takes longer than filling a smaller buffer would justify.
const LEAST_ASKED_BYTES: usize = 8 << 20;

/// Whether so many more bytes can be filled. In a container, allocating them would succeed anyway,
/// and the process would be killed for using them.
pub(crate) fn has_room_for(bytes: usize) -> bool {
    bytes < LEAST_ASKED_BYTES || bytes <= available_bytes()
}

/// Makes room for `more` bytes of text, if there is memory for the buffer to double.
#[inline]
pub(crate) fn try_grow(text: &mut String, more: usize) -> bool {
    more <= text.capacity() - text.len()
        || has_room_for(text.len().saturating_add(more)) && text.try_reserve(more).is_ok()
}

/// The least of what the machine, its control groups and the address-space limit leave.
pub(crate) fn available_bytes() -> usize {
    let machine = machine_bytes().unwrap_or(MODEST_MACHINE_BYTES);
    let least =
        [cgroup::bytes_left(), address_space_left()].into_iter().flatten().fold(machine, u64::min);
    usize::try_from(least).unwrap_or(usize::MAX)
}

fn machine_bytes() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory())
}

#[cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd"))]
fn address_space_left() -> Option<u64> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    Some(limit.saturating_sub(status_bytes("VmSize:").unwrap_or(0)))
}

#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "freebsd")))]
fn address_space_left() -> Option<u64> {
    None
}

/// The most memory that this process has had resident, where the system reports it (Linux).
pub fn peak_resident_bytes() -> Option<u64> {
    // `getrusage` would report the parent process's peak, if that was higher.
    status_bytes("VmHWM:")
}

fn status_bytes(key: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}
