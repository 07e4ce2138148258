//! Runs bblit games with scripted input, and captures PNG and GIF.
