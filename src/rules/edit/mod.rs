//! Changing the game by hand, on the record.

mod card;
mod command;
mod dice;
mod journal;
mod place;
#[cfg(test)]
mod tests;

pub use command::COMMANDS;

use command::Edit;

use super::adventurer::{advancement, afflictions, favour, health, quests};
use super::scripts::script::{self, Scope};
use super::scripts::{checks, effects};
use super::{Context, Event, Flow, Halt, fight, paper};
use crate::codex::notation::{Effect, Goods, Misread, Several, Stat, Times};
use crate::codex::{Id, ItemKind, Noun, Script, Step, Text};
use crate::dice::{Dice, MOST_POINTS};
use crate::state::{LEAST_GRID, MOST_GRID, MapMode, Phase, Room, Thing};

pub fn corrects_a_card(command: &str) -> bool {
    matches!(command.parse(), Ok(Edit::Card(..)))
}

pub fn writes_a_note(command: &str) -> bool {
    matches!(command.parse(), Ok(Edit::Note(_) | Edit::Reword(..)))
}

/// `midway` is whether a rule is waiting for an answer. It goes on afterwards, unless the edit has led elsewhere.
pub(super) fn make(cx: &mut Context<'_>, command: &str, midway: bool) -> Flow {
    let edit = match command.parse()? {
        // A table may be named after its dice.
        Edit::Roll(dice) if cx.codex.tables.contains_key(&Id::of(&dice)) => Edit::Effects(Script::of_effects(command)?),
        Edit::Effects(_)
            if let Some(foes) = command.strip_prefix("fight ").filter(|it| cx.state.is_book() && !it.contains(';')) =>
        {
            Edit::Effects(paper::read_foes(foes)?)
        }
        edit => edit,
    };
    if command.contains('\n') && !matches!(edit, Edit::Note(_) | Edit::Reword(..)) {
        return refuse("only a note can have more than one line");
    }
    let is_the_players_own =
        matches!(edit, Edit::Note(_) | Edit::Mark(..) | Edit::Reword(..) | Edit::Count(..) | Edit::Roll(_));
    let is_creating = cx.state.phase() == Phase::Creating;
    let is_fair = is_the_players_own
        || matches!(edit, Edit::Dice(_) | Edit::Map(_) | Edit::Grid(_) | Edit::Lookup(_))
        || (is_creating && matches!(edit, Edit::Module(..) | Edit::Name(_)));
    if cx.state.settings().sworn && !is_fair {
        return refuse("this campaign is sworn to no undo and no edits");
    }
    if is_creating && needs_an_adventurer(&edit) {
        return refuse("make the adventurer first: until then there is no HP, XP, fight or map to change");
    }
    // A whole card would fill the story, and the answer's own record has all of it.
    let said = if matches!(edit, Edit::Card(..)) { command.split('|').next().unwrap_or(command) } else { command };
    let before = Box::new(cx.state.clone());
    let flow = apply(cx, edit, midway);
    if matches!(flow, Ok(()) | Err(Halt::Finished)) && !is_the_players_own {
        cx.tell(Event::Edited { command: said.trim().into(), before });
    }
    flow
}

fn refuse<T>(why: &str) -> Flow<T> {
    Err(Misread(why.to_owned()).into())
}

fn misread(error: impl ToString) -> Misread {
    Misread(error.to_string())
}

fn needs_an_adventurer(edit: &Edit) -> bool {
    use Effect::{Break, Clear, Favour, Get, Lose, LoseAll, Modify, Nothing, Suffer};
    match edit {
        Edit::Effects(script) => script.any_effect(|effect| {
            !matches!(
                effect,
                Nothing
                    | Get(_)
                    | Lose(_)
                    | LoseAll(_)
                    | Break(_)
                    | Favour { .. }
                    | Modify { .. }
                    | Suffer { .. }
                    | Clear(_)
            )
        }),
        Edit::Hp(_) | Edit::Xp(_) | Edit::Level(_) | Edit::QuestDone(_) | Edit::Effect(_) | Edit::Place(_) => true,
        Edit::FoeHp(..) | Edit::Card(..) | Edit::EndFight | Edit::RoomName(_) => true,
        Edit::Stat(..)
        | Edit::Rations(_)
        | Edit::Favour(..)
        | Edit::Ticks(..)
        | Edit::ClearModifiers
        | Edit::Check(_) => false,
        Edit::Name(_) | Edit::Weapon(_) | Edit::Learn(_) | Edit::Forget(_) | Edit::Mark(..) | Edit::Note(_) => false,
        Edit::Dice(_) | Edit::Map(_) | Edit::Grid(_) | Edit::Lookup(_) | Edit::Module(..) => false,
        Edit::Reword(..) | Edit::Count(..) | Edit::Roll(_) => false,
    }
}

