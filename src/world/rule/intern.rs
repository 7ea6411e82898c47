//! Rules that are too large to copy are kept once, until the program ends, so that `Rule` can be `Copy`.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

/// The most bytes that the rules of one family may hold. They are never freed, and even a preview reads a rule, so
/// there must be a limit.
const MOST_BYTES: usize = 512 << 20;

/// A kept value. Equal texts give the same one, so comparing addresses is enough.
pub(crate) struct Interned<T: 'static>(&'static T);

/// The kept values of one type, by the text that each was made from.
pub(super) struct Interner<T: 'static>(Mutex<(BTreeMap<String, &'static T>, usize)>);

impl<T> Interner<T> {
    pub(super) const fn new() -> Interner<T> {
        Interner(Mutex::new((BTreeMap::new(), 0)))
    }

    /// The value for this text. If there is none yet, `make` gives it and the bytes that it holds.
    pub(super) fn intern(
        &self,
        text: String,
        make: impl FnOnce() -> Result<(T, usize), String>,
    ) -> Result<Interned<T>, String> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().0.get(&text) {
            return Ok(Interned(known));
        }
        let (value, bytes) = make()?;
        let (values, held) = &mut *lock();
        let total = *held + bytes + text.len();
        if total > MOST_BYTES {
            return Err("too many large rules have been loaded; start egalife again to load another".into());
        }
        *held = total;
        Ok(Interned(values.entry(text).or_insert_with(|| Box::leak(Box::new(value)))))
    }
}

impl<T> Interned<T> {
    pub(crate) fn get(self) -> &'static T {
        self.0
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<T: fmt::Display> fmt::Debug for Interned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
