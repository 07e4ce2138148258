//! Animation scripts.
