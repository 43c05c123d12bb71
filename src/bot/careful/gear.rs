//! What things are worth to keep, and when to use one outside a fight.

use super::appraisal::{Prospect, money_worth};
use super::fighting::FIGHTS_A_LEVEL;
use super::knowledge::MOST_NESTING;
use super::{Judge, best, worthwhile};
use crate::codex::notation::{Duration, Effect, Side, Stat};
use crate::codex::{Item, ItemKind, Moment, Step};
use crate::rules::Opt;
use crate::rules::adventurer::items;
use crate::rules::dungeon::journey;
use crate::state::Thing;

impl Judge<'_> {
    /// The HP that one use of an item is sure to restore, if so much is missing.
    pub(super) fn healing(&self, item: &Item) -> f64 {
        let heals = |step: &Step| match step {
            Step::Do(effect) => match **effect {
                Effect::Heal(amount) | Effect::GainHp(amount) => self.amount(amount),
                Effect::HealFully => self.baseline(),
                _ => 0.0,
            },
            _ => 0.0,
        };
        item.script.steps().iter().map(heals).sum::<f64>().min(0.8 * self.baseline())
    }

    /// What one use is worth if it is saved for a worse moment.
    pub(super) fn charge_worth(&self, item: &Item) -> f64 {
        let healing = self.healing(item);
        let resale = money_worth(item.cost()) / 2.0 / f64::from(item.uses.unwrap_or(1).max(1));
        match item.kind {
            // These can save a life in the middle of a fight.
            ItemKind::Potion | ItemKind::Magic if healing > 0.0 => 1.5 * healing,
            _ if healing > 0.0 => 0.8 * healing,
            ItemKind::Bomb => 0.1 * self.baseline(),
            ItemKind::Sundry if self.is_fuel(item) => 0.2 * self.baseline(),
            _ => resale,
        }
    }

    pub(super) fn item_worth(&self, item: &Item) -> f64 {
        let resale = money_worth(item.cost()) / 2.0;
        match item.kind {
            ItemKind::Gem | ItemKind::Treasure | ItemKind::Half => 2.0 * resale,
            ItemKind::Ration if self.state.run.pack.count_of(ItemKind::Ration) < 3 => {
                1.0 + f64::from(journey::meal(self.codex, self.state))
            }
            ItemKind::Quest => resale + 0.15 * self.baseline(),
            ItemKind::Armour => resale,
            ItemKind::Knack => self.knack_worth(item),
            _ if item.script.is_empty() => resale + self.passive_worth(item),
            _ => self.charge_worth(item) * f64::from(item.uses.unwrap_or(1)) + self.passive_worth(item),
        }
    }

    /// What an item does just by being carried, worn or engraved.
    pub(super) fn passive_worth(&self, item: &Item) -> f64 {
        if item.bonus.is_empty() && item.on.is_empty() {
            return 0.0;
        }
        let bonuses = item.bonus.iter().map(|bonus| self.lasting(Side::Adventurer, bonus, Duration::Level).gain);
        let typical = Judge::new(self.codex, &self.survey().typical, self.knowledge);
        let hooks = item.on.iter().map(|(&moment, script)| {
            let worth = self.times_a_level(moment) * typical.script_worth(script);
            // One that waits for its occasion is still worth something.
            if worth == 0.0 { 0.05 * self.baseline() } else { worth }
        });
        bonuses.chain(hooks).sum()
    }

    /// How often a moment comes in half a level, which is as far as a bonus for the level is reckoned.
    fn times_a_level(&self, moment: Moment) -> f64 {
        let (fights, usual) = (FIGHTS_A_LEVEL / 2.0, &self.survey().fight);
        match moment {
            Moment::Level | Moment::Rest | Moment::Town => 0.5,
            Moment::Room | Moment::Corridor => 1.5 * fights,
            Moment::Fight | Moment::Kill | Moment::Victory => fights,
            Moment::Round => fights * usual.rounds,
            Moment::Hit => fights * usual.rounds * usual.first.dealt.hits,
            Moment::Wounded => fights * usual.rounds * usual.suffered.hits,
        }
    }

    /// What a knack does by itself, with spare Shift, and when it is called on in each fight.
    fn knack_worth(&self, knack: &Item) -> f64 {
        let typical = Judge::new(self.codex, &self.survey().typical, self.knowledge);
        let spare = knack.spare.first().map_or(0.0, |it| typical.lasting(it.side, &it.bonus, it.duration).gain);
        let called = typical.script_worth(&knack.script).max(0.0);
        self.passive_worth(knack) + spare * self.times_a_level(Moment::Hit) + called * self.times_a_level(Moment::Fight)
    }

    /// What using an item now would bring, allowing for a scroll's chance of going wrong.
    pub(super) fn use_prospect(&self, item: &Item) -> Prospect {
        let prospect = self.prospect(&item.script, MOST_NESTING);
        if item.kind != ItemKind::Scroll || self.worth(prospect) <= 0.0 {
            return prospect;
        }
        let pips = items::casting_pips(self.state, item);
        let casts = self.knowledge.casting_chance(item, pips);
        let level = f64::from(self.state.adventurer().level);
        let xp = self.xp_worth(f64::from(self.codex.rules.magic.scroll_xp_per_level) * level);
        let miscast = Prospect::hp(level * (f64::from(item.fail) - 1.0).min(0.0) / 4.0);
        prospect * casts + miscast * (1.0 - casts) + Prospect::gain(xp)
    }

    /// What to open the pack for, if anything.
    pub(super) fn errand_in_pack(&self) -> Option<Opt> {
        if let Some(piece) = self.piece_to_wear() {
            return Some(Opt::Wear(piece));
        }
        if self.state.run.town.is_some() {
            return None;
        }
        let gain = |item: &Item| self.worth(self.use_prospect(item)) - self.charge_worth(item);
        let nth = worthwhile(self.state.run.pack.usable(), |(_, thing)| {
            self.is_worth_a_look(thing).then(|| gain(&thing.item))
        })?;
        self.state.run.pack.usable().nth(nth).map(|(index, _)| Opt::Use(index))
    }

    /// Leaves out healing that would be wasted, a bonus that is on already, and what only a fight gives a use to.
    fn is_worth_a_look(&self, thing: &Thing) -> bool {
        let (item, state) = (&thing.item, self.state);
        let untimely = |effect: &Effect| match effect {
            Effect::Modify { duration: Duration::Fight | Duration::Rounds(_), .. } | Effect::OpenTheWay => true,
            Effect::Modify { bonus, .. } => {
                bonus.stat == Stat::Phasing || state.run.modifiers.iter().any(|it| it.bonus == *bonus)
            }
            _ => false,
        };
        !item.script.needs_foe()
            && items::can_use(self.codex, state, thing)
            && (item.condition.is_none() || self.health() < 0.5 || self.healing(item) <= 1.25 * self.missing_hp())
            && !item.script.is_empty()
            && !item.script.any_effect(untimely)
    }

    /// With no space for a find: use it, or leave whichever is worth least.
    pub(super) fn make_space(&self, find: &Thing, options: &[Opt]) -> Option<usize> {
        let to_keep = |item: &Item| self.item_worth(item) + self.armour_gain(item);
        let worth = |option: &Opt| match option {
            Opt::Item(item) => Some(self.worth(self.use_prospect(item))),
            Opt::Drop(index) => Some(to_keep(&find.item) - to_keep(&self.state.run.pack.things[*index].item) - 0.01),
            _ => Some(0.0),
        };
        best(options, worth).map(|(index, _)| index)
    }
}
