//! The gods. Offerings earn favour; a call rolls a D6 at or under it, and an answered call spends it all.

use std::collections::BTreeMap;

use super::pack;
use crate::codex::notation::{Misread, Stat, WhichGod};
use crate::codex::{Codex, God, Id, Text};
use crate::dice::{Dice, MOST_POINTS, bounded_sum};
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Context, Event, Flow, Form, Occasion, Opt, Question, Reason, Throw, paper};
use crate::state::{Favour, State};

/// The id and the entry of a god, by either id or name. A god from the player's book has no entry.
pub fn find<'c>(codex: &'c Codex, state: &State, god: &str) -> (Id, Option<&'c God>) {
    let named = codex.gods.iter().find(|(id, entry)| ***id == *god || entry.name.eq_ignore_ascii_case(god));
    if let Some((id, entry)) = named {
        return (*id, Some(entry));
    }
    // A pack may have renamed the god since the favour was earned.
    let owed = state.campaign.favour.iter().find(|(_, favour)| *favour.god == *god);
    let id = owed.map_or_else(|| Id::of(god), |(id, _)| *id);
    (id, codex.gods.get(&id).map(AsRef::as_ref))
}

/// A god's points, with those lent by carried items.
pub fn points(codex: &Codex, state: &State, god: &str) -> i32 {
    let (id, _) = find(codex, state, god);
    state.campaign.favour.get(&id).map_or(0, |favour| favour.points) + state.bonus(Stat::Favour, Some(&id))
}

/// Adds an option for each god who can be called now: by id, and last those whose favour is only lent.
pub fn offer_calls(codex: &Codex, state: &State, options: &mut Vec<Opt>) {
    let mut offer = |id: &Id, name: &Text| {
        if state.run.level.calls.get(id).is_none_or(|&calls| calls <= state.bonus(Stat::Calls, Some(id))) {
            options.push(Opt::Call(*name));
        }
    };
    let (owed, mut lent) = (&state.campaign.favour, Vec::new());
    state.each_bonus_to(Stat::Favour, |_, bonus| lent.push(bonus));
    let has_lent = |id: &Id| {
        bounded_sum(lent.iter().filter(|it| it.only.as_ref().is_none_or(|god| god == id)).map(|it| it.amount)) > 0
    };
    for (id, favour) in owed {
        if favour.points > 0 || has_lent(id) {
            offer(id, &favour.god);
        }
    }
    if !lent.is_empty() {
        for (id, god) in codex.gods.iter().filter(|(id, _)| has_lent(id) && !owed.contains_key(*id)) {
            offer(id, &god.name);
        }
    }
}

/// The god whom some whole words of a name mean, or else a new god of that name, with their points but none lent.
pub fn meant_by(codex: &Codex, state: &State, words: &Text) -> Result<(Text, i32), Misread> {
    let owed = state.campaign.favour.iter().map(|(id, favour)| (id, &favour.god));
    let known: BTreeMap<_, _> = codex.gods.iter().map(|(id, god)| (id, &god.name)).chain(owed).collect();
    let (wanted, _) = find(codex, state, words);
    let is_meant =
        |id: &Id| *id == wanted || (!known.contains_key(&wanted) && format!("-{id}-").contains(&format!("-{wanted}-")));
    match known.iter().filter(|(id, _)| is_meant(id)).collect::<Vec<_>>()[..] {
        [] => Ok((*words, 0)),
        [(id, name)] => Ok((Text::clone(name), state.campaign.favour.get(*id).map_or(0, |favour| favour.points))),
        _ => Err(Misread::new(words, "that could be more than one god, so give more of the name")),
    }
}

pub fn change(cx: &mut Context<'_>, god: &Text, change: i32) {
    let (id, entry) = find(cx.codex, cx.state, god);
    let god = *entry.map_or(god, |entry| &entry.name);
    let favour = cx.state.campaign.favour.entry(id).or_insert(Favour { god, points: 0 });
    let before = favour.points;
    favour.points = (before + change).clamp(0, MOST_POINTS);
    let event = Event::Favour { god: favour.god, change: favour.points - before };
    if favour.points != before {
        cx.tell(event);
    }
}

