using System;
using System.Collections.Generic;
using System.Linq;
using Sandbox.ModAPI;
using VRage.Game.ModAPI;
using VRage.ModAPI;
using VRageMath;

namespace SampSeAutopilot
{
    /// <summary>Chooses the connectors, docks and other grids that a ship's state tells of.</summary>
    sealed class Surroundings
    {
        const int MaxConnectors = 32, MaxObstacles = 8;
        const int ScanTicks = 60, LeastScanTicks = 10;
        const double MaxRange = 2000, Corridor = 250, LookAheadSeconds = 10;

        readonly ShipBlocks ship;
        List<IMyShipConnector> touched = new List<IMyShipConnector>();
        List<IMyCubeGrid> nearby = new List<IMyCubeGrid>();
        long lastDock, scannedFor, scannedAt = -ScanTicks;

        public Surroundings(ShipBlocks ship) { this.ship = ship; }

        public List<IMyShipConnector> Connectors { get; private set; }

        public List<IMyShipConnector> Docks { get; private set; }

        public List<IMyCubeGrid> Obstacles { get; } = new List<IMyCubeGrid>();

        // No further than a server would show to a player in the ship.
        static double Range => Math.Min(MaxRange, MyAPIGateway.Session.SessionSettings.SyncDistance);

        Vector3D Here => ship.Grid.Physics.CenterOfMassWorld;

        public void Want(long dock) => lastDock = dock;

        public void Update(long tick, bool underWay)
        {
            Connectors = ship.Connectors.Where(each => each.IsWorking)
                .OrderByDescending(each => each.Status).ThenBy(each => each.EntityId).Take(MaxConnectors).ToList();
            List<IMyShipConnector> before = touched;
            touched = Connectors.Select(each => each.OtherConnector).Where(each => each != null).ToList();
            // Only a new touch counts, or cargo on a connector would always be the last dock.
            if (!underWay) lastDock = touched.Except(before).FirstOrDefault()?.EntityId ?? lastDock;

            IMyShipConnector dock = FindLastDock(underWay);
            Docks = touched.Concat(new[] { dock }).Where(each => each != null).Distinct().ToList();

            Obstacles.Clear();
            if (!underWay && touched.Count == 0) return;
            if (Math.Abs(tick - scannedAt) >= (scannedFor == lastDock ? ScanTicks : LeastScanTicks)) Scan(tick, dock);
            // Judged on every tick, since locking and unlocking change what is joined to the ship.
            Obstacles.AddRange(nearby.Where(IsObstacle).Take(MaxObstacles));
        }

        /// <summary>Without access, only where its grid could be an obstacle: a saved dock must not track its new owner.</summary>
        IMyShipConnector FindLastDock(bool underWay)
        {
            IMyEntity entity;
            var dock = MyAPIGateway.Entities.TryGetEntityById(lastDock, out entity) ? entity as IMyShipConnector : null;
            if (dock == null || dock.MarkedForClose) return null;
            return dock.HasPlayerAccess(ship.Owner) || underWay && (dock.WorldMatrix.Translation - Here).Length() < Range ? dock : null;
        }

        /// <summary>The way is the straight line to the dock, and the line along which the ship is carried meanwhile.</summary>
        void Scan(long tick, IMyShipConnector dock)
        {
            scannedAt = tick;
            scannedFor = lastDock;
            Vector3D here = Here, toDock = dock == null ? Vector3D.Zero : dock.WorldMatrix.Translation - here;
            if (toDock.Length() > Range) toDock *= Range / toDock.Length();
            Vector3D ahead = (Vector3D)ship.Grid.Physics.LinearVelocity * LookAheadSeconds;

            var sphere = new BoundingSphereD(here, Math.Min(Range, Math.Max(toDock.Length(), ahead.Length()) + Corridor));
            nearby = (
                from grid in MyAPIGateway.Entities.GetTopMostEntitiesInSphere(ref sphere).OfType<IMyCubeGrid>()
                let box = new GridBox(grid)
                let offWay = Math.Min(box.DistanceToLine(here, toDock), box.DistanceToLine(here, ahead))
                where offWay < Corridor
                orderby Math.Floor(offWay), box.DistanceTo(here) // of those in the way, the first to be met
                select grid).ToList();
        }

        bool IsObstacle(IMyCubeGrid grid) =>
            !grid.MarkedForClose && grid.Physics != null && grid.Physics.Enabled // projections and previews are not solid
            && !AreJoined(grid, ship.Grid, GridLinkTypeEnum.Physical)
            // Not the dock's physical group, which holds the ships parked beside it.
            && !Docks.Any(dock => AreJoined(grid, dock.CubeGrid, GridLinkTypeEnum.Mechanical))
            && new GridBox(grid).DistanceTo(Here) < Range; // it may have jumped since the scan

        static bool AreJoined(IMyCubeGrid one, IMyCubeGrid other, GridLinkTypeEnum link) =>
            one == other || MyAPIGateway.GridGroups.HasConnection(one, other, link);
    }
}
