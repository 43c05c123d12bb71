//! What each option is called, and a few words on what it would do.

use super::things::{self, thing, use_of};
use super::{capitalised, counted, exit_kind, joined, room_kind, room_name, scripts};
use crate::codex::notation::{ExitKind, Side, Stat};
use crate::codex::{Codex, Difficulty, ItemKind};
use crate::rules::adventurer::{creation, favour};
use crate::rules::dungeon::{exits, journey, listening};
use crate::rules::fight::strike::{self, Blow, Strike, StrikeKind};
use crate::rules::{Nudge, Opt, Question, town};
use crate::state::{Direction, Level, Passage, State, Thing, TownPlace};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub text: String,
    pub detail: String,
}

fn say(text: impl Into<String>, detail: impl Into<String>) -> Label {
    Label { text: text.into(), detail: detail.into() }
}

pub fn label(codex: &Codex, state: &State, question: &Question, option: &Opt) -> Label {
    let foe = |foe: &usize| &state.foes()[*foe];
    let (settings, level) = (state.settings(), &state.run.level);
    let tick = |on: bool| if on { "[x]" } else { "[ ]" };
    match (option, question) {
        (Opt::Yes, Question::Eat { .. }) => say("Eat", format!("heal {} HP", journey::meal(codex, state))),
        (Opt::No, Question::Eat { stairs }) => {
            let cost = if *stairs { journey::hunger(codex, state) } else { journey::meal(codex, state) };
            say("Go without", format!("lose {cost} HP"))
        }
        (Opt::Yes, _) => say("Yes", ""),
        (Opt::No, _) => say("No", ""),
        (Opt::Back, Question::Threshold) => say("Turn back", "it will still be here"),
        (Opt::Back, Question::Modules) => say("Done", ""),
        (Opt::Back, Question::At(place)) => {
            say("Back to the square", super::town::on_leaving(state, *place).unwrap_or_default())
        }
        (Opt::Back, Question::Barred(_)) => say("Leave it for now", ""),
        (Opt::Back, Question::PlaceRoom(_)) => say("Put it back", ""),
        (Opt::Back, Question::FoeOrder) => say("Back", "keep the order"),
        (Opt::Back, _) => say("Back", ""),
        (Opt::Continue, Question::Threshold | Question::Gate) => say("Go in", ""),
        (Opt::Continue, _) if state.run.fight.as_ref().is_some_and(|fight| fight.foes_are_next()) => {
            say("Brace yourself", "the foes go first")
        }
        (Opt::Continue, _) => say("Brace yourself", "you have lost this attack"),
        (Opt::Skip, _) => say("Keep what you know", ""),
        (Opt::QuickStart, _) => say("Quick start", "a ready adventurer"),
        (Opt::Create, _) => say("Make an adventurer", "weapon, manoeuvres, armour, scroll"),
        (Opt::Join, _) => say("Join part-way", "bring a sheet from paper"),
        (Opt::Modules, _) => say("Optional rules and tables", format!("{} on", settings.modules.len())),
        (Opt::Module(id), _) => {
            say(format!("{} {}", tick(settings.modules.contains(id)), codex.modules[id].name), &*codex.modules[id].text)
        }
        (Opt::Swear, _) => say(format!("{} Swear the oath", tick(settings.sworn)), "no undo and no edits"),
        (Opt::Backgrounds, _) => {
            let name = creation::background(codex, state).map_or("none", |(_, it)| &it.name);
            say(format!("Background: {name}"), "a kit, a knack and a quest")
        }
        (Opt::Background(id), _) => say(&*codex.backgrounds[id].name, &*codex.backgrounds[id].text),
        (Opt::Difficulties, _) => {
            say(format!("Difficulty: {}", settings.difficulty), hardiness(codex, settings.difficulty))
        }
        (Opt::Difficulty(it), _) => say(capitalised(&it.to_string()), hardiness(codex, *it)),
        (Opt::Listen, _) => say("Listen at the exits", "free; a hint of the next full-sized room beyond each"),
        (Opt::Weapon(id), _) => say(&*codex.weapons[id].name, things::weapon(&codex.weapons[id])),
        (Opt::Learn(manoeuvre), _) => say(things::manoeuvre(manoeuvre), ""),
        (Opt::Forget(old), _) => say(format!("Swap {}", things::manoeuvre(&state.adventurer().manoeuvres[*old])), ""),
        (Opt::Item(item), Question::PackFull(_)) => say("Use it now", use_of(item)),
        (Opt::Item(item), _) => say(&*item.name, use_of(item)),
        (Opt::OpenByBook, _) => say("It opens, as my book says", ""),
        (Opt::Craft, _) => say("Make or mend something", "a remedy, a bomb or a repair from my book"),
        (Opt::OtherGod, _) => say("Another god", ""),
        (Opt::BuyFromBook, _) => say("Buy from my book's lists", ""),
        (Opt::Exit(exit), _) => way_out(codex, state, *exit),
        (Opt::Stairs, _) if level.lair.is_some() => say("Leave with the reward", "there is no way back in"),
        (Opt::Retreat, _) => say("Retreat", "no reward, and no coming back"),
        (Opt::BookLair, _) => say("A lair from your book", "rolled on its own tables"),
        (Opt::Stairs, _) if level.portal || journey::is_deepest(codex, state) => {
            say("Leave the level", "there is no way back")
        }
        (Opt::Stairs, _) => say("Take the stairs down", "there is no way back up"),
        (Opt::SearchShaft, _) => say("Search for the exit shaft", "a way to town"),
        (Opt::Town, _) => say("Climb the shaft to town", format!("{} left", counted(level.trips, "trip"))),
        (Opt::Walk, _) => say("Walk back to a room", ""),
        (Opt::Room(room), _) => say(
            format!("{} {}", room + 1, room_name(&level.rooms[*room])),
            super::sheet::room_marks(level, *room).join(", "),
        ),
        (Opt::Flee(room), _) => say(format!("Flee to {}", room_name(&level.rooms[*room])), "it gets a free attack"),
        (Opt::Do(action), _) => say(&*action.label, scripts::stakes(codex, state, &action.script)),
        (Opt::Shrine, _) => {
            say("Make an offering", state.room().and_then(|room| room.shrine.as_deref()).unwrap_or_default())
        }
        (Opt::Call(god), _) => {
            say(format!("Call {god}"), format!("{} in 6: a boon", favour::points(codex, state, god).min(6)))
        }
        (Opt::God(god), _) => {
            let gift =
                super::notes::god(codex, god).map(|god| scripts::named_effects(codex, &god.gift)).unwrap_or_default();
            let gift = if gift.is_empty() { gift } else { format!("gift: {gift}") };
            say(&**god, joined([format!("{} favour", favour::points(codex, state, god)), gift], "; "))
        }
        (Opt::Pack, _) => say("Open your pack", ""),
        (Opt::Leave, Question::Town) => say("Return to the dungeon", ""),
        (Opt::Leave, _) => say("Leave it", ""),
        (Opt::Wait, _) => say("Wait for it to be opened", "costs a ration, and a fight"),
        (Opt::Lever, _) => say("Pull the lever", "one try"),
        (Opt::Topple, _) => say(
            "Topple it",
            format!("one try: D6 + {} Discipline, needing {}", state.stat(Stat::Discipline), codex.rules.exits.slab),
        ),
        (Opt::Phase, _) => say("Phase through it", ""),
        (Opt::Accept, _) => say("Accept", ""),
        (Opt::Nudge(nudge), _) => say(nudged(question, *nudge), ""),
        (Opt::Kind(kind), _) => say(room_kind(*kind), ""),
        (Opt::Row(result, name), _) => say(joined([&result.to_string(), &**name], " "), ""),
        (Opt::Attack(index), _) => {
            let next = Some(super::intent(codex, state, *index)).filter(|it| !it.is_empty());
            say(format!("Attack {}", foe(index).name), next.map(|it| format!("next: {it}")).unwrap_or_default())
        }
        (Opt::Bash(index), _) => say(format!("Bash {}", foe(index).name), "it loses its stance and its turn"),
        (Opt::Overpower(index), _) => {
            say(format!("Overpower {}", foe(index).name), "it cannot get through your armour")
        }
        (Opt::Invoke(nth), _) => {
            let power = state.adventurer().power(*nth);
            let name =
                if power.kind == ItemKind::Knack { power.name.to_string() } else { format!("Call on {}", power.name) };
            say(name, joined(["free, once a fight", &scripts::effects(&power.script)], ": "))
        }
        (Opt::Reorder, _) => say("Change the foes' order", ""),
        (Opt::Foe(index), _) => say(&*foe(index).name, format!("{} HP", foe(index).hp)),
        (Opt::Strike(it), Question::Strike { foe, shift, .. }) => struck(codex, state, *foe, *it, *shift),
        (Opt::Visit(place), _) => say(super::town::place(*place), super::town::purpose(codex, state, *place)),
        (Opt::Buy(id), _) => {
            let item = &codex.items[id];
            let held = match state.run.pack.count(|thing| thing.item.id == *id) {
                0 => String::new(),
                held => format!("(you have {held})"),
            };
            say(format!("Buy {}, {}", item.name, item.cost()), joined([held, things::summary(item)], " "))
        }
        (Opt::Roads, _) => say("The roads", "lairs: side adventures"),
        (Opt::Lair(id), _) => super::lair::offer(codex, state, id),
        (Opt::Act(act), _) => super::lair::label(codex, state, act),
        (Opt::Sell, _) => say("Sell", "see what your things would fetch"),
        (Opt::AddValuables, _) => say("Add all gems and treasure", super::town::valuables(codex, state)),
        (Opt::Barter, _) if state.run.town.as_ref().is_some_and(|visit| visit.at == Some(TownPlace::Market)) => {
            say("Barter and sell the lot", "a roll moves the price; once a visit")
        }
        (Opt::Barter, _) => say("Sell the lot", ""),
        (Opt::OnWeapon, _) => say(format!("Your {}", state.adventurer().weapon), ""),
        (Opt::Strike(it), _) => say(&*state.adventurer().manoeuvres[it.manoeuvre].name, ""),
        (
            Opt::Take(_)
            | Opt::Offer(_)
            | Opt::Use(_)
            | Opt::Wear(_)
            | Opt::TakeOff(_)
            | Opt::Drop(_)
            | Opt::PickLock(_)
            | Opt::Throw(_)
            | Opt::Mend(_)
            | Opt::Enchant(_)
            | Opt::AddToLot(_)
            | Opt::Store(_)
            | Opt::Engrave(_)
            | Opt::OnThrown(_)
            | Opt::Donate(_),
            _,
        ) => option.thing(state).map(|it| about_thing(codex, state, question, option, it)).unwrap_or_default(),
    }
}

