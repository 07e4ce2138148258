//! Each effect command, tick by tick. The expected figures are worked out from what FastTracker 2's
//! and ProTracker's manuals say that it does. A row has four ticks.

use crate::songs::{Xm, protracker, xm};

const AMIGA_CLOCK: f64 = 3_546_895.0;

#[test]
fn arpeggio() {
    // FastTracker 2 counts ticks down, so with four of them its notes come in another order.
    assert_eq!(xm("C-4 i2 047 |").pitches(), [0, 0, 448, 256, 0, 0, 0, 0]);
    assert_eq!(protracker("C-4 i2 047").periods(AMIGA_CLOCK), [428, 340, 286, 428]);
}

#[test]
fn pitch_slides() {
    assert_eq!(xm("C-4 i2 102 | 100").pitches(), [0, 8, 16, 24, 24, 32, 40, 48]);
    assert_eq!(xm("C-4 i2 201 | 200").pitches(), [0, -4, -8, -12, -12, -16, -20, -24]);
    let amiga = Xm { is_linear: false, ..Xm::default() }.heard("C-4 i2 104");
    assert_eq!(amiga.periods(8_363.0 * 428.0), [428, 424, 420, 416]);
    // A MOD's slides have no memory, and stop at the ends of its three octaves.
    let periods = |text| protracker(text).periods(AMIGA_CLOCK);
    assert_eq!(periods("C-4 i2 204 | 200"), [428, 432, 436, 440, 440, 440, 440, 440]);
    assert_eq!(periods("A-5 i2 10A"), [127, 117, 113, 113]);
    assert_eq!(periods("C#3 i2 220"), [808, 840, 856, 856]);
}

#[test]
fn fine_pitch_slides() {
    let rows = |text| Vec::from_iter(xm(text).pitches().into_iter().skip(3).step_by(4));
    assert_eq!(rows("C-4 i2 E13 | E10 | E21 | E20"), [12, 24, 20, 16]);
    assert_eq!(rows("C-4 i2 X13 | X10 | X21 | X20"), [3, 6, 5, 4]);
}

#[test]
fn portamento() {
    assert_eq!(xm("C-4 i2 | D-4 308 | 300").pitches()[4..], [0, 32, 64, 96, 96, 128, 128, 128]);
    assert_eq!(xm("C-4 i1 301").rows(), [0], "there is no note to slide from");
    assert_eq!(xm("D-4 i2 | C-4 vF1").pitches()[4..], [128, 64, 0, 0]);
    assert_eq!(xm("C-4 i2 | D-4 304 | 500").pitches()[8..], [48, 64, 80, 96]);
    assert_eq!(xm("C-4 i1 | D-4 304 | 502").volumes()[8..], [64, 62, 60, 58]);
    assert_eq!(xm("C-4 i2 E31 | E-4 306").pitches()[4..], [0, 0, 64, 64], "glissando");
    assert_eq!(xm("C-4 i3 | C-4 301").volumes()[4..], [12, 16, 16, 20], "it does not restart");
    assert_eq!(protracker("C-4 i2 | D-4 314").periods(AMIGA_CLOCK)[4..], [428, 408, 388, 381]);
}

#[test]
fn vibrato() {
    // A speed of 8 is an eighth of a cycle for each tick, and a depth of 8 is a semitone.
    let sine = [0, 0, -45, -63, -45, -45, 0, 45];
    assert_eq!(xm("C-4 i2 488 | 400").pitches(), sine);
    assert_eq!(xm("C-4 i2 488 | 600").pitches(), sine);
    assert_eq!(xm("C-4 i2 vA8 | vB8 | vB0 |").pitches()[4..], [&sine[..], &[0; 4]].concat());
    assert_eq!(xm("C-4 i1 488 | 604").volumes()[4..], [64, 60, 56, 52]);
    assert_eq!(xm("C-4 i2 E41 | 488").pitches()[5..], [0, -16, -32], "ramp");
    assert_eq!(xm("C-4 i2 E42 | 4F8 | 400").pitches()[5..], [-63, -63, -63, 63, 63, 63, -63]);
    assert_eq!(xm("C-4 i2 488 | C-4 i2 400").pitches()[5..], [0, -45, -63]);
    assert_eq!(xm("E44 | C-4 i2 488 | C-4 i2 400").frames_from(9).pitches(), [-45, 0, 45]);
    assert_eq!(protracker("C-4 i2 488").periods(AMIGA_CLOCK), [428, 428, 439, 444]);
}