fn apply(cx: &mut Context<'_>, edit: Edit, midway: bool) -> Flow {
    let source: Text = "An edit".into();
    match edit {
        Edit::Hp(change) => {
            let step = change.step_from(cx.state.run.hp);
            health::gain(cx, step);
            health::lose(cx, -step, &source)?;
        }
        Edit::Xp(change) => advancement::gain_xp(cx, change.step_from(cx.state.adventurer().xp))?,
        Edit::Level(change) => {
            let level = i32::from(cx.state.adventurer().level);
            let level = (level + change.step_from(level)).clamp(1, cx.codex.rules.ranks.len() as i32);
            advancement::set_level(cx, level as u8);
        }
        Edit::Stat(stat, change) => {
            if let Some(base) = cx.state.campaign.adventurer.base_mut(stat) {
                *base = (*base + change.step_from(*base)).clamp(i32::from(stat == Stat::Baseline), MOST_POINTS);
            }
        }
        Edit::Rations(change) => {
            let step = change.step_from(cx.state.run.pack.count_of(ItemKind::Ration).min(MOST_POINTS as u32) as i32);
            let (amount, noun) = (Dice::fixed(step.abs()), Noun::new(ItemKind::Ration.word()));
            let rations = vec![Goods::Things(Several { amount, noun, different: false }, Times::ONCE)];
            let effect = if step < 0 { Effect::Lose(rations) } else { Effect::Get(rations) };
            effects::apply(cx, &effect, &Scope::of(&source))?;
        }
        Edit::Favour(god, change) => {
            let (god, points) = favour::meant_by(cx.codex, cx.state, &god)?;
            favour::change(cx, &god, change.step_from(points));
        }
        Edit::Ticks(affliction, ticks) => {
            let gathered = cx.state.run.afflictions.get(&affliction).copied().unwrap_or(0);
            afflictions::suffer(cx, affliction, ticks - gathered);
        }
        Edit::FoeHp(nth, change) => {
            let foe = nth_foe(cx, nth)?;
            match cx.foe(foe).hp + change.step_from(cx.foe(foe).hp) {
                hp @ 1.. => cx.foe_mut(foe).hp = hp.min(MOST_POINTS),
                _ => fight::slay(cx, foe)?,
            }
        }
        Edit::Card(nth, correction) => card::correct(cx, nth_foe(cx, nth)?, correction)?,
        Edit::Effects(script) => {
            check_effects(cx, &script)?;
            script::run(cx, &script, &Scope::of(&source))?;
        }
        Edit::Effect(effect) => effects::apply(cx, &effect, &Scope::of(&source))?,
        Edit::Check(test) => {
            checks::test(cx, test)?;
        }
        Edit::QuestDone(name) => finish_quest(cx, name)?,
        Edit::Lookup(lookup) => cx.state.campaign.settings.lookup = lookup,
        Edit::ClearModifiers => cx.state.run.modifiers.clear(),
        Edit::Name(name) => cx.state.campaign.adventurer.name = name,
        Edit::Weapon(weapon) => cx.state.campaign.adventurer.weapon = weapon,
        Edit::Learn(manoeuvre) => cx.state.campaign.adventurer.manoeuvres.push(manoeuvre),
        Edit::Forget(name) => forget(cx, &name)?,
        Edit::EndFight if cx.state.run.fight.is_none() => return refuse("there is no fight"),
        // The waiting rule counts on its fight, which ends as the action settles.
        Edit::EndFight if midway => cx.fight_mut().foes.iter_mut().for_each(|foe| foe.fled |= foe.hp > 0),
        Edit::EndFight => fight::end(cx)?,
        Edit::Note(words) => journal::note(cx, words),
        Edit::Reword(nth, words) => journal::reword(cx, nth, words)?,
        Edit::Count(name, count) => journal::count(cx, name, count)?,
        Edit::Roll(written) => dice::roll(cx, written)?,
        Edit::Mark(marker, words) => journal::mark(cx, marker, words)?,
        Edit::RoomName(name) => room(cx)?.name = name,
        Edit::Dice(mode) => cx.state.campaign.settings.dice = mode,
        Edit::Map(mode) => {
            cx.state.campaign.settings.map = mode;
            // Rooms that were never placed cannot be drawn now, so the map comes back on the next level.
            cx.state.run.level.undrawn |= mode == MapMode::Off;
        }
        Edit::Grid(side) if (LEAST_GRID..=MOST_GRID).contains(&side) => cx.state.campaign.settings.grid = side,
        Edit::Grid(_) => return refuse(&format!("the grid is from {LEAST_GRID} to {MOST_GRID} squares a side")),
        Edit::Module(id, true) if !cx.codex.modules.contains_key(&id) => {
            return refuse(&format!("there is no module `{id}`"));
        }
        Edit::Module(id, true) => {
            cx.state.campaign.settings.modules.insert(id);
        }
        Edit::Module(id, false) => {
            cx.state.campaign.settings.modules.remove(&id);
        }
        Edit::Place(edit) => place::change(cx, edit)?,
    }
    Ok(())
}

