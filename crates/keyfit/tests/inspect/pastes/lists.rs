//! A file of many keys is answered for all of its entries.

use fastrand::Rng;
use keyfit::{Code, Outcome, Status, inspect};

use super::{assert_reads, codes, keys};

#[test]
fn broken_entries_are_counted_and_lead() {
    let rng = &mut Rng::with_seed(1);
    let mut lines: Vec<_> = (0..30).map(|_| keys::rsa(rng, 2048).line()).collect();
    lines[6].truncate(200);
    lines[19].truncate(300);
    lines.extend(["ssh-rsa <paste key here>", "ssh-rsa YOUR_KEY", "~/.ssh/a.pub", "~/.ssh/b.pub"].map(String::from));
    let report = inspect(lines.join("\n"));
    let lines_of = |code: Code| {
        let findings = report.findings.iter().filter(|finding| finding.code == code);
        findings.map(|finding| finding.line.unwrap()).collect::<Vec<_>>()
    };
    assert_eq!([Code::Damaged, Code::Placeholder, Code::FilePath].map(lines_of), [[7, 20], [31, 32], [33, 34]]);
    assert_eq!((report.keys.len(), report.outcome), (28, Outcome::Judged(Status::Rejected)));
    assert!(report.summary.contains("6 of the 34") && report.summary.contains("line 7"), "{}", report.summary);
}

#[test]
fn a_commented_out_key_is_not_judged_or_offered() {
    let rng = &mut Rng::with_seed(2);
    let (old, live) = (keys::rsa(rng, 1024), keys::rsa(rng, 2048));
    let report = assert_reads(format!("# {}\n{}\n", old.line(), live.line()), &[&live], &[]);
    assert_eq!(report.outcome, Outcome::Judged(Status::Accepted));
    assert!(!super::shown(&report).contains(&old.data));

    let report = inspect(format!("#{}", old.line()));
    assert_eq!(report.outcome, Outcome::NoKey);
    assert!(!codes(&report).is_empty() && !super::shown(&report).contains(&old.data));
}