fn about_thing(codex: &Codex, state: &State, question: &Question, option: &Opt, it: &Thing) -> Label {
    let verb = match (option, it.item.kind) {
        (Opt::Use(_), ItemKind::Potion) => "Drink",
        (Opt::Use(_), ItemKind::Scroll) => "Read",
        (Opt::Use(_), ItemKind::Bomb) => "Throw",
        (Opt::Offer(_), _) if *question == Question::Stake => "Stake",
        (Opt::TakeOff(_), _) => "Take off",
        (Opt::PickLock(_), _) => "Pick it with",
        (Opt::AddToLot(_), _) => "Add",
        (Opt::OnThrown(_), _) => "Your",
        (Opt::Drop(_), _) if matches!(question, Question::PackFull(_)) => "Swap it for",
        _ => &capitalised(option.into()),
    };
    let detail = match (option, question) {
        (Opt::AddToLot(index), Question::Sell { lot, .. }) => {
            let price = town::sale_price(codex, state, it).map(|price| format!("{price} each")).unwrap_or_default();
            joined([price, if lot[*index] > 0 { format!("{} in the lot", lot[*index]) } else { String::new() }], ", ")
        }
        (Opt::Offer(_), Question::Stake) => it.price().to_string(),
        (Opt::Offer(index), _) => format!("{:+} favour", favour::offerings(codex, state).get(index).unwrap_or(&0)),
        (Opt::Engrave(_), _) => joined([codex.rules.town.engraving.to_string(), use_of(&it.item)], "; "),
        (Opt::Donate(_), _) => format!("+{} favour", codex.rules.town.relic_favour),
        (Opt::Use(_), _) if it.item.kind == ItemKind::Scroll => {
            let cost = if state.run.fight.is_some() { "the foes then go first" } else { "" };
            joined([&things::casting(state, &it.item), &scripts::effects(&it.item.script), cost], "; ")
        }
        _ => use_of(&it.item),
    };
    let in_vain = things::in_vain(state, &it.item).filter(|_| matches!(option, Opt::Use(_)));
    let detail = joined([in_vain.unwrap_or_default(), &detail], "; ");
    // All but these two options take one from a stack.
    let what = match option {
        Opt::Take(_) | Opt::Store(_) => thing(it),
        _ if it.count > 1 => format!("{} (1 of {})", thing(&Thing { count: 1, ..it.clone() }), it.count),
        _ => thing(it),
    };
    say(format!("{verb} {what}"), detail)
}

