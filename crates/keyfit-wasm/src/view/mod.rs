//! Draws a report: the answer first, then each resource or key, then the notes.
//!
//! A drawing is plain bytes, so it can be made off the main thread. A closed row is left empty, and is drawn as a
//! [`Part`] of its own when it is opened.

mod canvas;
mod findings;
mod headline;
mod keys;
mod releases;
mod rows;
mod scene;
#[cfg(test)]
mod tests;
mod uses;
mod verdicts;

pub(crate) use canvas::{Stroke, strokes};
pub(crate) use scene::{Scene, objects_alone};

use canvas::Canvas;
use rows::Part;

/// A build that reads no config has no resource to draw.
const HAS_USES: bool = cfg!(feature = "full");

/// The whole answer or, given the name of a part, only that.
pub(crate) fn draw(scene: &Scene, part: &str) -> Vec<u8> {
    let canvas = Canvas::default();
    let root = canvas.root();
    match Part::parse(part) {
        None => {
            headline::draw(root, scene);
            if HAS_USES {
                uses::draw(root, scene);
            }
            keys::draw(root, scene);
            findings::draw_notes(root, scene);
        }
        Some((Part::Headline, _)) => headline::draw(root, scene),
        Some((Part::Use | Part::MoreUses, _)) if !HAS_USES => {}
        Some((Part::Use, index)) => uses::draw_inside(root, scene, index),
        Some((Part::MoreUses, start)) => uses::draw_rows(root, scene, start),
        Some((Part::Key, index)) => keys::draw_inside(root, scene, index),
        Some((Part::MoreKeys, start)) => keys::draw_rows(root, scene, start),
        Some((Part::OtherTargets, index)) => keys::draw_other_targets(root, scene, index),
        Some((Part::Facts, index)) => keys::draw_facts(root, scene, index),
        Some((Part::CleanLine, index)) => keys::draw_clean_line(root, scene, index),
        Some((Part::MoreProblems, start)) => findings::draw_problems(root, scene, start),
        Some((Part::MoreNotes, start)) => findings::draw_more_notes(root, scene, start),
    }
    canvas.finish()
}
