// A small ship near a station, far from the origin and at a slant to every axis, with the game's
// traps: the gyro's sign and ramp, zero overrides, the 40-tick connector test, and hull contact.
using System;
using System.Collections.Generic;
using System.Linq;
using Sandbox.Game.Entities;
using Sandbox.ModAPI;
using SpaceEngineers.Game.ModAPI;
using VRage.Game.ModAPI;
using VRageMath;
using Status = Sandbox.ModAPI.Ingame.MyShipConnectorStatus;

namespace StandIn
{
    public class Body
    {
        public bool Enabled = true;
        public float Mass;
        public Vector3D Inertia, CenterOfMassWorld, Velocity, Spin;
        public Vector3 LinearVelocity => (Vector3)Velocity;
        public Vector3 AngularVelocity => (Vector3)Spin;
        public Vector3 GetVelocityAtPoint(Vector3D point) => (Vector3)(Velocity + Vector3D.Cross(Spin, point - CenterOfMassWorld));

        public Matrix GetInertiaTensorLocalToGrid(MyCubeGrid grid) =>
            new Matrix { M11 = (float)Inertia.X, M22 = (float)Inertia.Y, M33 = (float)Inertia.Z };
    }

    public class World
    {
        const double Dt = 1 / 60.0;
        static readonly Vector3D X = new Vector3D(1, 0, 0), Y = new Vector3D(0, 1, 0), Z = new Vector3D(0, 0, 1);
        static readonly Vector3D CentreOfMass = new Vector3D(0.3, 0.2, -0.8), Size = new Vector3D(4, 3, 8);

        public readonly List<IMyTerminalBlock> Blocks = new List<IMyTerminalBlock>();
        public readonly MyCubeGrid Ship, Station;
        public readonly IMyShipController Seat;
        public readonly IMyShipConnector Connector, Dock;
        public readonly Grids Grids;
        public readonly Vector3D Gravity;
        public double HardestContact, Height = 120;
        int ramp = 1;

        public World()
        {
            MatrixD site = MatrixD.CreateWorld(new Vector3D(3e6, -1e6, 2e5), Z * -1, Y).Turned(new Vector3D(0.4, -0.9, 0.3));
            Gravity = site.Up * -2.45;
            Station = Grid(site, 2.5f, 5e7f, new Vector3D(15, 30, 15));
            Dock = Add(new IMyShipConnector { CustomName = "Pad 1 ¬ 100%" }, Station, Y * 13.75, Y, X);
            Add(new IMyThrust { MaxEffectiveThrust = 1e6f }, Station, Z, X, Y);
            Add(new MyGyro(), Station, Z * 2, X, Y);
            Add(new IMyTimerBlock { CustomName = "Station's [dock]" }, Station, Z * 3, X, Y);

            Ship = Grid(site, 0.5f, 12000, Size);
            Connector = Add(new IMyShipConnector(), Ship, new Vector3D(1, -1, 2), Y * -1, X);
            Seat = Add(new IMyShipController(), Ship, Z * -3, X, Y);
            foreach (Vector3D way in new[] { X, X * -1, Y, Y, Y * -1, Z, Z * -1, Z * -1 })
                Add(new IMyThrust { MaxEffectiveThrust = 98400 }, Ship, way * -1, way * -1, way.Y == 0 ? Y : X);
            Add(new MyGyro(), Ship, Z, X, Z);
            Add(new MyGyro(), Ship, Z * 2, Y * -1, X * -1);
            foreach (string name in new[] { "Lights [START DOCK]", "Recharge [dock]", "Other" })
                Add(new IMyTimerBlock { CustomName = name }, Ship, Y, X, Y);
            Grids = new Grids(this);
            Place(new Vector3D(0, 0.1, 0), Vector3D.Zero);
            Sense(0);
            Connector.Connect();
        }

        public bool IsLocked => Connector.Status == Status.Connected;
        public IEnumerable<T> On<T>(IMyCubeGrid grid) => Blocks.Where(block => block.CubeGrid == grid).OfType<T>();
        public Vector3D Gap => Face(Connector, 0.5) - Face(Dock, 1.25);

        public int Overrides(IMyCubeGrid grid) => On<IMyThrust>(grid).Count(each => each.ThrustOverridePercentage != 0)
            + On<IMyGyro>(grid).Count(each => each.GyroOverride || each.Rates.Length() > 0);

        /// <summary>Puts the ship's connector at an offset from the dock, in the station's axes.</summary>
        public void Place(Vector3D offset, Vector3D turn)
        {
            Connector.Status = Status.Unconnected;
            Connector.OtherConnector = null;
            Ship.WorldMatrix = Station.WorldMatrix.Turned(Vector3D.TransformNormal(turn, Station.WorldMatrix));
            Ship.WorldMatrix.Translation += Vector3D.TransformNormal(offset, Station.WorldMatrix) - Gap;
            Ship.Physics.CenterOfMassWorld = Vector3D.Transform(CentreOfMass, Ship.WorldMatrix);
        }

