use super::{contents, description, exits, lesson, objective, suits, the, unmarked};
use crate::codex::lair::{LairEnding, Verb};
use crate::codex::{Codex, Id};
use crate::rules::lair::{Happening, Scene, Spot};
use crate::state::State;
use crate::text::{capitalised, counted, joined};

const HELP: &str = "Type a verb and a thing: look, examine, take, drop, open, close, read, light, douse, use X on Y, \
    put, give, talk, ask X about Y, unlock, attack, push, pull, turn, search, listen, smell, wait, again, inventory, \
    go north, go to PLACE, hunt, buy, sell, hint, leave. Short forms: l, x, i, z, g, n, e, s, w.";

pub fn happening(codex: &Codex, state: &State, happening: &Happening) -> String {
    use Happening::*;
    let Some(scene) = Scene::of(codex, state) else { return "That road is closed, so you turn back.".into() };
    let lair = scene.lair;
    let it = |id: &Id| the(lair.name_of(id));
    let subject = |id: &Id| capitalised(&it(id));
    let goods = |id: &Id, count: &u32| format!("{} ×{count}", lair.goods[id].name);
    match happening {
        SetOut => format!("You set out for {} ({}).", lair.name, suits(lair.level)),
        PackLeft => "Your pack stays at the gate.".into(),
        Looked => joined([format!("{}.", scene.site.name), description(&scene), exits(&scene)], " "),
        Travelled(heading, turns) => format!("The road {} takes {}.", heading.word(), counted(*turns, "turn")),
        Ambushed => "Ambush!".into(),
        NoWay(heading) => format!("There is no way {} from here.", heading.word()),
        NoPath => "You know no open way there.".into(),
        TooDark => "It is too dark for that. You need a light.".into(),
        TooDarkToEnter(heading) => format!("The way {} is pitch dark. You need a light.", heading.word()),
        Discovered(site) => format!("Discovered: {}.", lair.sites.get(site).map_or(&**site, |site| &site.name)),
        Did(Verb::Douse, id) => format!("You turn off {}.", it(id)),
        Did(Verb::Light, id) if !lair.props[id].light => format!("You turn on {}.", it(id)),
        Did(verb, id) => format!("You {} {}.", <&str>::from(verb), it(id)),
        Already(Verb::Take, id) => format!("You have {} already.", it(id)),
        Already(Verb::Drop, id) => format!("You are not carrying {}.", it(id)),
        Already(Verb::Light, id) => format!("{} is on already.", subject(id)),
        Already(Verb::Douse, id) => format!("{} is off already.", subject(id)),
        Already(Verb::Open, id) => format!("{} is open already.", subject(id)),
        Already(Verb::Put, id) => format!("{} is full already.", subject(id)),
        Already(_, id) => format!("{} is shut already.", subject(id)),
        InVain(verb, id) => in_vain(*verb, &it(id), lair.props[id].person),
        Idle(verb) => idle(*verb),
        Locked(id) => format!("{} will not open.", subject(id)),
        Contents(id) => match contents(&scene, Spot::In(id)) {
            held if held.is_empty() => "There is nothing inside.".into(),
            held => format!("Inside: {held}."),
        },
        Put(one, other) => format!("You put {} in {}.", it(one), it(other)),
        Received(id) => format!("You now have {}.", it(id)),
        NoUse(one, other) if lair.props[other].person => format!("{} has no use for {}.", subject(other), it(one)),
        NoUse(one, other) => format!("You try {} with {}, and nothing comes of it.", it(one), it(other)),
        DoneBefore => "You have done that already.".into(),
        Carrying => {
            let bagged = lair.goods.keys().filter_map(|id| Some(goods(id, scene.progress.bag.get(id)?)));
            let held = match joined([contents(&scene, Spot::Carried)].into_iter().chain(bagged), ", ") {
                held if held.is_empty() => "Your hands are empty.".into(),
                held => format!("You carry: {held}."),
            };
            let has_pack = state.run.pack.things.iter().any(|thing| !thing.worn);
            if has_pack { format!("{held} Your own things are in your pack: type `pack`.") } else { held }
        }
        Came(id) => format!("{} comes in.", subject(id)),
        Went(id) => match scene.ways(scene.at).into_iter().find(|(_, route)| scene.spot(id) == Spot::In(&route.to)) {
            Some((heading, _)) => format!("{} goes {}.", subject(id), heading.word()),
            None => format!("{} goes out.", subject(id)),
        },
        Bagged(id, count) => format!("Into the bag: {}.", goods(id, count)),
        BagFull(id) => format!("Your bag has no room for another {}. Sell what you have.", lair.goods[id].category),
        Sold(id, count) => format!("You sell: {}.", goods(id, count)),
        Beyond(item) => format!("Not yet: that needs {}.", super::options::terms(&scene, item)),
        Reputation(gained) => format!("{gained:+} reputation, making {}.", scene.progress.reputation),
        Lesson => lesson(&scene).unwrap_or("The tutorial is over. `help` lists the verbs.".into()),
        TutorialHolds => "Finish the tutorial first, or type `skip` to end it. Then you can leave.".into(),
        Ended(id) => match &lair.endings[id] {
            LairEnding { name, victory: false, .. } => format!("Ending: {name}. {} can be tried again.", lair.name),
            LairEnding { name, stays_open: true, .. } => format!("Ending: {name}. A victory, and the road stays open."),
            LairEnding { name, .. } => format!("Ending: {name}. A victory!"),
        },
        Stopped(site) => {
            format!("That stops you short of {}.", lair.sites.get(site).map_or("the way out", |site| &site.name))
        }
        OnlyScenery(Verb::Use | Verb::Put | Verb::Give, name) => {
            format!("You will get nowhere with the {}.", name.replace('-', " "))
        }
        OnlyScenery(Verb::Open, name) => format!("Opening the {} would get you nowhere.", name.replace('-', " ")),
        OnlyScenery(verb, name) => in_vain(*verb, &the(&name.replace('-', " ")), false),
        Lies(heading, site) => format!("{}: go {} to see it.", lair.sites[site].name, heading.word()),
        Shut(id) => format!("You would have to open {} first.", it(id)),
        BurntDown(id, 0) => format!("{} has burnt out.", subject(id)),
        BurntDown(id, left) => format!("{} is burning low: {} left.", subject(id), counted(*left, "turn")),
        Refilled(light, fuel) => format!("You fill {} from {}.", it(light), it(fuel)),
        Hint(None) => objective(&scene).unwrap_or("There is no hint to give. Look, examine and ask.".into()),
        Hint(Some((hint, step))) => {
            let steps = &lair.hints[*hint].steps;
            format!("Hint {} of {}: {}", step + 1, steps.len(), unmarked(&steps[*step]))
        }
        Left if state.run.town.is_some() => "You walk back to town.".into(),
        Left => "You walk back, and on to the dungeon's door.".into(),
    }
}

