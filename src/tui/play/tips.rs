//! A short tip as each rule first comes up. Each is shown once.

use crate::game::{Asked, Game};
use crate::rules::{Form, Opt, Question};
use crate::tui::view::Shared;

/// The tip for the waiting prompt, which is then noted as seen.
pub fn next(shared: &mut Shared) -> Option<&'static str> {
    let game = shared.session.as_ref().filter(|_| shared.preferences.hints)?.game();
    let seen = &mut shared.preferences.hints_seen;
    let (id, tip) = apt(game).into_iter().find(|(id, _)| !seen.contains(*id))?;
    seen.insert(id.to_owned());
    shared.save_preferences();
    Some(tip)
}

fn apt(game: &Game) -> Vec<(&'static str, &'static str)> {
    let (state, posed) = (game.state(), game.posed());
    let asks = |question| posed.question() == Some(&question);
    let offers = |wanted: fn(&Opt) -> bool| posed.options().iter().any(wanted);
    let round = state.run.fight.as_ref().map_or(0, |fight| fight.round);
    let is_low = state.run.hp * 2 <= state.adventurer().baseline_hp;
    let tips = [
        (
            "explore",
            asks(Question::Explore),
            "Numbers on the map are exits. Press one to go through it, from anywhere.",
        ),
        ("fight", asks(Question::Fight), "You hit when your two dice show a manoeuvre's pair, or can be turned to it."),
        (
            "strike",
            offers(|it| matches!(it, Opt::Strike(_))),
            "Each Shift turns one die by one pip. Enter strikes with the marked manoeuvre.",
        ),
        (
            "fatigue",
            asks(Question::Fight) && round >= 4,
            "Fatigue gives both sides more Shift, so blows now land more often.",
        ),
        (
            "potion",
            asks(Question::Fight) && is_low && offers(|it| matches!(it, Opt::Use(_))),
            "At 0 HP in a fight you die. A potion takes the place of your attack.",
        ),
        ("bash", offers(|it| matches!(it, Opt::Bash(_))), "A bash does no damage, but cancels a wind-up or a guard."),
        (
            "barred",
            matches!(posed.question(), Some(Question::Barred(_))),
            "Other exits may be free. You can come back to this one.",
        ),
        (
            "shaft",
            offers(|it| *it == Opt::SearchShaft),
            "Rooms on the map's edge may hide the shaft to town. Searching is free.",
        ),
        (
            "town",
            offers(|it| *it == Opt::Town),
            "Town heals you fully, but only once a level. Save it until you need it.",
        ),
        (
            "stairs",
            offers(|it| *it == Opt::Stairs),
            "There is no way back up. Visit town first, and keep a ration for the stairs.",
        ),
        (
            "afflicted",
            asks(Question::Explore) && !state.run.afflictions.is_empty(),
            "Blood and wet cost HP after 8 rooms. Water cleans you; fire dries you.",
        ),
        (
            "god",
            asks(Question::Explore) && offers(|it| matches!(it, Opt::Call(_))),
            "A god can be called once a level, even mid-fight. More favour, better odds.",
        ),
        (
            "pack",
            asks(Question::Explore) && is_low,
            "Open your pack to drink a potion or put on armour that you have found.",
        ),
        (
            "square",
            asks(Question::Town),
            "A place closes once you have done business and left. Armour is worth saving for.",
        ),
        (
            "dice",
            matches!(posed.asked, Asked::Roll { .. }),
            "Type each face as it falls, with no Enter. Space lets the app roll.",
        ),
        (
            "book",
            matches!(posed.asked, Asked::Form(Form::Room(_))),
            "Every field is optional. What you type is offered again next time.",
        ),
    ];
    tips.into_iter().filter_map(|(id, is_apt, tip)| is_apt.then_some((id, tip))).collect()
}
