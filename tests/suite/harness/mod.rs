//! What the tests stand on: an engine over mocks, and the real binary in a folder of its own.

mod binary;
mod client;
mod rig;
mod server;
mod stand_in;

pub use binary::{Run, Sandbox, cargo};
pub use client::{Client, PATIENCE, Response, item_ids};
pub use rig::{Rig, SESSION_TTL, shown_ids};
pub use server::Server;
pub use stand_in::{Answer, Received, StandIn};

/// Fourteen cars, with the ids C01 to C14.
pub const CARS: &str = include_str!("../../data/cars.csv");

/// Fifteen invented bicycles, with the ids B01 to B15.
pub const BIKES: &str = include_str!("../../data/bikes.csv");
