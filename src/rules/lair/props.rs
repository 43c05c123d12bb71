//! Doing things to things. Where a verb has its usual effect, the thing's own answer follows it; where it has none,
//! that answer takes the place of the stock one.

use std::collections::BTreeSet;

use super::{Happening, Scene, Spot, lights, travel};
use crate::codex::Id;
use crate::codex::lair::{Lair, Prop, Verb};
use crate::codex::notation::Whereabouts;
use crate::rules::{Context, Flow};
use crate::state::Deed;

/// The verb that `use` stands for, for a thing that has an obvious one.
pub fn plain_use(scene: &Scene<'_, '_>, id: &Id, prop: &Prop) -> Option<Verb> {
    match prop {
        _ if prop.way_out || prop.on.contains_key(&Verb::Use) => Some(Verb::Use),
        Prop { switch: true, .. } if scene.progress.on.contains(id) => Some(Verb::Douse),
        Prop { switch: true, .. } => Some(Verb::Light),
        _ => None,
    }
}

fn has_usual_effect(prop: &Prop, verb: Verb) -> bool {
    match verb {
        Verb::Take => prop.is_portable(),
        Verb::Drop => true,
        Verb::Light | Verb::Douse => prop.switch,
        Verb::Open | Verb::Close => prop.container,
        _ => false,
    }
}

/// What a thing can do with a verb, besides give the stock answer.
pub struct Response {
    pub works: bool,
    pub is_written: bool,
}

pub fn response(lair: &Lair, id: &Id, verb: Verb) -> Response {
    let prop = &lair.props[id];
    let (works, is_written) = match verb {
        Verb::Examine => (false, !prop.text.is_empty()),
        Verb::Drop => (has_usual_effect(prop, Verb::Take), false),
        Verb::Open => (has_usual_effect(prop, verb) || prop.way_out, !prop.refusal.is_empty()),
        Verb::Use | Verb::Put | Verb::Give => {
            let combines = lair.combinations.values().any(|it| it.of.contains(id));
            (combines || !prop.gifts.is_empty(), !prop.tries.is_empty())
        }
        Verb::Ask => (false, !prop.topics.is_empty()),
        _ => (has_usual_effect(prop, verb), false),
    };
    Response { works, is_written: is_written || prop.on.contains_key(&verb) }
}

pub fn handle(cx: &mut Context<'_>, verb: Verb, id: &Id) -> Flow {
    use Verb::*;
    let scene = cx.scene();
    let prop = &scene.lair.props[id];
    let verb = if verb == Use { plain_use(&scene, id, prop).unwrap_or(Use) } else { verb };
    let (answer, here) = (prop.on.get(&verb), Whereabouts::In(*scene.at));
    let (is_carried, is_on, is_open) =
        (scene.carries(id), scene.progress.on.contains(id), scene.progress.open.contains(id));
    let by_touch = matches!(verb, Drop | Light | Douse | Listen | Smell) || (verb == Take && prop.light);
    let already = match verb {
        Take => is_carried,
        Drop => !is_carried,
        Light => is_on || scene.is_burning(id, prop),
        Douse => prop.switch && !is_on,
        Open => is_open,
        Close => prop.container && !is_open,
        _ => false,
    };
    let refusal = if !scene.can_see() && !by_touch {
        Some(Happening::TooDark)
    } else if verb == Light && scene.turns_left(id, prop) == Some(0) {
        Some(Happening::BurntDown(*id, 0))
    } else {
        already.then_some(Happening::Already(verb, *id))
    };
    if let Some(refusal) = refusal {
        cx.report(refusal);
        return Ok(());
    }
    let opens = verb == Open || (verb == Use && prop.way_out);
    match verb {
        _ if opens && scene.is_locked(prop) => {
            let own = answer.filter(|_| !prop.container && !prop.way_out);
            return cx.narrate_or(own.or(Some(&prop.refusal)), Happening::Locked(*id));
        }
        _ if opens && prop.way_out => {
            travel::step_outside(cx);
            return answer.filter(|_| cx.outing().ending).map_or(Ok(()), |answer| cx.narrate(answer));
        }
        Examine => return examine(cx, id, prop),
        Search if answer.is_none() && prop.container && !is_open => return cx.narrate_or(None, Happening::Shut(*id)),
        // Looking in a thing shows what opening it would, where that is no more than words.
        Search
            if answer.is_none()
                && !prop.container
                && let Some(inside) = prop.on.get(&Open) =>
        {
            let is_seen = inside.is_prose() && !scene.is_locked(prop);
            return cx.narrate_or(is_seen.then_some(inside), Happening::Shut(*id));
        }
        Read | Search if answer.is_none() && (verb == Read || is_open) => return examine(cx, id, prop),
        _ if !has_usual_effect(prop, verb) => return cx.narrate_or(answer, Happening::InVain(verb, *id)),
        Take => cx.relocate(id, Whereabouts::Carried),
        Drop => cx.relocate(id, here),
        Light | Douse => set(&mut cx.progress().on, id, verb == Light),
        _ => set(&mut cx.progress().open, id, verb == Open),
    }
    cx.report(Happening::Did(verb, *id));
    if verb == Open {
        cx.report(Happening::Contents(*id));
    }
    answer.map_or(Ok(()), |answer| cx.narrate(answer))
}

