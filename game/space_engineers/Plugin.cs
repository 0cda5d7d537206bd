using System;
using System.Collections.Generic;
using System.Linq;
using Sandbox.ModAPI;
using VRage.Game.ModAPI;
using VRage.Plugins;
using VRage.Utils;

namespace SampSeAutopilot
{
    /// <summary>The game's end of samp_se_autopilot: it reports ships and applies commands.</summary>
    public sealed class Plugin : IPlugin
    {
        readonly Dictionary<long, Ship> ships = new Dictionary<long, Ship>();
        IMySession session;
        Link link;
        Chat chat;
        IDisposable savingHook;

        public void Init(object gameInstance) { }

        /// <summary>Called after each step, and also in menus and while paused.</summary>
        public void Update()
        {
            try
            {
                if (MyAPIGateway.Session != session) Reopen();
                if (session == null || ships.Count == 0) return;

                foreach (Ship ship in ships.Values) ship.NoteStep();
                foreach (LineReader line in link.Receive()) Dispatch(line);
                foreach (Ship ship in ships.Values.ToList())
                {
                    if (ship.IsStillTheOwners) ship.Update(link);
                    else Drop(ship);
                }
            }
            catch (Exception error)
            {
                // Neither take the game down, nor fly on in a state that we do not understand.
                MyLog.Default.WriteLine("samp_se_autopilot: " + error);
                DropAll();
            }
        }

        public void Dispose()
        {
            DropAll();
            chat?.Dispose();
            savingHook?.Dispose();
            link?.Dispose();
            session = null;
            chat = null;
            savingHook = link = null;
        }

        void Reopen()
        {
            Dispose();
            session = MyAPIGateway.Session;
            if (session == null) return;
            link = new Link(MyAPIGateway.Utilities.GamePaths.UserDataPath);
            chat = new Chat(Obey);
            // Overrides are saved with a world, and would fly the ship blind when it is loaded.
            savingHook = GameInternals.BeforeSaving(() =>
            {
                foreach (Ship ship in ships.Values) ship.Blocks.Release();
            });
        }

        void Obey(long player, IMyShipController seat, string verb, string name, double speed)
        {
            Ship ship;
            ships.TryGetValue(seat.CubeGrid.EntityId, out ship);
            if (verb == "stop" || verb == "off")
            {
                ship?.Stop(link);
                if (ship != null && verb == "off") Drop(ship);
                Chat.Tell(player, "You have the controls");
                return;
            }
            if (ship == null || ship.Owner != player)
            {
                if (ship != null) Drop(ship);
                ships[seat.CubeGrid.EntityId] = ship = new Ship(player, seat);
            }
            ship.Order(verb, name, speed);
        }

        void Dispatch(LineReader line)
        {
            try
            {
                string kind = line.Word();
                if (kind == "hello") return;
                long owner = line.Whole();
                Ship ship;
                if (!ships.TryGetValue(line.Whole(), out ship) || ship.Owner != owner) return;

                if (kind == "command") ship.Buffer(new Command(line));
                else if (kind == "say") Chat.Tell(owner, line.Text());
                else if (kind == "event") ship.Blocks.FireTimers(line.Word());
            }
            catch (FormatException)
            {
                // A line that cannot be read is the same as silence.
            }
        }

        void Drop(Ship ship)
        {
            ships.Remove(ship.GridId);
            ship.Blocks.Release();
            link.Send(ship.Line("gone"));
        }

        void DropAll()
        {
            foreach (Ship ship in ships.Values.ToList()) Drop(ship);
        }
    }
}
