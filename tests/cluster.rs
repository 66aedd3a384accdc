//! The Slurm and ssh examples of `docs/scripting.md`, run against real daemons on this machine's
//! loopback. They need root, so only `make test-cluster` runs them.
#![cfg(target_os = "linux")]

mod common;
mod desk;
mod dialogue;

use std::fs::{self, File};
use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::time::{Duration, Instant};

use common::solver;
use desk::{Desk, example, search_path};
use dialogue::{Process, wait_until};

/// Addresses that nothing listens on.
fn free_addresses<const N: usize>(host: IpAddr) -> [SocketAddr; N] {
    [(); N].map(|()| TcpListener::bind((host, 0)).unwrap()).map(|it| it.local_addr().unwrap())
}

/// A server that stays in the foreground, and so ends with its test.
struct Daemon<'d> {
    process: Process,
    desk: &'d Desk,
    log: String,
}

impl<'d> Daemon<'d> {
    /// Starts it, and waits until it listens at `address` and nowhere else.
    fn start(desk: &'d Desk, program: &str, args: &[&str], address: SocketAddr) -> Self {
        let log = format!("{}.log", address.port());
        let file = File::create(desk.path(&log)).unwrap();
        let mut command = desk.command(program);
        command.args(args).stdout(file.try_clone().unwrap()).stderr(file);
        let mut daemon = Self { process: Process(command.spawn().expect(program)), desk, log };
        let owner = format!("pid={},", daemon.process.0.id());
        let mut addresses = Vec::new();
        wait_until(|| {
            assert_eq!(daemon.process.0.try_wait().unwrap(), None, "{program} has ended");
            let sockets = desk.run("sh", "ss --listening --tcp --numeric --processes");
            let own = sockets.lines().filter(|line| line.contains(&owner));
            addresses =
                own.map(|line| line.split_whitespace().nth(3).unwrap().to_owned()).collect();
            !addresses.is_empty()
        });
        assert_eq!(addresses, [address.to_string()]);
        daemon
    }
}

impl Drop for Daemon<'_> {
    #[expect(clippy::print_stderr, reason = "a test that fails shows the log")]
    fn drop(&mut self) {
        eprintln!("{}", self.desk.read(&self.log));
    }
}

/// A cluster of one node, with room for four tasks.
struct Slurm<'d> {
    desk: &'d Desk,
    _daemons: [Daemon<'d>; 2],
}

impl<'d> Slurm<'d> {
    fn start(desk: &'d Desk) -> Self {
        // The daemons listen either everywhere or where the machine's name leads, and they let anyone in.
        let name = desk.run("sh", "uname -n").trim().to_owned();
        let mut addresses = (name.as_str(), 0).to_socket_addrs().unwrap();
        let host = addresses.find(SocketAddr::is_ipv4).unwrap().ip();
        assert!(host.is_loopback(), "Slurm would listen on {host}: map {name} to 127.0.0.1");
        let [controller, node] = free_addresses(host);
        let (controller_port, node_port) = (controller.port(), node.port());
        let (short_name, folder) = (name.split('.').next().unwrap(), desk.path("slurm"));
        fs::create_dir(&folder).unwrap();
        let folder = folder.display();
        let configuration = format!(
            "ClusterName=test
SlurmctldHost={short_name}({host})
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
MpiDefault=none
MailProg=/bin/true
MessageTimeout=60
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node NodeHostname={short_name} NodeAddr={host} CPUs=4
PartitionName=all Nodes=node Default=YES
"
        );
        desk.write("slurm.conf", &configuration);
        let controller = Daemon::start(desk, "slurmctld", &["-D"], controller);
        let node = Daemon::start(desk, "slurmd", &["-D", "-N", "node"], node);
        Self { desk, _daemons: [node, controller] }
    }

    /// Whether no task is waiting, running or ending.
    fn is_idle(&self) -> bool {
        std::thread::sleep(Duration::from_millis(100));
        let queue = self.desk.command("squeue").arg("--noheader").output();
        queue.is_ok_and(|queue| queue.status.success() && queue.stdout.is_empty())
    }
}

impl Drop for Slurm<'_> {
    /// Tasks would outlive the daemons.
    fn drop(&mut self) {
        let _ = self.desk.command("scancel").arg("--partition=all").output();
        let started = Instant::now();
        while !self.is_idle() && started.elapsed() < Duration::from_secs(60) {}
    }
}

