// As much of VRageMath as the plugin uses. Matrices hold row vectors: Right, Up, Backward.
using System;

namespace VRageMath
{
    public struct Vector2
    {
        public float X, Y;
        public float Length() => (float)Math.Sqrt(X * X + Y * Y);
    }

    // Single precision, as the game's velocities are.
    public struct Vector3
    {
        public float X, Y, Z;
        public static readonly Vector3 Zero = new Vector3();
        public float Length() => (float)((Vector3D)this).Length();
        public static implicit operator Vector3D(Vector3 v) => new Vector3D(v.X, v.Y, v.Z);
        public static explicit operator Vector3(Vector3D v) => new Vector3 { X = (float)v.X, Y = (float)v.Y, Z = (float)v.Z };
    }

    public struct Vector3D
    {
        public double X, Y, Z;
        public static readonly Vector3D Zero = new Vector3D();
        public Vector3D(double x, double y, double z) { X = x; Y = y; Z = z; }
        public double Length() => Math.Sqrt(Dot(this, this));
        public Vector3D Limited(double most) => Length() > most ? this * (most / Length()) : this;
        public static Vector3D operator +(Vector3D a, Vector3D b) => new Vector3D(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vector3D operator -(Vector3D a, Vector3D b) => a + b * -1;
        public static Vector3D operator *(Vector3D a, double k) => new Vector3D(a.X * k, a.Y * k, a.Z * k);
        public static Vector3D operator *(Vector3D a, Vector3D b) => new Vector3D(a.X * b.X, a.Y * b.Y, a.Z * b.Z);
        public static Vector3D operator /(Vector3D a, Vector3D b) => new Vector3D(a.X / b.X, a.Y / b.Y, a.Z / b.Z);
        public static double Dot(Vector3D a, Vector3D b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;
        public static Vector3D Cross(Vector3D a, Vector3D b) => new Vector3D(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);
        public static Vector3D TransformNormal(Vector3D v, MatrixD m) => m.Right * v.X + m.Up * v.Y + m.Backward * v.Z;
        public static Vector3D Transform(Vector3D v, MatrixD m) => TransformNormal(v, m) + m.Translation;
    }

    public struct MatrixD
    {
        public Vector3D Right, Up, Backward, Translation;
        public Vector3D Forward => Backward * -1;

        public static MatrixD CreateWorld(Vector3D position, Vector3D forward, Vector3D up) =>
            new MatrixD { Right = Vector3D.Cross(forward, up), Up = up, Backward = forward * -1, Translation = position };

        public static MatrixD Transpose(MatrixD m) => new MatrixD
        {
            Right = new Vector3D(m.Right.X, m.Up.X, m.Backward.X),
            Up = new Vector3D(m.Right.Y, m.Up.Y, m.Backward.Y),
            Backward = new Vector3D(m.Right.Z, m.Up.Z, m.Backward.Z),
        };

        public static MatrixD operator *(MatrixD a, MatrixD b) => CreateWorld(
            Vector3D.Transform(a.Translation, b), Vector3D.TransformNormal(a.Forward, b), Vector3D.TransformNormal(a.Up, b));

        public MatrixD Turned(Vector3D rotation)
        {
            double angle = rotation.Length();
            if (angle == 0) return this;
            Vector3D axis = rotation * (1 / angle);
            Func<Vector3D, Vector3D> turn = v => v * Math.Cos(angle) + Vector3D.Cross(axis, v) * Math.Sin(angle)
                + axis * (Vector3D.Dot(axis, v) * (1 - Math.Cos(angle)));
            return new MatrixD { Right = turn(Right), Up = turn(Up), Backward = turn(Backward), Translation = Translation };
        }
    }

    public struct Matrix { public float M11, M22, M33; }

    public struct BoundingSphereD
    {
        public Vector3D Center;
        public double Radius;
        public BoundingSphereD(Vector3D center, double radius) { Center = center; Radius = radius; }
    }

    public struct BoundingBox { public Vector3 Center, Size; }
}
