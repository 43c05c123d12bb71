//! Lairs. One action is one command, picked from the list or typed: either way it becomes an [`Act`], and an act
//! that is missing a part, or could mean several things, asks which.

mod gate;
mod lights;
mod options;
mod parse;
mod props;
pub mod rolled;
mod scene;
mod scenery;
mod trade;
mod travel;

pub use super::engine::happening::Happening;
pub(super) use gate::{choose_road, come_back, enter, offers_roads, settle};
pub use gate::{endings_reached, open_lairs};
pub use options::completions;
pub use props::{Response, response};
pub use scene::{Scene, Spot};
pub use scenery::sight;

use super::adventurer::{items, pack};
use super::engine::context::Said;
use super::scripts::script::{self, Scope};
use super::scripts::tables;
use super::{Context, Event, Flow, Opt, Question};
use crate::codex::lair::Verb;
use crate::codex::notation::{LairChange, Misread, Whereabouts};
use crate::codex::{Id, Script};
use crate::state::{Act, Deed, LairProgress, LairVisit, Phase};

/// Only `gate` ends an outing, as an action settles, so every rule that runs before then can count on one.
impl<'c> Context<'c> {
    fn scene(&self) -> Scene<'c, '_> {
        Scene::of(self.codex, self.state).expect("the adventurer is in a lair")
    }

    fn outing(&mut self) -> &mut LairVisit {
        self.state.run.outing.get_or_insert_default()
    }

    fn progress(&mut self) -> &mut LairProgress {
        let lair = self.outing().lair;
        self.state.campaign.lairs.entry(lair).or_default()
    }

    fn report(&mut self, happening: Happening) {
        self.tell(Event::Lair(happening));
    }

    fn narrate(&mut self, script: &Script) -> Flow {
        script::run_when_quiet(self, script, &Scope::of(&self.scene().site.name))
    }

    /// Runs what the author wrote or, where they wrote nothing, gives the stock answer.
    fn narrate_or(&mut self, script: Option<&Script>, stock: Happening) -> Flow {
        match script.filter(|script| !script.is_empty()) {
            Some(script) => return self.narrate(script),
            None => self.report(stock),
        }
        Ok(())
    }

    fn relocate(&mut self, prop: &Id, to: Whereabouts) {
        self.progress().moved.insert(*prop, to);
    }
}

pub(super) fn turn(cx: &mut Context<'_>) -> Flow {
    let Some(scene) = Scene::of(cx.codex, cx.state) else { return gate::turn(cx) };
    let Some(mut said) = cx.listen(&Question::Lair, &options::options(&scene), true)? else { return Ok(()) };
    let mut offered = Vec::new();
    loop {
        let meant = match said {
            Said::Picked(Opt::Act(act)) => vec![*act],
            Said::Picked(Opt::Pack) => return pack::open(cx),
            Said::Picked(_) => return Ok(()),
            Said::Typed(line) => match parse::read(&cx.scene(), &line, &offered) {
                Ok(meant) => meant,
                Err(misread) => {
                    let thing = parse::in_pack(&cx.scene(), &line).unwrap_or(Err(misread))?;
                    return items::use_thing(cx, thing, None);
                }
            },
        };
        let question;
        (question, offered) = match &meant[..] {
            // The shop stays open.
            [act @ Act::Buy(item)] if offered.contains(act) && !cx.scene().can_buy(item) => {
                cx.report(Happening::Beyond(*item));
                (Question::Complete(Act::Just(Verb::Buy)), completions(&cx.scene(), &Act::Just(Verb::Buy)))
            }
            [act] => match completions(&cx.scene(), act) {
                whole if whole.is_empty() => return perform(cx, act),
                whole => (Question::Complete(act.clone()), whole),
            },
            _ => (Question::Which, meant),
        };
        said = loop {
            let options: Vec<_> = offered.iter().cloned().map(Opt::from).chain([Opt::Back]).collect();
            if let Some(said) = cx.listen(&question, &options, false)? {
                break said;
            }
            match &question {
                Question::Complete(act) => offered = completions(&cx.scene(), act),
                _ => offered.retain(|act| options::is_possible(&cx.scene(), act)),
            }
        };
    }
}

pub(super) fn perform(cx: &mut Context<'_>, act: &Act) -> Flow {
    if *act == Act::Just(Verb::Again) {
        let scene = cx.scene();
        let last = scene.outing.last.clone().filter(|last| options::is_possible(&scene, last));
        return perform(cx, &last.ok_or_else(|| Misread("there is nothing here to do again".into()))?);
    }
    let could_see = cx.scene().can_see();
    let at = cx.scene().at;
    match act {
        Act::Just(verb) => alone(cx, *verb)?,
        Act::To(verb, prop) => props::handle(cx, *verb, prop)?,
        Act::With(one, other) => props::bring_together(cx, one, other)?,
        Act::Ask(person, topic) => props::ask(cx, person, topic)?,
        Act::Go(heading) => {
            travel::walk(cx, &[*heading])?;
        }
        Act::GoTo(site) => travel::go_to(cx, site)?,
        Act::Do(label) => do_action(cx, label)?,
        Act::Buy(item) => trade::buy(cx, item)?,
        Act::Scenery(verb, name) => scenery::handle(cx, *verb, name)?,
    }
    if cx.scene().at == at && cx.scene().can_see() != could_see {
        cx.report(Happening::Looked);
    }
    // Travel keeps its own time.
    use Verb::*;
    if !matches!(act.verb(), Go | GoTo | Leave | Look | Inventory | Help | Hint | Skip) {
        travel::pass_turn(cx)?;
    }
    cx.outing().last = Some(act.clone());
    teach(cx, act.verb());
    Ok(())
}

