using System;
using System.IO;
using System.Numerics;

namespace Kinecue.Tests
{
    /// <summary>The scene of tests/languages/scene.cpp. agree.cmake says what such a program does.</summary>
    internal static class Scene
    {
        public static int Run(string[] data, string job, string file)
        {
            using Library library = Library.Load(data);
            using var world = new World(library, new WorldOptions { Seed = 42 });
            if (job == "play")
            {
                StartFight(world);
                StartTheRest(world);
                PlayFiveSeconds(world);
                File.WriteAllBytes(file, world.Save());
            }
            else if (!world.TryRestore(File.ReadAllBytes(file), out string reason))
            {
                Console.Error.WriteLine(reason);
                return 1;
            }
            PlayFiveSeconds(world);
            Console.WriteLine($"{world.Hash():x16}");
            return world.SelectAll().Count > 0 ? 0 : 1;
        }

        private static void StartFight(World world)
        {
            Target[] all = { world.CreateTarget(100), world.CreateTarget(101), world.CreateTarget(102) };
            for (int at = 0; at < all.Length; ++at)
            {
                all[at].Set("position.x", 1.3 * at);
                all[at].SetTimeScale(1 + 0.37 * at);
                Target next = all[(at + 1) % all.Length];
                all[at].StartMachine(
                    "fighter", new() { Roles = { { "foe", next }, { "crowd", all[0] }, { "crowd", next } } });
            }
        }

        private static void StartTheRest(World world)
        {
            Target mover = world.CreateTarget();
            Target thinker = world.CreateTarget();
            Target carrier = world.CreateTarget();
            mover.Play("families", new() { Tags = { "scene" }, Speed = 1.5 });
            mover.Play("paths", new() { With = { { "goal", new Value(1, 2) } }, Delay = 0.2 });
            thinker.SetTimeScale(0.73);
            Machine sums = thinker.StartMachine("sums", new() { With = { { "y", 3 }, { "odd", true } } });
            sums.Send("nudge", new() { { "by", 0.25 } });
            carrier.MoveTo("aim", new Value(10, 77, -40), 7.5, "back_out");
            carrier.MoveBy("position", new Value(0.1, -7, 3), 8, "spring");
            world.Spawn(7, new() { Parent = carrier, Position = new Vector3(1, 2, 3), Scale = 2 });
            world.Select(tag: "scene").Pause(0.5);
        }

        private static void PlayFiveSeconds(World world)
        {
            for (int frame = 0; frame < 300; ++frame) world.Update(1.0 / 60);
        }
    }
}
