#nullable enable
using System;
using Foewise.Native;

namespace Foewise
{
    public sealed unsafe partial class Tiles
    {
        /// <summary>The duration of an ordinary turn, and the cost of an ordinary action.</summary>
        public const int OneTurn = 100;

        /// <summary>For each enemy that has any, its strategies by the number of their state.</summary>
        private readonly Attachments<ITileStrategy?[]> strategies = new Attachments<ITileStrategy?[]>();

        private readonly TileTurn turn;
        private bool playing;

        /// <summary>Gives an enemy a strategy for one state. Null brings back the built-in behaviour.</summary>
        /// <remarks>A snapshot holds no C# objects, so set the strategies again in another world.</remarks>
        public void SetStrategy(TileActorId enemy, EnemyState state, ITileStrategy? strategy)
        {
            NativeMethods.foewise_tile_enemy_set_hosted(world.Id, enemy, state, Flag.Bits(strategy != null)).Check();
            ITileStrategy?[]? byState = strategies.Find(enemy.Bits);
            if (byState is null || byState.Length <= (int)state)
            {
                if (strategy is null)
                {
                    return;
                }
                Array.Resize(ref byState, (int)state + 1);
                strategies.Set(enemy.Bits, byState);
            }
            byState[(int)state] = strategy;
        }

        /// <summary>
        /// Lets time pass on a board. Every enemy that is due acts, and then the events are delivered in order.
        /// </summary>
        /// <param name="board">The board.</param>
        /// <param name="duration">What the player's action cost, where 100 is an ordinary turn.</param>
        public void TakeTurn(BoardId board, int duration = OneTurn)
        {
            PrepareTurn(board);
            TurnStatus status;
            TurnRequest request;
            NativeMethods.foewise_board_take_turn(world.Id, board, duration, &status, &request).Check();
            Play(board, status, &request);
        }

        /// <summary>Plays the turn of each member of a team, in the order in which they joined the board.</summary>
        public void TakeTeamTurn(BoardId board, uint team)
        {
            PrepareTurn(board);
            TurnStatus status;
            TurnRequest request;
            NativeMethods.foewise_board_take_team_turn(world.Id, board, team, &status, &request).Check();
            Play(board, status, &request);
        }

        /// <summary>
        /// Plays one actor's turn, after which its move points come back and a turn of its conditions has passed.
        /// An enemy walks and then attacks. For a target, which the game has moved already, the turn only ends.
        /// </summary>
        public void TakeUnitTurn(TileActorId actor)
        {
            BoardId board = Info(actor).Board;
            PrepareTurn(board);
            TurnStatus status;
            TurnRequest request;
            NativeMethods.foewise_tile_actor_take_turn(world.Id, actor, &status, &request).Check();
            Play(board, status, &request);
        }

        /// <summary>Finishes the turn or the move, if any, that a snapshot was taken in the middle of.</summary>
        public void ContinueTurn(BoardId board)
        {
            PrepareTurn(board);
            TurnRequest request;
            Play(board, Continue(board, &request), &request);
        }

        private void PrepareTurn(BoardId board)
        {
            if (openReactions > 0)
            {
                throw new InvalidOperationException(
                    "A reaction cannot start a turn, because it is part of a turn or a move.");
            }
            if (playing)
            {
                throw new InvalidOperationException("A strategy cannot start a turn, because it is part of one.");
            }
            ChooseAttackReactions(board);
        }

        private void Play(BoardId board, TurnStatus status, TurnRequest* request)
        {
            playing = true;
            world.HoldEvents();
            try
            {
                while (status != TurnStatus.Finished)
                {
                    status = status switch
                    {
                        TurnStatus.Paused => Resume(board, request),
                        TurnStatus.Reacting => React(board) ? Continue(board, request) : TurnStatus.Finished,
                        _ => Answer(board, request),
                    };
                }
            }
            finally
            {
                playing = false;
                world.ReleaseAndDispatchEvents();
            }
        }

        private TurnStatus Resume(BoardId board, TurnRequest* request)
        {
            world.CollectEvents();
            return Continue(board, request);
        }

        private TurnStatus Continue(BoardId board, TurnRequest* request)
        {
            TurnStatus status;
            NativeMethods.foewise_board_continue_turn(world.Id, board, &status, request).Check();
            return status;
        }

        private TurnStatus Answer(BoardId board, TurnRequest* request)
        {
            TurnAnswer answer = Ask(board, *request);
            if (world.IsDisposed)
            {
                return TurnStatus.Finished;
            }
            TurnStatus status;
            Status result = NativeMethods.foewise_board_answer_turn(world.Id, board, &answer, &status, request);
            if (result == Status.Ok)
            {
                return status;
            }
            // The strategy has restored a snapshot or removed the board, and this turn is gone with it.
            var refusal = new FoewiseException(result, NativeMethods.LastError());
            if (result == Status.WrongState || !Exists(board))
            {
                return TurnStatus.Finished;
            }
            world.ReportFailure(refusal);
            answer.Choice = TurnChoice.Fail;
            NativeMethods.foewise_board_answer_turn(world.Id, board, &answer, &status, request).Check();
            return status;
        }

        private TurnAnswer Ask(BoardId board, in TurnRequest request)
        {
            ITileStrategy?[]? byState = strategies.Find(request.Enemy.Bits);
            ITileStrategy? strategy = (int)request.State < byState?.Length ? byState![(int)request.State] : null;
            try
            {
                return turn.Run(board, request, strategy ?? throw MissingStrategy(request));
            }
            catch (Exception failure)
            {
                world.ReportFailure(failure);
                return new TurnAnswer { Enemy = request.Enemy, Choice = TurnChoice.Fail };
            }
        }

        private static InvalidOperationException MissingStrategy(in TurnRequest request) =>
            new InvalidOperationException(
                $"The enemy at {request.Cell} had a strategy for {TileText.NameOf(request.State)} when it was " +
                "saved. Call SetStrategy again after restoring a snapshot in another world.");
    }
}
