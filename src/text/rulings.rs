use super::counted;
use crate::rules::Ruling;

/// What was decided, and why.
pub fn ruling(ruling: Ruling) -> String {
    match ruling {
        Ruling::EntranceReplaced => "That size will not do for an entrance, so it takes the standard one.".into(),
        Ruling::CutToFit { width, height } => format!("Cut down to {width}×{height}, the largest that fits."),
        Ruling::Joined => "The new space meets another exit, and joins it.".into(),
        Ruling::LinkingCorridor => "The gap is too tight for a room, so it becomes a linking corridor.".into(),
        Ruling::ExitsDropped(count) => format!("{} dropped for want of space.", counted(count as i64, "exit")),
        Ruling::PlacementBent => "Placed by hand, against the usual ruling.".into(),
        Ruling::LastByShare => "Enough of the level is mapped: this is the last space.".into(),
        Ruling::LastByDeadEnd => "No untried exit is left, with enough mapped: this is the last space.".into(),
        Ruling::LastRoomy => "Most of the level is mapped, and this room would hold a boss: it is the last.".into(),
        Ruling::BossNeedsRoom => {
            "A boss needs more space than this, so the stairs are back in the last full-sized room.".into()
        }
        Ruling::SecretDoor => "With no way forward, a one-way secret door opens where there is most space.".into(),
        Ruling::WayBack => "No way forward and no space for a secret door: you may go back after all.".into(),
        Ruling::StairsComeHere => "No way forward and no space for a secret door: the stairs are here.".into(),
        Ruling::NoPatrolToFight => "With no patrol to fight, the way simply opens.".into(),
        Ruling::HungerRoundsDown => "Half your HP is rounded down.".into(),
        Ruling::OneTryAtSlab => "A slab gets one try.".into(),
        Ruling::StrongerManoeuvre => "It can reach both, and takes the one with the higher mean damage.".into(),
        Ruling::MinimumBeforeBlock => "A six's minimum of 1 comes before what is blocked.".into(),
        Ruling::LargestBlock => "Only the armour that blocks most applies.".into(),
        Ruling::ExactStrikeGivenUp => "Shifting away from an exact strike gives up its bonus.".into(),
    }
}
