use bblit_rcomp::Options;

use crate::support::*;

fn row(pixels: &[Rgba]) -> Vec<u8> {
    rgba_png(pixels.len(), pixels)
}

#[test]
fn colors_are_exact_wherever_256_indices_can_hold_them() {
    for (count, hole) in [255, 256, 257].into_iter().flat_map(|count| [(count, 0), (count, 1)]) {
        let pixels = [shades(0..count), vec![CLEAR; hole]].concat();
        let built = Folder::new().with("a.png", row(&pixels)).build();
        let fits = count + hole <= 256;
        assert_eq!(built.pixels("a.png") == pixels, fits, "{count} + {hole}");
        assert_eq!(built.picture("a.png").reduced, !fits);
        assert_eq!(built.picture("a.png").colors, if fits { count } else { 192 });
        assert_eq!(built.summary().contains(&format!("{count} colours reduced to 192")), !fits);
    }
}

#[test]
fn too_many_colors_for_the_screen_are_warned_of_until_the_manifest_has_a_group() {
    let folder =
        Folder::new().with("a.png", row(&shades(0..200))).with("b.png", row(&shades(200..400)));
    assert_says(&folder.build().summary(), &["256 of these 400 colours"]);
    assert_eq!(
        folder.manifest("[[palette]]\nfiles = 'a.png'").build().compiled.report.crowding(),
        None
    );
}

#[test]
fn a_shared_palette_keeps_its_unused_and_repeated_entries() {
    let palette = inks("wrgr.b");
    let folder = Folder::new()
        .with("a.png", indexed_png(&palette, &[3, 1, 4]))
        .with("b.png", indexed_png(&palette, &[5]));
    let built = folder.with("c.png", png("kr")).build();
    assert_eq!(
        [built.indices("a.png"), built.indices("b.png"), built.indices("c.png")],
        [&[3, 1, 4][..], &[5], &[4, 1]]
    );
    assert_eq!(
        built.palette("a.png").entries.as_ref().unwrap()[..3],
        ["#ffffff", "#ff0000", "#00ff00"]
    );
    assert_eq!(built.compiled.report.palettes, 1);
}

#[test]
fn palettes_that_disagree_are_merged_unless_their_order_is_kept() {
    let folder = Folder::new()
        .with("a.png", indexed_png(&inks("rg"), &[0, 1]))
        .with("b.png", indexed_png(&inks("gb"), &[0, 1]));
    let merged = folder.build();
    assert_eq!((merged.compiled.report.palettes, merged.art("b.png").as_str()), (1, "gb"));
    let kept = folder.manifest("[[palette]]\nkeep_order = true").build();
    assert_eq!((kept.compiled.report.palettes, kept.indices("b.png")), (2, vec![0, 1]));
}

#[test]
fn any_mix_of_small_images_stays_exact() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (total, keep_order) in
        [(200, false), (256, false), (600, false), (600, true), (4000, false)]
    {
        let mut folder = Folder::new().manifest(&format!("[[palette]]\nkeep_order = {keep_order}"));
        let (all, mut expected) = (shades(0..total), Vec::new());
        for n in 0..60 {
            let palette: Vec<_> =
                (0..rng.usize(1..80)).map(|_| all[rng.usize(..total)]).chain([CLEAR]).collect();
            let indices: Vec<_> = (0..90).map(|_| rng.u8(..palette.len() as u8)).collect();
            let pixels: Vec<_> = indices.iter().map(|&index| palette[usize::from(index)]).collect();
            folder = folder.with(
                &format!("{n}.png"),
                if rng.bool() { row(&pixels) } else { indexed_png(&palette, &indices) },
            );
            expected.push(pixels);
        }
        let built = folder.build();
        assert!((0..).zip(expected).all(|(n, pixels)| built.pixels(&format!("{n}.png")) == pixels));
        assert_eq!(built.compiled.report.palettes == 1, total <= 256);
    }
}

#[test]
fn the_colors_option_makes_one_small_palette_and_spares_flat_areas() {
    let flat = [[37, 99, 201, 255]; 4000];
    let folder =
        Folder::new().with("a.png", row(&shades(0..500))).with("b.png", row(&shades(500..700)));
    let folder = folder.with("sky.png", row(&flat));
    let built = Built::from(folder.path(), &Options { colors: Some(32), ..Options::default() });
    assert_eq!((built.compiled.report.palettes, built.compiled.report.colors), (1, 32));
    assert!(built.picture("b.png").reduced && !built.picture("sky.png").reduced);
    let error = |(a, b): (Rgba, Rgba)| (0..3).map(|n| u32::from(a[n].abs_diff(b[n]))).sum::<u32>();
    let total: u32 = built.pixels("a.png").into_iter().zip(shades(0..500)).map(error).sum();
    assert!(total / 500 < 45, "{total}");
}

#[test]
fn a_group_is_reduced_and_the_rest_is_not() {
    let folder = Folder::new()
        .with("sky/a.png", row(&shades(0..100)))
        .with("sky/b.png", row(&shades(100..200)));
    let built = folder
        .with("c.png", row(&shades(0..250)))
        .manifest("[[palette]]\nfiles = 'sky/*'\ncolors = 8")
        .build();
    assert_eq!(built.picture("sky/a.png").palette, built.picture("sky/b.png").palette);
    let mut colors = [built.pixels("sky/a.png"), built.pixels("sky/b.png")].concat();
    colors.sort_unstable();
    colors.dedup();
    assert_eq!((colors.len(), built.picture("c.png").reduced), (8, false));
}

