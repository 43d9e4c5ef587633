//! Small boards drawn as text.

use foewise::World;
use foewise::grid::{Cell, CellArea, TileDef, TileMap};
use foewise::tile_enemy::*;

pub struct Scene {
    pub world: World,
    pub board: BoardId,
    pub targets: Vec<TileActorId>,
    pub enemies: Vec<TileActorId>,
}

impl Scene {
    /// The first row is `y = 0`. `@` is a target, `e` an enemy, `#` a wall, `~` water, `+` a door, `%` smoke.
    pub fn new(rows: &[&str], def: TileEnemyDef) -> Self {
        let area = CellArea::new(Cell::ZERO, Cell::new(rows[0].len() as i32, rows.len() as i32));
        let symbols: Vec<_> = area.cells().zip(rows.concat().chars()).collect();
        let tile = |&(_, symbol): &(Cell, char)| match symbol {
            '#' => TileDef::WALL,
            '~' => TileDef::WATER,
            '+' => TileDef::DOOR,
            '%' => TileDef::SMOKE,
            _ => TileDef::FLOOR,
        };
        let mut scene = Self::empty(
            &BoardDef::new(area),
            &symbols.iter().map(tile).collect::<Vec<_>>(),
        );
        for (cell, symbol) in symbols {
            match symbol {
                '@' => drop(scene.add_target(cell)),
                'e' => drop(scene.add_enemy(cell, def)),
                _ => {}
            }
        }
        scene
    }

    pub fn empty(def: &BoardDef, tiles: &[TileDef]) -> Self {
        let mut world = World::default();
        let board = world.tiles_mut().add_board(def, tiles).unwrap();
        Self {
            world,
            board,
            targets: Vec::new(),
            enemies: Vec::new(),
        }
    }

    pub fn open(width: i32, height: i32) -> Self {
        let area = CellArea::new(Cell::ZERO, Cell::new(width, height));
        Self::empty(&BoardDef::new(area), &vec![TileDef::FLOOR; area.cell_count()])
    }

    pub fn add_target(&mut self, cell: Cell) -> TileActorId {
        let target = self
            .world
            .tiles_mut()
            .add_target(self.board, cell, &TileTargetDef::default())
            .unwrap();
        self.targets.push(target);
        target
    }

    pub fn add_enemy(&mut self, cell: Cell, def: TileEnemyDef) -> TileActorId {
        let enemy = self.world.tiles_mut().add_enemy(self.board, cell, &def).unwrap();
        self.enemies.push(enemy);
        enemy
    }

    pub fn tiles(&mut self) -> &mut Tiles {
        self.world.tiles_mut()
    }

    pub fn map(&self) -> &TileMap {
        self.world.tiles().map(self.board).unwrap()
    }

    pub fn set_tile(&mut self, x: i32, y: i32, tile: TileDef) {
        self.world
            .tiles_mut()
            .set_tiles(self.board, &[(Cell::new(x, y), tile)])
            .unwrap();
    }

    pub fn teleport_target(&mut self, x: i32, y: i32) {
        self.world
            .tiles_mut()
            .teleport(self.targets[0], Cell::new(x, y))
            .unwrap();
    }

    pub fn cell(&self, actor: TileActorId) -> Cell {
        self.world.tiles().actor_info(actor).unwrap().cell
    }

    /// Of the first enemy.
    pub fn position(&self) -> [i32; 2] {
        self.cell(self.enemies[0]).to_array()
    }

    /// Of the first enemy.
    pub fn mind(&self) -> TileEnemyInfo {
        self.world
            .tiles()
            .actor_info(self.enemies[0])
            .unwrap()
            .enemy
            .unwrap()
    }

    pub fn turn(&mut self) -> Vec<TileEvent> {
        self.hosted_turn(|_, request| panic!("{request:?} was not expected"))
    }

    pub fn turns(&mut self, count: usize) -> Vec<TileEvent> {
        (0..count).flat_map(|_| self.turn()).collect()
    }

    pub fn hosted_turn(
        &mut self,
        mut host: impl FnMut(&mut World, &TurnRequest) -> TurnChoice,
    ) -> Vec<TileEvent> {
        let mut progress = self.world.take_turn(self.board, ONE_TURN).unwrap();
        while let TurnStatus::AwaitingHost(request) = progress {
            let choice = host(&mut self.world, &request);
            progress = self.world.answer_turn(self.board, request.enemy, choice).unwrap();
        }
        assert_eq!(progress, TurnStatus::Finished);
        self.tiles().drain_events().collect()
    }

    /// Goes on with a turn to its end, and answers its reactions.
    pub fn finish_turn(&mut self, mut status: TurnStatus, answer: &Answer) -> Vec<TileEvent> {
        while status == TurnStatus::Reacting {
            react(&mut self.world, self.board, answer);
            status = self.world.continue_turn(self.board).unwrap();
        }
        assert_eq!(status, TurnStatus::Finished);
        self.tiles().drain_events().collect()
    }

    /// The waiting events in words.
    pub fn news(&mut self) -> String {
        tell(&self.tiles().drain_events().collect::<Vec<_>>())
    }

    /// The events of one turn in words.
    pub fn story(&mut self) -> String {
        tell(&self.turn())
    }
}

pub type Answer<'a> = dyn Fn(&mut World, &TileReaction) + 'a;

/// Answers every waiting reaction, and lists them.
pub fn react(world: &mut World, board: BoardId, answer: &Answer) -> Vec<TileReaction> {
    let mut answered = Vec::new();
    while let Some(reaction) = world.next_reaction(board).unwrap() {
        answer(world, &reaction);
        world.tiles_mut().end_reaction(board).unwrap();
        answered.push(reaction);
    }
    answered
}

pub fn tell(events: &[TileEvent]) -> String {
    let words = |event: &TileEvent| match event.kind {
        TileEventKind::StateChanged => {
            let state = ["Idle", "Chase", "Attack", "Custom"][event.state.number() as usize];
            format!("{state} {:?}", event.reason)
        }
        TileEventKind::Waited | TileEventKind::IllegalChoice => {
            format!("{:?} {:?}", event.kind, event.reason)
        }
        kind => format!("{kind:?} {},{}", event.to.x, event.to.y),
    };
    events.iter().map(words).collect::<Vec<_>>().join("; ")
}

/// The default enemy with some changes.
pub fn enemy(change: impl FnOnce(&mut TileEnemyDef)) -> TileEnemyDef {
    let mut def = TileEnemyDef::default();
    change(&mut def);
    def
}

pub fn plain() -> TileEnemyDef {
    TileEnemyDef::default()
}
