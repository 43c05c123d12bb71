//! Having pictures read, and keeping what was read of each page, so that work that is stopped goes on where it was.

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::part::Part;
use super::pictures::{self, Page};
use super::{Import, Progress, Report, cells};
use crate::codex::Doubt;
use crate::scan::{self, NoTesseract, ScannedPage, Tesseract};
use crate::store::{Store, files};
use crate::text::counted;

/// `book/scans/index.json`.
#[derive(Default, Serialize, Deserialize)]
pub struct Scans {
    pub files: Vec<ScannedFile>,
    pub doubts: Vec<Doubt>,
    /// What the player says that each cell says.
    pub settled: Vec<(Doubt, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ScannedFile {
    path: PathBuf,
    /// Of its bytes and of the edition of the reader, since another may read it better.
    hash: String,
    pages: usize,
    id: Option<String>,
}

impl ScannedFile {
    fn of(path: &Path, id: Option<String>) -> Result<Self> {
        let hash = Sha256::new_with_prefix([scan::EDITION]).chain_update(scan::bytes_of(path)?).finalize();
        let hash = hash.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { path: path.into(), hash, pages: scan::count_pages(path)?, id })
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Counted from 0.
    fn place(&self, page: usize) -> String {
        if self.pages == 1 { self.name() } else { format!("{}, page {}", self.name(), page + 1) }
    }
}

fn pages_of(files: &[ScannedFile]) -> impl Iterator<Item = (&ScannedFile, usize)> {
    files.iter().flat_map(|file| (0..file.pages).map(move |page| (file, page)))
}

impl Store {
    fn scans_path(&self, name: &str) -> PathBuf {
        self.book_folder().join("scans").join(name).with_extension("json")
    }

    fn page_path(&self, file: &ScannedFile, page: usize) -> PathBuf {
        self.scans_path(&format!("{}-{page}", file.hash))
    }

    fn page(&self, file: &ScannedFile, page: usize) -> Option<ScannedPage> {
        serde_json::from_slice(&fs::read(self.page_path(file, page)).ok()?).ok()
    }

    pub(super) fn scans(&self) -> Result<Scans> {
        let path = self.scans_path("index");
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(&path)?)?);
        if path.exists() {
            read().with_context(|| format!("cannot read {}", path.display()))
        } else {
            Ok(Scans::default())
        }
    }

    fn keep(&self, path: &Path, value: &impl Serialize) -> Result<()> {
        files::make_parent(path)?;
        files::replace(path, &serde_json::to_vec(value)?)
    }

    /// The cells that are still in doubt.
    pub fn doubts(&self) -> Result<Vec<Doubt>> {
        Ok(self.scans()?.doubts)
    }

    /// Notes what a cell says, for the next import to go by. A blank answer accepts the reading.
    pub fn settle(&self, doubt: Doubt, typed: &str) -> Result<()> {
        let (mut scans, typed) = (self.scans()?, cells::clean(typed));
        scans.doubts.retain(|other| *other != doubt);
        scans.settled.retain(|(other, _)| *other != doubt);
        scans.settled.push((doubt, if typed.is_empty() { doubt.read.to_string() } else { typed }));
        self.keep(&self.scans_path("index"), &scans)
    }

    /// Reads every page that has not been read before. Returns the files that could be opened.
    pub(super) fn scan(&self, paths: &[PathBuf], import: &Import, report: &mut Report) -> Result<Vec<ScannedFile>> {
        let tesseract = Tesseract(self.preferences()?.tesseract.unwrap_or("tesseract".into()));
        let open = |path: &PathBuf| {
            ScannedFile::of(path, import.id.clone()).map_err(|why| report.skip(&path.display().to_string(), &why))
        };
        let files: Vec<_> = paths.iter().flat_map(open).collect();
        let failures = self.read_pages(&files, &tesseract, &import.progress);
        ensure!(!import.progress.is_stopped(), "stopped. Import it again to go on from there");
        let (unread, failures): (Vec<_>, Vec<_>) = failures.into_iter().partition(|(_, why)| why.is::<NoTesseract>());
        failures.iter().for_each(|(place, why)| report.skip(place, why));
        match &unread[..] {
            [] => {}
            [(place, why)] => report.skip(place, why),
            [(_, why), ..] => report.skip(&counted(unread.len() as i64, "picture"), why),
        }
        Ok(files)
    }

    /// On every core. Returns the places that failed, and why.
    fn read_pages(
        &self,
        files: &[ScannedFile],
        tesseract: &Tesseract,
        progress: &Progress,
    ) -> Vec<(String, anyhow::Error)> {
        let pages: Vec<_> = pages_of(files).collect();
        progress.expect(pages.len());
        let (cores, next) = (std::thread::available_parallelism().map_or(1, NonZero::get), AtomicUsize::new(0));
        let read = |file: &ScannedFile, page: usize| {
            let scanned = scan::read_page(&file.path, page, tesseract, cores.div_ceil(pages.len()))?;
            self.keep(&self.page_path(file, page), &scanned)
        };
        let failure = |&(file, page): &(&ScannedFile, usize)| {
            let done = if self.page(file, page).is_some() { Ok(()) } else { read(file, page) };
            progress.advance();
            done.err().map(|why| (file.place(page), why))
        };
        let work = || {
            let taken = std::iter::from_fn(|| pages.get(next.fetch_add(1, Ordering::Relaxed)));
            taken.take_while(|_| !progress.is_stopped()).filter_map(failure).collect::<Vec<_>>()
        };
        let mut failures: Vec<_> = std::thread::scope(|scope| {
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("waiting does not panic")).collect()
        });
        failures.sort_by(|a, b| a.0.cmp(&b.0));
        failures
    }

    /// The tables and cards that were read from some files. Their doubts take the place of those that they had.
    pub(super) fn parts_of_scans(&self, files: &[ScannedFile], report: &mut Report) -> Result<Vec<Part>> {
        let mut pages = Vec::new();
        for (file, page) in pages_of(files) {
            let (path, place, id) = (file.path.display().to_string(), file.place(page), file.id.clone());
            pages.extend(self.page(file, page).map(|scanned| Page { file: path, place, id, scanned }));
        }
        if pages.is_empty() {
            return Ok(Vec::new());
        }
        let (mut scans, places): (_, BTreeSet<_>) =
            (self.scans()?, pages.iter().map(|page| page.place.clone()).collect());
        let parts = pictures::parts(pages, &scans.settled, self.book().entries(), report);
        scans.doubts.retain(|doubt| !places.contains(&*doubt.from));
        scans.doubts.extend(&report.doubts);
        scans.files.retain(|old| files.iter().all(|new| new.name() != old.name()));
        scans.files.extend_from_slice(files);
        self.keep(&self.scans_path("index"), &scans)?;
        Ok(parts)
    }
}
