//! Maps, from Tiled's model to their stored form.
