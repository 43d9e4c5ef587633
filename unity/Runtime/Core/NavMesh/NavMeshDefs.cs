#nullable enable

namespace Foewise
{
    public partial struct MeshDef
    {
        /// <summary>Describes an agent type. A step height of zero stands for the default.</summary>
        public MeshDef(float agentRadius, float agentHeight, float stepHeight = 0)
        {
            AgentRadius = agentRadius;
            AgentHeight = agentHeight;
            StepHeight = stepHeight;
        }
    }

    public partial struct DetailTriangle
    {
        /// <summary>The owner that stands for the floor that is nearest above or below.</summary>
        public const uint NearestFloor = uint.MaxValue;
    }

    public partial struct MeshQuery
    {
        /// <summary>The mask that allows every area.</summary>
        public const uint AllAreas = uint.MaxValue;

        /// <summary>How far from the mesh a point may be, unless a query says otherwise.</summary>
        public const float DefaultReach = 2;

        /// <summary>Makes a query of one navmesh.</summary>
        public MeshQuery(MeshId mesh, uint areas = AllAreas, float reach = DefaultReach)
        {
            Mesh = mesh;
            Areas = areas;
            Reach = reach;
        }

        /// <summary>A query of every area, with the default reach.</summary>
        public static implicit operator MeshQuery(MeshId mesh) => new MeshQuery(mesh);
    }

    public partial struct ObstacleDef
    {
        /// <summary>The one field that is a setting, and no part of the obstacle's shape.</summary>
        internal static readonly SettingPlace[] Places = FindPlaces();

        /// <summary>Describes an obstacle.</summary>
        public ObstacleDef(ObstacleShape shape, Vec3 center, Quat rotation, Vec3 size)
        {
            Shape = shape;
            Center = center;
            Rotation = rotation;
            Size = size;
            BreakCost = 0;
        }

        /// <summary>A box, along the world's axes unless it is given a rotation.</summary>
        public static ObstacleDef Box(Vec3 center, Vec3 size, Quat? rotation = null) =>
            new ObstacleDef(ObstacleShape.Box, center, rotation ?? Quat.Identity, size);

        /// <summary>A cylinder, upright unless it is given a rotation.</summary>
        public static ObstacleDef Cylinder(Vec3 center, float radius, float height, Quat? rotation = null) =>
            new ObstacleDef(
                ObstacleShape.Cylinder, center, rotation ?? Quat.Identity, new Vec3(2 * radius, height, 2 * radius));

        private static unsafe SettingPlace[] FindPlaces()
        {
            ObstacleDef def = default;
            return new[] { new SettingPlace("break_cost", &def, &def.BreakCost) };
        }
    }

    public partial struct LinkDef
    {
        /// <summary>Describes an enabled link.</summary>
        public LinkDef(MeshId mesh, Vec3 start, Vec3 end, bool twoWay = true, uint area = 0)
        {
            Mesh = mesh;
            Start = start;
            End = end;
            Area = area;
            TwoWay = twoWay;
            Enabled = true;
            Width = 0;
            Cost = 0;
            FixedCost = 0;
            CrossingTime = 0;
        }
    }
}