/// A whole name, or else the start of just one.
fn forget(cx: &mut Context<'_>, name: &Id) -> Flow {
    let known = &mut cx.state.campaign.adventurer.manoeuvres;
    let names: Vec<_> = known.iter().map(|known| Id::of(&known.name)).collect();
    let begun: Vec<_> = (0..names.len()).filter(|&index| names[index].starts_with(&**name)).collect();
    match (names.iter().position(|known| known == name), &begun[..]) {
        (Some(index), _) | (None, &[index]) => known.remove(index),
        (None, []) => return refuse("you know no such manoeuvre"),
        (None, _) => return refuse("more than one manoeuvre starts like that"),
    };
    Ok(())
}

/// A script may quietly do nothing, but a player who mistypes should hear of it.
fn check_effects(cx: &Context<'_>, script: &Script) -> Flow {
    paper::refuse_stray_amounts(script)?;
    for step in script.steps() {
        let Step::Do(effect) = step else { continue };
        if effect.needs_foe() && cx.state.run.fight.is_none() {
            return refuse("there is no fight");
        }
        let Effect::Lose(list) = &**effect else { continue };
        for goods in list {
            let has = |wanted| cx.state.run.pack.things.iter().any(|thing: &Thing| thing.counts_as(wanted));
            if let Goods::Things(wanted, _) = goods
                && !has(&wanted.noun)
            {
                return refuse(&format!("you have no `{}`", wanted.noun.text));
            }
        }
    }
    Ok(())
}

fn room<'s>(cx: &'s mut Context<'_>) -> Flow<&'s mut Room> {
    cx.state.room_mut().map_or_else(|| refuse("you are not in a room"), Ok)
}

fn nth_foe(cx: &Context<'_>, nth: usize) -> Flow<usize> {
    let found = cx.state.run.fight.as_ref().and_then(|fight| fight.standing().nth(nth.checked_sub(1)?));
    found.map_or_else(|| refuse("there is no such foe"), |(index, _)| Ok(index))
}

/// With no name it only gives the XP, for a quest that was kept on paper.
fn finish_quest(cx: &mut Context<'_>, name: Id) -> Flow {
    if name.is_empty() {
        return advancement::gain_xp_per_level(cx, cx.codex.rules.checks.quest_xp_per_level.into());
    }
    let mut open =
        cx.state.campaign.quests.iter().filter(|it| it.objective().is_some() && !cx.codex.quests.contains_key(&it.id));
    let Some(quest) = open.find(|quest| quest.id.contains(&*name)) else {
        return refuse("you have noted no such quest");
    };
    cx.state.run.flags.insert(quests::flag(quest.id), 1);
    Ok(())
}
