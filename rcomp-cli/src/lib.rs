//! The asset compiler of bblit.
