use std::process::Command;

use bblit_rcomp::{Options, compile};

use crate::support::*;

fn folder_of(names: &[&str]) -> Folder {
    let contents = |name: &str| if name.ends_with(".wav") { wav() } else { png("r") };
    names.iter().fold(Folder::new(), |folder, name| folder.with(name, contents(name)))
}

#[test]
fn awkward_names_become_constants_that_compile_with_no_warning() {
    let names = [
        ("1/a.png", "p1::A"),
        ("2p0.wav", "P2P0"),
        ("a b  c.png", "A_B_C"),
        ("bblit_pack/core/'{x}`.png", "bblit_pack_::core::X"),
        ("héros.png", "HEROS"),
        ("pack.png", "PACK_PNG"),
        ("rpm-needle.png", "RPM_NEEDLE"),
        ("sampleMap/bigHUD2X.png", "sample_map::BIG_HUD2X"),
        ("self/type/_.png", "self_::type_::UNNAMED"),
        ("x\u{202e}y.png", "XY"),
        ("勇者.png", "YONG_ZHE"),
    ];
    let built = folder_of(&names.map(|(name, _)| name)).build();
    assert_eq!(built.symbols(), names.map(|(_, symbol)| symbol));

    // Stand-ins for the types keep this to one quick run of the compiler.
    let program = "#![deny(warnings, missing_docs)] //! A game.
        #[allow(dead_code)] mod types {
            pub struct Embedded { pub bytes: &'static [u8], pub fingerprint: u64, pub origin: Option<()> }
            pub struct Aligned<T>(pub T);
            pub struct SheetId(u16); impl SheetId { pub const fn new(n: u16) -> Self { Self(n) } }
            pub use self::{SheetId as PaletteId, SheetId as SoundId};
        }
        mod assets { use crate::types as bblit_pack; include!(\"out.rs\"); }";
    let out = Folder::new().with("lib.rs", program);
    built.compiled.write(&out.join("out.bin")).unwrap();
    let flags = ["--edition=2024", "--crate-type=lib", "--emit=metadata", "lib.rs"];
    let rustc = Command::new("rustc").args(flags).current_dir(out.path()).output().unwrap();
    assert!(rustc.status.success(), "{}", String::from_utf8_lossy(&rustc.stderr));
}

#[test]
fn a_folder_lists_its_sheets_in_order_unless_a_file_has_the_name() {
    let folder = folder_of(&["a/10.png", "a/2.png", "a/3.wav", "b/sheets.png"]);
    folder.build().compiled.write(&folder.join("out.bin")).unwrap();
    let code = std::fs::read_to_string(folder.join("out.rs")).unwrap().replace("_pack::", "");
    assert_says(&code, &["SHEETS: [SheetId; 2] = [SheetId::new(0), SheetId::new(2)];"]);
    assert_eq!(code.matches("const SHEETS").count(), 2);
}

#[test]
fn the_extension_stays_only_where_files_would_clash() {
    let built = folder_of(&["1.png", "1.gif", "1_png.bmp", "b.png", "x/1.png"]).build();
    assert_eq!(built.symbols(), ["P1_GIF", "P1_PNG", "P1_PNG_BMP", "B", "x::P1"]);
}

#[test]
fn files_that_clash_even_so_are_both_named() {
    assert_says(
        &folder_of(&["a-b.png", "a_b.png"]).errors(),
        &["a-b.png and a_b.png would both be `A_B_PNG`"],
    );
}

#[test]
fn litter_leaves_the_pack_unchanged() {
    let litter = [
        ".DS_Store",
        "._a.png",
        "__MACOSX/a.png",
        "Thumbs.db",
        "a.png~",
        "a.png.import",
        ".git/b.png",
    ];
    let folder =
        folder_of(&litter).with("a.png", png("r")).with("notes.txt", "").with("atlas.json", "{}");
    #[cfg(unix)]
    for (link, target) in
        [("here", "."), ("up", ".."), ("itself.png", "itself.png"), ("gone", "nowhere")]
    {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    let built = folder.build();
    assert_eq!(built.compiled.pack, folder_of(&["a.png"]).build().compiled.pack);
    assert_eq!(built.compiled.report.skipped, ["atlas.json", "notes.txt"]);
}

#[test]
fn every_bad_file_is_listed_with_the_line_that_skips_them() {
    let folder = folder_of(&["good.png"]).with("a[1].png", "").with("x/b.gif", "GIF89a");
    let errors = folder.errors();
    assert_says(&errors, &["a[1].png", "the file is empty", "b.gif", "damaged"]);
    let line = errors.lines().last().unwrap();
    assert_eq!(line, r#"ignore = ["a[1].png", "x/b.gif"]"#);
    assert_eq!(folder.manifest(line).build().symbols(), ["GOOD"]);
}

#[test]
fn a_pointer_in_place_of_any_file_is_refused() {
    for name in ["a.png", "a.ogg", "a.ttf"] {
        let folder = Folder::new().with(name, "version https://git-lfs.github.com/spec/v1\n");
        assert_says(&folder.errors(), &[name, "git lfs pull"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn neither_a_broken_link_nor_a_twin_name_is_dropped_in_silence() {
    let folder = folder_of(&["é.png", "e\u{301}.png"]);
    std::os::unix::fs::symlink("nowhere", folder.join("gone.png")).unwrap();
    assert_says(&folder.errors(), &["two files have the name é.png", r#"ignore = ["gone.png"]"#]);
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_the_order_of_files() {
    let build = |order: &[usize], threads| {
        let add = |folder: Folder, &n: &usize| {
            folder.with(&format!("{n}.png"), rgba_png(10, &shades(n * 90..n * 190 + 10)))
        };
        let folder = order.iter().fold(Folder::new(), add);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let options = Options { compress: true, dither: true, ..Options::default() };
        pool.install(|| compile(folder.path(), &options)).unwrap().pack
    };
    assert_eq!(build(&[0, 1, 2, 3, 4, 5], 1), build(&[5, 2, 4, 0, 3, 1], 7));
}

#[test]
fn the_manifest_is_an_input_even_when_it_is_wrong() {
    let folder = Folder::new().manifest("nonsense");
    let inputs = compile(folder.path(), &Options::default()).unwrap_err().inputs;
    assert_eq!(inputs, [folder.path().to_owned(), folder.join("rcomp.toml")]);
}

#[test]
fn an_image_that_a_map_uses_is_no_asset_unless_the_manifest_names_it() {
    let map = r#"<map width="1" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="t" tilewidth="1" tileheight="1"><image source="../t.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let folder =
        Folder::new().with("maps/a.tmx", map).with("t.png", png("r")).with("u.png", png("g"));
    let images = |built: Built| {
        let images = built.entries.into_iter().filter(|entry| entry.kind == "image");
        Vec::from_iter(images.map(|entry| entry.name))
    };
    assert_eq!(images(folder.build()), ["u.png"]);
    assert_eq!(
        images(folder.manifest("sheet = [{ files = 't.png' }]").build()),
        ["t.png", "u.png"]
    );
}

#[test]
fn what_cargo_builds_is_no_asset() {
    let folder = Folder::new().with("Cargo.toml", "").with("target/doc/logo.png", png("r"));
    let folder = folder.with("out/CACHEDIR.TAG", "").with("out/a.png", png("r"));
    assert_eq!(folder.with("art/target/a.png", png("g")).build().symbols(), ["art::target::A"]);
}

#[test]
fn likely_frames_and_key_colours_get_a_note_whose_line_works() {
    let sprite = png("gggg ggrg ggrg gggg");
    let folder = Folder::new().with("k [a]/run_1.png", &sprite).with("k [a]/run_2.png", &sprite);
    let folder = folder.with("alone_1.png", png("gggg grrg grrg gggg"));
    let summary = folder.build().summary();
    let entry = |hint: &str| {
        let line = summary.lines().find(|line| line.contains(hint)).unwrap();
        assert!(!line.contains("alone"), "{line}");
        Vec::from_iter(line.split('`').skip(1).step_by(2)).join("\n") + "\n"
    };
    let built = folder.manifest(&(entry("numbered") + &entry("#00ff00"))).build();
    assert_eq!(built.art("k_a::RUN"), ".... ..r. ..r. ....|.... ..r. ..r. ....");
    assert!(!built.summary().contains("note"), "{}", built.summary());
}

#[test]
fn a_path_in_the_wrong_letter_case_gets_its_near_match() {
    let folder = || Folder::new().with("Art/Hero.png", png("r")).with("Art/Night.hex", "000000");
    // Where letter case does not matter, there is nothing to mend.
    if folder().path().join("art").exists() {
        return;
    }
    for (manifest, near) in [
        ("sheet = [{ files = 'art/hero.png' }]", "Art/Hero.png"),
        ("sheet = [{ files = 'art/*.png' }]", "Art/Hero.png"),
        ("palette = [{ fixed = 'art/night.hex' }]", "Art/Night.hex"),
    ] {
        assert_says(&folder().manifest(manifest).errors(), &["letter case", near]);
    }
    assert_says(&folder().manifest("ignore = 'art'").build().summary(), &["the file is `Art`"]);
}
