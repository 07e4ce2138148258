//! Linux's output: ALSA, which PipeWire and PulseAudio also answer to.
//!
//! The library is opened at run time, so that building needs no system package. Each function has
//! the signature that `alsa/pcm.h` or `alsa/error.h` gives it.

#![expect(unsafe_code, reason = "ALSA is a C library")]

use std::error::Error;
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, ptr};

use libloading::Library;

use super::feed::{Feed, Source};
use super::give_up;

const RATE: u32 = 44_100;
/// The frames in one write, and the time that they and those before them wait in the device.
const BLOCK: usize = 220;
const BUFFER: Duration = Duration::from_millis(25);
/// A device that has hung must not keep the game from ending.
const CLOSING_TIME: Duration = Duration::from_millis(200);

const PLAYBACK: c_int = 0;
const NATIVE_I16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED_WRITES: c_int = 3;

/// The thread that feeds the device.
pub(super) struct Device(JoinHandle<()>);

/// Returns at once, as a sound server may take a while to answer.
pub(super) fn open(source: Source) -> io::Result<Device> {
    let run = move || play(Feed::new(source, RATE)).unwrap_or_else(give_up);
    thread::Builder::new().name("sound".into()).spawn(run).map(Device)
}

impl Drop for Device {
    fn drop(&mut self) {
        let started = Instant::now();
        while !self.0.is_finished() && started.elapsed() < CLOSING_TIME {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

fn play(mut feed: Feed) -> Result<(), Box<dyn Error>> {
    let pcm = Pcm::open().map_err(|error| format!("cannot open the default device: {error}"))?;
    let (mut block, mut due) = ([[0; 2]; BLOCK], Instant::now());
    loop {
        let goes_on = feed.fill(&mut block);
        pcm.write(&block).map_err(|error| format!("the device has gone: {error}"))?;
        if !goes_on {
            return Ok(());
        }
        // A real device makes a write wait. One that keeps no time, such as a file, is paced here.
        if pcm.is_empty() {
            due = (due + Duration::from_secs(BLOCK as u64) / RATE).max(Instant::now() - BUFFER);
            thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }
}

type Handle = *mut c_void;

/// An open device, and the functions that act on it.
struct Pcm {
    handle: Handle,
    write: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    delay: unsafe extern "C" fn(Handle, *mut c_long) -> c_int,
    drain: unsafe extern "C" fn(Handle) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
}

/// ALSA's results are negated `errno` values.
fn check(result: c_int) -> io::Result<()> {
    if result < 0 { Err(io::Error::from_raw_os_error(-result)) } else { Ok(()) }
}

impl Pcm {
    fn open() -> Result<Self, Box<dyn Error>> {
        type Open = unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int;
        type SetParams =
            unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
        type Handler =
            extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
        /// ALSA would otherwise print eight lines about a missing card.
        extern "C" fn ignore(
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: *mut c_void,
        ) {
        }
        const DEVICE: &CStr = c"default";

        // SAFETY: the types are those of the headers, the library is never unloaded, and the handle
        // is used only once it is open.
        unsafe {
            let library = Box::leak(Box::new(Library::new("libasound.so.2")?));
            library.get::<unsafe extern "C" fn(Handler) -> *const c_void>(
                b"snd_lib_error_set_local",
            )?(ignore);
            let (open, set_params) = (
                library.get::<Open>(b"snd_pcm_open")?,
                library.get::<SetParams>(b"snd_pcm_set_params")?,
            );
            let pcm = Self {
                write: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                delay: *library.get(b"snd_pcm_delay")?,
                drain: *library.get(b"snd_pcm_drain")?,
                close: *library.get(b"snd_pcm_close")?,
                handle: {
                    let mut handle = ptr::null_mut();
                    check(open(&raw mut handle, DEVICE.as_ptr(), PLAYBACK, 0))?;
                    handle
                },
            };
            let (channels, may_resample, microseconds) = (2, 1, BUFFER.as_micros() as c_uint);
            check(set_params(
                pcm.handle,
                NATIVE_I16,
                INTERLEAVED_WRITES,
                channels,
                RATE,
                may_resample,
                microseconds,
            ))?;
            Ok(pcm)
        }
    }

    /// Waits for room. It starts the device again if that ran dry, or the computer slept.
    fn write(&self, mut frames: &[[i16; 2]]) -> io::Result<()> {
        while !frames.is_empty() {
            // SAFETY: the handle is open, and reads this many frames of two `i16`.
            match unsafe {
                (self.write)(self.handle, frames.as_ptr().cast(), frames.len() as c_ulong)
            } {
                written @ 0.. => frames = &frames[written as usize..],
                // SAFETY: the handle is open.
                error => check(unsafe { (self.recover)(self.handle, error as c_int, 1) })?,
            }
        }
        Ok(())
    }

    /// Whether all that was written has been played.
    fn is_empty(&self) -> bool {
        let mut frames = 0;
        // SAFETY: the handle is open.
        unsafe { (self.delay)(self.handle, &raw mut frames) == 0 && frames == 0 }
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe {
            (self.drain)(self.handle);
            (self.close)(self.handle);
        }
    }
}
