//! Reads layers of files into one codex, an entry at a time, so that one fault does not hide the next.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range as Span;
use std::sync::OnceLock;

use serde::de::{DeserializeOwned, IntoDeserializer};
use sha2::{Digest, Sha256};
use strum::VariantNames;
use toml::de::{DeTable, DeValue};

use super::amend::{self, Value, merge};
use super::bundled::{Bundled, BundledEntry};
use super::notation::{Misread, variant};
use super::read::{Entry, read_bundled, read_imported};
use super::{Codex, Depth, Entries, Fault, Faults, Figures, Id, Range, Section, Source};

/// A file with more is not TOML at all, and listing them would take long and help nobody.
const MOST_SYNTAX_FAULTS: usize = 20;

/// Entries and rows together, in one layer. The bundled codex has a few thousand.
const MOST_ENTRIES: usize = 20_000;

const MOST_LEVELS: usize = 99;

/// What a layer is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// Whatever the text promises, the effects do.
    Bundled,
    /// Whole tables and no dangling references, but prose may stand alone.
    Pack,
    /// What a player has copied from their book so far: it may have gaps and name things that are not there.
    Book,
}

/// Files whose entries replace those with the same ids in earlier layers.
#[derive(Clone, Debug)]
pub struct Layer {
    pub standard: Standard,
    pub sources: Vec<Source>,
}

impl Layer {
    /// The rules' own figures and things, which is all that a book campaign has, and then the bundled content.
    pub fn core_and_content(sources: Vec<Source>) -> [Self; 2] {
        let (core, content) = sources.into_iter().partition(|source| source.path.starts_with("core/"));
        [core, content].map(|sources| Self { standard: Standard::Bundled, sources })
    }
}

/// Where an entry or a row was written.
#[derive(Clone, Debug)]
pub(super) struct WrittenAt<'a> {
    pub source: &'a Source,
    pub standard: Standard,
    pub span: Span<usize>,
    layer: usize,
}

impl<'a> WrittenAt<'a> {
    /// The whole of a file that is in no layer.
    pub fn alone(source: &'a Source, standard: Standard) -> Self {
        Self { source, standard, span: 0..0, layer: 0 }
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        self.source.fault(self.span.clone(), message)
    }

    /// A fault that points at the first use of a word from here on.
    pub fn fault_at(&self, word: &str, message: impl Into<String>) -> Fault {
        let found = self
            .source
            .text
            .get(self.span.start..)
            .and_then(|rest| rest.find(word))
            .map(|offset| self.span.start + offset);
        self.source.fault(found.map_or(self.span.clone(), |start| start..start + word.len()), message)
    }
}

#[derive(Default)]
pub(super) struct Origins<'a> {
    pub entries: HashMap<(Section, Id), WrittenAt<'a>>,
    pub rows: HashMap<(Id, Range), WrittenAt<'a>>,
}

impl Origins<'_> {
    /// The ids of a section, but for one.
    pub fn others(&self, section: Section, id: &Id) -> BTreeSet<&str> {
        self.entries.keys().filter(|it| it.0 == section && it.1 != *id).map(|it| &*it.1).collect()
    }
}

impl Codex {
    /// The bundled codex. Its tests check it, so start-up need not.
    pub fn bundled() -> Self {
        Self::unchecked(Bundled::All, &[]).0.expect("the bundled figures are whole")
    }

    /// The rules alone, with none of the bundled content.
    pub fn core() -> Self {
        Self::unchecked(Bundled::Core, &[]).0.expect("the bundled figures are whole")
    }

    /// A book pack's own entries and no others.
    pub fn of_book(sources: Vec<Source>) -> (Self, Faults) {
        let (codex, faults) = Self::unchecked(Bundled::Figures, &[Layer { standard: Standard::Book, sources }]);
        // A pack that is past the limit gives no entries, and says so.
        (codex.unwrap_or_else(|| Self::of_book(Vec::new()).0), faults)
    }

