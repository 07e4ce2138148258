//! The backend, driven through its public interface against the panel model.

mod drawing;
mod driver;
mod games;
mod maps;
mod meter;
mod model;
mod random;
mod rig;
mod start;
