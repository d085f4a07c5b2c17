//! Each command that offers to get a public key back is run, and must print the key that the user meant.
//!
//! These tests need `ssh-keygen`, `puttygen` and `openssl`.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use keyfit::{Code, Report, inspect};

use super::{finding, fingerprints, inspect_file};

const TYPES: [&str; 3] = ["rsa", "ed25519", "ecdsa"];
const PLACEHOLDER: &str = "PATH/TO/YOUR_PRIVATE_KEY";

/// A home folder with a key of each type under its usual name, so that a command for the wrong one still runs.
struct Home(PathBuf);

impl Home {
    fn new(name: &str) -> Self {
        let home = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{}", std::process::id())));
        fs::create_dir_all(home.0.join(".ssh")).unwrap();
        for kind in TYPES {
            let size = if kind == "rsa" { "-b 2048" } else { "" };
            home.run(&format!("ssh-keygen -q -N '' -t {kind} {size} -f .ssh/id_{kind}"));
        }
        home
    }

    /// Runs a command in the folder, and gives what it prints.
    fn run(&self, command: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(&self.0).env("HOME", &self.0).stdin(Stdio::null());
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }

    /// Saves a file as a browser does, readable by all.
    fn download(&self, name: &str, content: &[u8]) {
        use std::os::unix::fs::PermissionsExt;
        fs::write(self.0.join(name), content).unwrap();
        fs::set_permissions(self.0.join(name), fs::Permissions::from_mode(0o644)).unwrap();
    }

    /// Asserts that `command` prints the key that ssh-keygen finds in the file `public`.
    #[track_caller]
    fn assert_prints(&self, command: &str, public: &str) {
        let listed = self.run(&format!("ssh-keygen -lf {public}"));
        assert_eq!(fingerprints(&inspect(self.run(command))), [listed.split(' ').nth(1).unwrap()], "{command}");
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

/// The command in a finding's fix.
#[track_caller]
fn command(report: &Report, code: Code) -> &str {
    finding(report, code).fix.as_deref().unwrap().split_once('\n').unwrap().1
}

#[test]
fn a_paste_names_the_usual_file_for_its_type() {
    let home = Home::new("paste");
    for kind in TYPES {
        let public = format!(".ssh/id_{kind}.pub");
        home.assert_prints(command(&inspect(home.read(&format!(".ssh/id_{kind}"))), Code::PrivateKey), &public);
        home.assert_prints(command(&inspect(&home.read(&public)[..60]), Code::Damaged), &public);
    }
}

#[test]
fn a_file_is_named_as_it_was_given() {
    let home = Home::new("file");
    home.run("ssh-keygen -q -N '' -t ed25519 -f work && ssh-keygen -q -s .ssh/id_rsa -I me work.pub");
    let (private, public) = (home.read("work"), home.read("work.pub"));
    for name in ["my key", "it's", "-f", "$(touch ran)", "a;touch ran", "`touch ran`", "~other", "clé"] {
        home.download(name, &private);
        home.assert_prints(command(&inspect_file(name, &private), Code::PrivateKey), "work.pub");
        home.assert_prints(command(&inspect_file(&format!("{name}.pub"), &public[..60]), Code::Damaged), "work.pub");
    }
    assert!(!home.0.join("ran").exists());
    home.assert_prints(
        command(&inspect_file("work-cert.pub", &home.read("work-cert.pub")[..200]), Code::Damaged),
        "work.pub",
    );
}

#[test]
fn other_formats_get_their_own_tool() {
    let home = Home::new("formats");
    home.run("ssh-keygen -q -N '' -t rsa -b 2048 -m PEM -f vm && puttygen vm -o made.ppk");
    home.run("openssl pkey -in vm -outform DER -out made.der && openssl pkey -in vm -out made.pem");
    for (made, name) in [("vm", "vm_key.pem"), ("made.pem", "pkcs8.pem"), ("made.ppk", "a.ppk"), ("made.der", "a.der")]
    {
        let private = home.read(made);
        home.download(name, &private);
        home.assert_prints(command(&inspect_file(name, &private), Code::PrivateKey), "vm.pub");

        // Such a file has no usual place, so a paste of it gets a placeholder.
        let pasted = inspect(&private);
        let offered = command(&pasted, Code::PrivateKey);
        assert!(offered.contains(PLACEHOLDER), "{offered}");
        let words = offered.split(' ').map(|word| if word.starts_with(PLACEHOLDER) { name } else { word });
        home.download(name, &private);
        home.assert_prints(&words.collect::<Vec<_>>().join(" "), "vm.pub");
    }
}

#[test]
fn a_path_gives_the_key_that_it_leads_to() {
    let home = Home::new("path");
    for path in ["~/.ssh/id_ed25519.pub", "~/.ssh/id_ed25519"] {
        home.assert_prints(command(&inspect(path), Code::FilePath), ".ssh/id_ed25519.pub");
    }
    // A downloaded key has no `.pub` file beside it.
    home.run("ssh-keygen -q -N '' -t rsa -b 2048 -m PEM -f vm && puttygen vm -o putty.ppk");
    home.download("vm_key.pem", &home.read("vm"));
    for path in ["~/vm_key.pem", "./putty.ppk"] {
        home.assert_prints(command(&inspect(path), Code::FilePath), "vm.pub");
    }
}
