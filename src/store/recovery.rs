//! Mending a damaged campaign with all that its files still hold.
//!
//! The history and its backups are put together, and followed from the start. Where records are missing, the rules
//! make them again if they can. Where they cannot, the TOML files bridge the gap, if they are from beyond it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::history::{HISTORY, History};
use super::salvage::Salvage;
use super::save::Save;
use super::save_files::{CAMPAIGN, CampaignFile, Identity, Newer, RUN, RunFile};
use super::{Store, backups, campaigns, files};
use crate::codex::Codex;
use crate::game::{Game, Record, Saved, Seq, Trail};
use crate::text::{self, counted};

/// A number of records that no campaign reaches, so a file that claims it is damaged.
const MOST_RECORDS: Seq = 10_000_000;

/// What recovering a campaign would come to.
pub struct Recovery {
    /// What is wrong, with the file at fault.
    pub fault: String,
    identity: Identity,
    /// Nothing is left that says what its packs were.
    is_identity_guessed: bool,
    /// How many records there are known to have been.
    known: Seq,
    followed: Followed,
}

/// How far some records lead.
struct Followed {
    records: Salvage,
    saved: Saved,
    /// The records do not lead there by themselves.
    is_bridged: bool,
}

impl Recovery {
    pub fn loses_something(&self) -> bool {
        self.lost() > 0
    }

    fn lost(&self) -> Seq {
        let reached = self.followed.saved.progress.records;
        self.known - reached + self.followed.records.lacks(reached)
    }

    /// What is kept and what is lost, in sentences.
    pub fn outlook(&self) -> String {
        let (saved, known) = (&self.followed.saved, self.known);
        let (state, reached) = (&saved.checkpoint.state, saved.progress.records);
        let standing = format!("{}, {} XP", text::sheet::fate(state), state.adventurer().xp);
        let lost = counted(self.lost() as i64, "record");
        let outlook = match self.lost() {
            0 => format!("All {known} records can be recovered, and nothing is lost ({standing})."),
            _ if reached == known => {
                format!("The campaign is kept as it stood ({standing}), but its history has lost {lost} of {known}.")
            }
            _ => format!("The campaign goes back to record {reached} of {known} ({standing}), and loses {lost}."),
        };
        let packs = if self.is_identity_guessed { "If it had packs, their names are lost." } else { "" };
        text::joined([&outlook, packs], " ")
    }
}

impl Store {
    /// What recovering a campaign would do. It fails if the campaign is whole, or if nothing is left of it.
    pub fn recovery(&self, name: &str) -> Result<Recovery> {
        let folder = self.folder_of(name)?;
        let fault = match Save::read(&folder).and_then(|save| save.history.check().map(|()| save.caught_up)) {
            Ok(caught_up) => caught_up.map(|_| format!("{RUN} and {CAMPAIGN} are not both at the end of the history")),
            Err(error) if error.is::<Newer>() => return Err(error),
            Err(error) => Some(error.to_string()),
        };
        // Format 1 kept copies of the TOML files and of the history among the backups.
        let folders: Vec<_> = [folder.clone()].into_iter().chain(older_backups(&folder)).collect();
        let written = |folder: &PathBuf| CampaignFile::read(folder).ok().map(|file| file.identity);
        let identity =
            written(&folder).or_else(|| backups::identity(&folder)).or_else(|| folders.iter().find_map(written));
        let read = |folder: &Path| Salvage::of(&fs::read(folder.join(HISTORY)).unwrap_or_default());
        let is_ours = |copy: &Salvage| copy.seed().zip(identity.as_ref()).is_none_or(|(seed, it)| seed == it.seed);
        let own = Some(read(&folder)).filter(is_ours).unwrap_or_default();
        let copies = Salvage::of(&backups::lines(&folder)).and(&read(&backups::folder(&folder)));
        let altered = own.altered_from(&copies).map(backups::altered);
        let fault = fault.or(altered.clone()).context("that campaign is not damaged")?;

        let packs = identity.as_ref().map(|it| it.packs.clone()).unwrap_or_default();
        let snapshots: Vec<_> = folders.iter().filter_map(|folder| snapshot(folder)).collect();
        let follow = |records| self.follow(records, &snapshots, &packs);
        // Of two that lead as far, the last is taken. A backup has a checksum, so its word is the better.
        let mut ways = [copies.clone().and(&own), own.and(&copies)];
        if altered.is_some() {
            ways.reverse();
        }
        let known = ways.iter().map(Salvage::last).chain(records_claimed(&folder)).max().unwrap_or(0);
        let followed = ways.into_iter().filter_map(follow).max_by_key(|it| (it.saved.progress.records, !it.is_bridged));
        let followed = followed.with_context(|| format!("{fault}, and too little else is left to recover it"))?;

        // It may have been renamed since its backups were made.
        let is_its_name = |name: &String| self.folder_of(name).is_ok_and(|it| it == folder);
        let names = [
            identity.as_ref().map(|it| it.name.clone()),
            Some(followed.saved.checkpoint.state.adventurer().name.to_string()),
        ];
        let name = names.into_iter().flatten().find(is_its_name).unwrap_or_else(|| name.to_owned());
        let (is_identity_guessed, known) = (identity.is_none(), known.max(followed.saved.progress.records));
        Ok(Recovery {
            fault,
            identity: Identity { name, seed: followed.saved.seed, packs },
            is_identity_guessed,
            known,
            followed,
        })
    }

