//! Whatever the prose shows, a player will type. These are the words that would get no answer.

use indexmap::IndexSet;

use super::nouns::{self, NounPhrase};
use crate::codex::lair::scenery::{is_backdrop, is_same_noun, is_stairs};
use crate::codex::lair::{Heading, Lair, Mention, Part, Prop, Site, Verb};
use crate::codex::notation::{Effect, LairChange, Whereabouts};
use crate::codex::{Codex, Fault, Id, Script, Step, Text};

/// A description says what is there. An answer may speak of anything, so only `the …` is taken at its word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    Description,
    Answer,
}

type Passage<'c> = (String, &'c Script, Voice);

pub fn check(codex: &Codex, lair: &Lair) -> Vec<Fault> {
    let audit = Audit { lair, moves: moves(codex, lair) };
    let mut faults = Vec::new();
    for (id, site) in &lair.sites {
        let company = Company { sites: vec![id], props: audit.props_in(id), ignore: &site.ignore };
        faults.extend(audit.unanswered(&Part::Site(*id), passages_of_site(site), &company));
        faults.extend(stairs(lair, id, site));
        faults.extend(audit.places_seen(id, site, &company));
    }
    for (id, prop) in &lair.props {
        let sites: Vec<_> = lair.sites.keys().filter(|site| audit.can_be_in(id, site, 0)).collect();
        let tried = prop.tries.keys().chain(prop.gifts.keys()).chain([id]).map(|other| &lair.props[other]);
        let props = sites.iter().flat_map(|site| audit.props_in(site)).chain(tried).collect();
        faults.extend(audit.unanswered(
            &Part::Prop(*id),
            passages_of_prop(prop),
            &Company { sites, props, ignore: &prop.ignore },
        ));
    }
    faults.into_iter().map(Fault::warning).collect()
}

fn passages_of_site(site: &Site) -> Vec<Passage<'_>> {
    use Voice::*;
    let own = [
        ("text", &site.text, Description),
        ("do", &site.script, Description),
        ("listen", &site.listen, Answer),
        ("smell", &site.smell, Answer),
    ];
    let actions = site.actions.iter().map(|action| ("actions", &action.script, Answer));
    let scenery = site.scenery.entries().map(|(names, script)| (format!("scenery.{names}"), script, Answer));
    own.into_iter().chain(actions).map(|(key, script, voice)| (key.to_owned(), script, voice)).chain(scenery).collect()
}

fn passages_of_prop(prop: &Prop) -> Vec<Passage<'_>> {
    let own =
        [("text", &prop.text), ("refusal", &prop.refusal)].map(|(key, it)| (key.to_owned(), it, Voice::Description));
    let shows = |verb| {
        if matches!(verb, Verb::Examine | Verb::Open | Verb::Search) { Voice::Description } else { Voice::Answer }
    };
    let verbs = prop.on.iter().map(|(verb, answer)| (format!("on.{}", <&str>::from(verb)), answer, shows(*verb)));
    let tries = prop.tries.iter().map(|(other, answer)| (format!("tries.{other}"), answer));
    let parts = prop.parts.entries().map(|(names, script)| (format!("parts.{names}"), script));
    own.into_iter().chain(verbs).chain(tries.chain(parts).map(|(key, it)| (key, it, Voice::Answer))).collect()
}

fn prose_of(script: &Script) -> Vec<&Text> {
    let mut all = Vec::new();
    script.walk(&mut |step| match step {
        Step::Say(prose) => all.push(prose),
        Step::Branch(branch) => all.extend(&branch.say),
        Step::Do(_) => {}
    });
    all
}

/// Each thing that an effect moves, and where to.
fn moves<'c>(codex: &'c Codex, lair: &'c Lair) -> Vec<(&'c Id, &'c Id)> {
    let moved = |(_, mention)| match mention {
        Mention::Does(Effect::Lair(LairChange::Move(prop, Whereabouts::In(to)))) => Some((prop, to)),
        Mention::Does(_) | Mention::Asks(_) | Mention::Says(_) => None,
    };
    lair.survey(codex).into_iter().filter_map(moved).collect()
}

