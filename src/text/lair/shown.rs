//! Which map to show: a lair's floor, or a level of the dungeon.

use std::borrow::Cow;

use super::Floor;
use crate::codex::{Codex, Id};
use crate::rules::lair::Scene;
use crate::state::{LairVisit, Level, State};
use crate::text::level_title;

pub struct Shown<'s> {
    pub title: String,
    pub level: Cow<'s, Level>,
    /// The room that the adventurer is in, if it is on this map.
    pub here: Option<usize>,
    /// The lair that it is a floor of.
    pub lair: Option<Id>,
}

impl<'s> Shown<'s> {
    /// The map of where the adventurer is.
    pub fn of(codex: &Codex, state: &'s State) -> Self {
        Scene::of(codex, state).map_or_else(|| Self::level(codex, state, &state.run.level), |scene| Self::floor(&scene))
    }

    pub fn level(codex: &Codex, state: &State, level: &'s Level) -> Self {
        let here = state.room().filter(|_| std::ptr::eq(level, &state.run.level)).map(|_| state.run.here);
        Self {
            title: level_title(codex, level),
            level: Cow::Borrowed(level),
            here,
            lair: level.lair.map(|lair| lair.id),
        }
    }

    fn floor(scene: &Scene<'_, '_>) -> Self {
        let Floor { level, here, .. } = Floor::of(scene);
        let lair = Some(scene.outing.lair);
        Self { title: super::title(scene), level: Cow::Owned(level), here: Some(here), lair }
    }

    /// Each floor of a lair that has been visited, wherever the adventurer is now.
    pub fn floors(codex: &Codex, state: &State, id: &Id) -> Vec<Self> {
        let (Some(lair), Some(progress)) = (codex.lairs.get(id), state.campaign.lairs.get(id)) else {
            return Vec::new();
        };
        let mut visited: Vec<_> = Vec::new();
        for (at, site) in lair.sites.iter().filter(|(at, _)| progress.visited.contains(*at)) {
            if visited.iter().all(|&(_, floor)| floor != &site.floor) {
                visited.push((at, &site.floor));
            }
        }
        let now = Scene::of(codex, state).filter(|scene| scene.outing.lair == *id);
        let mut elsewhere = state.clone();
        let floors = visited.into_iter().filter_map(|(at, floor)| match now {
            Some(scene) if scene.site.floor == *floor => Some(Self::floor(&scene)),
            _ => {
                elsewhere.run.outing = Some(LairVisit { lair: *id, at: Some(*at), ..LairVisit::default() });
                Some(Self { here: None, ..Self::floor(&Scene::of(codex, &elsewhere)?) })
            }
        });
        floors.collect()
    }
}
