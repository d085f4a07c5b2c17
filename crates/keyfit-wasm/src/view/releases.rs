//! Ranges of provider releases, as bars on one shared axis.
//!
//! Each major version has an equal share of the axis, and each of its releases an equal part of that. Under a bar its
//! ranges are spelled out, so that it needs neither colour nor width to be read.

use keyfit::{Releases, Status};

use super::canvas::Node;

/// The length of one major version on the axis.
const SHARE: usize = 1000;

pub(super) struct Axis {
    /// Every release, oldest first.
    releases: Vec<String>,
    /// The release to mark.
    marked: Option<String>,
}

/// Whether some releases that have the resource judge a key otherwise than the rest, or the chosen one lacks it.
pub(super) fn differ(ranges: &[Releases]) -> bool {
    ranges.iter().filter(|range| range.status.is_some() || range.chosen).count() > 1
}

impl Axis {
    pub(super) fn new(marked: Option<&str>) -> Self {
        Self { releases: keyfit::releases(), marked: marked.map(String::from) }
    }

    fn majors(&self) -> impl Iterator<Item = &[String]> {
        // Hardly anyone runs 0.x, so it gets no room, and a range from then starts at the edge.
        let is_shown = |series: &&[String]| series.first().is_some_and(|first| major(first) != "0");
        self.releases.chunk_by(|one, next| major(one) == major(next)).filter(is_shown)
    }

    /// Where a release starts and ends.
    fn extent(&self, release: &str) -> (usize, usize) {
        for (index, series) in self.majors().enumerate() {
            if let Some(position) = series.iter().position(|known| known == release) {
                let at = |position| index * SHARE + position * SHARE / series.len();
                return (at(position), at(position + 1));
            }
        }
        (0, 0)
    }

    pub(super) fn draw_scale(&self, parent: Node) {
        let scale = parent.child("span.scale").set("aria-hidden", "true");
        for first in self.majors().filter_map(<[String]>::first) {
            scale.child("span").text(major(first)).text(".x");
        }
    }

    pub(super) fn draw_bar(&self, parent: Node, ranges: &[Releases]) {
        let bar = parent.child("span.bar").style("--length", &(self.majors().count() * SHARE).to_string());
        let lay = |node: Node, from: &str, to: &str| {
            node.style("--from", &self.extent(from).0.to_string()).style("--to", &self.extent(to).1.to_string());
        };
        let legend = parent.child("span.legend");
        for range in ranges.iter().filter(|range| range.status.is_some() || range.chosen) {
            let status = range.status.map_or("absent", Status::as_str);
            lay(bar.child("span").set("data-status", status), &range.from, &range.to);

            let words = legend.child(if range.chosen { "span.range chosen" } else { "span.range" });
            let spoken = words.set("data-status", status).child("span.spoken").text(status);
            spoken.text(if range.chosen { ", the release judged: " } else { ": " });
            words.text(&range.from);
            if range.to != range.from {
                words.text("–").text(&range.to);
            }
            legend.text(" ");
        }
        if let Some(release) = &self.marked {
            lay(bar.child("span.marker"), release, release);
        }
    }
}

fn major(release: &str) -> &str {
    release.split_once('.').map_or(release, |(major, _)| major)
}
