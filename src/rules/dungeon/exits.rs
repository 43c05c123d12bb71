//! Getting through exits. A lock gets one try with a pick and a slab one shove; waiting always opens a door or a
//! portcullis, at the price of a patrol and a ration.

use std::sync::Arc;

use super::{journey, patrols, rooms};
use crate::codex::notation::{Effect, ExitKind, Exits, Fact, Stat};
use crate::codex::{Action, Codex, ItemKind, Slot};
use crate::dice::Dice;
use crate::rules::adventurer::{items, pack};
use crate::rules::scripts::conditions;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::scripts::tables::{self, Found};
use crate::rules::{Cause, Context, Event, Flow, Opt, Question, Reason, Ruling, paper};
use crate::state::{Exit, Passage, State, Thing};

/// Gives the new room's own exits their type.
pub fn furnish(cx: &mut Context<'_>, mut exits: Exits, barrier: &[Arc<Action>]) -> Flow {
    let here = Some(cx.state.run.here);
    let mut barrier = barrier;
    if exits.kind.is_none() && cx.state.run.level.exits.iter().any(|exit| exit.from == here) {
        let slot = Slot::Exits(cx.state.area());
        let rolled = match tables::consult(cx, slot, |_, _| {})? {
            Found::Row(row) => {
                if !row.barrier.is_empty() {
                    barrier = &row.barrier;
                }
                if !row.text.is_empty() {
                    cx.tell(Event::Told(row.text));
                }
                row.exits.as_deref().copied()
            }
            Found::Book(page) => paper::exit_type(cx, page)?,
        };
        let rolled = rolled.unwrap_or_default();
        exits = Exits {
            kind: rolled.kind,
            odd: exits.odd.or(rolled.odd),
            locked: exits.locked || rolled.locked,
            lock_modifier: exits.lock_modifier + rolled.lock_modifier,
        };
    }
    for exit in cx.state.run.level.exits.iter_mut().rev().filter(|exit| exit.from == here) {
        set_kind(exit, exits.odd.take().or(exits.kind).unwrap_or_default(), exits.locked);
        exit.lock_modifier = exits.lock_modifier;
        if exit.kind == ExitKind::Barrier {
            exit.barrier = barrier.to_vec();
        }
    }
    Ok(())
}

pub fn is_open_by_nature(kind: ExitKind) -> bool {
    matches!(kind, ExitKind::Archway | ExitKind::Curtain | ExitKind::Secret)
}

pub fn set_kind(exit: &mut Exit, kind: ExitKind, locked: bool) {
    exit.kind = kind;
    exit.passage = match kind {
        _ if is_open_by_nature(kind) => Passage::Open,
        _ if kind.is_door() && !locked => Passage::Unknown,
        _ => Passage::Shut,
    };
}

/// Walks to an exit and goes through it, or tries to.
pub fn take(cx: &mut Context<'_>, index: usize) -> Flow {
    let exit = &cx.state.run.level.exits[index];
    let kind = exit.kind;
    cx.state.run.here = exit.from.unwrap_or(cx.state.run.here);
    if exit.passage == Passage::Unknown {
        let roll = cx.throw(Reason::Door, Dice::D6)?;
        let locked_from = locked_from(cx.codex, kind);
        let opens = cx.judge(roll, |face| face < locked_from);
        // An edit may have settled it while the die was asked for.
        if let passage @ Passage::Unknown = &mut cx.state.run.level.exits[index].passage {
            *passage = if opens { Passage::Open } else { Passage::Shut };
        }
    }
    if cx.state.run.level.exits[index].passage == Passage::Shut {
        cx.tell(Event::ExitShut(kind));
        force(cx, index)?;
        return Ok(());
    }
    rooms::enter(cx, index)
}

/// The lowest face of a D6 on which a door is locked.
pub fn locked_from(codex: &Codex, kind: ExitKind) -> i32 {
    let figures = &codex.rules.exits;
    i32::from(match kind {
        ExitKind::Reinforced => figures.reinforced_locked_from,
        ExitKind::Metal => figures.metal_locked_from,
        _ => figures.wooden_locked_from,
    })
}

/// The ways of getting through a shut exit that are open to the adventurer now.
pub fn ways_through(codex: &Codex, state: &State, exit: &Exit) -> Vec<Opt> {
    let mut ways = Vec::new();
    let pack = &state.run.pack;
    match exit.kind {
        ExitKind::Portcullis => {
            let lever_tried = exit.from.is_some_and(|room| state.run.level.rooms[room].lever_tried);
            ways.extend((!lever_tried).then_some(Opt::Lever).into_iter().chain([Opt::Wait]));
        }
        ExitKind::Slab => {
            ways.extend((!exit.tried).then_some(Opt::Topple));
            let spells = pack.usable().filter(|(_, thing)| could_blast(codex, thing));
            ways.extend(spells.map(|(index, _)| Opt::Use(index)));
        }
        ExitKind::Barrier => {
            let allowed = |action: &&Arc<Action>| conditions::allows(codex, state, action.condition.as_deref(), None);
            ways.extend(exit.barrier.iter().filter(allowed).cloned().map(Opt::Do));
            ways.extend(state.is_book().then_some(Opt::OpenByBook));
        }
        _ => {
            let picks = pack.of_kind(ItemKind::LockPick).filter(|_| !exit.tried);
            picks.for_each(|(index, _)| ways.push(Opt::PickLock(index)));
            ways.push(Opt::Wait);
        }
    }
    ways.extend((exit.kind != ExitKind::Barrier && state.is(Stat::Phasing)).then_some(Opt::Phase));
    ways
}

