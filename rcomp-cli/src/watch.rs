//! `rcomp watch`.
