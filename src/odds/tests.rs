use super::*;
use crate::codex::Source;
use crate::dice::{Pair, Stream};
use crate::rules::fight::strike;
use crate::rules::{Aim, Context, Player, Prompt, Reply, Sheet};
use crate::state::Settings;

static GO: AtomicBool = AtomicBool::new(false);
static CODEX: std::sync::LazyLock<Codex> = std::sync::LazyLock::new(Codex::core);

const WREN: &str = r#"
    hp = 6
    manoeuvres = ["2-3 Lunge D6-1", "5-2 Cut D3+1"]
    armour = ["Jerkin on primary 4 -1"]"#;

fn effort() -> Effort<'static> {
    Effort { play_outs: 1_000, ..Effort::thorough(&GO) }
}

fn adventurer(sheet: &str) -> State {
    let mut state = State::new("Wren", Settings::default());
    Source::new("sheet", sheet.to_owned()).parse::<Sheet>().unwrap().apply(&CODEX, &mut state).unwrap();
    state
}

/// An even match for Wren, with some keys changed.
fn card(changes: &str) -> Arc<Creature> {
    let usual = r#"
        name = "Keeper"
        hp = 9
        xp = 0
        shift = 2
        manoeuvres = ["4-3 Cudgel D6-1"]
        prime = "nothing"
        mishap = "nothing""#;
    let mut keys: toml::Table = usual.parse().unwrap();
    keys.extend(changes.parse::<toml::Table>().unwrap());
    Arc::new(keys.try_into().unwrap())
}

fn fight(sheet: &str, cards: &[&str]) -> State {
    let mut state = adventurer(sheet);
    let foes = cards.iter().map(|changes| Foe { announced: true, ..Foe::new(card(changes)) }).collect();
    state.run.fight = Some(Fight { round: 1, foes, ..Fight::default() });
    state
}

fn give(state: &mut State, item: &str) -> Opt {
    state.run.pack.things.push(crate::state::Thing::new(Arc::new(toml::from_str(item).unwrap()), 1));
    Opt::Use(state.run.pack.things.len() - 1)
}

fn taking(state: &State, option: Opt) -> Result<Chance, NoOdds> {
    after(&CODEX, state, &Question::Fight, &option, effort())
}

#[track_caller]
fn exact(chance: Result<Chance, NoOdds>) -> f64 {
    let chance = chance.unwrap();
    assert_eq!(chance.estimate, None);
    chance.win
}

#[track_caller]
fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted}");
}

/// With Shift to reach every pair and blows that always kill, only the 1-1s and the foe's 6-6 leave anything to chance.
const SUDDEN: &str = "hp = 1\nshift = 10\nmanoeuvres = ['3-3 Cut 99']";
const DEADLY: &str = "shift = 10\nmanoeuvres = ['3-3 Bite 99']";

#[test]
fn sudden_death_matches_its_geometric_series() {
    let (hit, spared) = (35.0 / 36.0, 2.0 / 36.0);
    let win = hit / (1.0 - (1.0 - hit) * spared);
    assert_close(exact(duel(&CODEX, &adventurer(SUDDEN), card(DEADLY), effort())), win);

    let mut ambushed = fight(SUDDEN, &[DEADLY]);
    ambushed.run.fight.as_mut().unwrap().foes_first = true;
    assert_close(exact(taking(&ambushed, Opt::Continue)), spared * win);
}

/// The solver and the play-outs share nothing but the engine, so each checks the other.
#[test]
fn solved_effects_agree_with_play_outs() {
    let cards = [
        "manoeuvres = ['4-3 Cudgel D6-1 [-2 shift for 1 attack; drain 1 HP]']",
        "interrupts = ['Spines on primary 2, 5 -1 (movement) [lose 1 HP]']\nmishap = 'foe flees'",
        "enrage = { percent = 60, multiplier = 3.0 }",
        "bleed = { damage = 2, rounds = 2 }\nguard = { every = 3, reduction = 3, duration = 2 }",
        "on = { round = [{ if = 'round >= 3', then = 'foe heals 2 HP; heal 1 HP' }] }",
        "on = { fight = 'foe loses 2 attacks', hit = [{ test = '3 in 6', then = 'lose 2 HP' }] }",
        "on = { hit = 'set cross', round = [{ if = 'cross', then = 'lose 2 HP; unset cross' }] }",
    ];
    let sheet = "hp = 6\nshift = 3\nmanoeuvres = ['2-3 Lunge D6']";
    for changes in cards {
        let solved = exact(duel(&CODEX, &adventurer(sheet), card(changes), effort()));
        let played = duel(&CODEX, &adventurer(sheet), card(changes), Effort { probes: 0, ..effort() }).unwrap();
        assert!(played.estimate.is_some());
        assert!((solved - played.win).abs() < 1.6 * played.margin(), "{changes}: {solved} and {}", played.win);
    }
}

