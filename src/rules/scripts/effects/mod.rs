//! Applies each effect, mostly by handing it to the rule that it belongs to.

mod combat;
mod enchanting;
mod goods;
mod lasting;

pub use lasting::{modify, wear_off, wear_off_foe};

use super::script::Scope;
use super::tables;
use crate::codex::notation::{Amount, Bonus, Effect, Element, ExitKind, Stat};
use crate::codex::{Id, ItemKind, Text};
use crate::dice::MOST_POINTS;
use crate::rules::adventurer::{advancement, afflictions, favour, health, quests};
use crate::rules::dungeon::{exits, patrols};
use crate::rules::{Context, Event, Flow, Reason, fight};

pub fn apply(cx: &mut Context<'_>, effect: &Effect, scope: &Scope) -> Flow {
    match effect {
        Effect::Nothing => {}

        Effect::LoseHp { amount, element } => {
            let Some(resisted) = cx.state.resistance(*element) else { return Ok(()) };
            let points = (how_much(cx, *amount, scope)? - resisted).max(0);
            if *element == Some(Element::Fire) {
                cx.state.run.burns[0] = cx.state.run.burns[0].saturating_add(points);
            }
            health::lose(cx, points, &scope.source)?;
        }
        Effect::Heal(amount) => how_much(cx, *amount, scope).map(|points| health::heal(cx, points))?,
        Effect::HealFully => health::heal(cx, MOST_POINTS),
        Effect::HealBurns => {
            let [here, before] = std::mem::take(&mut cx.state.run.burns);
            health::heal(cx, here.saturating_add(before));
        }
        Effect::GainHp(amount) => how_much(cx, *amount, scope).map(|points| health::gain(cx, points))?,
        Effect::Die => health::die(cx, &scope.source)?,
        Effect::GainXp(amount) => how_much(cx, *amount, scope).and_then(|xp| advancement::gain_xp(cx, xp))?,
        Effect::Get(list) => goods::get(cx, list, scope)?,
        Effect::GetWhatIsNeeded => goods::get_what_is_needed(cx)?,
        Effect::Lose(list) => goods::lose(cx, list, scope).map(drop)?,
        Effect::LoseAll(coin) => goods::lose_all(cx, *coin),
        Effect::Break(noun) => goods::break_one(cx, noun),
        Effect::Mend => goods::mend(cx)?,
        Effect::Enchant(enchantment) => enchanting::enchant(cx, enchantment)?,
        Effect::Stake(things) => goods::stake(cx, things)?,
        Effect::TakeBackTheStake => goods::take_back_the_stake(cx)?,
        Effect::FoesGoFirst => fight::foes_go_first(cx),
        Effect::Roll { table, modifier } => tables::roll_on(cx, table, *modifier, scope)?,
        Effect::Fight { foes, ambush } => fight::muster(cx, foes, *ambush, scope)?,
        Effect::BeginQuest(name) => quests::begin(cx, *name)?,
        Effect::Offer(count) => goods::offer(cx, *count, scope)?,
        Effect::OnceAFight(effect) => {
            let this = Text::from(format!("{} {}", scope.source, effect.words()));
            if let Some(fight) = cx.state.run.fight.as_mut().filter(|fight| !fight.spent.contains(&this)) {
                fight.spent.push(this);
                apply(cx, effect, scope)?;
            }
        }
        Effect::Patrol => patrols::patrol(cx, false).map(drop)?,
        Effect::Alarm => patrols::alarm(cx)?,
        Effect::Suffer { affliction, ticks } => afflictions::suffer(cx, *affliction, *ticks),
        Effect::Clear(affliction) => afflictions::clear(cx, *affliction),
        Effect::Modify { side, bonus, duration } => modify(cx, *side, bonus.clone(), *duration, scope),
        Effect::EachRound { side, amount, heals, duration } => {
            let points = how_much(cx, *amount, scope)?;
            let bonus = Bonus::new(Stat::HpEachRound, if *heals { points } else { -points });
            modify(cx, *side, bonus, *duration, scope);
        }
        Effect::Favour { points, god } => favour::grant(cx, god, *points)?,
        Effect::Shrine(god) => favour::dedicate_shrine(cx, god)?,
        Effect::AddFeature(feature) => {
            if let Some(room) = cx.state.room_mut() {
                room.features.insert(*feature);
            }
        }
        Effect::RemoveFeature(feature) => {
            if let Some(room) = cx.state.room_mut() {
                room.features.remove(feature);
            }
        }
        Effect::Set { flag, to } => set_flag(cx, flag, |_| *to),
        Effect::Count { flag, amount, down } => {
            let step = cx.roll(Reason::Amount(scope.source), *amount)?;
            set_flag(cx, flag, |count| if *down { count - step } else { count + step });
        }
        Effect::StartQuest(quest) => quests::start(cx, quest),
        Effect::FreePrisoner => {
            cx.state.run.prisoners += 1;
            cx.state.run.tally.prisoners += 1;
            cx.tell(Event::PrisonerFreed);
        }
        Effect::OpenTheWay => match scope.exit {
            Some(exit) => exits::open(cx, exit),
            None => exits::open_all_here(cx, |_| true),
        },
        Effect::LiftPortcullises => exits::open_all_here(cx, |kind| kind == ExitKind::Portcullis),
        Effect::Stock(ware) => crate::rules::town::stock_novelty(cx, ware),
        Effect::RevealShaft => crate::rules::dungeon::journey::reveal_shaft(cx),
        Effect::AnotherTrip => cx.state.run.level.trips = cx.state.run.level.trips.saturating_add(1),
        Effect::CompleteLevel => crate::rules::dungeon::journey::open_portal(cx),
        Effect::Lair(change) => crate::rules::lair::apply(cx, change)?,
        Effect::FoeLoses { .. }
        | Effect::FoeHeals(_)
        | Effect::FoeGainsHp(_)
        | Effect::AllowAThrow
        | Effect::Drain(_)
        | Effect::Attacks { .. }
        | Effect::FoePerforms(_)
        | Effect::FoeSteals(_)
        | Effect::Stagger
        | Effect::Allies(_)
        | Effect::FoeFlees
        | Effect::FoeDies
        | Effect::Banish => combat::apply(cx, effect, scope)?,
    }
    Ok(())
}

/// Never below 0.
fn how_much(cx: &mut Context<'_>, amount: Amount, scope: &Scope) -> Flow<i32> {
    let times = amount.times(cx.state.adventurer().level, cx.state.depth());
    let rolled = cx.roll(Reason::Amount(scope.source), amount.dice)?;
    Ok((rolled * i32::from(times)).clamp(0, MOST_POINTS))
}

fn set_flag(cx: &mut Context<'_>, flag: &Id, change: impl FnOnce(i32) -> i32) {
    let flags = &mut cx.state.run.flags;
    let count = flags.entry(*flag).or_default();
    *count = change(*count).min(MOST_POINTS);
    if *count <= 0 {
        flags.remove(flag);
    }
}

/// With the best pick that there is. With none, the lock holds.
pub fn pick_a_lock(cx: &mut Context<'_>, modifier: i32) -> Flow<bool> {
    let picks = cx.state.run.pack.of_kind(ItemKind::LockPick);
    let best = picks.max_by_key(|(_, pick)| pick.item.bonus.iter().map(|bonus| bonus.amount).sum::<i32>());
    best.map(|(index, _)| index).map_or(Ok(false), |pick| exits::try_lock(cx, modifier, pick))
}
