//! Compiles the art.

fn main() {
    bblit_rcomp::build("assets");
}
