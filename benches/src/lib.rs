//! The art and workloads that the benchmarks share.

pub mod workload;
