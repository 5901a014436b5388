using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Kinecue.Tests
{
    /// <summary>A new world of data/game.yaml for each test, with one target.</summary>
    internal abstract class Fixture : IDisposable
    {
        public static readonly string DataFolder = Path.Combine(AppContext.BaseDirectory, "data");
        public static readonly Library Game = Library.Load(DataFolder);

        protected Fixture() => Hero = World.CreateTarget(7);

        protected World World { get; } = new World(Game);
        protected Target Hero { get; }
        protected double HeroX => Hero.Get("position.x").X;

        public void Dispose() => World.Dispose();

        public static World WorldWith(IEffectBackend backend) => new(Game, new() { Backends = { [1] = backend } });

        protected static Library LoadText(string yaml) =>
            Library.LoadBuffers(("text.yaml", Encoding.UTF8.GetBytes(yaml)));

        protected static WorldEvent[] EventsOf(World world, WorldEventType type) =>
            world.Events.Where(each => each.Type == type).ToArray();

        /// <summary>Ends the batch, and gives the names that its errors blame.</summary>
        protected IEnumerable<string> Errors()
        {
            World.Update(0);
            return EventsOf(World, WorldEventType.Error).Select(each => each.Name);
        }

        protected static void CollectGarbage()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }
    }
}