fn hardiness(codex: &Codex, difficulty: Difficulty) -> String {
    match codex.rules.foe_hp.get(&difficulty).map_or(0, |&percent| i32::from(percent) - 100) {
        0 => "the game as it is balanced".into(),
        change => format!("foes have {}% {} HP", change.abs(), if change < 0 { "less" } else { "more" }),
    }
}

fn way_out(codex: &Codex, state: &State, index: usize) -> Label {
    let exit = &state.run.level.exits[index];
    let mark = match (exit.passage, exit.kind) {
        (Passage::Shut, kind) if kind.is_door() => "locked",
        (Passage::Open, ExitKind::Secret) => "one way",
        (Passage::Open, kind) if !exits::is_open_by_nature(kind) => "open",
        _ => "",
    };
    let text = joined([&capitalised(exit.facing.into()), exit_kind(exit.kind), mark], ", ");
    let elsewhere = exit.from.filter(|&room| room != state.run.here);
    let elsewhere = elsewhere.map(|room| format!("in {}", told_apart(&state.run.level, room)));
    let hint = listening::heard(codex, state, exit).map(|row| match state.is(Stat::KeenEars) {
        true => joined([&*row.name, &*row.hint], ": "),
        false => row.hint.to_string(),
    });
    say(text, joined(hint.into_iter().chain(elsewhere), "; "))
}

