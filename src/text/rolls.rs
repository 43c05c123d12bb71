//! Every number can explain itself: `D6 4 +1 -2 Shuffle = 3`.

use super::effects::Names;
use super::{counted, joined, things};
use crate::codex::Area;
use crate::codex::notation::{Coin, Effect};
use crate::codex::{Codex, Id, Noun, Row, Slot, Step};
use crate::dice::{Dice, Die};
use crate::rules::fight::strike;
use crate::rules::{Adjustment, Cause, Outcome, Reason, Roll};
use crate::state::State;

/// The foe that a roll is by or against.
pub fn foe(reason: &Reason) -> Option<usize> {
    use Reason::*;
    match *reason {
        Attack(foe) | Damage(foe) | FoeAttack(foe) | FoeDamage(foe) | Throw(foe) => Some(foe),
        _ => None,
    }
}

pub fn reason(state: &State, reason: &Reason) -> String {
    let name = |foe: &usize| state.foes().get(*foe).map_or("The foe", |foe| &foe.name);
    match reason {
        Reason::EntranceSize => "Entrance size".into(),
        Reason::Size => "Room size".into(),
        Reason::Expansion => "A double expands".into(),
        Reason::Exits => "Exits".into(),
        Reason::Wall => "First wall".into(),
        Reason::Table { name, .. } => super::capitalised(name),
        Reason::Book(slot) => super::forms::book_table(*slot),
        Reason::Door => "Try the door".into(),
        Reason::Lock => "The lock".into(),
        Reason::Pick { against } => format!("Pick, needing {against}"),
        Reason::Slab => "Topple the slab".into(),
        Reason::Shaft => "Seek the shaft".into(),
        Reason::Listen { over } => format!("Listen, over {over}"),
        Reason::Attack(_) => "You attack".into(),
        Reason::Damage(_) => "Your damage".into(),
        Reason::FoeAttack(foe) => format!("{} attacks", name(foe)),
        Reason::FoeDamage(_) => "Damage to you".into(),
        Reason::Throw(_) => "You throw".into(),
        Reason::Recover(weapon) => format!("Find the {weapon}"),
        Reason::ArmourCheck(armour) => format!("{armour} check"),
        Reason::Cast(scroll) => format!("Read {scroll}"),
        Reason::Call { god, points } => format!("Call {god}, {points} or under"),
        Reason::Check { stat, over } => format!("{}, over {over}", things::stat(*stat)),
        Reason::Chance(faces) => format!("A {faces} in 6 chance"),
        Reason::Fate(source) => joined([&**source, "what happens"], ", "),
        Reason::Alarm => "Alarm check".into(),
        Reason::Ambush(percent) => format!("Avoid a {percent}% ambush"),
        Reason::Barter => "Barter".into(),
        Reason::CoinCount(source, coin) => joined([metal(*coin), source], " from "),
        Reason::Freely(dice) => format!("Your roll of {dice}"),
        Reason::Amount(source) if source.is_empty() => "How much".into(),
        Reason::Amount(source) => format!("Amount for {source}"),
        Reason::Lot(count) => format!("One of {count}"),
    }
}

fn metal(coin: Coin) -> &'static str {
    match coin {
        Coin::Copper => "Copper coins",
        Coin::Silver => "Silver coins",
        Coin::Gold => "Gold coins",
    }
}

