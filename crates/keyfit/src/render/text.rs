//! A report as plain text, for a ticket or a script.

use super::quoting::visible;
use super::summary::place;
use crate::report::{Code, Finding, Key, Report, Status, Use, Verdict};

/// Of one kind of finding this many are listed. Past this many keys or uses, each that passes gets one line.
const IN_FULL: usize = 10;

struct Writer<'r> {
    text: String,
    with_keys: bool,
    /// The fixes that have been written last, so that each is written once.
    fixes: Vec<&'r str>,
}

impl Report {
    /// The report as readable text. Without `with_keys` it has fingerprints, but no key and no comment.
    pub fn to_text(&self, with_keys: bool) -> String {
        let mut out = Writer { text: String::new(), with_keys, fixes: Vec::new() };
        out.line(0, &format!("{}: {}", self.outcome.as_str(), self.summary));
        if let Some(provider) = &self.azurerm {
            out.line(0, &provider.note);
        }
        out.findings(&self.findings);
        for usage in &self.uses {
            out.usage(usage, self.uses.len() > IN_FULL);
        }
        for key in &self.keys {
            out.key(key, self.keys.len() > IN_FULL, self.uses.is_empty());
        }
        visible(&out.text)
    }
}

impl<'r> Writer<'r> {
    fn line(&mut self, indent: usize, line: &str) {
        self.text += &format!("{:indent$}{line}\n", "");
    }

    /// Starts a paragraph.
    fn heading(&mut self, heading: &str) {
        self.text.push('\n');
        self.line(0, heading);
    }

    fn findings(&mut self, findings: &'r [Finding]) {
        let mut counts: Vec<(Code, usize)> = Vec::new();
        // A use's own paragraph says why it is refused.
        for finding in findings.iter().filter(|finding| finding.code != Code::Refused) {
            match counts.iter_mut().find(|(code, _)| *code == finding.code) {
                Some((_, count)) => *count += 1,
                None => counts.push((finding.code, 1)),
            }
            if counts.iter().any(|(code, count)| *code == finding.code && *count <= IN_FULL) {
                let at = match (finding.file.as_deref(), finding.line) {
                    (file, Some(line)) => format!(", {}", place(file, line)),
                    (Some(file), None) => format!(", {file}"),
                    (None, None) => String::new(),
                };
                self.heading(&format!(
                    "{} ({}{at}): {}",
                    finding.severity.as_str(),
                    finding.code.as_str(),
                    finding.message
                ));
                self.fix(finding.fix.as_deref(), finding.fix_holds_key);
            }
        }
        for (code, count) in counts.into_iter().filter(|(_, count)| *count > IN_FULL) {
            self.heading(&format!("{} more of the kind {} are not listed.", count - IN_FULL, code.as_str()));
        }
    }

    fn usage(&mut self, usage: &'r Use, is_brief: bool) {
        let name = if usage.address.is_empty() { &usage.resource } else { &usage.address };
        let values = usage.values.as_ref().map(|values| format!(" with {values}")).unwrap_or_default();
        let at = place(usage.file.as_deref(), usage.line);
        if is_brief && usage.worst().status == Status::Accepted {
            return self.line(0, &format!("{name}{values}, {at}: accepted"));
        }
        self.heading(&format!("{name}{values}"));
        self.verdicts(&at, &usage.azure, usage.terraform.as_ref());
    }

    fn key(&mut self, key: &'r Key, is_brief: bool, with_targets: bool) {
        let exponent = key.exponent.as_ref().map(|exponent| format!(", exponent {exponent}")).unwrap_or_default();
        let facts = format!("{}{exponent}, {}, {}", key.title, place(key.file.as_deref(), key.line), key.sha256);
        if is_brief {
            return self.line(0, &format!("{facts}: {}", key.status.as_str()));
        }
        self.heading(&facts);
        if self.with_keys {
            self.line(0, &key.openssh);
        }
        for target in key.targets.iter().filter(|_| with_targets) {
            if !target.counts {
                self.line(2, &format!("{}: {}", target.name, target.worst().status.as_str()));
                continue;
            }
            self.verdicts(target.name, &target.azure, target.terraform.as_ref());
            if let Some(repaired) = &target.repaired {
                self.verdicts("  as the clean line", &repaired.azure, repaired.terraform.as_ref());
            }
        }
    }

    fn verdicts(&mut self, name: &str, azure: &'r Verdict, terraform: Option<&'r Verdict>) {
        let provider = terraform.map(|verdict| format!(", Terraform {}", verdict.status.as_str())).unwrap_or_default();
        self.line(2, &format!("{name}: Azure {}{provider}", azure.status.as_str()));
        for verdict in
            [Some(azure), terraform].into_iter().flatten().filter(|verdict| verdict.status != Status::Accepted)
        {
            self.line(
                4,
                &format!("{} ({}, {})", verdict.reason, verdict.evidence.grade.as_str(), verdict.evidence.date),
            );
            if let Some(error) = &verdict.error {
                self.line(4, &format!("Error: {error}"));
            }
            self.fix(verdict.fix.as_deref(), verdict.fix_holds_key);
        }
    }

    fn fix(&mut self, fix: Option<&'r str>, holds_key: bool) {
        let Some(fix) = fix.filter(|fix| !self.fixes.iter().rev().take(IN_FULL).any(|written| written == fix)) else {
            return;
        };
        self.fixes.push(fix);
        let mut lines = fix.lines();
        self.line(4, &format!("Fix: {}", lines.next().unwrap_or_default()));
        if self.with_keys || !holds_key {
            lines.for_each(|line| self.line(6, line));
        }
    }
}
