//! Each page is read by another copy of the program. A file that makes a decoder crash, hang or run out of memory then
//! costs only that page, and whatever memory a page took is given back.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use memmap2::Mmap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{NoTesseract, ScannedPage, Tesseract, is_a_pdf, pdf, picture};

/// The first argument of a worker. It is no part of the command line that scripts may rely on.
const WORKER: &str = "--as-scan-worker";
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Serialize, Deserialize)]
enum Failure {
    NoTesseract(NoTesseract),
    Other(String),
}

pub fn count_pages(path: &Path) -> Result<usize> {
    if is_a_pdf(path) { answer_of(worker(path)?) } else { Ok(1) }
}

/// Counted from 0.
pub fn read_page(path: &Path, nth: usize, tesseract: &Tesseract, threads: usize) -> Result<ScannedPage> {
    let mut worker = worker(path)?;
    worker.arg(nth.to_string()).arg(&tesseract.0).env("RAYON_NUM_THREADS", threads.to_string());
    answer_of(worker)
}

fn worker(path: &Path) -> Result<Command> {
    let mut worker = Command::new(std::env::current_exe()?);
    worker.arg(WORKER).arg(path).stdin(Stdio::null());
    Ok(worker)
}

fn answer_of<T: DeserializeOwned>(mut worker: Command) -> Result<T> {
    let output = worker.output().context("cannot start another copy of d66 to read it")?;
    match serde_json::from_slice(&output.stdout) {
        Ok(Ok(answer)) => Ok(answer),
        Ok(Err(Failure::NoTesseract(why))) => Err(why.into()),
        Ok(Err(Failure::Other(why))) => Err(anyhow!(why)),
        Err(_) => Err(anyhow!("it cannot be drawn")),
    }
}

/// The worker's side: a page as JSON or, if none is asked for, how many there are.
pub fn work_if_asked() -> Option<String> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == WORKER)?;
    let path = PathBuf::from(arguments.next()?);
    let page = arguments.next().and_then(|nth| nth.to_str()?.parse().ok());
    std::thread::spawn(|| {
        std::thread::sleep(PATIENCE);
        println!("{}", answer::<()>(Err(anyhow!("it is past the limit of {} seconds a page", PATIENCE.as_secs()))));
        std::process::exit(1);
    });
    Some(match page.zip(arguments.next()) {
        Some((nth, tesseract)) => answer(read(&path, nth, &Tesseract(tesseract.into()))),
        None => answer(document(&path).map(|document| document.pages())),
    })
}

fn answer<T: Serialize>(result: Result<T>) -> String {
    let failure =
        |why: anyhow::Error| why.downcast().map_or_else(|why| Failure::Other(format!("{why:#}")), Failure::NoTesseract);
    serde_json::to_string(&result.map_err(failure)).expect("it has no maps")
}

fn read(path: &Path, nth: usize, tesseract: &Tesseract) -> Result<ScannedPage> {
    let (page, own) =
        if is_a_pdf(path) { document(path)?.page(nth)? } else { (picture::load(&std::fs::read(path)?)?, Vec::new()) };
    ScannedPage::of(page, own, tesseract)
}

/// It is mapped, so that a worker holds only its own page of a long one.
fn document(path: &Path) -> Result<pdf::Document> {
    // SAFETY: if another program changes the file meanwhile, the worst is that this worker fails.
    pdf::Document::of(unsafe { Mmap::map(&File::open(path)?) }?)
}
