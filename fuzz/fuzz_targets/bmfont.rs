//! Any BMFont, in each of its forms, is skipped, refused with a message, or built.

#![no_main]

const TEXT: &[u8] = br#"info face="A b" charset="ANSI" unicode=0
common lineHeight=4 base=3 packed=1
page id=0 file=t.png
chars count=2
char id=65 x=0 y=0 width=3 height=4 xoffset=-1 yoffset=0 xadvance=3 page=0 chnl=8 letter="""
char id=128 x=3 y=1 width=5 height=2 xoffset=0 yoffset=3 xadvance=2 chnl=15
kernings count=1
kerning first=65 second=128 amount=-1
"#;

const XML: &[u8] = br#"<font><common lineHeight="3"/><page file="t.png"/>
<chars count="1"><char id="65" x="0" y="0" width="8" height="4" xoffset="0" yoffset="0" xadvance="3"/>
</chars></font>"#;

const BINARY: &[u8] = b"BMF\x03\x01\x04\0\0\0\x03\0\x40\0\
    \x02\x0b\0\0\0\x03\0\x02\0\x08\0\x04\0\x01\0\0\x03\x06\0\0\0t.png\0\
    \x04\x14\0\0\0A\0\0\0\0\0\0\0\x03\0\x02\0\0\0\0\0\x03\0\0\x0f\
    \x05\x0a\0\0\0A\0\0\0A\0\0\0\x01\0";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    bblit_fuzz::side_file::build_and_draw(&[TEXT, XML, BINARY].map(|seed| ("a.fnt", seed)), input);
});