    /// Layers over some of the bundled codex. An entry with a fault of its own is left out, and the rest still serve.
    pub fn unchecked(beneath: Bundled, layers: &[Layer]) -> (Option<Self>, Faults) {
        let (codex, _, faults) = Loader::read(beneath, &with_plain_line_ends(layers), true);
        (codex, Faults(faults))
    }

    /// Loads and checks layers. The codex comes back, with any warnings, unless there was an error.
    pub fn load(layers: &[Layer]) -> Result<(Self, Faults), Faults> {
        let layers = with_plain_line_ends(layers);
        let (codex, origins, mut faults) = Loader::read(Bundled::Nothing, &layers, false);
        if let Some(codex) = &codex {
            faults.extend(super::check::check(codex, &origins));
        }
        faults.sort_by(|a, b| (&a.file, a.line, &a.message).cmp(&(&b.file, b.line, &b.message)));
        faults.dedup_by(|a, b| (&a.file, a.line, &a.message) == (&b.file, b.line, &b.message));
        let faults = Faults(faults);
        match codex {
            Some(codex) if faults.errors().next().is_none() => Ok((codex, faults)),
            _ => Err(faults),
        }
    }
}

/// An entry as one file gives it.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub value: Value<'a>,
    pub origin: WrittenAt<'a>,
}

#[derive(Default)]
pub(super) struct Loader<'a> {
    beneath: Bundled,
    /// The last whole draft of every entry, and then those that amend it.
    drafts: indexmap::IndexMap<(Section, Id), Vec<Draft<'a>>>,
    /// Imported tables, which are read when they are wanted.
    unread: Vec<(Id, &'a Source)>,
    rules: Option<Value<'a>>,
    pub origins: Origins<'a>,
    pub faults: Vec<Fault>,
}

impl<'a> Loader<'a> {
    fn read(beneath: Bundled, layers: &'a [Layer], is_lazy: bool) -> (Option<Codex>, Origins<'a>, Vec<Fault>) {
        let rules = beneath.entries(Section::Rules).map(parsed).reduce(merge);
        let mut loader = Self { beneath, rules, ..Self::default() };
        for (layer, Layer { standard, sources }) in layers.iter().enumerate() {
            let mut entries = 0;
            for source in sources {
                if let Some(id) = source.imported_table().filter(|_| is_lazy && *standard == Standard::Book) {
                    loader.unread.push((id, source));
                    continue;
                }
                let (document, faults) = document(source);
                entries += size(&document);
                if entries > MOST_ENTRIES {
                    let message = format!("the pack is past the limit of {MOST_ENTRIES} entries and rows");
                    return (None, loader.origins, vec![source.fault(0..0, message)]);
                }
                loader.faults.extend(faults);
                loader.file(document, &WrittenAt { source, standard: *standard, span: 0..0, layer });
            }
        }
        let codex = loader.codex(layers.iter().fold(beneath.hash().to_owned(), hash));
        (codex, loader.origins, loader.faults)
    }

    fn file(&mut self, document: DeTable<'a>, file: &WrittenAt<'a>) {
        for (key, value) in document {
            let origin = WrittenAt { span: key.span(), ..file.clone() };
            match (variant(key.get_ref()), value.get_ref().is_table()) {
                (Ok(Section::Rules), true) => self.house_rules(value, origin),
                (Ok(section), true) => self.section(section, value, file),
                (Ok(section), false) => self.faults.push(origin.fault(format!("write each entry as `[{section}.ID]`"))),
                (Err(Misread(unknown)), _) => {
                    let nearest = Id::of(key.get_ref()).nearest(Section::VARIANTS.iter().copied());
                    self.faults.push(origin.fault(&unknown).suggest(nearest));
                }
            }
        }
    }

