//! A save that is open for play: locked, backed up as it goes, and watched for changes from outside.

use std::thread::JoinHandle;

use anyhow::Result;

use super::backups::{self, Backup};
use super::history::{HISTORY, History};
use super::salvage::Salvage;
use super::save::Save;
use super::{Store, campaigns, files};
use crate::game::{Record, Saved, Seq};

/// How many records are written between backups. There is also one on opening and on closing.
const RECORDS_A_BACKUP: Seq = 200;

pub struct Keeper {
    save: Save,
    /// The lines that no backup is known to have, from which a history that vanishes is put back.
    unbacked: Vec<u8>,
    /// The last record that the backups have, and the last that one has been begun for.
    backed_up: Seq,
    begun: Seq,
    /// The backup that is being made, and how many of the unbacked bytes it covers.
    backing_up: Option<(JoinHandle<Result<Vec<String>>>, usize)>,
    has_failed_a_backup: bool,
    notices: Vec<String>,
    _lock: campaigns::Lock,
}

impl Keeper {
    pub fn open(store: &Store, name: &str) -> Result<Self> {
        let folder = store.folder_of(name)?;
        let lock = campaigns::lock(&folder)?;
        let save = Save::read(&folder)?;
        store.sweep(&folder);
        let notices = Vec::from_iter(save.caught_up.clone());
        Ok(Self {
            save,
            unbacked: Vec::new(),
            backed_up: 0,
            begun: 0,
            backing_up: None,
            has_failed_a_backup: false,
            notices,
            _lock: lock,
        })
    }

    pub fn save(&self) -> &Save {
        &self.save
    }

    /// What the player has yet to be told.
    pub fn take_notices(&mut self) -> Vec<String> {
        if self.backing_up.as_ref().is_some_and(|(thread, _)| thread.is_finished()) {
            self.finish_backup();
        }
        std::mem::take(&mut self.notices)
    }

    /// On an error the last commit stands, and the same call can be tried again.
    pub fn commit(&mut self, saved: &Saved, records: &[Record]) -> Result<()> {
        self.watch_history()?;
        self.save.repair()?;
        if !records.is_empty() {
            self.unbacked.extend(self.save.commit(saved, records)?);
        }
        if self.backing_up.is_none() && (self.begun == 0 || self.save.last.seq >= self.begun + RECORDS_A_BACKUP) {
            self.begin_backup();
        }
        Ok(())
    }

    /// Puts the history back if something else has deleted or replaced it.
    pub fn watch_history(&mut self) -> Result<()> {
        match History::open(&self.save.folder) {
            // It may have been given other line ends, or a space.
            Ok((history, last)) if last == self.save.last => self.save.history = history,
            _ => self.restore_history()?,
        }
        Ok(())
    }

    fn restore_history(&mut self) -> Result<()> {
        self.finish_backup();
        let (folder, records) = (&self.save.folder, self.save.last.seq);
        let found = std::fs::read(folder.join(HISTORY)).ok();
        let ours = Salvage::of(&[backups::lines(folder), self.unbacked.clone()].concat());
        let theirs = Salvage::of(found.as_deref().unwrap_or_default());
        let all =
            if theirs.seed().is_none_or(|seed| seed == self.save.identity.seed) { ours.and(&theirs) } else { ours };
        let fate = if found.is_some() { "replaced" } else { "deleted" };
        let mut notice = match all.lacks(records) {
            0 => format!("{HISTORY} was {fate} during play, and has been put back"),
            lost => {
                format!("{HISTORY} was {fate} during play. The game goes on, but {lost} of {records} records are lost")
            }
        };
        files::make_folder(folder)?;
        if found.is_some() {
            let aside = backups::replaced(folder)?;
            files::copy_each(folder, &[HISTORY], &aside)?;
            notice += &format!(". The other one is in {}", aside.display());
        }
        files::replace(&folder.join(HISTORY), &all.history(records)?)?;
        (self.save.history, self.save.last) = History::open(&self.save.folder)?;
        self.notices.push(notice + ".");
        Ok(())
    }

    /// It is made on a thread of its own, so that no key waits for it. The first checks all the earlier ones.
    fn begin_backup(&mut self) {
        let Save { folder, identity, history, last, .. } = &self.save;
        let backup = Backup::of(folder, identity, history, self.backed_up + 1);
        self.backing_up = Some((std::thread::spawn(|| backup?.make()), self.unbacked.len()));
        self.begun = last.seq;
    }

    /// A backup that fails is no reason to stop play, and the next one tries again.
    fn finish_backup(&mut self) {
        let Some((thread, covered)) = self.backing_up.take() else { return };
        match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Ok(notices) => {
                self.notices.extend(notices);
                self.unbacked.drain(..covered);
                self.backed_up = self.begun;
            }
            Err(error) if !std::mem::replace(&mut self.has_failed_a_backup, true) => {
                self.notices
                    .push(format!("No backup could be made: {error:#}. If a file is damaged, `d66 recover` mends it."));
            }
            Err(_) => {}
        }
    }

    /// Brings the backups up to date, and returns what the player has yet to be told.
    pub fn close(&mut self) -> Vec<String> {
        self.finish_backup();
        if self.begun > 0 && self.watch_history().is_ok() && self.begun < self.save.last.seq {
            self.begin_backup();
            self.finish_backup();
        }
        self.take_notices()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.close();
    }
}
