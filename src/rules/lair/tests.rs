//! The rules of lairs, played in a small one by typed commands.

use proptest::prelude::*;

use super::{Scene, completions, options};
use crate::codex::lair::Verb;
use crate::codex::{Codex, Id, Layer, Source, Standard};
use crate::dice::Stream;
use crate::rules::{self, Context, Event, Halt, Opt, Player, Prompt, Reply};
use crate::state::{Act, DiceMode, Phase, Settings, State, Visit};

use super::Happening;

const CAVE: &str = r#"
[lair.cave]
name = "Cave"
start = "mouth"
leave_pack = true
bag = { hide = 2 }
goods.pelt = { name = "Pelt", category = "hide", price = "3 SC", reputation = 2 }
ending.rich = { name = "Rich", if = "has gem", victory = true, do = "get 1 GC" }
ending.poor = { name = "Poor" }

[lair.cave.place]
mouth = { name = "Mouth", exits = { north = "tunnel", south = "town", east = { to = "camp", turns = 3, ambush = { percent = 10, pool = "rats" } } } }
camp = { name = "Camp", hunt = "rats", exits = { west = "mouth" }, actions = [{ label = "Raid the larder", do = "gain 5 XP" }] }
tunnel = { name = "Tunnel", dark = true, exits = { south = "mouth", north = "grotto" } }
grotto = { name = "Grotto", dark = true, exits = { south = "tunnel", north = "vault" } }
vault = { name = "Vault", dark = true, exits = { south = "grotto" } }

[lair.cave.thing]
lamp = { name = "lamp", in = "mouth", light = true, switch = true }
red = { name = "red key", in = "mouth" }
blue = { name = "blue key", in = "mouth" }
box = { name = "box", in = "mouth", fixed = true, container = true, opens_if = "unlocked" }
bell = { name = "bell", in = "box", on.push = "end the lair" }
gem = { name = "gem", in = "grotto" }
owl = { name = "owl", in = "mouth", person = true, clock = { every = 50, beats = [{ to = "camp" }, { to = "mouth" }] } }
trader = { name = "trader", in = "camp", person = true, trade.stock = [{ item = "bandage", price = "1 SC", reputation = 4 }] }

[lair.cave.combination.unlock]
of = ["red", "box"]
if = "lamp is on"
not_yet = "Too dim."
do = "set unlocked; gain 7 XP"

[table.rats]
dice = "D6"
rows.1-6 = "fight rat"

[creature.rat]
name = "Rat"
hp = 1
xp = 1
treasure = "[bag pelt]"
"#;

pub fn load(pack: &str) -> Result<Codex, crate::codex::Faults> {
    let [core, _] = Layer::core_and_content(Source::bundled());
    let pack = Layer { standard: Standard::Pack, sources: vec![Source::new("lair.toml", pack.to_owned())] };
    Codex::load(&[core, pack]).map(|(codex, _)| codex)
}

/// Types lines, and rolls the faces that it has been given or else fours.
#[derive(Default)]
struct Typist {
    lines: Vec<String>,
    faces: Vec<u8>,
    heard: Vec<Event>,
}

impl Player for Typist {
    fn reply(&mut self, _: &Codex, _: &State, prompt: Prompt<'_>) -> Option<Reply> {
        match prompt {
            Prompt::Roll { dice, .. } => {
                Some(Reply::Faces((0..dice.count).map(|_| self.faces.pop().unwrap_or(4)).collect()))
            }
            Prompt::Choice { question, .. } if question.takes_commands() => self.lines.pop().map(Reply::Text),
            Prompt::Choice { .. } => Some(Reply::Pick(0)),
            Prompt::Form(_) => Some(Reply::Text(String::new())),
        }
    }

    fn hear(&mut self, _: &Codex, _: &State, _: u8, event: Event) {
        self.heard.push(event);
    }
}

struct Trip {
    codex: Codex,
    state: State,
    typist: Typist,
}

impl Trip {
    fn to(pack: &str) -> Self {
        let state = State::new("Wren", Settings { dice: DiceMode::Own, ..Settings::default() });
        let mut trip = Self { codex: load(pack).unwrap(), state, typist: Typist::default() };
        trip.act().unwrap();
        trip.state.run.town = Some(Visit { bartered: true, ..Visit::default() });
        trip.set_out();
        trip
    }

