// The other grids in the world, and what is joined to what. They collide with nothing.
using System;
using System.Collections.Generic;
using System.Linq;
using VRage.Game.ModAPI;
using VRage.ModAPI;
using VRageMath;

namespace StandIn
{
    public class Grids
    {
        readonly World world;
        readonly Dictionary<IMyCubeGrid, string> kinds = new Dictionary<IMyCubeGrid, string>();

        public Grids(World world) { this.world = world; }

        /// <summary>A grid 2 m wide and 4 m high, placed from the dock's centre in the station's axes.</summary>
        public void Add(string kind, double length, Vector3D offset)
        {
            MatrixD pose = world.Station.WorldMatrix;
            pose.Translation = world.Dock.WorldMatrix.Translation + Vector3D.TransformNormal(offset, pose);
            IMyCubeGrid grid = World.Grid(pose, 0.5f, 1000, new Vector3D(2, 4, length));
            if (kind == "moving") grid.Physics.Velocity = pose.Up * 3;
            if (kind == "preview") grid.Physics.Enabled = false;
            if (kind == "projection") grid.Physics = null;
            kinds[grid] = kind;
        }

        public void Delete(string kind)
        {
            foreach (IMyCubeGrid grid in kinds.Keys.Where(each => kinds[each] == kind)) grid.MarkedForClose = true;
        }

        public void Step(double dt)
        {
            foreach (IMyCubeGrid grid in kinds.Keys.Where(each => each.Physics != null)) grid.WorldMatrix.Translation += grid.Physics.Velocity * dt;
        }

        public List<IMyEntity> Within(BoundingSphereD sphere)
        {
            Game.Emit("scan", Sandbox.Game.World.MySession.Static.GameplayFrameCounter.ToString());
            Func<IMyCubeGrid, bool> overlaps = grid =>
                (grid.WorldMatrix.Translation - sphere.Center).Length() < sphere.Radius + grid.LocalAABB.Size.Length() / 2;
            var character = new IMyEntity();
            return kinds.Keys.Concat(new[] { world.Ship, world.Station }).Where(overlaps).Concat(new[] { character }).ToList();
        }

        public bool AreJoined(IMyCubeGrid one, IMyCubeGrid other, GridLinkTypeEnum link) => Root(one, link) == Root(other, link);

        // Rotors join grids mechanically and physically; connectors and landing gear only physically.
        IMyCubeGrid Root(IMyCubeGrid grid, GridLinkTypeEnum link)
        {
            string kind;
            kinds.TryGetValue(grid, out kind);
            bool physical = link == GridLinkTypeEnum.Physical;
            if (kind == "ship_rotor" || kind == "cargo" && physical) return Root(world.Ship, link);
            if (kind == "station_rotor" || kind == "parked" && physical) return world.Station;
            return grid == world.Ship && world.IsLocked && physical ? world.Station : grid;
        }
    }
}