fn set(those: &mut BTreeSet<Id>, id: &Id, is_among_them: bool) {
    if is_among_them {
        those.insert(*id);
    } else {
        those.remove(id);
    }
}

fn examine(cx: &mut Context<'_>, id: &Id, prop: &Prop) -> Flow {
    cx.narrate_or(Some(&prop.text), Happening::InVain(Verb::Examine, *id))?;
    if cx.progress().open.contains(id) {
        cx.report(Happening::Contents(*id));
    }
    prop.on.get(&Verb::Examine).map_or(Ok(()), |answer| cx.narrate(answer))
}

/// The first that applies: fuel, a combination, a gift, a written answer, a container.
pub fn bring_together(cx: &mut Context<'_>, one: &Id, other: &Id) -> Flow {
    let scene = cx.scene();
    let lair = scene.lair;
    let mut both = [(one, other), (other, one)].into_iter();
    if let Some((light, fuel)) = both.find(|(light, fuel)| lair.props[*light].fuel.as_ref() == Some(fuel)) {
        lights::refill(cx, light, fuel);
        return Ok(());
    }
    let all: Vec<_> = lair.combinations.iter().filter(|(_, it)| it.joins(one, other)).collect();
    // A light can be struck in the dark.
    let makes_light = all.iter().filter_map(|(_, it)| lair.props.get(it.makes.as_ref()?)).any(|made| made.light);
    if !scene.can_see() && !makes_light {
        cx.report(Happening::TooDark);
        return Ok(());
    }
    let left = || all.iter().filter(|(id, _)| !scene.progress.done.contains(&Deed::Combination(**id)));
    match (left().find(|(_, it)| scene.allows(it.condition.as_deref())), left().next(), all.last()) {
        (Some(&(id, combination)), ..) => {
            let here = Whereabouts::In(*scene.at);
            cx.progress().done.insert(Deed::Combination(*id));
            combination.uses_up.iter().for_each(|spent| cx.relocate(spent, Whereabouts::Nowhere));
            let made = combination.makes.as_ref().map(|made| (made, lair.props[made].is_portable()));
            if let Some((made, is_portable)) = made {
                cx.relocate(made, if is_portable { Whereabouts::Carried } else { here });
            }
            cx.narrate(&combination.script)?;
            if let Some((made, true)) = made {
                cx.report(Happening::Received(*made));
            }
            Ok(())
        }
        (_, Some((_, it)), _) => cx.narrate_or(Some(&it.not_yet), Happening::NoUse(*one, *other)),
        (_, _, Some((_, it))) => cx.narrate_or(Some(&it.again), Happening::DoneBefore),
        _ => offer(cx, one, other),
    }
}

fn offer(cx: &mut Context<'_>, one: &Id, other: &Id) -> Flow {
    let scene = cx.scene();
    let props = &scene.lair.props;
    let both = [(one, other), (other, one)];
    if let Some((gift, to, thanks)) = both.iter().find_map(|&(gift, to)| Some((gift, to, props[to].gifts.get(gift)?))) {
        if !cx.progress().done.insert(Deed::Gift(*to, *gift)) {
            cx.report(Happening::DoneBefore);
            return Ok(());
        }
        cx.relocate(gift, Whereabouts::Nowhere);
        return cx.narrate(thanks);
    }
    let written = both.iter().find_map(|&(tried, on)| props[on].tries.get(tried));
    // Lights and containers stay out of containers, so that neither can be shut away beyond finding.
    let fits = props[one].is_portable() && !props[one].light && !props[one].container;
    if written.is_none() && fits && scene.progress.open.contains(other) && scene.spot(one) != Spot::In(other) {
        cx.relocate(one, Whereabouts::In(*other));
        cx.report(Happening::Put(*one, *other));
        return Ok(());
    }
    let is_shut = fits && props[other].container && !scene.progress.open.contains(other);
    cx.narrate_or(written, if is_shut { Happening::Shut(*other) } else { Happening::NoUse(*one, *other) })
}

pub fn ask(cx: &mut Context<'_>, person: &Id, topic: &Id) -> Flow {
    let prop = &cx.scene().lair.props[person];
    let answer = prop.topics().find(|(id, ..)| id == topic).map(|(.., answer)| answer);
    cx.narrate_or(answer.or(prop.on.get(&Verb::Ask)), Happening::InVain(Verb::Ask, *person))
}