#[test]
fn what_cannot_be_solved_is_estimated_with_its_reason() {
    let because = |cards: &[&str]| taking(&fight(WREN, cards), Opt::Attack(0)).unwrap().estimate.map(|it| it.because);
    assert_eq!(because(&["", ""]), Some(Obstacle::SeveralFoes));
    assert_eq!(because(&["prime = 'It does something dreadful.'"]), Some(Obstacle::LeftToPlayer));
    assert_eq!(because(&["prime = 'foe +1 damage for the fight'"]), Some(Obstacle::TooLarge));
    for effect in [
        "prime = 'foe gains 1 attack'",
        "prime = '[break armour]'",
        "mishap = 'foe loses 3 HP; lose 3 HP'",
        "on = { kill = 'lose 3 HP' }",
        "on = { round = [{ if = 'foe-hp < 4', then = 'foe flees' }] }",
    ] {
        assert_eq!(because(&[effect]), Some(Obstacle::Effect), "{effect}");
    }
}

#[test]
fn an_attack_is_worth_the_best_strike_of_each_roll() {
    // No roll but 1-1 misses, and that leaves the foe to go next.
    let sheet = "hp = 6\nshift = 10\nmanoeuvres = ['2-3 Lunge D6-1', '5-2 Cut 2']";
    let state = fight(sheet, &["hp = 30"]);
    let mut striking = state.clone();
    striking.run.fight.as_mut().unwrap().adventurer_has_acted = true;
    let best = |roll| {
        let question = Question::Strike { foe: 0, roll, shift: 10 };
        let strikes = strike::strikes(&state.adventurer().manoeuvres, roll, 10);
        strikes.map(|it| exact(after(&CODEX, &striking, &question, &Opt::Strike(it), effort()))).reduce(f64::max)
    };
    let missed = exact(weigh(&CODEX, &arena(&striking), &Opening::Nothing, effort()));
    let special = [Pair::new(2, 3), Pair::new(5, 2), Pair::PRIME].map(|roll| best(roll).unwrap());
    let sum = missed + special.iter().sum::<f64>() + 32.0 * best(Pair::new(4, 4)).unwrap();
    assert_close(exact(taking(&state, Opt::Attack(0))), sum / 36.0);
}

#[test]
fn a_potion_heals_to_the_baseline_and_costs_the_attack() {
    let mut state = fight(WREN, &[""]);
    let drink = give(&mut state, "name = 'Tonic'\nkind = 'potion'\nuse = 'heal 10 HP'");
    let mut healed = arena(&state);
    healed.run.hp = healed.adventurer().baseline_hp;
    healed.run.fight.as_mut().unwrap().adventurer_has_acted = true;
    assert_close(exact(taking(&state, drink)), exact(weigh(&CODEX, &healed, &Opening::Nothing, effort())));
}

#[test]
fn a_bomb_is_free_and_may_end_the_fight() {
    let mut state = fight(WREN, &["hp = 2"]);
    let throw = give(&mut state, "name = 'Squib'\nkind = 'bomb'\nuse = 'foe loses D3 HP'");
    let on_one_hp = exact(taking(&fight(WREN, &["hp = 1"]), Opt::Attack(0)));
    assert_close(exact(taking(&state, throw)), (2.0 + on_one_hp) / 3.0);
}