fn alone(cx: &mut Context<'_>, verb: Verb) -> Flow {
    let scene = cx.scene();
    let (site, lessons, can_see) = (scene.site, scene.lair.tutorial.len(), scene.can_see());
    match (verb, &site.hunt) {
        (Verb::Look, _) => cx.report(Happening::Looked),
        (Verb::Inventory, _) => cx.report(Happening::Carrying),
        (Verb::Listen, _) => cx.narrate_or(Some(&site.listen), Happening::Idle(verb))?,
        (Verb::Smell, _) => cx.narrate_or(Some(&site.smell), Happening::Idle(verb))?,
        (Verb::Hint, _) => hint(cx),
        (Verb::Leave, _) => travel::go_home(cx)?,
        (Verb::TakeAll, _) => {
            let lying = completions(&scene, &Act::Just(Verb::Take));
            if lying.is_empty() {
                return alone(cx, Verb::Take);
            }
            // Taking one thing may start a fight, or move the next.
            for act in &lying {
                if cx.state.phase() == Phase::Lair && options::is_possible(&cx.scene(), act) {
                    act.props().try_for_each(|prop| props::handle(cx, Verb::Take, prop))?;
                }
            }
        }
        (Verb::Skip, _) if scene.lesson().is_some() => {
            cx.progress().lessons = lessons;
            cx.report(Happening::Lesson);
        }
        (Verb::Hunt, Some(pool)) if can_see => tables::roll_on(cx, pool, 0, &Scope::of(&site.name))?,
        (Verb::Sell, _) if scene.merchant().is_some() && !scene.progress.bag.is_empty() => trade::sell(cx),
        _ if !can_see && (verb.needs_a_thing() || verb == Verb::Hunt) => cx.report(Happening::TooDark),
        _ => cx.report(Happening::Idle(verb)),
    }
    Ok(())
}

/// Each asking goes a step further, and the last step is given again.
fn hint(cx: &mut Context<'_>) {
    let scene = cx.scene();
    let due = scene.lair.hints.iter().enumerate().find(|(_, hint)| scene.allows(hint.condition.as_deref()));
    let given = due.filter(|_| scene.lesson().is_none()).map(|(nth, hint)| {
        let hinted = &mut cx.progress().hinted;
        hinted.resize(hinted.len().max(nth + 1), 0);
        hinted[nth] = hint.steps.len().min(hinted[nth].saturating_add(1));
        (nth, hinted[nth] - 1)
    });
    cx.report(Happening::Hint(given));
}

fn do_action(cx: &mut Context<'_>, label: &Id) -> Flow {
    let at = cx.scene().at;
    let Some((_, action)) = cx.scene().actions().into_iter().find(|(id, _)| id == label) else { return Ok(()) };
    if !action.repeat {
        cx.progress().done.insert(Deed::Action(*at, *label));
    }
    cx.narrate(&action.script)
}

fn teach(cx: &mut Context<'_>, verb: Verb) {
    let family = |verb| match verb {
        Verb::Put | Verb::Give => Verb::Use,
        Verb::TakeAll => Verb::Take,
        verb => verb,
    };
    if cx.scene().lesson().is_some_and(|lesson| family(lesson.verb) == family(verb)) {
        cx.progress().lessons += 1;
        cx.report(Happening::Lesson);
    }
}

/// Applies an effect. Outside a lair it does nothing.
pub(super) fn apply(cx: &mut Context<'_>, change: &LairChange) -> Flow {
    let Some(scene) = Scene::of(cx.codex, cx.state) else { return Ok(()) };
    match change {
        LairChange::Discover(site) if scene.has_found(site) => {}
        LairChange::Discover(site) => {
            cx.progress().discovered.insert(*site);
            cx.report(Happening::Discovered(*site));
        }
        LairChange::Move(prop, to) => {
            let is_new = *to == Whereabouts::Carried && !scene.carries(prop);
            cx.relocate(prop, to.clone());
            if is_new {
                cx.report(Happening::Received(*prop));
            }
        }
        LairChange::Bag(amount, good) => trade::bag(cx, *amount, good)?,
        LairChange::End => cx.outing().ending = true,
    }
    Ok(())
}

#[cfg(test)]
pub mod tests;
