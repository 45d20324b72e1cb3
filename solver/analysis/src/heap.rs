//! A priority queue that is quick without optimisation, which the standard one is not.

use alloc::boxed::Box;

use crate::slices::grow;

/// A binary heap that gives its least key first.
#[derive(Default)]
pub struct Heap {
    keys: Box<[u128]>,
    len: usize,
}

impl Heap {
    pub fn push(&mut self, key: u128) {
        if self.len == self.keys.len() {
            grow(&mut self.keys, self.len + 1);
        }
        let mut hole = self.len;
        self.len += 1;
        while hole > 0 {
            let parent = (hole - 1) >> 1;
            if self.keys[parent] <= key {
                break;
            }
            self.keys[hole] = self.keys[parent];
            hole = parent;
        }
        self.keys[hole] = key;
    }

    pub fn peek(&self) -> Option<u128> {
        if self.len == 0 { None } else { Some(self.keys[0]) }
    }

    pub fn pop(&mut self) -> Option<u128> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        let (keys, len) = (&mut *self.keys, self.len);
        let (least, key) = (keys[0], keys[len]);
        let (mut hole, mut child) = (0, 1);
        while child < len {
            // The place past the end still holds `key`, which stops the descent if it is chosen.
            if keys[child + 1] < keys[child] {
                child += 1;
            }
            if key <= keys[child] {
                break;
            }
            keys[hole] = keys[child];
            hole = child;
            child = hole << 1 | 1;
        }
        keys[hole] = key;
        Some(least)
    }
}
