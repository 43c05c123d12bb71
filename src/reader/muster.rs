//! Settles what one sentence leaves to another: who is fought and when, which lock is picked, what a gem or a god is.

use super::TableKind;
use super::piece::{Mention, Piece};

/// None if something is left hanging.
pub fn settle(mut pieces: Vec<Piece>, is_a_room: bool) -> Option<Vec<Piece>> {
    place_the_lock(&mut pieces);
    set_the_gems(&mut pieces);
    survive_either_way(&mut pieces);
    name_the_god(&mut pieces);
    mark_what_is_large(&mut pieces);
    take_only_if_chosen(&mut pieces);
    drop_repeats(&mut pieces);
    leave_no_way_round(&mut pieces);
    count_the_foes(&mut pieces)?;
    place_the_fights(&mut pieces, is_a_room)?;
    put_terms_before_the_fight(&mut pieces);
    name_the_gems(pieces)
}

fn position(pieces: &[Piece], wanted: impl Fn(&Piece) -> bool) -> Option<usize> {
    pieces.iter().position(wanted)
}

fn mention(piece: &mut Piece) -> Option<&mut Mention> {
    if let Piece::Foe(mention) = piece { Some(mention) } else { None }
}

/// A lock is often described well before the words that try it.
fn place_the_lock(pieces: &mut Vec<Piece>) {
    let Some(picked) = position(pieces, |it| *it == Piece::Picked) else { return };
    let lock = pieces.iter().find(|it| matches!(it, Piece::Lock(_))).cloned().unwrap_or(Piece::Lock(0));
    let mut places = 0..;
    pieces[picked] = lock;
    pieces.retain(|it| places.next() == Some(picked) || !matches!(it, Piece::Lock(_)));
    pieces.iter_mut().filter(|it| **it == Piece::Picked).for_each(|it| *it = Piece::Pass);
}

/// However the words offer it, setting gems is one choice, which needs them and stakes them.
fn set_the_gems(pieces: &mut Vec<Piece>) {
    let Some(at) = position(pieces, |it| matches!(it, Piece::Slots(_))) else { return };
    let Piece::Slots(count) = pieces[at] else { return };
    let is_the_offer = |it: &&Piece| matches!(it, Piece::May(..) | Piece::IfSo | Piece::If(_) | Piece::FullStop);
    let from = at - pieces[..at].iter().rev().take_while(is_the_offer).count();
    let choice = Piece::May(format!("Set {count} gems in it"), Some(format!("has {count} gems")));
    pieces.splice(from..=at, [Piece::FullStop, choice, Piece::Do(format!("stake {count} gems"))]);
}

/// In `Roll a D6. 1-3= A patrol comes. If you survive, roll on SKT1`, one who meets nobody has survived too.
fn survive_either_way(pieces: &mut [Piece]) {
    let forks: Vec<_> = (0..pieces.len()).filter(|&at| pieces[at].opens_a_branch()).collect();
    let survives = pieces.windows(2).position(|two| two == [Piece::FullStop, Piece::Survive]);
    if let (&[_, case], Some(at)) = (&forks[..], survives)
        && matches!(pieces[case], Piece::Case(_))
        && case < at
    {
        pieces.swap(at, at + 1);
        pieces[at + 1] = Piece::Then;
    }
}

/// The roll that says which god it is comes before whatever is given.
fn name_the_god(pieces: &mut [Piece]) {
    let needs_one = |it: &Piece| matches!(it, Piece::Do(effect) if effect.ends_with("that god"));
    if let Some((need, roll)) = position(pieces, needs_one).zip(position(pieces, |it| it.rolls_on(TableKind::Gods)))
        && need < roll
    {
        pieces[need..=roll].rotate_right(1);
    }
}

/// A thing that the book lists has its size already.
fn mark_what_is_large(pieces: &mut Vec<Piece>) {
    while let Some(at) = position(pieces, |it| *it == Piece::Large) {
        pieces.remove(at);
        if let Some(Piece::Do(effect)) = pieces[..at].iter_mut().rfind(|it| it.does("get ")) {
            *effect = effect.replacen(" worth ", " (large) worth ", 1);
        }
    }
}

