using System;
using Sandbox.Game;
using Sandbox.Game.Entities;
using Sandbox.Game.Entities.Cube;
using Sandbox.Game.World;
using Sandbox.ModAPI;
using VRage.Game;
using VRage.Game.ModAPI;
using VRageMath;
using Elevation = Sandbox.ModAPI.Ingame.MyPlanetElevation;
using IMyTimerBlock = SpaceEngineers.Game.ModAPI.IMyTimerBlock;

namespace SampSeAutopilot
{
    /// <summary>Every call into Sandbox.Game and SpaceEngineers.Game, which updates are likeliest to change.</summary>
    static class GameInternals
    {
        public static long Tick => MySession.Static.GameplayFrameCounter;

        /// <summary>Of the grid, with all that is joined to it.</summary>
        public static double Mass(IMyCubeGrid grid) => MyGridPhysicalGroupData.GetGroupSharedProperties((MyCubeGrid)grid).Mass;

        public static Vector3D Inertia(IMyCubeGrid grid)
        {
            var own = (MyCubeGrid)grid;
            Matrix tensor = MyGridPhysicalGroupData.GetGroupSharedProperties(own).GetInertiaTensorLocalToGrid(own);
            return new Vector3D(Math.Abs(tensor.M11), Math.Abs(tensor.M22), Math.Abs(tensor.M33));
        }

        public static double Torque(IMyGyro gyro) => ((MyGyro)gyro).MaxGyroForce;

        public static double SpeedCap(IMyCubeGrid grid) => MyGridPhysics.GetShipMaxLinearVelocity(grid.GridSizeEnum);

        public static double SpinCap(IMyCubeGrid grid) => MyGridPhysics.GetShipMaxAngularVelocity(grid.GridSizeEnum);

        /// <summary>Above the terrain as it was before any digging, and negative below it. False away from planets.</summary>
        public static bool TryGetHeight(IMyShipController seat, out double height)
        {
            if (!seat.TryGetPlanetElevation(Elevation.Surface, out height)) return false;
            // The game gives a distance, which is positive underground too.
            Vector3D ship = seat.CubeGrid.Physics.CenterOfMassWorld;
            if (MyGamePruningStructure.GetClosestPlanet(ship)?.IsUnderGround(ship) == true) height = -height;
            return true;
        }

        public static bool IsTimer(IMyTerminalBlock block) => block is IMyTimerBlock;

        public static void Trigger(IMyTerminalBlock timer) => ((IMyTimerBlock)timer).Trigger();

        public static void SendChat(long player, string author, string text) =>
            MyVisualScriptLogicProvider.SendChatMessage(text, author, player);

        /// <summary>The checkpoint is made just before the grids are written.</summary>
        public static IDisposable BeforeSaving(Action action) => new SavingHook(action);

        sealed class SavingHook : IDisposable
        {
            readonly MySession session = MySession.Static;
            readonly Action<MyObjectBuilder_Checkpoint> handler;

            public SavingHook(Action action)
            {
                handler = checkpoint => action();
                session.OnSavingCheckpoint += handler;
            }

            public void Dispose() => session.OnSavingCheckpoint -= handler;
        }
    }
}
