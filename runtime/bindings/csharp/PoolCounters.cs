#nullable enable
using Kinecue.Interop;

namespace Kinecue
{
    /// <summary>How one row's pool has been used. A lingering instance is neither live nor free.</summary>
    public readonly struct PoolCounters
    {
        private readonly kinecue_pool_counters raw;

        internal PoolCounters(in kinecue_pool_counters raw) => this.raw = raw;

        /// <summary>The instances that are live now.</summary>
        public int Live => (int)raw.live;
        /// <summary>The instances that wait in the pool.</summary>
        public int Free => (int)raw.free;
        /// <summary>The most that were live at once.</summary>
        public int Peak => (int)raw.peak;
        /// <summary>Every instance ever made.</summary>
        public long Created => (long)raw.created;
        /// <summary>Live instances that it lost to a spawn at a cap.</summary>
        public long Stolen => (long)raw.stolen;
        /// <summary>Spawns that were refused.</summary>
        public long Rejected => (long)raw.rejected;
    }
}
