//! In town: sell what is not wanted, buy what saves most HP for the money, and spend the evening at the temple.

use std::sync::Arc;

use super::appraisal::money_worth;
use super::knowledge::MOST_NESTING;
use super::wardrobe::Outfit;
use super::{Judge, best, place_of, worthwhile};
use crate::codex::notation::{Effect, Fact, Goods, Money, Several, Stat};
use crate::codex::{Item, ItemKind, Slot};
use crate::rules::dungeon::journey;
use crate::rules::{Opt, town};
use crate::state::{Thing, TownPlace, units};

/// The least that a purchase must save, as a share of what its price is worth.
const FAIR_DEAL: f64 = 0.25;

impl Judge<'_> {
    /// A place stays open until business is done there, so only those with business to do are visited.
    pub(super) fn errand_in_town(&self, options: &[Opt]) -> Opt {
        use TownPlace::*;
        if self.errand_in_pack().is_some() {
            return Opt::Pack;
        }
        let pays = |&place: &TownPlace| match place {
            Temple => true,
            Wrestling => self.wrestling_pays(),
            _ => self.business(place).is_some(),
        };
        let open = |&place: &TownPlace| place_of(options, &Opt::Visit(place)).is_some();
        [Market, Engraver, Herbalist, Wrestling, Temple]
            .into_iter()
            .filter(open)
            .find(pays)
            .map_or(Opt::Leave, Opt::Visit)
    }

    fn wrestling_pays(&self) -> bool {
        let table = self.codex.table(Slot::ArmWrestling);
        table.is_some_and(|table| self.worth(self.rows(table, self.state.stat(Stat::Discipline), MOST_NESTING)) > 0.0)
    }

    /// The next thing to do at a place, if there is any.
    pub(super) fn business(&self, place: TownPlace) -> Option<Opt> {
        let things = &self.state.run.pack.things;
        let sells = |thing: &Thing| town::can_sell(self.codex, self.state, place, thing) && self.is_for_sale(thing);
        if town::may_sell(self.state, place) && things.iter().any(sells) {
            return Some(Opt::Sell);
        }
        if let TownPlace::Market | TownPlace::Herbalist = place {
            return self.purchase(place).map(|item| Opt::Buy(item.id));
        }
        let mut options = town::options(self.codex, self.state, place);
        let nth = worthwhile(&options, |option| match option {
            Opt::Engrave(index) => Some(self.passive_worth(&things[*index].item)),
            Opt::Donate(_) => Some(1.0),
            _ => None,
        })?;
        Some(options.swap_remove(nth))
    }

    /// The best bargain. Armour takes longest to judge and never scores 1, so it is tried on last, if at all.
    fn purchase(&self, place: TownPlace) -> Option<&Item> {
        let (purse, wealth) = (self.spending_money(place), self.state.run.pack.wealth());
        let (mut armour, mut supplies) = (Vec::new(), Vec::new());
        for ware in town::stock(self.codex, self.state, place) {
            match ware.kind {
                kind if ware.cost() > if kind == ItemKind::Ration { wealth } else { purse } => {}
                ItemKind::Armour => armour.push(ware),
                _ if let Some(deal) = self.bargain(ware) => supplies.push((ware, deal)),
                _ => {}
            }
        }
        let supply = best(&supplies, |&(_, deal)| Some(deal)).map(|(nth, _)| supplies[nth]);
        let to_beat = supply.map_or(0.0, |(_, deal)| deal);
        let piece = (to_beat < 1.0 && !armour.is_empty()).then(|| {
            let outfit = self.best_outfit();
            worthwhile(&armour, |piece| self.armour_bargain(piece, &outfit).filter(|&deal| deal >= to_beat))
        });
        piece.flatten().map(|nth| armour[nth]).or(supply.map(|(item, _)| item)).map(|item| &**item)
    }

    /// The market comes first, and must leave something for the engraver and the herbalist.
    fn spending_money(&self, place: TownPlace) -> Money {
        let (pack, figures) = (&self.state.run.pack, &self.codex.rules.town);
        if place != TownPlace::Market {
            return pack.wealth();
        }
        let runes = pack.count_of(ItemKind::Rune).min(figures.engravings_a_visit.into());
        let herbs = town::stock(self.codex, self.state, TownPlace::Herbalist).filter(|it| self.healing_from(it) > 0.0);
        let dearest = || herbs.map(|ware| ware.cost().0).max();
        let dearest = (pack.count_of(ItemKind::Potion) >= 2).then(dearest).flatten();
        Money(pack.wealth().0 - figures.engraving.0 * i64::from(runes) - 2 * dearest.unwrap_or(0))
    }

    /// The HP in the best batch of remedy that a herb makes by itself.
    fn healing_from(&self, herb: &Item) -> f64 {
        let is_the_herb = |(fact, _): (&Fact, bool)| matches!(fact, Fact::Has(wanted) if herb.is(&wanted.noun));
        let recipes = self
            .codex
            .actions
            .values()
            .filter(|it| it.condition.as_ref().is_some_and(|it| it.facts().all(is_the_herb)));
        let made = recipes
            .flat_map(|it| it.script.effects_of_its_own())
            .flat_map(|effect| if let Effect::Get(goods) = effect { &goods[..] } else { &[] });
        let healing = |goods: &Goods| {
            let Goods::Things(Several { amount, noun, .. }, _) = goods else { return None };
            self.codex.item(noun).filter(|it| self.is_good_remedy(it)).map(|it| amount.mean() * self.healing(it))
        };
        made.filter_map(healing).fold(0.0, f64::max)
    }

    fn is_good_remedy(&self, item: &Item) -> bool {
        item.kind == ItemKind::Remedy && self.healing(item) >= 0.08 * self.baseline()
    }

    /// What a purchase would save, for each point that its price is worth.
    fn bargain(&self, item: &Arc<Item>) -> Option<f64> {
        let pack = &self.state.run.pack;
        let held = || units(pack.of_kind(item.kind).filter(|(_, thing)| thing.item.id == item.id));
        let of_kind = || f64::from(pack.count_of(item.kind));
        let cures = || item.script.any_effect(|effect| matches!(effect, Effect::Clear(_)));
        let saves = match item.kind {
            ItemKind::Ration if of_kind() < 4.0 => {
                4.0 * f64::from(journey::meal(self.codex, self.state)) / (1.0 + of_kind())
            }
            // A potion's place in the pack is worth something too, which tells against the weak ones.
            ItemKind::Potion | ItemKind::Scroll => 2.0 * (self.healing(item) - 0.18 * self.baseline()),
            ItemKind::Herb if held() < 2 && pack.count_of(ItemKind::Remedy) < 6 => self.healing_from(item),
            ItemKind::Remedy if self.is_good_remedy(item) && held() < 5 => self.healing(item),
            ItemKind::Remedy if cures() && held() == 0 => 3.0,
            ItemKind::LockPick if of_kind() < 2.0 => 0.1 * self.baseline(),
            ItemKind::Thrown if of_kind() < 2.0 => 1.5 * self.survey().fight.saved_by_damage(item.damage.into()),
            ItemKind::Sundry if self.is_fuel(item) && held() == 0 => 9.0,
            ItemKind::Sundry if self.is_asked_for(item) && held() == 0 => 0.02 * self.baseline(),
            ItemKind::Sundry if item.gives_light() && self.state.run.pack.count(|it| it.item.gives_light()) == 0 => 9.0,
            ItemKind::Magic | ItemKind::Rune if held() == 0 && item.stock.is_none() => 3.0 * self.passive_worth(item),
            _ => return None,
        };
        let deal = saves / money_worth(item.cost()).max(0.01);
        (deal > FAIR_DEAL && self.can_carry(&Thing::new(item.clone(), 1))).then_some(deal)
    }

    /// Only three pieces can be worn, so among fair deals the one that adds most is best.
    fn armour_bargain(&self, piece: &Arc<Item>, outfit: &Outfit<'_>) -> Option<f64> {
        let gain = self.gain_from_buying(outfit, piece);
        let is_fair = gain > 0.1 * self.baseline() && gain > FAIR_DEAL * money_worth(piece.cost());
        (is_fair && self.can_carry(&Thing::new(piece.clone(), 1))).then_some(gain / (gain + self.baseline()))
    }

    /// Whether it fills a light that is more than half burnt.
    pub(super) fn is_fuel(&self, item: &Item) -> bool {
        let is_low = |light: &Thing| light.rooms_left().is_some_and(|left| left < light.burnt);
        self.state.run.pack.things.iter().any(|light| light.item.fuel == Some(item.id) && is_low(light))
    }

    fn is_asked_for(&self, item: &Item) -> bool {
        self.survey().asks_for(item)
    }

    fn is_for_sale(&self, thing: &Thing) -> bool {
        let item = &thing.item;
        let is_slight = |worth: f64| worth < 0.15 * self.baseline() && self.state.depth() > 1;
        let unwanted = match item.kind {
            ItemKind::Gem | ItemKind::Treasure => true,
            ItemKind::Armour => self.armour_gain(item) <= 0.01,
            ItemKind::Potion | ItemKind::Scroll => is_slight(self.healing(item).max(self.charge_worth(item))),
            ItemKind::Rune => self.state.adventurer().runes.len() >= self.codex.rules.town.weapon_runes.into(),
            ItemKind::Half => thing.count > 1,
            ItemKind::Thrown => is_slight(2.0 * f64::from(item.damage)) && self.state.run.pack.count_of(item.kind) > 2,
            ItemKind::Remedy => is_slight(10.0 * self.healing(item)) && self.healing(item) > 0.0,
            ItemKind::Food | ItemKind::Container | ItemKind::Herb | ItemKind::Sundry => {
                let makes_a_remedy = item.kind == ItemKind::Herb && self.healing_from(item) > 0.0;
                item.script.is_empty() && self.passive_worth(item) <= 0.0 && !self.is_asked_for(item) && !makes_a_remedy
            }
            _ => false,
        };
        unwanted && town::sale_price(self.codex, self.state, thing).is_some()
    }

    pub(super) fn sell(&self, options: &[Opt]) -> Option<usize> {
        let things = &self.state.run.pack.things;
        let adds = |option: &Opt| match option {
            Opt::AddToLot(index) => self.is_for_sale(&things[*index]),
            _ => matches!(option, Opt::AddValuables),
        };
        let ends = |option: &Opt| matches!(option, Opt::Barter | Opt::Back);
        options.iter().position(adds).or_else(|| options.iter().position(ends))
    }
}
