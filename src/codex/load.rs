//! Reads layers of files into one codex, an entry at a time, so that one fault does not hide the next.

use std::ops::Range as Span;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::de::{DeserializeOwned, IntoDeserializer};
use sha2::{Digest, Sha256};
use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::lair::{Lair, Manuscript, Part};
use super::notation::{Misread, variant};
use super::sections::Sections;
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
pub(super) struct Origin<'a> {
    pub source: &'a Source,
    pub standard: Standard,
    pub span: Span<usize>,
    layer: usize,
}

impl Origin<'_> {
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
    pub entries: HashMap<(Section, Id), Origin<'a>>,
    pub rows: HashMap<(Id, Range), Origin<'a>>,
}

impl Codex {
    /// The bundled codex. Its tests check it, so start-up need not.
    pub fn bundled() -> Self {
        Self::unchecked(&Layer::core_and_content(Source::bundled()))
    }

    /// The rules alone, with none of the bundled content.
    pub fn core() -> Self {
        Self::unchecked(&Layer::core_and_content(Source::bundled())[..1])
    }

    /// A book pack's own entries and no others. An entry with a fault is left out, and the rest still serve.
    pub fn of_book(sources: Vec<Source>) -> (Self, Faults) {
        let figures = Source::bundled().into_iter().filter(|source| source.path == "core/rules.toml").collect();
        let layers =
            [Layer { standard: Standard::Bundled, sources: figures }, Layer { standard: Standard::Book, sources }];
        let (codex, _, faults) = Loader::read(&layers);
        (codex.expect("the bundled figures are whole"), Faults(faults))
    }

    /// No bundled entry replaces another, so each file can be finished with before the next is parsed. That touches
    /// half as much memory, which is a good part of start-up.
    fn unchecked(layers: &[Layer]) -> Self {
        let read = |source| {
            let mut loader = Loader::default();
            loader.file(document(source).0, &Origin { source, standard: Standard::Bundled, span: 0..0, layer: 0 });
            (loader.figures(), loader.sections())
        };
        let read_all = || layers.par_iter().flat_map(|layer| &layer.sources).map(read).unzip();
        let ((figures, sections), hash): ((Vec<_>, Vec<_>), _) = rayon::join(read_all, || hash(layers));
        let rules = figures.into_iter().flatten().next().expect("the bundled figures are whole");
        sections.into_iter().fold(Sections::default(), Sections::followed_by).into_codex(rules, hash)
    }

    /// Loads and checks layers. The codex comes back, with any warnings, unless there was an error.
    pub fn load(layers: &[Layer]) -> Result<(Self, Faults), Faults> {
        let (codex, origins, mut faults) = Loader::read(layers);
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
    values: indexmap::IndexMap<(Section, Id), Value<'a>, foldhash::fast::RandomState>,
    rules: Option<Value<'a>>,
    origins: Origins<'a>,
    faults: Vec<Fault>,
}

impl<'a> Loader<'a> {
    fn read(layers: &'a [Layer]) -> (Option<Codex>, Origins<'a>, Vec<Fault>) {
        let mut loader = Self::default();
        for (layer, Layer { standard, sources }) in layers.iter().enumerate() {
            let documents: Vec<_> = sources.par_iter().map(document).collect();
            let mut entries = 0;
            for (source, (document, faults)) in sources.iter().zip(documents) {
                entries += size(&document);
                if entries > MOST_ENTRIES {
                    let message = format!("the pack is past the limit of {MOST_ENTRIES} entries and rows");
                    return (None, loader.origins, vec![source.fault(0..0, message)]);
                }
                loader.faults.extend(faults);
                loader.file(document, &Origin { source, standard: *standard, span: 0..0, layer });
            }
        }
        let codex = loader.figures().map(|rules| loader.sections().into_codex(rules, hash(layers)));
        (codex, loader.origins, loader.faults)
    }