/// What comes after a fight in a script waits for its end, which is too late for `You get an extra attack`.
fn put_terms_before_the_fight(pieces: &mut [Piece]) {
    let is_a_term = |it: &Piece| {
        let ends = ["for the fight", "attack", "attacks", "round", "rounds"];
        matches!(it, Piece::Do(effect) if ends.iter().any(|end| effect.ends_with(end)) && !effect.starts_with("foe"))
    };
    for at in 0..pieces.len() {
        let between = pieces[..at].iter().rev().take_while(|it| it.is_a_fight() || **it == Piece::FullStop).count();
        if let Some(fight) = position(&pieces[at - between..at], Piece::is_a_fight).filter(|_| is_a_term(&pieces[at])) {
            pieces[at - between + fight..=at].rotate_right(1);
        }
    }
}

/// A valuable that is on show is not the adventurer's until they go for it.
fn take_only_if_chosen(pieces: &mut [Piece]) {
    const TAKING: [&str; 10] =
        ["Take", "Swap", "Grab", "Remove", "Prise", "Pry", "Steal", "Pluck", "Retrieve", "Pocket"];
    let is_a_valuable =
        |it: &Piece| matches!(it, Piece::Do(effect) if effect.contains(" worth ") || effect.contains("Q "));
    let is_taking =
        |it: &Piece| matches!(it, Piece::May(label, _) if TAKING.iter().any(|verb| label.starts_with(verb)));
    if let Some((valuable, taking)) = position(pieces, is_a_valuable).zip(position(pieces, is_taking))
        && valuable < taking
    {
        pieces[valuable..=taking].rotate_left(1);
    }
}

/// In `You can duck if you have a helm, otherwise lose 2 HP`, declining is no escape.
fn leave_no_way_round(pieces: &mut Vec<Piece>) {
    let otherwise = position(pieces, |it| *it == Piece::Otherwise).unwrap_or(0);
    let is_a_fight = pieces[otherwise..].contains(&Piece::Cue);
    let is_no_choice = |two: &[Piece]| match two {
        [Piece::May(_, None), Piece::If(_)] => true,
        [Piece::May(_, None), Piece::Test(_)] => is_a_fight,
        _ => false,
    };
    if let Some(at) = pieces[..otherwise].windows(2).position(is_no_choice) {
        pieces.remove(at);
    }
}

/// `A patrol comes. Roll on L1P` is one patrol, and a creature that is named twice is one creature.
fn drop_repeats(pieces: &mut Vec<Piece>) {
    let mut at = 0;
    while at < pieces.len() {
        let (this, rest) = pieces[at..].split_first_mut().expect("it is within the list");
        let alike =
            position(rest, |it| matches!(it, Piece::Case(_) | Piece::Otherwise | Piece::Fail)).unwrap_or(rest.len());
        let is_repeated = match this {
            Piece::Foe(first) => said_again(first, rest, alike),
            _ if this.does("patrol") => rest[..alike].iter().any(Piece::is_a_fight),
            _ if ["lift ", "shrine ", "die"].iter().any(|it| this.does(it)) => rest[..alike].contains(this),
            _ => false,
        };
        let is_named_already = pieces[at].does("patrol")
            && pieces[..at].iter().rev().take_while(|it| !it.opens_a_branch()).any(Piece::is_a_fight);
        if is_repeated || is_named_already {
            pieces.remove(at);
        } else {
            at += 1;
        }
    }
}

/// Whether a later mention stands for this one. If a later one only refers back, that is dropped instead.
fn said_again(first: &Mention, rest: &mut [Piece], alike: usize) -> bool {
    let is_in_a_case = alike < rest.len() && first.is_faced;
    for (nth, piece) in rest.iter_mut().enumerate() {
        let Some(later) = mention(piece).filter(|it| it.lends_its_card || it.name == first.name) else { continue };
        if nth >= alike && (is_in_a_case || later.count.is_some()) {
            break;
        }
        later.count = first.count.clone().filter(|count| count != "1").or(later.count.take());
        later.is_plural &= later.count.is_none();
        return true;
    }
    false
}

