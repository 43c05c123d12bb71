//! An adventurer as a player writes one down, to join a campaign part-way.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::favour;
use crate::codex::notation::{Affliction, Block, Goods, Manoeuvre, Misread, Several, Stat, Times, Written, split_list};
use crate::codex::{Codex, Id, Item, ItemKind, Noun, Text};
use crate::dice::MOST_POINTS;
use crate::rules::{Field, FilledForm, fields, paper};
use crate::state::{Adventurer, Favour, State, Thing};

/// Whatever is left out follows from XP, or is empty.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    name: Option<Text>,
    xp: Option<i32>,
    level: Option<u8>,
    hp: Option<i32>,
    baseline_hp: Option<i32>,
    shift: Option<i32>,
    discipline: Option<i32>,
    precision: Option<i32>,
    weapon: Option<Text>,
    dungeon_level: Option<u8>,
    levels_completed: Option<Vec<u8>>,
    #[serde(alias = "maneuvers")]
    manoeuvres: Vec<Written<Manoeuvre>>,
    #[serde(alias = "armor")]
    armour: Vec<Written<Block>>,
    coins: Option<String>,
    rations: u32,
    potions: Vec<Written<Several>>,
    scrolls: Vec<Written<Several>>,
    runes: Vec<Written<Several>>,
    knacks: Vec<Text>,
    items: Vec<Written<Several>>,
    bloodied: Option<u8>,
    soaked: Option<u8>,
    #[serde(alias = "favor")]
    favour: BTreeMap<String, u8>,
    notes: Vec<Text>,
}

impl Sheet {
    pub fn from_form(text: &str, unnamed: &Text) -> Result<Self, Misread> {
        let form = FilledForm::read(fields::JOIN, text)?;
        let depth = paper::figure(&form[Field::DungeonLevel], "level")?.map(|depth| u8::try_from(depth).unwrap_or(0));
        Ok(Self {
            name: paper::name(&form[Field::Name]).or(Some(*unnamed)),
            xp: paper::figure(&form[Field::Xp], "xp")?,
            hp: paper::figure(&form[Field::Hp], "hp")?,
            dungeon_level: depth,
            weapon: paper::name(&form[Field::Weapon]),
            manoeuvres: paper::lines(&form[Field::Manoeuvres])?,
            armour: paper::lines(&form[Field::Armour])?,
            runes: split_list(&form[Field::Runes], &[',', ';']).map(str::parse).collect::<Result<_, _>>()?,
            ..Self::default()
        })
    }

    /// Makes the adventurer, and puts them at the top of their level.
    pub fn apply(&self, codex: &Codex, state: &mut State) -> Result<(), Misread> {
        let rules = &codex.rules;
        let level = self.level.unwrap_or_else(|| rules.level_for(self.xp.unwrap_or(0)));
        let depth = self.dungeon_level.unwrap_or(1);
        let ranges = [
            ("level", Some(level.into()), 1, rules.ranks.len() as i32),
            ("dungeon level", Some(depth.into()), 1, rules.depths.len() as i32),
            ("XP", self.xp, 0, MOST_POINTS),
            ("HP", self.hp, 1, MOST_POINTS),
            ("baseline HP", self.baseline_hp, 1, MOST_POINTS),
            ("Shift", self.shift, 0, MOST_POINTS),
            ("Discipline", self.discipline, 0, MOST_POINTS),
            ("Precision", self.precision, 0, MOST_POINTS),
        ];
        if let Some((what, _, least, most)) = ranges.iter().find(|it| it.1.is_some_and(|n| !(it.2..=it.3).contains(&n)))
        {
            return Err(Misread(format!("the {what} must be from {least} to {most}")));
        }
        let mut adventurer = Adventurer {
            name: self.name.unwrap_or_else(|| state.adventurer().name),
            level,
            xp: self.xp.unwrap_or(rules.rank(level).xp),
            weapon: self.weapon_name(codex),
            manoeuvres: self.manoeuvres.clone(),
            ..Adventurer::default()
        };
        adventurer.apply_rank(rules.rank(level), 1);
        let stats = [Stat::Baseline, Stat::Shift, Stat::Discipline, Stat::Precision];
        for (stat, given) in stats.into_iter().zip([self.baseline_hp, self.shift, self.discipline, self.precision]) {
            if let (Some(base), Some(given)) = (adventurer.base_mut(stat), given) {
                *base = given;
            }
        }
        for rune in &self.runes {
            let thing = thing(codex, rune, Some(ItemKind::Rune))?;
            let most = rules.town.weapon_runes;
            if adventurer.runes.len() + thing.count as usize > most.into() {
                return Err(Misread::new(rune.words(), format_args!("a weapon takes {most} runes at most")));
            }
            adventurer.runes.extend(std::iter::repeat_n(thing.item, thing.count as usize));
        }
        for name in &self.knacks {
            let knack = codex.item(&Noun::new(name)).filter(|item| item.kind == ItemKind::Knack);
            adventurer.knacks.push(knack.ok_or_else(|| Misread::new(name, "there is no such knack"))?.clone());
        }
        state.run.hp = self.hp.unwrap_or(adventurer.baseline_hp);
        state.campaign.adventurer = adventurer;
        state.campaign.levels_completed = self.levels_completed.clone().unwrap_or_else(|| (1..depth).collect());
        state.campaign.notes.extend(&self.notes);
        for (god, &points) in &self.favour {
            let (god, _) = favour::meant_by(codex, state, &god.as_str().into())?;
            let (id, _) = favour::find(codex, state, &god);
            state.campaign.favour.insert(id, Favour { god, points: points.into() });
        }
        let afflictions = [(Affliction::Bloodied, self.bloodied), (Affliction::Soaked, self.soaked)];
        state.run.afflictions = afflictions.into_iter().filter_map(|(it, ticks)| Some((it, ticks?.into()))).collect();
        state.run.level = state.blank_level(codex, depth);
        self.fill_pack(codex, state)
    }