    fn set_out(&mut self) {
        self.state.set_out_for(Id::of("cave"));
        self.act().unwrap();
    }

    fn act(&mut self) -> Result<(), Halt> {
        rules::act(&mut Context::new(&self.codex, &mut self.state, &mut Stream::new(0, 0), &mut self.typist))
    }

    /// Types commands, divided by commas, and returns what the last one led to.
    #[track_caller]
    fn enter(&mut self, commands: &str) -> &[Event] {
        self.typist.lines = commands.rsplit(", ").map(str::to_owned).collect();
        while !self.typist.lines.is_empty() {
            self.typist.heard.clear();
            self.act().unwrap();
        }
        &self.typist.heard
    }

    #[track_caller]
    fn expect(&mut self, commands: &str, happening: Happening) {
        let heard = self.enter(commands);
        assert!(heard.contains(&Event::Lair(happening)), "`{commands}` led to {heard:?}");
    }

    fn rehearse(&mut self, act: &Act) {
        let mut stream = Stream::new(0, 0);
        rules::rehearse(&mut Context::new(&self.codex, &mut self.state, &mut stream, &mut self.typist), Some(act))
            .unwrap();
    }

    fn scene(&self) -> Scene<'_, '_> {
        Scene::of(&self.codex, &self.state).unwrap()
    }

    /// Every whole act that can be come to by picking from lists.
    fn listed(&self) -> Vec<Act> {
        let scene = self.scene();
        let mut open: Vec<_> = options::options(&scene)
            .into_iter()
            .filter_map(|it| if let Opt::Act(act) = it { Some(*act) } else { None })
            .collect();
        let mut whole = Vec::new();
        while let Some(act) = open.pop() {
            let further = completions(&scene, &act);
            whole.extend(further.is_empty().then_some(act));
            open.extend(further);
        }
        whole
    }
}

fn id(name: &str) -> Id {
    Id::of(name)
}

#[test]
fn a_command_reads_the_same_however_it_is_put() {
    let trip = Trip::to(CAVE);
    let forms = [
        (Act::To(Verb::Take, id("lamp")), "take lamp; GET THE LAMP.; pick up lamp; pick the lamp up"),
        (Act::To(Verb::Light, id("lamp")), "light lamp; turn on lamp; switch lamp on"),
        (Act::To(Verb::Examine, id("red")), "x red key; look at red; look red key; red key"),
        (Act::To(Verb::Talk, id("owl")), "talk to owl; talk owl; speak with the owl"),
        (
            Act::With(id("red"), id("box")),
            "use red key on box; use red box; put red key in box; unlock box with red key",
        ),
        (Act::Ask(id("owl"), id("mice")), "ask owl about mice; ask owl mice"),
        (Act::Go(crate::codex::lair::Heading::North), "n; north; go north; go to the north; go to tunnel"),
        (Act::Just(Verb::Wait), "wait; z"),
    ];
    for (act, lines) in forms {
        for line in lines.split("; ") {
            assert_eq!(super::parse::read(&trip.scene(), line, &[]), Ok(vec![act.clone()]), "{line}");
        }
    }
}

#[test]
fn an_ambiguous_or_half_given_command_asks_which() {
    let mut trip = Trip::to(CAVE);
    trip.expect("take key, blue", Happening::Did(Verb::Take, id("blue")));
    trip.expect("take key", Happening::Did(Verb::Take, id("red")));
    trip.expect("use, blue key, box", Happening::Shut(id("box")));
    trip.expect("take all", Happening::Did(Verb::Take, id("lamp")));
    trip.expect("drop key, wait", Happening::Idle(Verb::Wait));
}

#[test]
fn what_cannot_be_read_is_refused() {
    let mut trip = Trip::to(CAVE);
    for line in ["", "xyzzy", "take gem", "take bell", "use lamp on lamp", "go to vault", "again"] {
        trip.typist.lines = vec![line.into()];
        assert!(matches!(trip.act(), Err(Halt::Refused(_))), "{line}");
    }
}

#[test]
fn a_combination_waits_for_its_condition_and_pays_once() {
    let mut trip = Trip::to(CAVE);
    trip.expect("open box", Happening::Locked(id("box")));
    assert!(trip.enter("use red key on box").contains(&Event::Told("Too dim.".into())));
    assert!(trip.enter("light lamp, use box on red key").contains(&Event::Xp(7)));
    trip.expect("again", Happening::DoneBefore);
    trip.expect("open box, take bell", Happening::Did(Verb::Take, id("bell")));
    assert_eq!(trip.state.adventurer().xp, 7);
}

