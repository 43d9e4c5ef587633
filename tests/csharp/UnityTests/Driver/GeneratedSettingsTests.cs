using System;
using System.Linq;
using System.Runtime.InteropServices;
using NUnit.Framework;
using UnityEngine;

namespace Foewise.Tests
{
    /// <summary>What the generator writes for settings, against the library and the runtime's own layout.</summary>
    public sealed class GeneratedSettingsTests
    {
        private delegate bool Read<TDef>(ref TDef def);

        private delegate void Take<TDef>(in TDef def);

        [Test]
        public void NewComponentsHaveTheDefaultsThatTheLibraryHas()
        {
            AgentDef onAnyGround = AgentDef.Default;
            onAnyGround.GroundLayers = uint.MaxValue;
            AssertReads(onAnyGround, Add<NavAgent>().ReadSettings);
            AssertReads(NavEnemyDef.Default, Add<NavEnemy>().ReadSettings);
            AssertReads(NavTargetDef.Default, Add<NavTarget>().ReadSettings);
            AssertReads(BoardDef.Default, Add<TileBoard>().ReadSettings);
            AssertReads(TileEnemyDef.Default, Add<TileEnemy>().ReadSettings);
            AssertReads(TileTargetDef.Default, Add<TileTarget>().ReadSettings);
            InteractorDef asUnitysRays = InteractorDef.Default;
            asUnitysRays.AimBlockingLayers = ~(1u << LayerMask.NameToLayer("Ignore Raycast"));
            AssertReads(asUnitysRays, Add<Interactor>().ReadSettings);
            AssertReads(Tool.Default, ScriptableObject.CreateInstance<ToolItemData>().ReadSettings);
        }

        [Test]
        public void EachSettingIsTakenAndReadBackAndItsChangeIsNoticedOnce()
        {
            (NavAgent agent, NavEnemy enemy) = (Add<NavAgent>(), Add<NavEnemy>());
            (TileEnemy goblin, TileBoard board) = (Add<TileEnemy>(), Add<TileBoard>());
            AssertCopies<AgentDef>(AgentDef.Places, agent.ReadSettings, agent.TakeSettings);
            AssertCopies<NavEnemyDef>(NavEnemyDef.Places, enemy.ReadSettings, enemy.TakeSettings);
            AssertCopies<TileEnemyDef>(TileEnemyDef.Places, goblin.ReadSettings, goblin.TakeSettings);
            AssertCopies<BoardDef>(BoardDef.Places, board.ReadSettings, board.TakeSettings);
        }

        [Test]
        public void PlacesAreWhereTheRuntimePutsTheFields()
        {
            AssertPlaces<NavEnemyDef>(NavEnemyDef.Places);
            AssertPlaces<TileEnemyDef>(TileEnemyDef.Places);
            AssertPlaces<InteractorDef>(InteractorDef.Places);
        }

        private static T Add<T>() where T : Component
        {
            var holder = new GameObject();
            holder.SetActive(false);
            return holder.AddComponent<T>();
        }

        private static void AssertReads<TDef>(TDef expected, Read<TDef> read) =>
            Assert.IsFalse(read(ref expected), typeof(TDef).Name);

        private static void AssertCopies<TDef>(SettingPlace[] places, Read<TDef> read, Take<TDef> take)
            where TDef : struct
        {
            foreach (SettingPlace place in places)
            {
                TDef edited = default, sent = default;
                take(sent);
                Span<byte> word = MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref edited, 1)).Slice(place.Offset);
                bool isFloat = typeof(TDef).GetField(MemberName(place)).FieldType == typeof(float);
                (isFloat ? BitConverter.GetBytes(1f) : BitConverter.GetBytes(1)).CopyTo(word);

                take(edited);

                Assert.IsTrue(read(ref sent), place.Name);
                Assert.AreEqual(edited, sent, place.Name);
                Assert.IsFalse(read(ref sent), place.Name);
            }
        }

        private static void AssertPlaces<TDef>(SettingPlace[] places)
        {
            foreach (SettingPlace place in places)
            {
                Assert.AreEqual((int)Marshal.OffsetOf<TDef>(MemberName(place)), place.Offset, place.Name);
            }
        }

        private static string MemberName(SettingPlace place) =>
            string.Concat(place.Name.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word.Substring(1)));
    }
}
