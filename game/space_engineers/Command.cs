using VRageMath;

namespace SampSeAutopilot
{
    enum Latch { Leave, Lock, Unlock }

    /// <summary>What the ship should do from one tick on. Vectors are in the grid's axes.</summary>
    sealed class Command
    {
        public readonly long Tick, Connector, Dock;
        public readonly bool Active;
        public readonly Vector3D Throttle, Rates;
        public readonly Latch Latch;

        public Command(LineReader line)
        {
            Tick = line.Whole();
            Active = line.Whole(1) == 1;
            Throttle = line.Vector(1);
            Rates = line.Vector(100);
            Latch = (Latch)line.Whole(2);
            Connector = line.Whole();
            Dock = line.Whole();
        }
    }
}