fn in_vain(verb: Verb, it: &str, is_person: bool) -> String {
    use Verb::*;
    capitalised(&match verb {
        Examine => format!("you see nothing more in {it}."),
        Ask if is_person => format!("{it} has nothing to say about that."),
        Talk | Ask => format!("{it} makes no reply."),
        Listen => format!("{it} makes no sound."),
        Smell => format!("{it} smells much as you would expect."),
        _ if is_person => format!("{it} would not thank you for that."),
        Take => format!("{it} cannot be carried off."),
        Drop => format!("you are not carrying {it}."),
        Open | Close => format!("there is no way to {} {it}.", <&str>::from(verb)),
        Light => format!("you cannot light {it}."),
        Douse => format!("you cannot put out {it}."),
        Unlock => format!("you have nothing to unlock {it} with."),
        Attack => format!("violence will get nothing out of {it}."),
        Push | Pull | Turn => format!("you {} {it}, to no effect.", <&str>::from(verb)),
        Touch => format!("you learn nothing from touching {it}."),
        Search => format!("you find nothing hidden about {it}."),
        Climb => format!("climbing on {it} would get you nowhere."),
        Eat => "you are not as hungry as that.".into(),
        _ => format!("there is nothing here to use {it} on."),
    })
}

fn idle(verb: Verb) -> String {
    match verb {
        Verb::Help => HELP.into(),
        Verb::Wait => "Time passes.".into(),
        Verb::Listen => "You hear nothing unusual.".into(),
        Verb::Smell => "You smell nothing unusual.".into(),
        Verb::Go | Verb::GoTo => "You know of nowhere else to go.".into(),
        Verb::Skip => "There is no tutorial to skip.".into(),
        Verb::Sell => "Selling takes a merchant, and goods in the bag.".into(),
        Verb::Talk | Verb::Ask => "There is nobody here to talk to.".into(),
        _ => format!("There is nothing here to {}.", <&str>::from(verb)),
    }
}