#[test]
fn a_fixed_palette_is_stored_as_it_is_and_colors_go_to_the_nearest() {
    let folder = Folder::new().with("p.hex", "0000ff\n000000\nff0000\n00ff00\n");
    let folder = folder
        .with("a.png", row(&[[250, 9, 9, 255], CLEAR, [0, 0, 255, 255]]))
        .with("b.png", png("k"));
    let built = folder.manifest("[[palette]]\nfixed = 'p.hex'").build();
    assert_eq!((built.art("a.png").as_str(), built.indices("b.png")), ("r.b", vec![1]));
    assert_eq!(built.palette("a.png").entries, built.entry("p.hex").entries);
    assert!(built.picture("a.png").reduced && !built.picture("b.png").reduced);
}

#[test]
fn a_full_fixed_palette_still_leaves_an_index_for_holes() {
    let hex: String =
        shades(0..256).iter().map(|[r, g, b, _]| format!("{r:02x}{g:02x}{b:02x}\n")).collect();
    let pixels = [shades(0..256), vec![CLEAR]].concat();
    let folder = Folder::new().with("p.hex", hex).with("a.png", row(&pixels));
    let built = Built::from(
        folder.path(),
        &Options { palette: Some(folder.join("p.hex")), ..Options::default() },
    );
    let changed: Vec<_> =
        built.pixels("a.png").into_iter().zip(pixels).filter(|(a, b)| a != b).collect();
    assert!(
        matches!(changed[..], [([.., 255], _)]) && built.picture("a.png").reduced,
        "{changed:?}"
    );
}

#[test]
fn dithering_mixes_what_the_palette_lacks() {
    let folder = Folder::new()
        .with("p.hex", "000000\nffffff\n")
        .with("a.png", rgba_png(32, &[[99, 99, 99, 255]; 1024]));
    let options =
        Options { palette: Some(folder.join("p.hex")), dither: true, ..Options::default() };
    let white = Built::from(folder.path(), &options).art("a.png").matches('w').count();
    assert!((450..570).contains(&white), "{white}");
}

#[test]
fn a_cycling_range_is_kept_whole_and_apart() {
    let folder =
        Folder::new().with("sea.png", indexed_png(&inks("krgb"), &[0, 2])).with("z.png", png("g"));
    let folder = folder.manifest("[[palette]]\nfiles = 'sea.png'\ncycles = [[1, 3]]");
    let built = folder.build();
    assert_eq!(built.palette("sea.png").cycles, Some(vec![[1, 3]]));
    assert_eq!(
        built.palette("sea.png").entries.as_ref().unwrap()[1..],
        ["#ff0000", "#00ff00", "#0000ff"]
    );
    assert_ne!(built.picture("z.png").palette, built.picture("sea.png").palette);
    assert_says(
        &folder.with("sea.png", png("kg")).errors(),
        &["sea.png has no palette entry 3", "rcomp.toml:1"],
    );
}

/// A map of one cell, with a tileset of 1x1 tiles for each image.
fn map_of(images: &[&str]) -> String {
    let tileset = |(image, n)| {
        format!(
            "<tileset firstgid='{n}1' tilewidth='1' tileheight='1'><image source='{image}'/></tileset>"
        )
    };
    let tilesets: String = images.iter().zip(0..).map(tileset).collect();
    format!("<map width='1' height='1' tilewidth='1' tileheight='1'>{tilesets}</map>")
}

#[test]
fn a_map_cycles_only_if_its_tilesets_agree() {
    let folder = Folder::new()
        .with("a.png", indexed_png(&inks("krgb"), &[0]))
        .with("b.png", indexed_png(&inks("krgb"), &[1]))
        .with("m.tmx", map_of(&["a.png", "b.png"]))
        .manifest("[[palette]]\nfiles = 'm.tmx'\ncycles = [[2, 3]]");
    assert_eq!(folder.build().palette("m.tmx#1").cycles, Some(vec![[2, 3]]));
    let errors = folder.with("b.png", indexed_png(&inks("wrgb"), &[0])).errors();
    assert_says(&errors, &["m.tmx have different palettes", "rcomp.toml:1"]);
}

#[test]
fn maps_that_share_a_tileset_keep_its_colors_in_different_palettes() {
    let built = Folder::new()
        .with("a.png", png("rg"))
        .with("b.png", png("gb"))
        .with("1.tmx", map_of(&["a.png"]))
        .with("2.tmx", map_of(&["b.png", "a.png"]))
        .with("3.tmx", map_of(&["a.png"]))
        .with("p.hex", "00ff00\nff0000\n")
        .manifest("[[palette]]\nfiles = '3.tmx'\nfixed = 'p.hex'")
        .build();
    assert_ne!(built.picture("1.tmx#0").palette, built.picture("3.tmx#0").palette);
    assert_eq!(["1.tmx#0", "2.tmx#1", "3.tmx#0"].map(|name| built.art(name)), ["r|g"; 3]);
}

#[test]
fn a_group_that_would_do_nothing_is_an_error() {
    for (manifest, cure) in [
        ("[[palette]]\nfiles = 'p.hex'", "fixed = \"p.hex\""),
        ("[[palette]]\nfiles = 'p*'", "matches no file"),
        ("[[palette]]\ncolors = 8\n[[palette]]\ndither = true", "merge the two"),
    ] {
        assert_says(&Folder::new().with("p.hex", "ff0000").manifest(manifest).errors(), &[cure]);
    }
}
