using System;
using System.Collections.Generic;
using System.Numerics;

namespace Kinecue.Tests
{
    internal sealed class TargetTests : Fixture
    {
        public void ATargetLivesUntilItIsDestroyed()
        {
            Check.Equal((true, false, 7ul, 1), (Hero.IsAlive, Hero.IsNull, Hero.UserValue, World.TargetCount));
            Check.True(Hero.SetUserValue(ulong.MaxValue));
            Check.Equal(ulong.MaxValue, Hero.UserValue);
            Check.True(Hero.Destroy());
            Check.Equal((false, false, 0), (Hero.IsAlive, Hero.Destroy(), World.TargetCount));
        }

        public void HandlesAreUnmanagedKeys()
        {
            Span<Target> onStack = stackalloc[] { Hero, World.CreateTarget() };
            var names = new Dictionary<Target, string> { [onStack[0]] = "hero", [onStack[1]] = "other" };
            Check.Equal("hero", names[Hero.Play("slide").Target]);
            Check.True(Hero.Play("unknown") == default);
        }

        public void PropertiesAreSetShiftedAndRead()
        {
            Check.True(Hero.Set("position", new Vector3(1, 2, 3)) && Hero.Shift("position", new Value(1, 1)));
            Check.Equal(new Value(2, 3, 3), Hero.Get("position"));
            Check.True(Hero.Set("gold", int.MaxValue) && Hero.Set("shown", true) && Hero.Set("uv", 0.5));
            Check.Equal((int.MaxValue, true), (Hero.Get<int>("gold"), Hero.Get<bool>("shown")));
            Check.Equal(new Vector2(0.5f), Hero.Get<Vector2>("uv"));
            Check.False(Hero.Set("opacity", double.NaN));
        }

        public void APropertyIsDeclared()
        {
            Check.Equal(PropertyType.None, World.GetPropertyType("tint"));
            Check.True(World.DeclareProperty("tint", PropertyType.Color, new Vector4(1, 0, 0, 1)));
            Check.True(World.DeclareProperty("heat", PropertyType.Float));
            Check.Equal(PropertyType.Color, World.GetPropertyType("tint"));
            Check.Equal((new Value(1, 0, 0, 1), new Value(0)), (Hero.Get("tint"), Hero.Get("heat")));
        }

        public void TimeScalesMultiply()
        {
            Hero.Play("slide");
            Check.True(Hero.SetTimeScale(0.5) && World.SetTimeScale(0.25));
            Check.False(Hero.SetTimeScale(-1) || World.SetTimeScale(-1));
            World.Update(2);
            Check.Equal((0.5, 0.25, 2.0, 0.5), (Hero.TimeScale, World.TimeScale, World.Now, World.ScaledNow));
            Check.Near(2.5, HeroX);
        }

        public void BulkCallsTakeAnEnginesOwnTypesAndPassOverTheDead()
        {
            Target[] targets = { Hero, World.CreateTarget(), default, World.CreateTarget() };
            targets[1].Destroy();
            Point[] written = { new(1, 2, 3), new(4, 5, 6), new(4, 5, 6), new(7, 8, 9) };
            Check.True(World.Write<Point>("position", targets, written));
            Vector3[] read = { default, Vector3.One, Vector3.One, default };
            Check.True(World.Read<Vector3>("position", targets, read));
            Check.Items(new[] { new(1, 2, 3), Vector3.One, Vector3.One, new(7, 8, 9) }, read);
            Check.Equal(new Value(7, 8, 9), Value.From(written[3]));
            Check.True(World.Read<Vector3>("position", default, default));
        }

        public void FourFloatsFitAVectorAColourAndAQuaternion()
        {
            foreach (string property in new[] { "rect", "color", "orientation" })
            {
                Check.True(World.Write<Vector4>(property, new[] { Hero }, new[] { Vector4.UnitY }));
                Check.Equal(new Quaternion(0, 1, 0, 0), Hero.Get<Quaternion>(property));
            }
        }

        public void ATypeThatDoesNotFitThePropertyIsAnErrorEvent()
        {
            Target[] one = { Hero };
            Check.False(World.Read<float>("gold", one, new float[1]));
            Check.False(World.Read<float>("position", one, new float[1]));
            Check.False(World.Write<Vector4>("scale", one, new Vector4[1]));
            Check.Items(new[] { "gold", "position", "scale" }, Errors());
        }

        public void ATypeThatFitsNoPropertyThrows()
        {
            Check.Throws<NotSupportedException>(() => Hero.Get<double>("uv"));
            Check.Throws<NotSupportedException>(() => Hero.Get<(int, int, int)>("position"));
            Check.Throws<NotSupportedException>(() => Hero.Get<OnWrite>("opacity"));
            Check.Throws<NotSupportedException>(() => Value.From(Matrix4x4.Identity));
            Check.Throws<ArgumentException>(() => World.Read<float>("opacity", new[] { Hero, Hero }, new float[1]));
        }

        public unsafe void BoundMemoryIsWrittenUntilItIsUnbound()
        {
            var position = new Vector2(2, 5);
            Check.True(Hero.Bind("position", &position));
            Hero.Play("slide");
            World.Update(0.5);
            Check.Equal(new Vector2(6, 5), position);
            Check.True(Hero.Unbind("position"));
            World.Update(0.5);
            Check.Equal((6f, 10.0), (position.X, HeroX));
        }

        public unsafe void OnWriteSaysWhatTheGamesWriteMeans()
        {
            foreach (var (onWrite, expected) in new[] { (OnWrite.Shift, 101.0), (OnWrite.Set, 102.0) })
            {
                Target target = World.CreateTarget();
                float opacity = 0;
                target.Bind("opacity", &opacity, onWrite);
                target.MoveBy("opacity", 4, 4);
                World.Update(1);
                opacity = 100;
                World.Update(1);
                Check.Near(expected, opacity);
                target.Destroy();
            }
        }

        private readonly struct Point
        {
            private readonly Vector2 ground;
            private readonly float height;

            public Point(float x, float y, float z) => (ground, height) = (new Vector2(x, y), z);
        }
    }
}
