//! Enchanting a piece of armour. It takes only so many enchantments, no two the same, and never both fire and ice.

use std::sync::Arc;

use crate::codex::notation::{Bonus, Element, Enchantment, Stat, WhichGod, Written};
use crate::codex::{Id, Item, ItemKind};
use crate::rules::adventurer::favour;
use crate::rules::{Context, Event, Flow, Opt, Question};
use crate::state::Thing;

pub fn enchant(cx: &mut Context<'_>, enchantment: &Written<Enchantment>) -> Flow {
    let enchantment = with_its_god(cx, enchantment)?;
    let pieces = |cx: &Context<'_>| {
        let most = cx.codex.rules.limits.enchantments.into();
        let pieces = cx.state.run.pack.of_kind(ItemKind::Armour);
        pieces.filter(|(_, it)| takes(&it.item, &enchantment, most)).map(|(index, _)| Opt::Enchant(index)).collect()
    };
    let Some(Opt::Enchant(index)) = cx.choose_among(Question::Enchant, pieces)? else { return Ok(()) };
    let worn = cx.state.run.pack.things[index].worn;
    let piece = cx.state.run.pack.take(index, 1);
    let mut item = Item { enchanted: true, ..Item::clone(&piece.item) };
    item.enchantments.push(*enchantment.text());
    match &*enchantment {
        Enchantment::Bonus(bonus) => item.bonus.push(bonus.clone()),
        Enchantment::TripleWorth => item.price = Some(item.cost().percent(300).to_string().parse()?),
    }
    let piece = Thing { item: Arc::new(item), worn, ..piece };
    cx.tell(Event::Enchanted(piece.clone()));
    cx.state.run.pack.put(piece);
    Ok(())
}

/// A blessing that names no god is from any one of them.
fn with_its_god(cx: &mut Context<'_>, enchantment: &Written<Enchantment>) -> Flow<Written<Enchantment>> {
    let is_a_blessing =
        matches!(&**enchantment, Enchantment::Bonus(it) if it.stat == Stat::Favour && it.only.is_none());
    match is_a_blessing.then(|| favour::which(cx, &WhichGod::Random)).transpose()?.flatten() {
        Some(god) => Ok(format!("{} ({})", enchantment.words(), Id::of(&god)).parse()?),
        None => Ok(enchantment.clone()),
    }
}

fn takes(armour: &Item, enchantment: &Written<Enchantment>, most: usize) -> bool {
    let resists = |bonus: &Bonus, element: Element| bonus.applies(Stat::Resistance, Some(element.word()));
    let clashes = |old: &Bonus, new: &Bonus| {
        let opposites = [(Element::Fire, Element::Ice), (Element::Ice, Element::Fire)];
        opposites.into_iter().any(|(one, other)| resists(old, one) && resists(new, other))
    };
    let is_opposed =
        matches!(&**enchantment, Enchantment::Bonus(new) if armour.bonus.iter().any(|old| clashes(old, new)));
    armour.enchantments.len() < most && !armour.enchantments.contains(enchantment.text()) && !is_opposed
}
