//! The world's methods for tiles.

use super::World;
use crate::Result;
use crate::grid::Cell;
use crate::senses::Team;
use crate::tile_enemy::{
    BoardId, MoveReport, TileActorId, TileReaction, Tiles, TurnChoice, TurnInputs, TurnStatus,
};

impl World {
    /// The boards, and the actors on them.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// Changes the boards, and the actors on them.
    pub fn tiles_mut(&mut self) -> &mut Tiles {
        &mut self.tiles
    }

    /// Lets `duration` pass on a board, where [`ONE_TURN`](crate::tile_enemy::ONE_TURN) is an ordinary turn.
    ///
    /// Every enemy that is due in that time acts, unless the turn has to stop and ask the host.
    pub fn take_turn(&mut self, board: BoardId, duration: i32) -> Result<TurnStatus> {
        let (tiles, inputs) = self.split_tiles();
        tiles.take_turn(board, duration, inputs)
    }

    /// Plays the turn of each member of a team, in the order in which they joined the board. See
    /// [`take_unit_turn`](Self::take_unit_turn).
    pub fn take_team_turn(&mut self, board: BoardId, team: Team) -> Result<TurnStatus> {
        let (tiles, inputs) = self.split_tiles();
        tiles.take_team_turn(board, team, inputs)
    }

    /// Plays one actor's turn, while its board's clock stands still. An enemy walks within its move points, and
    /// then attacks if it can. For a target, which the game has moved already, this only ends its turn.
    ///
    /// The actor then gets its move points back, and a turn of its conditions and cooldown has passed.
    pub fn take_unit_turn(&mut self, actor: TileActorId) -> Result<TurnStatus> {
        let (tiles, inputs) = self.split_tiles();
        tiles.take_unit_turn(actor, inputs)
    }

    /// Goes on with the moves that wait, as far as the next reaction, and opens that. Answer it, and then call
    /// [`Tiles::end_reaction`].
    ///
    /// Call it until it gives `None`: after each move of an actor, and whenever a turn is
    /// [reacting](TurnStatus::Reacting). Inside an open reaction it gives only those that the answer has raised.
    pub fn next_reaction(&mut self, board: BoardId) -> Result<Option<TileReaction>> {
        self.tiles.next_reaction(board, &self.teams)
    }

    /// Walks an actor along a path, which may start with its own cell, by the rules of [`Tiles::try_move`]. It
    /// opens doors on the way, and passes allies if it can go on to a free tile.
    pub fn move_along(&mut self, actor: TileActorId, path: &[Cell]) -> Result<MoveReport> {
        self.tiles.move_along(actor, path, &self.teams)
    }

    /// Answers the request that a turn stopped with, and goes on with that turn.
    ///
    /// A choice that the rules do not allow is not an error: an event reports it, and the enemy waits.
    pub fn answer_turn(
        &mut self,
        board: BoardId,
        enemy: TileActorId,
        choice: TurnChoice,
    ) -> Result<TurnStatus> {
        let (tiles, inputs) = self.split_tiles();
        tiles.answer_turn(board, enemy, choice, inputs)
    }

    /// Goes on with a turn that was paused, or gives the request of one that waits, as after a restore.
    pub fn continue_turn(&mut self, board: BoardId) -> Result<TurnStatus> {
        let (tiles, inputs) = self.split_tiles();
        tiles.continue_turn(board, inputs)
    }

    /// Sends the enemies within a round radius to investigate a cell. Noise passes through walls.
    ///
    /// If an actor made the noise, only the enemies that are hostile to that actor take notice.
    pub fn make_tile_noise(
        &mut self,
        board: BoardId,
        cell: Cell,
        radius: i32,
        maker: Option<TileActorId>,
    ) -> Result<()> {
        self.tiles.make_noise(board, cell, radius, maker, &self.teams)
    }

    fn split_tiles(&mut self) -> (&mut Tiles, TurnInputs<'_>) {
        (
            &mut self.tiles,
            TurnInputs {
                seed: self.seed,
                teams: &self.teams,
            },
        )
    }
}
