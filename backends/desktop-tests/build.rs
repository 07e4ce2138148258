fn main() {
    // A running game hands its environment on, so a test can have it watch a copy of the art.
    bblit_rcomp::build(std::env::var("PROBE_ASSETS").as_deref().unwrap_or("assets"));
}
