using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace SampSeAutopilot
{
    /// <summary>The connection to the bridge. It never makes the game wait, and it reconnects by itself.</summary>
    sealed class Link : IDisposable
    {
        const string SecretFile = "samp_se_secret.txt", AddressFile = "samp_se_address.txt";
        const string Version = "2";
        const int DefaultPort = 7791, KeyDigits = 32, MaxLine = 65536;
        const long HelloEveryMs = 1000, SilenceMs = 4000;

        readonly string folder;
        readonly byte[] buffer = new byte[MaxLine];
        readonly Stopwatch sinceHello = new Stopwatch(), sinceHeard = new Stopwatch();
        TcpClient client;
        Task connecting;
        string ourHeader, theirKey, unfinished, mismatch;

        public Link(string folder) { this.folder = folder; }

        /// <summary>Whether the other end has shown that it knows the secret.</summary>
        public bool IsUp { get; private set; }

        public string Trouble { get; private set; } = "";

        /// <summary>Call once a frame. Gives the lines that have arrived, without their headers.</summary>
        public List<LineReader> Receive()
        {
            var lines = new List<LineReader>();
            try
            {
                bool isDue = !sinceHello.IsRunning || sinceHello.ElapsedMilliseconds >= HelloEveryMs;
                if (client == null && isDue) Connect();
                else if (sinceHeard.ElapsedMilliseconds > SilenceMs) Dispose();
                else if (connecting != null) FinishConnecting();
                else if (client != null) Read(lines, isDue);
            }
            catch (Exception error) when (error is SocketException || error is IOException || error is UnauthorizedAccessException)
            {
                Dispose();
            }
            return lines;
        }

        public void Send(LineWriter line)
        {
            if (IsUp) Write(line.ToString());
        }

        public void Dispose()
        {
            connecting?.ContinueWith(task => task.Exception); // observed, so that it is not reported
            client?.Close();
            client = null;
            connecting = null;
            IsUp = false;
            sinceHeard.Reset();
        }

        /// <summary>The files are read on each attempt, so they can be put right while the game runs.</summary>
        void Connect()
        {
            sinceHello.Restart();
            Trouble = "copy " + SecretFile + " from the bridge to the game's user data folder";
            string secret = File.ReadAllText(Path.Combine(folder, SecretFile)).Trim().ToLowerInvariant();
            if (!Regex.IsMatch(secret, "^[0-9a-f]{" + 2 * KeyDigits + "}$")) return;
            ourHeader = "samp-se " + Version + " " + secret.Substring(0, KeyDigits) + " ";
            theirKey = secret.Substring(KeyDigits);

            Trouble = AddressFile + " must hold HOST or HOST:PORT";
            string path = Path.Combine(folder, AddressFile);
            Uri address;
            if (!Uri.TryCreate("tcp://" + (File.Exists(path) ? File.ReadAllText(path).Trim() : "127.0.0.1"), UriKind.Absolute, out address)
                || address.Host == "") return;

            Trouble = mismatch ?? "no bridge with this secret answers";
            client = new TcpClient { NoDelay = true, SendBufferSize = 16 * MaxLine };
            connecting = client.ConnectAsync(address.Host, address.Port > 0 ? address.Port : DefaultPort);
            unfinished = "";
            sinceHeard.Restart();
        }

        void FinishConnecting()
        {
            if (connecting.IsFaulted || connecting.IsCanceled)
            {
                mismatch = null; // that bridge has gone
                Dispose();
            }
            if (connecting == null || !connecting.IsCompleted) return;
            connecting = null;
            client.Client.Blocking = false;
            Write("hello");
        }

        void Read(List<LineReader> lines, bool sayHello)
        {
            if (client.Client.Poll(0, SelectMode.SelectRead))
            {
                int count = client.Client.Receive(buffer);
                string[] parts = (unfinished + Encoding.ASCII.GetString(buffer, 0, count)).Split('\n');
                unfinished = parts[parts.Length - 1];
                if (count == 0 || unfinished.Length > MaxLine) throw new IOException();
                for (int i = 0; i < parts.Length - 1; i++)
                {
                    lines.Add(new LineReader(WithoutHeader(parts[i])));
                    IsUp = true;
                    sinceHeard.Restart();
                }
            }
            if (!sayHello) return;
            sinceHello.Restart();
            Write("hello");
        }

        string WithoutHeader(string line)
        {
            string[] words = line.Split(new[] { ' ' }, 4);
            if (words.Length < 4 || words[0] != "samp-se" || words[2] != theirKey) throw new IOException();
            mismatch = null;
            if (words[1] == Version) return words[3];
            Trouble = mismatch = "the bridge speaks version " + words[1] + " and this plugin version " + Version
                + ": install both from one release";
            throw new IOException();
        }

        /// <summary>A bridge that has stopped reading is dropped, since waiting would stall the game.</summary>
        void Write(string line)
        {
            byte[] bytes = Encoding.ASCII.GetBytes(ourHeader + line + "\n");
            SocketError error;
            if (client.Client.Send(bytes, 0, bytes.Length, SocketFlags.None, out error) != bytes.Length) Dispose();
        }
    }
}
