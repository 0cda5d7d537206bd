// Stand-ins for the game's types, under their own names. Its interfaces are plain classes here,
// which the plugin's source cannot tell. They prove the plugin's logic, not its signatures.
using System;
using System.Collections.Generic;
using System.Linq;
using VRage.Game.ModAPI;
using VRage.ModAPI;
using VRageMath;

namespace VRage.Plugins
{
    public interface IPlugin : IDisposable { void Init(object gameInstance); void Update(); }
}

namespace VRage.Utils
{
    public class MyLog
    {
        public static MyLog Default = new MyLog();
        public void WriteLine(string text) => StandIn.Game.Emit("log", text);
    }
}

namespace VRage.ModAPI
{
    public class IMyEntity
    {
        static long lastId = 81234567890123400;
        public long EntityId = ++lastId;
        public bool MarkedForClose;
    }
}

namespace VRage.Game
{
    public class MyObjectBuilder_Checkpoint { }

    public class MyObjectBuilder_SessionSettings { public int SyncDistance = 3000; }
}

namespace VRage.Game.ModAPI
{
    public delegate void MessageEnteredDel(string text, ref bool sendToOthers);

    public enum GridLinkTypeEnum { Logical, Physical, NoContactDamage, Mechanical }

    public class IMyCubeGrid : IMyEntity
    {
        public MatrixD WorldMatrix;
        public BoundingBox LocalAABB;
        public float GridSize;
        public int GridSizeEnum;
        public StandIn.Body Physics;
    }

    public class IMyPlayer
    {
        public long IdentityId;
        public ulong SteamUserId;
        public IMyEntity Entity;
        public IMyPlayer Controller => this;
        public IMyPlayer ControlledEntity => this;
    }

    public class IMySession
    {
        public IMyPlayer Player;
        public MyObjectBuilder_SessionSettings SessionSettings = new MyObjectBuilder_SessionSettings();
    }

    public class IMyUtilities
    {
        public bool IsDedicated;
        public string UserDataPath;
        public IMyUtilities GamePaths => this;
        public event MessageEnteredDel MessageEntered;
        public event Action<ulong, string> MessageRecieved;
        public void ShowMessage(string author, string text) => StandIn.Game.Emit("chat", "1 " + text);

        public void Type(IMyPlayer player, string text)
        {
            bool sendToOthers = true;
            if (player == Sandbox.ModAPI.MyAPIGateway.Session.Player) MessageEntered?.Invoke(text, ref sendToOthers);
            if (sendToOthers) MessageRecieved?.Invoke(player.SteamUserId, text);
        }
    }
}

namespace Sandbox.ModAPI.Ingame
{
    public enum MyShipConnectorStatus { Unconnected, Connectable, Connected }
    public enum MyPlanetElevation { Sealevel, Surface }
}

namespace Sandbox.ModAPI
{
    using Status = Ingame.MyShipConnectorStatus;

    public class IMyTerminalBlock : IMyEntity
    {
        public IMyCubeGrid CubeGrid;
        public MatrixD Mounting;
        public string CustomName = "";
        public bool IsWorking = true;
        public long OwnerId = 1;
        public MatrixD WorldMatrix => Mounting * CubeGrid.WorldMatrix;
        public bool HasPlayerAccess(long player) => player == OwnerId;
    }

    public class IMyThrust : IMyTerminalBlock { public float ThrustOverridePercentage, MaxEffectiveThrust; }

    public class IMyGyro : IMyTerminalBlock
    {
        public bool GyroOverride, WasWritten;
        public Vector3D Rates; // in its own axes, and the opposite of the properties
        public float Pitch { set { if (Accepts()) Rates.X = -value; } }
        public float Yaw { set { if (Accepts()) Rates.Y = -value; } }
        public float Roll { set { if (Accepts()) Rates.Z = -value; } }

        bool Accepts()
        {
            WasWritten |= GyroOverride;
            return GyroOverride;
        }
    }

