//! Making an adventurer, who has the campaign's name: a weapon for life, two manoeuvres, an armour and a scroll.

use std::sync::Arc;

use strum::VariantArray;

use super::{advancement, knacks, pack};
use crate::codex::notation::{Effect, Goods};
use crate::codex::{Background, Codex, Difficulty, Id, Item, ItemKind, Noun, Step};
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Context, Event, Flow, Form, Opt, Question, Sheet};
use crate::state::{Adventurer, Run, State, Thing};

pub fn create(cx: &mut Context<'_>) -> Flow {
    let has_manoeuvres = cx.codex.weapons.values().any(|weapon| !weapon.tiers.is_empty());
    let quick = has_manoeuvres.then_some(Opt::QuickStart);
    let swear = (cx.state.settings().sworn || is_unedited(cx.state)).then_some(Opt::Swear);
    let mut options: Vec<_> = quick.into_iter().chain([Opt::Create, Opt::Join, Opt::Modules]).chain(swear).collect();
    if !cx.codex.backgrounds.is_empty() {
        options.extend([Opt::Backgrounds, Opt::Difficulties]);
        options.extend(cx.codex.modules.keys().cloned().map(Opt::Module));
    }
    match cx.choose_action(Question::Begin, options)? {
        Opt::QuickStart => quick_start(cx),
        Opt::Create => step_by_step(cx),
        Opt::Join => {
            let name = cx.state.adventurer().name;
            cx.fill(Form::Join, |text| Sheet::from_form(text, &name))?.apply(cx.codex, cx.state)?;
            cx.tell(Event::Created);
            pack_what_lasts(cx);
            Ok(())
        }
        Opt::Modules => choose_modules(cx),
        Opt::Module(id) => {
            switch_module(cx, id);
            Ok(())
        }
        Opt::Backgrounds => {
            let all = |cx: &Context<'_>| cx.codex.backgrounds.keys().cloned().map(Opt::Background).collect();
            if let Some(Opt::Background(id)) = cx.choose(Question::Background, all)? {
                cx.state.campaign.settings.background = Some(id);
            }
            Ok(())
        }
        Opt::Difficulties => {
            let all = |_: &Context<'_>| Difficulty::VARIANTS.iter().copied().map(Opt::Difficulty).collect();
            if let Some(Opt::Difficulty(difficulty)) = cx.choose(Question::Difficulty, all)? {
                cx.state.campaign.settings.difficulty = difficulty;
            }
            Ok(())
        }
        _ => {
            cx.state.campaign.settings.sworn ^= true;
            Ok(())
        }
    }
}

/// Nobody can give themselves things or figures, and then swear to no edits.
fn is_unedited(state: &State) -> bool {
    let (adventurer, run) = (state.adventurer(), &state.run);
    let has_gifts = !state.campaign.favour.is_empty() || !state.campaign.lockup.is_empty();
    let blank = Run { outing: run.outing.clone(), level: run.level.clone(), ..Run::default() };
    *adventurer == Adventurer { name: adventurer.name, ..Adventurer::default() } && *run == blank && !has_gifts
}

/// The form has no field for things, and everyone still has the lantern and the rest that they set out with.
fn pack_what_lasts(cx: &mut Context<'_>) {
    let kit = cx.codex.rules.kit.steps().iter().flat_map(|step| match step {
        Step::Do(effect) if let Effect::Get(goods) = &**effect => &goods[..],
        _ => &[],
    });
    let items = kit.filter_map(|goods| if let Goods::Things(it, _) = goods { cx.codex.item(&it.noun) } else { None });
    for item in items.filter(|item| item.kind == ItemKind::Sundry) {
        cx.state.run.pack.put(Thing::new(item.clone(), 1));
    }
}

fn choose_modules(cx: &mut Context<'_>) -> Flow {
    let options: Vec<_> = [Opt::Back].into_iter().chain(cx.codex.modules.keys().cloned().map(Opt::Module)).collect();
    while let Some(Opt::Module(id)) = cx.choose(Question::Modules, |_| options.clone())? {
        switch_module(cx, id);
    }
    Ok(())
}

fn switch_module(cx: &mut Context<'_>, id: Id) {
    let modules = &mut cx.state.campaign.settings.modules;
    if !modules.remove(&id) {
        modules.insert(id);
    }
}