#[test]
#[ignore = "needs root and Slurm"]
fn a_job_array_resumes_a_cancelled_task() {
    let desk = Desk::new();
    let slurm = Slurm::start(&desk);
    let puzzles = solver("generate puzzle8 --count 103 --seed 1", "").stdout;
    desk.write("job.sh", example("#SBATCH"));
    let submit = |options: &str| desk.run("sh", &format!("sbatch --parsable {options} job.sh"));

    // The second task reads a pipe that stays open, so it is in mid-run however fast the machine is.
    desk.run("sh", "mkfifo puzzles.txt");
    let mut pipe = File::options().read(true).write(true).open(desk.path("puzzles.txt")).unwrap();
    pipe.write_all(String::from_iter(puzzles.split_inclusive('\n').take(40)).as_bytes()).unwrap();
    let job = submit("--hold").trim().to_owned();
    desk.run("sh", &format!("scontrol release {job}_2"));
    wait_until(|| desk.read("share-2.txt").lines().count() == 10);
    fs::remove_file(desk.path("puzzles.txt")).unwrap();
    desk.write("puzzles.txt", &puzzles);
    desk.run("sh", &format!("scontrol release {job}_1,{job}_3,{job}_4 && scancel {job}_2"));
    wait_until(|| slurm.is_idle());
    let log = |job: &str, task| desk.read(&format!("slurm-{}_{task}.out", job.trim()));
    assert!(log(&job, 2).contains("resume with --skip 10\n"), "{}", log(&job, 2));
    let lines = [1, 2, 3, 4].map(|task| desk.read(&format!("share-{task}.txt")).lines().count());
    assert_eq!(lines, [26, 10, 26, 25]);

    let finish = |options| {
        let job = submit(options);
        wait_until(|| slurm.is_idle());
        desk.run("sh", example("paste -d"));
        desk.assert_answers_are_whole();
        job
    };
    let resumed = log(&finish("--array=2"), 2);
    assert!(resumed.contains("(17 solved)"), "{resumed}");
    // Finished tasks come to no harm.
    finish("");
}

/// Starts an `sshd` that lets in the desk's own key, to a home folder of its own. Returns the login.
fn start_host<'d>(desk: &'d Desk, name: &str) -> (Daemon<'d>, String) {
    let [address] = free_addresses(Ipv4Addr::LOCALHOST.into());
    let (home, settings) = (desk.path(name), desk.path(&format!("{name}.conf")));
    fs::create_dir(&home).unwrap();
    let [home, keys] = [home, desk.path("keys")].map(|path| path.display().to_string());
    let (path, port) = (search_path(), address.port());
    let server = format!(
        "ListenAddress {address}
HostKey {keys}/host
AuthorizedKeysFile {keys}/user.pub
AuthenticationMethods publickey
StrictModes no
PermitUserRC no
DisableForwarding yes
PidFile none
SetEnv HOME={home} \"PATH={path}\"
"
    );
    fs::write(&settings, server).unwrap();
    let client = format!(
        "Hostname 127.0.0.1
Port {port}
IdentityFile {keys}/user
IdentitiesOnly yes
UserKnownHostsFile {keys}/{name}.known
StrictHostKeyChecking accept-new
BatchMode yes
"
    );
    desk.write(&format!("keys/{name}.conf"), &client);
    let args = ["-D", "-e", "-f", settings.to_str().unwrap()];
    let daemon = Daemon::start(desk, "/usr/sbin/sshd", &args, address);
    (daemon, format!("ssh -F {keys}/{name}.conf {name}\n"))
}

#[test]
#[ignore = "needs root, OpenSSH and GNU parallel"]
fn parallel_over_ssh_gives_the_answers_of_one_process() {
    let desk = Desk::new();
    // `sshd` confines its children to this empty folder, which its service would have made.
    fs::create_dir_all("/run/sshd").unwrap();
    desk.run(
        "sh",
        "mkdir keys; for key in host user; do ssh-keygen -t ed25519 -N '' -f keys/$key; done",
    );
    let hosts = ["first", "second"].map(|name| start_host(&desk, name));
    desk.write("hosts", &String::from_iter(hosts.iter().map(|(_, login)| login.as_str())));
    desk.write_table();
    desk.run("sh", example("--sshloginfile"));
    desk.assert_json_shares_make_the_whole();
    for (daemon, _) in &hosts {
        assert!(desk.read(&daemon.log).contains("Accepted publickey"));
    }
}
