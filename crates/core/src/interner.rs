//! A set of texts in one buffer. A column may hold a million different cells, and an allocation for each would
//! take more room than the cells do.

use std::hash::{BuildHasher, RandomState};

/// Numbers texts from 0, in the order in which they first come.
#[derive(Debug, Default)]
pub(crate) struct Interner {
    joined: String,
    ends: Vec<usize>,
    /// Open addressing. The length is a power of two, and at least a quarter is vacant.
    slots: Vec<Slot>,
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    code: u32,
}

const VACANT: Slot = Slot { hash: 0, code: u32::MAX };

impl Interner {
    pub fn add(&mut self, text: &str) -> u32 {
        if self.len() * 4 >= self.slots.len() * 3 {
            self.grow();
        }
        let hash = self.hasher.hash_one(text) as u32;
        let place = self.probe(hash, |slot| slot.hash == hash && self.get(slot.code) == text);
        if self.slots[place].code == VACANT.code {
            self.slots[place] = Slot { hash, code: self.len() as u32 };
            self.joined.push_str(text);
            self.ends.push(self.joined.len());
        }
        self.slots[place].code
    }

    pub fn get(&self, code: u32) -> &str {
        let start = code.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.joined[start..self.ends[code as usize]]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The first slot from the hash's own that is vacant or wanted.
    fn probe(&self, hash: u32, is_wanted: impl Fn(Slot) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        while self.slots[place].code != VACANT.code && !is_wanted(self.slots[place]) {
            place = (place + 1) & mask;
        }
        place
    }

    fn grow(&mut self) {
        let larger = vec![VACANT; (self.slots.len() * 2).max(8)];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.code != VACANT.code) {
            let place = self.probe(slot.hash, |_| false);
            self.slots[place] = slot;
        }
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
