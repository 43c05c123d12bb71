//! How far an import has got, for another thread to show or to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

#[derive(Debug, Default)]
pub struct Progress {
    pages: AtomicUsize,
    read: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Progress {
    /// How many pictures and pages are read, and how many there are.
    pub fn so_far(&self) -> (usize, usize) {
        (self.read.load(Relaxed), self.pages.load(Relaxed))
    }

    /// The pages that are under way are finished first.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    pub(super) fn expect(&self, pages: usize) {
        self.pages.fetch_add(pages, Relaxed);
    }

    pub(super) fn advance(&self) {
        self.read.fetch_add(1, Relaxed);
    }
}
