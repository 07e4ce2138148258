use bblit_bitmap::{Bitmap, TextStyle};
use bblit_pack::FontId;
use bblit_rcomp::Options;

use crate::support::*;

const MANIFEST: &str = "# Héros
ignore = ['drafts/**']

[[sheet]]
files = 'art/héros.png'
cell = '2x1'

[sheet.animations]
walk = { frames = [0, 1], ticks = [4, 8] }
turn = { frames = [1], flip = true, once = true }
hit = { ops = [['fill', 1], ['delta', -2, 0], ['step', 3, 0], ['end']] }

[[sheet]]
files = 'art/*.png'
cell = '1x1'
transparent = '#00ff00'
";

fn folder() -> Folder {
    Folder::new()
        .with("art/héros.png", png("rgbk"))
        .with("art/b.png", png("gr"))
        .with("drafts/c.png", "")
}

#[test]
fn entries_add_up_and_a_name_outranks_a_glob() {
    let built = folder().manifest(MANIFEST).build();
    assert_eq!([built.art("art::HEROS"), built.art("art::B")], ["r.|bk", ".|r"]);
}

#[test]
fn animations_become_scripts() {
    let built = folder().manifest(MANIFEST).build();
    assert_eq!(built.ops("art::HEROS_WALK"), "step 4 0, step 8 1, loop");
    assert_eq!(built.ops("art::HEROS_TURN"), "flip 6 1, end");
    assert_eq!(built.ops("art::HEROS_HIT"), "fill 1, delta -2 0, step 3 0, end");
}

#[test]
fn a_range_of_frames_has_both_its_ends_and_may_run_backward() {
    for (range, ops) in
        [("'0..1'", "step 4 0, step 8 1, loop"), ("'1 .. 0'", "step 4 1, step 8 0, loop")]
    {
        let built = folder().manifest(&MANIFEST.replace("[0, 1]", range)).build();
        assert_eq!(built.ops("art::HEROS_WALK"), ops);
    }
}

#[test]
fn a_glob_takes_an_extension_in_any_letter_case() {
    let built = folder().with("art/c.PNG", png("rb")).manifest(MANIFEST).build();
    assert_eq!(built.art("art::C"), "r|b");
}

#[test]
fn a_manifest_that_is_not_read_is_named() {
    let names = ["art/rcomp.toml", "rcomp.toml.txt", "Resources.r"];
    let summary =
        names.iter().fold(Folder::new(), |folder, name| folder.with(name, "")).build().summary();
    names.iter().for_each(|name| assert_says(&summary, &[&format!("{name} is not read")]));
}

#[test]
fn it_gives_the_same_pack_however_it_is_saved_or_typed() {
    let expected = folder().manifest(MANIFEST).build().compiled.pack;
    let utf16 = format!("\u{feff}{MANIFEST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", MANIFEST.replace('\n', " \r\n\r\n\t")),
        MANIFEST.replace('/', "\\"),
        MANIFEST.replace("'art/", "' ./art//").replace("2x1", " 2 X 1 "),
        MANIFEST.replace('é', "e\u{301}"),
    ];
    for text in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(folder().with("rcomp.toml", text).build().compiled.pack, expected);
    }
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    let mistakes = [
        ("cell = '2x1'", "cel = '2x1'", "toml:6:1", "unknown field `cel`"),
        ("cell = '2x1'", "ignore = 'a'", "toml:6:1", "above the first"),
        ("cell = '2x1'", "margin = -1", "toml:6:10", "a whole number from 0 to"),
        ("'2x1'", "“2x1”", "toml:6:8", "straight quotes"),
        ("ignore = ['drafts/**']", "[raw]", "toml:2:1", "`[[raw]]`"),
        ("art/héros.png", "héros", "toml:5:9", "did you mean `art/héros.png`"),
        ("= '2x1'", "=\u{a0}'2x1'", "toml:6:", "no-break"),
        ("# Héros", "```toml", "toml:1:", "Markdown"),
        ("[0, 1]", "[]", "toml:9:19", "expected cells"),
        ("[4, 8]", "0.1", "toml:9:35", "a whole number from 1 to"),
        ("'2x1'", "16", "toml:6:8", "a size such as"),
        ("'2x1'", "'48x48'", "toml:6:8", "no 48x48 cell fits"),
        ("art/*.png", "arts/*.png", "toml:14:9", "matches no file"),
        ("art/héros", "Art/héros", "toml:5:9", "letter case matters"),
        ("'art/*.png'", "\"art\\hero.png\"", "toml:14:", "single quotes"),
        ("[0, 1]", "[0, 2]", "toml:9:1", "shows cell 2"),
        ("[4, 8]", "[4, 8, 2]", "toml:9:1", "2 frames but 3 durations"),
        ("'fill'", "'fil'", "toml:11:16", "no operation"),
        (", ['end']", "", "toml:11:1", "end"),
        ("'#00ff00'", "'green'", "toml:16:15", "expected a colour"),
        ("cell = '1x1'", "spacing = 1", "toml:15:11", "no `cell`"),
    ];
    for (right, wrong, place, cause) in mistakes {
        assert_says(&folder().manifest(&MANIFEST.replace(right, wrong)).errors(), &[place, cause]);
    }
    assert_says(&folder().with("rcomp.toml", b"\n# H\xe9ros").errors(), &["toml:2:", "not UTF-8"]);
}