#[test]
fn a_bash_saves_the_adventurer_from_a_wound_up_blow() {
    let mut state = fight(WREN, &["telegraph = { every = 3, multiplier = 9.0 }"]);
    state.run.fight.as_mut().unwrap().foes[0].winding_up = true;
    assert!(exact(taking(&state, Opt::Bash(0))) > 2.0 * exact(taking(&state, Opt::Attack(0))));
}

#[test]
fn poison_ends_with_the_foe() {
    let poisons = "on = { fight = 'foe loses 99 HP each round for 1 round; lose 99 HP each round for 1 round' }";
    let harmless = card(&format!("{poisons}\nmanoeuvres = ['4-3 Nip 0']"));
    assert_close(exact(duel(&CODEX, &adventurer(WREN), harmless.clone(), effort())), 1.0);
    assert_close(duel(&CODEX, &adventurer(WREN), harmless, Effort { probes: 0, ..effort() }).unwrap().win, 1.0);
}

#[test]
fn some_things_have_no_figure() {
    assert_eq!(taking(&fight(WREN, &["manoeuvres = []"]), Opt::Attack(0)), Err(NoOdds::Unknown));
    assert_eq!(taking(&fight(WREN, &["hp = 1001"]), Opt::Attack(0)), Err(NoOdds::TooMuchHp(1001)));
    let stalemate = "manoeuvres = ['4-3 Nip 0']\non = { fight = 'foe +99 block for the fight', kill = 'die' }";
    assert_eq!(duel(&CODEX, &adventurer(WREN), card(stalemate), effort()), Err(NoOdds::Endless));

    let mut state = fight(WREN, &[""]);
    let drink = give(&mut state, "name = 'Who Knows'\nkind = 'potion'");
    assert_eq!(taking(&state, drink), Err(NoOdds::Unknown));
    let stopped = after(&CODEX, &state, &Question::Fight, &Opt::Attack(0), Effort::brisk(&AtomicBool::new(true)));
    assert_eq!(stopped, Err(NoOdds::Stopped));
}

#[test]
fn long_fights_get_fewer_play_outs_down_to_a_limit() {
    let state = fight(SUDDEN, &[DEADLY, DEADLY]);
    let within = |events| {
        after(&CODEX, &state, &Question::Fight, &Opt::Attack(0), Effort { events, play_outs: 9_000, ..effort() })
    };
    assert!((200..9_000).contains(&within(20_000).unwrap().estimate.unwrap().play_outs));
    assert_eq!(within(400), Err(NoOdds::TooLong(2)));
}

#[test]
fn only_a_certainty_is_shown_as_one() {
    let shown = |win, estimate| Chance { win, estimate }.to_string();
    assert_eq!([0.0, 0.001, 0.716, 0.999, 1.0].map(|win| shown(win, None)), ["0%", "<1%", "72%", ">99%", "100%"]);
    assert_eq!(shown(1.0, Some(Estimate { because: Obstacle::Effect, play_outs: 9 })), "~99%");
}

#[test]
fn a_manoeuvre_is_worth_its_hits_and_damage() {
    let state = adventurer("shift = 1\nmanoeuvres = ['3-3 Jab 2']");
    let learn = |replacing| {
        worth(&CODEX, &state, &Question::Learn { replacing }, &Opt::Learn(Box::new("3-4 Cut 4".parse().unwrap())))
    };
    // Four rolls are a pip away, and the exact strike and the prime add the Shift.
    let alone = Offence { hit: 6.0 / 36.0, damage: (4.0 * 4.0 + 2.0 * 5.0) / 36.0 };
    assert_eq!(learn(Some(0)), Some(Worth::Manoeuvre { alone, together: None }));
    let Some(Worth::Manoeuvre { together: Some(together), .. }) = learn(None) else { panic!("no figure") };
    assert_close(together.hit, 9.0 / 36.0);
    assert_close(together.damage, alone.damage + 3.0 * 2.0 / 36.0);
}

