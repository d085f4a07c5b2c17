//! What is wrong with each value that a resource gets, and what is worth knowing about it.

use keyfit_config::{Flaw, KeyPart, Language, StepKind, Unknown};

use super::diagnostic::{Cause, Diagnostic, Link};
use super::text;
use crate::judge::{JudgedUse, Judgement};
use crate::read::{Contents, Location, ValueContent, is_private_key_name};
use crate::report::{Effect, Status};
use crate::rules::azurerm::eras::{DELETES_EOT, END_OF_BETA};
use crate::rules::azurerm::selection::Basis;
use crate::rules::fix::{Advice, Fix};

/// How many of the constraints that a provider's upgrade must change are pointed at.
const MOST_PINS: usize = 10;

static MOVE_THE_KEY: Advice = Advice::new("Move it to the resource's SSH key attribute, and turn password login off");
static AVOID_DATA_SOURCE: Advice =
    Advice::new("Upgrade the provider to 4.55.0, or pass the key without the data source");
static PASTE_WHOLE_RESOURCE: Advice = Advice::new("If it is not, paste the whole resource");
static WRITE_AS_BLOCK: Advice = Advice::new("Write it as `name { }`");

pub(super) fn diagnose<'j>(contents: &'j Contents, judgement: &'j Judgement, diagnostics: &mut Vec<Diagnostic<'j>>) {
    for field in contents.resources().flat_map(|resource| &resource.keys_as_passwords) {
        let related = field.trail.iter().map(Link::Step).collect();
        let fix = Some(Fix::Stated(&MOVE_THE_KEY));
        diagnostics.push(Diagnostic {
            related,
            ..Diagnostic::new(Cause::KeyAsPassword(field), Location::At(field.span), fix)
        });
    }
    for (index, usage) in judgement.uses.iter().enumerate() {
        let mut of_use = UseDiagnostics { usage, found: Vec::new() };
        of_use.value();
        of_use.refusals();
        of_use.replacement();
        of_use.notes();
        diagnostics.extend(of_use.found.into_iter().map(|diagnostic| Diagnostic { usage: Some(index), ..diagnostic }));
    }
}

struct UseDiagnostics<'j> {
    usage: &'j JudgedUse<'j>,
    found: Vec<Diagnostic<'j>>,
}

impl<'j> UseDiagnostics<'j> {
    /// Adds a diagnostic at the attribute.
    fn note(&mut self, cause: Cause<'j>, fix: Option<Fix>) {
        self.found.push(Diagnostic::new(cause, Location::At(self.usage.value.field.span), fix));
    }

    /// The same, with the way that the value came.
    fn trace(&mut self, cause: Cause<'j>, fix: Option<Fix>) {
        let value = self.usage.value;
        let related = value.field.trail.iter().filter(|_| !value.is_assumed).map(Link::Step).collect();
        self.found.push(Diagnostic { related, ..Diagnostic::new(cause, Location::At(value.field.span), fix) });
    }

    /// Adds a diagnostic at the place where the value is written, which may be far from the attribute.
    fn at_origin(&mut self, mut diagnostic: Diagnostic<'j>) {
        let field = &self.usage.value.field;
        if !matches!(diagnostic.location, Location::At(span) if span.overlaps(field.span)) {
            diagnostic.related.push(Link::Attribute(field));
        }
        self.found.push(diagnostic);
    }

    fn value(&mut self) {
        let usage = self.usage;
        let rewrite = || Some(usage.rewrite.clone());
        if usage.value.flaw == Some(Flaw::Unquoted) && usage.value.content.key_index().is_none() {
            // Its words are not what the tool gets.
            return;
        }
        if usage.value.place.is_none() {
            // What it cannot follow may want the key in any form.
            if usage.objections.is_empty() {
                self.trace(Cause::Unfollowed(usage), Some(Fix::AddModule));
            }
            return;
        }
        match &usage.value.content {
            ValueContent::Key { text, is_followed_by_another, corrupted, .. } => {
                text::faults(text, &|| usage.rewrite.clone()).into_iter().for_each(|fault| self.at_origin(fault));
                if *is_followed_by_another {
                    self.at_origin(Diagnostic::new(Cause::SeveralKeysInValue, text.location, Some(Fix::OneKeyEach)));
                }
                if corrupted.is_some() {
                    self.corruption(true);
                }
            }
            ValueContent::NonKey(non_key, _) => {
                self.at_origin(Diagnostic::new(Cause::NonKey(&non_key.kind), non_key.location, rewrite()));
            }
            ValueContent::Unset => {}
            ValueContent::Generated(key) if key.part == KeyPart::OpenSsh => {}
            ValueContent::Generated(key) => self.trace(Cause::WrongOutput(*key), rewrite()),
            ValueContent::Unseen(unknown) => {
                match unknown {
                    Unknown::File(path) if is_private_key_name(path) => {
                        self.trace(Cause::PrivateKeyPath(path), rewrite())
                    }
                    Unknown::StoredKey => self.corruption(false),
                    _ => {}
                }
                self.trace(Cause::Unseen(&usage.value.field, unknown), rewrite());
            }
        }
    }

