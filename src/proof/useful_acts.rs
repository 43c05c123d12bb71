//! The acts that could change anything at stake. The rest are skipped.

use super::stakes::Stakes;
use crate::codex::Id;
use crate::codex::lair::{Lair, Verb};
use crate::rules::lair::Scene;
use crate::state::Act;

pub struct UsefulActs<'c> {
    /// What is worth trying wherever its things are in reach.
    with_props: Vec<Act>,
    /// The things to try dropping, and whether every place is worth a try.
    drops: Vec<(&'c Id, bool)>,
    /// The places that are as good as an earlier one to leave something in.
    alike: Vec<&'c Id>,
}

impl<'c> UsefulActs<'c> {
    pub fn of(lair: &'c Lair, stakes: &Stakes<'c>) -> Self {
        let mut acts: Vec<_> = lair.combinations.values().map(|it| Act::With(it.of[0], it.of[1])).collect();
        for (id, prop) in &lair.props {
            let matters = stakes.props.contains(id);
            let usual = [
                (Verb::Take, matters && prop.is_portable()),
                (Verb::Light, matters && prop.switch),
                (Verb::Douse, matters && prop.switch),
                (Verb::Open, (matters && prop.container) || prop.way_out),
                (Verb::Close, matters && prop.container),
                (Verb::Examine, !prop.text.is_prose()),
            ];
            let own = prop.on.iter().map(|(&verb, answer)| (verb, !answer.is_prose()));
            acts.extend(usual.into_iter().chain(own).filter(|it| it.1).map(|(verb, _)| Act::To(verb, *id)));
            let topics = prop.topics().filter(|(.., answer)| !answer.is_prose());
            acts.extend(topics.map(|(topic, ..)| Act::Ask(*id, topic)));
            let gifts = prop.gifts.iter().filter(|(gift, thanks)| stakes.props.contains(gift) || !thanks.is_prose());
            let others = prop.tries.iter().filter(|(_, answer)| !answer.is_prose()).chain(gifts).map(|it| it.0);
            let stowed = stakes.placed.iter().copied().filter(|&other| prop.container && other != id);
            acts.extend(others.chain(stowed).chain(&prop.fuel).map(|other| Act::With(*other, *id)));
        }
        let is_dropped = |id: &&Id| lair.props[*id].light || stakes.held.contains(id) || stakes.placed.contains(id);
        let drops = lair.props.keys().filter(is_dropped).map(|id| (id, stakes.placed.contains(id))).collect();
        let alike = lair.sites.keys().filter(|id| has_earlier_twin(lair, stakes, id)).collect();
        Self { with_props: acts, drops, alike }
    }

    pub fn acts(&self, stakes: &Stakes<'_>, scene: &Scene<'_, '_>, reach: &[&Id]) -> Vec<Act> {
        let mut acts: Vec<_> = scene.ways(scene.at).into_iter().map(|(heading, _)| Act::Go(heading)).collect();
        let is_idle = |act: &Act| match act {
            Act::To(Verb::Take, prop) => scene.carries(prop),
            Act::To(Verb::Light, prop) => scene.progress.on.contains(prop),
            _ => false,
        };
        let in_reach = |act: &&Act| act.props().all(|prop| reach.contains(&prop)) && !is_idle(act);
        acts.extend(self.with_props.iter().filter(in_reach).cloned());
        let drops = self
            .drops
            .iter()
            .filter(|(id, anywhere)| scene.carries(id) && (*anywhere || !self.alike.contains(&scene.at)));
        acts.extend(drops.map(|(id, _)| Act::To(Verb::Drop, **id)));
        acts.extend(scene.actions().into_iter().filter(|(_, it)| !it.script.is_prose()).map(|(id, _)| Act::Do(id)));
        let merchant = stakes.has_trade().then(|| scene.merchant()).flatten();
        let alone = [
            (Verb::Hunt, scene.site.hunt.is_some()),
            (Verb::Sell, merchant.is_some()),
            (Verb::Wait, !stakes.clocks.is_empty() || scene.lair.props.values().any(|prop| prop.burns.is_some())),
            (Verb::Listen, !scene.site.listen.is_prose()),
            (Verb::Smell, !scene.site.smell.is_prose()),
        ];
        acts.extend(alone.into_iter().filter(|it| it.1).map(|(verb, _)| Act::Just(verb)));
        let wares = merchant.into_iter().flat_map(|trade| &trade.stock).map(|ware| &ware.item);
        let is_asked = |id: &&Id| scene.codex.items.get(id).is_some_and(|item| stakes.asks_for(item));
        acts.extend(wares.filter(is_asked).cloned().map(Act::Buy));
        acts
    }
}

/// Whether a place is always lit and has a plain way to and from an earlier one that is too. Carrying a thing between
/// the two changes nothing, so leaving it in one stands for leaving it in either.
fn has_earlier_twin(lair: &Lair, stakes: &Stakes<'_>, id: &Id) -> bool {
    let is_plain = |from: &Id, to: &Id| {
        let mut routes = lair.sites[from].exits.values();
        !lair.sites[from].dark
            && routes.any(|it| it.to == *to && it.lock.is_none() && !it.hidden && it.ambush.is_none())
    };
    let mut earlier = lair.sites.keys().take_while(|&other| other != id);
    earlier.any(|other| !stakes.sites.contains(other) && is_plain(id, other) && is_plain(other, id))
}