#[test]
fn nothing_is_seen_or_taken_in_the_dark() {
    let mut trip = Trip::to(CAVE);
    trip.expect("take lamp, n", Happening::TooDarkToEnter(crate::codex::lair::Heading::North));
    trip.enter("light lamp, n, n, douse lamp");
    for line in ["take gem", "examine gem", "take unicorn", "examine lamp"] {
        trip.expect(line, Happening::TooDark);
    }
    assert!(trip.listed().iter().all(|act| act.props().all(|prop| **prop == *"lamp")));
    trip.expect("n", Happening::TooDarkToEnter(crate::codex::lair::Heading::North));
    trip.expect("light lamp, take gem", Happening::Did(Verb::Take, id("gem")));
}

#[test]
fn the_way_back_and_a_dropped_light_are_found_in_the_dark() {
    let mut trip = Trip::to(CAVE);
    trip.enter("take lamp, light lamp, n, n, n, drop lamp, douse lamp, go to mouth");
    assert_eq!(*trip.scene().at, id("mouth"));
    trip.expect("n, n, n, take lamp", Happening::Did(Verb::Take, id("lamp")));
}

#[test]
fn a_road_takes_time_and_is_ambushed_one_time_in_ten() {
    let (mut ambushes, mut trip) = (0, Trip::to(CAVE));
    let start = trip.state.clone();
    for roll in 0..30 {
        (trip.state, trip.typist.faces) = (start.clone(), vec![roll % 6 + 1, roll / 6 + 1]);
        trip.enter("e");
        assert_eq!(trip.scene().progress.turn, 3);
        ambushes += usize::from(trip.state.run.fight.as_ref().is_some_and(|fight| fight.foes_first));
    }
    assert_eq!(ambushes, 3);
}

#[test]
fn go_to_stops_when_something_happens() {
    let mut trip = Trip::to(CAVE);
    trip.enter("take lamp, light lamp, n, go to mouth, e, go to tunnel");
    assert_eq!(*trip.scene().at, id("tunnel"));
    trip.state.campaign.lairs.get_mut(&id("cave")).unwrap().turn = 99;
    trip.state.campaign.lairs.get_mut(&id("cave")).unwrap().moved.insert(id("owl"), super::Whereabouts::In(id("camp")));
    trip.expect("go to camp", Happening::Came(id("owl")));
    assert_eq!(*trip.scene().at, id("mouth"));
}

#[test]
fn kills_fill_the_bag_and_only_the_merchant_pays() {
    let mut trip = Trip::to(CAVE);
    trip.expect("e, buy bandage", Happening::Beyond(id("bandage")));
    (0..3).for_each(|_| trip.rehearse(&Act::Just(Verb::Hunt)));
    assert!(trip.typist.heard.contains(&Event::Lair(Happening::BagFull(id("pelt")))));
    assert_eq!((trip.state.run.pack.wealth().0, trip.scene().progress.reputation), (0, 0));
    trip.expect("sell", Happening::Reputation(4));
    trip.enter("buy bandage");
    assert_eq!((trip.state.run.pack.wealth().0, trip.state.run.pack.things.len()), (50, 1));
}

#[test]
fn a_trader_keeps_the_same_list_and_the_shop_outlasts_a_refusal() {
    let mut trip = Trip::to(CAVE);
    trip.enter("e");
    let top = [Verb::Buy, Verb::Sell, Verb::Hunt].map(|verb| Opt::from(Act::Just(verb)));
    assert!(options::options(&trip.scene()).starts_with(&top));
    trip.rehearse(&Act::Just(Verb::Hunt));
    assert!(options::options(&trip.scene()).starts_with(&top));
    let heard = trip.enter("buy, bandage, bandage, wait");
    assert_eq!(heard.iter().filter(|it| **it == Event::Lair(Happening::Beyond(id("bandage")))).count(), 2);
}

#[test]
fn a_potion_is_drunk_from_the_pack_and_the_rest_is_pointed_to() {
    let mut trip = Trip::to(&CAVE.replace("leave_pack = true", ""));
    for line in ["examine potion", "give potion to owl", "drink lantern", "drink potion"] {
        trip.typist.lines = vec![line.into()];
        assert!(matches!(trip.act(), Err(Halt::Refused(why)) if why.0.contains("in your pack")), "{line}");
    }
    trip.state.run.hp = 1;
    trip.enter("drink the potion");
    assert!(trip.state.run.hp > 1);
}

