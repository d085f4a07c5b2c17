//! The `keyfit` command: arguments, files from the disk, formats and exit codes. Every verdict comes from the core.

mod arguments;
mod error;
mod format;
mod input;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use keyfit::{Inspector, Options, Outcome, Report, Severity};

use arguments::{Arguments, FailOn};
use error::Error;
use input::Input;

const FAILED: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(FAILED),
        Err(error) => {
            error.print("error");
            ExitCode::from(COULD_NOT_RUN)
        }
    }
}

/// Prints the report, and says whether it passes.
fn run(arguments: &Arguments) -> Result<bool, Error> {
    let inspector = inspector(arguments)?;
    let mut input = Input::load(&arguments.paths)?;
    let values_files = arguments.var_file.iter().map(|path| input.add_file(path)).collect::<Result<_, _>>()?;
    let report = input.inspect(&mut inspector.with_values_files(values_files));

    // `anstream` drops the colours unless this is a terminal.
    let mut out = BufWriter::new(anstream::stdout().lock());
    match format::write(&mut out, &report, arguments, input.is_folder()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Write(error)),
        _ => Ok(passes(&report, arguments.fail_on)),
    }
}

fn inspector(arguments: &Arguments) -> Result<Inspector, Error> {
    let targets = Some(arguments.target.clone()).filter(|targets| !targets.is_empty());
    let inspector = Inspector::new(&Options { azurerm: arguments.azurerm.clone(), targets })?;
    let inspector = inspector.with_values(arguments.values()?).with_environment(terraform_variables());
    match &arguments.key {
        Some(path) => Ok(inspector.with_key(input::read_argument(path)?)?),
        None => Ok(inspector),
    }
}

fn terraform_variables() -> Vec<(String, String)> {
    let variables = std::env::vars_os().filter_map(|(name, value)| {
        Some((name.to_str()?.strip_prefix("TF_VAR_")?.to_owned(), value.to_string_lossy().into_owned()))
    });
    variables.collect()
}

fn passes(report: &Report, fail_on: FailOn) -> bool {
    let has_error = report.findings.iter().any(|finding| finding.severity == Severity::Error);
    !has_error && !matches!(report.outcome, Outcome::Judged(status) if fail_on.includes(status))
}
