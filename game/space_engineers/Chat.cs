using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Sandbox.ModAPI;
using VRage.Game.ModAPI;

namespace SampSeAutopilot
{
    /// <summary>The /dock commands, and who may give them.</summary>
    sealed class Chat : IDisposable
    {
        public delegate void Handler(long player, IMyShipController seat, string verb, string name, double speed);

        const int MaxName = 200;
        const string Usage = "/dock to NAME, /dock save NAME, /dock forget NAME, /dock list, /dock stop, /dock off, "
            + "/dock waypoint NAME, /dock waypoint@SPEED NAME, /dock clear-route NAME, /undock, /undock NAME";

        // "to" may be left out, unless the name is itself one of these words.
        // A speed is joined to its verb, since a name can be any text.
        static readonly Regex Syntax = new Regex(
            @"^\s*/(?:dock\s+(?<verb>list|stop|off)|(?:(?<verb>undock)|dock(?:\s+(?:(?<verb>to|save|forget|clear-route)"
                + @"|(?<verb>waypoint)(?:@(?<speed>\S*))?))?)(?:\s+(?<name>.*?))??)\s*$",
            RegexOptions.IgnoreCase | RegexOptions.CultureInvariant | RegexOptions.Singleline);

        readonly IMyUtilities utilities = MyAPIGateway.Utilities;
        readonly Handler obey;

        public Chat(Handler obey)
        {
            this.obey = obey;
            // A client hears everyone's chat too, but must act for its own player alone.
            if (utilities.IsDedicated) utilities.MessageRecieved += OnReceived;
            else utilities.MessageEntered += OnEntered;
        }

        public void Dispose()
        {
            utilities.MessageRecieved -= OnReceived;
            utilities.MessageEntered -= OnEntered;
        }

        public static void Tell(long player, string text)
        {
            if (MyAPIGateway.Utilities.IsDedicated) GameInternals.SendChat(player, "Autopilot", text);
            else MyAPIGateway.Utilities.ShowMessage("Autopilot", text);
        }

        void OnEntered(string text, ref bool sendToOthers)
        {
            if (Handle(MyAPIGateway.Session.Player, text)) sendToOthers = false;
        }

        void OnReceived(ulong steamId, string text)
        {
            var senders = new List<IMyPlayer>();
            MyAPIGateway.Players.GetPlayers(senders, player => player.SteamUserId == steamId);
            Handle(senders.FirstOrDefault(), text);
        }

        bool Handle(IMyPlayer player, string text)
        {
            if (player == null || text == null || text.Length > 10 * MaxName) return false;
            Match match = Syntax.Match(text);
            if (!match.Success) return false;

            string verb = match.Groups["verb"].Value.ToLowerInvariant(), name = match.Groups["name"].Value;
            if (verb == "" || verb == "to") verb = "dock";
            bool needsName = verb != "undock" && verb != "list" && verb != "stop" && verb != "off";
            double speed = 0;
            Group typed = match.Groups["speed"];
            bool speedIsClear = !typed.Success
                || double.TryParse(typed.Value, NumberStyles.AllowDecimalPoint, CultureInfo.InvariantCulture, out speed) && speed >= 0 && speed < 1e9;
            var seat = player.Controller?.ControlledEntity?.Entity as IMyShipController;

            if (needsName && name == "") Tell(player.IdentityId, Usage);
            else if (name.Length > MaxName) Tell(player.IdentityId, "Refused: that name is too long");
            else if (!speedIsClear) Tell(player.IdentityId, "Refused: give the speed in m/s, as in /dock waypoint@2.5 NAME");
            else if (seat == null || !seat.CanControlShip || !seat.HasPlayerAccess(player.IdentityId))
                Tell(player.IdentityId, "Refused: sit at the controls of a ship that you have access to");
            else obey(player.IdentityId, seat, verb, name, speed);
            return true;
        }
    }
}
