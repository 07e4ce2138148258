//! An SPI LCD backend for bblit that sends only what changed.
