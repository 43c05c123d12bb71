//! Reads layers of files into one codex, an entry at a time, so that one fault does not hide the next.

use std::collections::HashMap;
use std::ops::Range as Span;
use std::sync::OnceLock;

use serde::de::{DeserializeOwned, IntoDeserializer};
use sha2::{Digest, Sha256};
use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::bundled::{Bundled, BundledEntry};
use super::lair::{Lair, LairSource, Part};
use super::notation::{Misread, variant};
use super::{
    Codex, Creature, Entries, Fault, Faults, Figures, Id, Item, Range, Row, Script, Section, Source, Special, Table,
};

/// A file with more is not TOML at all, and listing them would take long and help nobody.
const MOST_SYNTAX_FAULTS: usize = 20;

/// Entries and rows together, in one layer. The bundled codex has a few thousand.
const MOST_ENTRIES: usize = 20_000;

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

impl WrittenAt<'_> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        self.source.fault(self.span.clone(), message)
    }

    /// A fault that points at the first use of a word from here on.
    pub fn fault_at(&self, word: &str, message: impl Into<String>) -> Fault {
        let found = self.source.text[self.span.start..].find(word).map(|offset| self.span.start + offset);
        self.source.fault(found.map_or(self.span.clone(), |start| start..start + word.len()), message)
    }
}

#[derive(Default)]
pub(super) struct Origins<'a> {
    pub entries: HashMap<(Section, Id), WrittenAt<'a>>,
    pub rows: HashMap<(Id, Range), WrittenAt<'a>>,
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
        let (codex, _, faults) = Loader::read(beneath, layers, true);
        (codex, Faults(faults))
    }

    /// Loads and checks layers. The codex comes back, with any warnings, unless there was an error.
    pub fn load(layers: &[Layer]) -> Result<(Self, Faults), Faults> {
        let (codex, origins, mut faults) = Loader::read(Bundled::Nothing, layers, false);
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

type Value<'a> = Spanned<DeValue<'a>>;

#[derive(Default)]
struct Loader<'a> {
    /// Every entry's value, after later layers have replaced earlier ones.
    values: indexmap::IndexMap<(Section, Id), Value<'a>>,
    /// Imported tables, which are read when they are wanted.
    unread: Vec<(Id, &'a Source)>,
    rules: Option<Value<'a>>,
    origins: Origins<'a>,
    faults: Vec<Fault>,
}

impl<'a> Loader<'a> {
    fn read(beneath: Bundled, layers: &'a [Layer], is_lazy: bool) -> (Option<Codex>, Origins<'a>, Vec<Fault>) {
        let mut loader = Self { rules: beneath.entries(Section::Rules).map(parsed).reduce(merge), ..Self::default() };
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
        let codex = loader.codex(beneath, layers.iter().fold(beneath.hash().to_owned(), hash));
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
        for (key, value) in entries {
            let id = Id::of(key.get_ref());
            let origin = WrittenAt { span: key.span(), ..file.clone() };
            if let Some(first) = self.origins.entries.get(&(section, id)).filter(|it| it.layer == file.layer) {
                let message = format!("the {section} `{id}` is also in {}", first.source.path);
                self.faults.push(origin.fault(message).fix("rename or remove one of them"));
            }
            self.origins.entries.insert((section, id), origin);
            self.values.insert((section, id), value);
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

    fn codex(&mut self, beneath: Bundled, hash: String) -> Option<Codex> {
        let written: Vec<_> = self.values.keys().filter(|key| key.0 == Section::Table).map(|key| key.1).collect();
        let mut tables = self.entries(beneath, Section::Table);
        for (id, source) in self.unread.drain(..).filter(|(id, _)| !written.contains(id)) {
            tables.insert_unread(id, source.clone(), read_imported);
        }
        Some(Codex {
            rules: serde::Deserialize::deserialize(self.rules.take()?.into_deserializer()).ok()?,
            tables,
            creatures: self.entries(beneath, Section::Creature),
            items: self.entries(beneath, Section::Item),
            weapons: self.entries(beneath, Section::Weapon),
            backgrounds: self.entries(beneath, Section::Background),
            gods: self.entries(beneath, Section::God),
            actions: self.entries(beneath, Section::Action),
            quests: self.entries(beneath, Section::Quest),
            sequences: self.entries(beneath, Section::Sequence),
            modules: self.entries(beneath, Section::Module),
            levels: self.entries(beneath, Section::Level),
            lairs: self.entries(beneath, Section::Lair),
            hash,
            without_book: None,
            wares: OnceLock::new(),
        })
    }

    fn entries<T: Entry>(&mut self, beneath: Bundled, section: Section) -> Entries<T> {
        let mut entries = Entries::bundled(beneath.entries(section), read_bundled);
        let values: Vec<_> = self.values.extract_if(.., |key, _| key.0 == section).collect();
        for ((_, id), value) in values {
            let origin = self.origins.entries[&(section, id)].clone();
            if let Some(entry) = T::read(self, &id, value, &origin) {
                entries.insert(id, entry);
            }
        }
        entries
    }

    fn value<T: DeserializeOwned>(&mut self, value: Value<'a>, origin: &WrittenAt<'a>) -> Option<T> {
        let read = T::deserialize(value.into_deserializer());
        read.map_err(|error| self.faults.push(origin.source.toml_fault(&error, origin.span.clone()))).ok()
    }

    fn row(&mut self, value: Value<'a>, origin: &WrittenAt<'a>) -> Option<Row> {
        let script: Script = match (value.get_ref(), origin.standard) {
            (DeValue::Table(_), _) => return self.value(value, origin),
            (_, Standard::Book) => self.value::<Special>(value, origin)?.0,
            _ => self.value(value, origin)?,
        };
        Some(Row { script, ..Row::default() })
    }
}

/// What a section holds.
trait Entry: DeserializeOwned {
    /// None if it has a fault, which the loader is told of.
    fn read<'a>(loader: &mut Loader<'a>, _: &Id, value: Value<'a>, origin: &WrittenAt<'a>) -> Option<Self> {
        loader.value(value, origin)
    }
}

impl Entry for super::Action {}
impl Entry for super::Background {}
impl Entry for super::God {}
impl Entry for super::LevelEntry {}
impl Entry for super::Module {}
impl Entry for super::Quest {}
impl Entry for super::Sequence {}
impl Entry for super::Weapon {}

impl Entry for Creature {
    fn read<'a>(loader: &mut Loader<'a>, id: &Id, value: Value<'a>, origin: &WrittenAt<'a>) -> Option<Self> {
        let mut creature = Creature { id: *id, ..loader.value(value, origin)? };
        if origin.standard != Standard::Book {
            [&mut creature.prime, &mut creature.mishap, &mut creature.treasure]
                .into_iter()
                .flatten()
                .for_each(Special::trust);
        }
        creature.within_limits().map_err(|misread| loader.faults.push(origin.fault(misread.0))).ok()?;
        Some(creature)
    }
}

impl Entry for Item {
    fn read<'a>(loader: &mut Loader<'a>, id: &Id, value: Value<'a>, origin: &WrittenAt<'a>) -> Option<Self> {
        Some(Item { id: *id, ..loader.value(value, origin)? })
    }
}

