//! What a new space holds, in order: its type, its exits' type, its creatures, the rest. The last holds the stairs.

use std::borrow::Cow;

use super::{bosses, exits, journey, linked_rooms, listening, lords, map, patrols, rolled_lairs};
use crate::codex::notation::{Duration, Effect, ExitKind, Stat};
use crate::codex::{Id, Moment, Row, Script, Slot, Step, Text};
use crate::rules::adventurer::{afflictions, lights};
use crate::rules::scripts::effects;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::scripts::tables::{self, Found, MOST_REROLLS};
use crate::rules::{BookPage, Context, Event, Flow, Form, Opt, Outcome, Question, Ruling, paper};
use crate::state::{Room, RoomKind, Trail};

pub fn enter(cx: &mut Context<'_>, way_in: usize) -> Flow {
    let (contents, is_last) = cx.drawing(|cx| draw(cx, way_in))?;
    let kind = here(cx).kind;
    cx.tell(Event::Entered);
    if kind == RoomKind::Corridor {
        script::hooks(cx, Moment::Corridor, None)?;
    } else {
        pass_time(cx)?;
        if !is_last {
            bosses::foreshadow(cx)?;
        }
        script::hooks(cx, Moment::Room, None)?;
        here(cx).unseen = contents;
        if !reveal(cx)? && cx.state.seen_room().is_none() {
            cx.tell(Event::Darkness);
        }
        if kind == RoomKind::Small && cx.state.is(Stat::SmallRoomPatrols) {
            patrols::patrol(cx, false)?;
        }
    }
    if is_last { end_the_level(cx) } else { Ok(()) }
}

/// Puts the space beyond an exit on the map. Returns what happens in it, and whether it is the last.
fn draw(cx: &mut Context<'_>, way_in: usize) -> Flow<(Script, bool)> {
    let level = &cx.state.run.level;
    let trail = level.exits[way_in].from.and_then(|from| level.rooms[from].trail.clone());
    map::draw_space(cx, way_in)?;
    let last = last_by(cx);
    if let Some(ruling) = last {
        cx.tell(Event::Ruling(ruling));
    }
    let mut heard = cx.state.run.level.exits[way_in].heard.take();
    let contents = match here(cx).kind {
        RoomKind::Corridor => {
            here(cx).trail = trail;
            Script::default()
        }
        kind => furnish(cx, kind, trail, &mut heard)?,
    };
    listening::pass_on(cx, heard);
    Ok((contents, last.is_some()))
}

fn here<'s>(cx: &'s mut Context<'_>) -> &'s mut Room {
    &mut cx.state.run.level.rooms[cx.state.run.here]
}

/// Why the newest space is the last, if it is. With the map on paper, only the player can tell.
fn last_by(cx: &Context<'_>) -> Option<Ruling> {
    let (level, figures) = (&cx.state.run.level, &cx.codex.rules.map);
    if level.stairs.is_some() || level.undrawn || rolled_lairs::must_be_cleared(cx.state) {
        None
    } else if level.mapped() >= figures.last_at.into() {
        Some(Ruling::LastByShare)
    } else if bosses::need_room(cx) && !bosses::is_roomy(level.rooms[cx.state.run.here].kind) {
        None
    } else if level.boss_room_at.is_some_and(|share| level.mapped() >= share) {
        Some(Ruling::LastRoomy)
    } else {
        (level.untried().next().is_none() && level.mapped() >= figures.dead_end_at.into())
            .then_some(Ruling::LastByDeadEnd)
    }
}

fn pass_time(cx: &mut Context<'_>) -> Flow {
    let run = &mut cx.state.run;
    run.tally.rooms += 1;
    run.burns = [0, run.burns[0]];
    effects::wear_off(cx, |modifier| match &mut modifier.left {
        Duration::Rooms(left) => std::mem::replace(left, *left - 1) > 0,
        _ => true,
    });
    lights::burn(cx);
    afflictions::tick(cx)
}

/// Runs what the room holds, once there is light to see it by. Says whether there was anything.
pub fn reveal(cx: &mut Context<'_>) -> Flow<bool> {
    if cx.state.seen_room().is_none_or(|room| room.unseen.is_empty()) {
        return Ok(false);
    }
    let (contents, scope) = (std::mem::take(&mut here(cx).unseen), Scope::room(cx));
    cx.following(|cx| script::run_when_quiet(cx, &contents, &scope)).map(|()| true)
}

