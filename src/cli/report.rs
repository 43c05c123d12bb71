//! The JSON that scripts read. It is spelt out here, apart from the saves, so that the two can change separately.

use serde_json::{Value, json};

use crate::game::{Asked, Game, WaitingPrompt};
use crate::rules::lair::{Scene, Spot};
use crate::state::{Level, State};
use crate::text;

pub fn prompt(waiting: &WaitingPrompt) -> Value {
    let mut prompt = match &waiting.asked {
        Asked::Choice { choices, .. } => {
            let options =
                choices.iter().map(|it| json!({ "id": it.id, "label": it.label.text, "detail": it.label.detail }));
            json!({ "kind": "choice", "options": options.collect::<Value>() })
        }
        Asked::Roll { dice, total_will_do, .. } => {
            json!({ "kind": "roll", "count": dice.count, "dice": dice.to_string(), "total_will_do": total_will_do })
        }
        Asked::Form(form) => {
            json!({ "kind": "text", "fields": text::fields(form).iter().map(|it| it.label).collect::<Value>() })
        }
        Asked::Over => json!({ "kind": "over" }),
    };
    (prompt["key"], prompt["text"]) = (waiting.key.as_str().into(), waiting.text.as_str().into());
    prompt
}

pub fn state(game: &Game) -> Value {
    let state = game.state();
    let foes = state.foes().iter().filter(|foe| foe.is_standing()).map(|foe| json!({ "name": foe.name, "hp": foe.hp }));
    json!({
        "adventurer": state.adventurer().is_made().then(|| adventurer(state)),
        "phase": state.phase(),
        "dungeon_level": state.depth().max(1),
        "history_length": game.saved().progress.records,
        "map": (!state.run.level.rooms.is_empty() && !state.run.level.undrawn).then(|| map(&state.run.level)),
        "lair": Scene::of(game.codex(), state).map(|scene| lair(&scene)),
        "rolled_lair": state.run.level.lair.zip(state.run.rolled.as_ref()).map(|(lair, visit)| json!({ "id": lair.id, "name": lair.name, "goal": visit.goal })),
        "foes": foes.collect::<Value>(),
        "ending": state.campaign.ending.as_ref().map(|_| text::sheet::fate(state)),
    })
}

fn lair(scene: &Scene<'_, '_>) -> Value {
    json!({
        "id": scene.outing.lair,
        "place": scene.at,
        "turn": scene.progress.turn,
        "light": scene.carries_light(),
        "carried": scene.held_in(Spot::Carried).iter().map(|(id, _)| id).collect::<Vec<_>>(),
        "bag": scene.progress.bag,
        "reputation": scene.progress.reputation,
        "objective": text::lair::objective(scene),
        "map": map(&text::lair::Floor::of(scene).level),
    })
}

fn adventurer(state: &State) -> Value {
    let (adventurer, pack) = (state.adventurer(), &state.run.pack);
    let things = pack
        .things
        .iter()
        .map(|it| json!({ "name": it.item.name, "kind": it.item.kind, "count": it.count, "worn": it.worn }));
    json!({
        "name": adventurer.name,
        "level": adventurer.level,
        "xp": adventurer.xp,
        "hp": state.run.hp,
        "baseline_hp": adventurer.baseline_hp,
        "shift": adventurer.shift,
        "discipline": adventurer.discipline,
        "precision": adventurer.precision,
        "weapon": adventurer.weapon,
        "manoeuvres": adventurer.manoeuvres.iter().map(|known| text::things::manoeuvre(known)).collect::<Value>(),
        "coins": { "gold": pack.coins.gold, "silver": pack.coins.silver, "copper": pack.coins.copper },
        "things": things.collect::<Value>(),
    })
}

fn map(level: &Level) -> Value {
    let rooms = level.rooms.iter().map(|room| {
        let rect = room.rect;
        json!({ "x": rect.x, "y": rect.y, "width": rect.width, "height": rect.height, "kind": room.kind, "name": text::room_name(room) })
    });
    json!({ "width": level.side, "height": level.side, "mapped": level.mapped(), "rooms": rooms.collect::<Value>() })
}