#[test]
fn a_victory_waits_to_be_claimed() {
    let mut trip = Trip::to(CAVE);
    trip.enter("take lamp, light lamp, n, n");
    assert!(!trip.scene().is_won());
    trip.enter("take gem");
    assert!(trip.scene().is_won());
}

#[test]
fn the_pack_and_the_visit_wait_and_rewards_come_once_a_campaign() {
    let mut trip = Trip::to(CAVE);
    let (visit, waiting) = (trip.state.run.town.clone(), trip.scene().outing.left_at_gate.clone());
    assert!(!waiting.is_empty() && trip.state.run.pack.things.is_empty() && !trip.scene().carries_light());
    trip.expect("e, raid larder, leave", Happening::Ended(id("poor")));
    assert_eq!(
        (trip.state.phase(), &trip.state.run.town, &trip.state.run.pack.things),
        (Phase::Town, &visit, &waiting)
    );
    trip.set_out();
    trip.enter("e");
    assert!(trip.scene().actions().is_empty());
    trip.expect("w, take lamp, light lamp, n, n, take gem, leave", Happening::Ended(id("rich")));
    assert!(super::open_lairs(&trip.codex, &trip.state).is_empty());
}

#[test]
fn no_ending_fires_while_the_tutorial_runs() {
    let mut trip = Trip::to(&CAVE.replace("leave_pack = true", r#"tutorial = [{ verb = "smell", text = "Smell." }]"#));
    trip.expect("s", Happening::TutorialHolds);
    trip.enter("light lamp, use red key on box, open box, push bell");
    assert_eq!(trip.state.phase(), Phase::Lair);
    trip.expect("smell", Happening::Ended(id("poor")));
}

#[test]
fn a_save_outlives_its_lair() {
    let mut trip = Trip::to(CAVE);
    trip.codex = load("").unwrap();
    trip.act().unwrap();
    assert_eq!(trip.state.phase(), Phase::Town);
    assert!(!trip.state.run.pack.things.is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    /// Wherever the lamp is left and however it is switched, the player can get to it, and then out.
    #[test]
    fn the_light_never_strands_the_player(picks in proptest::collection::vec(0..6_usize, 0..40)) {
        let mut trip = Trip::to(CAVE);
        trip.enter("take lamp, light lamp, n, n");
        for pick in picks {
            let line = ["n", "s", "drop lamp", "take lamp", "light lamp", "douse lamp"][pick];
            trip.typist.lines = vec![line.into()];
            if line != "s" || *trip.scene().at != id("mouth") {
                trip.act().ok();
            }
        }
        if let super::Spot::In(site) = trip.scene().spot(&id("lamp")) {
            trip.enter(&format!("go to {site}, take lamp"));
        }
        prop_assert!(trip.scene().carries(&id("lamp")));
        trip.enter("douse lamp, leave");
        prop_assert_eq!(trip.state.phase(), Phase::Town);
    }

    /// Typing is never needed: whatever a command changes, something picked from the lists changes too.
    #[test]
    fn whatever_can_be_typed_can_be_picked(lines in proptest::collection::vec((0..10_usize, 0..5_usize, 0..7_usize), 30)) {
        const VERBS: [&str; 10] = ["take", "drop", "open", "close", "light", "douse", "use", "put", "push", "unlock"];
        const NOUNS: [&str; 7] = ["lamp", "red key", "box", "bell", "owl", "", ""];
        let mut trip = Trip::to(CAVE);
        trip.enter("light lamp, use red key on box");
        let world = |trip: &Trip| trip.state.campaign.lairs.values().map(|it| (it.moved.clone(), it.on.clone(), it.open.clone(), it.done.clone())).collect::<Vec<_>>();
        for (verb, first, second) in lines {
            let (before, was, listed) = (trip.state.clone(), world(&trip), trip.listed());
            trip.typist.lines = vec![format!("{} {} {}", VERBS[verb], NOUNS[first], NOUNS[second])];
            if trip.act().is_err() || trip.state.phase() != Phase::Lair || world(&trip) == was {
                trip.state = before;
                continue;
            }
            let typed = world(&trip);
            let does_the_same = |act: &Act| {
                trip.state = before.clone();
                trip.rehearse(act);
                world(&trip) == typed
            };
            prop_assert!(listed.iter().any(does_the_same), "{} {} {}", VERBS[verb], NOUNS[first], NOUNS[second]);
        }
    }
}

const CELLAR: &str = r#"
[lair.cave]
name = "Cellar"
start = "top"
leave_pack = true
hints = [{ if = "not has cask-key", steps = ["Look about.", "Open the chest."] }]
ending.out = { name = "Out", victory = true }

[lair.cave.place.top]
name = "Stair Head"
text = "Slick steps go down past some dusty bottles."
scenery."steps, stairs" = "Worn hollow."
exits = { north = { to = "middle", also = "down" }, south = "town" }

[lair.cave.place]
middle = { name = "Landing", exits = { south = "top", north = "bottom" } }
bottom = { name = "Wine Vault", exits = { south = "middle" } }

[lair.cave.thing]
lamp = { name = "lamp", in = "top", light = true, switch = true, burns = 4, fuel = "oil", parts.wick = "Trimmed." }
oil = { name = "oil", in = "top" }
bottles = { name = "bottles", in = "top", scenery = true, text = "Empty." }
vine = { name = "vine", in = "top", scenery = true, on.climb = "It gives." }
chest = { name = "chest", in = "top", fixed = true, container = true }
cask-key = { name = "key", in = "chest" }
rat = { name = "rat", in = "bottom", person = true, clock = { if = "has oil", every = 1, beats = [{ to = "middle" }] } }
"#;

#[test]
fn the_words_of_the_prose_are_understood() {
    let mut trip = Trip::to(CELLAR);
    let told = [
        ("x steps", "Worn hollow."),
        ("look at the slick stair", "Worn hollow."),
        ("x wick", "Trimmed."),
        ("x dusty bottles", "Empty."),
        ("x bottle", "Empty."),
        ("climb up vine", "It gives."),
    ];
    for (command, answer) in told {
        assert!(trip.enter(command).contains(&Event::Told(answer.into())), "{command}");
    }
    trip.expect("take steps", Happening::OnlyScenery(Verb::Take, Id::of("steps")));
    trip.expect("hang lamp on steps", Happening::OnlyScenery(Verb::Put, Id::of("steps")));
    trip.expect("light wick", Happening::Did(Verb::Light, Id::of("lamp")));
    trip.expect("x walls", Happening::OnlyScenery(Verb::Examine, Id::of("walls")));
    trip.expect("x landing", Happening::Lies(crate::codex::lair::Heading::North, Id::of("middle")));
    trip.expect("look in chest", Happening::Shut(Id::of("chest")));
    for down in ["d", "go down the steps", "climb stairs"] {
        trip.enter(down);
        assert_eq!(trip.state.run.outing.as_ref().unwrap().at, Some(Id::of("middle")), "{down}");
        trip.enter("s");
    }
}

#[test]
fn a_walk_that_is_broken_off_says_so() {
    let waylaid = CELLAR.replace("if = \"has oil\"", "if = \"has oil and at middle\"");
    Trip::to(&waylaid).expect("n, n, s, s, take oil, go to vault", Happening::Stopped(Id::of("bottom")));
}

#[test]
fn hints_go_a_step_further_each_time_and_take_no_turn() {
    let mut trip = Trip::to(CELLAR);
    for step in [0, 1, 1] {
        trip.expect("hint", Happening::Hint(Some((0, step))));
    }
    assert_eq!(trip.state.campaign.lairs[&Id::of("cave")].turn, 0);
    trip.expect("open chest, take key, hint", Happening::Hint(None));
}

#[test]
fn a_light_burns_down_only_while_it_is_on_and_fuel_fills_it() {
    let (mut trip, lamp) = (Trip::to(CELLAR), Id::of("lamp"));
    trip.expect("take lamp, z, z, z, z, light lamp", Happening::BurntDown(lamp, 3));
    trip.expect("z, z, z", Happening::BurntDown(lamp, 0));
    trip.expect("light lamp", Happening::BurntDown(lamp, 0));
    trip.expect("fill lamp with oil", Happening::Refilled(lamp, Id::of("oil")));
    trip.expect("light lamp", Happening::Did(Verb::Light, lamp));
}
