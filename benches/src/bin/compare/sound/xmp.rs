//! libxmp, with linear interpolation and no filter, which is the work that bblit does.

#![expect(unsafe_code, reason = "libxmp is a C library")]

use std::ffi::{c_int, c_long, c_void};

use super::voices::RATE;

const INTERPOLATION: c_int = 2;
const LINEAR: c_int = 1;
const EFFECTS: c_int = 3;

#[link(name = "xmp")]
unsafe extern "C" {
    fn xmp_create_context() -> *mut c_void;
    fn xmp_free_context(context: *mut c_void);
    fn xmp_load_module_from_memory(context: *mut c_void, file: *const u8, len: c_long) -> c_int;
    fn xmp_start_player(context: *mut c_void, rate: c_int, flags: c_int) -> c_int;
    fn xmp_set_player(context: *mut c_void, setting: c_int, value: c_int) -> c_int;
    fn xmp_play_buffer(context: *mut c_void, out: *mut i16, bytes: c_int, loops: c_int) -> c_int;
}

/// Owns a live context, which is what makes each call on it sound.
pub struct Xmp(*mut c_void);

impl Xmp {
    pub fn play(file: &[u8]) -> Result<Self, &'static str> {
        let xmp = Self(unsafe { xmp_create_context() });
        let is_playing = unsafe {
            xmp_load_module_from_memory(xmp.0, file.as_ptr(), file.len() as c_long) == 0
                && xmp_start_player(xmp.0, RATE as c_int, 0) == 0
                && xmp_set_player(xmp.0, INTERPOLATION, LINEAR) == 0
                && xmp_set_player(xmp.0, EFFECTS, 0) == 0
        };
        is_playing.then_some(xmp).ok_or("libxmp cannot play the song")
    }

    pub fn fill(&mut self, out: &mut [i16]) {
        unsafe { xmp_play_buffer(self.0, out.as_mut_ptr(), size_of_val(out) as c_int, 0) };
    }
}

impl Drop for Xmp {
    fn drop(&mut self) {
        unsafe { xmp_free_context(self.0) };
    }
}
