//! Reads a typed command as the acts that it could mean.

use strum::VariantArray;

use super::{Scene, scenery};
use crate::codex::lair::scenery::{is_same_noun, is_stairs};
use crate::codex::lair::{Heading, TOWN, Verb};
use crate::codex::notation::Misread;
use crate::codex::{Id, ItemKind};
use crate::rules::adventurer::items;
use crate::state::{Act, Thing};

/// Each verb's other names, divided by commas.
const SYNONYMS: &[(Verb, &str)] = &[
    (Verb::Examine, "x, ex, inspect, study, check, describe, watch, follow, look at, l at"),
    (Verb::Take, "get, grab, pick up, pick, carry, lift, steal, remove"),
    (Verb::TakeAll, "get all, take everything, get everything"),
    (Verb::Drop, "put down, discard, set down"),
    (Verb::Open, "o"),
    (Verb::Close, "shut"),
    (Verb::Read, "r, peruse"),
    (Verb::Light, "turn on, switch on, ignite, kindle, burn, strike, start"),
    (Verb::Douse, "turn off, switch off, extinguish, put out, blow out, snuff"),
    (
        Verb::Use,
        "apply, combine, operate, fit, attach, fix, repair, dig, pry, prise, lever, fill, refill, tie, cut, oil, mend",
    ),
    (Verb::Put, "place, insert, lay, set, hang, slide, pour, throw, wedge"),
    (Verb::Give, "offer, hand, show"),
    (Verb::Talk, "speak, greet, chat, hello, t"),
    (Verb::Ask, "question, tell"),
    (Verb::Attack, "hit, kill, fight, kick, break, smash, force"),
    (Verb::Push, "press, move, shove, ring"),
    (Verb::Pull, "tug, drag, tear, rip"),
    (Verb::Turn, "twist, rotate, spin, wind, crank"),
    (Verb::Touch, "feel, rub, knock, pray, wake, shake, stroke, pat"),
    (Verb::Search, "look in, look inside, look under, look behind, look through, rummage"),
    (Verb::Climb, "swim, wade, sit, scale, ascend, descend, jump, cross"),
    (Verb::Eat, "drink, quaff, taste"),
    (Verb::Listen, "hear"),
    (Verb::Smell, "sniff"),
    (Verb::Look, "l, look around"),
    (Verb::Wait, "z"),
    (Verb::Inventory, "i, inv"),
    (Verb::Go, "walk, run, head, travel, enter"),
    (Verb::GoTo, "goto, walk to, return to, go back to"),
    (Verb::Sell, "trade, exchange"),
    (Verb::Buy, "purchase, shop"),
    (Verb::Leave, "exit, out, go out, go home, flee"),
    (Verb::Again, "g, repeat"),
    (Verb::Help, "verbs, commands"),
    (Verb::Hint, "hints, clue, stuck"),
];
const ARTICLES: &[&str] = &["the", "a", "an", "my", "some"];
const PREPOSITIONS: &[&str] = &[
    "on", "onto", "in", "into", "inside", "with", "to", "at", "about", "from", "and", "using", "for", "under", "over",
    "through", "behind", "as",
];