/// What a table is called in the printed book.
pub fn book_code(slot: Slot) -> String {
    let lair = |id: crate::codex::Id| super::joined(id.split('-').map(super::capitalised), " ");
    match slot {
        Slot::Rooms(Area::Level(depth)) => format!("Level {depth} Rooms"),
        Slot::Small(Area::Level(depth)) => format!("L{depth}SR"),
        Slot::Large(Area::Level(depth)) => format!("L{depth}LR"),
        Slot::Exits(Area::Level(depth)) => format!("EXT{depth}"),
        Slot::Patrols(Area::Level(depth)) => format!("L{depth}P"),
        Slot::Rooms(Area::Lair(id)) => format!("{} Rooms", lair(id)),
        Slot::Small(Area::Lair(id)) => format!("{} Small Rooms", lair(id)),
        Slot::Large(Area::Lair(id)) => format!("{} Large Rooms", lair(id)),
        Slot::Exits(Area::Lair(id)) => format!("{} Exit Types", lair(id)),
        Slot::Patrols(Area::Lair(id)) => format!("{} Patrols", lair(id)),
        Slot::Recovery => "RFUT1".into(),
        Slot::Lever => "POLT1".into(),
        Slot::Miscast => "FTCCT1".into(),
        Slot::Desperate(_) => "Desperate search".into(),
        Slot::Legend => "Legendary rewards".into(),
        Slot::Tavern | Slot::PrisonerReward | Slot::ArmWrestling => super::capitalised(&slot.id().replace('-', " ")),
    }
}

pub fn cause(cause: &Cause) -> &str {
    match cause {
        Cause::Written => "modifier",
        Cause::Stat(stat) => things::stat(*stat),
        Cause::Level => "level",
        Cause::Depth => "this level",
        Cause::ExactStrike => "exact",
        Cause::Prime => "prime",
        Cause::Minimum => "minimum",
        Cause::WindUp => "wind-up",
        Cause::Rage => "rage",
        Cause::Guard => "guard",
        Cause::Named(name) => name,
    }
}

/// A roll's adjustments. Damage that is raised to 0 and then blocked is shown as raised only once, at the end.
pub fn adjustments(roll: &Roll) -> Vec<Adjustment> {
    let is_minimum = |it: &Adjustment| it.cause == Cause::Minimum;
    let (raises, mut rest): (Vec<_>, Vec<_>) = roll.adjustments.iter().cloned().partition(is_minimum);
    if raises.len() < 2 || roll.result != 0 || strike::shows_six(roll.dice, &roll.raw) {
        return roll.adjustments.clone();
    }
    rest.push(Adjustment { amount: raises.iter().map(|it| it.amount).sum(), cause: Cause::Minimum });
    rest
}

/// Faces as they count, so that those of a D3 are halved.
pub fn counted_faces(dice: Dice, faces: &[u8]) -> impl Iterator<Item = String> {
    faces.iter().map(move |&face| Dice::of(1, dice.die).sum(&[face]).to_string())
}

pub fn working(roll: &Roll) -> String {
    let separator = match roll.dice.die {
        Die::D66 => "-",
        _ if roll.reason == Reason::Shaft => " ",
        _ => "+",
    };
    let faces = |faces: &[u8]| joined(counted_faces(roll.dice, faces), separator);
    let mut parts = match (roll.dice.count, &roll.raw[..]) {
        (0, _) => Vec::new(),
        (_, []) => vec![roll.dice.to_string(), roll.sum.to_string()],
        (_, raw) => vec![roll.dice.to_string(), faces(raw)],
    };
    let mut adjustments = adjustments(roll);
    let raised = adjustments.pop_if(|last| last.cause == Cause::Minimum && roll.result == 0);
    parts.extend(adjustments.iter().map(|it| match &it.cause {
        Cause::Written if roll.dice.count == 0 => it.amount.to_string(),
        Cause::Written => format!("{:+}", it.amount),
        named => format!("{:+} {}", it.amount, cause(named)),
    }));
    let terms = adjustments.len() + usize::from(roll.dice.count > 0);
    let is_summed = (roll.raw.len() > 1 && separator == "+") || terms > 1;
    match (&roll.shifted, raised) {
        (Some(shifted), _) => parts.push(format!("→ {shifted}")),
        (None, Some(raised)) => parts.push(format!("= {} → 0", -raised.amount)),
        (None, None) if is_summed => parts.push(format!("= {}", roll.result)),
        (None, None) => {}
    }
    parts.join(" ")
}

