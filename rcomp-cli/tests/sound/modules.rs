//! The forms that XM and MOD files take, and what is wrong with those that are refused.

use crate::songs::{Heard, Xm, mod_file};
use crate::{SONG, assert_refused, build, pack};

#[test]
fn a_mod_has_as_many_channels_as_its_tag_says() {
    for (tag, channels) in
        [("", 4), ("M!K!", 4), ("FLT4", 4), ("6CHN", 6), ("CD81", 8), ("32CH", 32)]
    {
        let text = ",".repeat(channels - 2) + "C-4 i1 C20";
        let heard = Heard::of("A.MOD", &mod_file(tag, channels, &text), &text);
        assert_eq!(heard.rows(), [32], "{tag}");
    }
}

#[test]
fn an_xm_has_up_to_32_channels() {
    let text = ",".repeat(31) + "C-4 i1";
    assert_eq!(Xm { channels: 32, ..Xm::default() }.heard(&text).rows(), [64]);
    let file = Xm { channels: 33, ..Xm::default() }.file(&text);
    assert_refused(&[("big.xm", &file)], &["big.xm", "33 channels", "limit of 32"]);
}

#[test]
fn a_loop_may_go_to_and_fro() {
    // The loop is the third and fourth stairs, and a tick at this pitch is about one stair.
    let sample = vec![(4, vec![0, 2]), (8, vec![0, 2]), (14, vec![2])];
    let heard = Xm { sample, ..Xm::default() }.heard("G#4 i3 |");
    assert_eq!(heard.volumes(), [4, 8, 12, 16, 16, 12, 12, 16]);
}

#[test]
fn a_song_is_read_by_its_contents_and_the_manifest_sets_its_volume() {
    let file = Xm::default().file("C-4 i1");
    let volume = |manifest: &str| {
        let pack = pack(&[("a.mod", &file), ("rcomp.toml", manifest.as_bytes())]);
        pack.song(SONG).unwrap().settings().volume
    };
    assert_eq!(volume("[[music]]\nfiles = '*'\nvolume = 2"), 2 * volume(""));
}

#[test]
fn a_song_that_is_cut_short_anywhere_is_refused_by_name() {
    for (name, file) in [("a.xm", Xm::default().file("C-4")), ("a.mod", mod_file("M.K.", 4, "C-4"))]
    {
        for len in (0..file.len() - 8).step_by(97) {
            assert_refused(&[(name, &file[..len])], &[name, "help"]);
        }
    }
}

#[test]
fn loops_within_loops_neither_hang_nor_fill_the_memory() {
    let endless = Xm::default().file("E60 | E61 | E61");
    assert!(pack(&[("a.xm", &endless)]).song(SONG).unwrap().seconds() < 1.0);
    let nested = Xm { channels: 6, ..Xm::default() }.file("E6F | ,E6F | ,,E6F | ,,,E6F | ,,,,E6F");
    assert_refused(&[("a.xm", &nested)], &["a.xm", "65,536 rows"]);
}

#[test]
fn a_format_that_is_not_read_is_named_with_what_to_save_it_as() {
    let report =
        build(&[("a.it", b"IMPM"), ("b.S3M", b""), ("c.m4a", b"")]).unwrap().report.to_string();
    for line in ["a.it is in a format that is not read: open it in OpenMPT", "b.S3M is", "c.m4a is"]
    {
        assert!(report.contains(line), "{report}");
    }
    assert_refused(&[("a.xm", b"IMPM")], &["a.xm", "save it as XM"]);
}