    fn file(&mut self, document: DeTable<'a>, file: &Origin<'a>) {
        for (key, value) in document {
            let origin = Origin { span: key.span(), ..file.clone() };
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

    fn section(&mut self, section: Section, entries: Value<'a>, file: &Origin<'a>) {
        let DeValue::Table(entries) = entries.into_inner() else { return };
        for (key, value) in entries {
            let id = Id::of(key.get_ref());
            let origin = Origin { span: key.span(), ..file.clone() };
            if let Some(first) = self.origins.entries.get(&(section, id)).filter(|it| it.layer == file.layer) {
                let message = format!("the {section} `{id}` is also in {}", first.source.path);
                self.faults.push(origin.fault(message).fix("rename or remove one of them"));
            }
            self.origins.entries.insert((section, id), origin);
            self.values.insert((section, id), value);
        }
    }

    /// Lays a file's figures over those so far, unless the result makes no sense.
    fn house_rules(&mut self, changes: Value<'a>, origin: Origin<'a>) {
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

    fn figures(&mut self) -> Option<Figures> {
        serde::Deserialize::deserialize(self.rules.take()?.into_deserializer()).ok()
    }

    fn sections(&mut self) -> Sections {
        Sections {
            tables: self.entries(Section::Table, Self::table),
            creatures: self.entries(Section::Creature, Self::creature),
            items: self.entries(Section::Item, Self::item),
            weapons: self.entries(Section::Weapon, Self::plain),
            gods: self.entries(Section::God, Self::plain),
            actions: self.entries(Section::Action, Self::plain),
            quests: self.entries(Section::Quest, Self::plain),
            sequences: self.entries(Section::Sequence, Self::plain),
            modules: self.entries(Section::Module, Self::plain),
            levels: self.entries(Section::Level, Self::plain),
            lairs: self.entries(Section::Lair, Self::lair),
        }
    }

    fn entries<T: Send + Sync>(
        &mut self,
        section: Section,
        read: fn(&mut Self, &Id, Value<'a>, &Origin<'a>) -> Option<T>,
    ) -> Entries<T> {
        let values: Vec<_> = self.values.extract_if(.., |key, _| key.0 == section).collect();
        // Reading entries is most of start-up, so each has a loader of its own and they share the processors.
        let read_apart = |(key, value): ((Section, Id), _)| {
            let mut apart = Self::default();
            let entry = read(&mut apart, &key.1, value, &self.origins.entries[&key]);
            (entry.map(|entry| (key.1, Arc::new(entry))), apart.origins.rows, apart.faults)
        };
        let mut entries = Entries::default();
        for (entry, rows, faults) in values.into_par_iter().map(read_apart).collect::<Vec<_>>() {
            entries.extend(entry);
            self.origins.rows.extend(rows);
            self.faults.extend(faults);
        }
        entries
    }

    fn value<T: DeserializeOwned>(&mut self, value: Value<'a>, origin: &Origin<'a>) -> Option<T> {
        let read = T::deserialize(value.into_deserializer());
        read.map_err(|error| self.faults.push(origin.source.toml_fault(&error, origin.span.clone()))).ok()
    }

    fn plain<T: DeserializeOwned>(&mut self, _: &Id, value: Value<'a>, origin: &Origin<'a>) -> Option<T> {
        self.value(value, origin)
    }

    fn creature(&mut self, id: &Id, value: Value<'a>, origin: &Origin<'a>) -> Option<Creature> {
        let mut creature = Creature { id: *id, ..self.value(value, origin)? };
        if origin.standard != Standard::Book {
            [&mut creature.prime, &mut creature.mishap, &mut creature.treasure]
                .into_iter()
                .flatten()
                .for_each(Special::trust);
        }
        creature.within_limits().map_err(|misread| self.faults.push(origin.fault(misread.0))).ok()?;
        Some(creature)
    }

    fn item(&mut self, id: &Id, value: Value<'a>, origin: &Origin<'a>) -> Option<Item> {
        Some(Item { id: *id, ..self.value(value, origin)? })
    }

    fn lair(&mut self, _: &Id, value: Value<'a>, origin: &Origin<'a>) -> Option<Lair> {
        let mut spans = std::collections::HashMap::from([(Part::Whole, origin.span.clone())]);
        for (heading, parts) in value.get_ref().as_table().into_iter().flatten() {
            let keys = parts.get_ref().as_table().into_iter().flatten().map(|(key, _)| key);
            spans.extend(
                keys.filter_map(|key| Some((Part::under(heading.get_ref(), Id::of(key.get_ref()))?, key.span()))),
            );
        }
        let mut lair: Lair = self.value(value, origin)?;
        lair.written = Some(Manuscript { source: origin.source.clone(), spans });
        Some(lair)
    }

    fn table(&mut self, id: &Id, mut value: Value<'a>, origin: &Origin<'a>) -> Option<Table> {
        let rows = if let DeValue::Table(table) = value.get_mut() { table.remove("rows") } else { None };
        let mut table: Table = self.value(value, origin)?;
        table.id = *id;
        if table.name.is_empty() {
            table.name = id.to_string().into();
        }
        let Some(DeValue::Table(rows)) = rows.map(Spanned::into_inner) else {
            self.faults.push(origin.fault("the table has no rows").fix(format!("list them under `[table.{id}.rows]`")));
            return None;
        };
        let mut read = Vec::with_capacity(rows.len());
        for (key, value) in rows {
            let origin = Origin { span: key.span(), ..origin.clone() };
            match Range::parse(key.get_ref(), *table.dice) {
                Ok(range) => {
                    // An unreadable row keeps its place, or it would be reported again as a gap.
                    read.push(Row { range, ..self.row(value, &origin).unwrap_or_default() });
                    self.origins.rows.insert((*id, range), origin);
                }
                Err(misread) => self.faults.push(origin.fault(misread.0)),
            }
        }
        Some(table.with_rows(read))
    }

    fn row(&mut self, value: Value<'a>, origin: &Origin<'a>) -> Option<Row> {
        let script: Script = match (value.get_ref(), origin.standard) {
            (DeValue::Table(_), _) => return self.value(value, origin),
            (_, Standard::Book) => self.value::<Special>(value, origin)?.0,
            _ => self.value(value, origin)?,
        };
        Some(Row { script, ..Row::default() })
    }
}

fn hash(layers: &[Layer]) -> String {
    let mut hash = Sha256::new();
    layers.iter().flat_map(|layer| &layer.sources).for_each(|source| hash.update(source.text.as_bytes()));
    hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// As much of a file as parses, and what is wrong with the rest.
fn document(source: &Source) -> (DeTable<'_>, Vec<Fault>) {
    if !source.is_bundled
        && let Err(fault) = source.guard()
    {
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
