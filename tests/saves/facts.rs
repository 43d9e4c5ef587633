//! What the public API says about a world, as named facts that can be kept in a file and compared later.
//!
//! A line names an object, and after a tab gives its facts: `agent porter<tab>status=Moving position=1,0,2`.
//! Only the expected facts are compared, so a struct may gain fields and an old file still holds.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};

use foewise::grid::{Cell, MovementClasses};
use foewise::nav_enemy::NavEvent;
use foewise::senses::Team;
use foewise::tile_enemy::{BoardId, TileActorId, TurnStatus};
use foewise::{Id, Result, World};

/// Fields that follow from solver state or from behaviour, either of which a release may change.
const UNSTORED_FIELDS: [&str; 3] = ["remaining_distance", "desired_velocity", "proposal"];
const TOLERANCE: f64 = 0.001;

/// The bits of ids by name. A name starts with the kind of object, as in `agent porter`.
#[derive(Clone, Default)]
pub struct Names(BTreeMap<String, u64>);

impl Names {
    pub fn parse(text: &str) -> Self {
        let entry = |(name, bits): (&str, &str)| (name.to_owned(), bits.parse().expect("an id's bits"));
        Self(rows(text).map(entry).collect())
    }

    pub fn add<K: Id>(&mut self, name: impl Into<String>, id: K) -> K {
        self.0.insert(name.into(), id.to_bits());
        id
    }

    pub fn id<K: Id>(&self, name: &str) -> K {
        K::from_bits(self.0[name]).expect("a named id is not null")
    }

    fn all<K: Id>(&self, kind: &str) -> impl Iterator<Item = (&String, K)> {
        let names = self.0.keys().filter(move |name| name.starts_with(kind));
        names.map(|name| (name, self.id(name)))
    }
}

impl Display for Names {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(name, bits)| writeln!(out, "{name}\t{bits}"))
    }
}

fn rows(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines()
        .map(|line| line.split_once('\t').expect("a line has a tab"))
}

type Fields = BTreeMap<String, String>;

#[derive(Default)]
pub struct Facts(BTreeMap<String, Fields>);

impl Facts {
    /// Describes the named objects, and takes the world's waiting events.
    pub fn take_from(world: &mut World, names: &Names) -> Result<Self> {
        let mut facts = Self::default();
        facts.note_events(world);
        facts.note_interaction(world, names);
        facts.note_navigation(world, names);
        for (name, board) in names.all("board") {
            facts.note_board(world, name, board)?;
        }
        for (name, actor) in names.all("actor") {
            facts.note_actor(world, name, actor);
        }
        let foes = |number| Ok(world.teams().foes_of(Team::new(number)?));
        facts.note("world", "foes", (0..32).map(foes).collect::<Result<Vec<_>>>()?);
        facts.note("world", "agents", world.agent_count());
        facts.note("world", "colliders", world.colliders().len());
        Ok(facts)
    }

    /// Asserts every fact of a file.
    pub fn assert_all(&self, expected: &str) {
        rows(expected).for_each(|(object, facts)| self.assert(object, facts));
    }

    #[track_caller]
    pub fn assert(&self, object: &str, expected: &str) {
        for fact in expected.split_whitespace() {
            let (field, value) = fact.split_once('=').expect("a fact has a value");
            let found = self.0.get(object).and_then(|fields| fields.get(field));
            assert!(
                found.is_some_and(|found| are_alike(found, value)),
                "{object}: {field} is {found:?}, not {value}"
            );
        }
    }

    fn note_events(&mut self, world: &mut World) {
        let interactions = world.interactors_mut().drain_events().collect();
        self.note_list("interact event", interactions);
        self.note_list("tile event", world.tiles_mut().drain_events().collect());
        let nav_events: Vec<NavEvent> = world.drain_nav_events().collect();
        for (number, event) in nav_events.iter().enumerate() {
            let text = format!("{:?}", event.what).replace("Agent(", "");
            let kind = text.split([' ', ')']).next().unwrap_or_default();
            self.note(&format!("nav event {number}"), "kind", format_args!("{kind}"));
        }
        self.note_list("nav event", nav_events);
    }

    fn note_interaction(&mut self, world: &World, names: &Names) {
        for (name, id) in names.all("owner") {
            self.note_object(name, world.colliders().owner_def(id));
        }
        for (name, id) in names.all("collider") {
            self.note_object(name, world.colliders().info(id));
        }
        for (name, id) in names.all("interactor") {
            self.note_object(name, world.interactors().info(id));
        }
    }

