#nullable enable
using System.Collections.Generic;
using System.Numerics;
using Kinecue.Interop;

namespace Kinecue
{
    /// <summary>What happened. Later releases may add types.</summary>
    public enum WorldEventType
    {
        /// <summary>The named tween began a further play.</summary>
        TweenLooped,
        /// <summary>The named tween reached its end.</summary>
        TweenCompleted,
        /// <summary>The named tween was stopped.</summary>
        TweenStopped,
        /// <summary>An <c>emit</c> fired. The name is its label.</summary>
        Emitted,
        /// <summary>A machine entered the named state.</summary>
        StateEntered,
        /// <summary>A machine left the named state.</summary>
        StateExited,
        /// <summary>The named machine reached a top-level final state.</summary>
        MachineFinished,
        /// <summary>A machine called the named host action.</summary>
        Called,
        /// <summary>An instance began. The name is its row's id.</summary>
        EffectSpawned,
        /// <summary>An instance ended. The name is its row's id.</summary>
        EffectEnded,
        /// <summary>A spawn was refused. The name is the row's id.</summary>
        EffectRejected,
        /// <summary>Something was wrong. The name is the one at fault, or else the call that failed.</summary>
        Error,
    }

    /// <summary>Why it happened. Later releases may add reasons.</summary>
    public enum EventReason
    {
        /// <summary>The event has no reason.</summary>
        None,
        /// <summary>A tween completed by running back to its start.</summary>
        Reversed,
        /// <summary>An effect's duration has passed.</summary>
        Expired,
        /// <summary>An effect was stopped or killed.</summary>
        Stopped,
        /// <summary>An effect ended as its parent was destroyed.</summary>
        ParentLost,
        /// <summary>A spawn at a cap took an effect's place.</summary>
        Stolen,
        /// <summary>There is no such name.</summary>
        Unknown,
        /// <summary>A spawn's parent is dead.</summary>
        Parent,
        /// <summary>A cap left no place.</summary>
        Full,
        /// <summary>A spawn came too soon after the last.</summary>
        Cooldown,
        /// <summary>A backend failed, or is missing.</summary>
        Backend,
        /// <summary>A call was given a bad argument.</summary>
        BadArgument,
        /// <summary>A callback made a call that it may not make.</summary>
        BadCall,
        /// <summary>An expression's result was not finite.</summary>
        NotFinite,
        /// <summary>A chain of consequences was cut.</summary>
        Runaway,
    }

    /// <summary>One thing that happened in a world. Its handles may be stale by the time you read it.</summary>
    public readonly struct WorldEvent
    {
        private readonly Slot world, target, playback, machine, effect, instance;

        internal unsafe WorldEvent(Slot world, kinecue_event* raw, ReadOnlyList<KeyValuePair<string, double>> numbers)
        {
            this.world = world;
            target = raw->target;
            playback = raw->playback;
            machine = raw->machine;
            effect = raw->effect;
            instance = raw->instance;
            Type = (WorldEventType)raw->type;
            Reason = (EventReason)raw->reason;
            Name = Strings.Share(raw->name);
            Message = Strings.Share(raw->message);
            Numbers = numbers;
            Time = raw->time;
            UserValue = raw->user_value;
            Position = new Vector3(raw->position.X, raw->position.Y, raw->position.Z);
        }

        /// <summary>What happened.</summary>
        public WorldEventType Type { get; }
        /// <summary>Why.</summary>
        public EventReason Reason { get; }
        /// <summary>The tween, label, state, machine, action or effect, as its <see cref="Type"/> says.</summary>
        public string Name { get; }
        /// <summary>For an error, a sentence that says what is wrong.</summary>
        public string Message { get; }
        /// <summary>When it happened, in seconds on the unscaled clock.</summary>
        public double Time { get; }
        /// <summary>
        /// The main target of the playback or the machine; for an <c>emit</c> step, that of its role; for an effect,
        /// its parent.
        /// </summary>
        public Target Target => new Target(world, target);
        /// <summary>The user value that <see cref="Target"/> had then.</summary>
        public ulong UserValue { get; }
        /// <summary>The playback that it came from, or a null one.</summary>
        public Playback Playback => new Playback(world, playback);
        /// <summary>The machine that it came from, or a null one.</summary>
        public Machine Machine => new Machine(world, machine);
        /// <summary>The effect that it came from, or a null one.</summary>
        public Effect Effect => new Effect(world, effect);
        /// <summary>For an event from the tween of an effect's row: that instance.</summary>
        public Effect Instance => new Effect(world, instance);
        /// <summary>Where <see cref="Instance"/> was in the world.</summary>
        public Vector3 Position { get; }
        /// <summary>What a <c>with</c> gave. Unlike the rest of an event, the next batch overwrites these.</summary>
        public ReadOnlyList<KeyValuePair<string, double>> Numbers { get; }

        /// <summary>The one of its <see cref="Numbers"/> with that name, or 0.</summary>
        public double Number(string name) => Interop.Numbers.Find(Numbers, name);

        /// <summary>Its type, name and any message, for a log.</summary>
        public override string ToString() =>
            string.IsNullOrEmpty(Message) ? $"{Type} {Name}" : $"{Type} {Name}: {Message}";
    }
}
