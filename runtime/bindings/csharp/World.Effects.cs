// A world's effects and their pools.
#nullable enable
using System;
using System.Globalization;
using System.Numerics;
using Kinecue.Interop;
using static Kinecue.Interop.Native;

namespace Kinecue
{
    public sealed unsafe partial class World
    {
        /// <summary>Spawns the row with this id or name. A refused spawn gives a null effect, and an event.</summary>
        public Effect Spawn(string row, in SpawnOptions options = default) => Spawn(row.AsSpan(), options);

        /// <summary>Spawns the row with this integer id.</summary>
        public Effect Spawn(long row, in SpawnOptions options = default)
        {
            Span<char> digits = stackalloc char[20];
            row.TryFormat(digits, out int length, provider: CultureInfo.InvariantCulture);
            return Spawn(digits[..length], options);
        }

        /// <summary>Writes as many of the live instances as fit, oldest first, and gives how many there are.</summary>
        public int GetEffects(Span<Effect> into)
        {
            Slot* slots = Call.Begin().Take<Slot>(into.Length);
            int count = (int)kinecue_effects_list(Slot, slots, (nuint)into.Length);
            for (int at = 0; at < Math.Min(count, into.Length); ++at) into[at] = new Effect(Slot, slots[at]);
            return count;
        }

        /// <summary>The counters of the row with this id or name. Null if there is no such row.</summary>
        public PoolCounters? GetPoolCounters(string row)
        {
            var raw = new kinecue_pool_counters { struct_size = (nuint)sizeof(kinecue_pool_counters) };
            return kinecue_effects_counters(Slot, Call.Begin().Text(row), &raw) != 0 ? new PoolCounters(raw) : null;
        }

        /// <summary>
        /// Creates up to <paramref name="count"/> of the instances that the rows' <c>repeat_count</c> asks for, and
        /// gives how many are still to come.
        /// </summary>
        public int Prewarm(int count) => (int)Call.End(kinecue_effects_prewarm(Slot, Pack.Count(count, nameof(count))));

        /// <summary>Destroys the free instances beyond each row's <c>repeat_count</c>, and gives how many.</summary>
        public int TrimPools() => (int)Call.End(kinecue_effects_trim(Slot));

        /// <summary>
        /// Tells the pools that the engine has destroyed an object of that backend. The next update replaces it. The
        /// backend hears no more of it, once any batch that is under way is over.
        /// </summary>
        public bool ReportLost(int resType, ulong handle) =>
            Call.Succeeded(kinecue_effects_report_lost(Slot, resType, handle));

        private Effect Spawn(ReadOnlySpan<char> row, in SpawnOptions options)
        {
            Scratch scratch = Call.Begin();
            Vector3 position = options.Position;
            Quaternion turn = options.Orientation;
            var raw = new kinecue_spawn_options
            {
                struct_size = (nuint)sizeof(kinecue_spawn_options),
                parameters = scratch.Parameters(options.With),
                parameter_count = (nuint)options.With.Count,
                roles = scratch.Roles(options.Roles, Slot),
                role_count = (nuint)options.Roles.Count,
                user_value = options.UserValue,
                scale = options.Scale.Raw,
                parent = options.Parent.In(Slot),
                position = new Floats3 { X = position.X, Y = position.Y, Z = position.Z },
                orientation = new Floats4 { X = turn.X, Y = turn.Y, Z = turn.Z, W = turn.W },
            };
            return new Effect(Slot, Call.End(kinecue_effect_spawn(Slot, scratch.Text(row), &raw)));
        }
    }
}