fn could_blast(codex: &Codex, thing: &Thing) -> bool {
    let strong = |effect: &Effect| match effect {
        Effect::FoeLoses { amount, .. } => {
            amount.per.is_some() || amount.dice.most() >= codex.rules.exits.slab_spell.into()
        }
        _ => false,
    };
    matches!(thing.item.kind, ItemKind::Scroll | ItemKind::Magic) && thing.item.script.any_effect(strong)
}

/// Whether nothing is left to try but a spell or a price, which the player need not pay.
pub fn is_blocked(codex: &Codex, state: &State, exit: &Exit) -> bool {
    // Waiting opens the other kinds.
    exit.passage == Passage::Shut
        && matches!(exit.kind, ExitKind::Slab | ExitKind::Barrier)
        && ways_through(codex, state, exit).iter().all(|way| matches!(way, Opt::Use(_)))
}

/// One attempt on a shut exit. Going through it is the player's next move.
fn force(cx: &mut Context<'_>, index: usize) -> Flow {
    let options = |cx: &Context<'_>| match &cx.state.run.level.exits[index] {
        exit if exit.passage == Passage::Shut => [ways_through(cx.codex, cx.state, exit), vec![Opt::Back]].concat(),
        _ => Vec::new(),
    };
    let scope = Scope { exit: Some(index), ..Scope::room(cx) };
    match cx.choose(Question::Barred(index), options)?.unwrap_or(Opt::Back) {
        Opt::PickLock(pick) => pick_lock(cx, index, pick),
        Opt::Wait => wait(cx, index),
        Opt::Lever => pull_lever(cx),
        Opt::Topple => topple(cx, index),
        Opt::Use(spell) => items::use_thing(cx, spell, Some(index)),
        way @ (Opt::Phase | Opt::OpenByBook) => {
            if way == Opt::Phase {
                cx.use_up(Stat::Phasing, None);
            }
            open(cx, index);
            Ok(())
        }
        Opt::Do(action) => {
            cx.state.run.level.exits[index].barrier.retain(|other| other.repeat || *other != action);
            script::run(cx, &action.script, &scope)
        }
        _ => Ok(()),
    }
}

fn pick_lock(cx: &mut Context<'_>, index: usize, pick: usize) -> Flow {
    let exit = &mut cx.state.run.level.exits[index];
    exit.tried = true;
    let modifier = exit.lock_modifier;
    if try_lock(cx, modifier, pick)? {
        open(cx, index);
    }
    Ok(())
}

/// A door's lock, a chest's or a cell's.
pub fn try_lock(cx: &mut Context<'_>, modifier: i32, pick: usize) -> Flow<bool> {
    let item = cx.state.run.pack.things[pick].item.clone();
    pack::spend(cx, pick);
    let lock = Dice { plus: modifier, ..Dice::TWO_D6 };
    let against = cx.roll(Reason::Lock, lock)?;
    let mut roll = cx.throw(Reason::Pick { against }, Dice::TWO_D6)?;
    cx.add_stat(&mut roll, Stat::Precision, None);
    cx.add_stat(&mut roll, Stat::Picking, None);
    for bonus in item.bonus.iter().filter(|bonus| bonus.stat == Stat::Picking) {
        roll.adjust(bonus.amount, Cause::Named(item.name));
    }
    Ok(cx.judge(roll, |total| total >= against))
}

fn wait(cx: &mut Context<'_>, index: usize) -> Flow {
    journey::rest_at_door(cx)?;
    open(cx, index);
    if !patrols::patrol(cx, false)? {
        cx.tell(Event::Ruling(Ruling::NoPatrolToFight));
    }
    Ok(())
}

/// A room has one lever, which lifts all its portcullises or none.
fn pull_lever(cx: &mut Context<'_>) -> Flow {
    cx.state.run.level.rooms[cx.state.run.here].lever_tried = true;
    let is_known = tables::roll(cx, Slot::Lever, &Scope::room(cx))?;
    let still_down = conditions::is_true(cx.codex, cx.state, &Fact::Portcullis, None);
    if !is_known && still_down && cx.confirm(Question::LeverWorked)? {
        open_all_here(cx, |kind| kind == ExitKind::Portcullis);
    }
    Ok(())
}

fn topple(cx: &mut Context<'_>, index: usize) -> Flow {
    cx.state.run.level.exits[index].tried = true;
    let mut roll = cx.throw(Reason::Slab, Dice::D6)?;
    cx.add_stat(&mut roll, Stat::Discipline, None);
    let needed = i32::from(cx.codex.rules.exits.slab);
    match cx.judge(roll, |total| total >= needed) {
        true => open(cx, index),
        false => cx.tell(Event::Ruling(Ruling::OneTryAtSlab)),
    }
    Ok(())
}

/// A spell's damage against an exit.
pub fn blast(cx: &mut Context<'_>, index: usize, damage: i32) {
    if cx.state.run.level.exits[index].kind == ExitKind::Slab && damage >= cx.codex.rules.exits.slab_spell.into() {
        open(cx, index);
    }
}

pub fn open(cx: &mut Context<'_>, index: usize) {
    let exit = &mut cx.state.run.level.exits[index];
    exit.barrier.clear();
    if std::mem::take(&mut exit.passage) != Passage::Open {
        let kind = exit.kind;
        cx.tell(Event::ExitOpened(kind));
    }
}

pub fn open_all_here(cx: &mut Context<'_>, wanted: impl Fn(ExitKind) -> bool) {
    for index in 0..cx.state.run.level.exits.len() {
        let exit = &cx.state.run.level.exits[index];
        if exit.from == Some(cx.state.run.here) && wanted(exit.kind) {
            open(cx, index);
        }
    }
}
