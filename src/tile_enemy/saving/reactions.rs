//! A board's triggers and agenda, to and from their stored types.
//!
//! They need no check, because each id and cell in them is tested against the board when it is used.

use super::stored;
use crate::grid::{CellArea, Range};
use crate::tile_enemy::board::BoardRuntime;
use crate::tile_enemy::board::agenda::{Course, Move, Task};
use crate::tile_enemy::board::triggers::Watch;
use crate::tile_enemy::{BoardId, TileReaction};

impl stored::Section {
    pub(super) fn capture_reactions(&mut self, runtime: &BoardRuntime) -> Option<stored::Reactions> {
        let BoardRuntime { triggers, agenda, .. } = runtime;
        if !triggers.notice_moves() && !triggers.on_attacks && agenda.tasks.is_empty() {
            return None;
        }
        let tasks = agenda.tasks.iter().map(|task| match *task {
            Task::React(reaction) => stored::Task::React(capture_reaction(&reaction)),
            Task::Move(moving) => stored::Task::Move(stored::Move {
                actor: moving.actor,
                cell: moving.cell,
                steps_taken: moving.steps_taken,
                course: match moving.course {
                    Course::Push { origin, distance } => stored::Course::Push(origin, distance),
                    Course::Pull { goal, distance } => stored::Course::Pull(goal, distance),
                    Course::Path { next, end } => {
                        let ahead = &agenda.path_cells[next as usize..end as usize];
                        stored::Course::Path(self.cells.add(ahead.iter().copied()))
                    }
                    Course::Stopped => stored::Course::Stopped,
                },
            }),
        });
        Some(stored::Reactions {
            marks: self.marks.add(triggers.marks.iter().copied()),
            watches: self.watches.add(triggers.watches.iter().map(capture_watch)),
            on_attacks: triggers.on_attacks,
            tasks: self.tasks.add(tasks),
        })
    }

    pub(super) fn restore_reactions(&self, id: BoardId, saved: &stored::Board, runtime: &mut BoardRuntime) {
        let saved = saved.reactions.unwrap_or_default();
        let BoardRuntime { triggers, agenda, .. } = runtime;
        self.marks.get(saved.marks).clone_into(&mut triggers.marks);
        let watches = self.watches.get(saved.watches).iter().map(restore_watch);
        triggers.watches.clear();
        triggers.watches.extend(watches);
        triggers.on_attacks = saved.on_attacks;

        agenda.clear();
        for task in self.tasks.get(saved.tasks) {
            let restored = match task {
                stored::Task::React(reaction) => Task::React(restore_reaction(id, reaction)),
                stored::Task::Move(moving) => Task::Move(Move {
                    actor: moving.actor,
                    cell: moving.cell,
                    steps_taken: moving.steps_taken,
                    course: match moving.course {
                        stored::Course::Push(origin, distance) => Course::Push { origin, distance },
                        stored::Course::Pull(goal, distance) => Course::Pull { goal, distance },
                        stored::Course::Path(ahead) => agenda.add_path(self.cells.get(ahead)),
                        stored::Course::Stopped => Course::Stopped,
                    },
                }),
            };
            agenda.tasks.push_back(restored);
        }
    }
}

fn capture_watch(watch: &Watch) -> stored::Watch {
    match *watch {
        Watch::Fixed { mark, area } => stored::Watch::Fixed(mark, [area.min, area.size]),
        Watch::Kept { watcher, range } => stored::Watch::Kept(watcher, range.radius, range.shape),
    }
}

fn restore_watch(watch: &stored::Watch) -> Watch {
    match *watch {
        stored::Watch::Fixed(mark, [min, size]) => Watch::Fixed {
            mark,
            area: CellArea::new(min, size),
        },
        stored::Watch::Kept(watcher, radius, shape) => Watch::Kept {
            watcher,
            range: Range::new(radius, shape),
        },
    }
}

fn capture_reaction(reaction: &TileReaction) -> stored::Reaction {
    stored::Reaction {
        kind: reaction.kind,
        actor: reaction.actor,
        victim: reaction.victim,
        watcher: reaction.watcher,
        from: reaction.from,
        to: reaction.to,
        mark: reaction.mark,
    }
}

fn restore_reaction(board: BoardId, reaction: &stored::Reaction) -> TileReaction {
    TileReaction {
        kind: reaction.kind,
        board,
        actor: reaction.actor,
        victim: reaction.victim,
        watcher: reaction.watcher,
        from: reaction.from,
        to: reaction.to,
        mark: reaction.mark,
    }
}
