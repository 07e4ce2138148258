//! A retained-mode, 8-bit palette sprite engine for desktops and microcontrollers.