type Words<'a> = &'a [&'a str];

/// `offered` is what a question has just put to the player, which a word or two is enough to pick from.
pub fn read(scene: &Scene<'_, '_>, line: &str, offered: &[Act]) -> Result<Vec<Act>, Misread> {
    let line = Id::of(line);
    let words = words_of(&line);
    if words.is_empty() {
        return Err(Misread("type a command, or `help`".into()));
    }
    let picked = pick(scene, bare(&words), offered);
    if !picked.is_empty() {
        return Ok(picked);
    }
    let is_labelled = |label: &Id| label.split('-').next() == Some(words[0]) && names(label, bare(&words[1..]));
    let actions = scene.actions().into_iter().filter(|(id, it)| is_labelled(id) || is_labelled(&Id::of(&it.label)));
    let own: Vec<_> = actions.map(|(id, _)| Act::Do(id)).collect();
    if !own.is_empty() {
        return Ok(own);
    }
    if let Some(heading) = heading(&words) {
        return Ok(go(scene, heading));
    }
    match verb(&words) {
        Some((verb, rest)) => command(scene, verb, &rest),
        None => objects(scene, Verb::Examine, &words).map_err(|_| {
            let verbs = Verb::VARIANTS.iter().map(<&str>::from);
            let hint = Id::of(words[0]).nearest(verbs).map(|verb| format!("did you mean `{verb}`?"));
            Misread(format!("`{}` is not a verb here; {}", words[0], hint.as_deref().unwrap_or("`help` lists them")))
        }),
    }
}

/// The thing in the pack that a line asks to use, or why it cannot be. None if the line names nothing there.
pub fn in_pack(scene: &Scene<'_, '_>, line: &str) -> Option<Result<usize, Misread>> {
    let line = Id::of(line);
    let words = words_of(&line);
    let (verb, rest) = verb(&words).unwrap_or((Verb::Examine, words.clone()));
    let name = bare(&rest).split(|word| PREPOSITIONS.contains(word)).next().filter(|name| !name.is_empty())?;
    let is_named = |thing: &Thing| names(&format!("{} {}", thing.item.name, thing.item.kind.word()), name);
    let named: Vec<_> = scene.state.run.pack.things.iter().enumerate().filter(|(_, thing)| is_named(thing)).collect();
    let is_meant = |thing: &Thing| match verb {
        Verb::Eat => matches!(thing.item.kind, ItemKind::Potion | ItemKind::Remedy),
        _ => verb == Verb::Use && name == bare(&rest),
    };
    Some(match (named.first()?, named.len()) {
        (&(index, thing), 1) if is_meant(thing) && items::can_use(scene.codex, scene.state, thing) => Ok(index),
        (&(_, thing), 1) if is_meant(thing) => Err(Misread("that is in your pack, but of no use just now".into())),
        (_, 1) => Err(Misread("that is in your pack: type `pack`".into())),
        _ => Err(Misread("your pack has more than one such thing: name it in full, or type `pack`".into())),
    })
}

fn words_of(line: &Id) -> Vec<&str> {
    line.split('-').filter(|word| !word.is_empty() && !ARTICLES.contains(word)).collect()
}

/// The longest verb that the words begin with, and the rest. `turn lamp on` is `turn on lamp`.
fn verb<'a>(words: Words<'a>) -> Option<(Verb, Vec<&'a str>)> {
    let own = Verb::VARIANTS.iter().map(|&verb| (verb, <&str>::from(verb)));
    let known = own.chain(SYNONYMS.iter().flat_map(|&(verb, all)| all.split(", ").map(move |name| (verb, name))));
    let reads = |(verb, name): (Verb, &'a str)| {
        let name: Vec<_> = name.split([' ', '-']).collect();
        let parted = || match (words, &name[..]) {
            ([first, rest @ .., last], [verb, particle]) if (first, last) == (verb, particle) => Some(rest),
            _ => None,
        };
        Some((verb, words.strip_prefix(&name[..]).or_else(parted)?.to_vec()))
    };
    known.filter_map(reads).min_by_key(|(_, rest)| rest.len())
}

fn command(scene: &Scene<'_, '_>, verb: Verb, rest: Words<'_>) -> Result<Vec<Act>, Misread> {
    let rest = bare(rest);
    match (verb, heading(rest)) {
        _ if rest.is_empty() => Ok(vec![Act::Just(verb)]),
        (Verb::Go | Verb::GoTo | Verb::Climb, Some(heading)) => Ok(go(scene, heading)),
        (Verb::Go | Verb::Climb, _) if let Some(heading) = stairs(scene, rest) => Ok(go(scene, heading)),
        (Verb::Go | Verb::Climb, _) if matches!(rest[0], "up" | "down") => command(scene, Verb::Climb, &rest[1..]),
        (Verb::Go | Verb::GoTo, _) => places(scene, rest).or_else(|unknown| {
            let named = things(scene, rest).unwrap_or_default();
            let through =
                scene.site.exits.iter().find(|(_, route)| route.lock.as_ref().is_some_and(|it| named.contains(&it)));
            through.map(|(heading, _)| vec![Act::Go(*heading)]).ok_or(unknown)
        }),
        (Verb::Buy, _) => match pick(scene, rest, &super::completions(scene, &Act::Just(verb))) {
            wares if wares.is_empty() => Ok(vec![Act::Just(verb)]),
            wares => Ok(wares),
        },
        (Verb::Look, _) => command(scene, Verb::Examine, rest),
        (Verb::Leave, _) if things(scene, rest).is_ok_and(|found| found.iter().all(|it| scene.carries(it))) => {
            command(scene, Verb::Drop, rest)
        }
        _ if !verb.takes_a_thing() => Ok(vec![Act::Just(verb)]),
        // The dark gives one answer for what is there and what is not.
        _ => objects(scene, verb, rest)
            .or_else(|unseen| if scene.can_see() { Err(unseen) } else { Ok(vec![Act::Just(Verb::Examine)]) }),
    }
}

fn go(scene: &Scene<'_, '_>, heading: Heading) -> Vec<Act> {
    vec![Act::Go(scene.site.way(heading).unwrap_or(heading))]
}