#[test]
fn armour_is_worth_the_blows_that_it_blocks() {
    let buy = |codex: &Codex, blocks: &str| {
        let piece = Opt::Item(Arc::new(crate::codex::Item::armour(blocks.parse().unwrap())));
        let Some(Worth::Armour { blocks, saves }) = worth(codex, &adventurer(WREN), &Question::Town, &piece) else {
            panic!("no figure")
        };
        (blocks, saves)
    };
    let (blocks, saves) = buy(&CODEX, "Cap on primary 2 -3");
    assert_close(blocks, 6.0 / 34.0);
    assert_close(saves, 3.0 * 6.0 / 34.0);

    let mut codex = Codex::core();
    let cards = [("here", "level = 1\nshift = 0\nmanoeuvres = ['4-3 Cudgel 5', '2-5 Kick 1']"), ("below", "level = 2")];
    for (id, changes) in cards {
        codex.creatures.insert(crate::codex::Id::of(id), Creature::clone(&card(changes)));
    }
    // The jerkin already takes 1 off the cudgel, and the kick has only 1 to take.
    assert_eq!(buy(&codex, "Helm on primary 4 -3").0, 0.5);
    assert_close(buy(&codex, "Helm on primary 4 -3").1, 1.0);
    assert_close(buy(&codex, "Cap on primary 2 -3").1, 0.5);
}

#[test]
fn a_boon_is_weighed_as_the_fight_would_stand_after_it() {
    let heals = |boon: &&Arc<crate::codex::Action>| boon.script.to_string().contains("[heal");
    let boon = CODEX.rules.boons.iter().find(heals).unwrap();
    let mut state = fight(WREN, &[""]);
    let blessed = after(&CODEX, &state, &Question::Boon("Nobody".into()), &Opt::Do(boon.clone()), effort());
    state.run.hp = state.adventurer().baseline_hp;
    assert_close(exact(blessed), exact(taking(&state, Opt::Attack(0))));
}

#[test]
fn fleeing_is_weighed_with_the_foes_free_attack() {
    let mut state = fight(SUDDEN, &[DEADLY]);
    let lair = crate::state::Room { sequence: Some(crate::codex::Id::of("den")), ..Default::default() };
    (state.run.level.depth, state.run.level.rooms, state.run.here) = (8, vec![lair; 3], 2);
    let codex = crate::rules::tests::load("").unwrap().0;
    let [flight, stand] =
        [Opt::Flee(1), Opt::Attack(0)].map(|it| after(&codex, &state, &Question::Fight, &it, effort()));
    // Only its 1-1 and its 6-6 spare the adventurer.
    assert_close(exact(flight), exact(stand) * 2.0 / 36.0);
}

/// Takes an option in the engine itself, and weighs each option of the question that follows.
fn following(state: &State, deed: Opt) -> Vec<Chance> {
    struct Asker(Option<Opt>, Vec<Chance>);
    impl Player for Asker {
        fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
            let Prompt::Choice { question, options } = prompt else { return None };
            if let Some(deed) = self.0.take() {
                return probe::ProbeAnswer::Pick(deed).reply(prompt);
            }
            self.1 = options.iter().map(|option| after(codex, state, question, option, effort()).unwrap()).collect();
            None
        }
    }
    let mut asker = Asker(Some(deed), Vec::new());
    crate::rules::act(&mut Context::new(&CODEX, &mut state.clone(), &mut Stream::new(0, 0), &mut asker)).unwrap_err();
    asker.1
}

/// A foe that is soon dead, and a slightly tougher one that hits much harder.
const UNEQUAL: [&str; 2] = ["hp = 3\nmanoeuvres = ['4-3 Nip 1']", "hp = 4\nshift = 4\nmanoeuvres = ['4-3 Maul 6']"];

#[test]
fn each_target_of_a_thing_has_its_own_chance() {
    for (kind, uses) in [("thrown", 1), ("bomb", 1), ("potion", 1), ("scroll", 1), ("magic", 1), ("magic", 3)] {
        let mut state = fight(&format!("discipline = 3\n{WREN}"), &UNEQUAL);
        let dart = format!("name = 'Dart'\nkind = '{kind}'\nuses = {uses}\ndamage = 4\nuse = 'foe loses 4 HP'");
        let usable = give(&mut state, &dart);
        let deed = if kind == "thrown" { Opt::Throw(state.run.pack.things.len() - 1) } else { usable };
        let [weak, strong] = following(&state, deed.clone())[..] else { panic!("no target for a {kind}") };
        assert_eq!(Ok(strong), taking(&state, deed), "a {kind} is worth what its best target is");
        assert!(strong.win > weak.win + 0.2, "{kind}: {weak} and {strong}");
    }
}

