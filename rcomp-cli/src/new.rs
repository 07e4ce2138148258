//! `rcomp new`.