/// The way that `up the stairs` means, or just `stairs` where they lead one way only.
fn stairs(scene: &Scene<'_, '_>, words: Words<'_>) -> Option<Heading> {
    let ways: Vec<_> = [Heading::Up, Heading::Down].into_iter().filter(|way| scene.site.way(*way).is_some()).collect();
    let meant = heading(&words[..1]).or(ways.first().copied().filter(|_| ways.len() == 1));
    let has_own_answer = |id: &&Id| scene.lair.props[*id].on.get(&Verb::Climb).is_some_and(|it| !it.is_prose());
    let noun = &words[words.len() - 1..];
    meant.filter(|_| is_stairs(noun[0]) && !things(scene, noun).is_ok_and(|found| found.iter().any(has_own_answer)))
}

/// One thing, or two, or scenery. Scenery's own name counts for more than a thing's adjective.
fn objects(scene: &Scene<'_, '_>, verb: Verb, words: Words<'_>) -> Result<Vec<Act>, Misread> {
    // A part is looked at for itself, but whatever else is done to it is done to the whole.
    let owned = |name: Words<'_>| {
        let owner = scene.reach().into_iter().find(|(_, prop)| prop.parts.called(&Id::of(&name.join(" "))).is_some());
        owner.filter(|_| things(scene, name).is_err()).map(|(_, prop)| Id::of(&prop.name))
    };
    let last = words.rsplit(|word| PREPOSITIONS.contains(word)).next().unwrap_or_default();
    if let Some(owner) = owned(last).filter(|_| !matches!(verb, Verb::Examine | Verb::Read | Verb::Search | Verb::Take))
    {
        let whole: Vec<_> = words[..words.len() - last.len()].iter().copied().chain(words_of(&owner)).collect();
        if things(scene, &words_of(&owner)).is_ok() {
            return objects(scene, verb, &whole);
        }
    }
    let seen = |words: Words<'_>| Some(Id::of(&words.join(" "))).filter(|name| scenery::sight(scene, name).is_some());
    let on_scenery = |name| vec![Act::Scenery(verb, name)];
    let names: Vec<_> = words.split(|word| PREPOSITIONS.contains(word)).filter(|name| !name.is_empty()).collect();
    let is_meant =
        |name: &Id| names.len() == 1 && matches!(scenery::sight(scene, name), Some(scenery::Sight::Written(_)));
    match (things(scene, words), seen(words).filter(is_meant)) {
        (Ok(found), Some(name)) if found.iter().all(|it| scene.lair.props[*it].fit(words) == Some(false)) => {
            Ok(on_scenery(name))
        }
        (Ok(found), _) => Ok(each(verb, narrowed(scene, verb, found))),
        (Err(unseen), _) => two_objects(scene, verb, words).unwrap_or(Err(unseen)).or_else(|unseen| {
            let are_here = names.iter().all(|name| seen(name).is_some() || things(scene, name).is_ok());
            let scenery = names.iter().filter(|name| things(scene, name).is_err()).find_map(|name| seen(name));
            scenery.filter(|_| are_here).map(on_scenery).ok_or(unseen)
        }),
    }
}

/// Tries each place where the words might divide into two names. None if the first name is nowhere to be found.
fn two_objects(scene: &Scene<'_, '_>, verb: Verb, words: Words<'_>) -> Option<Result<Vec<Act>, Misread>> {
    let (firsts, rest) =
        (1..words.len()).rev().find_map(|at| Some((things(scene, &words[..at]).ok()?, &words[at..])))?;
    let is_tool = matches!(rest[0], "with" | "using");
    let rest = bare(rest);
    if rest.is_empty() || (verb == Verb::Take && !is_tool) {
        return Some(Ok(each(verb, firsts)));
    }
    if matches!(verb, Verb::Ask | Verb::Talk) {
        let about = |person: &Id| {
            let known = scene.lair.props[person].topics().find(|(_, all, _)| all.split(',').any(|it| names(it, rest)));
            Act::Ask(*person, known.map_or_else(|| Id::of(&rest.join(" ")), |(topic, ..)| topic))
        };
        return Some(Ok(firsts.into_iter().map(about).collect()));
    }
    let pair = |first: &Id, second: &Id| match verb {
        Verb::Attack if scene.lair.combinations.values().any(|it| it.joins(first, second)) => Act::To(verb, *first),
        _ if is_tool && verb != Verb::Use => Act::With(*second, *first),
        _ => Act::With(*first, *second),
    };
    Some(things(scene, rest).and_then(|seconds| {
        let pairs = firsts.iter().flat_map(|&first| seconds.iter().map(move |&second| (first, second)));
        let acts: Vec<_> = pairs.filter(|(first, second)| first != second).map(|(a, b)| pair(a, b)).collect();
        // The second name may only have been taken for an adjective of the first thing.
        let is_named = seconds.iter().any(|it| scene.lair.props[*it].fit(rest) != Some(false));
        let why = if is_named {
            "that takes two different things".into()
        } else {
            format!("you see no `{}` here", rest.join(" "))
        };
        if acts.is_empty() { Err(Misread(why)) } else { Ok(acts) }
    }))
}

