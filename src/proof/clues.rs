//! Whatever a victory needs, a player must have had some way of knowing about.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::search::{Move, Search};
use crate::codex::lair::scenery::is_same_noun;
use crate::codex::lair::{Lair, Mention, MentionFinder, Part};
use crate::codex::{Codex, Fault, Id, Script};
use crate::state::Act;

/// Words in a topic's name that point at nothing.
const SMALL_WORDS: [&str; 9] = ["the", "a", "an", "of", "his", "her", "their", "my", "your"];

/// `moves` are those of the shortest way to each victory.
pub fn check(codex: &Codex, lair: &Lair, search: &Search<'_>, moves: &[&Move]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let needed: IndexSet<_> = moves.iter().flat_map(|it| it.act.props()).collect();
    // Anything else is listed wherever it lies.
    for (id, prop) in needed.into_iter().map(|id| (id, &lair.props[id])).filter(|(_, prop)| prop.scenery) {
        let own: Vec<_> = prop.scripts().filter(|it| !std::ptr::eq(*it, &prop.refusal)).collect();
        let told = words_told(codex, lair, &own, &search.places_without(|act| act.props().any(|it| it == id)));
        if !prop.words().iter().any(|(word, is_noun)| *is_noun && told.iter().any(|it| is_same_noun(it, word))) {
            let message = format!("a victory needs `{id}`, which is scenery that no prose mentions in time");
            faults.push(lair.fault(&Part::Prop(*id), "scenery", message).fix("name it in its place's `text`"));
        }
    }
    let asked =
        moves.iter().filter_map(|it| if let Act::Ask(person, topic) = &it.act { Some((person, topic)) } else { None });
    for (person, topic) in asked.collect::<IndexSet<_>>() {
        let Some((_, names, answer)) = lair.props[person].topics().find(|(id, ..)| id == topic) else { continue };
        let told = words_told(codex, lair, &[answer], &search.places_without(|act| *act == Act::Ask(*person, *topic)));
        let is_told = |word: &str| !SMALL_WORDS.contains(&word) && told.iter().any(|it| is_same_noun(it, word));
        if !Id::of(names).split('-').any(is_told) {
            let message =
                format!("a victory needs `{person}` to be asked about `{topic}`, and nothing hints at it in time");
            let fault = lair.fault(&Part::Prop(*person), &format!("topics.{names}"), message);
            faults.push(fault.fix("have some prose, or another topic, speak of it"));
        }
    }
    faults
}

/// Every word of the objectives and of the prose that some places may give, but for some scripts'.
fn words_told(codex: &Codex, lair: &Lair, left_out: &[&Script], places: &HashSet<Id>) -> IndexSet<String> {
    let is_in_reach =
        |prop: &Id| lair.props[prop].clock.is_some() || lair.site_of(prop).is_none_or(|site| places.contains(site));
    let is_heard = |part: &Part| match part {
        Part::Site(site) => places.contains(site),
        Part::Prop(prop) => is_in_reach(prop),
        part => !matches!(part, Part::Ending(_)),
    };
    let scripts = lair.parts().into_iter().filter(|(part, ..)| is_heard(part)).flat_map(|it| it.1);
    let mut finder = MentionFinder::new(codex);
    finder.scripts(scripts.filter(|script| !left_out.iter().any(|it| std::ptr::eq(*it, *script))));
    let mut prose = vec![lair.text];
    for mention in finder.mentions {
        match mention {
            Mention::Says(words) => prose.push(*words),
            Mention::Does(crate::codex::notation::Effect::StartQuest(id)) => {
                prose.extend(codex.quests.get(id).iter().flat_map(|quest| &quest.stages).map(|stage| stage.objective))
            }
            Mention::Does(_) | Mention::Asks(_) => {}
        }
    }
    let listed = lair.props.iter().filter(|(id, prop)| !prop.scenery && is_in_reach(id)).map(|(_, prop)| prop.name);
    let prose: Vec<_> = prose
        .into_iter()
        .chain(listed)
        .chain(lair.sites.values().map(|site| site.name))
        .map(|it| Id::of(&it))
        .collect();
    prose.iter().flat_map(|words| words.split('-')).map(str::to_owned).collect()
}
