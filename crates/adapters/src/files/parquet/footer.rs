//! Guards against a schema so deep that it overflows the stack, which the library does not check and no one can catch.

use std::thread;

use super::DAMAGED;
use crate::files::error::Cause;
use crate::files::limits::Limit;
use crate::panics::quietly;

/// A list takes three of a schema's elements.
const ELEMENTS_PER_COLUMN: u64 = 3;
/// Enough for every element to lie within the last. Only what is used takes memory.
const STACK_BYTES: usize = 256 << 20;

/// Runs `read` if the schema is within the limit, on a stack that it cannot then overflow.
pub fn guarded<T: Send>(bytes: &[u8], read: impl FnOnce() -> Result<T, Cause> + Send) -> Result<T, Cause> {
    Limit::Columns.check(schema_elements(bytes).ok_or(DAMAGED)? / ELEMENTS_PER_COLUMN)?;
    thread::scope(|scope| {
        let reader = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || quietly(read))?;
        reader.join().ok().flatten().unwrap_or(Err(DAMAGED))
    })
}

/// In Thrift's compact encoding, a footer opens with a version and then the list of the schema's elements.
fn schema_elements(bytes: &[u8]) -> Option<u64> {
    let (rest, length) = bytes.strip_suffix(b"PAR1")?.split_last_chunk()?;
    match rest[rest.len().checked_sub(u32::from_le_bytes(*length) as usize)?..] {
        [0x15, _, 0x19, 0xFC, ref count @ ..] => {
            let last = count.iter().take(5).position(|byte| byte & 0x80 == 0)?;
            Some(count[..=last].iter().rev().fold(0, |count, byte| (count << 7) | u64::from(byte & 0x7F)))
        }
        [0x15, _, 0x19, short, ..] => Some(u64::from(short >> 4)),
        _ => None,
    }
}
