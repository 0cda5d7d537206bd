using System;
using System.Collections.Generic;
using System.Linq;
using Sandbox.ModAPI;
using VRage.Game.ModAPI;
using VRageMath;
using Status = Sandbox.ModAPI.Ingame.MyShipConnectorStatus;

namespace SampSeAutopilot
{
    /// <summary>The blocks of one grid that its owner may use, and every write made to them.</summary>
    sealed class ShipBlocks
    {
        const int RefreshTicks = 60;
        const float MouseJitter = 1;

        public readonly long Owner;
        public readonly IMyShipController Seat;

        readonly List<IMyTerminalBlock> blocks = new List<IMyTerminalBlock>();
        readonly HashSet<IMyTerminalBlock> overridden = new HashSet<IMyTerminalBlock>();
        long refreshedAt = -RefreshTicks;
        bool inControl;

        public ShipBlocks(long owner, IMyShipController seat)
        {
            Owner = owner;
            Seat = seat;
        }

        public IMyCubeGrid Grid => Seat.CubeGrid;

        public bool PilotIsSteering => All<IMyShipController>().Any(each =>
            each.IsUnderControl && each.CanControlShip && (each.MoveIndicator.Length() > 0
                || each.RollIndicator != 0 || each.RotationIndicator.Length() > MouseJitter));

        /// <summary>Checked on each use: a block may have been split off or captured since the scan.</summary>
        public IEnumerable<T> All<T>() where T : IMyTerminalBlock => blocks.OfType<T>().Where(each => IsOurs(each));

        public void Refresh(long tick)
        {
            if (Math.Abs(tick - refreshedAt) < RefreshTicks) return;
            refreshedAt = tick;
            blocks.Clear();
            // The terminal system also lists the blocks of whatever the ship is docked to.
            MyAPIGateway.TerminalActionsHelper.GetTerminalSystemForGrid(Grid)?.GetBlocksOfType(blocks, block =>
                block.CubeGrid == Grid && (block is IMyThrust || block is IMyGyro
                    || block is IMyShipConnector || block is IMyShipController || GameInternals.IsTimer(block)));
        }

        /// <summary>The way that a thruster pushes, in the grid's axes.</summary>
        public Vector3D PushOf(IMyThrust thruster)
        {
            Vector3D push = Vector3D.TransformNormal(thruster.WorldMatrix.Backward, MatrixD.Transpose(Grid.WorldMatrix));
            return new Vector3D(Math.Round(push.X), Math.Round(push.Y), Math.Round(push.Z));
        }

        public void Apply(Command command)
        {
            inControl = true;
            ClearOverrides(block => !IsOurs(block)); // or a piece that has broken off would fly on
            // An override of zero is no override, and would leave that axis to the dampeners.
            if (Seat.DampenersOverride) Seat.DampenersOverride = false;
            foreach (IMyThrust thruster in All<IMyThrust>())
            {
                overridden.Add(thruster);
                thruster.ThrustOverridePercentage = (float)Math.Max(0, Vector3D.Dot(command.Throttle, PushOf(thruster)));
            }

            Vector3D spin = Vector3D.TransformNormal(command.Rates, Grid.WorldMatrix);
            foreach (IMyGyro gyro in All<IMyGyro>())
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
            ClearOverrides(block => true);

            // The seat may be what was destroyed, and any controller will do.
            IMyShipController switchboard = new[] { Seat }.Concat(blocks.OfType<IMyShipController>()).FirstOrDefault(CanStillWrite);
            if (switchboard != null) switchboard.DampenersOverride = true;
        }

        public void FireTimers(string shipEvent)
        {
            string tag = shipEvent == "started" ? "[start dock]" : shipEvent == "docked" ? "[dock]" : null;
            if (tag == null) return;
            foreach (IMyTerminalBlock block in All<IMyTerminalBlock>().Where(GameInternals.IsTimer).ToList())
            {
                if (block.CustomName.IndexOf(tag, StringComparison.OrdinalIgnoreCase) >= 0) GameInternals.Trigger(block);
            }
        }

        void ClearOverrides(Func<IMyTerminalBlock, bool> which)
        {
            foreach (IMyTerminalBlock block in overridden.Where(which).ToList())
            {
                overridden.Remove(block);
                if (!CanStillWrite(block)) continue;
                if (block is IMyThrust) ((IMyThrust)block).ThrustOverridePercentage = 0;
                else
                {
                    SetRates((IMyGyro)block, Vector3D.Zero);
                    ((IMyGyro)block).GyroOverride = false;
                }
            }
        }

        void WorkLatch(Command command)
        {
            IMyShipConnector connector = All<IMyShipConnector>().FirstOrDefault(each => each.EntityId == command.Connector);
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