    fn section(&mut self, section: Section, entries: Value<'a>, file: &WrittenAt<'a>) {
        let DeValue::Table(entries) = entries.into_inner() else { return };
        for (key, mut value) in entries {
            let id = Id::of(key.get_ref());
            let origin = WrittenAt { span: key.span(), ..file.clone() };
            if let Some(first) = self.origins.entries.get(&(section, id)).filter(|it| it.layer == file.layer) {
                let message = format!("the {section} `{id}` is also in {}", first.source.path);
                self.faults.push(origin.fault(message).fix("rename or remove one of them"));
            }
            if file.standard != Standard::Pack {
                self.drafts.entry((section, id)).or_default().clear();
            } else if let Some(near) = self.meant_by(section, id, &value) {
                self.faults.push(origin.fault(format!("there is no {section} `{id}` to change")).suggest(Some(&near)));
                continue;
            } else {
                self.make_way_for(section, id, &mut value, &origin);
            }
            self.origins.entries.insert((section, id), origin.clone());
            self.drafts.entry((section, id)).or_default().push(Draft { value, origin });
        }
    }

    /// The item or creature that a change was for, if its id is a slip.
    fn meant_by(&self, section: Section, id: Id, value: &Value<'a>) -> Option<Id> {
        (matches!(section, Section::Item | Section::Creature) && amend::cannot_stand(section, value)).then_some(())?;
        let read = self.drafts.keys().filter(|key| key.0 == section).map(|key| &*key.1);
        let nearest = id.nearest(read.chain(self.beneath.entries(section).map(|entry| entry.id)))?;
        Some(Id::of(nearest)).filter(|nearest| *nearest != id)
    }

    /// Leaves the drafts that a pack's entry amends, or none if it stands alone.
    fn make_way_for(&mut self, section: Section, id: Id, value: &mut Value<'a>, origin: &WrittenAt<'a>) {
        let (beneath, choice) = (self.beneath, amend::take_choice(value));
        let drafts = self.drafts.entry((section, id)).or_default();
        if drafts.is_empty() {
            let bundled = beneath.entries(section).filter(|entry| *entry.id == *id).last();
            let origin = WrittenAt { standard: Standard::Bundled, ..origin.clone() };
            drafts.extend(bundled.map(|entry| Draft { value: parsed(entry), origin }));
        }
        let Some(old) = drafts.first() else { return };
        if !choice.unwrap_or_else(|| amend::is_partial(section, value)) {
            if let Some(lost) = amend::lost_by_mistake(section, &old.value, value).filter(|_| choice.is_none()) {
                let fault = origin.fault(format!("this replaces the whole {section}, which loses `{lost}`"));
                self.faults.push(fault.fix("add `amend = true` to keep those, or `amend = false`").warning());
            }
            drafts.clear();
        }
    }

    /// Lays a file's figures over those so far, unless the result makes no sense.
    fn house_rules(&mut self, changes: Value<'a>, origin: WrittenAt<'a>) {
        let merged = match self.rules.clone() {
            Some(rules) => merge(rules, changes),
            None => changes,
        };
        let Some(figures) = self.value::<Figures>(merged.clone(), &origin) else { return };
        match figures.fault() {
            Some(fault) => self.faults.push(origin.fault(fault)),
            None => {
                self.rules = Some(merged);
                self.origins.entries.insert((Section::Rules, Id::default()), origin);
            }
        }
    }

    fn codex(&mut self, hash: String) -> Option<Codex> {
        let written: Vec<_> = self.drafts.keys().filter(|key| key.0 == Section::Table).map(|key| key.1).collect();
        let mut tables = self.entries(Section::Table);
        for (id, source) in self.unread.drain(..).filter(|(id, _)| !written.contains(id)) {
            tables.insert_unread(id, source.clone(), read_imported);
        }
        let mut codex = Codex {
            rules: serde::Deserialize::deserialize(self.rules.take()?.into_deserializer()).ok()?,
            tables,
            creatures: self.entries(Section::Creature),
            items: self.entries(Section::Item),
            weapons: self.entries(Section::Weapon),
            backgrounds: self.entries(Section::Background),
            gods: self.entries(Section::God),
            actions: self.entries(Section::Action),
            quests: self.entries(Section::Quest),
            sequences: self.entries(Section::Sequence),
            modules: self.entries(Section::Module),
            levels: self.entries(Section::Level),
            lairs: self.entries(Section::Lair),
            rolled_lairs: self.entries(Section::RolledLair),
            hash,
            without_book: None,
            wares: OnceLock::new(),
        };
        self.fit_levels(&mut codex);
        Some(codex)
    }

