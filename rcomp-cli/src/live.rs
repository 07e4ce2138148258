//! What a build script passes on so that a running game can reload its art.
