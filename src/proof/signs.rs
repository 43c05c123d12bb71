use std::collections::HashMap;

use super::stakes::{answers, has_marks};
use crate::codex::lair::{Lair, Part, marks};
use crate::codex::{Id, Script};
use crate::rules::lair::{Scene, sight};

/// The prose that marks nouns, which is read in every state where a player could see it.
pub struct MarkedProse<'c> {
    of_props: HashMap<&'c Id, Vec<&'c Script>>,
    /// The things that each marked noun could mean.
    meanings: HashMap<&'c str, Vec<&'c Id>>,
}

impl<'c> MarkedProse<'c> {
    pub fn of(lair: &'c Lair) -> Self {
        let is_marked = |script: &&Script| has_marks(script) && script.is_prose();
        let of_props = lair.props.iter().map(|(id, prop)| (id, prop.scripts().filter(is_marked).collect::<Vec<_>>()));
        Self { of_props: of_props.filter(|it| !it.1.is_empty()).collect(), meanings: HashMap::new() }
    }

    pub fn loose(&mut self, scene: &Scene<'c, '_>, reach: &[&'c Id]) -> Vec<(Part, String)> {
        if !scene.can_see() {
            return Vec::new();
        }
        let (lair, site, mut loose) = (scene.lair, scene.site, Vec::new());
        let own = [&site.text, &site.listen, &site.smell].map(|script| (None, script));
        let of_props = self.of_props.iter().filter(|(id, _)| reach.contains(id));
        let of_props = of_props.flat_map(|(&id, scripts)| scripts.iter().map(move |&script| (Some(id), script)));
        for (prop, script) in own.into_iter().chain(of_props) {
            for noun in scene.prose(script).into_iter().flat_map(|prose| marks(prose)) {
                let meant = || lair.props.iter().filter(|(_, it)| answers(it, noun)).map(|(id, _)| id).collect();
                if !self.meanings.entry(noun).or_insert_with(meant).iter().any(|id| reach.contains(id))
                    && sight(scene, &Id::of(noun)).is_none()
                {
                    let part = prop.cloned().map_or_else(|| Part::Site(*scene.at), Part::Prop);
                    loose.push((part, noun.to_owned()));
                }
            }
        }
        loose.sort();
        loose
    }
}
