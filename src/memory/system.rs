//! What the operating system says about memory.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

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

/// The least of what the machine, the container and the address-space limit leave.
pub(crate) fn available_bytes() -> usize {
    let machine = machine_bytes().unwrap_or(MODEST_MACHINE_BYTES);
    usize::try_from(machine.min(address_space_left().unwrap_or(u64::MAX))).unwrap_or(usize::MAX)
}

fn machine_bytes() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let container = system
        .process(pid)
        .and_then(sysinfo::Process::cgroup_limits)
        .or_else(|| system.cgroup_limits());
    // A container's "free" figure counts the page cache as used, though that gives way.
    let container = container
        .map_or(u64::MAX, |container| container.total_memory.saturating_sub(container.rss));
    Some(system.available_memory().min(container))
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