/// `Two figures rise. Fight the GUARD` is two guards. Marks go to the creature named last, or else the first.
fn count_the_foes(pieces: &mut Vec<Piece>) -> Option<()> {
    let crowd = pieces.iter().find_map(|it| if let Piece::Crowd(count) = it { Some(*count) } else { None });
    let foes =
        pieces.iter().filter(|it| matches!(it, Piece::Foe(_) | Piece::RollOn { kind: TableKind::Foes, .. })).count();
    for at in 0..pieces.len() {
        let (before, after) = pieces.split_at_mut(at);
        match after.split_first_mut()? {
            (Piece::Foe(foe), _) if foe.count.is_none() => {
                foe.count = crowd.filter(|_| foes == 1).map(|count| count.to_string());
                (foe.count.is_some() || !foe.is_plural).then_some(())?;
            }
            (Piece::Mark(mark), after) => match before.iter_mut().rev().chain(after).find_map(mention) {
                Some(foe) => foe.marks.push(mark.clone()),
                None => (mark == "no loot" && foes == 0).then_some(())?,
            },
            _ => {}
        }
    }
    pieces.retain(|it| !matches!(it, Piece::Crowd(_) | Piece::Mark(_)));
    Some(())
}

/// A creature that is only described is fought where the words say so, which may be on one side of a roll.
fn place_the_fights(pieces: &mut Vec<Piece>, is_a_room: bool) -> Option<()> {
    let is_a_cue = |it: &Piece| matches!(it, Piece::Cue | Piece::Survive | Piece::Ambush);
    let (has_a_cue, is_an_ambush) = (pieces.iter().any(is_a_cue), pieces.contains(&Piece::Ambush));
    let has_foes = pieces.iter().any(|it| matches!(it, Piece::Foe(_)));
    while let Some(at) = position(pieces, |it| matches!(it, Piece::Foe(_))) {
        let Piece::Foe(Mention { name, count, marks, is_faced, .. }) = pieces.remove(at) else { break };
        let is_in_its_case = |it: &&Piece| !matches!(it, Piece::Case(_));
        let (before, after) = (pieces[..at].iter().rev(), pieces[at..].iter());
        let is_one_of_several = pieces[..at].iter().any(|it| !is_in_its_case(&it));
        let mut its_case = before.take_while(is_in_its_case).chain(after.take_while(is_in_its_case));
        let is_an_ambush = is_an_ambush && (!is_one_of_several || its_case.any(|it| *it == Piece::Ambush));
        let is_in_a_branch = pieces[..at].iter().any(Piece::opens_a_branch);
        (has_a_cue || is_in_a_branch || is_a_room).then_some(())?;
        let cue = position(&pieces[at..], is_a_cue).filter(|_| !is_in_a_branch && !is_faced);
        let place = cue
            .filter(|&cue| pieces[at..at + cue].iter().any(|it| it.opens_a_branch() || it.is_harm()))
            .map_or(at, |cue| at + cue);
        let count = count.filter(|count| count != "1").map(|count| count + " ").unwrap_or_default();
        let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
        pieces.insert(
            place,
            Piece::Do(format!("{} {count}{name}{marks}", if is_an_ambush { "ambush" } else { "fight" })),
        );
    }
    if is_an_ambush && !has_foes {
        let rolled = pieces.iter().rposition(Piece::is_a_fight)?;
        pieces.insert(rolled + 1, Piece::Do("foes go first".into()));
    }
    pieces.retain(|it| !matches!(it, Piece::Cue | Piece::Ambush));
    Some(())
}

/// `A pair of MQ gems`, with two rolls for their kind, gives a gem with each roll, and a single roll names them all.
fn name_the_gems(mut pieces: Vec<Piece>) -> Option<Vec<Piece>> {
    let rolls = pieces.iter().filter(|it| it.rolls_on(TableKind::Gems)).count();
    let gems: Vec<_> = pieces.extract_if(.., |it| matches!(it, Piece::Gems { .. })).collect();
    let (count, quality) = match (&gems[..], rolls) {
        ([], 0) => return Some(pieces),
        ([Piece::Gems { count, quality }], 1..) => (if rolls == 1 { count } else { "1" }, quality),
        _ => return None,
    };
    let with_gem = |piece: Piece| {
        let gem = piece.rolls_on(TableKind::Gems).then(|| Piece::Do(format!("get {count} {quality} of that gem")));
        [Some(piece), gem].into_iter().flatten()
    };
    Some(pieces.into_iter().flat_map(with_gem).collect())
}
