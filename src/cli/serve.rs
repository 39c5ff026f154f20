//! `baudcade serve`: a time-sharing machine, with a job for each line.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::{Args, value_parser};

use super::common::{CommonOptions, services_with};
use super::lines::find_spec;
use super::{config, usage};
use crate::devices::DataDisc;
use crate::games::catalogue;
use crate::hosts::disk::Disk;
use crate::hosts::folders::{LimitedFolder, MemoryFolder, Quota};
use crate::hosts::network::{self, CallLimits, Network};
use crate::hosts::perl::SystemPerl;
use crate::hosts::terminal::Serial;
use crate::hosts::{self, DiskAccounts, Host, Runtime, Window, streams, warn};
use crate::machine::game::{GameSpec, Seed};
use crate::machine::storage::{Folder, cause};
use crate::machine::timesharing::{self, LineSetup, UserName};
use crate::machine::{Machine, Seating};
use crate::services::perl::{BuiltInOnly, Perl};
use crate::tools::ToolContext;

const EXHIBIT_IDLE_SECONDS: u32 = 120;
const USUAL_IDLE_SECONDS: u32 = 1800;
const USUAL_CALLERS: u32 = 250;
const USUAL_ACCOUNTS: u32 = 200;
const GUESTS_QUOTA: Quota = Quota { files: 100, megabytes: 2, drops_oldest: false };
const USERS_QUOTA: Quota = Quota { files: 500, megabytes: 20, drops_oldest: false };
const GUESTS_PRINTOUTS_QUOTA: Quota = Quota { files: 200, megabytes: 100, drops_oldest: true };

const EXAMPLES: &str = "\
Examples:
  baudcade serve --telnet 2323                          callers from this computer
  baudcade serve --telnet 0.0.0.0:2323 --tcp 0.0.0.0:2324,adm3a,1200
                                                        callers from anywhere, and a raw port for a Wi-Fi modem
  baudcade serve --exhibit --window --serial /dev/ttyUSB0,vt100 --serial /dev/ttyUSB1,tty33,game=bloop
                                                        a table of terminals that can be left running";

/// Time-sharing: a job for each terminal, on ports, in the window and over the network
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(flatten)]
    pub common: CommonOptions,
    #[command(flatten)]
    pub sharing: SharingOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Time-sharing")]
pub struct SharingOptions {
    /// Take telnet calls, on 127.0.0.1 unless an address is given. With no model, each caller is asked
    #[arg(long, value_name = "[ADDRESS:]PORT[,MODEL[,BAUD]]")]
    telnet: Vec<String>,
    /// The same for calls of raw bytes, as most Wi-Fi modems make
    #[arg(long, value_name = "[ADDRESS:]PORT[,MODEL[,BAUD]]")]
    tcp: Vec<String>,
    /// For the public: no LOGIN, games that start with one key, and screens that play by themselves
    #[arg(long)]
    exhibit: bool,
    /// Offer only this game. To fix one line, add ",game=NAME" to its port
    #[arg(long, value_name = "NAME", value_parser = find_spec)]
    game: Option<&'static GameSpec>,
    /// Clear a line that has had no key for this long [default: 1800; at an exhibit, 120]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    idle: Option<u32>,
    /// The most calls at once [default: 250]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_callers: Option<u32>,
    /// The most calls at once from one address [default: 8, and no limit on this computer's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_per_address: Option<u32>,
    /// The most names that can log in [default: 200]
    #[arg(long, value_name = "N")]
    max_accounts: Option<u32>,
    /// Let callers run their own Perl in PerlWar. It is refused unless every guard is active
    #[arg(long)]
    allow_perl: bool,
}

impl SharingOptions {
    fn listens(&self) -> bool {
        !self.telnet.is_empty() || !self.tcp.is_empty()
    }

    /// Fills in what the command line left out. The file's ports count only if that names no line at all.
    fn take_defaults(&mut self, defaults: Self, is_placed: bool) {
        if !is_placed {
            (self.telnet, self.tcp) = (defaults.telnet, defaults.tcp);
        }
        self.exhibit |= defaults.exhibit;
        self.allow_perl |= defaults.allow_perl;
        self.game = self.game.or(defaults.game);
        self.idle = self.idle.or(defaults.idle);
        self.max_callers = self.max_callers.or(defaults.max_callers);
        self.max_per_address = self.max_per_address.or(defaults.max_per_address);
        self.max_accounts = self.max_accounts.or(defaults.max_accounts);
    }

