//! Throwaway servers on loopback, for tests. Whatever goes wrong here panics, and so fails the test.

mod postgres;
mod programs;
mod relay;

pub use self::postgres::Postgres;
pub use self::relay::Relay;
