#nullable enable
#pragma warning disable CA1051 // The lists are fields, since an initializer cannot add to a struct behind a property.
using System.Collections.Generic;
using System.Numerics;

namespace Kinecue
{
    /// <summary>How to make a <see cref="World"/>.</summary>
    public sealed class WorldOptions
    {
        /// <summary>One for each <c>res_type</c>, which is 1 by default. With none, the pools work headless.</summary>
        public IDictionary<int, IEffectBackend> Backends { get; } = new Dictionary<int, IEffectBackend>();
        /// <summary>For shakes and for <c>random()</c>.</summary>
        public ulong Seed { get; set; }
        /// <summary>False leaves the pools empty, for <see cref="World.Prewarm"/> to fill.</summary>
        public bool Prewarm { get; set; } = true;
        /// <summary>The types of event that are not reported.</summary>
        public ISet<WorldEventType> MutedEvents { get; } = new HashSet<WorldEventType>();
        /// <summary>How many targets to take memory for at once. No capacity is a limit.</summary>
        public int TargetCapacity { get; set; }
        /// <summary>How many playbacks to take memory for at once.</summary>
        public int PlaybackCapacity { get; set; }
        /// <summary>How many machines to take memory for at once.</summary>
        public int MachineCapacity { get; set; }
        /// <summary>How many instances of effects to take memory for at once.</summary>
        public int EffectCapacity { get; set; }
        /// <summary>How many events of one frame to take memory for at once.</summary>
        public int EventCapacity { get; set; }
    }

    /// <summary>The options of <see cref="Target.Play"/>.</summary>
    public struct PlayOptions
    {
        /// <summary>Values for the tween's <c>params</c>.</summary>
        public NamedList<Value> With;
        /// <summary>Targets for the tween's <c>roles</c>.</summary>
        public NamedList<Target> Roles;
        /// <summary>For selections, besides the tween's own.</summary>
        public TagList Tags;
        /// <summary>From -1,000 to 1,000, and 1 if it is not set. Below 0, a finite tween starts at its end.</summary>
        public double? Speed { get; set; }
        /// <summary>In seconds. It is counted in the playback's time and length.</summary>
        public double Delay { get; set; }
        /// <summary>It stays at its end, paused, until it is stopped.</summary>
        public bool Keep { get; set; }
    }

    /// <summary>The options of <see cref="Target.MoveTo"/> and <see cref="Target.MoveBy"/>.</summary>
    public struct MoveOptions
    {
        /// <summary>For selections.</summary>
        public TagList Tags;
        /// <summary>For events and selections.</summary>
        public string? Name { get; set; }
        /// <inheritdoc cref="PlayOptions.Speed"/>
        public double? Speed { get; set; }
        /// <inheritdoc cref="PlayOptions.Delay"/>
        public double Delay { get; set; }
        /// <inheritdoc cref="PlayOptions.Keep"/>
        public bool Keep { get; set; }
        /// <summary>It ignores the time scales of the world and of its target.</summary>
        public bool Unscaled { get; set; }
    }

    /// <summary>The options of <see cref="Target.StartMachine"/>.</summary>
    public struct StartOptions
    {
        /// <summary>They take the place of the variables' initial values.</summary>
        public NamedList<VariableValue> With;
        /// <summary>Targets for the machine's <c>roles</c>.</summary>
        public NamedList<Target> Roles;
    }

    /// <summary>The options of <see cref="World.Spawn(string, in SpawnOptions)"/>.</summary>
    public struct SpawnOptions
    {
        /// <summary>Values for the <c>params</c> of the row's tween.</summary>
        public NamedList<Value> With;
        /// <summary>Targets for that tween's <c>roles</c>.</summary>
        public NamedList<Target> Roles;
        /// <summary>A null one makes a world spawn; a dead one is refused.</summary>
        public Target Parent { get; set; }
        /// <summary>Relative to the parent, if there is one. The row's <c>offset</c> is added.</summary>
        public Vector3 Position { get; set; }
        /// <summary>The default, four zeros, is no turn.</summary>
        public Quaternion Orientation { get; set; }
        /// <summary>One number, or one for each axis. The default is 1.</summary>
        public Value Scale { get; set; }
        /// <summary>For the instance's target.</summary>
        public ulong UserValue { get; set; }
    }
}
