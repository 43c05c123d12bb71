//! Making and mending by a recipe from the player's book. A remedy comes in a batch of doses and earns XP, a bomb
//! earns none, and anything else counts as mended: more XP, and double for armour.

use std::sync::Arc;

use super::{advancement, pack};
use crate::codex::notation::{Effect, Goods, Misread, Several, Times};
use crate::codex::{Item, ItemKind};
use crate::dice::Dice;
use crate::rules::scripts::effects;
use crate::rules::scripts::script::Scope;
use crate::rules::{Context, Event, Field, FilledForm, Flow, Form, Reason, fields};
use crate::state::Thing;

pub fn follow_recipe(cx: &mut Context<'_>) -> Flow {
    let read = |text: &str| {
        let form = FilledForm::read(fields::RECIPE, text)?;
        let (makes, from) = (&form[Field::Makes], &form[Field::From]);
        let counted = makes.starts_with(|c: char| c.is_ascii_digit());
        (!makes.is_empty()).then(|| Ok((makes.parse::<Several>()?, counted, from.to_owned()))).transpose()
    };
    let Some((makes, counted, from)) = cx.fill(Form::Recipe, read)? else { return Ok(()) };
    let short = |wanted: &Several| i64::from(cx.state.run.pack.holds(wanted)) < wanted.amount.most().into();
    let from = Several::list(&from)?;
    if let Some(lacking) = from.iter().find(|wanted| short(wanted)) {
        return Err(Misread(format!("you need {} `{}`", lacking.amount, lacking.noun.text)).into());
    }
    let (figures, mut item) = (&cx.codex.rules.crafts, cx.codex.item_called(&makes.noun)?);
    let herbs = || cx.state.run.pack.of_kind(ItemKind::Herb);
    if item.kind == ItemKind::Sundry && from.iter().any(|it| herbs().any(|(_, herb)| herb.item.is(&it.noun))) {
        item = Arc::new(Item { kind: ItemKind::Remedy, ..Item::clone(&item) });
    }
    effects::apply(
        cx,
        &Effect::Lose(from.into_iter().map(|it| Goods::Things(it, Times::ONCE)).collect()),
        &Scope::of(&item.name),
    )?;
    if let Some(dented) = cx.state.run.pack.things.iter_mut().find(|it| it.dents > 0 && it.item.id == item.id) {
        (dented.dents, item) = (0, dented.item.clone());
        cx.tell(Event::Mended(item.clone()));
    } else {
        let by_the_batch = item.kind == ItemKind::Remedy && !counted && makes.amount == Dice::fixed(1);
        let count = cx.roll(Reason::Amount(item.name), if by_the_batch { *figures.doses } else { makes.amount })?;
        pack::stow(cx, Thing::new(item.clone(), count.max(0).unsigned_abs()))?;
    }
    let xp = match item.kind {
        ItemKind::Remedy => figures.remedy_xp_per_level,
        ItemKind::Bomb | ItemKind::Herb => 0,
        ItemKind::Armour => figures.armour_xp_per_level,
        _ => figures.mending_xp_per_level,
    };
    advancement::gain_xp_per_level(cx, xp.into())
}
