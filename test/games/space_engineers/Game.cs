// Runs the plugin at 60 Hz. A test acts through lines on stdin, and watches lines on stdout.
using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Threading;
using Sandbox.Game.World;
using Sandbox.ModAPI;
using VRage.Game.ModAPI;
using VRageMath;

namespace StandIn
{
    public static class Game
    {
        public static readonly World World = new World();
        public static readonly IMyPlayer[] Players =
        {
            new IMyPlayer { IdentityId = 1, SteamUserId = 101, Entity = World.Seat },
            new IMyPlayer { IdentityId = 2, SteamUserId = 102, Entity = World.Seat },
        };

        static readonly VRage.Plugins.IPlugin plugin = new SampSeAutopilot.Plugin();
        static bool paused, unloaded, cutPowerOnLock;

        public static void Emit(string kind, string text) => Console.WriteLine(kind + " " + text);

        public static void Main(string[] arguments)
        {
            CultureInfo.CurrentCulture = new CultureInfo("de-DE"); // a decimal comma must not reach the wire
            Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);
            MyAPIGateway.Utilities.UserDataPath = arguments[0];
            MyAPIGateway.Utilities.IsDedicated = arguments[1] == "server";
            MyAPIGateway.Session = new IMySession { Player = arguments[1] == "server" ? null : Players[0] };
            var actions = new ConcurrentQueue<string>();
            new Thread(() =>
            {
                for (string line; (line = Console.ReadLine()) != null;) actions.Enqueue(line);
                Environment.Exit(0);
            }).Start();

            plugin.Init(null);
            var clock = Stopwatch.StartNew();
            for (double due = 0; ; due = Math.Max(due + 1000 / 60.0, clock.ElapsedMilliseconds))
            {
                Thread.Sleep((int)Math.Max(0, due - clock.ElapsedMilliseconds));
                if (!paused) World.Step(++MySession.Static.GameplayFrameCounter);
                if (cutPowerOnLock && World.IsLocked) Act("power off");
                if (!unloaded) plugin.Update();
                for (string line; actions.TryDequeue(out line);) Act(line);
                Emit("state", State());
            }
        }

        static void Act(string line)
        {
            string[] words = line.Split(new[] { ' ' }, 3);
            switch (words[0])
            {
                case "type": MyAPIGateway.Utilities.Type(Players[int.Parse(words[1]) - 1], words[2]); break;
                case "place": World.Place(new Vector3D(int.Parse(words[1]), int.Parse(words[2]), 10), new Vector3D(0.5, 2, 0)); break;
                case "grid":
                    int[] numbers = words[2].Split(' ').Select(int.Parse).ToArray();
                    World.Grids.Add(words[1], numbers[0], new Vector3D(numbers[1], numbers[2], numbers[3]));
                    break;
                case "delete": World.Grids.Delete(words[1]); break;
                case "height": World.Height = int.Parse(words[1]); break;
                case "sync_distance": MyAPIGateway.Session.SessionSettings.SyncDistance = int.Parse(words[1]); break;
                case "dock_owner": World.Dock.OwnerId = int.Parse(words[1]); break;
                case "break_off_thrusters": foreach (var block in World.On<IMyThrust>(World.Ship).Take(2).ToList()) block.CubeGrid = World.Station; break;
                case "stick": World.Seat.MoveIndicator.X = int.Parse(words[1]); break;
                case "owner": World.Seat.OwnerId = int.Parse(words[1]); break;
                case "pause": paused = words[1] == "on"; break;
                case "cut_power_on_lock": cutPowerOnLock = true; break;
                case "power": foreach (var block in World.Blocks.Where(b => b is IMyThrust || b is IMyGyro)) block.IsWorking = false; break;
                case "leave_world": MyAPIGateway.Session = null; break;
                case "unload": plugin.Dispose(); unloaded = true; break;
                case "save": MySession.Static.Save(); Emit("saved", State()); break;
                case "mark": Emit("mark", State()); break;
                default: throw new ArgumentException(line);
            }
        }

        static string State() => FormattableString.Invariant(
            $@"{{""tick"": {MySession.Static.GameplayFrameCounter}, ""gap"": {World.Gap.Length()}, ""speed"": {World.Ship.Physics.Velocity.Length()}, ""locked"": {(World.IsLocked ? 1 : 0)}, ""dampeners"": {(World.Seat.DampenersOverride ? 1 : 0)}, ""overrides"": {World.Overrides(World.Ship)}, ""station_overrides"": {World.Overrides(World.Station)}, ""contact"": {World.HardestContact} }}");
    }
}