/// Gives the room its type and its exits theirs, and returns what happens in it.
fn furnish(cx: &mut Context<'_>, kind: RoomKind, trail: Option<Trail>, heard: &mut Option<i32>) -> Flow<Script> {
    let area = cx.state.area();
    let lords = cx.codex.level(area).and_then(|level| level.large_rooms).filter(|_| kind == RoomKind::Large);
    let row = match (kind, trail.clone(), lords) {
        (RoomKind::Small, ..) => {
            here(cx).trail = trail;
            None
        }
        (_, _, Some(sequence)) => {
            // Only large rooms hold this sequence, so it leaves no trail of its own.
            let row = next_in(cx, &sequence);
            here(cx).trail = trail;
            row
        }
        (_, Some(Trail::Sequence(sequence)), _) => next_in(cx, &sequence),
        (RoomKind::Large, ..) if lords::rule_here(cx) => lords::next(cx)?.map(Cow::Owned),
        (_, Some(Trail::Book(name)), _)
            if linked_rooms::called(cx, &name).is_some() || cx.confirm(Question::Continue(name))? =>
        {
            Some(Cow::Owned(follow_book(cx, name)?))
        }
        (RoomKind::Large, ..) if cx.state.is_book() && cx.codex.figures(area).mazes => {
            Some(Cow::Owned(maze(cx, cx.state.depth())?))
        }
        _ => None,
    };
    let slot = match kind {
        RoomKind::Small => Slot::Small(area),
        RoomKind::Large
            if (cx.state.is_book() && !lords::rule_here(cx) && !rolled_lairs::has_its_rooms(cx))
                || cx.codex.table(Slot::Large(area)).is_some() =>
        {
            Slot::Large(area)
        }
        _ => Slot::Rooms(area),
    };
    let row = row.map_or_else(|| roll_row(cx, slot, heard.take_if(|_| slot == Slot::Rooms(area))), Ok)?;
    let room = here(cx);
    // An edit may have named it already.
    if room.name.is_empty() {
        room.name = row.name;
    }
    (room.text, room.dark) = (row.text, row.dark);
    room.features.extend(row.features.iter().cloned());
    room.actions.clone_from(&row.actions);
    if !row.leads_to.is_empty() {
        room.trail = Some(Trail::Book(row.leads_to));
        room.sequence.get_or_insert_with(|| Id::of(&room.name));
    }
    if kind != RoomKind::Small {
        exits::furnish(cx, row.exits.as_deref().copied().unwrap_or_default(), &row.barrier)?;
    }
    Ok(row.script.clone())
}

/// The room that the player's book names next. It takes up the trail, so no other exit leads to it as well.
fn follow_book(cx: &mut Context<'_>, name: Text) -> Flow<Row> {
    let (trail, mut sequence) = (Some(Trail::Book(name)), None);
    for room in cx.state.run.level.rooms.iter_mut().filter(|room| room.trail == trail) {
        (room.trail, sequence) = (None, sequence.or(room.sequence));
    }
    here(cx).sequence = sequence;
    if let Some(row) = linked_rooms::called(cx, &name) {
        paper::ask_about(cx, &row.doubts)?;
        return Ok(Row { doubts: Vec::new(), script: paper::script_of(row)?, ..row.clone() });
    }
    let row = paper::room(cx, BookPage::Named(name))?;
    Ok(if row.name.is_empty() { Row { name, ..row } } else { row })
}

/// Something is found in it, from the book's table of things in mazes.
fn maze(cx: &mut Context<'_>, depth: u8) -> Flow<Row> {
    match cx.codex.tables.get(&Id::of(&format!("l{depth}mo"))) {
        Some(finds) => Ok(Row {
            name: "Maze".into(),
            script: Script::of_effects(&format!("roll {}", finds.id))?,
            ..Row::default()
        }),
        None => paper::room(cx, BookPage::Maze),
    }
}

/// The next room of a sequence, unless it has run its course.
fn next_in<'c>(cx: &mut Context<'c>, id: &Id) -> Option<Cow<'c, Row>> {
    let entered = cx.state.run.level.sequences.entry(*id).or_default();
    let row = cx.codex.sequences.get(id)?.rooms.get(*entered)?;
    *entered += 1;
    let room = here(cx);
    (room.sequence, room.trail) = (Some(*id), Some(Trail::Sequence(*id)));
    Some(Cow::Borrowed(row))
}