/// The one that was chosen, or else the first. Someone who is made for a lair has none unless they choose.
pub fn background<'c>(codex: &'c Codex, state: &State) -> Option<(Id, &'c Background)> {
    let first = || codex.backgrounds.keys().next().copied().filter(|_| state.run.outing.is_none());
    let id = state.settings().background.or_else(first)?;
    Some((id, codex.backgrounds.get(&id)?))
}

fn starters(codex: &Codex, kind: ItemKind) -> impl Iterator<Item = &Arc<Item>> {
    codex.items.values().filter(move |item| item.starter && item.kind == kind)
}

/// The first of everything, which the codex lists with a beginner in mind.
fn quick_start(cx: &mut Context<'_>) -> Flow {
    let codex = cx.codex;
    let favourite = background(codex, cx.state).and_then(|(_, it)| codex.weapons.get(&it.weapon?));
    let mut weapons = favourite.into_iter().chain(codex.weapons.values());
    if let Some((weapon, tier)) = weapons.find_map(|weapon| Some((weapon, weapon.tiers.first()?))) {
        let adventurer = &mut cx.state.campaign.adventurer;
        adventurer.weapon = weapon.name;
        adventurer.manoeuvres =
            tier.iter().take(codex.rules.rank(1).manoeuvres.into()).chain(&weapon.signature).cloned().collect();
    }
    let gear = [ItemKind::Armour, ItemKind::Scroll].map(|kind| starters(codex, kind).next().cloned());
    finish(cx, gear)
}

fn step_by_step(cx: &mut Context<'_>) -> Flow {
    let weapons = |cx: &Context<'_>| cx.codex.weapons.keys().cloned().map(Opt::Weapon).collect();
    if let Some(Opt::Weapon(weapon)) = cx.choose_among(Question::Weapon, weapons)? {
        let (weapon, adventurer) = (&cx.codex.weapons[&weapon], &mut cx.state.campaign.adventurer);
        adventurer.weapon = weapon.name;
        adventurer.manoeuvres.extend(weapon.signature.clone());
    }
    advancement::fill_slots(cx)?;
    let armour = choose_starter(cx, ItemKind::Armour, Question::StartingArmour, Form::Armour)?;
    let scroll = choose_starter(cx, ItemKind::Scroll, Question::StartingScroll, Form::Scroll)?;
    finish(cx, [armour, scroll])
}

fn choose_starter(cx: &mut Context<'_>, kind: ItemKind, question: Question, form: Form) -> Flow<Option<Arc<Item>>> {
    let options = |cx: &Context<'_>| starters(cx.codex, kind).cloned().map(Opt::Item).collect();
    if let Some(Opt::Item(item)) = cx.choose_among(question, options)? {
        return Ok(Some(item));
    }
    let codex = cx.codex;
    cx.fill(form, |text| match (text, kind) {
        ("", _) => Ok(None),
        (_, ItemKind::Armour) => Ok(Some(Arc::new(Item::armour(text.parse()?)))),
        _ => Ok(Some(Arc::new(Item { kind, ..Item::clone(&*codex.item_called(&Noun::new(text))?) }))),
    })
}

fn finish(cx: &mut Context<'_>, gear: [Option<Arc<Item>>; 2]) -> Flow {
    // Someone made for a lair is of the level that it suits.
    let level = cx.state.run.outing.as_ref().and_then(|outing| cx.codex.listing(&outing.lair)?.level).unwrap_or(1);
    advancement::set_level(cx, level);
    cx.state.campaign.adventurer.xp = cx.codex.rules.rank(level).xp;
    cx.state.run.hp = cx.state.adventurer().baseline_hp;
    cx.state.run.level = cx.state.blank_level(cx.codex, 1);
    cx.tell(Event::Created);
    for item in gear.into_iter().flatten() {
        pack::stow(cx, Thing::new(item, 1))?;
    }
    script::run(cx, &cx.codex.rules.kit, &Scope::default())?;
    knacks::take_up_weapon(cx);
    let Some((id, background)) = background(cx.codex, cx.state) else { return Ok(()) };
    cx.state.campaign.settings.background = Some(id);
    script::run(cx, &background.kit, &Scope::of(&background.name))
}
