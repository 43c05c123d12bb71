//! Whether a script's conditions hold.

use std::sync::Arc;

use crate::codex::notation::{Condition, ExitKind, Fact, Measure, Stat};
use crate::codex::{Codex, Id, Item};
use crate::state::{Foe, Passage, State, Thing};

/// `foe` is the one that the condition is about, or else the first standing.
pub fn allows(codex: &Codex, state: &State, condition: Option<&Condition>, foe: Option<usize>) -> bool {
    condition.is_none_or(|condition| condition.holds(|fact| is_true(codex, state, fact, foe)))
}

pub fn is_true(codex: &Codex, state: &State, fact: &Fact, foe: Option<usize>) -> bool {
    let run = &state.run;
    let foe =
        || foe.and_then(|foe| state.foes().get(foe)).or_else(|| state.foes().iter().find(|foe| foe.is_standing()));
    let quest = |id: &Id| state.campaign.quests.iter().find(|quest| quest.id == *id);
    let scene = || crate::rules::lair::Scene::of(codex, state);
    match fact {
        Fact::Has(wanted) => scene().and_then(|scene| scene.has(&wanted.noun)).unwrap_or_else(|| run.pack.has(wanted)),
        Fact::Lair(circumstance) => scene().is_some_and(|scene| scene.is_true(circumstance)),
        Fact::CanPay(sum) => run.pack.wealth() >= *sum,
        Fact::Wields(weapon) => Id::of(&state.adventurer().weapon) == *weapon,
        Fact::Here(feature) => state.seen_room().is_some_and(|room| room.features.contains(feature)),
        Fact::Suffers(affliction) => run.afflictions.contains_key(affliction),
        Fact::Hurt => state.is_hurt(),
        Fact::Burnt => run.burns != [0, 0],
        Fact::Lit => scene().map_or_else(|| state.is(Stat::Light), |scene| scene.carries_light()),
        Fact::Fighting => run.fight.is_some(),
        Fact::Damaged => run.pack.things.iter().any(Thing::is_mendable),
        Fact::Needy => !needed(codex, state).is_empty(),
        Fact::Portcullis => {
            run.level.exits.iter().any(|exit| {
                (exit.from, exit.kind, exit.passage) == (Some(run.here), ExitKind::Portcullis, Passage::Shut)
            })
        }
        Fact::Outclassed => state.foes().iter().any(|foe| is_outclassed(state, foe)),
        Fact::Shrine => run.level.rooms.iter().any(|room| room.shrine.is_some()),
        Fact::FoeIs(kind) => foe().is_some_and(|foe| foe.card.kind == Some(*kind)),
        Fact::Slain(creature) => run.tally.slain.contains_key(creature),
        Fact::Doing(id) => quest(id).is_some_and(|quest| quest.objective().is_some()),
        Fact::Done(id) => quest(id).is_some_and(|quest| quest.objective().is_none()),
        Fact::Within(measure, range) => range.contains(&match measure {
            Measure::Level => state.adventurer().level.into(),
            Measure::Depth => state.depth().into(),
            Measure::Hp => run.hp,
            Measure::Round => run.fight.as_ref().map_or(0, |fight| fight.round as i32),
            Measure::Mapped => run.level.mapped(),
            Measure::FoeHp => foe().map_or(0, |foe| foe.hp),
            Measure::FoesStanding => state.foes().iter().filter(|foe| foe.is_standing()).count() as i32,
            Measure::Reputation => scene().map_or(0, |scene| scene.progress.reputation),
            Measure::LargeItems => run.pack.count(|thing| thing.item.large && !thing.worn).min(999) as i32,
            Measure::ArmourWorn => run.pack.worn().count() as i32,
            Measure::Favour(god) => {
                let owed = state.campaign.favour.iter().filter(|(id, _)| god.is_none_or(|god| god == **id));
                owed.map(|(_, favour)| favour.points).max().unwrap_or(0)
            }
            Measure::Flag(flag) => run.flags.get(flag).copied().unwrap_or(0),
        }),
    }
}

/// A card that gives no level is taken to be of the dungeon level. Our own bosses are never outclassed.
pub fn is_outclassed(state: &State, foe: &Foe) -> bool {
    foe.is_standing()
        && (state.is_book() || !foe.card.boss)
        && foe.card.level.unwrap_or(state.depth()) <= state.adventurer().level
}

/// The items that this room's unused actions and barriers ask for, and that the adventurer lacks.
pub fn needed(codex: &Codex, state: &State) -> Vec<Arc<Item>> {
    let Some(room) = state.seen_room() else { return Vec::new() };
    let barriers =
        state.run.level.exits.iter().filter(|exit| exit.from == Some(state.run.here)).flat_map(|exit| &exit.barrier);
    let tasks = room.actions.iter().chain(barriers).filter_map(|action| action.condition.as_deref());
    let mut needed = Vec::new();
    for fact in tasks.flat_map(Condition::facts) {
        if let (Fact::Has(wanted), true) = fact
            && state.run.pack.holds(wanted) == 0
            && let Some(item) =
                codex.item(&wanted.noun).or_else(|| codex.items.values().find(|item| item.is(&wanted.noun)))
            && !needed.contains(item)
        {
            needed.push(item.clone());
        }
    }
    needed
}
