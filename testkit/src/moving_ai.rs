//! Maps and scenarios in the format of the Moving AI benchmarks.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use glam::IVec2;

use crate::read_text;

/// A grid of open and blocked tiles. The first row of the file is `y = 0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Whether each tile can be walked on, row after row.
    pub open: Vec<bool>,
}

/// One row of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// Where the path starts.
    pub start: IVec2,
    /// Where it ends.
    pub goal: IVec2,
    /// The length of a shortest path with eight directions and no corner cutting.
    pub optimal_length: f64,
}

impl Map {
    /// Reads a `.map` file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?).with_context(|| format!("{} is not a Moving AI map", path.display()))
    }

    /// Reads the text of a `.map` file.
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = numbered_lines(text);
        let (width, height) = parse_header(&mut lines)?;
        let mut open = Vec::new();
        for row in 0..height {
            let Some((number, line)) = lines.next() else {
                bail!("the header says height {height}, but the file ends after {row} rows");
            };
            parse_row(line, width, &mut open).with_context(|| format!("line {number}"))?;
        }
        if let Some((number, _)) = lines.next() {
            bail!("line {number}: the header says height {height}, but there are more rows");
        }
        Ok(Self { width, height, open })
    }

    /// Whether a cell is inside the map and can be walked on.
    pub fn is_open(&self, cell: IVec2) -> bool {
        let (x, y) = (cell.x as u32, cell.y as u32);
        x < self.width && y < self.height && self.open[y as usize * self.width as usize + x as usize]
    }

    /// Every cell that can be walked on, row after row.
    pub fn open_cells(&self) -> Vec<IVec2> {
        let row = |y| (0..self.width as i32).map(move |x| IVec2::new(x, y));
        let cells = (0..self.height as i32).flat_map(row);
        cells.filter(|&cell| self.is_open(cell)).collect()
    }
}

/// Reads a `.scen` file.
pub fn read_scenarios(path: &Path) -> Result<Vec<Scenario>> {
    let context = || format!("{} is not a Moving AI scenario file", path.display());
    parse_scenarios(&read_text(path)?).with_context(context)
}

fn parse_scenarios(text: &str) -> Result<Vec<Scenario>> {
    numbered_lines(text)
        .filter(|(_, line)| !line.starts_with("version"))
        .map(|(number, line)| parse_scenario(line).with_context(|| format!("line {number}")))
        .collect()
}

/// The lines that are not blank, trimmed, with their numbers.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

fn parse_header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<(u32, u32)> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let at = || format!("line {number}");
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["type", _] => {}
            ["width", value] => width = Some(parse_number("width", value).with_context(at)?),
            ["height", value] => height = Some(parse_number("height", value).with_context(at)?),
            ["map"] => {
                let missing = || format!("line {number}: `map` must come after `height` and `width`");
                return width.zip(height).with_context(missing);
            }
            _ => bail!("line {number}: expected `type`, `height`, `width` or `map`, but found {line:.40?}"),
        }
    }
    bail!("the file ends before the line `map`")
}

fn parse_row(line: &str, width: u32, open: &mut Vec<bool>) -> Result<()> {
    let length = line.chars().count();
    ensure!(
        length == width as usize,
        "the row has {length} tiles, but the header says width {width}"
    );
    for (column, symbol) in (1..).zip(line.chars()) {
        open.push(match symbol {
            '.' | 'G' | 'S' => true,
            '@' | 'O' | 'T' | 'W' => false,
            _ => bail!("column {column} is {symbol:?}, but must be one of . G S (open) or @ O T W (blocked)"),
        });
    }
    Ok(())
}

fn parse_scenario(line: &str) -> Result<Scenario> {
    // The map's name may hold spaces, so the fields are counted from the end.
    let fields: Vec<_> = line.split_whitespace().collect();
    let [_, _, .., _, _, start_x, start_y, goal_x, goal_y, length] = fields[..] else {
        bail!("the row has {} fields, but must have 9", fields.len());
    };
    Ok(Scenario {
        start: IVec2::new(
            parse_number("start x", start_x)?,
            parse_number("start y", start_y)?,
        ),
        goal: IVec2::new(parse_number("goal x", goal_x)?, parse_number("goal y", goal_y)?),
        optimal_length: parse_number("the length", length)?,
    })
}

fn parse_number<T: FromStr>(name: &str, text: &str) -> Result<T> {
    let parsed = text.parse().ok();
    parsed.with_context(|| format!("{name} is {text:?}, which is not a number that it can be"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\nT.G\n";

    fn refusal(text: &str) -> String {
        format!("{:#}", Map::parse(text).unwrap_err())
    }

    #[test]
    fn line_endings_and_blank_lines_do_not_matter() {
        let map = Map::parse(MAP).unwrap();
        assert_eq!(map.open, [true, false, true, false, true, true]);
        assert_eq!(Map::parse(&MAP.replace('\n', " \r\n\r\n")).unwrap(), map);
        assert_eq!(Map::parse(&MAP.replace('\n', "\r")).unwrap(), map);
    }

    #[test]
    fn each_fault_names_its_line() {
        assert!(refusal(&MAP.replace("T.G", "T.")).starts_with("line 6: the row has 2 tiles"));
        assert!(refusal(&MAP.replace('@', "?")).starts_with("line 5: column 2 is '?'"));
        assert!(refusal(&MAP.replace('3', "-3")).starts_with("line 3: width is \"-3\""));
        assert!(refusal(&MAP.replace('2', "1")).starts_with("line 6: the header says height 1"));
        assert!(refusal(&MAP.replace('2', "4000000000")).contains("ends after 2 rows"));
        assert!(refusal("v 0 0 0").starts_with("line 1: expected"));
    }

    #[test]
    fn a_scenario_may_name_a_map_with_spaces() {
        let scenarios = parse_scenarios("version 1\n0\tmy map.map\t3\t2\t0\t1\t2\t0\t2.5\n").unwrap();
        assert_eq!(
            (scenarios[0].start, scenarios[0].goal),
            (IVec2::Y, IVec2::new(2, 0))
        );
        let error = parse_scenarios("version 1\n0 a.map 3 2\n").unwrap_err();
        assert!(format!("{error:#}").starts_with("line 2: the row has 4 fields"));
    }
}
