//! `rcomp preview`.
