//! An empty folder to run the binary in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use sha2::{Digest, Sha256};

pub const BINARY: &str = env!("CARGO_BIN_EXE_counterdice");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn reference(name: &str) -> String {
    fs::read_to_string(project("tests/data").join(name)).unwrap()
}

/// The rows of a question's answer as CSV, without the header.
#[track_caller]
pub fn rows(line: &str) -> Vec<String> {
    Sandbox::new()
        .ok(&format!("{line} --format csv"))
        .out
        .lines()
        .skip(1)
        .map(String::from)
        .collect()
}

#[cfg(unix)]
pub fn signal(child: &std::process::Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// A shell starts `cargo test &` with SIGINT ignored, and `nohup` with SIGHUP. The binary would inherit
/// that, but it does not inherit a handler that does nothing.
fn keep_ignored_signals_from_the_binary() {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.map_or(0, |mask| u128::from_str_radix(mask.trim(), 16).unwrap());
    for signal in [1, 2].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 1) {
        signal_hook::flag::register(signal, std::sync::Arc::default()).unwrap();
    }
}

impl Sandbox {
    pub fn new() -> Self {
        keep_ignored_signals_from_the_binary();
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        self.exits(0, line, &[])
    }

    /// Requires this status, and each of `words` somewhere in the output.
    #[track_caller]
    pub fn exits(&self, status: i32, line: &str, words: &[&str]) -> Ran {
        let ran = self.run(line);
        let says = |word: &&str| ran.out.contains(word) || ran.err.contains(word);
        assert!(
            ran.status == Some(status) && words.iter().all(says),
            "`{line}` should exit {status} with {words:?}: {ran:?}"
        );
        ran
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The digest of each file in a folder.
    pub fn digests(&self, folder: &str) -> BTreeMap<String, String> {
        let files = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|file| file.unwrap().path())
            .filter(|path| path.is_file());
        let digest = |path: &Path| {
            Sha256::digest(fs::read(path).unwrap())
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect()
        };
        files
            .map(|path| (path.file_name().unwrap().to_str().unwrap().into(), digest(&path)))
            .collect()
    }

    /// Of all that must not depend on how a run was made.
    pub fn tables(&self, folder: &str) -> BTreeMap<String, String> {
        self.digests(folder)
            .into_iter()
            .filter(|(name, _)| {
                !["manifest.json", ".lock", ".gitattributes"].contains(&name.as_str())
            })
            .collect()
    }

    pub fn copy(&self, from: impl AsRef<Path>, to: &str) {
        for file in fs::read_dir(self.0.path().join(from)).unwrap().map(Result::unwrap) {
            self.write(
                &format!("{to}/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
    }

    /// Makes `forged` a copy of a run with one file replaced, and the checksums rewritten to match.
    pub fn forge(&self, run: &str, file: &str, contents: impl AsRef<[u8]>) {
        let _ = fs::remove_dir_all(self.path("forged"));
        self.copy(run, "forged");
        self.write(&format!("forged/{file}"), contents);
        let tables = self.tables("forged").into_iter().filter(|(name, _)| name != "SHA256SUMS");
        self.write(
            "forged/SHA256SUMS",
            tables.map(|(name, digest)| format!("{digest}  {name}\n")).collect::<String>(),
        );
    }
}

impl Sandbox {
    /// Gives the tallies in the manifest of `forged` the seal that a careful forger would.
    pub fn reseal(&self) {
        let text = self.read("forged/manifest.json");
        let Ok(mut manifest) = serde_json::from_str::<serde_json::Value>(&text) else { return };
        let Some(tallies) = manifest["tallies"].as_array() else { return };
        let fields = |it: &serde_json::Value| {
            ["when", "holds", "exact", "cases", "counterexample"]
                .map(|key| format!("\"{key}\":{}", it[key]))
        };
        let tallies: Vec<_> =
            tallies.iter().map(|it| format!("{{{}}}", fields(it).join(","))).collect();
        let digest = Sha256::digest(format!("[[{}],null]", tallies.join(",")));
        manifest["seal"] =
            digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>().into();
        self.write("forged/manifest.json", manifest.to_string());
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}
