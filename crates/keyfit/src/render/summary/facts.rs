//! What a summary is made from, and the sentences that every kind of input shares.

use crate::diagnose::Diagnostic;
use crate::judge::Judgement;
use crate::read::Contents;
use crate::render::fixes::{self, continued};
use crate::render::messages;
use crate::report::{Finding, Key, Lead, Use};
use crate::rules::fix::Fix;

pub(crate) struct Facts<'f> {
    pub(crate) contents: &'f Contents,
    pub(crate) judgement: &'f Judgement<'f>,
    pub(crate) diagnostics: &'f [Diagnostic<'f>],
    pub(crate) keys: &'f [Key],
    pub(crate) uses: &'f [Use],
    pub(crate) findings: &'f [Finding],
    /// For each diagnostic, the index of its finding.
    pub(crate) finding_of: &'f [usize],
}

/// A summary in parts, none of which has a full stop.
pub(super) struct Sentence {
    pub(super) answer: String,
    pub(super) step: Option<String>,
    pub(super) lead: Lead,
}

/// A diagnostic, and the index of its finding.
#[derive(Clone, Copy)]
pub(super) struct Leading<'f> {
    pub(super) diagnostic: &'f Diagnostic<'f>,
    pub(super) finding: usize,
}

impl<'f> Facts<'f> {
    pub(super) fn first(&self, wanted: &dyn Fn(&Diagnostic) -> bool) -> Option<Leading<'f>> {
        let (diagnostic, finding) =
            self.diagnostics.iter().zip(self.finding_of).find(|(diagnostic, _)| wanted(diagnostic))?;
        Some(Leading { diagnostic, finding: *finding })
    }

    pub(super) fn state(&self, leading: Leading) -> Sentence {
        Sentence::of_diagnostic(leading.diagnostic, self.keys, Lead::Finding(leading.finding))
    }
}

impl Sentence {
    pub(super) fn new(answer: String, fix: Option<&Fix>, lead: Lead) -> Self {
        Self { answer, step: fix.map(step), lead }
    }

    pub(super) fn of_diagnostic(diagnostic: &Diagnostic, keys: &[Key], lead: Lead) -> Self {
        Self::new(messages::words(diagnostic.cause, keys).headline.into(), diagnostic.fix.as_ref(), lead)
    }

    pub(super) fn into_text(self) -> String {
        match self.step {
            Some(step) => format!("{}{} {step}.", self.answer, if self.answer.contains(": ") { ';' } else { ':' }),
            None => self.answer + ".",
        }
    }
}

/// A fix's step, for the middle of a sentence.
pub(super) fn step(fix: &Fix) -> String {
    continued(&fixes::words(fix).step)
}

/// "main.tf:12", or "line 12" in pasted text.
pub(crate) fn place(file: Option<&str>, line: u32) -> String {
    match file {
        Some(file) => format!("{}:{line}", file.replace(['\n', '\r'], " ")),
        None => format!("line {line}"),
    }
}