#[test]
fn tremolo_and_tremor() {
    assert_eq!(xm("C-4 i1 v30 784 | 700").volumes(), [32, 32, 43, 47, 43, 43, 32, 21]);
    assert_eq!(xm("C-4 i1 v30 E72 | 784").volumes()[5..], [47, 47, 47]);
    assert_eq!(xm("C-4 i1 T10 | T00").volumes(), [64, 64, 64, 0, 0, 64, 64, 0]);
    assert_eq!(xm("C-4 i1 T10 | | C20").rows(), [64, 0, 32], "it may end in silence");
}

#[test]
fn volume() {
    assert_eq!(xm("C-4 i1 C20 | v18 | CFF | C01 | i1").rows(), [32, 8, 64, 1, 64]);
    assert_eq!(xm("C-4 i1 A04 | A00").volumes(), [64, 60, 56, 52, 52, 48, 44, 40]);
    assert_eq!(xm("C-4 i1 v40 A8F").volumes(), [48, 56, 64, 64], "up outranks down");
    assert_eq!(xm("C-4 i1 v62 | v71").volumes(), [64, 62, 60, 58, 58, 59, 60, 61]);
    assert_eq!(xm("C-4 i1 EB8 | EB0 | EA2 | EA0 | v84 | v91").rows(), [56, 48, 50, 52, 48, 49]);
    assert_eq!(protracker("C-4 i1 A04 | A00 | EB2 | EB0").rows(), [64, 52, 50, 50]);
}

#[test]
fn global_volume() {
    assert_eq!(xm("C-4 i1, G20 |, H04 |, H00").volumes()[4..], [32, 28, 24, 20, 20, 16, 12, 8]);
}

#[test]
fn pan() {
    let rows = |pans: Vec<i32>| Vec::from_iter(pans.into_iter().step_by(4));
    assert_eq!(rows(xm("C-4 i1 | 800 | vC4 | E8C | i1").pans()), [128, 0, 64, 204, 128]);
    assert_eq!(xm("C-4 i1 P08 | P00").pans(), [128, 120, 112, 104, 104, 96, 88, 80]);
    assert_eq!(xm("C-4 i1 vD8 | vE4").pans(), [128, 120, 112, 104, 104, 108, 112, 116]);
    assert_eq!([protracker("C-4 i1").pans()[0], protracker(", C-4 i1").pans()[0]], [64, 192]);
}

#[test]
fn offset() {
    assert_eq!(xm("C-4 i3 904 | C-4 | C-4 900 | C-4 910").rows(), [20, 4, 20, 0]);
}

#[test]
fn finetune() {
    assert_eq!(xm("C-4 i2 E5C").pitches()[0], 32);
    assert_eq!(protracker("C-4 i2 E54").periods(AMIGA_CLOCK)[0], 416);
    let tuned = Xm { sample: vec![(13, vec![-64i8 as u8]), (16, vec![12])], ..Xm::default() };
    assert_eq!(tuned.heard("C-4 i2").pitches()[0], 768 - 32);
}

#[test]
fn retrigger() {
    assert_eq!(xm("C-5 i3").volumes(), [4, 8, 12, 20]);
    assert_eq!(xm("C-5 i3 E92 | E90").volumes(), [4, 8, 4, 8, 4, 8, 12, 20]);
    assert_eq!(protracker("C-5 i3 | E93").volumes()[4..], [4, 8, 12, 4]);
    assert_eq!(xm("C-5 i3 R83 | R00").volumes(), [4, 8, 12, 4, 8, 12, 4, 8]);
    let changed = |x: u8| xm(&format!("C-4 i1 C18 | R{x:X}4")).volumes()[7];
    let expected = [23, 22, 20, 16, 8, 16, 12, 24, 25, 26, 28, 32, 40, 36, 48];
    assert_eq!(Vec::from_iter((1..16).map(changed)), expected);
}

#[test]
fn cut_delay_and_release() {
    assert_eq!(xm("C-4 i1 EC2 | C-4 i1 EC0").volumes(), [64, 64, 0, 0, 0, 0, 0, 0]);
    assert_eq!(xm("C-4 i1 v20 ED2 | C-4 i1 ED5").volumes(), [0, 0, 16, 16, 16, 16, 16, 16]);
    assert_eq!(xm("C-4 i1 K03 | C-4 i1 | off").rows(), [64, 64, 0]);
    assert_eq!(xm("C-4 i1 K03").volumes(), [64, 64, 64, 0]);
}