/// Puts the codex's names in place of a script's own words, which only a pack's author should have to read.
pub fn put_names(codex: &Codex, roll: &mut Roll, outcome: &mut Outcome) {
    roll.reason = named(codex, &roll.reason);
    let table = match &roll.reason {
        Reason::Table { id, .. } if matches!(outcome, Outcome::Named(_)) => codex.tables.get(id),
        _ => None,
    };
    if let Some(row) = table.and_then(|table| table.row(roll.result)) {
        *outcome = Outcome::Named(row_name(codex, row).into());
    }
}

/// A roll for how many there are of a thing or a foe is called by its name, and not by its id.
pub fn named(codex: &Codex, reason: &Reason) -> Reason {
    match reason {
        Reason::Amount(source) if *Id::of(source) == **source => {
            Reason::Amount(Names(Some(codex)).of(&Noun::new(source)).into())
        }
        _ => reason.clone(),
    }
}

/// What a row is called, or what it leads to. Prose and other effects have no name: they are told as they happen.
pub fn row_name(codex: &Codex, row: &Row) -> String {
    if !row.name.is_empty() || row.exits.is_some() || (row.text.is_empty() && row.script.is_empty()) {
        return row.title().to_string();
    }
    let Some(Step::Do(effect)) = row.script.steps().first().filter(|_| row.text.is_empty()) else {
        return String::new();
    };
    let names = Names(Some(codex));
    match &**effect {
        Effect::Nothing => "nothing".into(),
        Effect::Get(list) => names.goods(list),
        Effect::Fight { foes, .. } => joined(foes.iter().map(|it| names.several(it)), ", "),
        Effect::Roll { table, .. } => codex.tables.get(table).map(|it| it.name.to_string()).unwrap_or_default(),
        Effect::StartQuest(quest) => codex.quests.get(quest).map(|it| it.name.to_string()).unwrap_or_default(),
        _ => String::new(),
    }
}

pub fn outcome(roll: &Roll, outcome: &Outcome) -> String {
    let either = |passed: bool, yes: &str, no: &str| if passed { yes } else { no }.to_owned();
    match (outcome, &roll.reason) {
        (Outcome::Number, _) => String::new(),
        (Outcome::Named(name), _) => name.to_string(),
        (Outcome::Exact(name), _) => format!("{name}, exact"),
        (Outcome::Prime(Some(name)), _) => format!("{name}, prime!"),
        (Outcome::Prime(None), _) => "prime!".into(),
        (Outcome::Mishap, _) => "mishap".into(),
        (Outcome::Miss, _) => "miss".into(),
        (Outcome::Size(width, height), _) => format!("{width}×{height}"),
        (Outcome::Count(count), _) => counted(*count, "exit"),
        (Outcome::Passed(passed), Reason::Door) => either(*passed, "unlocked", "locked"),
        (Outcome::Passed(passed), Reason::Listen { .. }) => either(*passed, "heard", "silence"),
        (Outcome::Passed(passed), Reason::Alarm) => either(*passed, "unheard", "heard!"),
        (Outcome::Passed(passed), Reason::Shaft | Reason::Recover(_)) => either(*passed, "found", "not found"),
        (Outcome::Passed(passed), Reason::Cast(_)) => either(*passed, "cast", "miscast"),
        (Outcome::Passed(passed), Reason::Call { .. }) => either(*passed, "answered", "silence"),
        (Outcome::Passed(passed), Reason::Chance(_)) => either(*passed, "yes", "no"),
        (Outcome::Passed(passed), _) => either(*passed, "success", "failure"),
        (Outcome::Percent(0), _) => "even".into(),
        (Outcome::Percent(percent), _) => format!("{percent:+}%"),
        (Outcome::Again, _) => "roll again".into(),
        (Outcome::Hp { from, to }, _) if from == to => "no harm".into(),
        (Outcome::Hp { from, to }, Reason::FoeDamage(_)) => format!("you {from} → {to}"),
        (Outcome::Hp { from, to }, _) => format!("foe {from} → {to}"),
    }
}
