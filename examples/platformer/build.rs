//! Compiles the art and the map.

fn main() {
    bblit_rcomp::build("assets");
}