/// None if the gods are in the player's book and they name none.
pub fn which(cx: &mut Context<'_>, god: &WhichGod) -> Flow<Option<Text>> {
    let names: Vec<Text> = cx.codex.gods.values().map(|god| god.name).collect();
    match god {
        WhichGod::Named(name) => {
            return Ok(Some(*find(cx.codex, cx.state, name).1.map_or(name, |god| &god.name)));
        }
        WhichGod::Random if !names.is_empty() => return Ok(cx.draw_lot(&names)?.cloned()),
        WhichGod::That if !cx.state.run.named.is_empty() => return Ok(Some(std::mem::take(&mut cx.state.run.named))),
        WhichGod::Random | WhichGod::Any | WhichGod::That => {}
    }
    let from_book = names.is_empty();
    let options = |cx: &Context<'_>| {
        let favoured = cx.state.campaign.favour.values().map(|favour| favour.god).filter(|_| from_book);
        names.iter().copied().chain(favoured).map(Opt::God).chain(from_book.then_some(Opt::OtherGod)).collect()
    };
    match cx.choose_among(Question::God, options)? {
        Some(Opt::God(god)) => Ok(Some(god)),
        _ => cx.fill(Form::God, |name| Ok(paper::name(name))),
    }
}

pub fn grant(cx: &mut Context<'_>, god: &WhichGod, points: i32) -> Flow {
    if let Some(god) = which(cx, god)? {
        change(cx, &god, points);
    }
    Ok(())
}

pub fn dedicate_shrine(cx: &mut Context<'_>, god: &WhichGod) -> Flow {
    if let (Some(god), Some(room)) = (which(cx, god)?, cx.state.room_mut()) {
        room.shrine = Some(god);
        cx.tell(Event::Shrine(god));
    }
    Ok(())
}

/// The things that this room's shrine would take, by their indices, and the points that each would earn. Only the
/// player knows what the gods of their book like, so there anything will do.
pub fn offerings(codex: &Codex, state: &State) -> BTreeMap<usize, i32> {
    let mut offerings = BTreeMap::new();
    let Some(god) = state.seen_room().and_then(|room| room.shrine.as_ref()) else { return offerings };
    let Some(god) = find(codex, state, god).1.filter(|god| has_known_likes(state, god)) else {
        return state.run.pack.each(|thing| !thing.worn).map(|(index, _)| (index, 1)).collect();
    };
    for (liked, &points) in god.likes.iter().filter(|(_, points)| **points > 0) {
        for (index, _) in state.run.pack.answering_to(liked).filter(|(_, thing)| !thing.worn) {
            let most = offerings.entry(index).or_default();
            *most = i32::from(points).max(*most);
        }
    }
    offerings
}

/// An imported god has only a name.
fn has_known_likes(state: &State, god: &God) -> bool {
    !state.is_book() || !god.likes.is_empty()
}

pub fn offer(cx: &mut Context<'_>) -> Flow {
    let Some(god) = cx.state.room().and_then(|room| room.shrine) else { return Ok(()) };
    let options =
        |cx: &Context<'_>| offerings(cx.codex, cx.state).into_keys().map(Opt::Offer).chain([Opt::Back]).collect();
    if let Some(Opt::Offer(index)) = cx.choose(Question::Offering(god), options)? {
        let offerings = offerings(cx.codex, cx.state);
        cx.state.run.level.rooms[cx.state.run.here].shrine = None;
        let offering = pack::use_up(cx, index, 1);
        let points = match find(cx.codex, cx.state, &god).1.filter(|god| has_known_likes(cx.state, god)) {
            Some(_) => offerings[&index],
            None => {
                let form = Form::Worth { god, offering: offering.item.name };
                cx.fill(form, |text| if text.is_empty() { Ok(1) } else { paper::count(text) })?
            }
        };
        cx.tell(Event::Lost(offering));
        change(cx, &god, points);
    }
    Ok(())
}

pub fn call(cx: &mut Context<'_>, god: &Text) -> Flow {
    let (id, entry) = find(cx.codex, cx.state, god);
    *cx.state.run.level.calls.entry(id).or_default() += 1;
    let mut roll =
        cx.throw_afresh(|cx| Throw::of(Reason::Call { god: *god, points: points(cx.codex, cx.state, god) }, Dice::D6))?;
    let points = points(cx.codex, cx.state, god);
    cx.add_stat(&mut roll, Stat::Calling, Some(&id));
    let gifted = roll.result < 1;
    if !cx.judge(roll, |result| result <= points) {
        return Ok(());
    }
    change(cx, god, -points);
    let scope = Scope::of(god);
    if gifted {
        cx.following(|cx| script::run_or_ask(cx, Occasion::Gift, god, entry.map(|god| &god.gift), &scope))?;
    }
    script::choose_and_run(cx, Question::Boon(*god), &cx.codex.rules.boons, &scope)
}