#[test]
fn files_may_lie_outside_its_folder() {
    let folder = Folder::new()
        .with("common/a.png", png("rg"))
        .with("common/b.gif", "")
        .with("c.txt", "text");
    let folder = folder.with(
        "game/rcomp.toml",
        "[[sheet]]\nfiles = '../common/*.png'\n[[raw]]\nfiles = '../c.txt'",
    );
    let built = Built::from(&folder.join("game/rcomp.toml"), &Options::default());
    assert_eq!(built.symbols(), ["C", "common::A"]);
}

#[test]
fn compression_is_a_choice_for_each_asset() {
    let folder = Folder::new()
        .with("a.txt", [0; 999])
        .with("b.dat", [1; 999])
        .with("c.png", png(&"r".repeat(999)));
    let built = folder
        .manifest("compress = true\nraw = [{files = '*.dat'}, {files = '*.txt', compress = false}]")
        .build();
    assert_eq!(["A", "B", "C"].map(|name| built.entry(name).compressed), [false, true, true]);
    assert_eq!(built.art("C"), "r".repeat(999));
}

#[test]
fn an_image_can_be_a_font_more_than_once() {
    let entry =
        |name| format!("[[font]]\nfiles = 'f.png'\ncell = '1x1'\nchars = 'ab'\nname = '{name}'\n");
    let built =
        Folder::new().with("f.png", png("w.")).manifest(&(entry("one") + &entry("two"))).build();
    assert_eq!((built.symbols(), built.entry("TWO").kind), (vec!["ONE", "TWO"], "font"));
}

#[test]
fn a_proportional_font_is_as_wide_as_its_ink() {
    let manifest = "[[font]]\nfiles = 'f.png'\ncell = '4x1'\nchars = 'im'\nproportional = true";
    let built = Folder::new().with("f.png", png("..w.w.w.")).manifest(manifest).build();
    let pack = built.pack();
    let mut line = Bitmap::new((9, 1)).unwrap();
    line.canvas().text("im i", (0, 0), TextStyle::new(1).font(pack.font(FontId::new(0)).unwrap()));
    assert_eq!(line.pixels(), [1, 0, 1, 0, 1, 0, 0, 0, 1]);
}

#[test]
fn scripts_whose_names_clash_are_numbered() {
    let names =
        ["'go!'", "'go?'", "'go.'", "'go-'"].map(|name| format!("{name} = {{ frames = [0] }}"));
    let manifest = format!("[[sheet]]\nfiles = 'a.png'\n[sheet.animations]\n{}", names.join("\n"));
    let folder = Folder::new().with("a.png", png("r")).with("a_go_script_2.png", png("r"));
    let scripts = ["A_GO", "A_GO_SCRIPT", "A_GO_SCRIPT_3", "A_GO_SCRIPT_4"];
    assert_eq!(folder.manifest(&manifest).build().symbols()[2..], scripts);
}

#[test]
fn a_glob_that_is_too_wide_is_to_be_narrowed_and_not_ignored() {
    let manifest = "[[sheet]]\nfiles = '*.png'\nanimations.walk.frames = [0, 1]";
    let folder = Folder::new().with("hero_1x1.png", png("rg")).with("sky.png", png("b"));
    let errors = folder.manifest(manifest).errors();
    assert_says(&errors, &["sky.png has 1 cell", "narrow `files`"]);
    assert!(!errors.contains("ignore"), "{errors}");
}
