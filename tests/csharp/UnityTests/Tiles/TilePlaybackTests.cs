using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Foewise.Testing;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    public sealed class TilePlaybackTests : TilePlayTest
    {
        [Test]
        public void MovesSlideSideBySideBetweenTheirTriggers()
        {
            Draw("e...@...e");
            Animator animator = Enemies[0].gameObject.AddComponent<Animator>()
                .Define(AnimatorControllerParameterType.Trigger, "Move", "Idle");
            Board.TakeTurn();
            Assert.AreEqual(new Vector2Int(1, 0), Enemies[0].Cell);

            Engine.Step(1f / 6);
            AssertAt(Middle(0) + (Vector3.right / 2), Enemies[0]);
            AssertAt(Middle(8) - (Vector3.right / 2), Enemies[1]);
            Engine.Step(1f / 5);

            AssertAt(Middle(1), Enemies[0]);
            Assert.AreEqual("Move Idle", string.Join(" ", animator.Triggers()));
            Assert.IsFalse(Board.IsAnimating);
        }

        [Test]
        public void AttacksComeOneAfterAnotherOnceTheirVictimHasArrived()
        {
            Draw("e.e", ".@.", "...", "e..");
            var times = new List<float>();
            Player.OnAttacked.AddListener(_ => times.Add(Time.time));
            float start = Time.time;
            Player.TryMove(new Vector2Int(1, 0));
            Board.TakeTurn();
            Assert.IsTrue(Player.IsMoving && Enemies[2].IsMoving);

            Engine.Run(1);

            Assert.AreEqual(2, times.Count);
            Assert.AreEqual(1f / 3, times[0] - start, 0.04);
            Assert.AreEqual(0.2, times[1] - times[0], 0.04);
        }

        [Test]
        public void AnEnemyThatNobodySeesMovesAtOnce()
        {
            Draw("@#e..");
            Board.MakeNoise(new Vector2Int(4, 0), 9);
            Board.TakeTurn();
            AssertAt(Middle(3), Enemies[0]);
            Assert.IsFalse(Board.IsAnimating);
        }

        [Test]
        public void ACoroutineWaitsForAFastEnemysStepsAndItsAttack()
        {
            Draw("e..@");
            Engine.SetField(Enemies[0], "speed", 300);
            var story = new List<string>();
            Enemies[0].OnAttack.AddListener(_ => story.Add($"attack from {Enemies[0].transform.position.x}"));
            IEnumerator Turn()
            {
                yield return Board.TakeTurn();
                story.Add("done");
            }
            Board.StartCoroutine(Turn());

            Engine.Run(0.6f);
            Assert.IsEmpty(story);
            Engine.Run(0.5f);
            Assert.AreEqual($"attack from {2.5f}, done", string.Join(", ", story));
        }

        [Test]
        public void ANewTurnFinishesARunningMoveAndCallsBackOnce()
        {
            Draw("e....@");
            int calls = 0;
            Scripted chase = Enemies[0].gameObject.AddComponent<Scripted>();
            chase.Act = enemy => enemy.MoveTo(enemy.Cell + Vector2Int.right, () => calls++);
            Board.TakeTurn();
            Engine.Step();
            chase.Act = _ => { };

            Board.TakeTurn();
            AssertAt(Middle(1), Enemies[0]);
            Engine.Run(1);

            Assert.AreEqual(1, calls);
        }

        [Test]
        public void ALateCallbackOfACustomMovementDoesNotEndTheNextMove()
        {
            Draw("e....@");
            var hop = new Hop();
            Enemies[0].MovementStrategy = hop;
            Board.TakeTurn();
            Board.TakeTurn();
            AssertAt(Middle(1), Enemies[0]);

            hop.Callbacks[0]();
            Assert.IsTrue(Enemies[0].IsMoving);
            hop.Callbacks[1]();
            Engine.Step();

            AssertAt(Middle(2), Enemies[0]);
            Assert.IsFalse(Board.IsAnimating);
        }

        [Test]
        public void BehavioursAreSwappedAtRunTime()
        {
            Draw("e......@");
            Scripted first = Enemies[0].gameObject.AddComponent<Scripted>();
            first.Act = _ => { };
            PlayTurn();
            Assert.AreEqual(0, Enemies[0].Cell.x);

            UnityEngine.Object.Destroy(first);
            Scripted second = Enemies[0].gameObject.AddComponent<Scripted>();
            second.Act = enemy => enemy.MoveTowards(new Vector2Int(1, 0));
            PlayTurn();
            PlayTurn();
            Assert.AreEqual(1, Enemies[0].Cell.x);

            second.enabled = false;
            PlayTurn();
            Assert.AreEqual(2, Enemies[0].Cell.x);
        }

        [Test]
        public void AnIllegalMoveIsLoggedOnItsEnemyAndItsCallbackStillComes()
        {
            Draw("e...@");
            int calls = 0;
            Enemies[0].gameObject.AddComponent<Scripted>().Act =
                enemy => enemy.MoveTo(new Vector2Int(3, 0), () => calls++);
            PlayTurn();
            ExpectLog(LogType.Error, "'Enemy (0, 0)'", "Chase", "(3, 0)");
            Assert.AreEqual(1, calls);
        }

        [Test]
        public void ABehaviourMaySummonAnEnemyAndAttackFromAStateOfItsOwn()
        {
            Draw("@e.");
            Enemies[0].gameObject.AddComponent<Enraged>();
            var story = new List<string>();
            Enemies[0].OnStateChanged.AddListener(state => story.Add(state.ToString()));
            Enemies[0].OnAttack.AddListener(victim => story.Add(victim.name));
            Enemies[0].ChangeState(EnemyState.Custom);

            PlayTurn();

            Assert.AreEqual("Custom Player", string.Join(" ", story));
            Assert.AreEqual("Minion", Board.ActorAt(new Vector2Int(2, 0))!.name);
        }

        [TestCase("throws")]
        [TestCase("kills")]
        [TestCase("takes a turn")]
        [TestCase("loads")]
        [TestCase("ends the world")]
        public void AHandlerMayDoAnything(string deed)
        {
            Draw("e@e");
            byte[] saved = SavedGame.Save();
            int hits = 0;
            Action act = deed switch
            {
                "throws" => () => throw new FormatException("oops"),
                "kills" => () => Enemies[1].gameObject.SetActive(false),
                "takes a turn" => () => Board.TakeTurn(),
                "loads" => () => SavedGame.Load(saved),
                _ => FoewiseDriver.DisposeWorld,
            };
            Player.OnAttacked.AddListener(_ => (++hits == 1 ? act : () => { })());

            PlayTurn();

            Assert.AreEqual(deed == "takes a turn" ? 4 : deed == "throws" ? 2 : 1, hits);
            Assert.AreEqual(deed == "throws" ? 1 : 0, GameLog.Take(LogType.Exception).Count);
        }

        [Test]
        public void SavingFirstShowsTheAttacksThatAreStillToCome()
        {
            Draw("e@e");
            int hits = 0;
            Player.OnAttacked.AddListener(_ => hits++);
            Board.TakeTurn();
            Assert.AreEqual(1, hits);

            SavedGame.Save();

            Assert.AreEqual(2, hits);
        }

        [Test]
        public void ADoorIsReportedWhenThePlayerOpensIt()
        {
            Draw("@+.");
            var doors = new List<Vector2Int>();
            Board.OnDoorOpened.AddListener(doors.Add);
            Assert.AreEqual(2, Player.Look().Length);
            int calls = 0;

            Assert.AreEqual(MoveResult.OpenedDoor, Player.TryMove(Vector2Int.right, () => calls++));

            Assert.AreEqual((Vector2Int.right, 1, 3), (doors.Single(), calls, Player.Look().Length));
        }

        [Test]
        public void SteadyTurnsMakeNoGarbage()
        {
            Draw("e.......e", "....@....", "e.......e");
            Enemies[0].gameObject.AddComponent<Scripted>().Act = enemy => enemy.MoveTowards(Player.Cell);
            int turns = 0;
            void Frame()
            {
                if (!Board.IsAnimating)
                {
                    Player.TryMove(Player.Cell + (turns++ % 6 < 3 ? Vector2Int.left : Vector2Int.right));
                    Board.TakeTurn();
                }
                Engine.Step(0.1f);
            }
            Assert.AreEqual(0L, Garbage.OfSteadyFrames(Frame, 300, 300));
            Assert.Greater(turns, 50);
        }

        private sealed class Scripted : ChaseBaseBehaviour
        {
            public Action<TileEnemy> Act { get; set; } = null!;

            public override void Action() => Act(Enemy);
        }

        private sealed class Enraged : BaseBehaviour
        {
            public override EnemyState State => EnemyState.Custom;

            public override void Action()
            {
                Assert.IsTrue(Spawn<TileEnemy>("Minion", Middle(2)).IsPlaced);
                Enemy.Attack();
            }
        }

        private sealed class Hop : IMovementStrategy
        {
            public List<Action> Callbacks { get; } = new List<Action>();

            public void Move(Transform transform, Vector3 position, Animator? animator, Action onComplete) =>
                Callbacks.Add(onComplete);
        }
    }
}
