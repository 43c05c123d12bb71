use crate::review::{Cut, Day, Span};

/// The flags that pick a stretch of a campaign.
#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Cuts, each one value, a range such as 5-6, or last")]
pub struct CutArgs {
    /// Sittings, counted from 1. A gap of three hours starts a new one
    #[arg(long, value_name = "N")]
    sitting: Option<Span<u32>>,
    /// Days, such as 2026-12-29, 2026-12-01..2026-12-29, today or yesterday
    #[arg(long)]
    date: Option<Span<Day>>,
    /// Dungeon levels
    #[arg(long, value_name = "N")]
    level: Option<Span<u8>>,
    /// Fights, by their numbers in the campaign
    #[arg(long, value_name = "N")]
    fight: Option<Span<u32>>,
}

impl From<CutArgs> for Cut {
    fn from(CutArgs { sitting, date, level, fight }: CutArgs) -> Self {
        Self { sittings: sitting, days: date, levels: level, fights: fight }
    }
}
