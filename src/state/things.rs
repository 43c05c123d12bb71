//! The things in the pack, with an index of where to look for them.
//!
//! Nearly every rule asks what is carried, and far fewer change it. The index is made when it is first wanted.
//! Putting and taking keep it up, and any other way of changing the list throws it away, so it cannot go stale.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::Thing;
use crate::codex::notation::Stat;
use crate::codex::{Digests, Id, ItemKind, Noun};

static KIND_DIGESTS: LazyLock<Vec<u8>> =
    LazyLock::new(|| ItemKind::VARIANTS.iter().map(|kind| kind.digest()).collect());

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Things {
    list: Vec<Thing>,
    #[serde(skip)]
    index: OnceLock<Arc<Index>>,
}

impl Things {
    /// As [`Thing::put_in`], but keeps the index.
    pub fn put(&mut self, thing: Thing) {
        let stacks = self.list.len();
        thing.put_in(&mut self.list);
        if let (Some(index), Some(new)) = (self.index.get_mut(), self.list.get(stacks)) {
            Arc::make_mut(index).add(stacks, new);
        }
    }

    /// As [`Thing::take_from`], but keeps the index.
    pub fn take(&mut self, place: usize, count: u32) -> Thing {
        let stacks = self.list.len();
        let taken = Thing::take_from(&mut self.list, place, count);
        if self.list.len() < stacks {
            match self.index.get_mut() {
                Some(index) if stacks <= Places::LAST => Arc::make_mut(index).remove(place),
                _ => self.index = OnceLock::new(),
            }
        }
        taken
    }
}

/// Each method yields things in the order of the list, with their indices.
impl Things {
    pub fn of_kind(&self, kind: ItemKind) -> impl Iterator<Item = (usize, &Thing)> {
        self.among(self.index().by_kind[kind as usize]).filter(move |(_, thing)| thing.item.kind == kind)
    }

    /// Those that a noun names, by id, kind or tag.
    pub fn called<'a>(&'a self, noun: &Noun) -> impl Iterator<Item = (usize, &'a Thing)> {
        self.among(self.index().called(noun.digests)).filter(move |(_, thing)| thing.is(noun))
    }

    /// Those that have a word as their id, their kind or a tag.
    pub fn answering_to<'a>(&'a self, word: &Id) -> impl Iterator<Item = (usize, &'a Thing)> {
        self.among(self.index().by_word[usize::from(word.digest())])
            .filter(move |(_, thing)| thing.item.answers_to(word))
    }

    /// A quick test that fails only for the digest of a word that names nothing here.
    #[inline]
    pub fn might_have(&self) -> impl Fn(u8) -> bool {
        let index = self.index();
        |digest| index.by_word[usize::from(digest)].0 != 0
    }

    pub fn worn(&self) -> impl Iterator<Item = (usize, &Thing)> {
        self.among(self.index().worn).filter(|(_, thing)| thing.worn)
    }

    /// Those that can be used at some time or other.
    pub fn usable(&self) -> impl Iterator<Item = (usize, &Thing)> {
        self.among(self.index().usable).filter(|(_, thing)| thing.item.has_a_use())
    }

    /// Those at work that may have a bonus to a stat.
    pub fn working_on(&self, stat: Stat) -> impl Iterator<Item = (usize, &Thing)> {
        self.among(self.index().by_stat[stat as usize]).filter(|(_, thing)| thing.is_working())
    }

    /// Those at work that may have hooks.
    pub fn hooked(&self) -> impl Iterator<Item = (usize, &Thing)> {
        self.among(self.index().hooked).filter(|(_, thing)| thing.is_working())
    }

    #[inline]
    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.list))
    }

    #[inline]
    fn among(&self, Places(mut bits): Places) -> impl Iterator<Item = (usize, &Thing)> {
        let mut past_the_last = Places::LAST..self.list.len();
        std::iter::from_fn(move || {
            let index = match NonZeroU64::new(bits)?.trailing_zeros() as usize {
                Places::LAST => past_the_last.next()?,
                index => {
                    bits &= bits - 1;
                    index
                }
            };
            Some((index, &self.list[index]))
        })
    }
}

/// Indices that are worth a look, a bit for each. The last bit stands for all the rest.
#[derive(Clone, Copy, Default)]
struct Places(u64);

impl Places {
    const LAST: usize = u64::BITS as usize - 1;

    fn add(&mut self, index: usize) {
        self.0 |= 1 << index.min(Self::LAST);
    }

    /// Those after it move down one.
    fn remove(&mut self, index: usize) {
        let before = (1 << index) - 1;
        self.0 = (self.0 & before) | (self.0 >> 1 & !before);
    }
}

