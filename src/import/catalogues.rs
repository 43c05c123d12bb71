//! The lists that have no rolls: armour, weapons' manoeuvres, potions, scrolls, magic items, gems, herbs and prices.

use anyhow::{Context as _, Result, bail};
use indexmap::IndexMap;
use serde::Serialize;

use super::Report;
use super::columns::Role;
use super::part::{Part, Record};
use super::shelve::Entry;
use super::tables::Draft;
use crate::codex::notation::{Block, Manoeuvre, Written, pattern};
use crate::codex::{BodyPart, Codex, Id, Item, ItemKind, Script, Section};
use crate::dice::{Dice, plain};
use crate::reader::{Context, Names, Voice, cards, items, name_case};
use crate::text::joined;

const EFFECT: &[&str] =
    &["effect", "effect-modifier", "modifier", "effect-description", "description", "recipe-and-effect"];

/// Armour that takes off so much is of the sort that an armour check cannot destroy.
const HEAVY: i32 = 4;

const PRICE: &[&str] = &["cost", "price", "buy", "value"];
/// A catalogue's kind, by a word of its first heading or else of its title.
const KINDS: [(&str, ItemKind); 10] = [
    ("armo", ItemKind::Armour),
    ("potion", ItemKind::Potion),
    ("scroll", ItemKind::Scroll),
    ("magic", ItemKind::Magic),
    ("rune", ItemKind::Rune),
    ("gem", ItemKind::Gem),
    ("medicine", ItemKind::Remedy),
    ("remed", ItemKind::Remedy),
    ("herb", ItemKind::Herb),
    ("item", ItemKind::Sundry),
];

#[derive(Default)]
pub struct Catalogue {
    /// Each with the cells that it came from, and their file.
    items: IndexMap<Id, (Item, Record, String)>,
    others: IndexMap<(Section, Id), (Named, String)>,
    warnings: Vec<String>,
}

/// A weapon or a god.
#[derive(Serialize)]
struct Named {
    name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tiers: Vec<Vec<Written<Manoeuvre>>>,
}

fn kind_in(words: &str) -> Option<ItemKind> {
    let words = words.to_lowercase();
    KINDS.iter().find(|(word, _)| words.contains(word)).map(|(_, kind)| *kind)
}

/// The heading and the cell that name a record. JSON's keys may come in any order.
fn naming(record: &Record) -> Option<&(String, String)> {
    let names = |heading: &str| kind_in(heading).is_some() || matches!(&*Id::of(heading), "name" | "weapon");
    record.0.iter().find(|(heading, cell)| names(heading) && !cell.is_empty())
}

impl Catalogue {
    pub fn take(&mut self, part: &Part, records: &[Record]) -> Result<()> {
        let Some((heading, _)) = records.iter().find_map(naming) else {
            bail!("it has no rows with rolls, and no column of names such as Item, Armour or Weapon");
        };
        let about = format!("{} {}", part.title, part.key);
        let kind = kind_in(heading).filter(|&kind| kind != ItemKind::Sundry).or(kind_in(&about));
        for (record, name) in records.iter().filter_map(|record| Some((record, &naming(record)?.1))) {
            let taken = match kind.unwrap_or_default() {
                _ if *Id::of(heading) == *"weapon" => self.take_weapon(name, record, &part.file),
                ItemKind::Gem => self.take_gems(name, record, &part.file),
                // Several sundries may share a line and its price.
                kind => name.splitn(if kind == ItemKind::Sundry { usize::MAX } else { 1 }, ", ").try_for_each(|name| {
                    let starter = about.to_lowercase().contains("start");
                    item(name, kind, record).map(|item| self.keep(Item { starter, ..item }, record, &part.file))
                }),
            };
            self.warnings.extend(taken.err().map(|why| format!("{}, {name}: {why:#}", part.label())));
        }
        Ok(())
    }

    /// The gods, and the things that a roll table describes as well as names.
    pub fn take_from_table(&mut self, draft: &Draft) {
        let file = &draft.identity.file;
        for line in &draft.grid.lines {
            let cell = |role| line.cells.get(draft.columns.place(role)?).filter(|cell| !Id::of(cell).is_empty());
            if let Some(god) = cell(Role::God) {
                let named = Named { name: name_case(god), tiers: Vec::new() };
                self.others.insert((Section::God, Id::of(god)), (named, file.clone()));
            }
            let record = Record(draft.grid.headings.iter().cloned().zip(line.cells.iter().cloned()).collect());
            let kind = naming(&record).and_then(|it| kind_in(&it.0)).or(kind_in(&draft.identity.title));
            let described = cell(Role::Thing).filter(|_| cell(Role::Result).is_some() || kind == Some(ItemKind::Herb));
            if let Some(Ok(item)) = described.map(|name| item(name, kind.unwrap_or_default(), &record)) {
                self.keep(item, &record, file);
            }
        }
    }

