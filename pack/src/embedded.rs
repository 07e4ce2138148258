//! A pack that is compiled into a program.

use core::fmt;

use crate::{Error, Pack};

/// The type of the generated `assets::PACK`: a pack's bytes, and the ids they must have.
#[derive(Clone, Copy)]
pub struct Embedded {
    /// The whole file.
    pub bytes: &'static [u8],
    /// The [fingerprint](Pack::fingerprint) of the constants generated with it.
    pub fingerprint: u64,
    /// How to build it again while the game runs. Only a build script's debug builds have one.
    pub origin: Option<Origin>,
}

/// Puts bytes on a word boundary, which `include_bytes!` alone does not.
///
/// A pack opens at any address, but a microcontroller copies its pixels fastest from an aligned
/// one. The generated `assets::PACK` is aligned already.
///
/// ```
/// # macro_rules! include_bytes { ($path:literal) => { b"BBLT" } }
/// static BYTES: &[u8] = &bblit_pack::Aligned(*include_bytes!("Resources.bin")).0;
/// assert_eq!(BYTES.as_ptr().addr() % 4, 0);
/// ```
#[derive(Debug)]
#[repr(C, align(4))]
pub struct Aligned<Bytes>(pub Bytes);

/// The build script that made a pack, and the folders that Cargo gave it.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// The build script's executable.
    pub build_script: &'static str,
    /// `CARGO_MANIFEST_DIR`.
    pub package_dir: &'static str,
    /// `OUT_DIR`.
    pub out_dir: &'static str,
}

impl Embedded {
    /// Opens the pack in place, as a `Pack<&[u8]>` or a `Pack<Cow<[u8]>>`.
    ///
    /// # Errors
    /// As [`Pack::open`], and if the pack is not the one that the constants were generated for.
    pub fn open<B: AsRef<[u8]> + From<&'static [u8]>>(&self) -> Result<Pack<B>, Error> {
        let pack = Pack::open_static(self.bytes)?;
        pack.check_ids(self.fingerprint)?;
        Ok(pack)
    }
}

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Embedded({} bytes, ids {:016x})", self.bytes.len(), self.fingerprint)
    }
}

/// Declares `pub mod assets`, which holds `PACK` and a typed constant for each asset.
///
/// With no argument it takes what `bblit_rcomp::build` made in the package's `build.rs`. With a
/// path, relative to the calling file, it takes the `.rs` file that `rcomp build` wrote.
#[macro_export]
macro_rules! include_assets {
    () => {
        $crate::include_assets!(concat!(
            env!("OUT_DIR", "call `bblit_rcomp::build(\"assets\")` from this package's build.rs"),
            "/assets.rs"
        ));
    };
    ($constants:expr) => {
        /// The compiled assets.
        pub mod assets {
            use $crate::this_crate as bblit_pack;
            include!($constants);
        }
    };
}
