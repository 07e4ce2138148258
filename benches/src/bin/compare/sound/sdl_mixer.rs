//! SDL2_mixer. It mixes only on its own thread, so two hooks there time its work on each block.

#![expect(unsafe_code, reason = "SDL2_mixer is a C library")]

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::voices::{self, RATE, VOICES};
use super::{BLOCK, BLOCKS, ROUNDS, median};

type Hook = Option<extern "C" fn(*mut c_void, *mut i16, c_int)>;

#[link(name = "SDL2_mixer")]
unsafe extern "C" {
    fn Mix_OpenAudio(rate: c_int, format: u16, channels: c_int, block: c_int) -> c_int;
    fn Mix_CloseAudio();
    fn Mix_QuickLoad_RAW(samples: *mut i16, bytes: u32) -> *mut c_void;
    fn Mix_PlayChannelTimed(channel: c_int, sound: *mut c_void, loops: c_int, ms: c_int) -> c_int;
    fn Mix_Volume(channel: c_int, volume: c_int) -> c_int;
    fn Mix_SetPanning(channel: c_int, left: u8, right: u8) -> c_int;
    fn Mix_HookMusic(hook: Hook, data: *mut c_void);
    fn Mix_SetPostMix(hook: Hook, data: *mut c_void);
}

/// When the present block was begun, and how long each that was heard has taken.
static TIMES: Mutex<(Option<Instant>, Vec<Duration>)> = Mutex::new((None, Vec::new()));

extern "C" fn before(_: *mut c_void, _: *mut i16, _: c_int) {
    TIMES.lock().unwrap().0 = Some(Instant::now());
}

extern "C" fn after(_: *mut c_void, block: *mut i16, _: c_int) {
    let (started, times) = &mut *TIMES.lock().unwrap();
    times.extend(started.filter(|_| unsafe { *block } != 0).map(|started| started.elapsed()));
}

/// The time of its median round.
pub fn time() -> Result<Duration, &'static str> {
    // This driver needs no device, and with no delay it keeps the caches as warm as ours.
    for (name, value) in [
        ("SDL_AUDIODRIVER", "disk"),
        ("SDL_DISKAUDIOFILE", "/dev/null"),
        ("SDL_DISKAUDIODELAY", "0"),
    ] {
        // SAFETY: no other thread reads the environment now.
        unsafe { std::env::set_var(name, value) };
    }
    if unsafe { Mix_OpenAudio(RATE as c_int, sdl2_sys::AUDIO_S16SYS as u16, 2, BLOCK as c_int) }
        != 0
    {
        return Err("SDL2_mixer does not open");
    }
    // It turns every sound into the output's form as it loads it.
    let stereo = |voice| Vec::from_iter(voices::samples(voice).into_iter().flat_map(|it| [it; 2]));
    let mut sounds = Vec::from_iter((0..VOICES).map(stereo));
    for (voice, sound) in sounds.iter_mut().enumerate() {
        let (channel, pan) = (voice as c_int, voices::pan(voice));
        unsafe {
            let sound = Mix_QuickLoad_RAW(sound.as_mut_ptr(), 2 * sound.len() as u32);
            Mix_PlayChannelTimed(channel, sound, -1, -1);
            Mix_Volume(channel, 64);
            Mix_SetPanning(channel, 255 - pan, pan);
        }
    }
    unsafe { Mix_HookMusic(Some(before), null_mut()) };
    unsafe { Mix_SetPostMix(Some(after), null_mut()) };
    let started = Instant::now();
    while TIMES.lock().unwrap().1.len() < ROUNDS * BLOCKS && started.elapsed().as_secs() < 20 {
        std::thread::sleep(Duration::from_millis(50));
    }
    unsafe { Mix_CloseAudio() };
    let times = std::mem::take(&mut TIMES.lock().unwrap().1);
    let rounds = Vec::from_iter(times.chunks_exact(BLOCKS).map(|round| round.iter().sum()));
    (!rounds.is_empty()).then(|| median(rounds)).ok_or("SDL2_mixer is silent")
}
