//! Makes pictures of the real program, for the README and of each theme: `cargo test --test it pictures -- --ignored`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use vt100::{Cell, Color, Screen};

use crate::support::{Sandbox, sample};

const CELL: (f32, f32) = (8.4, 16.0);
const MARGIN: f32 = 12.0;

struct Colours {
    paper: &'static str,
    ink: &'static str,
    /// Red, green, yellow, blue, magenta and cyan.
    palette: [&'static str; 6],
}

const DARK: Colours = Colours {
    paper: "#16181d",
    ink: "#d6dae1",
    palette: ["#f07178", "#98c379", "#e5c07b", "#61afef", "#c678dd", "#56c2d0"],
};
const LIGHT: Colours = Colours {
    paper: "#fafafa",
    ink: "#24292f",
    palette: ["#c4262e", "#1a7f37", "#9a6700", "#0a58ca", "#8f2ba8", "#0b7285"],
};

#[test]
#[ignore = "rewrites the pictures in assets/"]
fn take() {
    let sandbox = Sandbox::new();
    sandbox.write("settings.toml", "hints = false");
    let name = mid_fight(&sandbox);
    photograph(&sandbox, &asset("fight"), &name, (120, 36), "", &DARK);
    photograph(&sandbox, &asset("history"), &name, (120, 36), "H", &DARK);

    sandbox.write("settings.toml", "hints = false\ntheme = \"light\"");
    sandbox.run(&["new", "Paper", "--tables", "book", "--dice", "own", "--sheet", &sample("sheets/mid-campaign.toml")]);
    photograph(&sandbox, &asset("paper"), "Paper", (80, 24), "\r34\r\r143\r4\r26Ossuary\twooden\t\t2 skeleton", &LIGHT);
}

#[test]
#[ignore = "makes pictures to be looked at, in target/tmp/themes/"]
fn take_each_theme() {
    let (sandbox, folder) = (Sandbox::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("themes"));
    std::fs::create_dir_all(&folder).unwrap();
    let fight = mid_fight(&sandbox);
    sandbox.run(&["sample", "in-town"]);
    let themes = [
        ("dark", "theme = 'dark'", &DARK),
        ("light", "theme = 'light'", &LIGHT),
        ("monochrome", "theme = 'monochrome'", &DARK),
        ("ascii", "ascii = true", &DARK),
    ];
    for (theme, setting, colours) in themes {
        sandbox.write("settings.toml", format!("hints = false\n{setting}"));
        for (scene, campaign, keys) in [("fight", &*fight, ""), ("charts", &fight, "Hc"), ("pack", "In town", "i")] {
            for size in [(80, 24), (120, 36)] {
                let path = folder.join(format!("{theme}-{scene}-{}.svg", size.0));
                photograph(&sandbox, &path, campaign, size, keys, colours);
            }
        }
    }
}

fn asset(name: &str) -> PathBuf {
    format!("{}/assets/{name}.svg", env!("CARGO_MANIFEST_DIR")).into()
}

/// The first seed whose game, taking the obvious option each time, comes to a choice of strikes some rooms in.
fn mid_fight(sandbox: &Sandbox) -> String {
    let is_worth_a_picture = |now: &Value| {
        let (rooms, hp) = (now["state"]["map"]["rooms"].as_array().map_or(0, Vec::len), &now["state"]["adventurer"]);
        now["prompt"]["key"] == "strike"
            && now["prompt"]["options"][1].is_object()
            && rooms >= 9
            && hp["hp"] != hp["baseline_hp"]
    };
    let found = (1..100).find(|seed| {
        sandbox.run(&["new", &format!("Seed {seed}"), "--seed", &seed.to_string()]);
        let mut script = sandbox.play(&format!("Seed {seed}"));
        script.reply(":name Wren");
        (0..150).any(|_| script.now["prompt"]["kind"] != "over" && is_worth_a_picture(script.go_on()))
    });
    format!("Seed {}", found.unwrap())
}

fn photograph(sandbox: &Sandbox, path: &Path, campaign: &str, (cols, rows): (u16, u16), keys: &str, colours: &Colours) {
    let mut terminal = sandbox.terminal(&["play", campaign], cols, rows);
    terminal.expect("saved");
    terminal.press(keys);
    terminal.settle(Duration::from_secs(1));
    std::fs::write(path, svg(terminal.screen.screen(), (cols, rows), colours).unwrap()).unwrap();
}

/// Each character is placed by itself, so the columns line up in any font.
fn svg(screen: &Screen, (cols, rows): (u16, u16), colours: &Colours) -> Result<String, std::fmt::Error> {
    let (width, height) = (f32::from(cols) * CELL.0 + 2.0 * MARGIN, f32::from(rows) * CELL.1 + 2.0 * MARGIN);
    let fonts = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="{fonts}" font-size="14">"#
    );
    writeln!(svg, r#"<rect width="100%" height="100%" rx="8" fill="{}"/>"#, colours.paper)?;
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let Some(cell) = screen.cell(row, col).filter(|cell| cell.inverse() || !cell.contents().trim().is_empty())
        else {
            continue;
        };
        let (x, y) = (MARGIN + f32::from(col) * CELL.0, MARGIN + f32::from(row) * CELL.1);
        let mut ink = ink(cell, colours);
        if cell.inverse() {
            write!(svg, r#"<rect x="{x:.1}" y="{y}" width="{}" height="{}" fill="{ink}"/>"#, CELL.0, CELL.1)?;
            ink = colours.paper;
        }
        let styles = [
            (cell.bold(), r#" font-weight="bold""#),
            (cell.italic(), r#" font-style="italic""#),
            (cell.dim(), r#" opacity=".55""#),
        ];
        let styles: String = styles.into_iter().filter_map(|(on, style)| on.then_some(style)).collect();
        let text = cell.contents().replace('&', "&amp;").replace('<', "&lt;");
        writeln!(svg, r#"<text x="{x:.1}" y="{}" fill="{ink}"{styles}>{text}</text>"#, y + 12.5)?;
    }
    Ok(svg + "</svg>\n")
}

fn ink(cell: &Cell, colours: &Colours) -> &'static str {
    match cell.fgcolor() {
        Color::Idx(index @ (1..=6 | 9..=14)) => colours.palette[usize::from(index % 8 - 1)],
        _ => colours.ink,
    }
}