    fn corruption(&mut self, is_certain: bool) {
        if self.usage.selection.overlaps(DELETES_EOT) {
            self.note(Cause::DataSourceCorruption { is_certain }, Some(Fix::Stated(&AVOID_DATA_SOURCE)));
        }
    }

    /// Each objection, and each refusal whose fix nothing else has given.
    fn refusals(&mut self) {
        let usage = self.usage;
        for objection in &usage.objections {
            self.note(Cause::Objection(objection), objection.ruling.fix.clone());
        }
        for (judge, ruling) in usage.rulings.both().filter(|(_, ruling)| ruling.status < Status::Unknown) {
            let says_it = |other: &Diagnostic| {
                other.fix == ruling.fix
                    && (other.is_error() || matches!(other.cause, Cause::Refused(..) | Cause::Objection(_)))
            };
            if !self.found.iter().any(says_it) {
                self.trace(Cause::Refused(usage, judge, ruling), ruling.fix.clone());
                if let (Some(Fix::ChangeProvider(_)), Some(refused)) = (&ruling.fix, self.found.last_mut()) {
                    let pins = usage.deployment.constraints.iter().take(MOST_PINS);
                    refused.related.extend(pins.map(|pin| Link::Constraint(pin.span)));
                }
            }
        }
    }

    fn replacement(&mut self) {
        let usage = self.usage;
        let is_moved = usage.value.displaced.is_some();
        let cause = match usage.effect {
            _ if usage.resource.instance.is_replaced => Cause::PlanReplaces(usage),
            Effect::Replaced if is_moved || usage.fix_changes_value => Cause::ChangeReplaces(usage),
            Effect::NotAllowed if is_moved => Cause::ChangeNotAllowed(usage),
            _ => return,
        };
        let place = usage.value.place;
        let ignorable = place.and_then(|place| place.attribute).and_then(|_| usage.value.field.path.split('.').next());
        self.note(
            cause,
            Some(Fix::KeepResource {
                ignorable: ignorable.map(String::from),
                service: place.map(|place| place.service),
            }),
        );
    }

    fn notes(&mut self) {
        let usage = self.usage;
        let (value, instance) = (usage.value, &usage.resource.instance);
        let is_seen = !matches!(value.content, ValueContent::Unseen(_));
        if usage.fails_key_check && value.field.escapes_validate && value.field.language == Language::Hcl {
            self.note(Cause::ValidatePasses, None);
        }
        let overridable =
            value.field.trail.iter().rfind(|step| matches!(step.kind, StepKind::Default | StepKind::ValuesFile));
        if let Some(step) = overridable.filter(|_| is_seen && !value.is_assumed) {
            self.found.push(Diagnostic::new(
                Cause::Overridable(step),
                Location::At(step.span.unwrap_or(value.field.span)),
                None,
            ));
        }
        if value.is_assumed && value.displaced.is_none() {
            self.note(Cause::AssumedKey, None);
        }
        if is_seen && (value.field.is_conditional || instance.is_conditional) {
            self.note(Cause::Conditional, None);
        }
        if instance.is_guessed {
            self.note(Cause::GuessedResource(&instance.kind), Some(Fix::Stated(&PASTE_WHOLE_RESOURCE)));
        }
        if value.field.is_legacy && usage.selection.chosen >= Some(END_OF_BETA) {
            let is_pinned = matches!(usage.selection.basis, Basis::Lock | Basis::Constraint);
            self.note(Cause::LegacySyntax { is_pinned }, Some(Fix::Stated(&WRITE_AS_BLOCK)));
        }
    }
}
