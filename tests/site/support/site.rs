//! The real binary, in a folder of its own.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    net::TcpListener,
    path::PathBuf,
    process::{self, Child, Command, Output},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use tempfile::TempDir;

use super::{Client, captures, database::Database, eventually};

pub struct Site {
    pub url: String,
    /// The build that runs it: this one, or the one whose full path is in `TEST_BINARY`.
    pub executable: String,
    pub folder: TempDir,
    pub settings: BTreeMap<String, String>,
    process: Option<Child>,
    /// Stops a server that runs inside this process.
    pub(super) stop_thread: Option<Box<dyn FnOnce() + Send + Sync>>,
    pub db: Arc<Database>,
}

impl Site {
    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    pub async fn start_with(settings: &[(&str, &str)]) -> Self {
        let mut site = Self::prepare_migrated(settings).await;
        site.run().await;
        site
    }

    /// A running site on SQLite, whichever database the other tests use.
    pub async fn on_sqlite() -> Self {
        let mut site = Self::on(None, &[("RATE_LIMITS", "off")]);
        site.run().await;
        site
    }

    /// A site that has a folder and settings, but has not started.
    pub async fn prepare(settings: &[(&str, &str)]) -> Self {
        Self::on(Database::postgres().await.map(Arc::new), settings)
    }

    /// Like [`Self::prepare`], on this database or else on a new SQLite file.
    pub fn on(db: Option<Arc<Database>>, settings: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let db = db.unwrap_or_else(|| Arc::new(Database::sqlite(folder.path())));
        let port = free_port().to_string();
        let all = [("PORT", port.as_str()), ("DATABASE_URL", &db.url), ("TEST_CHEAP_HASHES", "on")]
            .into_iter();
        let settings =
            all.chain(settings.iter().copied()).map(|(k, v)| (k.into(), v.into())).collect();
        Self {
            url: format!("http://127.0.0.1:{port}"),
            executable: std::env::var("TEST_BINARY")
                .unwrap_or(env!("CARGO_BIN_EXE_cardduel").into()),
            folder,
            settings,
            process: None,
            stop_thread: None,
            db,
        }
    }

    /// Starts the server, or starts it again, and waits until it answers.
    pub async fn run(&mut self) {
        self.run_as(self.binary()).await;
    }

    pub async fn run_as(&mut self, mut command: Command) {
        self.kill();
        let log = File::options().create(true).append(true).open(self.folder.path().join("log"));
        let printed = File::create(self.path("printed")).unwrap();
        let mut process = command.stdout(printed).stderr(log.unwrap()).spawn().unwrap();
        let visitor = self.visitor();
        eventually("the site answers", async || {
            assert!(process.try_wait().unwrap().is_none(), "the site stopped:\n{}", self.log());
            visitor.try_get("/healthz").await.is_ok()
        })
        .await;
        self.process = Some(process);
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        if let Some(stop) = self.stop_thread.take() {
            stop();
        }
        if let Some(mut process) = self.process.take() {
            process.kill().ok();
            process.wait().unwrap();
        }
    }

    pub fn pid(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    /// A line of the process's status in Linux's `/proc`.
    pub fn memory_kib(&self, name: &str) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid())).unwrap();
        status
            .split_whitespace()
            .skip_while(|word| !word.starts_with(name))
            .nth(1)
            .unwrap()
            .parse()
            .unwrap()
    }

    /// Sends `SIGTERM`, and waits for the exit.
    #[cfg(unix)]
    pub async fn terminate(&mut self) -> process::ExitStatus {
        use rustix::process::{Pid, Signal, kill_process};

        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), Signal::TERM).unwrap();
        let mut process = self.process.take().unwrap();
        tokio::task::spawn_blocking(move || process.wait().unwrap()).await.unwrap()
    }

    /// Runs `cardduel` with these arguments, and waits for it.
    pub fn command(&self, arguments: &[&str]) -> Output {
        self.binary().args(arguments).output().unwrap()
    }

    /// Like [`Self::command`], for one that must succeed. Gives what it printed.
    pub fn manage(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(arguments);
        let stdout = String::from_utf8(stdout).unwrap();
        assert!(status.success(), "{arguments:?}: {stdout}{}", String::from_utf8_lossy(&stderr));
        stdout
    }

    /// Like [`Self::command`], for one that must fail. Gives its complaint.
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let Output { status, stderr, .. } = self.command(arguments);
        let stderr = String::from_utf8(stderr).unwrap();
        assert_eq!(status.code(), Some(1), "{arguments:?}: {stderr}");
        stderr
    }

    pub fn binary(&self) -> Command {
        self.program(&self.executable)
    }

    /// Any program, in the site's folder and with its settings alone.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        let system = std::env::vars().filter(|(name, _)| matches!(&**name, "PATH" | "SystemRoot"));
        command.current_dir(self.folder.path()).env_clear().envs(system).envs(&self.settings);
        command
    }

    /// Stops the site, restores with these arguments, and starts it. Gives what `restore` printed.
    pub async fn restore(&mut self, arguments: &[&str]) -> String {
        self.kill();
        let printed = self.manage(&[&["restore"], arguments].concat());
        self.manage(&["check"]);
        self.run().await;
        printed
    }

    /// Stops the site, and leaves nothing of its database.
    pub async fn lose_database(&mut self) {
        self.kill();
        match self.db.is_postgres() {
            true => self.db.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public").await,
            false => self.shell("rm -f data/cardduel.db*"),
        }
    }

    /// Runs a script in the site's folder. Each of its commands must succeed.
    #[track_caller]
    pub fn shell(&self, script: &str) {
        let Output { status, stderr, .. } =
            self.program("sh").args(["-ec", script]).output().unwrap();
        assert!(status.success(), "{script}: {}", String::from_utf8_lossy(&stderr));
    }

    /// A path in the site's folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The names of the files in `data/backups`, in order.
    pub fn backups(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("data/backups")).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }

    /// What the latest start wrote to standard output.
    pub fn printed(&self) -> String {
        fs::read_to_string(self.path("printed")).unwrap()
    }

    /// The path of the set-up link that the latest start printed.
    pub fn setup_link(&self) -> Option<String> {
        captures("(/setup/[0-9a-f]{32})", &self.printed()).pop_first()
    }

    /// A browser that asks for English and has no cookies yet.
    pub fn visitor(&self) -> Client {
        Client::new(&self.url)
    }

    /// Browsers that have each signed up under one of these names.
    pub async fn players<const N: usize>(&self, names: [&str; N]) -> [Client; N] {
        let mut players = names.map(|_| self.visitor());
        for (player, name) in players.iter_mut().zip(names) {
            player.sign_up(name).await.redirects_to("/");
            player.identify().await;
        }
        players
    }

    pub async fn admin(&self) -> Client {
        let [admin] = self.players(["boss"]).await;
        self.manage(&["admin", "grant", "BOSS"]);
        admin
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().rev().take(15).collect();
            lines.iter().rev().for_each(|line| eprintln!("{line}"));
        }
    }
}

/// Below the range that outgoing connections use, so the port is still free after a restart.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    loop {
        let nth = process::id() % 40 * 500 + TAKEN.fetch_add(1, Ordering::Relaxed);
        let port = 10_000 + (nth % 20_000) as u16;
        if TcpListener::bind(("127.0.0.1", port)).is_ok() {
            return port;
        }
    }
}