    /// Whether a line of the host's own may run any Perl. Fails if callers are to, and it would not be safe.
    fn allows_local_perl(&self, perl: &mut dyn Perl) -> Result<bool> {
        if !self.allow_perl && !self.exhibit {
            return Ok(true);
        }
        let fault = match perl.guards() {
            Ok(guards) => {
                guards.into_iter().find_map(|guard| Some(format!("{} is missing: {}", guard.name, guard.warning?)))
            }
            Err(fault) => Some(fault.to_string()),
        };
        match &fault {
            Some(fault) if self.allow_perl => bail!("--allow-perl is refused, since {fault}"),
            Some(fault) => warn(&format!("PerlWar keeps to its built-in snippets, since {fault}")),
            None => {}
        }
        Ok(fault.is_none())
    }
}

/// A copy of the owner's bots, puzzles and the like, for each visitor to an exhibit to begin with.
fn owners_files(disk: &Disk, config: Option<&Path>) -> Result<MemoryFolder> {
    let copies = MemoryFolder::new();
    let config = config.and_then(|path| disk.name_of(path));
    let extensions: Vec<&str> =
        catalogue().games().iter().flat_map(|spec| spec.extras.file_kinds).map(|&(extension, _)| extension).collect();
    for file in disk.list().map_err(|fault| anyhow!("cannot read {}: {}", disk.path().display(), cause(&fault)))? {
        let is_shown =
            extensions.iter().any(|extension| file.has_extension(extension)) && config.as_ref() != Some(&file.name);
        let name = Path::new(&file.name);
        if let Some(Err(fault)) = is_shown.then(|| disk.read(name).and_then(|bytes| copies.create(name, &bytes))) {
            warn(&format!("{} is left out: {}.", file.name, cause(&fault)));
        }
    }
    Ok(copies)
}

pub fn run(mut options: Options, tools: &dyn ToolContext) -> Result<()> {
    // The file's model and line are those of the host's own terminal, and say nothing of a caller's.
    let callers_line = options.common.line.clone();
    if let Some(defaults) = options.common.read_config()? {
        let listens = options.sharing.listens();
        options.sharing.take_defaults(defaults.sharing, listens || options.common.is_placed());
        options.common.take_defaults(defaults.common, listens);
    }
    let Options { common, sharing } = &options;
    if !common.is_placed() && !sharing.listens() {
        return Err(usage("serve needs a line: --serial PORT, --telnet PORT, --tcp PORT, --window or --console"));
    }
    if tools.wants_json() {
        return Err(usage("serve has no --json"));
    }
    let network_ports =
        sharing.telnet.iter().map(|text| (text, true)).chain(sharing.tcp.iter().map(|text| (text, false)));
    let network_ports =
        network_ports.map(|(text, is_telnet)| callers_line.network_port(text, is_telnet)).collect::<Result<_>>()?;

    let seed = common.seed.map_or_else(|| tools.fresh_seed(), Seed);
    let machine = Machine::new(catalogue(), DataDisc::blank_picture(), hosts::local_time())
        .with_time_sharing(options.setup(seed)?);
    let mut runtime = common.runtime(machine)?;
    runtime.catch_signals()?;
    let hosts = options.open_lines(network_ports, &mut runtime)?;
    hosts::run_time_shared(runtime, hosts)
}

impl Options {
    pub fn setup(&self, seed: Seed) -> Result<timesharing::Setup> {
        let Self { common, sharing } = self;
        let disk = Disk::new(common.dir.as_deref())?;
        let config = common.config.clone().or_else(config::usual_path);
        let guests_files = if sharing.exhibit { owners_files(&disk, config.as_deref())? } else { MemoryFolder::new() };
        let accounts = Arc::new(DiskAccounts::new(
            disk.subfolder("users"),
            sharing.max_accounts.unwrap_or(USUAL_ACCOUNTS) as usize,
        ));
        let (allows_local_perl, allows_remote_perl) =
            (sharing.allows_local_perl(&mut SystemPerl::new())?, sharing.allow_perl);
        let users = Arc::clone(&accounts);
        let services = move |user: Option<&UserName>, line: &LineSetup| {
            let services = services_with(match user {
                Some(name) => Arc::new(LimitedFolder::new(users.folder_of(name), USERS_QUOTA)),
                None => Arc::new(LimitedFolder::beyond_contents(guests_files.duplicate(), GUESTS_QUOTA)),
            });
            let allows_perl = if line.is_remote { allows_remote_perl } else { allows_local_perl };
            if allows_perl { services } else { services.with(BuiltInOnly) }
        };
        let idle = sharing.idle.unwrap_or(if sharing.exhibit { EXHIBIT_IDLE_SECONDS } else { USUAL_IDLE_SECONDS });
        Ok(timesharing::Setup {
            services: Box::new(services),
            accounts: (!sharing.exhibit).then_some(accounts as _),
            guests_printouts: Arc::new(LimitedFolder::new(disk.subfolder("guest-printouts"), GUESTS_PRINTOUTS_QUOTA)),
            idle_limit: Duration::from_secs(idle.into()),
            seed,
        })
    }

