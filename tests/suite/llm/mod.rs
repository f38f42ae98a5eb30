//! The remote models, against stand-ins on loopback that follow the providers' documentation.

mod adapters;
mod adapters_config;
mod adapters_embeddings;
mod adapters_faults;