/// What may be in reach where some prose is read.
struct Company<'c> {
    sites: Vec<&'c Id>,
    props: Vec<&'c Prop>,
    ignore: &'c [Id],
}

struct Audit<'c> {
    lair: &'c Lair,
    moves: Vec<(&'c Id, &'c Id)>,
}

impl<'c> Audit<'c> {
    /// Whether a thing is ever there without being carried in.
    fn can_be_in(&self, id: &Id, site: &Id, nesting: usize) -> bool {
        const MOST_NESTING: usize = 3;
        let Some(prop) = self.lair.props.get(id).filter(|_| nesting < MOST_NESTING) else { return false };
        let beats = prop.clock.iter().flat_map(|clock| &clock.beats).filter_map(|beat| beat.to.as_ref());
        let moved = self.moves.iter().filter(|(moved, _)| *moved == id).map(|(_, to)| *to);
        let made_from =
            self.lair.combinations.values().filter(|it| it.makes.as_ref() == Some(id)).flat_map(|it| &it.of);
        let mut holders = prop.home.iter().chain(beats).chain(moved).chain(made_from);
        holders.any(|holder| {
            holder == site || (!self.lair.sites.contains_key(holder) && self.can_be_in(holder, site, nesting + 1))
        })
    }

    fn props_in(&self, site: &Id) -> Vec<&'c Prop> {
        self.lair.props.iter().filter(|(id, _)| self.can_be_in(id, site, 0)).map(|(_, prop)| prop).collect()
    }

    fn is_waved_through(&self, word: &str, company: &Company<'_>) -> bool {
        let of_places = company.sites.iter().flat_map(|site| &self.lair.sites[*site].ignore);
        self.lair
            .ignore
            .iter()
            .chain(company.ignore)
            .chain(of_places)
            .any(|it| it.rsplit('-').next().is_some_and(|it| is_same_noun(it, word)))
    }

    fn is_described(&self, word: &str, company: &Company<'_>) -> bool {
        let scenery = company.sites.iter().map(|site| &self.lair.sites[*site].scenery);
        company.props.iter().any(|prop| prop.fit(&[word]) == Some(true))
            || scenery.chain(company.props.iter().map(|prop| &prop.parts)).any(|it| it.called(&Id::of(word)).is_some())
    }

    fn answers(&self, word: &str, company: &Company<'_>) -> bool {
        let next_door = company.sites.iter().flat_map(|site| self.lair.sites[*site].exits.values()).map(|it| &it.to);
        let mut places = company.sites.iter().copied().chain(next_door).filter_map(|site| self.lair.sites.get(site));
        is_backdrop(word)
            || ["room", "town"].contains(&word)
            || self.is_waved_through(word, company)
            || self.is_described(word, company)
            || places.any(|site| Id::of(&site.name).split('-').any(|it| is_same_noun(it, word)))
    }

    fn unanswered(&self, part: &Part, passages: Vec<Passage<'_>>, company: &Company<'_>) -> Vec<Fault> {
        let (mut told, mut faults) = (IndexSet::new(), Vec::new());
        for (key, script, voice) in passages {
            for NounPhrase { nouns, is_definite } in prose_of(script).into_iter().flat_map(|it| nouns::phrases(it)) {
                let Some(noun) = nouns.last().filter(|_| voice == Voice::Description || is_definite) else { continue };
                // An answer may well speak of something that is carried, or of another place.
                let is_known = voice == Voice::Answer && self.is_anywhere(noun);
                let is_adjective = company.props.iter().any(|prop| prop.fit(&[noun]).is_some());
                let is_answered = is_known || is_adjective || nouns.iter().any(|word| self.answers(word, company));
                if !is_answered && told.insert(noun.clone()) {
                    let home = if let Part::Site(_) = part { "scenery" } else { "parts" };
                    let fault = self.lair.fault_in(
                        part,
                        &key,
                        noun,
                        format!("nothing in reach answers to `{}`", nouns.join(" ")),
                    );
                    faults.push(fault.fix(format!("add `{home}.{noun} = \"…\"`, or put it in `nouns` or `ignore`")));
                }
            }
        }
        faults
    }

    fn is_anywhere(&self, word: &str) -> bool {
        self.lair.props.values().any(|prop| (prop.is_portable() || prop.person) && prop.fit(&[word]) == Some(true))
            || self.lair.sites.values().any(|site| Id::of(&site.name).split('-').any(|it| is_same_noun(it, word)))
    }

    /// The other places that a description names, and that no exit leads to.
    fn places_seen(&self, id: &Id, site: &Site, company: &Company<'_>) -> Vec<Fault> {
        let prose: Vec<_> = prose_of(&site.text).into_iter().map(|it| format!("-{}-", Id::of(it))).collect();
        let is_near = |other: &Id| other == id || site.exits.values().any(|route| route.to == *other);
        let is_seen = |other: &Site| {
            let name = Id::of(&other.name);
            let (name, noun) = (name.trim_start_matches("the-"), name.rsplit('-').next().unwrap_or_default());
            prose.iter().any(|it| it.contains(&format!("-{name}-"))) && !self.answers(noun, company)
        };
        let seen = self.lair.sites.iter().filter(|(other, it)| !is_near(other) && is_seen(it));
        let fault = |(other, it): (&Id, &Site)| {
            let message = format!("the prose of `{id}` names `{other}`, but no exit leads there");
            self.lair.fault_in(&Part::Site(*id), "text", &it.name, message).fix("add the exit, or make it `scenery`")
        };
        seen.map(fault).collect()
    }
}

