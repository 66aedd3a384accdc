//! The memory that Linux control groups leave to this process.
//!
//! A limit binds a group and all below it. Slurm, for one, sets it on a job, and puts each task in
//! a group of its own further down. So every group up to the root counts, with all that it holds.

use std::fs;
use std::path::Path;

/// The names that one version of control groups gives its files and figures.
struct Version {
    /// How `/proc/self/cgroup` names the hierarchy, and its folder under the mount point.
    controller: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// In `memory.stat`: the process memory, the page cache, and the part of it that is tmpfs.
    figures: [&'static str; 3],
}

const VERSIONS: [Version; 2] = [
    Version {
        controller: "",
        // Above `memory.high` a process is not killed, but slowed until it may as well be.
        limits: &["memory.max", "memory.high"],
        usage: "memory.current",
        figures: ["anon", "file", "shmem"],
    },
    Version {
        controller: "memory",
        limits: &["memory.limit_in_bytes"],
        usage: "memory.usage_in_bytes",
        figures: ["total_rss", "total_cache", "total_shmem"],
    },
];

/// The least that any group round this process has left, if any has a limit.
pub(super) fn bytes_left() -> Option<u64> {
    let membership = fs::read_to_string("/proc/self/cgroup").ok()?;
    bytes_left_under(Path::new("/sys/fs/cgroup"), &membership)
}

fn bytes_left_under(mount: &Path, membership: &str) -> Option<u64> {
    let left_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let is_named = |it: &&Version| controllers.split(',').any(|name| name == it.controller);
        let version = VERSIONS.iter().find(is_named)?;
        // A container may see only its own group, at the root, whatever its path says.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups
            .filter_map(|group| version.left_in(&mount.join(version.controller).join(group)))
            .min()
    };
    membership.lines().filter_map(left_in_hierarchy).min()
}

impl Version {
    fn left_in(&self, group: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(group.join(name)).unwrap_or_default();
        let number = |name: &str| read(name).trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(|name| number(name)).min()?;
        let stat = read("memory.stat");
        let [anonymous, cache, shared] = self.figures.map(|name| {
            let value =
                |line: &str| line.strip_prefix(name)?.strip_prefix(' ')?.parse::<u64>().ok();
            stat.lines().find_map(value).unwrap_or(0)
        });
        // The page cache counts as used, but gives way, unless it is all that holds a tmpfs file.
        let used = number(self.usage).unwrap_or(0).saturating_sub(cache.saturating_sub(shared));
        Some(limit.saturating_sub(used.max(anonymous)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left(membership: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mount = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = mount.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{content}\n")).unwrap();
        }
        bytes_left_under(mount.path(), membership)
    }

    #[test]
    fn the_lower_of_the_two_limits_binds() {
        assert_eq!(left("0::/a", &[("a/memory.max", "max"), ("a/memory.high", "max")]), None);
        assert_eq!(left("0::/a", &[("a/memory.max", "max"), ("a/memory.high", "70")]), Some(70));
        assert_eq!(left("0::/a", &[("a/memory.max", "60"), ("a/memory.high", "70")]), Some(60));
    }

    #[test]
    fn a_parent_leaves_what_its_other_children_do_not_hold() {
        let files = [
            ("job/memory.max", "1000"),
            ("job/memory.current", "900"),
            ("job/memory.stat", "anon 500\nfile_mapped 7\nfile 400\nshmem 100"),
            ("job/step/task/memory.max", "800"),
            ("job/step/task/memory.current", "10"),
        ];
        assert_eq!(left("0::/job/step/task\n", &files), Some(400));
    }

    #[test]
    fn the_first_version_is_read_too() {
        let files = [
            ("memory/job/memory.limit_in_bytes", "1000"),
            ("memory/job/memory.usage_in_bytes", "700"),
            ("memory/job/memory.stat", "cache 0\ntotal_cache 400\ntotal_rss 300"),
            ("memory/job/task/memory.limit_in_bytes", "9223372036854771712"),
        ];
        assert_eq!(left("5:cpu,cpuacct:/\n4:memory:/job/task\n0::/\n", &files), Some(700));
    }

    #[test]
    fn a_container_finds_its_group_at_the_root() {
        assert_eq!(left("0::/docker/1f", &[("memory.max", "50")]), Some(50));
    }
}
