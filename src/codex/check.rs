//! Faults that only show once every file has been read: gaps, dangling references, loops and orphans.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::load::{Origins, WrittenAt};
use super::notation::{Effect, ExitKind, variant};
use super::references::{Reference, Referrer, referrers};
use super::{Area, Codex, Fault, Goal, Id, ItemKind, LevelEntry, Noun, Row, Section, Slot, Standard, Step, Table};

/// Finding the likely fix for each of thousands of dangling references would take minutes.
const MOST_FAULTS: usize = 200;

pub(super) fn check(codex: &Codex, origins: &Origins<'_>) -> Vec<Fault> {
    let has_a_pack = origins.entries.values().any(|it| it.standard == Standard::Pack);
    let mut checker = Checker { codex, origins, referrers: &referrers(codex), has_a_pack, faults: Vec::new() };
    codex.tables.values().for_each(|table| checker.ranges(table));
    codex.tables.values().for_each(|table| checker.barriers(table));
    checker.references();
    checker.flags();
    checker.loops();
    checker.orphans();
    checker.levels();
    checker.rolled_lairs();
    checker.items();
    checker.cards();
    checker.faults.extend(codex.lairs.values().flat_map(|lair| super::lair::check(codex, lair)));
    checker.faults
}

struct Checker<'a> {
    codex: &'a Codex,
    origins: &'a Origins<'a>,
    referrers: &'a [Referrer],
    has_a_pack: bool,
    faults: Vec<Fault>,
}

impl<'a> Checker<'a> {
    fn origin(&self, section: Section, id: &Id) -> &'a WrittenAt<'a> {
        &self.origins.entries[&(section, *id)]
    }

    /// A pack that replaces something may well leave bundled entries idle, which its author can do nothing about.
    fn is_own(&self, origin: &WrittenAt<'_>) -> bool {
        origin.standard != Standard::Bundled || !self.has_a_pack
    }

    fn origin_of(&self, referrer: &Referrer) -> &'a WrittenAt<'a> {
        let row = referrer.row.map(|row| &self.origins.rows[&(referrer.id, row)]);
        row.unwrap_or_else(|| self.origin(referrer.section, &referrer.id))
    }

    /// Every reference outside the book pack, with where it is made.
    fn each_reference(&self) -> Vec<(&'a Referrer, &'a WrittenAt<'a>, &'a Reference)> {
        let strict =
            self.referrers.iter().map(|it| (it, self.origin_of(it))).filter(|it| it.1.standard != Standard::Book);
        strict.flat_map(|(referrer, origin)| referrer.references.iter().map(move |it| (referrer, origin, it))).collect()
    }

    /// The id that a reference means. An entry that failed to load still counts: its own fault is enough.
    fn resolve(&self, section: Section, noun: &Noun) -> Option<Id> {
        let written = noun.forms().find(|&id| self.origins.entries.contains_key(&(section, *id))).cloned();
        written.or_else(|| self.codex.item(noun).filter(|_| section == Section::Item).map(|item| item.id))
    }

    fn ranges(&mut self, table: &Table) {
        let origin = self.origin(Section::Table, &table.id);
        for rows in table.rows.windows(2).filter(|rows| rows[1].range.low <= rows[0].range.high) {
            let message = format!("rows {} and {} overlap", rows[0].range, rows[1].range);
            let fault = self.origins.rows[&(table.id, rows[1].range)].fault(message);
            self.faults.push(fault.fix("give each result to one row"));
        }
        let gaps: Vec<_> = table.gaps().take(12).map(|result| result.to_string()).collect();
        if !gaps.is_empty() && origin.standard != Standard::Book {
            let fault = origin.fault(format!("`{}` has no row for {}", table.id, gaps.join(", ")));
            self.faults
                .push(fault.fix("add the row, or widen one; to change some rows of another table, leave out `dice`"));
        }
    }

    fn barriers(&mut self, table: &Table) {
        let is_sealed = |row: &&Row| {
            let barred = row.exits.as_ref().is_some_and(|it| [it.kind, it.odd].contains(&Some(ExitKind::Barrier)));
            let opens = |effect: &Effect| matches!(effect, Effect::OpenTheWay | Effect::Roll { .. });
            let scripts = row.barrier.iter().chain(&row.actions).map(|action| &action.script);
            barred && !scripts.chain([&row.script]).any(|script| script.any_effect(opens))
        };
        for row in table.rows.iter().filter(is_sealed).take(MOST_FAULTS) {
            let origin = &self.origins.rows[&(table.id, row.range)];
            if origin.standard != Standard::Book {
                let fault = origin.fault("nothing opens this barrier");
                self.faults.push(fault.fix("give the row a `barrier` action that does `open the way`").warning());
            }
        }
    }