    /// A thing may be listed twice, as to buy and to start with. The listing with a price says more.
    fn keep(&mut self, mut item: Item, record: &Record, file: &str) {
        let is_a_slip = |known: &&Item| {
            known.kind == ItemKind::Herb
                && item.kind == ItemKind::Herb
                && strsim::damerau_levenshtein(&known.id, &item.id) == 1
        };
        if let Some(meant) = self.items.values().map(|it| &it.0).find(is_a_slip) {
            (item.id, item.name) = (meant.id, meant.name);
        }
        let known = self.items.get(&item.id).map(|(known, ..)| (known.starter, known.price.is_some()));
        let starter = item.starter || known.is_some_and(|(starter, _)| starter);
        let id = item.id;
        if known.is_none_or(|(_, has_a_price)| !has_a_price && item.price.is_some()) {
            self.items.insert(id, (item, record.clone(), file.to_owned()));
        }
        self.items[&id].0.starter = starter;
    }

    fn take_weapon(&mut self, name: &str, record: &Record, file: &str) -> Result<()> {
        let mut lists: Vec<_> = record.0.iter().filter(|it| pattern!("(?i)man(oe|e)uv").is_match(&it.0)).collect();
        lists.sort();
        let read = |line| cards::manoeuvre(line).with_context(|| format!("cannot read the manoeuvre `{line}`"));
        let tiers =
            lists.iter().map(|(_, list)| cards::interrupt_lines(list).map(read).collect()).collect::<Result<_>>()?;
        self.others.insert((Section::Weapon, Id::of(name)), (Named { name: name_case(name), tiers }, file.to_owned()));
        Ok(())
    }

    fn take_gems(&mut self, name: &str, record: &Record, file: &str) -> Result<()> {
        for quality in ["low", "mid", "high"] {
            let price = Some(record.get(&[&format!("{quality}-quality"), quality]).parse()?);
            let name = name_case(&format!("{quality} quality {name}").to_uppercase());
            self.keep(Item { kind: ItemKind::Gem, price, ..Item::named(&name) }, record, file);
        }
        Ok(())
    }

    pub fn learn_names(&self, rules: &Codex, names: &mut Names) {
        for item in self.items.values().map(|it| &it.0).chain(rules.items.values().map(AsRef::as_ref)) {
            names.things.add(&item.name, &item.name);
            names.things.add(&item.id, &item.name);
            // What a find lies in is scenery.
            let is_a_holder = item.kind == ItemKind::Container || *item.id == *"pouch";
            if (self.items.contains_key(&item.id) && !is_a_holder) || item.answers_to(&rules.rules.rest.dressing_is) {
                names.wares.add(&item.name, &item.name);
            }
        }
        for ((section, _), (Named { name, .. }, _)) in &self.others {
            let list = if *section == Section::God { &mut names.gods } else { &mut names.weapons };
            list.add_with_short_name(name);
        }
    }

    pub fn entries(self, rules: &Codex, names: &Names, report: &mut Report) -> Vec<Entry> {
        report.warnings.extend(self.warnings);

        let spells = self.items.values().filter(|it| it.0.kind == ItemKind::Scroll);
        let spells: Vec<_> = spells.map(|(scroll, record, _)| (scroll.id, read_use(record, names))).collect();
        let is_news = |id: &Id, item: &Item| {
            rules.items.get(id).is_none_or(|own| item.price.is_some() && own.cost() != item.cost())
        };
        let items = self.items.into_iter().filter(|(id, (item, ..))| is_news(id, item));
        let items = items.map(|(id, (mut item, record, file))| {
            let words = record.get(EFFECT);
            let spell = items::spell_cast_by(words).and_then(|spell| spells.iter().find(|it| it.0.contains(&*spell)));
            match item.kind {
                // The rules' own things keep what the rules need of them.
                _ if let Some(own) = rules.items.get(&id) => item = Item { price: item.price, ..Item::clone(own) },
                _ if let Some((_, script)) = spell => item.script = script.clone(),
                ItemKind::Rune => items::rune(&mut item, names, words, record.get(&["applied-to"])),
                ItemKind::Magic if item.uses.is_none() => items::permanent(&mut item, names, words),
                ItemKind::Magic | ItemKind::Potion | ItemKind::Scroll | ItemKind::Remedy => {
                    (item.script, item.once_a_room) = (read_use(&record, names), words.contains("once per room"));
                }
                ItemKind::Herb => item.limit = Some(rules.rules.town.herb_doses),
                _ => {}
            }
            Entry::of(Section::Item, id, &item, &file)
        });
        let others = self.others.iter().map(|((section, id), (named, file))| Entry::of(*section, *id, named, file));
        let written = |entry: Result<Entry>| entry.map_err(|why| report.skip("a catalogue", &why)).ok();
        items.chain(others).filter_map(written).collect()
    }
}

