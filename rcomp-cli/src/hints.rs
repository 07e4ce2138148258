//! Notes on images that may have been meant otherwise, each with the line that would say so.

use std::collections::BTreeMap;

use crate::job::Job;
use crate::load::{Body, Draft};
use crate::names::{self, stem};

/// How many paths a hint spells out.
const SHOWN: usize = 4;

/// Hints on the pictures that the manifest says nothing of.
pub fn for_drafts(drafts: &[(&Job, Draft)]) -> Vec<String> {
    let implied = || drafts.iter().filter(|(job, _)| job.is_implied);
    let images = implied().filter(|(_, draft)| matches!(draft.body, Body::Image));
    let mut hints = Vec::from_iter(numbered_frames(images.map(|(job, _)| job.name.as_str())));

    let mut by_color = BTreeMap::<_, Vec<_>>::new();
    for (job, draft) in implied() {
        if let Some(color) = draft.surround {
            by_color.entry(color).or_default().push(job.name.clone());
        }
    }
    if let Some((color, names)) = by_color.into_iter().max_by_key(|(_, names)| names.len()) {
        hints.push(format!(
            "if the opaque {color} around some pictures is meant to be clear, add to rcomp.toml a \
             `[[sheet]]` with `transparent = \"{color}\"` and {}",
            files_key(&names)
        ));
    }
    hints
}

fn numbered_frames<'a>(images: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut runs = BTreeMap::<_, usize>::new();
    for name in images.filter(|name| names::split_size(stem(name)).is_none()) {
        if let Some((before, _)) = names::split_number(stem(name)) {
            *runs.entry((before, &name[stem(name).len()..])).or_default() += 1;
        }
    }
    let glob = |(before, extension)| format!("{}[0-9]*{extension}", globset::escape(before));
    let runs = runs.into_iter().filter(|&(_, frames)| frames > 1);
    let globs: Vec<_> = runs.map(|(run, _)| glob(run)).collect();
    (!globs.is_empty()).then(|| {
        format!(
            "if numbered images are the frames of an animation, add to rcomp.toml a `[[sheet]]` \
             with `frames = true` and {}",
            files_key(&globs)
        )
    })
}

fn files_key(paths: &[String]) -> String {
    let (shown, rest) = paths.split_at(paths.len().min(SHOWN));
    let more =
        if rest.is_empty() { String::new() } else { format!(" ({} more are alike)", rest.len()) };
    // A JSON list of strings is also a TOML one.
    format!("`files = {}`{more}", serde_json::json!(shown))
}
