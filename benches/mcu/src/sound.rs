//! The mixer's cases, at 22,050 Hz in mono.

use core::mem::MaybeUninit;

use bblit_pack::{MusicId, Pack, SoundId};
use bblit_sound::{Effect, Mixer, Output};

use crate::Bytes;

type ForEffects = Mixer<&'static [u8], 8, 0>;
type ForSongs = Mixer<&'static [u8], 0, 16>;

const OUTPUT: Output = Output::mono(22_050);

fn output(interpolates: bool) -> Output {
    if interpolates { OUTPUT } else { OUTPUT.without_interpolation() }
}

/// Loops sounds 0 to `voices`, each at its own pitch, and writes the mixer's size.
#[unsafe(no_mangle)]
extern "C" fn start_effects(
    out: &mut MaybeUninit<ForEffects>,
    pack: &Pack,
    interpolates: bool,
    size: &mut usize,
    voices: u16,
) {
    let mixer = out.write(Mixer::sized(pack.clone(), output(interpolates)));
    for voice in 0..voices {
        let pitch = if voices == 1 { 1.0 } else { 0.55 + 0.21 * f32::from(voice) };
        mixer.play(Effect::new(SoundId::new(voice)).pitch(pitch).volume(0.2).looping()).unwrap();
    }
    *size = size_of::<ForEffects>();
}

#[unsafe(no_mangle)]
extern "C" fn start_song(
    out: &mut MaybeUninit<ForSongs>,
    pack: &Pack,
    interpolates: bool,
    size: &mut usize,
) {
    out.write(Mixer::sized(pack.clone(), output(interpolates)))
        .play_music(MusicId::new(0))
        .unwrap();
    *size = size_of::<ForSongs>();
}

#[unsafe(no_mangle)]
extern "C" fn fill_effects(mixer: &mut ForEffects, out: &Bytes) {
    mixer.fill(bytemuck::cast_slice_mut(out.get()));
}

#[unsafe(no_mangle)]
extern "C" fn fill_song(mixer: &mut ForSongs, out: &Bytes) {
    mixer.fill(bytemuck::cast_slice_mut(out.get()));
}
