//! Runs scripts. When one starts a fight, what is left of it is put by until the fight is won.

use std::sync::Arc;

use super::{checks, conditions, effects};
use crate::codex::notation::Effect;
use crate::codex::{Action, Branch, Codex, Hooks, Moment, Script, Step, Text};
use crate::rules::{Context, Event, Flow, Form, Occasion, Opt, Question, paper};
use crate::state::State;

/// The most steps that can wait for a fight to end.
const MOST_PUT_BY: usize = 500;

/// What a script is about.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The room, foe or item to name as its cause.
    pub source: Text,
    /// The foe that `foe` means.
    pub foe: Option<usize>,
    /// The barrier or slab that it is aimed at.
    pub exit: Option<usize>,
    pub force: Force,
    /// It is a foe's prime, which nothing blocks.
    pub prime: bool,
}

/// How a damage spell came off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Force {
    Halved,
    #[default]
    Whole,
    Doubled,
}

impl Scope {
    pub fn of(source: &Text) -> Self {
        Self { source: *source, foe: None, exit: None, force: Force::Whole, prime: false }
    }

    pub fn against(source: &Text, foe: usize) -> Self {
        Self { foe: Some(foe), ..Self::of(source) }
    }

    pub fn room(cx: &Context<'_>) -> Self {
        cx.state.room().map(|room| Self::of(&room.name)).unwrap_or_default()
    }
}

pub fn run(cx: &mut Context<'_>, script: &Script, scope: &Scope) -> Flow {
    let was_fighting = cx.state.run.fight.is_some();
    for (index, step) in script.steps().iter().enumerate() {
        let joins = matches!(step, Step::Do(effect) if brings_foes(cx, effect));
        if !was_fighting && !joins && put_by(cx, &script.steps()[index..], scope) {
            break;
        }
        if !cx.spend_fuel() {
            break;
        }
        match step {
            Step::Say(prose) => cx.tell(Event::Told(*prose)),
            Step::Do(effect) => effects::apply(cx, effect, scope)?,
            Step::Branch(branch) => fork(cx, branch, scope)?,
        }
    }
    Ok(())
}

fn brings_foes(cx: &Context<'_>, effect: &Effect) -> bool {
    match effect {
        Effect::Roll { table, .. } if cx.state.is_book() => {
            cx.codex.tables.get(table).is_some_and(|it| it.is_of_foes())
        }
        effect => matches!(effect, Effect::Fight { .. } | Effect::FoesGoFirst),
    }
}

/// Runs a script now or, if a fight has just broken out, once that is won.
pub fn run_when_quiet(cx: &mut Context<'_>, script: &Script, scope: &Scope) -> Flow {
    if put_by(cx, script.steps(), scope) { Ok(()) } else { run(cx, script, scope) }
}

fn put_by(cx: &mut Context<'_>, steps: &[Step], scope: &Scope) -> bool {
    let Some(fight) = &mut cx.state.run.fight else { return false };
    fight.afterwards = fight.afterwards.steps().iter().chain(steps).take(MOST_PUT_BY).cloned().collect();
    fight.over_exit = fight.over_exit.or(scope.exit);
    true
}

fn fork(cx: &mut Context<'_>, branch: &Branch, scope: &Scope) -> Flow {
    if let Some(prose) = &branch.say {
        cx.tell(Event::Told(*prose));
    }
    if !branch.unread.is_empty() {
        let form = Form::Outcome { occasion: Occasion::Row, title: scope.source, words: branch.unread };
        let script = cx.fill(form, paper::outcome)?;
        run(cx, &script, scope)?;
    }
    if let Some(roll) = branch.roll.as_deref() {
        let result = checks::roll(cx, *roll, scope.source)?;
        return cx.following(|cx| run(cx, branch.on(result), scope));
    }
    let mut passed = conditions::allows(cx.codex, cx.state, branch.condition.as_deref(), scope.foe);
    if let Some(test) = branch.test.as_deref().filter(|_| passed) {
        passed = checks::test(cx, *test)?;
    }
    if !passed {
        return cx.following(|cx| run(cx, &branch.otherwise, scope));
    }
    cx.following(|cx| run(cx, &branch.then, scope))?;
    choose_and_run(cx, Question::Decide(branch.ask), &branch.options, scope)
}

/// Offers those of some actions whose conditions hold, and runs the one chosen.
pub fn choose_and_run(cx: &mut Context<'_>, question: Question, actions: &[Arc<Action>], scope: &Scope) -> Flow {
    let options = |cx: &Context<'_>| {
        let allowed =
            |action: &&Arc<Action>| conditions::allows(cx.codex, cx.state, action.condition.as_deref(), scope.foe);
        actions.iter().filter(allowed).cloned().map(Opt::Do).collect()
    };
    let Some(Opt::Do(action)) = cx.choose(question, options)? else { return Ok(()) };
    cx.following(|cx| run(cx, &action.script, scope))
}

/// All that may have scripts hung on moments, by name: the level, the modules, things, knacks, quests and the rules.
pub fn hung<'a>(codex: &'a Codex, state: &'a State) -> impl Iterator<Item = (Text, &'a Hooks)> {
    let in_dungeon = state.run.outing.is_none();
    let level = codex.level(state.area()).filter(|_| in_dungeon);
    let modules = state.settings().modules.iter().filter_map(|id| codex.modules.get(id));
    let quests = state.campaign.quests.iter().filter(|it| it.objective().is_some());
    (level.map(|level| (codex.figures(state.area()).name, &level.on)).into_iter())
        .chain(modules.map(|module| (module.name, &module.on)))
        .chain(state.hooked_items().map(|item| (item.name, &item.on)))
        .chain(quests.map(|it| (it.quest.name, &it.quest.on)))
        .chain(in_dungeon.then(|| (Text::default(), &codex.rules.on)))
}

/// Runs what is hung on a moment.
pub fn hooks(cx: &mut Context<'_>, moment: Moment, foe: Option<usize>) -> Flow {
    let due = |(name, on): (Text, &Hooks)| Some((on.get(&moment)?.clone(), Scope { foe, ..Scope::of(&name) }));
    let hung: Vec<_> = hung(cx.codex, cx.state).filter_map(due).collect();
    let in_fight = matches!(moment, Moment::Fight | Moment::Round | Moment::Hit | Moment::Wounded | Moment::Kill);
    let run = if in_fight { run } else { run_when_quiet };
    hung.iter().try_for_each(|(script, scope)| run(cx, script, scope))
}

/// Does what a manoeuvre, an interrupt or armour does besides, if anything.
pub fn run_rider(cx: &mut Context<'_>, name: &Text, rider: &Script, scope: &Scope) -> Flow {
    if rider.is_empty() { Ok(()) } else { run_or_ask(cx, Occasion::Special, name, Some(rider), scope) }
}

/// Runs a script, or shows words that the rules cannot apply and asks what came of them.
pub fn run_or_ask(
    cx: &mut Context<'_>,
    occasion: Occasion,
    title: &Text,
    script: Option<&Script>,
    scope: &Scope,
) -> Flow {
    if let Some(script) = script.filter(|script| !script.is_prose()) {
        return run(cx, script, scope);
    }
    let words: Text = script.map(Script::to_string).unwrap_or_default().into();
    if !words.is_empty() {
        cx.tell(Event::Told(words));
    }
    let script = cx.fill(Form::Outcome { occasion, title: *title, words }, |text| paper::outcome_of(occasion, text))?;
    run(cx, &script, scope)
}