    public class IMyShipConnector : IMyTerminalBlock
    {
        public Status Status;
        public IMyShipConnector OtherConnector;
        public void Connect() { if (Status == Status.Connectable) Status = Status.Connected; }
        public void Disconnect() { if (Status == Status.Connected) Status = Status.Connectable; }
    }

    public class IMyShipController : IMyTerminalBlock
    {
        public bool CanControlShip = true, IsUnderControl = true, DampenersOverride = true;
        public Vector3 MoveIndicator;
        public Vector2 RotationIndicator;
        public float RollIndicator;
        public Vector3D GetNaturalGravity() => StandIn.Game.World.Gravity;

        public bool TryGetPlanetElevation(Ingame.MyPlanetElevation detail, out double height)
        {
            height = Math.Abs(StandIn.Game.World.Height); // as in the game, it has no sign
            return true;
        }
    }

    public class Services
    {
        public bool IsServer = true;
        public Services GetTerminalSystemForGrid(IMyCubeGrid grid) => this;

        // The station's blocks as well, as when the ship is docked.
        public void GetBlocksOfType<T>(List<T> found, Func<T, bool> wanted) =>
            found.AddRange(StandIn.Game.World.Blocks.OfType<T>().Where(wanted));

        public void GetPlayers(List<IMyPlayer> found, Func<IMyPlayer, bool> wanted) =>
            found.AddRange(StandIn.Game.Players.Where(wanted));

        public List<IMyEntity> GetTopMostEntitiesInSphere(ref BoundingSphereD sphere) => StandIn.Game.World.Grids.Within(sphere);

        public bool HasConnection(IMyCubeGrid one, IMyCubeGrid other, GridLinkTypeEnum link) =>
            StandIn.Game.World.Grids.AreJoined(one, other, link);

        public bool TryGetEntityById(long id, out IMyEntity entity) =>
            (entity = StandIn.Game.World.Blocks.FirstOrDefault(block => block.EntityId == id)) != null;
    }

    public static class MyAPIGateway
    {
        public static IMySession Session;
        public static IMyUtilities Utilities = new IMyUtilities();
        public static Services Entities = new Services(), Players = Entities, Multiplayer = Entities, TerminalActionsHelper = Entities, GridGroups = Entities;
    }
}

namespace SpaceEngineers.Game.ModAPI
{
    public class IMyTimerBlock : Sandbox.ModAPI.IMyTerminalBlock
    {
        public void Trigger() => StandIn.Game.Emit("timer", CustomName);
    }
}

namespace Sandbox.Game
{
    public static class MyVisualScriptLogicProvider
    {
        public static void SendChatMessage(string text, string author, long player) => StandIn.Game.Emit("chat", player + " " + text);
    }
}

namespace Sandbox.Game.World
{
    public class MySession
    {
        public static MySession Static = new MySession();
        public int GameplayFrameCounter = 123456;
        public event Action<VRage.Game.MyObjectBuilder_Checkpoint> OnSavingCheckpoint;
        public void Save() => OnSavingCheckpoint?.Invoke(null);
    }
}

namespace Sandbox.Game.Entities
{
    public class MyCubeGrid : IMyCubeGrid { }

    public class MyPlanet { public bool IsUnderGround(Vector3D position) => StandIn.Game.World.Height < 0; }

    public static class MyGamePruningStructure
    {
        public static MyPlanet GetClosestPlanet(Vector3D position) => new MyPlanet();
    }

    public class MyGyro : ModAPI.IMyGyro { public float MaxGyroForce = 448000; }

    public static class MyGridPhysicalGroupData
    {
        public static StandIn.Body GetGroupSharedProperties(MyCubeGrid grid) =>
            StandIn.Game.World.IsLocked ? new StandIn.Body { Mass = 5e7f, Inertia = grid.Physics.Inertia * 1e5 } : grid.Physics;
    }
}

namespace Sandbox.Game.Entities.Cube
{
    public static class MyGridPhysics
    {
        public static float GetShipMaxLinearVelocity(int size) => 100;
        public static float GetShipMaxAngularVelocity(int size) => 6.283f;
    }
}