    fn references(&mut self) {
        for (referrer, origin, reference) in self.each_reference() {
            if self.faults.len() >= MOST_FAULTS {
                break;
            }
            let (section, noun) = match reference {
                Reference::LeadsTo(section, noun) | Reference::Mentions(section, noun) => (*section, noun),
                Reference::Thing(noun) => {
                    let is_kind = noun.forms().any(|word| variant::<ItemKind>(word).is_ok());
                    let is_prop = self.codex.lairs.values().any(|lair| lair.props.contains_key(&noun.id));
                    if is_kind || is_prop || self.codex.items.values().any(|item| item.is(noun)) {
                        continue;
                    }
                    (Section::Item, noun)
                }
                Reference::Performs(name) => {
                    let card = self.codex.creatures.get(&referrer.id).filter(|_| referrer.section == Section::Creature);
                    if card.is_some_and(|card| card.manoeuvres.iter().all(|known| Id::of(&known.name) != name.id)) {
                        self.faults.push(origin.fault_at(&name.text, format!("it has no manoeuvre `{}`", name.text)));
                    }
                    continue;
                }
                Reference::SetsFlag(_) | Reference::ReadsFlag(_) => continue,
            };
            // The core's tables call for content that a book campaign looks up instead.
            if self.resolve(section, noun).is_none() && !(self.codex.levels.is_empty() && section == Section::Table) {
                let known = self.origins.others(section, &noun.id);
                let fault = origin.fault_at(&noun.text, format!("there is no {section} `{}`", noun.id));
                self.faults.push(fault.fix(format!("add `[{section}.{}]`", noun.id)).suggest(noun.id.nearest(known)));
            }
        }
    }

    fn flags(&mut self) {
        let all = self.each_reference();
        let flags = |pick: fn(&Reference) -> Option<&Id>| -> BTreeSet<&str> {
            all.iter().filter_map(|it| pick(it.2)).map(|flag| &**flag).collect()
        };
        let set = flags(|it| if let Reference::SetsFlag(flag) = it { Some(flag) } else { None });
        let read = flags(|it| if let Reference::ReadsFlag(flag) = it { Some(flag) } else { None });
        for (_, origin, reference) in &all {
            let (flag, others, message) = match reference {
                _ if self.faults.len() >= MOST_FAULTS => break,
                _ if !self.is_own(origin) => continue,
                Reference::ReadsFlag(flag) if !set.contains(&**flag) => (flag, &set, "is read but never set"),
                Reference::SetsFlag(flag) if !read.contains(&**flag) => (flag, &read, "is set but never read"),
                _ => continue,
            };
            let fault = origin.fault_at(flag, format!("the flag `{flag}` {message}"));
            self.faults.push(fault.suggest(flag.nearest(others.iter().copied())).warning());
        }
    }

    /// A table ends if one of its rows rolls only on tables that end.
    fn loops(&mut self) {
        let mut endless: HashSet<&Id> = self.codex.tables.keys().collect();
        loop {
            let goes_on = |row: &Row| {
                row.script.steps().iter().any(|step| match step {
                    Step::Do(effect) => matches!(&**effect, Effect::Roll { table, .. } if endless.contains(table)),
                    _ => false,
                })
            };
            let traps =
                |id: &&Id| !self.codex.tables[*id].rows.is_empty() && self.codex.tables[*id].rows.iter().all(goes_on);
            let left: HashSet<_> = endless.iter().copied().filter(traps).collect();
            if left.len() == endless.len() {
                break;
            }
            endless = left;
        }
        for id in endless {
            let fault = self.origin(Section::Table, id).fault(format!("rolling on `{id}` never ends"));
            self.faults.push(fault.fix("give it a row that does not roll again"));
        }
    }

    fn orphans(&mut self) {
        let mut leads: HashMap<_, Vec<_>> = HashMap::new();
        for (referrer, _, reference) in self.each_reference() {
            if let Reference::LeadsTo(section, noun) = reference {
                let target = self.resolve(*section, noun).map(|id| (*section, id));
                leads.entry((referrer.section, referrer.id)).or_default().extend(target);
            }
        }
        let mut frontier: Vec<_> =
            self.origins.entries.keys().filter(|key| self.is_root(key.0, &key.1)).cloned().collect();
        let mut reached = HashSet::new();
        while let Some(key) = frontier.pop() {
            frontier.extend(leads.remove(&key).unwrap_or_default());
            reached.insert(key);
        }
        for (key, origin) in self.origins.entries.iter().filter(|it| !reached.contains(it.0)) {
            if origin.standard != Standard::Book && !self.codex.levels.is_empty() && self.is_own(origin) {
                self.faults.push(origin.fault(format!("nothing leads to the {} `{}`", key.0, key.1)).warning());
            }
        }
    }

    /// Whether the rules bring an entry into play without anything naming it.
    fn is_root(&self, section: Section, id: &Id) -> bool {
        match section {
            Section::Table => {
                let levels = self.codex.levels.keys().filter_map(|depth| depth.parse().ok()).map(Area::Level);
                let areas = levels.chain(self.codex.rolled_lairs.keys().copied().map(Area::Lair));
                areas.flat_map(Slot::of).chain(Slot::SHARED).any(|slot| slot.id() == *id)
            }
            Section::Item => {
                self.codex.items.get(id).is_none_or(|it| {
                    it.stock.is_some() || it.starter || it.offered.is_some() || it.kind == ItemKind::Gem
                })
            }
            Section::Creature | Section::Quest | Section::Sequence => false,
            Section::Weapon
            | Section::Background
            | Section::God
            | Section::Action
            | Section::Module
            | Section::Level
            | Section::Lair
            | Section::RolledLair
            | Section::Rules => true,
        }
    }

