//! The art and workloads that the benchmarks share.

pub mod crowd;
pub mod workload;