    /// Mends a damaged campaign. Returns the folder that keeps its files as they were.
    pub fn recover(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder_of(name)?;
        let _lock = campaigns::lock(&folder)?;
        let Recovery { identity, followed: Followed { records, mut saved, is_bridged }, .. } = self.recovery(name)?;
        let mut lines = records.history(saved.progress.records)?;
        if is_bridged {
            let why = "Damage to the files has destroyed some records. The campaign goes on from here.".into();
            let mut game = Game::restart(self.codex_for(&saved, &identity.packs)?.0, saved, why);
            lines.extend(History::lines_of(&game.take_records())?);
            saved = game.saved().clone();
        }
        let aside = files::make_numbered_folder(&folder, "damaged")?;
        files::copy_each(&folder, &[HISTORY, CAMPAIGN, RUN], &aside)?;
        Save::create(&folder, identity, &saved, &lines)?;
        Ok(aside)
    }

    /// The furthest that some records lead, with the help of the rules and of snapshots.
    fn follow(
        &self,
        mut records: Salvage,
        snapshots: &[(Saved, Option<u32>)],
        packs: &[crate::codex::Id],
    ) -> Option<Followed> {
        let end = snapshots.iter().map(|(saved, _)| saved.progress.records).fold(records.last(), Seq::max);
        let (mut trail, mut furthest, mut codex) = (Trail::default(), None, None::<Arc<Codex>>);
        // Whether a snapshot has been needed, and whether the unfinished action lacks a record.
        let (mut is_bridged, mut has_a_hole) = (false, false);
        for seq in 1..=end {
            if !has_a_hole
                && records.checksum(seq).is_none()
                && let Some(saved) = trail.saved()
            {
                codex = codex.or_else(|| Some(self.codex_for(&saved, packs).ok()?.0));
                let mut game = Game::resume(codex.clone()?, saved.clone());
                let rest = game.take_records();
                if rest.iter().all(|record| record.is_part_of_an_action() || record.step.is_some()) {
                    rest.iter().try_for_each(|record| records.add(record)).ok()?;
                }
                furthest = Some((saved, is_bridged));
            }
            let record = records.record(seq).unwrap_or_else(|| Record::lost(seq));
            trail.follow(&record, &records);
            has_a_hole =
                (has_a_hole && record.step.is_none() && record.start.is_none()) || records.checksum(seq).is_none();
            is_bridged &= record.start.is_none();
            let is_here = |(saved, checksum): &&(Saved, Option<u32>)| {
                saved.progress.records == seq
                    && checksum.zip(records.checksum(seq)).is_none_or(|(ours, theirs)| ours == theirs)
            };
            if let Some((saved, _)) =
                snapshots.iter().find(is_here).filter(|_| has_a_hole || trail.checkpoint().is_none())
            {
                (trail, is_bridged, has_a_hole) = (Trail::at(saved), true, false);
                furthest = Some((saved.clone(), true));
            }
        }
        let at_the_end = trail.saved().filter(|_| !has_a_hole).map(|saved| (saved, is_bridged));
        at_the_end.or(furthest).map(|(saved, is_bridged)| Followed { records, saved, is_bridged })
    }
}

/// The latest first.
fn older_backups(campaign: &Path) -> Vec<PathBuf> {
    let is_numbered = |path: &PathBuf| path.file_name().and_then(|name| name.to_str()?.parse::<u64>().ok()).is_some();
    let mut folders: Vec<_> = files::inside(&backups::folder(campaign)).filter(is_numbered).collect();
    folders.sort_by(|a, b| b.cmp(a));
    folders
}

/// The game that a folder's TOML files hold, and the checksum of the record that it stands at.
fn snapshot(folder: &Path) -> Option<(Saved, Option<u32>)> {
    let run = RunFile::read(folder).ok().filter(|run| run.progress.records < MOST_RECORDS)?;
    let checksum = run.last_record;
    Some((run.joined(CampaignFile::read(folder).ok()?)?, checksum))
}

fn records_claimed(folder: &Path) -> Option<Seq> {
    Some(RunFile::read(folder).ok()?.progress.records).filter(|&records| records < MOST_RECORDS)
}
