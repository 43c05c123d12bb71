//! Fires every script of the bundled codex, on every side of every branch, and every card's mishap and prime.

use super::bundled;
use super::random::{Wanderer, assert_fit_to_play};
use crate::codex::notation::Effect;
use crate::codex::{Codex, Row, Script, Step};
use crate::dice::Stream;
use crate::rules::adventurer::items;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{self, Context, Event, Flow, Opt, Outcome, Player, Prompt, Reason, Reply, fight};
use crate::state::{DiceMode, Phase, State};

/// A hardy adventurer in the entrance of level 5, who has no modules to start fights of their own.
fn at_the_entrance() -> State {
    let mut wanderer = Wanderer::new(1);
    let mut state = wanderer.adventurer(bundled(), 5, true);
    state.campaign.settings.modules.clear();
    state.campaign.adventurer.xp = 0;
    rules::act(&mut Context::new(bundled(), &mut state, &mut Stream::new(1, 0), &mut wanderer)).unwrap();
    state
}

fn run(cx: &mut Context<'_>, effects: &str) -> Flow {
    script::run(cx, &effects.parse().unwrap(), &Scope::default())
}

/// Does something, perhaps in a fight, wins whatever fights follow, and checks what is left.
fn fire(start: &State, what: &str, foe: Option<&str>, deed: impl Fn(&mut Context<'_>) -> Flow) {
    let (mut state, mut stream, mut wanderer) = (start.clone(), Stream::new(2, 0), Wanderer::new(2));
    let play = std::panic::AssertUnwindSafe(|| {
        let cx = &mut Context::new(bundled(), &mut state, &mut stream, &mut wanderer);
        if let Some(foe) = foe {
            run(cx, &format!("fight {foe}")).unwrap();
        }
        rules::finished(deed(cx).and_then(|()| rules::settle(cx))).unwrap();
        while cx.state.phase() == Phase::Fighting {
            rules::finished(run(cx, "foe dies").and_then(|()| rules::settle(cx))).unwrap();
        }
        assert_fit_to_play(bundled(), cx.state);
    });
    std::panic::catch_unwind(play).unwrap_or_else(|_| panic!("in {what}"));
}

/// Fires a script, and then each side of its branches, whatever their conditions. Returns how many that was.
fn fire_every_side(start: &State, what: &str, foe: Option<&str>, whole: &Script) -> usize {
    let mut sides = vec![whole];
    whole.walk(&mut |step| {
        if let Step::Branch(branch) = step {
            sides.extend(branch.sides());
        }
    });
    sides.retain(|side| !side.is_empty());
    let any_foe = || bundled().creatures.values().find(|card| !card.boss).map(|card| &*card.id);
    for side in &sides {
        let foe = foe.or_else(|| any_foe().filter(|_| side.any_effect(Effect::needs_foe)));
        fire(start, &format!("{what}: {side}"), foe, |cx| script::run(cx, side, &Scope::default()));
    }
    sides.len()
}

fn scripts_of(row: &Row) -> impl Iterator<Item = &Script> {
    row.actions.iter().chain(&row.barrier).map(|action| &action.script).chain([&row.script])
}

#[test]
fn every_row_fires() {
    let (codex, start) = (bundled(), at_the_entrance());
    let tables = codex.tables.iter().map(|(id, table)| (id, &table.rows));
    let mut fired = 0;
    for (id, rows) in tables.chain(codex.sequences.iter().map(|(id, sequence)| (id, &sequence.rooms))) {
        fired += rows.iter().flat_map(scripts_of).map(|it| fire_every_side(&start, id, None, it)).sum::<usize>();
    }
    assert!(fired > codex.tables.values().map(|table| table.rows.len()).sum());
}

#[test]
fn every_action_item_god_quest_and_hook_fires() {
    let (codex, start) = (bundled(), at_the_entrance());
    let mut scripts: Vec<(&str, &Script)> = Vec::new();
    scripts.extend(codex.actions.values().chain(&codex.rules.boons).map(|action| (&*action.label, &action.script)));
    scripts.extend(codex.gods.values().map(|god| (&*god.name, &god.gift)));
    scripts.extend(codex.quests.values().flat_map(|it| it.stages.iter().map(|stage| (&*it.name, &stage.script))));
    scripts.extend(codex.modules.values().flat_map(|it| it.on.values().map(|hook| (&*it.name, hook))));
    for (id, level) in codex.levels.iter() {
        scripts.extend(level.bosses.iter().chain(level.on.values()).chain([&level.finale]).map(|it| (&**id, it)));
    }
    for (id, item) in codex.items.iter() {
        let rider = item.blocks.as_ref().map(|block| &block.rider);
        scripts.extend(item.on.values().chain(rider).chain([&item.script]).map(|it| (&**id, it)));
        if !item.script.is_empty() {
            fire(&start, id, codex.creatures.keys().next().map(|id| &**id), |cx| items::take_effect(cx, item, None));
        }
    }
    let fired: usize = scripts.into_iter().map(|(what, script)| fire_every_side(&start, what, None, script)).sum();
    assert!(fired > codex.actions.len());
}

/// Misses with every attack, and rolls the same double for the foes until one of them has made it.
struct Loaded {
    face: u8,
    made: bool,
    otherwise: Wanderer,
}

impl Player for Loaded {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        match prompt {
            Prompt::Roll { reason: Reason::Attack(_), .. } => Some(Reply::Faces(vec![1, 1])),
            Prompt::Roll { reason: Reason::FoeAttack(0), .. } if !self.made => Some(Reply::Faces(vec![self.face; 2])),
            Prompt::Choice { options, .. } if options.contains(&Opt::Attack(0)) => {
                options.iter().position(|option| *option == Opt::Attack(0)).map(Reply::Pick)
            }
            _ => self.otherwise.reply(codex, state, prompt),
        }
    }

    fn hear(&mut self, codex: &Codex, state: &State, depth: u8, event: Event) {
        self.made |= matches!(event, Event::Rolled(_, Outcome::Mishap | Outcome::Prime(None)));
        self.otherwise.hear(codex, state, depth, event);
    }
}

