using System.Collections.Generic;
using System.Linq;
using Sandbox.ModAPI;
using VRage.Game.ModAPI;
using VRage.ModAPI;
using VRageMath;
using Elevation = Sandbox.ModAPI.Ingame.MyPlanetElevation;
using Status = Sandbox.ModAPI.Ingame.MyShipConnectorStatus;

namespace SampSeAutopilot
{
    /// <summary>A ship's state, in the game's own axes and units. Nothing here writes to the game.</summary>
    static class ShipReport
    {
        const int MaxConnectors = 32;

        public static LineWriter Write(LineWriter line, ShipBlocks ship, long wantedDock)
        {
            IMyCubeGrid grid = ship.Grid;
            List<IMyShipConnector> connectors = ship.All<IMyShipConnector>().Where(each => each.IsWorking)
                .OrderByDescending(each => each.Status).ThenBy(each => each.EntityId).Take(MaxConnectors).ToList();

            line.Pose(grid.Physics.CenterOfMassWorld, grid.WorldMatrix);
            line.Add(grid.Physics.LinearVelocity).Add(grid.Physics.AngularVelocity).Add(ship.Seat.GetNaturalGravity());
            WriteMass(line, grid, connectors.Any(each => each.Status == Status.Connected));
            WriteThrust(line, ship);
            line.Add(ship.All<IMyGyro>().Where(gyro => gyro.IsWorking).Sum(gyro => GameInternals.Torque(gyro)));
            line.Add(GameInternals.SpinCap(grid)).Add(GameInternals.SpeedCap(grid));
            WriteHull(line, grid);
            double height;
            line.Add(ship.Seat.TryGetPlanetElevation(Elevation.Surface, out height) ? height : -1);

            line.Add(connectors.Count);
            foreach (IMyShipConnector connector in connectors)
            {
                WriteFace(line.Add(connector.EntityId), connector);
                line.Add((int)connector.Status).Add(connector.OtherConnector?.EntityId ?? 0);
            }
            WriteDocks(line, connectors, Find(wantedDock, ship.Owner));
            return line;
        }

        /// <summary>Only for a player with access, or a saved dock would track its new owner for ever.</summary>
        static IMyShipConnector Find(long id, long player)
        {
            IMyEntity entity;
            var dock = MyAPIGateway.Entities.TryGetEntityById(id, out entity) ? entity as IMyShipConnector : null;
            return dock != null && !dock.MarkedForClose && dock.HasPlayerAccess(player) ? dock : null;
        }

        static void WriteMass(LineWriter line, IMyCubeGrid grid, bool docked)
        {
            if (!docked)
            {
                line.Add(GameInternals.Mass(grid)).Add(GameInternals.Inertia(grid));
                return;
            }
            // The game's figures now include the station. Until the lock opens, take the ship for a box.
            double mass = grid.Physics.Mass;
            Vector3D size = grid.LocalAABB.Size, square = size * size;
            line.Add(mass).Add(new Vector3D(square.Y + square.Z, square.X + square.Z, square.X + square.Y) * (mass / 12));
        }

        static void WriteThrust(LineWriter line, ShipBlocks ship)
        {
            Vector3D positive = Vector3D.Zero, negative = Vector3D.Zero;
            foreach (IMyThrust thruster in ship.All<IMyThrust>().Where(each => each.IsWorking))
            {
                Vector3D force = ship.PushOf(thruster) * thruster.MaxEffectiveThrust;
                if (force.X + force.Y + force.Z > 0) positive += force;
                else negative -= force;
            }
            line.Add(positive).Add(negative);
        }

        static void WriteDocks(LineWriter line, List<IMyShipConnector> connectors, IMyShipConnector wanted)
        {
            List<IMyShipConnector> docks = connectors.Select(each => each.OtherConnector)
                .Concat(new[] { wanted }).Where(dock => dock != null).Distinct().ToList();
            line.Add(docks.Count);
            foreach (IMyShipConnector dock in docks)
            {
                var physics = dock.CubeGrid.Physics;
                Vector3D face = WriteFace(line.Add(dock.EntityId).Text(dock.CustomName), dock);
                line.Add(physics?.GetVelocityAtPoint(face) ?? Vector3.Zero).Add(physics?.AngularVelocity ?? Vector3.Zero);
                WriteHull(line, dock.CubeGrid);
            }
        }

        static Vector3D WriteFace(LineWriter line, IMyShipConnector connector)
        {
            double depth = connector.CubeGrid.GridSize > 1 ? 1.25 : 0.5;
            Vector3D face = connector.WorldMatrix.Translation + connector.WorldMatrix.Forward * depth;
            line.Pose(face, connector.WorldMatrix);
            return face;
        }

        static void WriteHull(LineWriter line, IMyCubeGrid grid)
        {
            Vector3D centre = grid.LocalAABB.Center;
            line.Pose(Vector3D.Transform(centre, grid.WorldMatrix), grid.WorldMatrix).Add(grid.LocalAABB.Size);
        }
    }
}