    fn levels(&mut self) {
        for (id, level) in self.codex.levels.iter() {
            let origin = self.origin(Section::Level, id);
            let deepest = self.codex.rules.depths.len();
            let Some(depth) = id.parse().ok().filter(|&depth: &u8| (1..=deepest).contains(&depth.into())) else {
                self.faults.push(origin.fault(format!("a level's id is its number, from 1 to {}", deepest + 1)));
                continue;
            };
            self.tables_of(Area::Level(depth), level, origin);
        }
        let levels = self.codex.rules.levels.map_or(0, |levels| usize::from(levels.get()));
        if levels > self.codex.rules.depths.len() {
            let message =
                format!("there are to be {levels} levels, but no `[level.{}]`", self.codex.rules.depths.len() + 1);
            self.faults.push(self.origin(Section::Rules, &Id::default()).fault_at("levels", message));
        }
    }

    fn rolled_lairs(&mut self) {
        for (id, lair) in self.codex.rolled_lairs.iter() {
            let origin = self.origin(Section::RolledLair, id);
            // A book campaign asks for whatever its lair lacks.
            let is_whole = !self.codex.levels.is_empty();
            let is_rank = |level: u8| (1..=self.codex.rules.ranks.len()).contains(&level.into());
            let faults = [
                (lair.name().is_empty(), "it needs a `name`"),
                (self.codex.lairs.contains_key(id), "a written lair has the same id"),
                (!lair.level.is_none_or(is_rank), "there is no such adventurer level"),
                (
                    is_whole && lair.goal == Goal::Boss && lair.plan.bosses.is_empty(),
                    "its goal is a boss, so it needs `bosses`",
                ),
            ];
            self.faults.extend(faults.iter().filter(|it| it.0).map(|(_, message)| origin.fault(*message)));
            if is_whole {
                self.tables_of(Area::Lair(*id), &lair.plan, origin);
            }
        }
    }

    fn tables_of(&mut self, area: Area, level: &LevelEntry, origin: &WrittenAt<'_>) {
        for slot in Slot::of(area) {
            let needed = match slot {
                Slot::Large(Area::Level(_)) => level.large_rooms.is_none(),
                Slot::Desperate(_) => self.codex.figures(area).fleeing,
                Slot::Patrols(_) | Slot::Large(_) => false,
                _ => true,
            };
            if needed && self.resolve(Section::Table, &Noun::new(&slot.id())).is_none() {
                let name = area.to_string().replace("level-", "level ");
                self.faults.push(origin.fault(format!("{name} needs the table `{}`", slot.id())));
            }
        }
    }

    fn items(&mut self) {
        let asked_for: Vec<&Noun> = self
            .each_reference()
            .iter()
            .filter_map(|it| if let Reference::Thing(noun) = it.2 { Some(noun) } else { None })
            .collect();
        for (id, item) in self.codex.items.iter() {
            let origin = self.origin(Section::Item, id);
            let lacks = [
                (item.name.is_empty(), "a `name`"),
                (item.kind == ItemKind::Armour && item.blocks.is_none(), "`blocks`, as it is armour"),
                (item.fuel.is_some() && item.burns.is_none(), "`burns`, as it has a `fuel`"),
                (item.stock.is_some() && item.price.is_none(), "a `price`, as town sells it"),
            ];
            self.faults
                .extend(lacks.iter().filter(|it| it.0).map(|(_, what)| origin.fault(format!("`{id}` needs {what}"))));
            let does_nothing = item.script.is_empty()
                && item.bonus.is_empty()
                && item.on.is_empty()
                && item.spare.is_empty()
                && item.mends_to.is_none();
            let unwanted = item.price.is_none() && item.blocks.is_none() && !asked_for.iter().any(|noun| item.is(noun));
            if origin.standard == Standard::Bundled && does_nothing && unwanted && item.kind != ItemKind::Relic {
                self.faults.push(origin.fault(format!("`{id}` has neither a use nor a price")).warning());
            }
        }
    }

    /// A bundled card never has to ask the player anything.
    fn cards(&mut self) {
        for (id, card) in self.codex.creatures.iter() {
            let origin = self.origin(Section::Creature, id);
            let applies = |special: &Option<super::Special>| special.as_ref().is_some_and(|it| !it.0.is_prose());
            let whole = card.level.is_some() && card.kind.is_some() && card.xp.is_some() && card.shift.is_some();
            let lacks = [
                (!whole || card.manoeuvres.is_empty(), "a level, type, XP, Shift and manoeuvre"),
                (!applies(&card.prime) || !applies(&card.mishap), "effects in brackets for its prime and mishap"),
                (card.treasure.is_some() && !applies(&card.treasure), "effects in brackets for its treasure"),
            ];
            let lacks = lacks.iter().filter(|it| it.0 && origin.standard == Standard::Bundled);
            self.faults.extend(lacks.map(|(_, what)| origin.fault(format!("`{id}` needs {what}")).warning()));
        }
    }
}
