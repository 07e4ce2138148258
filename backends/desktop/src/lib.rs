//! A desktop window for bblit games.
