use super::things::{self, thing};
use super::{exit_kind, joined, level_title, town};
use crate::codex::notation::Stat;
use crate::codex::{Codex, Text};
use crate::rules::adventurer::pack::Limit;
use crate::rules::{Aim, Bend, Question};
use crate::state::State;

pub fn question(codex: &Codex, state: &State, question: &Question) -> String {
    let name = |foe: &usize| &state.foes()[*foe].name;
    let adventurer = state.adventurer();
    match question {
        Question::Begin if state.run.outing.is_some() => "Who sets out?".into(),
        Question::Begin => "Who goes down?".into(),
        Question::Modules => "Which optional rules and tables?".into(),
        Question::Background => "Who were you, before the lot fell on you?".into(),
        Question::Difficulty => "How hard should it be?".into(),
        Question::Knack => "Choose a knack, for good.".into(),
        Question::Weapon => "Choose a weapon, for life.".into(),
        Question::Learn { replacing: None } => "Learn a manoeuvre. It hits when your dice show its pair.".into(),
        Question::Learn { replacing: Some(old) } => {
            format!("Learn what in place of {}?", adventurer.manoeuvres[*old].name)
        }
        Question::Swap => {
            format!("Level {}{}! You may swap one manoeuvre.", adventurer.level, gains(codex, adventurer.level))
        }
        Question::StartingArmour => "Choose your armour. It softens hits on the face that it lists.".into(),
        Question::StartingScroll => "Choose a scroll.".into(),
        Question::Threshold | Question::Gate => {
            let (title, intro) = threshold(codex, state);
            joined([&*format!("{title}."), &intro], " ")
        }
        Question::Retreat => "Retreat? There is no reward, and no coming back.".into(),
        Question::Explore => "What now?".into(),
        Question::Walk => "Walk to which room?".into(),
        Question::Pack => "Do what with your things?".into(),
        Question::Barred(exit) => format!("How will you pass the {}?", exit_kind(state.run.level.exits[*exit].kind)),
        Question::Eat { stairs: true } => "Eat a ration on the stairs?".into(),
        Question::Eat { stairs: false } => "Eat a ration while you wait?".into(),
        Question::Dress => format!("Bind your wounds with cloth, for {} HP more?", codex.rules.rest.dressing),
        Question::PlaceRoom(bend) => joined(["Is the room in the right place?", bend.map_or("", warning)], " "),
        Question::PlaceExits { bend, .. } => {
            joined(["Are the exits in the right places?", bend.map_or("", warning)], " ")
        }
        Question::RoomKind => "What is it, once it is fitted to your map?".into(),
        Question::ChooseRoom => "You know what lies here. Which room?".into(),
        Question::Continue(room) => format!("Does the sequence go on here, to {room}?"),
        Question::Decide(text) if text.is_empty() => "What do you do?".into(),
        Question::Decide(text) => text.to_string(),
        Question::PackFull(find) => {
            let limit = match Limit::on(find) {
                Some(Limit::Potions) => "potions and bombs",
                Some(Limit::Scrolls) => "scrolls",
                Some(Limit::Magic) => "magic things",
                Some(Limit::Large) | None => "large items",
            };
            format!(
                "You can carry no more {limit}, and here is: {}.",
                joined([thing(find), things::use_of(&find.item)], "; ")
            )
        }
        Question::Displace(armour) => format!("What comes off to make way for the {}?", armour.name),
        Question::Fight => format!("Round {}.", state.run.fight.as_ref().map_or(1, |fight| fight.round)),
        Question::Strike { roll, shift, .. } => format!("You rolled {roll}, with {shift} Shift. Strike with what?"),
        Question::Target(Aim::Throw(weapon)) => {
            format!("Throw the {} at which foe?", state.run.pack.things[*weapon].item.name)
        }
        Question::Target(Aim::Item(item)) => format!("Use the {} on which foe?", item.name),
        Question::Target(Aim::Banishing) => "Destroy which foe?".into(),
        Question::FoeOrder => "Which foe should act first?".into(),
        Question::IsMovement { foe, interrupt } => format!("Does {}'s {interrupt} rely on movement?", name(foe)),
        Question::Offering(god) => format!("Offer what to {god}?"),
        Question::Boon(god) => format!("{god} answers. What do you ask?"),
        Question::God => "Which god?".into(),
        Question::Mend => "Mend what?".into(),
        Question::Enchant => "Enchant which piece?".into(),
        Question::Stake => "Stake which?".into(),
        Question::Needed => "What do you need?".into(),
        Question::LeverWorked => "Did the lever lift the portcullis?".into(),
        Question::Survived => "Did you survive?".into(),
        Question::Town => "The town square. Where to?".into(),
        Question::At(at) => town::welcome(codex, state, *at),
        Question::Sell { lot, value } => town::lot(state, lot, *value),
        Question::Roads | Question::Lair | Question::Complete(_) | Question::Which => {
            super::lair::question(codex, state, question)
        }
        Question::Engrave(rune) => format!("Engrave the {rune} on what?"),
    }
}

/// What a level adds to the one before, as `: +1 Shift, +1 Precision`.
fn gains(codex: &Codex, level: u8) -> String {
    let (was, now) = (codex.rules.rank(level.saturating_sub(1)), codex.rules.rank(level));
    let stats = [
        (Stat::Shift, was.shift, now.shift),
        (Stat::Discipline, was.discipline, now.discipline),
        (Stat::Precision, was.precision, now.precision),
    ];
    let risen = stats.into_iter().filter(|(_, was, now)| now > was);
    let gains = joined(risen.map(|(stat, was, now)| format!("+{} {}", now - was, things::stat(stat))), ", ");
    if gains.is_empty() { gains } else { format!(": {gains}") }
}

fn warning(bend: Bend) -> &'static str {
    match bend {
        Bend::Overlaps => "It overlaps, so it cannot stay here.",
        Bend::Detached => "Warning: it does not adjoin the exit.",
        Bend::Inland => "Warning: the way in is not on the boundary.",
        Bend::LargerThanRolled => "Warning: it is larger than was rolled.",
        Bend::SmallerThanFits => "Warning: a larger room would fit.",
        Bend::NoRoomBeyond => "Warning: an exit has no free square beyond it.",
        Bend::SharedWall => "Warning: a wall has more than one exit.",
    }
}

/// The title and the opening words of the level, or the lair, that the adventurer is about to enter.
pub fn threshold(codex: &Codex, state: &State) -> (String, Text) {
    match &state.run.outing {
        Some(outing) => match codex.listing(&outing.lair) {
            Some(lair) => (format!("{} ({})", lair.name, super::lair::suits(lair.level)), lair.text),
            None if state.is_book() => (super::title(&outing.lair), Text::default()),
            None => ("This lair is no longer in the tables".into(), Text::default()),
        },
        None => (
            level_title(codex, &state.run.level),
            codex.level(state.area()).map(|level| level.intro).unwrap_or_default(),
        ),
    }
}
