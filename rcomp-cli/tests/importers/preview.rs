use std::fs;
use std::process::Command;

use bblit_bitmap::{Rgb, Size};
use bblit_pack::script::{Op, assemble};
use bblit_pack::{Content, Pack, PaletteId, SheetData, Writer};
use bblit_rcomp::{Options, compile, extract, preview};

const HOSTILE: &str = r#"<b>&"x'</style></script><script>document.body.remove()</script>.png"#;

/// A page on which the title, every name and every constant is [`HOSTILE`].
fn page() -> String {
    let mut writer = Writer::new();
    let palette = Content::Palette(vec![Rgb::hex(0x000000), Rgb::hex(0xff8000)], Vec::new());
    let palette = PaletteId::new(writer.add(HOSTILE, HOSTILE, palette).index());
    let cells = SheetData::cells(Size::new(2, 1), &[0, 1, 1, 0, 1, 1], Some(0));
    writer.add(HOSTILE, HOSTILE, Content::Sheet(cells, palette));
    let script = assemble(&[Op::Step(6, 0), Op::Label, Op::Flip(6, 2), Op::Loop]).unwrap();
    writer.add(HOSTILE, HOSTILE, Content::Script(script));
    writer.add(HOSTILE, HOSTILE, Content::Raw(vec![0; 3]));
    preview::page(&Pack::open(&writer.finish().unwrap()[..]).unwrap(), HOSTILE).unwrap()
}

#[test]
fn the_page_shows_every_asset_and_its_names_stay_text() {
    let page = page();
    assert_eq!(page.matches("<code>&lt;b&gt;&amp;&quot;x&#39;&lt;/style&gt;").count(), 4);
    assert_eq!(page.matches("<script>").count(), 1);
    for part in ["<figcaption>2</figcaption>", "background:#ff8000", "3 cells of 2x1", "3 bytes"] {
        assert!(page.contains(part), "{part} is missing");
    }
}

/// The document that `page` has become in a browser, after a second.
fn in_chromium(page: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    fs::write(&path, page).unwrap();
    let output = Command::new("chromium")
        .args(["--headless", "--no-sandbox", "--disable-background-networking"])
        .args(["--virtual-time-budget=1000", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder.path().display()))
        .arg(&path)
        .output()
        .expect("chromium is installed");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_names_run_nothing_and_the_script_plays() {
    let document = in_chromium(&page());
    assert_eq!(document.matches("<h3>&lt;b&gt;&amp;\"x'&lt;/style&gt;").count(), 3, "{document}");
    // Three cells of 2x1 lie in one column.
    assert!(
        document.contains(r#"<div style="scale: -1 1;"><i style="--x: 0; --y: 2;"#),
        "{document}"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_map_has_the_pixels_that_a_game_draws() {
    let (folder, pictures) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let ink = |x, y| image::Rgba([x as u8 * 40, y as u8 * 90, 7, 255]);
    image::RgbaImage::from_fn(6, 2, ink).save(folder.path().join("t.png")).unwrap();
    let map = "<map renderorder='left-up' width='3' height='2' tilewidth='2' tileheight='2'>
        <tileset firstgid='1' tilewidth='3' tileheight='2'><image source='t.png'/></tileset>
        <layer offsetx='-1'><data encoding='csv'>1,2147483650,0,536870913,2,0</data></layer></map>";
    fs::write(folder.path().join("a.tmx"), map).unwrap();
    let bytes = compile(folder.path(), &Options::default()).unwrap().pack;
    let pack = Pack::open(&bytes[..]).unwrap();
    extract::all(&pack, pictures.path()).unwrap();
    let expected = image::open(pictures.path().join("a.tmx/0.png")).unwrap().into_rgba8();

    let report = "<script>addEventListener('load', async () => {
        const canvas = document.querySelector('canvas');
        await drawMap(canvas);
        document.title = `[${canvas.getContext('2d').getImageData(0, 0, 6, 4).data.join(', ')}]`;
    })</script>";
    let document = in_chromium(&(preview::page(&pack, "").unwrap() + report));
    assert!(document.contains(&format!("<title>{:?}<", expected.as_raw())), "{document}");
}
