//! What each puzzle needs and what it gives.

use std::collections::BTreeSet;
use std::fmt;

use super::attained::Attained;
use super::audit::flag_set_by;
use crate::codex::lair::{Lair, Mention, MentionFinder, Part};
use crate::codex::notation::{Circumstance, Condition, Effect, Fact, LairChange, Measure};
use crate::codex::{Codex, Fault, Id, Script};
use crate::state::Deed;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Place(Id),
    Thing(Id),
    Flag(Id),
    Found(Id),
    Slain(Id),
    Light,
    Ending(Id),
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(id) => write!(f, "place {id}"),
            Self::Thing(id) => write!(f, "thing {id}"),
            Self::Flag(id) => write!(f, "flag {id}"),
            Self::Found(id) => write!(f, "found {id}"),
            Self::Slain(id) => write!(f, "slain {id}"),
            Self::Light => f.write_str("a light"),
            Self::Ending(id) => write!(f, "ending {id}"),
        }
    }
}

impl Need {
    fn was_met(&self, lair: &Lair, attained: &Attained) -> bool {
        match self {
            Self::Place(site) | Self::Found(site) => attained.sites.contains(site),
            Self::Thing(prop) => attained.props.contains(prop),
            Self::Flag(flag) => attained.flags.contains(flag),
            Self::Light => attained.props.iter().any(|prop| lair.props[prop].light),
            Self::Slain(_) | Self::Ending(_) => true,
        }
    }
}

/// With all that it needs, it gives these. One with no name is a plain step, such as walking or picking up.
struct Link {
    name: Option<String>,
    part: Part,
    needs: BTreeSet<Need>,
    gives: BTreeSet<Need>,
}

struct Links<'c> {
    codex: &'c Codex,
    lair: &'c Lair,
    all: Vec<Link>,
}

impl<'c> Links<'c> {
    fn of(codex: &'c Codex, lair: &'c Lair) -> Vec<Link> {
        let mut links = Self { codex, lair, all: Vec::new() };
        for (from, _, route) in lair.routes().filter(|(.., route)| !route.leaves()) {
            let lock = route.lock.as_ref().and_then(|lock| lair.props[lock].opens_if.as_deref());
            let bars =
                [route.hidden.then_some(Need::Found(route.to)), lair.sites[&route.to].dark.then_some(Need::Light)];
            let needs = bars.into_iter().flatten().chain([Need::Place(*from)]).chain(links.asked(lock));
            links.add(None, &Part::Site(*from), needs.collect(), [Need::Place(route.to)]);
        }
        for (id, site) in &lair.sites {
            let (part, here) = (Part::Site(*id), || Need::Place(*id));
            links.add(Some(format!("arrive in {id}")), &part, vec![here()], links.given([&site.script]));
            for action in &site.actions {
                let needs = links.asked(action.condition.as_deref()).into_iter().chain([here()]).collect();
                links.add(Some(action.id().to_string()), &part, needs, links.given([&action.script]));
            }
        }
        lair.props.keys().for_each(|id| links.add_prop(id));
        for (id, it) in &lair.combinations {
            let needs = it.of.iter().cloned().map(Need::Thing).chain(links.asked(it.condition.as_deref())).collect();
            let gives = links.given([&it.script]).into_iter().chain(it.makes.map(Need::Thing));
            links.add(Some(id.to_string()), &Part::Combination(*id), needs, gives);
        }
        for (id, it) in &lair.endings {
            links.add(None, &Part::Ending(*id), links.asked(it.condition.as_deref()), [Need::Ending(*id)]);
        }
        links.all.retain(|link| !link.gives.is_empty() || matches!(link.part, Part::Combination(_)));
        links.all
    }

    fn add_prop(&mut self, id: &Id) {
        let (prop, part, it) = (&self.lair.props[id], Part::Prop(*id), || Need::Thing(*id));
        match prop.home.as_ref().map(|home| (home, self.lair.props.get(home).filter(|it| it.container))) {
            Some((home, Some(container))) => {
                let needs = self.asked(container.opens_if.as_deref()).into_iter().chain([Need::Thing(*home)]);
                self.add(None, &part, needs.collect(), [it()]);
            }
            Some((home, None)) => self.add(None, &part, vec![Need::Place(*home)], [it()]),
            None => {}
        }
        self.add(None, &part, vec![it()], prop.light.then_some(Need::Light));
        for (other, answer) in prop.gifts.iter().chain(&prop.tries) {
            self.add(Some(format!("{other} to {id}")), &part, vec![it(), Need::Thing(*other)], self.given([answer]));
        }
        let answers = prop.on.values().chain(prop.topics.values()).chain([&prop.text]);
        self.add(Some(format!("deal with {id}")), &part, vec![it()], self.given(answers));
    }

    fn add(&mut self, name: Option<String>, part: &Part, needs: Vec<Need>, gives: impl IntoIterator<Item = Need>) {
        let (needs, gives) = (needs.into_iter().collect(), gives.into_iter().collect());
        self.all.push(Link { name, part: part.clone(), needs, gives });
    }