#[test]
fn speed_tempo_and_row_delay() {
    assert_eq!(xm("C-4 i1 F02 | C10 | C20").volumes()[..6], [64, 64, 16, 16, 32, 32]);
    assert_eq!(xm("C-4 i1 FFA | C10 | C20").volumes()[..6], [64, 64, 16, 16, 32, 32]);
    let delayed = xm("C-4 i1 A01, EE1 | C10 |");
    assert_eq!(delayed.volumes()[..9], [64, 63, 62, 61, 60, 59, 58, 57, 16]);
    assert_eq!(delayed.seconds, 0.32);
}

#[test]
fn jumps_and_loops() {
    assert_eq!(xm("C-4 i1 v11 B02 | v12 / v13 / v14 | v15").rows(), [1, 4, 5, 1, 4]);
    assert_eq!(xm("C-4 i1 v11 D01 | v12 / v13 | v14").rows(), [1, 4, 1, 4]);
    assert_eq!(xm("C-4 i1 v11 B02, D01 / v12 / v13 | v14").rows(), [1, 4, 1, 4]);
    assert_eq!(xm("C-4 i1 v11 D10 / |||||||||| v19").rows()[1], 9, "the row is in decimal");
    let looped = xm("C-4 i1 v11 | v12 E60 | v13 E62 | v14 | | | |");
    assert_eq!(looped.rows(), [1, 2, 3, 2, 3, 2, 3, 4]);
    assert_eq!(protracker("C-4 i1 C01 | C02, E61 | C03 | |").rows(), [1, 2, 1, 2, 3]);
    let restarted = Xm { restart: 1, ..Xm::default() }.heard("C-4 i1 v11 / v12 | v13 D00 | |");
    assert_eq!((restarted.rows(), restarted.seconds), (vec![1, 2, 3, 2, 3], 0.24));
    assert_eq!(xm("C-4 i1 | F00 | |").seconds, 0.16);
}

/// An XM whose instruments have an envelope through `points`. The volume's is 0, and the pan's 1.
fn with_envelope(which: usize, points: &[(u8, u8)], flags: u8, sustain_and_loop: [u8; 3]) -> Xm {
    let instrument = vec![
        (129 + 48 * which, points.iter().flat_map(|&(tick, level)| [tick, 0, level, 0]).collect()),
        (225 + which, vec![points.len() as u8]),
        (227 + 3 * which, sustain_and_loop.into()),
        (233 + which, vec![flags]),
    ];
    Xm { instrument, ..Xm::default() }
}

#[test]
fn envelopes() {
    let points = [(0, 0), (2, 64), (6, 32)];
    let plain = with_envelope(0, &points, 1, [0; 3]);
    assert_eq!(plain.heard("C-4 i1 |").volumes(), [0, 32, 64, 56, 48, 40, 32, 32]);
    assert_eq!(plain.heard("C-4 i1 L04").volumes(), [48, 40, 32, 32]);
    let mut held = with_envelope(0, &points, 3, [1, 0, 0]);
    assert_eq!(held.heard("C-4 i1 | off").volumes(), [0, 32, 64, 64, 64, 56, 48, 40]);
    held.instrument.push((239, vec![0, 0x20]));
    assert_eq!(held.heard("C-4 i1 | off").volumes()[4..], [48, 28, 12, 0], "fading by quarters");
    let looped = with_envelope(0, &points, 5, [0, 0, 1]);
    assert_eq!(looped.heard("C-4 i1 |").volumes(), [0, 32, 0, 32, 0, 32, 0, 32]);
    let pan = with_envelope(1, &[(0, 32), (2, 0)], 1, [0; 3]);
    assert_eq!(pan.heard("C-4 i1 v50 840").pans(), [64, 32, 0, 0]);
}

#[test]
fn an_instruments_own_vibrato() {
    let with = |fields: [u8; 4]| Xm { instrument: vec![(235, fields.into())], ..Xm::default() };
    assert_eq!(with([0, 0, 12, 64]).heard("C-4 i2").pitches(), [12, 0, -12, 0]);
    assert_eq!(with([1, 4, 12, 1]).heard("C-4 i2").pitches(), [3, 6, 9, 12], "a square, swept");
}

#[test]
fn an_instrument_with_no_note() {
    assert_eq!(xm("C-4 i1 | i3 | C-4").rows(), [64, 64, 4], "an XM waits for the next note");
    assert_eq!(protracker("C-4 i1 | i2").frames_from(4).periods(AMIGA_CLOCK), [428; 4]);
}
