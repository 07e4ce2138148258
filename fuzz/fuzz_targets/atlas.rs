//! Any side file of an atlas is skipped, refused with a message, or built.

#![no_main]

const ASEPRITE: &str = r#"{"frames":[
{"filename":"a 0.ase","frame":{"x":0,"y":0,"w":4,"h":4},"trimmed":true,"duration":50,
 "spriteSourceSize":{"x":1,"y":0,"w":2,"h":2},"sourceSize":{"w":4,"h":3}},
{"filename":"a 1.ase","frame":{"x":4,"y":0,"w":3,"h":2},"duration":5}],
"meta":{"image":"t.png","frameTags":[{"name":"t","from":0,"to":1,"direction":"pingpong","repeat":"2"}],
"slices":[{"name":"s","keys":[{"frame":0,"bounds":{"x":-1,"y":0,"w":3,"h":2},
 "center":{"x":1,"y":0,"w":1,"h":1},"pivot":{"x":1,"y":1}}]},
 {"name":"hitbox","keys":[{"frame":1,"bounds":{"x":0,"y":0,"w":1,"h":1}}]}]}}"#;

const PHASER: &str = r#"{"textures":[{"image":"t.png","frames":{
"a1":{"frame":{"x":1,"y":0,"w":3,"h":2},"rotated":true,"anchor":{"x":0.5,"y":1},
 "spriteSourceSize":{"x":1,"y":1},"sourceSize":{"w":5,"h":3},"scale9Borders":{"x":1,"y":1,"w":1,"h":1}},
"a2":{"frame":{"x":0,"y":0,"w":8,"h":4},"borders":{"left":1,"top":1,"right":2,"bottom":1}}}}],
"animations":{"go":["a2","a1"]}}"#;

const SPARROW: &str = r#"<TextureAtlas imagePath="t.png">
<SubTexture name="a&amp;01" x="3" y="0" width="2" height="3" rotated="true" frameX="1" frameY="-1"
 frameWidth="5" frameHeight="3" pivotX="2.5" pivotY="3"/>
<SubTexture name='a&amp;02' x='0' y='0' width='0' height='0'></SubTexture></TextureAtlas>"#;

const GDX: &str = "t.png\nsize:8,4\npma:true\na\nindex:1\nbounds:5,0,3,2\noffsets:1,0,5,3\nrotate:90\n\
    split:1,1,0,1\n\nt.png\nformat: RGB888\na\n  rotate: 180\n  xy: 0, 0\n  size: 3, 2\n  orig: 4, 2\n  \
    offset: 0, 0\n  index: 0\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let seeds = [("a.json", ASEPRITE), ("a.json", PHASER), ("a.xml", SPARROW), ("a.atlas", GDX)];
    bblit_fuzz::side_file::build_and_draw(
        &seeds.map(|(name, text)| (name, text.as_bytes())),
        input,
    );
});
