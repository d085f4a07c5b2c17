//! The key files that `ssh-keygen` makes in a script, for a later command to read.

use super::script::Script;
use super::shell::Shell;
use crate::eval::value::{Kind, Value};
use crate::reading::{Algorithm, GeneratedKey, KeyPart, Unknown};
use crate::syntax::shell::Word;

pub(super) fn generated(algorithm: Algorithm, part: KeyPart) -> Value {
    Kind::Generated(GeneratedKey { algorithm, part }).into()
}

pub(super) fn run(shell: &mut Shell, script: &Script, arguments: &[Word]) {
    let mut option = |flag: &str| {
        let word = arguments.iter().skip_while(|word| word.head() != flag).nth(1)?;
        Some(shell.value(script, word).as_str().unwrap_or("?").to_owned())
    };
    // Without a type it may be doing something else, such as printing a fingerprint.
    let Some(kind) = option("-t") else { return };
    let size = option("-b");
    let bits = |default| size.as_ref().map_or(Some(default), |bits| bits.parse().ok());
    let algorithm = match kind.as_str() {
        "rsa" => bits(3072).map(Algorithm::Rsa),
        "ecdsa" => bits(256).map(Algorithm::Ecdsa),
        "ed25519" => Some(Algorithm::Ed25519),
        _ => None,
    };
    let path = option("-f").unwrap_or_else(|| format!("~/.ssh/id_{kind}"));
    for (extension, part) in [("", KeyPart::Private), (".pub", KeyPart::OpenSsh)] {
        let content = algorithm.map_or_else(|| Value::unknown(Unknown::Computed), |it| generated(it, part));
        shell.write(&Value::text(format!("{path}{extension}")), content);
    }
}
