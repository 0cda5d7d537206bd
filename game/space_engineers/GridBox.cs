using System;
using VRage.Game.ModAPI;
using VRageMath;

namespace SampSeAutopilot
{
    /// <summary>Distances to a grid's bounding box, which turns with the grid.</summary>
    struct GridBox
    {
        readonly Vector3D centre, half;
        readonly MatrixD toLocal;

        public GridBox(IMyCubeGrid grid)
        {
            centre = CentreOf(grid);
            half = (Vector3D)grid.LocalAABB.Size * 0.5;
            toLocal = MatrixD.Transpose(grid.WorldMatrix);
        }

        public static Vector3D CentreOf(IMyCubeGrid grid) => Vector3D.Transform((Vector3D)grid.LocalAABB.Center, grid.WorldMatrix);

        public double DistanceTo(Vector3D point) => Outside(Vector3D.TransformNormal(point - centre, toLocal)).Length();

        public double DistanceToLine(Vector3D start, Vector3D span)
        {
            start = Vector3D.TransformNormal(start - centre, toLocal);
            span = Vector3D.TransformNormal(span, toLocal);
            // The distance is convex along the line, so bisect on whether it is still falling.
            double share = 0.5;
            for (double step = 0.25; step > 1e-5; step /= 2)
                share += Vector3D.Dot(Outside(start + span * share), span) < 0 ? step : -step;
            return Outside(start + span * share).Length();
        }

        Vector3D Outside(Vector3D local) => new Vector3D(Beyond(local.X, half.X), Beyond(local.Y, half.Y), Beyond(local.Z, half.Z));

        static double Beyond(double value, double limit) => value - Math.Max(-limit, Math.Min(limit, value));
    }
}