    fn weapon_name(&self, codex: &Codex) -> Text {
        let written = self.weapon.unwrap_or_default();
        let id = Id::of(&written).replace('-', "");
        let known = codex.weapons.iter().find(|(known, _)| !id.is_empty() && known.replace('-', "").ends_with(&id));
        known.map_or(written, |(_, weapon)| weapon.name)
    }

    /// What is on paper is taken as it stands, even past the limits.
    fn fill_pack(&self, codex: &Codex, state: &mut State) -> Result<(), Misread> {
        let pack = &mut state.run.pack;
        for (index, armour) in self.armour.iter().enumerate() {
            let worn = index < codex.rules.limits.armour.into();
            pack.put(Thing { worn, ..Thing::new(Arc::new(Item::armour(armour.clone())), 1) });
        }
        if let Some(written) = self.coins.as_deref().filter(|coins| !coins.trim().is_empty()) {
            for coins in Goods::list(written)? {
                match coins {
                    Goods::Coins(amount, coin, Times::ONCE) if amount.count == 0 => {
                        pack.coins.add(coin, amount.plus.into())
                    }
                    _ => return Err(Misread::new(written, "write coins as `41gc 17sc 3cc`")),
                }
            }
        }
        if let Some(ration) =
            codex.items.values().find(|item| item.kind == ItemKind::Ration).filter(|_| self.rations > 0)
        {
            pack.put(Thing::new(ration.clone(), self.rations));
        }
        for (list, kind) in
            [(&self.potions, Some(ItemKind::Potion)), (&self.scrolls, Some(ItemKind::Scroll)), (&self.items, None)]
        {
            for several in list {
                pack.put(thing(codex, several, kind)?);
            }
        }
        Ok(())
    }
}

/// Under `potions`, "Healing" is the Healing Potion, and any other name is a potion too.
fn thing(codex: &Codex, several: &Written<Several>, kind: Option<ItemKind>) -> Result<Thing, Misread> {
    let Several { amount, noun, .. } = &**several;
    if amount.count > 0 || amount.plus < 1 {
        return Err(Misread::new(several.words(), "say how many with a plain number"));
    }
    let spellings = kind
        .into_iter()
        .flat_map(|kind| [format!("{} {}", noun.text, kind.word()), format!("{} of {}", kind.word(), noun.text)]);
    let known = spellings.into_iter().find_map(|name| codex.item(&Noun::new(&name))).cloned();
    let item = known.map_or_else(|| codex.item_called(noun), Ok)?;
    let item = match kind {
        Some(kind) if item.kind != kind => Arc::new(Item { kind, ..Item::clone(&item) }),
        _ => item,
    };
    Ok(Thing::new(item, amount.plus.unsigned_abs()))
}