    /// The console comes last, so that nothing is printed over its screen.
    fn open_lines(&self, mut network_ports: Vec<network::Port>, runtime: &mut Runtime) -> Result<Vec<Box<dyn Host>>> {
        let Self { common, sharing } = self;
        let line = |place: &str, ends_at_logout, game: Option<_>| {
            Seating::Line(LineSetup {
                place: place.to_owned(),
                is_remote: false,
                ends_at_logout,
                game: game.or(sharing.game),
            })
        };
        let ports = common.ports()?;
        let mut hosts: Vec<Box<dyn Host>> = Vec::new();
        if sharing.listens() {
            network_ports.iter_mut().for_each(|port| port.game = port.game.or(sharing.game));
            let limits = CallLimits {
                in_all: sharing.max_callers.unwrap_or(USUAL_CALLERS) as usize,
                per_address: sharing.max_per_address.map(|most| most as usize),
            };
            let network = Network::open(network_ports, limits, common.graphics(), runtime)?;
            network.ports().for_each(|port| streams::print_error(&format!("listening on {}", port.address)));
            for port in network.ports() {
                warn(&format!("{} takes {} calls.", port.address, if port.is_telnet { "telnet" } else { "raw" }));
            }
            warn("Telnet and raw TCP are not encrypted: anyone on the way can read a caller's password.");
            hosts.push(Box::new(network));
        }
        if common.needs_window() {
            let device = common.windows_device(sharing.game)?;
            hosts.push(Box::new(Window::open(device, common.mute, None, line("the window", false, None), runtime)?));
        }
        for (port, game) in ports {
            let seating = line(&port.path, false, game);
            hosts.push(Box::new(Serial::open(port, seating, runtime)?));
        }
        if common.console || common.mirrors_device() {
            hosts.push(Box::new(common.open_console(
                line("the console", !sharing.exhibit, None),
                sharing.game,
                runtime,
            )?));
        }
        Ok(hosts)
    }
}

#[cfg(test)]
mod tests {
    use clap::{Command, FromArgMatches};

    use super::*;
    use crate::services::perl::{Call, Crash, Guard, Returned, Unavailable};

    /// A perl whose second guard is missing for this reason, if there is one.
    struct Guarded(Option<&'static str>);

    impl Perl for Guarded {
        fn run(&mut self, _: &Call<'_>) -> Result<Result<Returned, Crash>, Unavailable> {
            Err(Unavailable::Missing)
        }

        fn guards(&mut self) -> Result<Vec<Guard>, Unavailable> {
            let seccomp = Guard { name: "seccomp", warning: self.0.map(str::to_owned) };
            Ok(vec![Guard { name: "Landlock", warning: None }, seccomp])
        }
    }

    #[test]
    fn one_missing_guard_refuses_allow_perl_and_keeps_an_exhibit_to_the_built_in_snippets() {
        let allows = |flag, fault| {
            let matches = SharingOptions::augment_args(Command::new("serve")).get_matches_from(["serve", flag]);
            SharingOptions::from_arg_matches(&matches).unwrap().allows_local_perl(&mut Guarded(fault))
        };
        assert!(allows("--allow-perl", None).unwrap() && allows("--exhibit", None).unwrap());
        assert!(!allows("--exhibit", Some("too old")).unwrap());
        let refusal = allows("--allow-perl", Some("too old")).unwrap_err().to_string();
        assert_eq!(refusal, "--allow-perl is refused, since seccomp is missing: too old");
    }
}