#[test]
fn banishing_a_foe_leaves_a_duel_with_the_other() {
    let state = fight(WREN, &UNEQUAL);
    for (banished, left) in [(0, 1), (1, 0)] {
        let found = after(&CODEX, &state, &Question::Target(Aim::Banishing), &Opt::Foe(banished), effort()).unwrap();
        let mut duel = fight(WREN, &[UNEQUAL[left]]);
        duel.run.fight.as_mut().unwrap().momentum = true;
        assert!((found.win - exact(taking(&duel, Opt::Attack(0)))).abs() < 2.0 * found.margin(), "{found}");
    }
}

#[test]
fn a_call_and_a_boon_are_worth_the_best_that_they_lead_to() {
    let mut state = fight(WREN, &UNEQUAL);
    let favour = crate::state::Favour { god: "Nobody".into(), points: 6 };
    state.campaign.favour.insert(crate::codex::Id::of("Nobody"), favour);
    let weigh = |question, option| after(&CODEX, &state, &question, &option, effort()).unwrap();
    let banishes = |boon: &&Arc<crate::codex::Action>| boon.script.to_string().contains("[banish");
    let boon =
        weigh(Question::Boon("Nobody".into()), Opt::Do(CODEX.rules.boons.iter().find(banishes).unwrap().clone()));
    assert_eq!(boon, weigh(Question::Target(Aim::Banishing), Opt::Foe(1)));
    let call = weigh(Question::Fight, Opt::Call("Nobody".into()));
    assert!(call.win > boon.win - 2.0 * boon.margin(), "{call} and {boon}");
}

#[test]
fn each_order_of_the_foes_has_a_chance() {
    // Of foes with the same HP, the play-outs take the first.
    let mut state = fight(SUDDEN, &[DEADLY, "manoeuvres = ['3-3 Tickle 0']"]);
    let [swapped, kept] = following(&state, Opt::Reorder)[..] else { panic!("two foes have two orders") };
    assert_eq!(Ok(kept), taking(&state, Opt::Attack(0)));
    state.run.fight.as_mut().unwrap().foes.reverse();
    assert_eq!(Ok(swapped), taking(&state, Opt::Attack(0)));
    assert!(kept.win > swapped.win + 0.5, "{kept} and {swapped}");
    assert_eq!(best(&State::default(), [(&Opt::Foe(1), kept), (&Opt::Back, kept)].into_iter()), Some(&Opt::Back));
}

#[test]
fn a_question_that_a_script_asks_in_a_fight_is_estimated() {
    let mut state = fight(WREN, &[""]);
    let options = "[{ label = 'Left', do = 'foe loses 8 HP' }, { label = 'Right', do = 'lose 6 HP' }]";
    let wand =
        give(&mut state, &format!("name = 'Wand'\nkind = 'bomb'\nuse = {{ ask = 'Which end?', options = {options} }}"));
    let [left, right] = following(&state, wand)[..] else { panic!("the wand has two ends") };
    state.run.fight.as_mut().unwrap().foes[0].hp = 1;
    assert!((left.win - exact(taking(&state, Opt::Attack(0)))).abs() < 2.0 * left.margin(), "{left}");
    assert!(left.estimate.is_some() && right.win == 0.0);
}

#[test]
fn healing_that_would_be_wasted_is_never_the_best() {
    let mut state = fight("level = 3\nmanoeuvres = ['2-3 Lunge D6']", &["hp = 30"]);
    let potion = give(&mut state, "name = 'Tonic'\nkind = 'potion'\nuse = 'heal 10 HP'");
    let fights_on = taking(&state, Opt::Attack(0)).unwrap();
    let chances = [(&Opt::Attack(0), Chance { win: 0.5, ..fights_on }), (&potion, Chance { win: 0.9, ..fights_on })];
    for (hp, wanted) in [(28, &Opt::Attack(0)), (18, &potion)] {
        state.run.hp = hp;
        assert_eq!(best(&state, chances.into_iter()), Some(wanted));
    }
}
