using System;
using System.Collections.Generic;
using System.Linq;
using Sandbox.ModAPI;
using VRage.Game.ModAPI;
using VRageMath;
using Status = Sandbox.ModAPI.Ingame.MyShipConnectorStatus;

namespace SampSeAutopilot
{
    struct Thruster
    {
        public IMyThrust Block;
        public Vector3D Push; // the way that it pushes, in the grid's axes
    }

    /// <summary>The blocks of one grid that its owner may use, and every write made to them.</summary>
    sealed class ShipBlocks
    {
        const int RefreshTicks = 60;
        const float MouseJitter = 1;

        public readonly long Owner;
        public readonly IMyShipController Seat;

        // Found once a second, and weeded on every update: a block may be split off or captured at any time.
        public readonly List<Thruster> Thrusters = new List<Thruster>();
        public readonly List<IMyGyro> Gyros = new List<IMyGyro>();
        public readonly List<IMyShipConnector> Connectors = new List<IMyShipConnector>();
        readonly List<IMyShipController> controllers = new List<IMyShipController>();
        readonly List<IMyTerminalBlock> timers = new List<IMyTerminalBlock>();

        readonly HashSet<IMyTerminalBlock> overridden = new HashSet<IMyTerminalBlock>();
        long refreshedAt = -RefreshTicks;
        bool inControl;

        public ShipBlocks(long owner, IMyShipController seat)
        {
            Owner = owner;
            Seat = seat;
        }

        public IMyCubeGrid Grid => Seat.CubeGrid;

        /// <summary>The stamp of the command that the blocks are set to, or 0.</summary>
        public long CommandTick { get; private set; }

        public bool PilotIsSteering => controllers.Any(each =>
            each.IsUnderControl && each.CanControlShip && (each.MoveIndicator.Length() > 0
                || each.RollIndicator != 0 || each.RotationIndicator.Length() > MouseJitter));

        public void Refresh(long tick)
        {
            Weed();
            if (Math.Abs(tick - refreshedAt) < RefreshTicks) return;
            refreshedAt = tick;
            Scan();
        }

        public void Apply(Command command)
        {
            inControl = true;
            CommandTick = command.Tick;
            // An override of zero is no override, and would leave that axis to the dampeners.
            if (Seat.DampenersOverride) Seat.DampenersOverride = false;
            foreach (Thruster thruster in Thrusters)
            {
                overridden.Add(thruster.Block);
                thruster.Block.ThrustOverridePercentage = (float)Math.Max(0, Vector3D.Dot(command.Throttle, thruster.Push));
            }

            Vector3D spin = Vector3D.TransformNormal(command.Rates, Grid.WorldMatrix);
            foreach (IMyGyro gyro in Gyros)
            {
                overridden.Add(gyro);
                gyro.GyroOverride = true; // first, or the rates are ignored
                SetRates(gyro, Vector3D.TransformNormal(spin, MatrixD.Transpose(gyro.WorldMatrix)));
            }
            WorkLatch(command);
        }

        /// <summary>Clears every override that we set, on blocks that have since lost power too.</summary>
        public void Release()
        {
            if (!inControl) return;
            inControl = false;
            CommandTick = 0;
            foreach (IMyTerminalBlock block in overridden.ToList()) ClearOverride(block);

            // The seat may be what was destroyed, and any controller will do.
            IMyShipController switchboard = new[] { Seat }.Concat(controllers).FirstOrDefault(CanStillWrite);
            if (switchboard != null) switchboard.DampenersOverride = true;
        }

        public void FireTimers(string shipEvent)
        {
            string tag = shipEvent == "started" ? "[start dock]" : shipEvent == "docked" ? "[dock]" : null;
            if (tag == null) return;
            foreach (IMyTerminalBlock block in timers.Where(IsOurs))
            {
                if (block.CustomName.IndexOf(tag, StringComparison.OrdinalIgnoreCase) >= 0) GameInternals.Trigger(block);
            }
        }

        void Scan()
        {
            var found = new List<IMyTerminalBlock>();
            // The terminal system also lists the blocks of whatever the ship is docked to.
            MyAPIGateway.TerminalActionsHelper.GetTerminalSystemForGrid(Grid)?.GetBlocksOfType(found, block =>
                block.CubeGrid == Grid && (block is IMyThrust || block is IMyGyro || block is IMyShipConnector
                    || block is IMyShipController || GameInternals.IsTimer(block)) && IsOurs(block));

            Refill(Thrusters, found.OfType<IMyThrust>().Select(each => new Thruster { Block = each, Push = PushOf(each) }));
            Refill(Gyros, found.OfType<IMyGyro>());
            Refill(Connectors, found.OfType<IMyShipConnector>());
            Refill(controllers, found.OfType<IMyShipController>());
            Refill(timers, found.Where(GameInternals.IsTimer));
        }

        static void Refill<T>(List<T> list, IEnumerable<T> items)
        {
            list.Clear();
            list.AddRange(items);
        }

        void Weed()
        {
            Thrusters.RemoveAll(each => LetGoIfLost(each.Block));
            Gyros.RemoveAll(LetGoIfLost);
            Connectors.RemoveAll(LetGoIfLost);
            controllers.RemoveAll(LetGoIfLost);
        }

        bool LetGoIfLost(IMyTerminalBlock block)
        {
            if (IsOurs(block)) return false;
            ClearOverride(block); // or a piece that has broken off would fly on
            return true;
        }

        Vector3D PushOf(IMyThrust thruster)
        {
            Vector3D push = Vector3D.TransformNormal(thruster.WorldMatrix.Backward, MatrixD.Transpose(Grid.WorldMatrix));
            return new Vector3D(Math.Round(push.X), Math.Round(push.Y), Math.Round(push.Z));
        }

        void ClearOverride(IMyTerminalBlock block)
        {
            if (!overridden.Remove(block) || !CanStillWrite(block)) return;
            if (block is IMyThrust) ((IMyThrust)block).ThrustOverridePercentage = 0;
            else
            {
                SetRates((IMyGyro)block, Vector3D.Zero);
                ((IMyGyro)block).GyroOverride = false;
            }
        }

        void WorkLatch(Command command)
        {
            IMyShipConnector connector = Connectors.FirstOrDefault(each => each.EntityId == command.Connector);
            if (connector == null) return;
            bool isTheDock = command.Dock == 0 || connector.OtherConnector?.EntityId == command.Dock;
            if (command.Latch == Latch.Lock && connector.Status == Status.Connectable && isTheDock) connector.Connect();
            if (command.Latch == Latch.Unlock && connector.Status == Status.Connected) connector.Disconnect();
        }

        static void SetRates(IMyGyro gyro, Vector3D rates)
        {
            gyro.Pitch = (float)-rates.X;
            gyro.Yaw = (float)-rates.Y;
            gyro.Roll = (float)-rates.Z;
        }

        bool IsOurs(IMyTerminalBlock block) => !block.MarkedForClose && block.CubeGrid == Grid && block.HasPlayerAccess(Owner);

        // A server kicks a client that writes without access.
        bool CanStillWrite(IMyTerminalBlock block) =>
            !block.MarkedForClose && (MyAPIGateway.Multiplayer.IsServer || block.HasPlayerAccess(Owner));
    }
}
