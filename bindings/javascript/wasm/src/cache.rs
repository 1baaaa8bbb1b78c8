//! A bounded store of compiled objects. JavaScript holds only their sources, and so frees nothing.

use std::collections::VecDeque;

const CAPACITY: usize = 32;

/// The most recently used values, by key.
pub struct Cache<K, V>(VecDeque<(K, V)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<K: PartialEq + Clone, V> Cache<K, V> {
    /// Returns the value of `key`, and calls `create_value` if there is none.
    ///
    /// # Errors
    ///
    /// The error of `create_value`.
    pub fn get_or_create<E>(
        &mut self,
        key: &K,
        create_value: impl FnOnce() -> Result<V, E>,
    ) -> Result<&V, E> {
        let index = self.0.iter().position(|(cached_key, _)| cached_key == key);
        let entry = match index.and_then(|index| self.0.remove(index)) {
            Some(entry) => entry,
            None => (key.clone(), create_value()?),
        };
        self.0.truncate(CAPACITY - 1);
        self.0.push_front(entry);
        Ok(&self.0[0].1)
    }
}
