using System;
using System.Globalization;
using System.Text;
using VRageMath;

namespace SampSeAutopilot
{
    /// <summary>Builds a line of words. Numbers never follow the player's locale.</summary>
    sealed class LineWriter
    {
        const int MaxText = 200;

        readonly StringBuilder line;

        public LineWriter(string kind) { line = new StringBuilder(kind); }

        public LineWriter Word(string word)
        {
            line.Append(' ').Append(word);
            return this;
        }

        public LineWriter Add(long number) => Word(number.ToString(CultureInfo.InvariantCulture));

        public LineWriter Add(double number) => Word(number.ToString("R", CultureInfo.InvariantCulture));

        public LineWriter Add(Vector3D vector) => Add(vector.X).Add(vector.Y).Add(vector.Z);

        public LineWriter Pose(Vector3D position, MatrixD axes) => Add(position).Add(axes.Forward).Add(axes.Up);

        /// <summary>Byte by byte, since Uri.EscapeDataString throws on half of a surrogate pair.</summary>
        public LineWriter Text(string text)
        {
            Word(":");
            foreach (byte each in Encoding.UTF8.GetBytes(text.Substring(0, Math.Min(text.Length, MaxText))))
                line.Append('%').Append(each.ToString("X2"));
            return this;
        }

        public override string ToString() => line.ToString();
    }

    /// <summary>Reads a line word by word, and throws FormatException at anything unexpected.</summary>
    sealed class LineReader
    {
        readonly string[] words;
        int next;

        public LineReader(string line) { words = line.Split(' '); }

        public string Word()
        {
            if (next == words.Length) throw new FormatException();
            return words[next++];
        }

        public long Whole(long most = long.MaxValue)
        {
            long number;
            if (!long.TryParse(Word(), NumberStyles.None, CultureInfo.InvariantCulture, out number) || number > most)
                throw new FormatException();
            return number;
        }

        public Vector3D Vector(double limit) => new Vector3D(Number(limit), Number(limit), Number(limit));

        public string Text() => Uri.UnescapeDataString(Word().TrimStart(':'));

        double Number(double limit)
        {
            double number;
            bool parsed = double.TryParse(Word(), NumberStyles.Float, CultureInfo.InvariantCulture, out number);
            if (!parsed || !(Math.Abs(number) <= limit)) throw new FormatException(); // NaN fails this too
            return number;
        }
    }
}
