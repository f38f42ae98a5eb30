//! Throwaway servers on loopback, for tests. Whatever goes wrong here panics, and so fails the test.

mod postgres;
mod programs;

pub use self::postgres::Postgres;
