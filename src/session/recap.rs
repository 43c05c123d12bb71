//! What a player who has been away needs, to pick up the thread.

use crate::game::Incident::Event;
use crate::game::{EventName as E, Game, Kind, Record, Time, time};
use crate::rules::lair::Scene;
use crate::state::Phase;
use crate::text::sheet::{self, SheetLine};
use crate::text::{self, joined};

const MOST_NOTES: usize = 3;
const MOST_DEEDS: usize = 3;

/// None unless there has been a long gap in a campaign that is under way.
pub fn after_a_gap(game: &Game, recent: &[Record], last: Time, now: Time) -> Option<Vec<SheetLine>> {
    let (codex, state) = (game.codex(), game.state());
    if !time::is_a_long_gap(last, now) || !state.adventurer().is_made() || state.campaign.ending.is_some() {
        return None;
    }
    let place = match (Scene::of(codex, state), state.room()) {
        (Some(scene), _) => joined([&*text::lair::title(&scene), &scene.site.name], " · "),
        (None, Some(room)) => joined([&*text::level_title(codex, &state.run.level), text::room_name(room)], " · "),
        (None, None) if state.phase() == Phase::Town => text::capitalised(&sheet::fate(state)),
        (None, None) => format!("At the top of level {}", state.depth()),
    };
    let foes = state.foes().iter().filter(|foe| foe.is_standing()).map(|foe| format!("{} ({} HP)", foe.name, foe.hp));
    let is_a_deed = |record: &&Record| {
        matches!(record.event, Some(Event(E::Slain | E::Got | E::LevelUp | E::StairsFound | E::QuestDone | E::Fled)))
    };
    let choice = recent.iter().rfind(|record| record.kind == Kind::Choice && !record.is_obvious());
    let quests = state
        .campaign
        .quests
        .iter()
        .filter_map(|it| Some(format!("{}: {}", it.quest.name, sheet::objective(state, it)?)));
    let notes = recent.iter().filter(|record| record.kind == Kind::Note).map(Record::prose);
    // Those that were written lately come last.
    let (lately, mut notes): (Vec<_>, Vec<_>) = (notes.collect(), state.notes().map(|it| it.words).collect());
    notes.sort_by_key(|words| lately.iter().rposition(|it| *it == &**words));
    Some(sheet::kept([
        ("Last played", time::as_seen_from(now, last)),
        ("Where", format!("{place}, with {} of {} HP", state.run.hp, state.adventurer().baseline_hp)),
        ("Fighting", joined(foes, ", ")),
        ("Lately", joined(latest(recent.iter().filter(is_a_deed).map(|it| &it.text).collect(), MOST_DEEDS), " ")),
        ("Last choice", choice.map(|record| record.text.clone()).unwrap_or_default()),
        ("Notes", joined(latest(notes, MOST_NOTES).iter().map(|it| text::opening(it)), "\n")),
        // The longest, so on a small screen it is these that must be scrolled to.
        ("Quests", joined(quests, "\n")),
    ]))
}

fn latest<T>(mut all: Vec<T>, most: usize) -> Vec<T> {
    all.split_off(all.len().saturating_sub(most))
}