#[test]
fn every_card_makes_its_mishap_and_its_prime_and_fires_its_scripts() {
    let (codex, mut start) = (bundled(), at_the_entrance());
    for (id, card) in codex.creatures.iter() {
        let specials = [&card.prime, &card.mishap, &card.treasure].into_iter().flatten().map(|special| &special.0);
        let riders = card.manoeuvres.iter().map(|it| &it.rider).chain(card.interrupts.iter().map(|it| &it.rider));
        let fired = specials.chain(riders).chain(card.on.values()).map(|it| fire_every_side(&start, id, Some(id), it));
        assert!(fired.sum::<usize>() >= 2, "{id}");
    }
    start.campaign.settings.dice = DiceMode::Own;
    for (id, face) in codex.creatures.keys().flat_map(|id| [(id, 1), (id, 6)]) {
        let (mut state, mut stream) = (start.clone(), Stream::new(3, 0));
        let mut player = Loaded { face, made: false, otherwise: Wanderer::new(3) };
        run(&mut Context::new(codex, &mut state, &mut stream, &mut player), &format!("fight {id}")).unwrap();
        // Its opening hook could end the fight before it has swung.
        state.run.fight.as_mut().unwrap().foes[0].announced = true;
        for _ in 0..3 {
            if !player.made {
                fight::turn(&mut Context::new(codex, &mut state, &mut stream, &mut player)).unwrap();
            }
        }
        assert!(player.made, "`{id}` never makes its {face}-{face}");
    }
}

#[test]
fn every_bundled_action_has_an_id_that_outlasts_its_label() {
    fn count(value: &toml::Value) -> usize {
        assert!(value.get("label").is_none() || value.get("id").is_some(), "{value}");
        let within =
            value.as_table().into_iter().flat_map(|it| it.values()).chain(value.as_array().into_iter().flatten());
        usize::from(value.get("label").is_some()) + within.map(count).sum::<usize>()
    }
    let files = crate::codex::Source::bundled();
    assert!(files.iter().map(|file| count(&file.parse().unwrap())).sum::<usize>() > 100);
}

#[test]
fn an_option_keeps_its_id_when_it_is_called_something_else() {
    let pack = "action.dig = { id = 'dig', label = 'Turn over the earth', do = 'get rope' }";
    super::play_with(pack, "do-dig | ? has rope | :learn 5-5 Hobnail {id cobbler} D6 | ? knows = Lunge Cut Hobnail")
        .play(":fight post | attack-post 55 | ? offers strike-cobbler");
}