/// `Steps go down` needs a way down, and `a ladder comes down` a way up.
fn stairs(lair: &Lair, id: &Id, site: &Site) -> Vec<Fault> {
    let mut wanted = IndexSet::new();
    for prose in prose_of(&site.text) {
        for clause in prose.split(['.', ',', ';', ':']).map(Id::of) {
            let words: Vec<_> = clause.split('-').collect();
            for at in (0..words.len())
                .filter(|&at| is_stairs(words[at]) || ["way", "hole", "rope", "hatch"].contains(&words[at]))
            {
                let after = &words[at + 1..words.len().min(at + 4)];
                // A path that climbs north is still only a way north.
                if ["path", "slope", "way", "passage"].contains(&words[at])
                    && !after.iter().any(|it| ["up", "down"].contains(it))
                {
                    continue;
                }
                let heading = after.iter().rev().find_map(|&word| Some((word, heading_of(word)?)));
                let comes = after.first().is_some_and(|verb| verb.starts_with("com"));
                wanted.extend(heading.map(|(word, way)| (word.to_owned(), if comes { way.opposite() } else { way })));
            }
        }
    }
    let fault = |(word, heading): (String, Heading)| {
        let way = heading.word();
        let fault = lair.fault_in(
            &Part::Site(*id),
            "text",
            &word,
            format!("the prose of `{id}` has a way {way}, but no exit does"),
        );
        fault.fix(format!("add the exit, or give one `also = \"{way}\"`"))
    };
    wanted.into_iter().filter(|(_, heading)| site.way(*heading).is_none()).map(fault).collect()
}

fn heading_of(word: &str) -> Option<Heading> {
    match word.trim_end_matches('s') {
        "up" | "upward" | "climb" | "climbing" | "rise" | "rising" | "ascend" | "ascending" => Some(Heading::Up),
        "down" | "downward" | "descend" | "descending" | "drop" => Some(Heading::Down),
        _ => None,
    }
}
