using System.Collections.Generic;
using System.Diagnostics;
using Sandbox.ModAPI;

namespace SampSeAutopilot
{
    /// <summary>One ship's commands: buffered until their tick, and dropped when they stop.</summary>
    sealed class Ship
    {
        // Just under half a second, so that the release has acted by then.
        const long PatienceMs = 450;
        const int PatienceTicks = 27;
        const int MaxLeadTicks = 30;
        const long OrderWaitMs = 3000;
        const int MaxOrders = 4;

        static readonly Stopwatch Clock = Stopwatch.StartNew();

        public readonly long Owner, GridId;
        public readonly ShipBlocks Blocks;

        readonly IMyShipController seat;
        readonly Surroundings surroundings;
        readonly SortedList<long, Command> buffered = new SortedList<long, Command>();
        readonly Queue<LineWriter> orders = new Queue<LineWriter>();
        Command inForce;
        long heardAt, orderedAt, pilotUntil, reportedTick = -1, actedTick;

        public Ship(long owner, IMyShipController seat)
        {
            Owner = owner;
            GridId = seat.CubeGrid.EntityId;
            Blocks = new ShipBlocks(owner, seat);
            surroundings = new Surroundings(Blocks);
            this.seat = seat;
        }

        public bool IsStillTheOwners =>
            !seat.MarkedForClose && seat.CubeGrid.EntityId == GridId && seat.CubeGrid.Physics != null
            && seat.HasPlayerAccess(Owner);

        bool PilotHasIt => Clock.ElapsedMilliseconds < pilotUntil;

        public LineWriter Line(string kind) => new LineWriter(kind).Add(Owner).Add(GridId);

        public void Order(string verb, string name, double speed)
        {
            if (orders.Count == 0) orderedAt = Clock.ElapsedMilliseconds;
            if (orders.Count < MaxOrders) orders.Enqueue(Line("order").Word(verb).Text(name).Add(speed));
        }

        /// <summary>Acts here and now, whether or not the bridge is listening.</summary>
        public void Stop(Link link)
        {
            orders.Clear();
            link.Send(Line("order").Word("stop").Text("").Add(0));
            YieldToPilot();
        }

        /// <summary>Call before reading the bridge's lines: a release among them came too late for the step just run.</summary>
        public void NoteStep() => actedTick = Blocks.CommandTick;

        public void Buffer(Command command)
        {
            long lead = command.Tick - GameInternals.Tick;
            if (!command.Active) Release();
            else if (PilotHasIt) YieldToPilot(); // until the planner gives up
            else if (lead >= -PatienceTicks && lead <= MaxLeadTicks)
            {
                buffered[command.Tick] = command;
                heardAt = Clock.ElapsedMilliseconds;
                surroundings.Want(command.Dock);
            }
        }

        public void Update(Link link)
        {
            long tick = GameInternals.Tick;
            Blocks.Refresh(tick);
            if (Blocks.PilotIsSteering) YieldToPilot();
            Steer(tick);
            SendOrders(link);
            if (tick == reportedTick) return; // paused
            reportedTick = tick;
            surroundings.Update(tick, underWay: inForce != null || buffered.Count > 0);
            LineWriter state = Line("state").Add(tick).Add(actedTick).Add(PilotHasIt ? 1 : 0);
            link.Send(ShipReport.Write(state, Blocks, surroundings));
        }

        void Steer(long tick)
        {
            while (buffered.Count > 0 && buffered.Keys[0] <= tick)
            {
                inForce = buffered.Values[0];
                buffered.RemoveAt(0);
            }
            if (Clock.ElapsedMilliseconds - heardAt > PatienceMs) Release();
            if (inForce == null) return;
            if (tick - inForce.Tick <= PatienceTicks) Blocks.Apply(inForce);
            else
            {
                inForce = null;
                Blocks.Release();
            }
        }

        void SendOrders(Link link)
        {
            while (link.IsUp && orders.Count > 0) link.Send(orders.Dequeue());
            if (orders.Count == 0 || Clock.ElapsedMilliseconds - orderedAt < OrderWaitMs) return;
            orders.Clear();
            Chat.Tell(Owner, "Refused: " + link.Trouble);
        }

        void YieldToPilot()
        {
            pilotUntil = Clock.ElapsedMilliseconds + PatienceMs;
            Release();
        }

        void Release()
        {
            buffered.Clear();
            inForce = null;
            Blocks.Release();
        }
    }
}
