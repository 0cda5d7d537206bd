using System.Collections.Generic;
using System.Linq;
using Sandbox.ModAPI;
using VRage.Game.ModAPI;
using VRageMath;
using Status = Sandbox.ModAPI.Ingame.MyShipConnectorStatus;

namespace SampSeAutopilot
{
    /// <summary>A ship's state, in the game's own axes and units. Nothing here writes to the game.</summary>
    static class ShipReport
    {
        public static LineWriter Write(LineWriter line, ShipBlocks ship, Surroundings around)
        {
            IMyCubeGrid grid = ship.Grid;
            List<IMyShipConnector> connectors = around.Connectors;

            line.Pose(grid.Physics.CenterOfMassWorld, grid.WorldMatrix);
            line.Add(grid.Physics.LinearVelocity).Add(grid.Physics.AngularVelocity).Add(ship.Seat.GetNaturalGravity());
            WriteMass(line, grid, connectors.Any(each => each.Status == Status.Connected));
            WriteThrust(line, ship);
            line.Add(ship.Gyros.Where(gyro => gyro.IsWorking).Sum(gyro => GameInternals.Torque(gyro)));
            line.Add(GameInternals.SpinCap(grid)).Add(GameInternals.SpeedCap(grid));
            WriteHull(line, grid);
            double height;
            line.Add(GameInternals.TryGetHeight(ship.Seat, out height) ? height : -1);

            line.Add(connectors.Count);
            foreach (IMyShipConnector connector in connectors)
            {
                WriteFace(line.Add(connector.EntityId), connector);
                line.Add((int)connector.Status).Add(connector.OtherConnector?.EntityId ?? 0);
            }
            WriteDocks(line, around.Docks, ship.Owner);
            WriteObstacles(line, around.Obstacles);
            return line;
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
            foreach (Thruster thruster in ship.Thrusters.Where(each => each.Block.IsWorking))
            {
                Vector3D force = thruster.Push * thruster.Block.MaxEffectiveThrust;
                if (force.X + force.Y + force.Z > 0) positive += force;
                else negative -= force;
            }
            line.Add(positive).Add(negative);
        }

        static void WriteDocks(LineWriter line, List<IMyShipConnector> docks, long player)
        {
            line.Add(docks.Count);
            foreach (IMyShipConnector dock in docks)
            {
                var physics = dock.CubeGrid.Physics;
                string name = dock.HasPlayerAccess(player) ? dock.CustomName : "";
                Vector3D face = WriteFace(line.Add(dock.EntityId).Text(name), dock);
                line.Add(physics?.GetVelocityAtPoint(face) ?? Vector3.Zero).Add(physics?.AngularVelocity ?? Vector3.Zero);
                WriteHull(line, dock.CubeGrid);
            }
        }

        static void WriteObstacles(LineWriter line, List<IMyCubeGrid> obstacles)
        {
            line.Add(obstacles.Count);
            foreach (IMyCubeGrid grid in obstacles) WriteHull(line, grid).Add(grid.Physics.GetVelocityAtPoint(GridBox.CentreOf(grid)));
        }

        static Vector3D WriteFace(LineWriter line, IMyShipConnector connector)
        {
            double depth = connector.CubeGrid.GridSize > 1 ? 1.25 : 0.5;
            Vector3D face = connector.WorldMatrix.Translation + connector.WorldMatrix.Forward * depth;
            line.Pose(face, connector.WorldMatrix);
            return face;
        }

        static LineWriter WriteHull(LineWriter line, IMyCubeGrid grid) =>
            line.Pose(GridBox.CentreOf(grid), grid.WorldMatrix).Add(grid.LocalAABB.Size);
    }
}