/// The things in reach that some words fit best.
fn things<'c>(scene: &Scene<'c, '_>, words: Words<'_>) -> Result<Vec<&'c Id>, Misread> {
    let reach = scene.reach();
    let last = scene.outing.last.as_ref().and_then(|last| last.props().next());
    let is_pronoun = matches!(words, ["it" | "them" | "him" | "her"]);
    // The prose may call a thing by adjectives that are not its own.
    let prose = Id::of(&scene.prose(&scene.site.text).iter().map(|it| &***it).collect::<Vec<_>>().join(" "));
    let is_quoted = prose.contains(&words.join("-")) && !words.iter().any(|word| PREPOSITIONS.contains(word));
    let as_described = if is_quoted { &words[words.len().saturating_sub(1)..] } else { &[] };
    let fit = |&(id, prop): &(&'c Id, &'c crate::codex::lair::Prop)| match is_pronoun {
        true => (last == Some(id)).then_some((id, true)),
        false => Some((id, prop.fit(words).or_else(|| prop.fit(as_described).filter(|by_noun| *by_noun))?)),
    };
    let fits: Vec<_> = reach.iter().filter_map(fit).collect();
    let best = fits.iter().map(|(_, by_noun)| *by_noun).max();
    let named = || words.split(|word| PREPOSITIONS.contains(word)).next().unwrap_or_default().join(" ");
    let best = best.ok_or_else(|| Misread(format!("you see no `{}` here", named())))?;
    Ok(fits.into_iter().filter(|(_, by_noun)| *by_noun == best).map(|(id, _)| id).collect())
}

/// Nobody means to take what they hold, or to drop what they do not.
fn narrowed<'c>(scene: &Scene<'_, '_>, verb: Verb, found: Vec<&'c Id>) -> Vec<&'c Id> {
    let makes_sense = |id: &&Id| !matches!(verb, Verb::Take | Verb::Drop) || scene.carries(id) == (verb == Verb::Drop);
    if found.iter().any(makes_sense) { found.into_iter().filter(makes_sense).collect() } else { found }
}

fn each(verb: Verb, props: Vec<&Id>) -> Vec<Act> {
    props.into_iter().map(|prop| Act::To(verb, *prop)).collect()
}

/// A place that is next door or has been visited.
fn places(scene: &Scene<'_, '_>, words: Words<'_>) -> Result<Vec<Act>, Misread> {
    if words == [TOWN] {
        return Ok(vec![Act::Just(Verb::Leave)]);
    }
    let ways = scene.ways(scene.at);
    let act = |id: &Id| match ways.iter().find(|(_, route)| route.to == *id) {
        _ if scene.progress.visited.contains(id) => Some(Act::GoTo(*id)),
        way => way.map(|&(heading, _)| Act::Go(heading)),
    };
    let named = scene.lair.sites.iter().filter(|(id, site)| names(&site.name, words) || names(id, words));
    let acts: Vec<_> = named.filter_map(|(id, _)| act(id)).collect();
    if acts.is_empty() { Err(Misread(format!("you know no way to `{}`", words.join(" ")))) } else { Ok(acts) }
}

/// Those of some acts that the words name a part of, leaving aside the parts that they all share.
fn pick(scene: &Scene<'_, '_>, words: Words<'_>, offered: &[Act]) -> Vec<Act> {
    let is_shared = |prop: &Id| offered.len() > 1 && offered.iter().all(|act| act.props().any(|it| it == prop));
    let fit = |act: &Act| match act {
        _ if words.is_empty() => None,
        Act::Ask(_, id) | Act::Do(id) | Act::Buy(id) | Act::Scenery(_, id) => names(id, words).then_some(true),
        Act::GoTo(site) => names(&scene.lair.sites[site].name, words).then_some(true),
        _ => act.props().filter(|prop| !is_shared(prop)).filter_map(|prop| scene.lair.props[prop].fit(words)).max(),
    };
    let best = offered.iter().filter_map(fit).max();
    offered.iter().filter(|act| best.is_some() && fit(act) == best).cloned().collect()
}

fn heading(words: Words<'_>) -> Option<Heading> {
    let [word] = words else { return None };
    let word = word.strip_suffix("stairs").unwrap_or(word);
    Heading::VARIANTS.iter().copied().find(|heading| heading.word() == word || heading.word()[..1] == *word)
}

/// Whether every word is in the name.
fn names(name: &str, words: Words<'_>) -> bool {
    let name = Id::of(name);
    words.iter().all(|word| name.split('-').any(|part| is_same_noun(part, word)))
}

fn bare<'a>(words: Words<'a>) -> Words<'a> {
    &words[words.iter().take_while(|word| PREPOSITIONS.contains(word)).count()..]
}
