using System;
using System.Collections.Generic;

namespace Kinecue.Tests
{
    /// <summary>Writes down each call as a line, such as "move 1 to 2.5".</summary>
    internal sealed class RecordingBackend : IEffectBackend
    {
        private readonly List<string> lines = new();
        private ulong objects;

        /// <summary>Runs after each line is written, to throw or to call the world.</summary>
        public Action<string>? OnLine { get; set; }
        public bool Fails { get; set; }
        public EffectPose LastPose { get; private set; }
        public Effect LastInstance { get; private set; }

        /// <summary>The lines since this was last called.</summary>
        public string Take()
        {
            string text = string.Join("; ", lines);
            lines.Clear();
            return text;
        }

        public ulong? Create(EffectRow row)
        {
            string? sound = row.GetCell("sound")?.Text;
            Write($"create {row.Id},{row.Name},{row.FilePath},{row.Group},{row.ResType},{row.RepeatCount},{sound}");
            return Fails ? null : objects++;
        }

        public double Length(ulong handle)
        {
            Write($"length {handle}");
            return 2;
        }

        public void Start(ulong handle, EffectPose pose, double age)
        {
            LastPose = pose;
            Write($"start {handle} aged {age}");
        }

        public void SetInstance(ulong handle, Effect instance) => LastInstance = instance;
        public void Move(ulong handle, EffectPose pose) => Write($"move {handle} to {pose.Position.X}");
        public void SetSpeed(ulong handle, double speed) => Write($"speed {handle} {speed}");
        public void Stop(ulong handle) => Write($"stop {handle}");
        public void Recycle(ulong handle) => Write($"recycle {handle}");
        public void Destroy(ulong handle) => Write($"destroy {handle}");

        private void Write(FormattableString line)
        {
            lines.Add(FormattableString.Invariant(line));
            OnLine?.Invoke(lines[^1]);
        }
    }
}