fn roll_row<'c>(cx: &mut Context<'c>, slot: Slot, heard: Option<i32>) -> Flow<Cow<'c, Row>> {
    let mut chosen = choose_row(cx, slot)?.or(heard);
    for _ in 0..MOST_REROLLS {
        let roll = match chosen {
            Some(_) => None,
            None => Some(tables::throw(cx, slot)?),
        };
        let result = chosen.take().or(roll.as_ref().map(|roll| roll.result)).unwrap_or_default();
        let (found, key) = (tables::find(cx, slot, result), || tables::unique_key(&slot.id(), result));
        let found = match (found, cx.codex.table(slot)) {
            (Found::Row(row), Some(table)) if cx.state.is_book() => Found::Row(linked_rooms::first(table, row)),
            (found, _) => found,
        };
        let stands = match (&found, cx.codex.table(slot)) {
            (Found::Row(row), Some(table)) => tables::admit(cx, table, row),
            _ => !cx.state.run.level.uniques.contains(key().as_str()),
        };
        if let Some(roll) = roll {
            cx.record(roll, if stands { found.outcome() } else { Outcome::Again });
        }
        match found {
            _ if !stands => {}
            Found::Row(row) if !row.foes.is_empty() || !row.loot.is_empty() => {
                paper::ask_about(cx, &row.doubts)?;
                return Ok(Cow::Owned(Row { doubts: Vec::new(), script: paper::script_of(row)?, ..row.clone() }));
            }
            Found::Row(row) => {
                return Ok(row.sequence.as_ref().and_then(|id| next_in(cx, id)).unwrap_or(Cow::Borrowed(row)));
            }
            Found::Book(page) => {
                let row = cx.following(|cx| paper::room(cx, page))?;
                let level = &mut cx.state.run.level;
                let is_met = |room: &Room| room.sequence.is_some() && Id::of(&room.name) == Id::of(&row.name);
                if !row.name.is_empty() && level.rooms.iter().any(is_met) {
                    cx.tell(Event::SequenceSpent);
                } else if level.mapped() < row.gate.into() {
                    cx.tell(Event::Gated(row.gate));
                } else {
                    level.uniques.extend(row.unique.then(|| Text::from(key())));
                    return Ok(Cow::Owned(row));
                }
            }
        }
    }
    Ok(Cow::default())
}

/// A tip from the tavern lets the player pick the result.
fn choose_row(cx: &mut Context<'_>, slot: Slot) -> Flow<Option<i32>> {
    if !cx.state.is(Stat::RoomChoice) {
        return Ok(None);
    }
    cx.use_up(Stat::RoomChoice, None);
    let options = |cx: &Context<'_>| match cx.codex.table(slot) {
        Some(table) => {
            let open = table.rows.iter().filter(|row| !row.name.is_empty() && tables::is_open(cx, table, row));
            open.map(|row| Opt::Row(row.range.low, row.name)).collect()
        }
        None => slot.dice().results().map(|result| Opt::Row(result, "".into())).collect(),
    };
    Ok(match cx.choose_among(Question::ChooseRoom, options)? {
        Some(Opt::Row(result, _)) => Some(result),
        _ => None,
    })
}

/// Brings the stairs here or, where a boss needs more space than this, to the newest room that has it.
pub fn end_the_level(cx: &mut Context<'_>) -> Flow {
    let (rooms, here) = (&cx.state.run.level.rooms, cx.state.run.here);
    let is_cramped = bosses::need_room(cx) && !bosses::is_roomy(rooms[here].kind);
    if let Some(room) = rooms.iter().rposition(|room| bosses::is_roomy(room.kind)).filter(|_| is_cramped) {
        cx.tell(Event::Ruling(Ruling::BossNeedsRoom));
        // A one-way door between here and there could shut the stairs off.
        let secret = cx.state.run.level.exits.iter_mut().filter(|exit| exit.kind == ExitKind::Secret);
        secret.for_each(|exit| exit.kind = ExitKind::Wooden);
        cx.state.run.here = room;
        cx.tell(Event::Returned);
    }
    bring_stairs(cx)
}

/// Makes this the last room. Its boss waits until the room is quiet, as the room itself may yet bring one.
pub fn bring_stairs(cx: &mut Context<'_>) -> Flow {
    journey::place_stairs(cx);
    cx.state.run.level.finale_due = true;
    if cx.state.run.fight.is_some() { Ok(()) } else { finale(cx) }
}

/// A boss, if none was met, and then the level's own finale.
pub fn finale(cx: &mut Context<'_>) -> Flow {
    let run = &mut cx.state.run;
    (run.level.finale_due, run.here) = (false, run.level.stairs.unwrap_or(run.here));
    if lords::rule_here(cx) {
        return lords::bring_the_rest(cx);
    }
    let Some(level) = cx.codex.level(cx.state.area()) else { return boss_from_book(cx) };
    bosses::confront(cx, level)?;
    script::run_when_quiet(cx, &level.finale, &Scope::room(cx))
}

/// The last room holds a boss if the level has any and none was met, which only the player knows.
fn boss_from_book(cx: &mut Context<'_>) -> Flow {
    if cx.state.run.level.boss_met || rolled_lairs::must_be_cleared(cx.state) {
        return Ok(());
    }
    // An imported level keeps its bosses in the rooms that wait for most of the map.
    let rooms = cx.codex.table(Slot::Rooms(cx.state.area())).filter(|table| table.gaps().next().is_none());
    let fight = match rooms {
        Some(rooms) => {
            let gated = rooms.rows.iter().filter(|row| row.gate > 0).flat_map(|row| row.script.steps());
            let bosses: Vec<_> =
                gated.filter(|it| matches!(it, Step::Do(it) if matches!(**it, Effect::Fight { .. }))).collect();
            cx.draw_lot(&bosses)?.into_iter().map(|boss| Step::clone(boss)).collect()
        }
        None => cx.fill(Form::Boss, paper::read_foes)?,
    };
    script::run_when_quiet(cx, &fight, &Scope::room(cx))
}
