//! The asset pack format of bblit, read in place.
