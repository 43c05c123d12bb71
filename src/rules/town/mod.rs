//! Town. Arriving heals and cleans. A place closes for the visit once business there is done and it is left, and
//! the evening is the tavern or the temple.

mod engraver;
mod market;
mod selling;

pub use market::{stock, stock_novelty};
pub use selling::{can_sell, may_sell, sale_price};

use super::adventurer::{afflictions, favour, health, pack};
use super::scripts::script::{self, Scope};
use super::scripts::tables;
use super::{Context, Event, Flow, Opt, Question};
use crate::codex::Noun;
use crate::codex::notation::{Affliction, Stat, WhichGod};
use crate::codex::{Codex, ItemKind, Moment, Slot};
use crate::dice::MOST_POINTS;
use crate::rules::{Cause, Roll};
use crate::state::{State, TownPlace, Visit};

impl Context<'_> {
    fn visit(&mut self) -> &mut Visit {
        self.state.run.town.get_or_insert_default()
    }

    fn did_business(&mut self, place: TownPlace) {
        self.visit().done.insert(place);
    }
}

pub fn arrive(cx: &mut Context<'_>) -> Flow {
    let run = &mut cx.state.run;
    run.here = run.level.shaft.unwrap_or(run.here);
    run.level.trips = run.level.trips.saturating_sub(1);
    run.tally.town_visits += 1;
    run.town = Some(Visit::default());
    cx.tell(Event::ArrivedInTown);
    health::heal(cx, MOST_POINTS);
    afflictions::clear(cx, Affliction::Bloodied);
    afflictions::clear(cx, Affliction::Soaked);
    for _ in 0..std::mem::take(&mut cx.state.run.prisoners) {
        tables::roll(cx, Slot::PrisonerReward, &Scope::default())?;
    }
    script::hooks(cx, Moment::Town, None)
}

/// What can be done at a place that has business of its own.
pub fn options(codex: &Codex, state: &State, place: TownPlace) -> Vec<Opt> {
    let (mut options, things) = (vec![Opt::Back], &state.run.pack.things);
    match place {
        TownPlace::Market | TownPlace::Herbalist | TownPlace::Tavern => {
            market::offer(codex, state, place, &mut options)
        }
        TownPlace::Engraver => options.extend(engraver::options(codex, state)),
        TownPlace::Temple => {
            options.extend(state.run.pack.of_kind(ItemKind::Relic).map(|(relic, _)| Opt::Donate(relic)))
        }
        _ => options.extend((0..state.campaign.lockup.len()).map(Opt::Take).chain((0..things.len()).map(Opt::Store))),
    }
    options
}

pub(super) fn turn(cx: &mut Context<'_>) -> Flow {
    let Some(place) = cx.visit().at else { return square(cx) };
    match cx.choose_action(Question::At(place), options(cx.codex, cx.state, place))? {
        Opt::Buy(item) => market::buy(cx, place, cx.codex.items[&item].clone()),
        Opt::BuyFromBook => market::buy_from_book(cx, place),
        Opt::Sell => selling::sell(cx, place),
        Opt::Engrave(rune) => engraver::engrave(cx, rune),
        Opt::Donate(relic) => {
            let relic = pack::use_up(cx, relic, 1);
            cx.tell(Event::Lost(relic));
            favour::grant(cx, &WhichGod::Any, cx.codex.rules.town.relic_favour.into())
        }
        Opt::Store(index) => {
            cx.did_business(place);
            let thing = cx.state.run.pack.take(index, u32::MAX);
            pack::leave(cx, thing);
            Ok(())
        }
        Opt::Take(index) => {
            cx.did_business(place);
            let thing = cx.state.campaign.lockup.remove(index);
            pack::stow(cx, thing)
        }
        _ => {
            cx.visit().at = None;
            Ok(())
        }
    }
}

fn square(cx: &mut Context<'_>) -> Flow {
    use TownPlace::*;
    let roads = super::lair::offers_roads(cx.codex, cx.state);
    let done = &cx.visit().done;
    let evening_spent = done.contains(&Tavern) || done.contains(&Temple);
    let is_open =
        |place: &TownPlace| if matches!(place, Tavern | Temple) { !evening_spent } else { !done.contains(place) };
    let places = [Market, Herbalist, Engraver, Lockup, Wrestling, Tavern, Temple].into_iter().filter(is_open);
    let options = places.map(Opt::Visit).chain(roads).chain([Opt::Pack, Opt::Leave]).collect();
    match cx.choose_action(Question::Town, options)? {
        Opt::Visit(place) => go_to(cx, place),
        Opt::Roads => super::lair::choose_road(cx),
        Opt::Pack => pack::open(cx),
        _ => {
            cx.state.run.town = None;
            if cx.state.settings().as_printed {
                cx.state.run.level.left_behind = cx.state.run.level.rooms.len();
            }
            cx.tell(Event::LeftTown);
            Ok(())
        }
    }
}

/// What is added to arm wrestling, with its causes: Discipline, but for any that a scroll gives.
pub fn grip(codex: &Codex, state: &State) -> Vec<(i32, Cause)> {
    let mut grip = vec![(state.adventurer().base(Stat::Discipline), Cause::Stat(Stat::Discipline))];
    state.each_bonus(Stat::Discipline, None, |source, amount| {
        if !codex.item_called(&Noun::new(source)).is_ok_and(|item| item.kind == ItemKind::Scroll) {
            grip.push((amount, Cause::Named(*source)));
        }
    });
    grip
}

fn add_grip(cx: &mut Context<'_>, roll: &mut Roll) {
    grip(cx.codex, cx.state).into_iter().for_each(|(amount, cause)| roll.adjust(amount, cause));
    cx.use_up(Stat::Discipline, None);
}

fn go_to(cx: &mut Context<'_>, place: TownPlace) -> Flow {
    match place {
        TownPlace::Tavern => {
            cx.did_business(place);
            cx.visit().at = cx.state.settings().as_printed.then_some(place);
            tables::roll(cx, Slot::Tavern, &Scope::of(&"The tavern".into())).map(drop)
        }
        TownPlace::Wrestling => {
            cx.did_business(place);
            let scope = Scope::of(&"Arm wrestling".into());
            tables::roll_adjusted(cx, Slot::ArmWrestling, &scope, add_grip).map(drop)
        }
        TownPlace::Temple => {
            cx.did_business(place);
            cx.visit().at = cx.state.run.pack.find(ItemKind::Relic).map(|_| place);
            favour::grant(cx, &WhichGod::Any, cx.codex.rules.town.temple_favour.into())
        }
        TownPlace::Market | TownPlace::Herbalist | TownPlace::Engraver | TownPlace::Lockup => {
            cx.visit().at = Some(place);
            Ok(())
        }
    }
}
