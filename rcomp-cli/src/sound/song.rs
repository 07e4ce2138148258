//! From a module to a song that a small processor can play in place.

use std::collections::{BTreeMap, BTreeSet};

use bblit_pack::music::{self, Passage, Settings, SongWriter};

use super::order::{self, Order};
use super::{exact_codec, header, stored_volume};
use crate::Result;
use crate::source::module::{Envelope, Instrument, Module, Wave};
use crate::source::recording::Recording;

/// A loop of fewer frames is written out several times, as the mixer stops to think at each end.
const SHORTEST_LOOP: usize = 256;

/// A song's payload, with `volume` on top of its own. What is never heard is left out.
pub fn encode(module: &Module, volume: f32) -> Result<Vec<u8>> {
    let order = order::follow(module)?;
    let mut writer = SongWriter::default();
    let (mut starts, mut used) = (BTreeMap::new(), BTreeSet::new());
    for &(pattern, row) in BTreeSet::from_iter(&order.rows) {
        let cells = &module.patterns[pattern][row].cells;
        starts.insert((pattern, row), writer.row(cells));
        used.extend(cells.iter().map(|cell| usize::from(cell.instrument)));
    }
    let loop_passage = add_passages(&mut writer, &order, &starts);

    let (last_used, unused) = (used.last().copied().unwrap_or(0), Instrument::default());
    let mut first_sample = 0;
    for (number, instrument) in (1..=last_used).zip(&module.instruments) {
        let instrument = if used.contains(&number) { instrument } else { &unused };
        add_instrument(&mut writer, instrument, first_sample);
        first_sample += instrument.samples.len() as u16;
    }
    let Module { rules, channels, speed, tempo, .. } = *module;
    let (volume, frames) = (stored_volume(module.volume * volume), order.frames);
    Ok(writer.finish(Settings { rules, channels, speed, tempo, volume, frames, loop_passage })?)
}

/// Returns the number of the passage that the song loops to.
fn add_passages(
    writer: &mut SongWriter,
    order: &Order,
    starts: &BTreeMap<(usize, usize), u32>,
) -> u32 {
    let (intro, repeated) = order.rows.split_at(order.loop_row);
    let [intro, _] = [intro, repeated].map(|rows| {
        let runs = rows.chunk_by(|&(pattern, row), &next| next == (pattern, row + 1));
        runs.map(|run| writer.passage(Passage { start: starts[&run[0]], rows: run.len() as u16 }))
            .count()
    });
    intro as u32
}

fn add_instrument(writer: &mut SongWriter, instrument: &Instrument, first_sample: u16) {
    let Instrument { keymap, volume, pan, fade, vibrato, samples } = instrument;
    let keys = keymap.iter().rposition(|&sample| sample != 0).map_or(0, |last| last + 1);
    writer.instrument(&music::Instrument {
        first_sample,
        samples: samples.len() as u8,
        keymap: &keymap[..keys],
        volume: stored_envelope(volume, &levels(volume)),
        pan: stored_envelope(pan, &levels(pan)),
        fade: *fade,
        vibrato: *vibrato,
    });
    for wave in samples {
        let recording = with_plain_loop(wave);
        writer.sample(
            &wave.sample,
            &header(&recording, exact_codec(&recording)),
            &recording.samples,
        );
    }
}

/// An envelope's level at each tick, so that the player has no line to work out.
fn levels(envelope: &Envelope) -> Vec<u8> {
    let scale = |level: u8| i32::from(level) * i32::from(music::Envelope::TOP) / 64;
    let lines = envelope.points.windows(2).flat_map(|pair| {
        let (ticks, from, to) =
            (i32::from(pair[1].0 - pair[0].0), scale(pair[0].1), scale(pair[1].1));
        (0..ticks).map(move |tick| (from * (ticks - tick) + to * tick + ticks / 2) / ticks)
    });
    lines
        .chain(envelope.points.last().map(|point| scale(point.1)))
        .map(|level| level as u8)
        .collect()
}

fn stored_envelope<'a>(envelope: &Envelope, levels: &'a [u8]) -> music::Envelope<'a> {
    let tick = |point: usize| envelope.points[point].0;
    let repeat = envelope.repeat.map(|(start, end)| (tick(start), tick(end)));
    music::Envelope { levels, sustain: envelope.sustain.map(tick), repeat }
}

/// The sound with a loop that only goes forwards, is not short, and has nothing after it.
fn with_plain_loop(wave: &Wave) -> Recording {
    let (mut recording, channels) = (wave.recording.clone(), wave.recording.channels());
    let Some(repeat) = recording.repeat.clone() else { return recording };
    let mut cycle = recording.samples[repeat.start * channels..repeat.end * channels].to_vec();
    if wave.is_ping_pong {
        cycle.extend(Vec::from_iter(cycle.rchunks(channels).flatten().copied()));
    }
    recording.samples.truncate(repeat.start * channels);
    recording.samples.extend(cycle.repeat((SHORTEST_LOOP * channels).div_ceil(cycle.len())));
    Recording { repeat: Some(repeat.start..recording.frames()), ..recording }
}
