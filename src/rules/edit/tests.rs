use super::make;
use crate::codex::Codex;
use crate::dice::Stream;
use crate::rules::{self, Context, Event, Player, Prompt, Reply};
use crate::state::{Settings, State};

/// Takes the first option, and skips every form.
struct Hasty;

impl Player for Hasty {
    fn reply(&mut self, _: &Codex, _: &State, prompt: Prompt<'_>) -> Option<Reply> {
        Some(if let Prompt::Form(_) = prompt { Reply::Text(String::new()) } else { Reply::Pick(0) })
    }

    fn hear(&mut self, _: &Codex, _: &State, _: u8, _: Event) {}
}

struct Desk(Codex, State);

impl Desk {
    fn new() -> Self {
        let (codex, mut state) = (rules::lair::tests::load("").unwrap(), State::new("Wren", Settings::default()));
        rules::act(&mut Context::new(&codex, &mut state, &mut Stream::new(0, 0), &mut Hasty)).unwrap();
        Self(codex, state)
    }

    fn takes(&mut self, command: &str) -> bool {
        make(&mut Context::new(&self.0, &mut self.1, &mut Stream::new(0, 0), &mut Hasty), command, false).is_ok()
    }
}

#[test]
fn forgetting_takes_a_name_that_fits_just_one() {
    let mut desk = Desk::new();
    desk.1.campaign.adventurer.manoeuvres =
        ["1-2 Jab High D6", "2-3 Jab D6", "3-4 Chop D6"].map(|line| line.parse().unwrap()).into();
    let commands = ["forget ???", "forget ja", "forget kick", "forget jab", "forget ch"];
    assert_eq!(commands.map(|command| desk.takes(command)), [false, false, false, true, true]);
    assert_eq!(desk.1.adventurer().manoeuvres.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["Jab High"]);
}
