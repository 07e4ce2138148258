fn main() {
    bblit_rcomp::build("assets");
}
