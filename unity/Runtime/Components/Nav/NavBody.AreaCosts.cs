#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Foewise
{
    /// <summary>What a metre of one navmesh area costs a body, in place of what it costs everyone else.</summary>
    [Serializable]
    public struct OwnAreaCost : IEquatable<OwnAreaCost>
    {
        /// <summary>The area, from 0 to 31.</summary>
        [NavArea, Tooltip("The navmesh area.")]
        public int area;

        /// <summary>What a metre of the area costs, from 1 up.</summary>
        [Min(1), Tooltip("What a metre of the area costs this body, from 1 up.")]
        public float cost;

        /// <summary>Whether two entries have the same area and the same cost.</summary>
        public static bool operator ==(OwnAreaCost left, OwnAreaCost right) => left.Equals(right);

        /// <summary>Whether two entries differ in their area or their cost.</summary>
        public static bool operator !=(OwnAreaCost left, OwnAreaCost right) => !left.Equals(right);

        /// <inheritdoc/>
        public readonly bool Equals(OwnAreaCost other) => area == other.area && cost.Equals(other.cost);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is OwnAreaCost other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(area, cost);
    }

    // The body's own area costs. The world has them as one table, in which zero leaves an area to the navmesh.
    public abstract partial class NavBody
    {
        private const string AreaCostsName = "area_costs";

        private OwnAreaCost[] authoredAreaCosts = Array.Empty<OwnAreaCost>();
        private OwnAreaCost[] sentAreaCosts = Array.Empty<OwnAreaCost>();

        /// <summary>Sets what a metre of an area costs this body. As in Unity, a cost below 1 counts as 1.</summary>
        public void SetAreaCost(int areaIndex, float areaCost)
        {
            CheckArea(areaIndex);
            var entry = new OwnAreaCost { area = areaIndex, cost = NavMeshes.ClampAreaCost(areaCost) };
            int place = PlaceOf(areaIndex, areaCosts);
            if (place < 0)
            {
                place = areaCosts.Length;
                Array.Resize(ref areaCosts, place + 1);
            }
            areaCosts[place] = entry;
        }

        /// <summary>What a metre of an area costs this body: its own cost, or else that of its navmesh.</summary>
        public float GetAreaCost(int areaIndex)
        {
            CheckArea(areaIndex);
            float own = CostIn(areaCosts, areaIndex);
            return own > 0 ? own
                : Id.IsNull || mesh.IsNull ? UnityEngine.AI.NavMesh.GetAreaCost(areaIndex)
                : World.NavMeshes.GetAreaCost(mesh, (uint)areaIndex);
        }

        private static void CheckArea(int areaIndex)
        {
            if (areaIndex is < 0 or >= AreaCosts.AreaCount)
            {
                throw new ArgumentOutOfRangeException(nameof(areaIndex), areaIndex, "An area is from 0 to 31.");
            }
        }

        /// <summary>Of several entries for one area, the last counts.</summary>
        private static int PlaceOf(int area, OwnAreaCost[] costs)
        {
            int place = costs.Length - 1;
            while (place >= 0 && costs[place].area != area)
            {
                place--;
            }
            return place;
        }

        private static float CostIn(OwnAreaCost[] costs, int area)
        {
            int place = PlaceOf(area, costs);
            return place < 0 ? 0 : NavMeshes.ClampAreaCost(costs[place].cost);
        }

        private static bool AreSame(OwnAreaCost[] one, OwnAreaCost[] other)
        {
            bool areSame = one.Length == other.Length;
            for (int place = 0; areSame && place < one.Length; place++)
            {
                areSame = one[place].Equals(other[place]);
            }
            return areSame;
        }

        private void SendAreaCosts()
        {
            if (AreSame(areaCosts, sentAreaCosts))
            {
                return;
            }
            for (int area = 0; area < AreaCosts.AreaCount; area++)
            {
                float cost = CostIn(areaCosts, area);
                if (cost != CostIn(sentAreaCosts, area))
                {
                    World.Agents.SetAreaCost(id, (uint)area, cost);
                }
            }
            Array.Resize(ref sentAreaCosts, areaCosts.Length);
            areaCosts.CopyTo(sentAreaCosts, 0);
            foreach (OwnAreaCost entry in areaCosts)
            {
                if (entry.area is < 0 or >= AreaCosts.AreaCount)
                {
                    Faults.Report(this, "each area in its Area Costs must be from 0 to 31. Others are left out.");
                }
            }
        }

        private void SaveAreaCosts(SavedRecord record)
        {
            if (!AreSame(areaCosts, authoredAreaCosts))
            {
                record.ChangedSettings.Add(AreaCostsName);
            }
        }

        /// <summary>Takes the saved costs if the game had changed them, and otherwise the level's.</summary>
        private void RestoreAreaCosts(SavedRecord record)
        {
            sentAreaCosts = Enumerable.Range(0, AreaCosts.AreaCount)
                .Select(area => new OwnAreaCost { area = area, cost = World.Agents.GetAreaCost(id, (uint)area) })
                .Where(entry => entry.cost > 0)
                .ToArray();
            areaCosts = (record.ChangedSettings.Contains(AreaCostsName) ? sentAreaCosts : authoredAreaCosts).ToArray();
            SendAreaCosts();
        }
    }
}
