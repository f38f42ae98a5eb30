//! A set of texts in one buffer. A column may hold a million different cells, and an allocation for each would
//! take more room than the cells do.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

/// Numbers texts from 0, in the order in which they first come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interner {
    joined: String,
    ends: Vec<usize>,
    slots: HashTable<Slot>,
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    code: u32,
}

impl Slot {
    /// The table reads both ends of a hash, and half of one is all that is kept.
    fn wide_hash(&self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.hash)
    }
}

impl Interner {
    pub fn add(&mut self, text: &str) -> u32 {
        let new = Slot { hash: self.hasher.hash_one(text) as u32, code: self.len() as u32 };
        if let Some(known) =
            self.slots.find(new.wide_hash(), |slot| slot.hash == new.hash && self.get(slot.code) == text)
        {
            return known.code;
        }
        self.slots.insert_unique(new.wide_hash(), new, Slot::wide_hash);
        self.joined.push_str(text);
        self.ends.push(self.joined.len());
        new.code
    }

    pub fn get(&self, code: u32) -> &str {
        let start = code.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.joined[start..self.ends[code as usize]]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_keeps_its_code_as_the_set_grows() {
        let mut set = Interner::default();
        let texts: Vec<_> = (0..500).map(|length| "é".repeat(length)).collect();
        for (code, text) in (0..).zip(&texts).chain((0..).zip(&texts)) {
            assert_eq!((set.add(text), set.get(code)), (code, text.as_str()));
        }
    }
}
