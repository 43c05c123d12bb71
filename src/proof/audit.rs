//! The faults that reading a lair is enough to find.

use std::collections::{BTreeSet, HashMap};

use strum::VariantArray;

use crate::codex::lair::{Heading, Lair, Mention, MentionFinder, Part, Prop};
use crate::codex::notation::{Fact, Measure};
use crate::codex::{Codex, Fault, Id};

pub fn audit(codex: &Codex, lair: &Lair) -> Vec<Fault> {
    [routes(lair), squares(lair), directions(codex, lair), twins(lair), flags(codex, lair)].concat()
}

fn routes(lair: &Lair) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (from, heading, route) in lair.routes() {
        let mut fault = |message: String, fix: &str| {
            faults.push(lair.fault(&Part::Site(*from), &format!("exits.{}", heading.word()), message).fix(fix));
        };
        let (to, opposite) = (&route.to, heading.opposite());
        let back = lair.sites.get(to).and_then(|site| site.exits.get(&opposite)).filter(|back| back.to == *from);
        if back.is_none() && !route.one_way && !route.leaves() {
            let message =
                format!("`{from}` leads {} to `{to}`, which has no exit {} back", heading.word(), opposite.word());
            fault(message, "add the way back, or declare this `one_way = true`");
        }
        if route.hidden && (route.leaves() || back.is_some_and(|back| back.hidden)) {
            fault(format!("the way back from `{from}` to `{to}` is hidden"), "hide only the way out");
        }
        let opens_if = route.lock.iter().filter_map(|lock| lair.props[lock].opens_if.as_deref());
        if opens_if.flat_map(|it| it.facts()).any(|(fact, _)| matches!(fact, Fact::Within(Measure::Level, _))) {
            fault(format!("the route from `{from}` to `{to}` asks for a level"), "say what it suits with `level`");
        }
        if let Some(lock) = route.lock.as_ref().filter(|&lock| lair.props[lock].home.as_ref() != Some(from)) {
            fault(format!("the lock `{lock}` is not in `{from}`, so it cannot be examined"), "put it there with `in`");
        }
    }
    faults
}

fn squares(lair: &Lair) -> Vec<Fault> {
    let mut faults = Vec::new();
    for floor in lair.sites.values().map(|site| &site.floor).collect::<BTreeSet<_>>() {
        let mut taken = HashMap::new();
        for (id, square) in lair.plan(floor) {
            if let Some(other) = taken.insert(square, id) {
                let message = format!("`{id}` and `{other}` want the same square of the map");
                faults.push(lair.fault(&Part::Site(*id), "", message).fix("give one of them another `floor`"));
            }
        }
    }
    faults
}

fn directions(codex: &Codex, lair: &Lair) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (id, site) in &lair.sites {
        let mut passage = MentionFinder::new(codex);
        let refusals = site.exits.values().filter_map(|route| Some(&lair.props[route.lock.as_ref()?].refusal));
        passage.scripts(refusals.chain([&site.text, &site.listen, &site.smell]));
        let names = |heading: &Heading| {
            let is_word =
                |word: &str| word.strip_prefix(heading.word()).is_some_and(|it| ["", "ward", "wards"].contains(&it));
            passage
                .mentions
                .iter()
                .any(|it| matches!(it, Mention::Says(prose) if Id::of(prose).split('-').any(is_word)))
        };
        let compass = Heading::VARIANTS.iter().filter(|heading| heading.offset().is_some());
        for heading in compass.filter(|heading| site.way(**heading).is_none() && names(heading)) {
            let message = format!("the prose of `{id}` names the {}, but no exit leads that way", heading.word());
            faults.push(lair.fault(&Part::Site(*id), heading.word(), message));
        }
    }
    faults
}

fn twins(lair: &Lair) -> Vec<Fault> {
    // One is made out of the other, so the two are never there together.
    let succeeds = |old: &Id, new: &Id| {
        let mut makers = lair.combinations.values().filter(|it| it.makes.as_ref() == Some(new)).peekable();
        lair.props[new].home.is_none() && makers.peek().is_some() && makers.all(|it| it.uses_up.contains(old))
    };
    let stays = |prop: &Prop| {
        !prop.is_portable() && prop.clock.is_none() && prop.home.as_ref().is_some_and(|it| lair.sites.contains_key(it))
    };
    // Whatever is typed for the one would do as well for the other.
    let is_hidden_by = |one: &Prop, other: &Prop| {
        one.words().iter().all(|(word, is_noun)| other.fit(&[word]).is_some_and(|as_noun| as_noun || !is_noun))
    };
    let mut faults = Vec::new();
    for (index, (id, prop)) in lair.props.iter().enumerate() {
        for (earlier, other) in lair.props.iter().take(index) {
            let never_meet = (stays(prop) && stays(other) && prop.home != other.home)
                || succeeds(id, earlier)
                || succeeds(earlier, id);
            let message = match () {
                () if never_meet => continue,
                () if prop.is_portable() && other.is_portable() && Id::of(&prop.name) == Id::of(&other.name) => {
                    format!("`{id}` is a duplicate of `{earlier}`")
                }
                () if is_hidden_by(prop, other) || is_hidden_by(other, prop) => {
                    format!("`{id}` and `{earlier}` can be in reach together, and one has no word of its own")
                }
                () => continue,
            };
            faults.push(lair.fault(&Part::Prop(*id), "", message).fix("give each an adjective"));
        }
    }
    faults
}

/// A lair must stand alone, so a flag that only the dungeon sets does not count.
fn flags(codex: &Codex, lair: &Lair) -> Vec<Fault> {
    let survey = lair.survey(codex);
    let mut settled: BTreeSet<_> = survey.iter().filter_map(|(_, mention)| flag_set_by(*mention)).collect();
    let unset = |(part, mention): &(Part, Mention<'_>)| match *mention {
        Mention::Asks(Fact::Within(Measure::Flag(flag), _)) => Some((part.clone(), *flag)),
        _ => None,
    };
    let read: Vec<_> = survey.iter().filter_map(unset).collect();
    let never_set = read.iter().filter(|(_, flag)| settled.insert(flag));
    never_set
        .map(|(part, flag)| lair.fault(part, flag, format!("{} reads the flag `{flag}` and never sets it", lair.name)))
        .collect()
}

pub fn flag_set_by(mention: Mention<'_>) -> Option<&Id> {
    match mention {
        Mention::Does(effect) => effect.raised_flag(),
        _ => None,
    }
}