/// Only its words unless all of it is read, so that play shows them and asks.
fn read_use(record: &Record, names: &Names) -> Script {
    let lasts = record.get(&["duration"]).to_lowercase().contains("combat").then_some("fight");
    let words = record.get(EFFECT);
    let does = pattern!(r"(?i)can be used once per room").replace(words, "");
    Context { lasts, ..Context::of(names, Voice::Item) }.read_whole(&does).unwrap_or_else(|| Script::prose(words))
}

fn item(printed: &str, kind: ItemKind, record: &Record) -> Result<Item> {
    let large = pattern!(r"(?i) *\(large( item)?\)");
    let name = name_case(&large.replace(printed.trim_start_matches("1 "), ""));
    let name = match kind {
        ItemKind::Potion if !name.contains("Potion") => format!("Potion of {name}"),
        ItemKind::Scroll if !name.contains("Scroll") => format!("Scroll of {name}"),
        _ => name,
    };
    let mut item = Item { kind, large: large.is_match(printed), ..Item::named(&name) };
    anyhow::ensure!(!item.id.is_empty(), "it has no name");
    if let Some(of) = item.id.strip_prefix("potion-of-") {
        item.id = Id::of(&format!("{of}-potion"));
    }
    let said = record
        .0
        .iter()
        .filter(|it| Some(*it) != naming(record) && it.1 != printed && !PRICE.contains(&&*Id::of(&it.0)));
    let said =
        said.filter(|(_, cell)| !cell.is_empty()).map(|(heading, cell)| format!("{}: {cell}", name_case(heading)));
    item.text = joined(said, " · ").into();
    item.price = Some(record.get(PRICE)).filter(|price| !cards::is_none(price)).map(str::parse).transpose()?;
    item.resale = Some(record.get(&["sell"])).filter(|price| !cards::is_none(price)).map(str::parse).transpose()?;
    item.stock = (item.price.is_some() && !matches!(kind, ItemKind::Remedy | ItemKind::Magic)).then_some(1);
    let charges = record.get(&["charges", "uses"]);
    item.charges = charges.parse().ok().filter(|dice: &Written<Dice>| dice.count > 0);
    let fixed = || pattern!(r"^\d+").find(charges)?.as_str().parse().ok();
    item.uses = item.charges.as_ref().map_or_else(fixed, |dice| Some(dice.least().max(1).unsigned_abs()));
    match kind {
        ItemKind::Armour => {
            (item.blocks, item.part) = (Some(blocks(record)?), BodyPart::named_in(&item.id));
            item.heavy = item.blocks.as_ref().is_some_and(|it| it.reduction >= HEAVY);
            // Rows and cards ask for these by the sort.
            item.tags.extend(match item.part {
                Some(BodyPart::Shield) => Some(Id::of("shield")),
                Some(BodyPart::Arms) => Some(Id::of("handwear")),
                _ => None,
            });
        }
        ItemKind::Scroll => {
            item.school = Some(Id::of(record.get(&["orbit", "school"]))).filter(|school| !school.is_empty());
            item.dispel = faces(record.get(&["dispel-ds", "dispel", "dispel-doubles"]));
            item.fail = plain(record.get(&["fail-modifier", "fail"])).parse().unwrap_or(0);
        }
        ItemKind::Sundry if matches!(&*item.id, "bottle" | "casket" | "flask" | "vial" | "jar") => {
            item.kind = ItemKind::Container;
        }
        _ => {}
    }
    Ok(item)
}

/// Each once.
fn faces(cell: &str) -> Vec<u8> {
    let cell = plain(cell);
    (1..=6).filter(|face| cell.contains(char::from(b'0' + face))).collect()
}

/// A dice set is read in pairs, a primary and then a secondary, with a `+` between the pairs.
fn blocks(record: &Record) -> Result<Written<Block>> {
    let set = plain(record.get(&["dice-set", "dice", "blocks"]));
    let reduction = pattern!(r"\d+").find(record.get(&["modifier", "reduction"])).context("it has no modifier")?;
    let faces: Vec<_> = set.matches(|c: char| c.is_ascii_digit()).collect();
    let is_in_words = pattern!("(?i)primary|secondary").is_match(&set);
    let dice = if is_in_words { set.to_string() } else { joined(faces.chunks(2).map(|pair| pair.join(" ")), " + ") };
    Ok(format!("{dice} -{}", reduction.as_str()).parse()?)
}
