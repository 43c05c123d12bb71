//! One section of the codex. A bundled entry or an imported table is read when it is first wanted, so start-up does not grow with the codex.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use super::bundled::BundledEntry;
use super::{Id, Item, Source};

/// Entries by id, in the order that they were written.
#[derive(Debug)]
pub struct Entries<T>(IndexMap<Id, Stored<T>, foldhash::fast::RandomState>);

#[derive(Debug)]
enum Stored<T> {
    Read(Arc<T>),
    /// A file with this entry alone.
    File {
        source: Source,
        read: fn(&Source) -> T,
        value: OnceLock<Arc<T>>,
    },
    Bundled {
        entry: &'static BundledEntry,
        read: fn(&BundledEntry) -> T,
        value: OnceLock<Arc<T>>,
    },
}

impl<T> Stored<T> {
    fn get(&self) -> &Arc<T> {
        match self {
            Self::Read(value) => value,
            Self::File { source, read, value } => value.get_or_init(|| Arc::new(read(source))),
            Self::Bundled { entry, read, value } => value.get_or_init(|| Arc::new(read(entry))),
        }
    }
}

impl<T> Entries<T> {
    pub(super) fn bundled(entries: impl Iterator<Item = &'static BundledEntry>, read: fn(&BundledEntry) -> T) -> Self {
        let stored = |entry| Stored::Bundled { entry, read, value: OnceLock::new() };
        Self(entries.map(|entry| (Id::of(entry.id), stored(entry))).collect())
    }

    pub(super) fn insert_unread(&mut self, id: Id, source: Source, read: fn(&Source) -> T) {
        self.0.insert(id, Stored::File { source, read, value: OnceLock::new() });
    }

    /// An entry that replaces another takes its place in the order.
    pub fn insert(&mut self, id: Id, value: T) {
        self.0.insert(id, Stored::Read(Arc::new(value)));
    }

    pub(super) fn retain(&mut self, wanted: impl Fn(&Id) -> bool) {
        self.0.retain(|id, _| wanted(id));
    }

    pub fn get(&self, id: &Id) -> Option<&Arc<T>> {
        self.0.get(id).map(Stored::get)
    }

    pub(super) fn by_key(&self, id: &str) -> Option<&Arc<T>> {
        self.0.get(id).map(Stored::get)
    }

    pub fn contains_key(&self, id: &Id) -> bool {
        self.0.contains_key(id)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = &Id> + Clone {
        self.0.keys()
    }

    pub fn values(&self) -> impl Iterator<Item = &Arc<T>> + Clone {
        self.0.values().map(Stored::get)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Arc<T>)> + Clone {
        self.keys().zip(self.values())
    }
}

impl Entries<Item> {
    /// In any case. No other item is read in looking for it.
    pub(super) fn named(&self, name: &str) -> Option<&Arc<Item>> {
        let is_it = |stored: &&Stored<Item>| match stored {
            Stored::Bundled { entry, .. } => entry.name.eq_ignore_ascii_case(name),
            Stored::Read(_) | Stored::File { .. } => stored.get().name.eq_ignore_ascii_case(name),
        };
        self.0.values().find(is_it).map(Stored::get)
    }
}

impl<T> Index<&Id> for Entries<T> {
    type Output = Arc<T>;

    fn index(&self, id: &Id) -> &Arc<T> {
        self.0[id].get()
    }
}

#[test]
fn an_item_is_found_by_its_name_without_reading_the_others() {
    let (items, all) = (super::Codex::bundled().items, super::Codex::bundled().items);
    let read =
        || items.0.values().filter(|it| matches!(it, Stored::Bundled { value, .. } if value.get().is_some())).count();
    assert!(items.named("no such thing").is_none());
    assert_eq!(read(), 0);
    assert!(all.values().all(|item| items.named(&item.name.to_uppercase()).is_some_and(|it| it.name == item.name)));
}
