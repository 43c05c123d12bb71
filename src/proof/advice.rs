//! What would make a fair lair a better one. None of it is a fault.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde::Serialize;

use super::search::Move;
use crate::codex::lair::{Combination, Lair, Mention, Prop};
use crate::codex::notation::{Circumstance, Condition, Effect, Fact, LairChange, Measure};
use crate::codex::{Codex, Id, Script};
use crate::state::Act;
use crate::text::{self, counted};

/// How many wrong tries a puzzle should answer, and how many places an event of the story should change.
const WRONG_TRIES: usize = 10;
const PLACES_CHANGED: usize = 2;

#[derive(Debug, Serialize)]
pub struct Advice {
    pub kind: AdviceKind,
    /// The id of what it is about.
    pub about: Id,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AdviceKind {
    FewWrongTries,
    OneWording,
    SmallEvent,
    IdlePerson,
    UnreadClock,
}

/// `moves` are those of the shortest way to each victory.
pub fn advice(codex: &Codex, lair: &Lair, moves: &[&Move]) -> Vec<Advice> {
    let mentions: Vec<_> = lair.survey(codex).into_iter().map(|(_, mention)| mention).collect();
    let mut all = Vec::new();
    let mut advise = |kind, about: &Id, text| all.push(Advice { kind, about: *about, text });
    for (id, combination) in &lair.combinations {
        let tries = wrong_tries(lair, combination);
        if tries < WRONG_TRIES {
            let tries = if tries == 1 { "1 wrong try".into() } else { format!("{tries} wrong tries") };
            advise(AdviceKind::FewWrongTries, id, format!("The puzzle `{id}` answers {tries}; aim for {WRONG_TRIES}."));
        }
        if combination.of.iter().all(|prop| nouns(&lair.props[prop]) == 1) {
            let text = format!("The puzzle `{id}` has one wording: give its things more `nouns`.");
            advise(AdviceKind::OneWording, id, text);
        }
    }
    let steps: IndexSet<_> = moves.iter().map(|it| (it.at, &it.act)).collect();
    for (_, act) in steps.into_iter().filter(|(at, act)| has_one_wording(lair, at, act)) {
        let typed = text::lair::command(act, |prop| lair.name_of(prop).to_lowercase());
        advise(AdviceKind::OneWording, &Id::of(&typed), format!("A victory needs `{typed}`, which has one wording."));
    }
    for event in story_events(codex, lair, &mentions) {
        let changed = lair.sites.keys().filter(|site| shows(lair, site, event)).count();
        if changed < PLACES_CHANGED {
            let text =
                format!("The event `{event}` changes {}; aim for {PLACES_CHANGED}.", counted(changed as i64, "place"));
            advise(AdviceKind::SmallEvent, event, text);
        }
    }
    for (id, prop) in &lair.props {
        let is_moved = mentions
            .iter()
            .any(|it| matches!(it, Mention::Does(Effect::Lair(LairChange::Move(moved, _))) if moved == id));
        if prop.person && prop.clock.is_none() && !is_moved {
            advise(AdviceKind::IdlePerson, id, format!("`{id}` never acts: give them a `clock`."));
        }
        if prop.clock.is_some() && !is_read(id, prop, &mentions) {
            let text = format!(
                "Nothing reads the clock of `{id}`: no condition asks where it is, or for a flag that it sets."
            );
            advise(AdviceKind::UnreadClock, id, text);
        }
    }
    all
}

fn nouns(prop: &Prop) -> usize {
    prop.words().into_iter().filter(|(_, is_noun)| *is_noun).collect::<BTreeSet<_>>().len()
}

/// The written answers that its two things give to anything else.
fn wrong_tries(lair: &Lair, combination: &Combination) -> usize {
    let of_prop = |id: &Id| {
        let prop = &lair.props[id];
        let tried_on_others =
            lair.props.iter().filter(|(other, it)| !combination.of.contains(other) && it.tries.contains_key(id));
        prop.on.values().filter(|answer| answer.is_prose()).count() + prop.tries.len() + tried_on_others.count()
    };
    combination.of.iter().map(of_prop).sum::<usize>() + usize::from(!combination.not_yet.is_empty())
}

fn raised(script: &Script) -> Vec<&Id> {
    script.all_effects().into_iter().filter_map(|effect| effect.raised_flag()).collect()
}

fn has_one_wording(lair: &Lair, at: &Id, act: &Act) -> bool {
    let script = match act {
        Act::Ask(person, topic) => return lair.props[person].topics().any(|it| it.0 == *topic && !it.1.contains(',')),
        Act::To(verb, prop) => lair.props[prop].on.get(verb).filter(|_| nouns(&lair.props[prop]) == 1),
        Act::Do(id) => lair.sites[at].actions.iter().find(|action| action.id() == *id).map(|action| &action.script),
        _ => None,
    };
    let flags = script.map(raised).unwrap_or_default();
    let ways =
        lair.parts().into_iter().flat_map(|it| it.1).filter(|it| raised(it).iter().any(|flag| flags.contains(flag)));
    ways.count() == 1
}

/// The flag or the creature that a fact is about.
fn event_in(fact: &Fact) -> Option<&Id> {
    match fact {
        Fact::Within(Measure::Flag(event), _) | Fact::Slain(event) => Some(event),
        _ => None,
    }
}

/// What its quests and its victories wait for.
fn story_events<'c>(codex: &'c Codex, lair: &'c Lair, mentions: &[Mention<'c>]) -> IndexSet<&'c Id> {
    let quests = mentions
        .iter()
        .filter_map(|it| if let Mention::Does(Effect::StartQuest(id)) = it { codex.quests.get(id) } else { None });
    let stages = quests.flat_map(|quest| &quest.stages).map(|stage| &*stage.until);
    let victories = lair.endings.values().filter(|it| it.victory).filter_map(|it| it.condition.as_deref());
    stages
        .chain(victories)
        .flat_map(Condition::facts)
        .filter(|it| it.1)
        .filter_map(|(fact, _)| event_in(fact))
        .collect()
}

/// Whether a place looks, sounds or smells any different for an event.
fn shows(lair: &Lair, id: &Id, event: &Id) -> bool {
    let site = &lair.sites[id];
    let conditions =
        [&site.text, &site.listen, &site.smell].into_iter().flat_map(Script::conditions).chain(site.lit_if.as_deref());
    conditions.flat_map(Condition::facts).any(|(fact, _)| event_in(fact) == Some(event))
}

/// A clock that only tells of things is read by the player. One that changes them should be read by a condition.
fn is_read(id: &Id, prop: &Prop, mentions: &[Mention<'_>]) -> bool {
    let beats = || prop.clock.iter().flat_map(|clock| &clock.beats);
    let flags: Vec<_> = beats().flat_map(|beat| raised(&beat.script)).collect();
    let is_only_told =
        beats().all(|it| it.to.is_none() && it.script.is_prose()) && beats().any(|it| !it.text.is_empty());
    is_only_told
        || mentions.iter().any(|mention| match mention {
            Mention::Asks(Fact::Lair(Circumstance::In(asked, _))) => asked == id,
            Mention::Asks(Fact::Within(Measure::Flag(flag), _)) => flags.contains(&flag),
            Mention::Asks(_) | Mention::Does(_) | Mention::Says(_) => false,
        })
}
