//! The list of what can be done. It holds every act that could change anything, but gives away no puzzle: whatever
//! is carried may be tried on whatever is in reach.

use super::{Scene, props};
use crate::codex::Id;
use crate::codex::lair::{Heading, Prop, Verb};
use crate::rules::Opt;
use crate::state::Act;

/// What a place always offers comes before what comes and goes, so that it keeps its number.
pub fn options(scene: &Scene<'_, '_>) -> Vec<Opt> {
    use Verb::*;
    let mut acts = Vec::new();
    if let Some(merchant) = scene.merchant() {
        acts.extend((!merchant.stock.is_empty()).then_some(Act::Just(Buy)));
        acts.extend((!scene.lair.goods.is_empty()).then_some(Act::Just(Sell)));
    }
    acts.extend(scene.site.hunt.as_ref().filter(|_| scene.can_see()).map(|_| Act::Just(Hunt)));
    let (steady, passing): (Vec<_>, Vec<_>) =
        scene.actions().into_iter().partition(|(_, action)| action.repeat && action.condition.is_none());
    let mut ways = scene.ways(scene.at);
    ways.sort_by_key(|(_, route)| route.hidden);
    acts.extend(steady.into_iter().map(|(label, _)| Act::Do(label)));
    acts.extend(ways.into_iter().map(|(heading, _)| Act::Go(heading)));
    acts.extend(passing.into_iter().map(|(label, _)| Act::Do(label)));
    for (id, prop) in scene.reach() {
        acts.extend(obvious_verbs(scene, id, prop).map(|verb| Act::To(verb, *id)));
    }
    let menus = [Examine, Use, Drop, GoTo].map(Act::Just);
    acts.extend(menus.into_iter().filter(|menu| !completions(scene, menu).is_empty()));
    acts.extend([Look, Listen, Smell, Wait, Inventory].map(Act::Just));
    if let Some(lesson) = scene.lesson() {
        acts.sort_by_key(|act| act.verb() != lesson.verb);
        acts.push(Act::Just(Skip));
    } else if can_start_home(scene) {
        acts.push(Act::Just(Leave));
    }
    acts.extend((!scene.lair.hints.is_empty() && scene.lesson().is_none()).then_some(Act::Just(Hint)));
    let pack = scene.state.run.pack.things.iter().any(|thing| !thing.worn).then_some(Opt::Pack);
    acts.into_iter().map(Opt::from).chain(pack).collect()
}

fn can_start_home(scene: &Scene<'_, '_>) -> bool {
    let is_open = |way: &Heading| !scene.is_too_dark(*way, &scene.site.exits[way]);
    scene.path(|site| scene.has_way_out(site)).is_some_and(|path| path.first().is_none_or(is_open))
}

fn obvious_verbs(scene: &Scene<'_, '_>, id: &Id, prop: &Prop) -> impl Iterator<Item = Verb> {
    use Verb::*;
    let (is_on, is_open, can_see) = (scene.progress.on.contains(id), scene.progress.open.contains(id), scene.can_see());
    let is_obvious = move |&verb: &Verb| match verb {
        Take if prop.is_portable() => !scene.carries(id) && (can_see || prop.light),
        Light if prop.switch => !is_on,
        Douse if prop.switch => is_on,
        _ if !can_see => false,
        Open if prop.container => !is_open,
        Close if prop.container => is_open,
        Open if prop.way_out => true,
        Ask => !prop.topics.is_empty(),
        Examine | Drop => false,
        Read | Talk => prop.on.contains_key(&verb),
        _ => prop.on.get(&verb).is_some_and(|answer| !answer.is_prose()),
    };
    <Verb as strum::VariantArray>::VARIANTS.iter().copied().filter(is_obvious)
}

/// The whole acts that a half-given one could go on to be. There are none for an act that is whole.
pub fn completions(scene: &Scene<'_, '_>, act: &Act) -> Vec<Act> {
    use Verb::*;
    match act {
        Act::Just(Go) => scene.ways(scene.at).into_iter().map(|(heading, _)| Act::Go(heading)).collect(),
        Act::Just(GoTo) => {
            let sites =
                scene.lair.sites.keys().filter(|&site| site != scene.at && scene.progress.visited.contains(site));
            sites.cloned().map(Act::GoTo).collect()
        }
        Act::Just(Buy) => {
            scene.merchant().iter().flat_map(|trade| &trade.stock).map(|ware| Act::Buy(ware.item)).collect()
        }
        Act::Just(verb) if verb.needs_a_thing() => {
            let suits = |(id, prop): &(&Id, &Prop)| match verb {
                Drop | Put | Give => scene.carries(id),
                Take => prop.is_portable() && !scene.carries(id),
                Talk | Ask => prop.person,
                Examine => scene.can_see(),
                _ => !prop.person,
            };
            let mut reach: Vec<_> = scene.reach().into_iter().filter(suits).collect();
            reach.sort_by_key(|(id, _)| scene.carries(id) == (*verb == Examine));
            let is_new = |name: &Id| *verb == Examine && scene.can_see() && !scene.lair.props.contains_key(name);
            let scenery = scene.site.scenery.names().filter(is_new).map(|name| Act::Scenery(Examine, name));
            reach.into_iter().map(|(id, _)| Act::To(*verb, *id)).chain(scenery).collect()
        }
        Act::To(Ask, id) => scene.lair.props[id].topics().map(|(topic, ..)| Act::Ask(*id, topic)).collect(),
        Act::To(verb, id) if wants_a_second(scene, *verb, id) => {
            let others = scene.reach().into_iter().filter(|(other, prop)| match verb {
                _ if *other == id => false,
                Give => prop.person,
                Light | Unlock => scene.carries(other),
                _ => true,
            });
            let pair = |other: &Id| match verb {
                Light | Unlock => Act::With(*other, *id),
                _ => Act::With(*id, *other),
            };
            others.map(|(other, _)| pair(other)).collect()
        }
        _ => Vec::new(),
    }
}

fn wants_a_second(scene: &Scene<'_, '_>, verb: Verb, id: &Id) -> bool {
    let prop = &scene.lair.props[id];
    let kindles = || {
        let made = scene.lair.combinations.values().filter(|it| it.of.contains(id)).filter_map(|it| it.makes.as_ref());
        made.into_iter().any(|made| scene.lair.props[made].light)
    };
    match verb {
        _ if prop.on.contains_key(&verb) => false,
        Verb::Use => props::plain_use(scene, id, prop).is_none(),
        Verb::Put | Verb::Give => true,
        Verb::Unlock => scene.is_locked(prop),
        Verb::Light => !prop.light && kindles(),
        _ => false,
    }
}

/// Whether an act from an earlier turn could be given here and now.
pub fn is_possible(scene: &Scene<'_, '_>, act: &Act) -> bool {
    let reach = scene.reach();
    match act {
        Act::Do(label) => scene.actions().iter().any(|(id, _)| id == label),
        Act::Buy(_) => completions(scene, &Act::Just(Verb::Buy)).contains(act),
        Act::Just(Verb::Again) => false,
        Act::Scenery(_, name) => super::scenery::sight(scene, name).is_some(),
        _ => act.props().all(|prop| reach.iter().any(|(id, _)| *id == prop)),
    }
}