#[derive(Clone)]
struct Index {
    /// By the digest of an id, a kind or a tag.
    by_word: [Places; 1 << u8::BITS],
    by_kind: [Places; ItemKind::VARIANTS.len()],
    by_stat: [Places; Stat::COUNT],
    worn: Places,
    usable: Places,
    hooked: Places,
}

impl Index {
    fn of(list: &[Thing]) -> Arc<Self> {
        let none = Places::default();
        let mut index =
            Self { by_word: [none; _], by_kind: [none; _], by_stat: [none; _], worn: none, usable: none, hooked: none };
        for (place, thing) in list.iter().enumerate() {
            index.add(place, thing);
        }
        Arc::new(index)
    }

    fn add(&mut self, place: usize, thing: &Thing) {
        let item = &thing.item;
        self.by_kind[item.kind as usize].add(place);
        self.by_word[usize::from(KIND_DIGESTS[item.kind as usize])].add(place);
        self.by_word[usize::from(item.id.digest())].add(place);
        for tag in &item.tags {
            self.by_word[usize::from(tag.digest())].add(place);
        }
        for bonus in &item.bonus {
            self.by_stat[bonus.stat as usize].add(place);
        }
        if thing.worn {
            self.worn.add(place);
        }
        if item.has_a_use() {
            self.usable.add(place);
        }
        if !item.on.is_empty() {
            self.hooked.add(place);
        }
    }

    fn remove(&mut self, place: usize) {
        let Self { by_word, by_kind, by_stat, worn, usable, hooked } = self;
        for list in [&mut by_word[..], by_kind, by_stat] {
            list.iter_mut().for_each(|places| places.remove(place));
        }
        [worn, usable, hooked].into_iter().for_each(|places| places.remove(place));
    }

    #[inline]
    fn called(&self, Digests(forms): Digests) -> Places {
        Places(forms.into_iter().fold(0, |bits, form| bits | self.by_word[usize::from(form)].0))
    }
}

impl Deref for Things {
    type Target = Vec<Thing>;

    fn deref(&self) -> &Vec<Thing> {
        &self.list
    }
}

impl DerefMut for Things {
    fn deref_mut(&mut self) -> &mut Vec<Thing> {
        self.index.take();
        &mut self.list
    }
}

impl<'a> IntoIterator for &'a Things {
    type Item = &'a Thing;
    type IntoIter = std::slice::Iter<'a, Thing>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

impl PartialEq for Things {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl fmt::Debug for Things {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codex::Codex;
    use crate::dice::Stream;

    fn indices<'a>(found: impl Iterator<Item = (usize, &'a Thing)>) -> Vec<usize> {
        found.map(|(index, _)| index).collect()
    }

    /// The list grows well past the index's 64 bits, and shrinks to nothing again.
    #[test]
    fn the_index_finds_just_what_a_search_does() {
        let (codex, mut whims, mut things) = (Codex::bundled(), Stream::new(66, 0), Things::default());
        let mut longest = 0;
        for step in 0..700 {
            let item = &codex.items[whims.below(codex.items.len() as u32) as usize];
            let place = whims.below(things.len().max(1) as u32) as usize;
            match whims.below(10) + if step < 250 { 0 } else { 5 } {
                0..7 => things.put(Thing::new(item.clone(), 1 + whims.below(2))),
                _ if things.is_empty() => {}
                7 => things[place].worn ^= true,
                _ => assert!(things.take(place, 1 + whims.below(3)).count > 0),
            }
            longest = longest.max(things.len());
            let search = |wanted: &dyn Fn(&Thing) -> bool| indices(things.iter().enumerate().filter(|it| wanted(it.1)));
            let held = things.get(place).map_or(item, |thing| &thing.item);
            for word in held.tags.iter().map(|tag| &**tag).chain([&*held.id, held.kind.word()]) {
                let (noun, id) = (Noun::new(&format!("{word}s")), Id::of(word));
                assert_eq!(indices(things.called(&noun)), search(&|thing| thing.is(&noun)));
                assert_eq!(indices(things.answering_to(&id)), search(&|thing| thing.item.answers_to(&id)));
            }
            assert_eq!(indices(things.of_kind(held.kind)), search(&|thing| thing.item.kind == held.kind));
            assert_eq!(indices(things.worn()), search(&|thing| thing.worn));
            assert_eq!(indices(things.usable()), search(&|thing| thing.item.has_a_use()));
            let (hooked, lit) = (indices(things.hooked()), indices(things.working_on(Stat::Light)));
            let gives_light = |thing: &Thing| thing.item.bonus.iter().any(|bonus| bonus.stat == Stat::Light);
            assert!(search(&|it| it.is_working() && !it.item.on.is_empty()).iter().all(|it| hooked.contains(it)));
            assert!(search(&|it| it.is_working() && gives_light(it)).iter().all(|it| lit.contains(it)));
        }
        assert!(longest > 80 && things.len() < 40, "{longest}, then {}", things.len());
    }
}
