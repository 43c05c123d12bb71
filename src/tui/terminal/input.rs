//! Makes every system's keys arrive as a Unix terminal's do.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// Nobody types two keys this close together, and a held key repeats far more slowly.
const BURST: Duration = Duration::from_millis(3);
/// A long paste comes in pieces, with pauses between.
const PAUSE: Duration = Duration::from_millis(40);

/// The letters of the Russian, Ukrainian and Greek layouts, over the Latin ones on the same keys.
const LAYOUTS: [(&str, &str); 2] = [
    ("йцукенгшщзфыівапролдячсмить", "qwertyuiopassdfghjklzxcvbnm"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

pub trait Events {
    /// None if nothing comes in time. With no limit it waits for ever.
    fn next(&mut self, within: Option<Duration>) -> io::Result<Option<Event>>;
}

pub struct Keyboard;

impl Events for Keyboard {
    fn next(&mut self, within: Option<Duration>) -> io::Result<Option<Event>> {
        let is_ready = within.map_or(Ok(true), crossterm::event::poll)?;
        is_ready.then(crossterm::event::read).transpose()
    }
}

pub struct Input<E> {
    events: E,
    /// The Windows console tells of keys and nothing else: a paste is only keys that come very fast.
    is_a_console: bool,
    waiting: VecDeque<Event>,
}

impl<E: Events> Input<E> {
    pub fn new(events: E, is_a_console: bool) -> Self {
        Self { events, is_a_console, waiting: VecDeque::new() }
    }

    pub fn read(&mut self) -> io::Result<Event> {
        loop {
            if let Some(event) = self.waiting.pop_front() {
                return Ok(event);
            }
            match self.next(None)? {
                Some(first) if self.is_a_console && character(&first).is_some() => return self.burst(first),
                Some(event) => return Ok(event),
                None => {}
            }
        }
    }

    /// The key alone, or a paste of all the text that follows hard on it.
    fn burst(&mut self, first: Event) -> io::Result<Event> {
        let mut text = Vec::from_iter(character(&first));
        while let Some(event) = self.next(Some(if text.len() > 1 { PAUSE } else { BURST }))? {
            let Some(next) = character(&event) else {
                self.waiting.push_back(event);
                break;
            };
            text.push(next);
        }
        Ok(if text.len() > 1 { Event::Paste(text.into_iter().collect()) } else { first })
    }

    /// Windows also tells of each key's release, which is passed over.
    fn next(&mut self, within: Option<Duration>) -> io::Result<Option<Event>> {
        loop {
            match self.events.next(within)? {
                Some(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
                Some(Event::Key(key)) => return Ok(Some(Event::Key(self.meant(key)))),
                other => return Ok(other),
            }
        }
    }

    fn meant(&self, key: KeyEvent) -> KeyEvent {
        let Some(c) = key.code.as_char().filter(|_| key.modifiers.contains(KeyModifiers::CONTROL)) else { return key };
        // The console gives AltGr as Ctrl and Alt together, with the character that it typed.
        if self.is_a_console && key.modifiers.contains(KeyModifiers::ALT) && !c.is_ascii_alphanumeric() {
            return KeyEvent::new(key.code, KeyModifiers::NONE);
        }
        let lower = c.to_lowercase().next().unwrap_or(c);
        let mut same_keys = LAYOUTS.iter().flat_map(|(own, latin)| own.chars().zip(latin.chars()));
        let latin = same_keys.find(|(own, _)| *own == lower).map_or(lower, |(_, latin)| latin);
        KeyEvent::new(KeyCode::Char(latin), key.modifiers - KeyModifiers::SHIFT)
    }
}

/// What a key would be as pasted text. The console gives a bare line feed as Ctrl-Enter.
fn character(event: &Event) -> Option<char> {
    let Event::Key(key) = event else { return None };
    match key.code {
        KeyCode::Enter => Some('\n'),
        _ if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
        KeyCode::Tab => Some('\t'),
        code => code.as_char(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each event, after so many milliseconds.
    struct Timed(VecDeque<(u64, Event)>);

    impl Events for Timed {
        fn next(&mut self, within: Option<Duration>) -> io::Result<Option<Event>> {
            match (self.0.front(), within) {
                (None, None) => Err(io::ErrorKind::UnexpectedEof.into()),
                (Some((after, _)), Some(within)) if Duration::from_millis(*after) > within => Ok(None),
                _ => Ok(self.0.pop_front().map(|(_, event)| event)),
            }
        }
    }

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code, modifiers))
    }

    fn plain(c: char) -> Event {
        key(if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) }, KeyModifiers::NONE)
    }

    /// Each key is released as soon as it is pressed.
    fn read(is_a_console: bool, presses: impl IntoIterator<Item = (u64, Event)>) -> Vec<Event> {
        let with_release = |(after, press): (u64, Event)| {
            let release = KeyEvent { kind: KeyEventKind::Release, ..press.as_key_event().unwrap() };
            [(after, press), (0, Event::Key(release))]
        };
        let mut input = Input::new(Timed(presses.into_iter().flat_map(with_release).collect()), is_a_console);
        std::iter::from_fn(|| input.read().ok()).collect()
    }

    #[test]
    fn keys_that_come_faster_than_typing_are_a_paste_on_a_console() {
        let keys = [(90, '1'), (30, '1'), (90, 'y'), (0, '\n'), (20, 'é'), (0, '2'), (90, 'q')]
            .map(|(after, c)| (after, plain(c)));
        assert_eq!(read(true, keys.clone()), [plain('1'), plain('1'), Event::Paste("y\né2".into()), plain('q')]);
        assert_eq!(read(false, keys.clone()), keys.map(|(_, key)| key));
    }

    #[test]
    fn a_key_that_is_no_text_ends_a_paste_and_is_kept() {
        let escape = key(KeyCode::Esc, KeyModifiers::NONE);
        let keys = [(90, plain('a')), (0, plain('b')), (0, escape.clone())];
        assert_eq!(read(true, keys), [Event::Paste("ab".into()), escape]);
    }

    #[test]
    fn characters_typed_with_altgr_are_text() {
        let typed = |c| (90, key(KeyCode::Char(c), KeyModifiers::CONTROL | KeyModifiers::ALT));
        assert_eq!(read(true, "[@ł".chars().map(typed)), "[@ł".chars().map(plain).collect::<Vec<_>>());
        assert_eq!(read(true, [typed('x')]), [typed('x').1]);
    }

    #[test]
    fn ctrl_keys_work_under_caps_lock_and_on_other_layouts() {
        let with_ctrl = |c| key(KeyCode::Char(c), KeyModifiers::CONTROL);
        let pressed = "XчЧсыіщχ".chars().map(|c| (90, with_ctrl(c)));
        assert_eq!(read(true, pressed), "xxxcssox".chars().map(with_ctrl).collect::<Vec<_>>());
        assert!(LAYOUTS.iter().all(|(own, latin)| own.chars().count() == latin.len()));
    }
}
