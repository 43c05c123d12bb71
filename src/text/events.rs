use super::things::{self, thing};
use super::{changes, counted, exit_kind, joined, level_title, rolls, room_name, ruling};
use crate::codex::Codex;
use crate::codex::notation::{ExitKind, Side};
use crate::rules::Event;
use crate::state::Departure;
use crate::state::{Ending, RoomKind, State};

/// An event as a sentence, given the state that it left.
pub fn event(codex: &Codex, state: &State, event: &Event) -> String {
    let name = |foe: &usize| state.foes().get(*foe).map_or("The foe", |foe| &foe.name);
    let adventurer = state.adventurer();
    match event {
        Event::Rolled(roll, outcome) => {
            let line = format!("{}: {}", rolls::reason(state, &roll.reason), rolls::working(roll));
            joined([line, rolls::outcome(roll, outcome)], ", ")
        }
        Event::Ruling(made) => format!("Ruling: {}", ruling(*made)),
        Event::Told(prose) if state.run.outing.is_some() => super::lair::unmarked(prose),
        Event::Told(prose) => prose.to_string(),
        Event::Edited { command, before } => {
            joined([format!("Edit `{command}`"), changes::between(before, state).join("; ")], ": ")
        }
        Event::Noted { words, replaces: None } => format!("Note: {words}"),
        Event::Noted { words, replaces: Some(old) } if words.is_empty() => format!("Note removed: {old}"),
        Event::Noted { words, .. } => format!("Note changed: {words}"),
        Event::Counted(counter) if counter.of == Some(counter.count) => format!("{counter}: it is full."),
        Event::Counted(counter) => format!("{counter}."),
        Event::CounterRemoved(name) => format!("{name} is no longer counted."),
        Event::Totalled(working) => working.clone(),
        Event::Created => format!("{} sets out, with {} HP.", adventurer.name, state.run.hp),
        Event::LevelBegun => format!("{}.", level_title(codex, &state.run.level)),
        Event::LevelCompleted => format!("Level {} is complete.", state.depth()),
        Event::Entered => entered(state),
        Event::Returned => format!("You are back in: {}.", state.room().map_or("", room_name)),
        Event::Darkness => "It is too dark to see what the room holds. Bring a light.".into(),
        Event::Omen(omen) => omen.to_string(),
        Event::Stocked(item) => format!("New at the market: {}.", item.name),
        Event::Staggered(foe) => format!("{} staggers, and loses its stance.", name(foe)),
        Event::SequenceSpent => "That sequence has begun elsewhere. Roll again.".into(),
        Event::Gated(share) => format!("That room waits until {share}% is mapped. Roll again."),
        Event::LeftLair(name, Departure::Won) => format!("You have won {name}, and take the road back."),
        Event::LeftLair(name, Departure::Retreated) => format!("You retreat from {name}, for good."),
        Event::BurntDown(light, 0) => format!("Your {} has burnt out.", light.name),
        Event::BurntDown(light, left) => format!("Your {} is burning low: {left} rooms left.", light.name),
        Event::Refilled { light, fuel } => format!("You fill your {} with {}.", light.name, fuel.name),
        Event::StairsFound if state.run.rolled.is_some() => "This is the heart of the lair.".into(),
        Event::StairsFound if state.run.level.portal => "The way on stands open.".into(),
        Event::StairsFound if crate::rules::dungeon::journey::is_deepest(codex, state) => {
            "This is the last room of the dungeon.".into()
        }
        Event::StairsFound => "The stairs down are here.".into(),
        Event::ShaftFound => "You find the exit shaft: a way up to town and back.".into(),
        Event::ExitShut(kind) if kind.is_door() => format!("The {} is locked.", exit_kind(*kind)),
        Event::ExitShut(kind) => format!("A {} bars the way.", exit_kind(*kind)),
        Event::ExitOpened(ExitKind::Slab) => "The slab no longer bars the way.".into(),
        Event::ExitOpened(kind) => format!("The {} is open.", exit_kind(*kind)),
        Event::LeftOut(name) => format!("{} is left out of the fight, as it has no card.", super::capitalised(name)),
        Event::NoPatrol => "No patrol comes.".into(),
        Event::Ate => "You eat a ration.".into(),
        Event::WentHungry => "You go hungry.".into(),
        Event::Hp { from, to } if to < from => format!("You lose {} HP ({from} → {to}).", from - to),
        Event::Hp { from, to } => format!("You gain {} HP ({from} → {to}).", to - from),
        Event::Xp(xp) => format!("{xp:+} XP."),
        Event::LevelUp => {
            format!("You reach level {}: {}!", adventurer.level, codex.rules.rank(adventurer.level).title)
        }
        Event::Learned(manoeuvre) => format!("You learn {manoeuvre}."),
        Event::Died => match &state.campaign.ending {
            Some(Ending::Death { cause }) if !cause.is_empty() => {
                format!("{} is dead. Cause: {cause}.", adventurer.name)
            }
            _ => format!("{} is dead.", adventurer.name),
        },
        Event::Legend => format!("{} is a legend.", adventurer.name),
        Event::Coins(coin, count @ ..0) => format!("You lose {}{coin}.", -count),
        Event::Coins(_, 0) => "No coins.".into(),
        Event::Coins(coin, count) => format!("You get {count}{coin}."),
        Event::Paid(sum) => format!("You part with {sum}."),
        Event::Received(sum) => format!("You receive {sum}."),
        Event::Got(it) if it.worn => format!("You put on: {}.", thing(it)),
        Event::Got(it) => format!("You get: {}.", thing(it)),
        Event::Lost(it) => format!("You part with: {}.", thing(it)),
        Event::Left(it) if state.room().is_none() => format!("Into the lockup: {}.", thing(it)),
        Event::Left(it) => format!("You leave here: {}.", thing(it)),
        Event::Sold(it) => format!("You sell: {}.", thing(it)),
        Event::NoContainer(item) => format!("You have no empty container for the {}.", item.name),
        Event::Used(item) => format!("You use: {}.", item.name),
        Event::Wore(item) => format!("You put on: {}.", item.name),
        Event::Dented(item) => format!("Your {} is damaged.", item.name),
        Event::Broke(item) => format!("Your {} is destroyed.", item.name),
        Event::Mended(item) => format!("Mended: {}.", item.name),
        Event::Engraved(rune) => format!("Engraved: {}.", rune.name),
        Event::Enchanted(it) => format!("Enchanted: {}.", thing(it)),
        Event::Afflicted(affliction) => format!("You are {}.", things::affliction(*affliction)),
        Event::Sickened(affliction) => format!("{} takes its toll.", affliction.sickness()),
        Event::Cleared(affliction) => format!("You are no longer {}.", things::affliction(*affliction)),
        Event::Modified(Some(foe), modifier) => format!("{}: {}.", name(foe), things::modifier(modifier)),
        Event::Modified(None, modifier) => format!("{}.", things::own_modifier(modifier)),
        Event::WoreOff(modifier) => format!("Worn off: {}.", things::bonus(&modifier.bonus)),
        Event::Favour { god, change } => format!("{change:+} favour with {god}."),
        Event::Shrine(god) => format!("There is a shrine to {god} here."),
        Event::PrisonerFreed => "A prisoner goes free. Look for them in town.".into(),
        Event::QuestBegun(quest) => format!("New quest: {quest}."),
        Event::Objective(objective) => format!("Objective: {objective}"),
        Event::QuestLapsed(quest) => format!("Quest left unfinished: {quest}."),
        Event::QuestDone(quest) => format!("Quest finished: {quest}."),
        Event::FightBegun => "A fight!".into(),
        Event::FoeAppears(foe) => {
            let card = state.foes().get(*foe).map(|foe| &foe.card);
            let is_a_twin = state.foes().iter().take(*foe).any(|other| Some(&other.card) == card);
            let about = card.filter(|_| !is_a_twin).map_or("", |it| &*it.text);
            joined([&*format!("{}, {} HP.", name(foe), card.map_or(0, |it| it.hp)), about], " ")
        }
        Event::FoesFirst => "The foes go first.".into(),
        Event::FoeHp { foe, from, to } if to == from => format!("{}'s guard takes all of it.", name(foe)),
        Event::FoeHp { foe, from, to } if to < from => {
            format!("{} loses {} HP ({from} → {to}).", name(foe), from - to)
        }
        Event::FoeHp { foe, from, to } => format!("{} heals {} HP ({from} → {to}).", name(foe), to - from),
        Event::Slain(foe) => format!("{} falls.", name(foe)),
        Event::FoeFled(foe) => format!("{} is gone.", name(foe)),
        Event::Stole(foe) => format!("{} has it. Kill the thief to get it back.", name(foe)),
        Event::Attacks { side, foe, count } => {
            let who = foe.as_ref().map_or("You", name);
            let verb = if *count < 0 { "lose" } else { "gain" };
            format!("{who} {verb}{} {}.", if *side == Side::Foe { "s" } else { "" }, counted(count.abs(), "attack"))
        }
        Event::AttackLost(foe) => format!("{} loses its turn.", name(foe)),
        Event::WindsUp(foe) => format!("{} winds up a great blow. Bash it to stop it.", name(foe)),
        Event::Unleashes(foe, manoeuvre) => format!("{} unleashes {manoeuvre}!", name(foe)),
        Event::Guards(foe) => format!("{} raises its guard.", name(foe)),
        Event::Enraged(foe) => format!("{} is enraged!", name(foe)),
        Event::Bashed(foe) => format!("You bash {} off balance.", name(foe)),
        Event::Unharmed(manoeuvre) => format!("You are proof against {manoeuvre}, and take no harm."),
        Event::Fled => "You turn and run.".into(),
        Event::FightWon => "The fight is over.".into(),
        Event::ArrivedInTown => "You climb the shaft to town.".into(),
        Event::LeftTown => "You climb back down the shaft.".into(),
        Event::Lair(happening) => super::lair::happening(codex, state, happening),
        Event::TooDeep => "These effects go on past the limit, so the rest are skipped.".into(),
    }
}

fn entered(state: &State) -> String {
    match state.room() {
        Some(room) if room.name.is_empty() && room.kind == RoomKind::Entrance => "You stand in the entrance.".into(),
        Some(room) if room.name.is_empty() => format!("You enter a {}.", room_name(room).to_lowercase()),
        Some(room) => {
            let prose = state.seen_room().map_or("", |room| &room.text);
            joined([&format!("You enter: {}.", room.name), prose], " ")
        }
        None => String::new(),
    }
}