/// A room's name. If another has the same, its number comes first, where a narrow list will not cut it off.
fn told_apart(level: &Level, room: usize) -> String {
    let name = room_name(&level.rooms[room]);
    let namesakes = level.rooms.iter().filter(|other| room_name(other) == name).count();
    if namesakes > 1 { format!("room {}, {name}", room + 1) } else { name.to_owned() }
}

fn struck(codex: &Codex, state: &State, foe: usize, it: Strike, shift: i32) -> Label {
    let (foe, round) = (&state.foes()[foe], state.run.fight.as_ref().map_or(1, |fight| fight.round));
    let manoeuvre = &state.adventurer().manoeuvres[it.manoeuvre];
    let blow = Blow::struck(codex, state, foe, it, round, foe.interrupted);
    let how = match it.kind {
        StrikeKind::Shifted => format!("{} Shift", it.cost),
        StrikeKind::Exact => format!("exact +{shift}"),
        StrikeKind::Prime => format!("prime +{shift}"),
    };
    let interrupt = strike::interrupt(codex, state, foe, manoeuvre.pair, round)
        .filter(|_| !foe.interrupted && it.kind != StrikeKind::Prime);
    let spares = strike::spare_uses(codex, state, it, shift).into_iter();
    // Damage is in the figures already.
    let spares =
        spares.filter(|(_, it)| (it.side, it.bonus.stat) != (Side::Adventurer, Stat::Damage)).map(|(_, it)| {
            let foe = if it.side == Side::Foe { "foe has " } else { "" };
            format!("spare Shift: {foe}{} for {}", things::bonus(&it.bonus), things::duration(it.duration))
        });
    let besides = joined([scripts::effects(&manoeuvre.rider)].into_iter().chain(spares), "; ");
    let after = interrupt.map(|block| format!(" after {} -{}", block.name, block.reduction)).unwrap_or_default();
    say(
        format!("{} {}", manoeuvre.name, manoeuvre.pair),
        joined([format!("{}-{} damage{after}, {how}", blow.least(), blow.most()), besides], "; "),
    )
}

fn nudged(question: &Question, nudge: Nudge) -> String {
    match nudge {
        Nudge::Move(way) if matches!(question, Question::PlaceRoom(_)) => format!("Move {}", <&str>::from(way)),
        Nudge::Move(way) => format!("Move exit {}", <&str>::from(way)),
        Nudge::Resize(Direction::East) => "Wider".into(),
        Nudge::Resize(Direction::West) => "Narrower".into(),
        Nudge::Resize(Direction::South) => "Taller".into(),
        Nudge::Resize(Direction::North) => "Shorter".into(),
        Nudge::NextExit => "Next exit".into(),
        Nudge::AddExit => "Add an exit".into(),
        Nudge::RemoveExit => "Remove this exit".into(),
    }
}