    fn note_navigation(&mut self, world: &World, names: &Names) {
        for (name, id) in names.all("obstacle") {
            self.note_object(name, world.navmeshes().obstacle_def(id));
        }
        for (name, id) in names.all("link") {
            self.note_object(name, world.navmeshes().link_def(id));
        }
        for (name, id) in names.all("target") {
            self.note_object(name, world.nav_target_def(id));
        }
        for (name, id) in names.all("agent") {
            self.note_object(name, world.agent_info(id));
            if let (Ok(info), Ok(def)) = (world.nav_enemy_info(id), world.nav_enemy_def(id)) {
                self.note(&format!("{name} mind"), "", info);
                self.note(&format!("{name} settings"), "", def);
            }
            if let Some(order) = world.host_orders().find(|order| order.agent == id) {
                self.note(&format!("{name} order"), "", order);
            }
        }
        let hosted: Vec<_> = world.hosted_nav_enemies().map(|enemy| enemy.agent).collect();
        self.note("world", "hosted", hosted);
    }

    fn note_board(&mut self, world: &mut World, name: &str, board: BoardId) -> Result<()> {
        // A turn that waits for an answer only asks again.
        if world.tiles().board_info(board)?.in_turn
            && let TurnStatus::AwaitingHost(request) = world.continue_turn(board)?
        {
            self.note(&format!("{name} request"), "", request);
        }
        let (tiles, map) = (world.tiles(), world.tiles().map(board)?);
        self.note(name, "", tiles.board_info(board)?);
        self.note(name, "rules", map.rules());
        let mut explored: Vec<Cell> = tiles.explored_cells(board)?.collect();
        explored.sort_by_key(|cell| (cell.y, cell.x));
        self.note(name, "explored", explored);
        for cell in map.area().cells() {
            let tile = map.tile(cell);
            if (tile.movement, tile.opaque, tile.cost) != (MovementClasses::WALK, false, 1) {
                let field = format!("{},{}", cell.x, cell.y);
                self.note(
                    &format!("{name} tiles"),
                    &field,
                    (tile.movement.0, tile.opaque, tile.cost),
                );
            }
        }
        Ok(())
    }

    fn note_actor(&mut self, world: &World, name: &str, actor: TileActorId) {
        let tiles = world.tiles();
        self.note_object(name, tiles.actor_info(actor));
        if let (Ok(def), Ok(cells)) = (tiles.enemy_def(actor), tiles.telegraphed_cells(actor)) {
            self.note(&format!("{name} settings"), "", def);
            self.note(name, "telegraph", cells);
        }
    }

    fn note_list(&mut self, name: &str, list: Vec<impl Debug>) {
        self.note(&format!("{name}s"), "count", list.len());
        for (number, item) in list.iter().enumerate() {
            self.note(&format!("{name} {number}"), "", item);
        }
    }

    fn note_object(&mut self, name: &str, found: Result<impl Debug>) {
        self.note(name, "exists", found.is_ok());
        if let Ok(value) = found {
            self.note(name, "", value);
        }
    }

    /// Notes a fact for each field of `value`. Members of tuples and lists share their field's fact.
    fn note(&mut self, object: &str, prefix: &str, value: impl Debug) {
        let fields = self.0.entry(object.to_owned()).or_default();
        let text = format!("{value:#?}");
        let mut path = vec![prefix];
        for line in text.lines().map(|line| line.trim().trim_end_matches(',')) {
            if matches!(line, "}" | ")" | "]") {
                path.pop();
                continue;
            }
            let (field, rest) = line.split_once(": ").unwrap_or(("", line));
            path.push(field);
            if !rest.ends_with(['{', '(', '[']) {
                append(fields, &path, rest);
                path.pop();
            }
        }
    }
}

fn append(fields: &mut Fields, path: &[&str], value: &str) {
    let path: Vec<&str> = path.iter().copied().filter(|part| !part.is_empty()).collect();
    if path.iter().any(|part| UNSTORED_FIELDS.contains(part)) {
        return;
    }
    let values = fields.entry(path.join(".")).or_default();
    if !values.is_empty() {
        values.push(',');
    }
    values.extend(value.split_whitespace());
}

/// Whole numbers, such as tags and masks, must be equal. Others may differ by rounding.
fn are_alike(found: &str, expected: &str) -> bool {
    let is_alike = |(found, expected): (&str, &str)| match (found.parse::<f64>(), expected.parse::<f64>()) {
        (Ok(first), Ok(second)) if found.parse::<i128>().is_err() => (first - second).abs() <= TOLERANCE,
        _ => found == expected,
    };
    let (found, expected) = (found.split(','), expected.split(','));
    found.clone().count() == expected.clone().count() && found.zip(expected).all(is_alike)
}

impl Display for Facts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (object, fields) in &self.0 {
            let facts: Vec<_> = fields
                .iter()
                .map(|(field, value)| format!("{field}={value}"))
                .collect();
            writeln!(out, "{object}\t{}", facts.join(" "))?;
        }
        Ok(())
    }
}
