//! Each option's stable id. Saves hold these, so none may ever change.

use super::prompt::Strike;
use crate::codex::Id;
use crate::codex::lair::Verb;
use crate::rules::{Nudge, Opt, Question};
use crate::state::{Act, Direction, RoomKind, State, TownPlace};

/// Ids name what an option is about and never where it stands in the list. Twins are numbered.
pub fn option_ids(state: &State, question: &Question, options: &[Opt]) -> Vec<String> {
    let plain: Vec<_> = options.iter().map(|option| id(state, question, option)).collect();
    let numbered = |(index, id): (usize, &String)| match plain[..index].iter().filter(|other| *other == id).count() {
        0 => id.clone(),
        twins => format!("{id}--{}", twins + 1),
    };
    plain.iter().enumerate().map(numbered).collect()
}

fn id(state: &State, question: &Question, option: &Opt) -> String {
    let subject = match option {
        Opt::Act(act) => return Id::of(&act_id(act)).to_string(),
        Opt::Module(id) | Opt::Background(id) | Opt::Weapon(id) | Opt::Lair(id) | Opt::Buy(id) => id.to_string(),
        Opt::Learn(manoeuvre) => manoeuvre.id.to_string(),
        Opt::Forget(index) | Opt::Strike(Strike { manoeuvre: index, .. }) => {
            state.adventurer().manoeuvres[*index].id.to_string()
        }
        Opt::Item(item) => item.id.to_string(),
        Opt::Invoke(nth) => state.adventurer().power(*nth).id.to_string(),
        Opt::Difficulty(difficulty) => difficulty.to_string(),
        Opt::Exit(exit) => letters(*exit),
        Opt::Room(room) | Opt::Flee(room) => (room + 1).to_string(),
        Opt::Do(action) => action.id().to_string(),
        Opt::Call(god) | Opt::God(god) => Id::of(god).to_string(),
        Opt::Nudge(nudge) => nudged(question, *nudge),
        Opt::Kind(kind) => room_kind(*kind).to_owned(),
        Opt::Row(result, _) => result.abs().to_string(),
        Opt::Attack(foe) | Opt::Bash(foe) | Opt::Overpower(foe) | Opt::Foe(foe) => {
            Id::of(&state.foes()[*foe].name).to_string()
        }
        Opt::Visit(place) => return visit_id(*place),
        Opt::Take(_)
        | Opt::Offer(_)
        | Opt::Use(_)
        | Opt::Wear(_)
        | Opt::TakeOff(_)
        | Opt::Drop(_)
        | Opt::PickLock(_)
        | Opt::Throw(_)
        | Opt::Mend(_)
        | Opt::Enchant(_)
        | Opt::AddToLot(_)
        | Opt::Store(_)
        | Opt::Engrave(_)
        | Opt::OnThrown(_)
        | Opt::Donate(_) => option.thing(state).map(|thing| thing.item.id.to_string()).unwrap_or_default(),
        Opt::Yes
        | Opt::No
        | Opt::Back
        | Opt::Continue
        | Opt::Skip
        | Opt::QuickStart
        | Opt::Create
        | Opt::Join
        | Opt::Modules
        | Opt::Swear
        | Opt::Backgrounds
        | Opt::Difficulties
        | Opt::Listen
        | Opt::Craft
        | Opt::OpenByBook
        | Opt::BuyFromBook
        | Opt::OtherGod
        | Opt::Stairs
        | Opt::SearchShaft
        | Opt::Town
        | Opt::Walk
        | Opt::Shrine
        | Opt::Pack
        | Opt::Leave
        | Opt::Wait
        | Opt::Lever
        | Opt::Topple
        | Opt::Phase
        | Opt::Accept
        | Opt::Reorder
        | Opt::Sell
        | Opt::AddValuables
        | Opt::Barter
        | Opt::OnWeapon
        | Opt::BookLair
        | Opt::Retreat
        | Opt::Roads => String::new(),
    };
    let kind = <&str>::from(option);
    if subject.is_empty() { kind.to_owned() } else { [kind, "-", &subject].concat() }
}

pub fn visit_id(place: TownPlace) -> String {
    format!("visit-{}", <&str>::from(place))
}

/// A command that could have been typed for it.
fn act_id(act: &Act) -> String {
    match act {
        Act::Just(verb) => <&str>::from(verb).to_owned(),
        Act::To(Verb::Talk, prop) => format!("talk-to-{prop}"),
        Act::To(verb, prop) | Act::Scenery(verb, prop) => format!("{}-{prop}", <&str>::from(verb)),
        Act::With(one, other) => format!("use-{one}-on-{other}"),
        Act::Ask(person, topic) => format!("ask-{person}-about-{topic}"),
        Act::Go(heading) => format!("go-{}", heading.word()),
        Act::GoTo(site) => format!("go-to-{site}"),
        Act::Do(action) => action.to_string(),
        Act::Buy(item) => format!("buy-{item}"),
    }
}

/// a, b … z, aa, ab: an exit's place in the order that the level's exits were drawn, after the way in.
fn letters(exit: usize) -> String {
    let (rest, last) = (exit.saturating_sub(1) / 26, exit.saturating_sub(1) % 26);
    format!("{}{}", if rest > 0 { letters(rest) } else { String::new() }, char::from(b'a' + last as u8))
}

fn nudged(question: &Question, nudge: Nudge) -> String {
    match nudge {
        Nudge::Move(way) if matches!(question, Question::PlaceRoom(_)) => format!("move-{}", <&str>::from(way)),
        Nudge::Move(way) => format!("move-exit-{}", <&str>::from(way)),
        Nudge::Resize(Direction::East) => "wider".into(),
        Nudge::Resize(Direction::West) => "narrower".into(),
        Nudge::Resize(Direction::South) => "taller".into(),
        Nudge::Resize(Direction::North) => "shorter".into(),
        Nudge::NextExit => "next-exit".into(),
        Nudge::AddExit => "add-an-exit".into(),
        Nudge::RemoveExit => "remove-this-exit".into(),
    }
}

fn room_kind(kind: RoomKind) -> &'static str {
    match kind {
        RoomKind::Entrance => "entrance",
        RoomKind::Corridor => "corridor",
        RoomKind::Small => "small",
        RoomKind::Room => "room",
        RoomKind::Large => "large",
    }
}
