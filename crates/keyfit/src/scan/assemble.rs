//! Puts together the scan of a text, from what the search found and what stands around that.

use std::ops::Range;

use super::comment::{self, Company};
use super::data::KeyData;
use super::encoding::decode;
use super::fault::{Fault, Faults};
use super::found::{Broken, BrokenEntry, FoundKey, PrivateKey, Scan};
use super::frame::{Frame, Previous};
use super::prefix::Setting;
use super::search::{Hit, Search, Unwrap};
use super::{label, lines};
use crate::key::{Damage, PublicKey};

/// How many times over a file may have been base64-encoded.
const MAX_WRAPPINGS: usize = 3;

/// Finds all that a text holds. It stops once the keys and broken entries are past the limit on keys.
pub(crate) fn text(text: &str) -> Scan {
    scan(text, MAX_WRAPPINGS)
}

fn scan(text: &str, wrappings_left: usize) -> Scan {
    let unwrap: Unwrap = &|bytes| scan(&decode(bytes).0, wrappings_left - 1);
    let search = Search::run(text, (wrappings_left > 0).then_some(unwrap));
    let scan = Scan { commented_out: search.commented_out, ..Scan::default() };
    let mut assembly = Assembly { scan, previous: Previous::default(), between: Vec::new(), line_keys: Vec::new() };
    let mut hits = search.hits.into_iter().peekable();
    while let Some(hit) = hits.next() {
        let data = hit.span();
        let limit = hits.peek().map(|next| head_start(text, data.end, next));
        let frame = Frame {
            text: limit.and_then(|limit| text.get(..limit)).unwrap_or(text),
            data,
            previous: assembly.previous,
            is_followed: limit.is_some(),
        };
        assembly.add(hit, &frame);
    }
    assembly.finish(text)
}

/// Where the label of the `next` key starts, which is as far as the one that ends at `floor` can reach.
fn head_start(text: &str, floor: usize, next: &Hit) -> usize {
    let start = next.span().start.max(floor);
    let Hit::Public(data) = next else { return start };
    let algorithm = data.key.as_ref().map_or("", PublicKey::algorithm);
    let label = text.get(floor..start).and_then(|between| label::read_known(between, algorithm));
    label.map_or(start, |label| floor + label.front.len())
}

struct Assembly {
    scan: Scan,
    previous: Previous,
    /// The stretches of text that belong to no key material.
    between: Vec<Range<usize>>,
    /// The indexes of the keys that start their lines.
    line_keys: Vec<usize>,
}

impl Assembly {
    fn add(&mut self, hit: Hit, frame: &Frame) {
        let (own_text, setting) = match hit {
            Hit::Public(data) => self.add_public(data, frame),
            Hit::Private(key) => {
                self.scan.private.push(key);
                (frame.data.clone(), None)
            }
            Hit::Wrapped(span, inner) => {
                self.add_wrapped(&span, *inner);
                (span, None)
            }
        };
        self.between.push(self.previous.end..own_text.start);
        self.previous = Previous { data_end: frame.data.end, end: own_text.end.max(self.previous.end), setting };
    }

    /// Adds a key or a broken entry, and gives its own text.
    fn add_public(&mut self, data: KeyData, frame: &Frame) -> (Range<usize>, Option<Setting>) {
        let is_jwk = data.faults.has(Fault::Jwk);
        let described = data.key.map(|key| match is_jwk {
            true => (FoundKey::bare(key, data.span.clone(), data.faults), Setting::Embedded),
            false => frame.describe(key, data.faults),
        });
        let damage = match described {
            Ok((found, _)) if has_damaged_name(&found) => Damage::HeadLost,
            Ok((found, setting)) => {
                let own_text = found.own_text.clone();
                if setting == Setting::Line {
                    self.line_keys.push(self.scan.keys.len());
                }
                self.scan.keys.push(found);
                return (own_text, Some(setting));
            }
            Err(damage) => damage,
        };
        let (span, own_text, labelled) = if is_jwk { (data.span.clone(), data.span, None) } else { frame.outline() };
        self.scan.broken.push(BrokenEntry { span, cause: Broken::Damaged(damage), family: data.family.or(labelled) });
        (own_text, None)
    }

    /// Adds what a base64-encoded file holds, all of it at the place of the base64.
    fn add_wrapped(&mut self, span: &Range<usize>, inner: Scan) {
        for found in inner.keys {
            let mut faults = found.faults.among(&[Fault::Pem, Fault::X509, Fault::Ssh2, Fault::Jwk]);
            faults.add(Fault::Base64);
            self.scan.keys.push(FoundKey { comment: found.comment, ..FoundKey::bare(found.key, span.clone(), faults) });
        }
        for entry in inner.broken {
            self.scan.broken.push(BrokenEntry { span: span.clone(), ..entry });
        }
        if let Some(key) = inner.private.into_iter().next() {
            self.scan.private.push(PrivateKey { span: span.clone(), ..key });
        }
    }

    fn finish(self, text: &str) -> Scan {
        let Self { mut scan, previous, mut between, line_keys } = self;
        between.push(previous.end..text.len());
        if !is_jwk_document(text, &scan) {
            lines::sort_out(text, &between, &mut scan);
        }
        if !scan.other_lines.is_empty() {
            for index in line_keys {
                if let Some(found) = scan.keys.get_mut(index) {
                    found.comment = comment::clean(&found.comment, Company::Text, &mut Faults::default());
                }
            }
        }
        if !scan.private.is_empty() {
            // Nothing tells where a private key ends once it has lost its markers.
            for found in scan.keys.iter_mut().filter(|found| comment::may_be_private(&found.comment)) {
                found.comment.clear();
            }
        }
        scan
    }
}

/// An unknown name under a known label is a name that was damaged.
fn has_damaged_name(found: &FoundKey) -> bool {
    found.key.kind().is_none()
        && found.faults.has(Fault::LabelMismatch)
        && !found.key.algorithm().starts_with("rsa-sha2-")
}

/// Whether the text is JSON whose keys are all JSON Web Keys, so that the rest of it is a part of their format.
fn is_jwk_document(text: &str, scan: &Scan) -> bool {
    let json = text.trim_start_matches('\u{feff}').trim_ascii();
    let has_only_jwks = !scan.keys.is_empty() && scan.keys.iter().all(|found| found.faults.has(Fault::Jwk));
    has_only_jwks && json.starts_with(['{', '[']) && json.ends_with(['}', ']'])
}