        public void Step(int tick)
        {
            Grids.Step(Dt);
            Body body = Ship.Physics;
            if (IsLocked) body.Velocity = body.Spin = Vector3D.Zero;
            else
            {
                body.Velocity = (body.Velocity + (Thrust() * (1 / body.Mass) + Gravity) * Dt).Limited(100);
                Turn();
                body.CenterOfMassWorld += body.Velocity * Dt;
                Ship.WorldMatrix = Ship.WorldMatrix.Turned(body.Spin * Dt);
                Ship.WorldMatrix.Translation = body.CenterOfMassWorld - Vector3D.TransformNormal(CentreOfMass, Ship.WorldMatrix);
                Collide();
                Sense(tick);
            }
        }

        Vector3D Thrust()
        {
            Vector3D total = Vector3D.Zero, damping = (Ship.Physics.Velocity * 2 + Gravity) * -Ship.Physics.Mass;
            foreach (Vector3D axis in new[] { Ship.WorldMatrix.Right, Ship.WorldMatrix.Up, Ship.WorldMatrix.Backward })
            {
                double overridden = 0, most = 0, least = 0;
                foreach (IMyThrust thruster in On<IMyThrust>(Ship).Where(each => each.IsWorking))
                {
                    double force = Math.Round(Vector3D.Dot(thruster.WorldMatrix.Backward, axis)) * thruster.MaxEffectiveThrust;
                    overridden += force * thruster.ThrustOverridePercentage;
                    if (thruster.ThrustOverridePercentage == 0 && force > 0) most += force;
                    if (thruster.ThrustOverridePercentage == 0 && force < 0) least += force;
                }
                bool damped = Seat.DampenersOverride && overridden == 0;
                total += axis * (damped ? Math.Max(least, Math.Min(most, Vector3D.Dot(damping, axis))) : overridden);
            }
            return total;
        }

        void Turn()
        {
            Body body = Ship.Physics;
            List<MyGyro> gyros = On<MyGyro>(Ship).Where(each => each.IsWorking).ToList();
            Vector3D wanted = Vector3D.Zero;
            foreach (MyGyro gyro in gyros.Where(each => each.GyroOverride))
                wanted += Vector3D.TransformNormal(gyro.Rates, gyro.WorldMatrix) * (1.0 / gyros.Count);

            Vector3D error = Vector3D.TransformNormal(wanted - body.Spin, MatrixD.Transpose(Ship.WorldMatrix));
            int restarted = Math.Min(120, 1 + (int)(119 * Vector3D.Dot(error, error) / Math.Pow(Math.PI / 2, 2)));
            ramp = gyros.Any(each => each.WasWritten) ? restarted : Math.Max(1, ramp - 1);
            gyros.ForEach(each => each.WasWritten = false);
            Vector3D torque = (body.Inertia * error * (60.0 / ramp)).Limited(gyros.Sum(each => each.MaxGyroForce));
            body.Spin = (body.Spin + Vector3D.TransformNormal(torque / body.Inertia, Ship.WorldMatrix) * Dt) * (1 - 0.1 * Dt);
        }

        // The hull's deepest corner, against a deck 15 m across that is flush with the dock's face.
        void Collide()
        {
            double depth = 0;
            for (int corner = 0; corner < 8; corner++)
            {
                Vector3D signs = new Vector3D((corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5);
                Vector3D offset = Vector3D.Transform(signs * Size, Ship.WorldMatrix) - Face(Dock, 1.25);
                Vector3D local = Vector3D.TransformNormal(offset, MatrixD.Transpose(Station.WorldMatrix));
                if (Math.Abs(local.X) < 7.5 && Math.Abs(local.Z) < 7.5 && local.Y > -30) depth = Math.Max(depth, -local.Y);
            }
            if (depth == 0) return;
            Vector3D up = Station.WorldMatrix.Up;
            HardestContact = Math.Max(HardestContact, Ship.Physics.Velocity.Length());
            Ship.Physics.CenterOfMassWorld += up * depth;
            Ship.Physics.Velocity -= up * Math.Min(0, Vector3D.Dot(Ship.Physics.Velocity, up));
        }

        void Sense(int tick)
        {
            if (tick % 40 == 0 && Gap.Length() < Math.Sqrt(0.35)) Connector.Status = Status.Connectable;
            if (tick % 10 == 0 && Gap.Length() > Math.Sqrt(0.5)) Connector.Status = Status.Unconnected;
            Connector.OtherConnector = Connector.Status == Status.Unconnected ? null : Dock;
        }

        static Vector3D Face(IMyShipConnector connector, double depth) => connector.WorldMatrix.Translation + connector.WorldMatrix.Forward * depth;

        public static MyCubeGrid Grid(MatrixD pose, float gridSize, float mass, Vector3D size)
        {
            Vector3D square = size * size, inertia = new Vector3D(square.Y + square.Z, square.X + square.Z, square.X + square.Y) * (mass / 12);
            var body = new Body { Mass = mass, Inertia = inertia, CenterOfMassWorld = pose.Translation };
            return new MyCubeGrid { WorldMatrix = pose, GridSize = gridSize, Physics = body, LocalAABB = new BoundingBox { Size = (Vector3)size } };
        }

        T Add<T>(T block, IMyCubeGrid grid, Vector3D position, Vector3D forward, Vector3D up) where T : IMyTerminalBlock
        {
            block.CubeGrid = grid;
            block.Mounting = MatrixD.CreateWorld(position, forward, up);
            Blocks.Add(block);
            return block;
        }
    }
}
