using System;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Reflection;

namespace Kinecue.Tests
{
    internal sealed class ArgumentTests : Fixture
    {
        public void NamesOfAnyScriptAndLengthComeBackUnchanged()
        {
            string longName = string.Concat(Enumerable.Repeat("é走🎮", 5000));
            Hero.Play("走る");
            Hero.MoveBy("angle", 1, 1, options: new() { Name = "🎮", Tags = { longName } });
            Check.Equal(1, World.Select(tag: longName).Count);
            Check.Equal(0, World.Select(tag: longName + "x").Count);
            World.Update(1);
            Check.Items(new[] { "走る", "🎮" }, EventsOf(World, WorldEventType.TweenCompleted).Select(each => each.Name));
        }

        public void TextThatCWouldMisreadThrows()
        {
            Check.Throws<ArgumentException>(() => Hero.Play("slide\0r"));
            Check.Throws<ArgumentException>(() => Hero.Play("slide\uD800"));
            Check.Throws<ArgumentException>(() => Hero.Play("slide", new() { Tags = { "\uDC00ui" } }));
            Check.Throws<ArgumentException>(() => Library.Load(DataFolder + "\0/other"));
            Check.Equal(0, World.SelectAll().Count);
        }

        public void AnUnknownOrNullNameIsAnErrorEvent()
        {
            Check.True(Hero.Play("slid").IsNull);
            Check.True(Hero.Play(null!).IsNull);
            Check.Equal(2, Errors().Count());
            Check.Equal(("slid", EventReason.Unknown), (World.Events[0].Name, World.Events[0].Reason));
            Check.Equal($"Error slid: {World.Events[0].Message}", World.Events[0].ToString());
        }

        public static void CopiesOfALongListGrowApart()
        {
            var first = new NamedList<int> { { "a", 1 }, { "b", 2 }, { "c", 3 }, { "d", 4 }, { "e", 5 } };
            NamedList<int> second = first;
            first.Add("f", 6);
            second.Add("g", 7);
            Check.Equal("abcdef", string.Concat(first.Select(each => each.Key)));
            Check.Items(new[] { 1, 2, 3, 4, 5, 7 }, second.Select(each => each.Value));
            Check.Throws<ArgumentOutOfRangeException>(() => _ = new TagList { "a" }[1]);
            Check.Items(new[] { "a", "b" }, new TagList { "a", "b" });
        }

        public static void ValuesConvertCompareAndPrint()
        {
            Check.True(new Value(1, 2) == new Vector2(1, 2) && new Value(1, 2) != new Value(1, 2, 0));
            Check.Equal(new Value(1, 2, 3, 4), new Quaternion(1, 2, 3, 4));
            Check.Equal(new Value(1, 2, 3, 4), Value.From(new Vector4(1, 2, 3, 4)));
            Check.Equal(new Value(1, 2), Value.From(new Vector2(1, 2)));
            Value[] scalars = { Value.From(true), Value.From(int.MaxValue), Value.From(0.5f) };
            Check.Items(new Value[] { 1, int.MaxValue, 0.5 }, scalars);
            Check.Equal("2 [0, 1.5] []", $"{new Value(2)} {new Value(0, 1.5)} {default(Value)}");
        }

        public void AnIntegerIdIsWrittenAlikeInEveryCulture()
        {
            CultureInfo usual = CultureInfo.CurrentCulture;
            CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NegativeSign = "~" } };
            World.Spawn(long.MinValue);
            CultureInfo.CurrentCulture = usual;
            Check.Items(new[] { "-9223372036854775808" }, Errors());
        }

        public void ATargetOfAnotherWorldCountsAsDead()
        {
            using var other = new World(Game);
            Target twin = other.CreateTarget();
            Check.True(twin.Id == Hero.Id && twin != Hero);
            Hero.Play("slide");
            Check.Equal(0, World.Select(target: twin).Count);
            Check.True(World.Spawn("aura", new() { Parent = twin }).IsNull);
            Check.False(World.Spawn("aura").SetParent(twin));
            World.Write<float>("opacity", new[] { twin }, new[] { 0f });
            Check.Equal(1, Hero.Get<float>("opacity"));
        }

        public void EveryMemberOfADefaultOrDisposedHandleIsHarmless()
        {
            object[] stale =
            {
                Hero, Hero.Play("slide"), Hero.StartMachine("enemy"), World.Spawn("aura"), World.SelectAll(),
                World.CreateCheckpoint(),
            };
            World.Dispose();
            // This one is likely to take the ended world's place in the C library.
            using var next = new World(Game);
            next.CreateTarget().Play("slide");
            ulong hash = next.Hash();

            int calls = 0;
            foreach (object handle in stale.Concat(stale.Select(each => Activator.CreateInstance(each.GetType())!)))
            {
                calls += CallEveryMethod(handle);
            }
            Check.True(calls > 100);
            Check.Equal(hash, next.Hash());
        }

        public void ADisposedWorldDoesNothing()
        {
            Hero.Play("steps");
            World.Update(1);
            Check.Equal(1, World.Events.Count);
            World.Dispose();
            World.Update(1);
            Check.False(World.IsAlive || World.SetAction("shoot", call => { }) || World.TryRestore(default, out _));
            Check.True(World.CreateTarget().IsNull && World.Spawn("aura").IsNull);
            Check.Equal(0, World.Events.Count + World.GetPendingEvents().Count + World.Save().Length);
        }

        private static int CallEveryMethod(object handle)
        {
            string[] ownData = { "get_Id", "get_IsNull", "GetHashCode", "Equals" };
            MethodInfo[] methods = handle.GetType()
                .GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
                .Where(method => !method.IsGenericMethod && !ownData.Contains(method.Name)).ToArray();
            foreach (MethodInfo method in methods)
            {
                object? result = method.Invoke(handle, method.GetParameters().Select(parameter =>
                {
                    Type type = parameter.ParameterType.GetElementType() ?? parameter.ParameterType;
                    return type == typeof(string) ? "slide" : Activator.CreateInstance(type);
                }).ToArray());
                bool isNothing = result is null or "" or string[] { Length: 0 } or NamedList<VariableValue> { Count: 0 }
                    || result.Equals(Activator.CreateInstance(result.GetType()));
                Check.Equal((method.Name, true), (method.Name, isNothing));
            }
            return methods.Length;
        }
    }
}
