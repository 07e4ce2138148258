//! BDF fonts.