    fn entries<T: Entry>(&mut self, section: Section) -> Entries<T> {
        let mut entries = Entries::bundled(self.beneath.entries(section), read_bundled);
        let drafts: Vec<_> = self.drafts.extract_if(.., |key, _| key.0 == section).collect();
        for ((_, id), drafts) in drafts {
            if let Some(entry) = T::read(self, &id, drafts) {
                entries.insert(id, entry);
            }
        }
        entries
    }

    /// The dungeon goes on through each level that a pack adds, and stops where the rules say.
    fn fit_levels(&self, codex: &mut Codex) {
        let is_a_packs = |level: &Id| {
            self.origins.entries.get(&(Section::Level, *level)).is_some_and(|it| it.standard == Standard::Pack)
        };
        let depths = &mut codex.rules.depths;
        while depths.len() < MOST_LEVELS && is_a_packs(&Id::of(&(depths.len() + 1).to_string())) {
            depths.push(Depth::default());
        }
        let written = depths.len();
        depths.truncate(codex.rules.levels.map_or(written, |levels| levels.get().into()));
        // A pack's level that does not follow on stays, for the checker to tell of.
        let is_cut = |level: &Id| {
            level.parse().is_ok_and(|depth: usize| depth > depths.len() && (depth <= written || !is_a_packs(level)))
        };
        codex.levels.retain(|level| !is_cut(level));
    }

    pub fn value<T: DeserializeOwned>(&mut self, value: Value<'a>, origin: &WrittenAt<'a>) -> Option<T> {
        let read = T::deserialize(value.into_deserializer());
        read.map_err(|error| self.faults.push(origin.source.toml_fault(&error, origin.span.clone()))).ok()
    }
}

pub(super) fn parsed(entry: &BundledEntry) -> Value<'static> {
    DeValue::parse(entry.toml).expect("the build wrote it as TOML")
}

/// A file saved on Windows gives the same codex, with the same hash.
fn with_plain_line_ends(layers: &[Layer]) -> Cow<'_, [Layer]> {
    let mut plain = Cow::Borrowed(layers);
    if layers.iter().flat_map(|layer| &layer.sources).any(|source| source.text.contains('\r')) {
        for source in plain.to_mut().iter_mut().flat_map(|layer| &mut layer.sources) {
            source.text = source.text.replace("\r\n", "\n").into();
        }
    }
    plain
}

/// Takes a layer into the hash of those beneath it. An empty one changes nothing.
fn hash(beneath: String, layer: &Layer) -> String {
    if layer.sources.is_empty() {
        return beneath;
    }
    let digest =
        layer.sources.iter().fold(Sha256::new_with_prefix(beneath), |digest, it| digest.chain_update(&*it.text));
    digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// As much of a file as parses, and what is wrong with the rest.
pub(super) fn document(source: &Source) -> (DeTable<'_>, Vec<Fault>) {
    if let Err(fault) = source.guard() {
        return (DeTable::new(), vec![fault]);
    }
    let (document, errors) = DeTable::parse_recoverable(&source.text);
    (document.into_inner(), errors.iter().take(MOST_SYNTAX_FAULTS).map(|it| source.toml_fault(it, 0..0)).collect())
}

/// How many sections, entries and rows a file has.
fn size(document: &DeTable<'_>) -> usize {
    let entries = document.values().filter_map(|section| section.get_ref().as_table()).flat_map(DeTable::values);
    let rows = |entry: &Value<'_>| entry.get_ref().get("rows")?.get_ref().as_table().map(DeTable::len);
    document.len() + entries.map(|entry| 1 + rows(entry).unwrap_or(0)).sum::<usize>()
}