    fn asked(&self, condition: Option<&Condition>) -> Vec<Need> {
        use Circumstance::*;
        let need = |(fact, _): (&Fact, bool)| match fact {
            Fact::Within(Measure::Flag(flag), range) if !range.contains(&0) => Some(Need::Flag(*flag)),
            Fact::Has(it) if self.lair.props.contains_key(&it.noun.id) => Some(Need::Thing(it.noun.id)),
            Fact::Lair(In(prop, _) | On(prop) | Open(prop)) => Some(Need::Thing(*prop)),
            Fact::Lair(At(site) | Visited(site)) => Some(Need::Place(*site)),
            Fact::Lair(Found(site)) => Some(Need::Found(*site)),
            Fact::Slain(creature) => Some(Need::Slain(*creature)),
            Fact::Lit => Some(Need::Light),
            _ => None,
        };
        condition.into_iter().flat_map(Condition::facts).filter(|(_, wanted)| *wanted).filter_map(need).collect()
    }

    fn given(&self, scripts: impl IntoIterator<Item = &'c Script>) -> Vec<Need> {
        let gift = |mention: &Mention<'_>| match *mention {
            Mention::Does(Effect::Lair(LairChange::Discover(site))) => vec![Need::Found(*site)],
            Mention::Does(Effect::Lair(LairChange::Move(prop, to)))
                if *to != crate::codex::notation::Whereabouts::Nowhere =>
            {
                vec![Need::Thing(*prop)]
            }
            Mention::Does(Effect::Fight { foes, .. }) => foes.iter().map(|it| Need::Slain(it.noun.id)).collect(),
            other => flag_set_by(other).cloned().map(Need::Flag).into_iter().collect(),
        };
        MentionFinder::new(self.codex).scripts(scripts).mentions.iter().flat_map(gift).collect()
    }
}

/// The combinations that are never made, and the locks and puzzles that wait on themselves.
pub fn unsolved(codex: &Codex, lair: &Lair, attained: &Attained) -> Vec<Fault> {
    let links = Links::of(codex, lair);
    let lacks = |need: &Need| !need.was_met(lair, attained);
    let (mut faults, mut blamed) = (Vec::new(), BTreeSet::new());
    // Puzzles come first, so that a circle is told from its most telling link.
    let (puzzles, steps): (Vec<_>, Vec<_>) = links.iter().partition(|link| link.name.is_some());
    let is_bar = |link: &&Link| matches!(link.part, Part::Site(_)) && link.needs.len() > 1;
    for link in puzzles.into_iter().chain(steps.into_iter().filter(is_bar)) {
        let is_fresh = |need: &&Need| lacks(need) && !blamed.contains(*need) && !matches!(need, Need::Place(_));
        let circle = link.needs.iter().filter(is_fresh).find_map(|need| {
            let mut chain = vec![need];
            closes(&links, link, &lacks, &mut chain, &mut BTreeSet::new()).then_some(chain)
        });
        let message = match (circle, &link.part) {
            (Some(chain), _) => {
                blamed.extend(chain.iter().copied().cloned());
                let chain: Vec<_> = chain.iter().map(ToString::to_string).collect();
                let name = link.name.as_ref().map_or("a way from here".to_owned(), |name| format!("`{name}`"));
                format!("{name} is locked behind itself: it needs {}, which needs it", chain.join(", which needs "))
            }
            (None, Part::Combination(id)) if !attained.deeds.contains(&Deed::Combination(*id)) => {
                format!("the combination `{id}` can never be made")
            }
            _ => continue,
        };
        faults.push(lair.fault(&link.part, "", message));
    }
    faults
}

/// Follows the last need of a chain back through what is lacking, until it comes to something that `start` gives.
fn closes<'l>(
    links: &'l [Link],
    start: &Link,
    lacks: &impl Fn(&Need) -> bool,
    chain: &mut Vec<&'l Need>,
    tried: &mut BTreeSet<&'l Need>,
) -> bool {
    let Some(&need) = chain.last().filter(|&&need| tried.insert(need)) else { return false };
    let earlier = links.iter().filter(|link| link.gives.contains(need)).flat_map(|link| &link.needs);
    start.gives.contains(need)
        || earlier.filter(|need| lacks(need)).any(|need| {
            chain.push(need);
            closes(links, start, lacks, chain, tried) || chain.pop().is_none()
        })
}

/// The puzzles in Graphviz's DOT, leaving out whatever none of them needs, and every way back.
pub fn graph(codex: &Codex, lair: &Lair) -> String {
    let (mut waiting, mut links) = (Links::of(codex, lair), Vec::new());
    let mut had = BTreeSet::from([Need::Place(lair.start)]);
    while let Some(next) = waiting.iter().position(|link| link.needs.is_subset(&had)) {
        let link = waiting.remove(next);
        let is_way_back = link.gives.iter().all(|it| matches!(it, Need::Place(_)) && had.contains(it));
        had.extend(link.gives.iter().cloned());
        links.extend((!is_way_back || link.name.is_some()).then_some(link));
    }
    links.extend(waiting);
    let needed: BTreeSet<_> = links.iter().flat_map(|link| &link.needs).collect();
    let is_shown = |need: &&Need| !matches!(need, Need::Thing(_)) || needed.contains(need);
    let mut lines = indexmap::IndexSet::from(["digraph puzzles {".to_owned()]);
    for link in &links {
        let gives = || link.gives.iter().filter(is_shown);
        if let Some(name) = &link.name {
            lines.insert(format!("  \"{name}\" [shape=box];"));
            lines.extend(link.needs.iter().map(|need| format!("  \"{need}\" -> \"{name}\";")));
            lines.extend(gives().map(|gift| format!("  \"{name}\" -> \"{gift}\";")));
        } else {
            lines.extend(
                gives().flat_map(|gift| link.needs.iter().map(move |need| format!("  \"{need}\" -> \"{gift}\";"))),
            );
        }
    }
    crate::text::joined(lines.into_iter().chain(["}".to_owned()]), "\n")
}