impl Entry for Lair {
    fn read<'a>(loader: &mut Loader<'a>, _: &Id, value: Value<'a>, origin: &WrittenAt<'a>) -> Option<Self> {
        let mut spans = HashMap::from([(Part::Whole, origin.span.clone())]);
        for (heading, parts) in value.get_ref().as_table().into_iter().flatten() {
            let keys = parts.get_ref().as_table().into_iter().flatten().map(|(key, _)| key);
            spans.extend(
                keys.filter_map(|key| Some((Part::under(heading.get_ref(), Id::of(key.get_ref()))?, key.span()))),
            );
        }
        let mut lair: Lair = loader.value(value, origin)?;
        lair.written = Some(LairSource { source: origin.source.clone(), spans });
        Some(lair)
    }
}

impl Entry for Table {
    fn read<'a>(loader: &mut Loader<'a>, id: &Id, mut value: Value<'a>, origin: &WrittenAt<'a>) -> Option<Self> {
        let rows = if let DeValue::Table(table) = value.get_mut() { table.remove("rows") } else { None };
        let mut table: Table = loader.value(value, origin)?;
        table.id = *id;
        if table.name.is_empty() {
            table.name = id.to_string().into();
        }
        let Some(DeValue::Table(rows)) = rows.map(Spanned::into_inner) else {
            loader
                .faults
                .push(origin.fault("the table has no rows").fix(format!("list them under `[table.{id}.rows]`")));
            return None;
        };
        let mut read = Vec::new();
        for (key, value) in rows {
            let origin = WrittenAt { span: key.span(), ..origin.clone() };
            match Range::parse(key.get_ref(), *table.dice) {
                Ok(range) => {
                    // An unreadable row keeps its place, or it would be reported again as a gap.
                    read.push(Row { range, ..loader.row(value, &origin).unwrap_or_default() });
                    loader.origins.rows.insert((*id, range), origin);
                }
                Err(misread) => loader.faults.push(origin.fault(misread.0)),
            }
        }
        read.sort_by_key(|row| row.range);
        Some(Table { rows: read, ..table })
    }
}

fn parsed(entry: &BundledEntry) -> Value<'static> {
    DeValue::parse(entry.toml).expect("the build wrote it as TOML")
}

fn read_bundled<T: Entry>(entry: &BundledEntry) -> T {
    let source = Source::new(entry.path, entry.toml);
    let origin = WrittenAt { source: &source, standard: Standard::Bundled, span: 0..0, layer: 0 };
    T::read(&mut Loader::default(), &Id::of(entry.id), parsed(entry), &origin).expect("tests check every bundled entry")
}

/// One that cannot be read has no rows, so play asks for each.
fn read_imported(source: &Source) -> Table {
    let (id, origin) = (
        source.imported_table().unwrap_or_default(),
        WrittenAt { source, standard: Standard::Book, span: 0..0, layer: 0 },
    );
    let tables = document(source).0.remove("table").map(Spanned::into_inner);
    let value = if let Some(DeValue::Table(mut tables)) = tables { tables.remove(&*id) } else { None };
    let blank = || Table { id, name: *id.text(), dice: "D6".parse().unwrap_or_default(), ..Table::default() };
    value.and_then(|value| Table::read(&mut Loader::default(), &id, value, &origin)).unwrap_or_else(blank)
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
fn document(source: &Source) -> (DeTable<'_>, Vec<Fault>) {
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

/// Tables merge key by key; anything else is replaced.
fn merge<'a>(base: Value<'a>, changes: Value<'a>) -> Value<'a> {
    let span = changes.span();
    match (base.into_inner(), changes.into_inner()) {
        (DeValue::Table(mut base), DeValue::Table(changes)) => {
            for (key, change) in changes {
                let merged = match base.remove(&key) {
                    Some(old) => merge(old, change),
                    None => change,
                };
                base.insert(key, merged);
            }
            Spanned::new(span, DeValue::Table(base))
        }
        (_, change) => Spanned::new(span, change),
    }
}
