using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace Kinecue.Tests
{
    internal sealed class CallbackTests : Fixture
    {
        public void GuardsAndActionsAreToldOfTheirCall()
        {
            Machine brain = Hero.StartMachine("enemy");
            var shots = new List<(Machine, Target, double)>();
            Check.True(World.SetGuard("sees", call => call.Number("distance") < 5));
            Check.True(World.SetAction("shoot", call => shots.Add((call.Machine, call.Target, call.Numbers[0].Value))));
            CollectGarbage();
            brain.Send("look", new() { { "distance", 9 } });
            Check.Equal("idle", brain.State);
            brain.Send("look", new() { { "distance", 1 } });
            Check.Items(new[] { (brain, Hero, 3.0) }, shots);
        }

        public void NullRemovesAFunction()
        {
            int calls = 0;
            World.SetGuard("sees", call => ++calls > 0);
            World.SetAction("shoot", call => ++calls);
            Check.True(World.SetGuard("sees", null) && World.SetAction("shoot", null));
            Machine brain = Hero.StartMachine("enemy");
            Check.True(brain.Send("look") && brain.State == "idle" && brain.Send("fire") && brain.State == "firing");
            Check.Equal(0, calls);
            Check.Throws<ArgumentNullException>(() => World.SetEase("wobble", null!));
        }

        public void AHostEaseShapesATween()
        {
            Check.True(World.SetEase("wobble", progress => progress * progress));
            Hero.Play("wobbly");
            World.Update(0.5);
            Check.Near(0.25, HeroX);
        }

        public void CallsInACallbackLeaveTheOuterCallsArgumentsAlone()
        {
            // A read from a host action works out each value there and then, so the ease runs between its targets.
            Target[] targets = { Hero, World.CreateTarget(), World.CreateTarget() };
            var values = new float[targets.Length];
            World.SetEase("wobble", progress => Game.GetCell(new string('x', 100), "sound") is null ? progress : 0);
            World.SetGuard("sees", call => true);
            World.SetAction("shoot", call => World.Read<float>("position.x", targets, values));
            foreach (Target target in targets) target.Play("wobbly");
            Hero.StartMachine("turret");
            World.Update(0.2);
            Check.Items(new[] { 0.125f, 0.125f, 0.125f }, values);
        }

        public void NestedHostFunctionsEachKeepTheirNumbers()
        {
            Machine outer = Hero.StartMachine("enemy");
            Machine inner = World.CreateTarget().StartMachine("enemy");
            var heard = new List<double>();
            World.SetGuard("sees", call =>
            {
                if (call.Machine == outer)
                {
                    inner.Send("look", new() { { "overwritten", 2 } });
                    World.GetPropertyType(new string('x', 100_000));
                }
                heard.Add(call.Number("distance") + call.Number("overwritten"));
                return false;
            });
            // Once the guard has failed, the next row reads the event's number.
            outer.Send("look", new() { { "distance", 1 } });
            Check.Items(new[] { 2.0, 1.0 }, heard);
            Check.Equal(4, outer.Get("hp"));
        }

        public void AnExceptionIsThrownOnceTheCallIsOver()
        {
            World.SetAction("shoot", Misfire);
            Machine brain = Hero.StartMachine("enemy");
            var thrown = Check.Throws<TimeoutException>(() => brain.Send("fire"));
            Check.True(thrown.StackTrace!.Contains(nameof(Misfire), StringComparison.Ordinal));
            Check.Equal("firing", brain.State);
            World.Update(1);
            Check.Equal("idle", brain.State);
        }

        public void TheFirstExceptionWinsAndLaterCallbacksRunUndisturbed()
        {
            int finished = 0;
            World.SetGuard("sees", call => true);
            World.SetAction("shoot", call =>
            {
                call.Target.Set("gold", 1);
                throw new TimeoutException($"{++finished}");
            });
            for (int count = 0; count < 3; ++count) World.CreateTarget().StartMachine("turret");
            Check.Equal("1", Check.Throws<TimeoutException>(() => World.Update(0.2)).Message);
            Check.Equal((3, 0.2, 3), (finished, World.Now, EventsOf(World, WorldEventType.Called).Length));
        }

        public void ACallbackCanCatchWhatItsOwnCallThrows()
        {
            Machine inner = World.CreateTarget().StartMachine("enemy");
            World.SetAction("shoot", call => throw new TimeoutException($"{call.Machine == inner}"));
            World.SetGuard("sees", call => Check.Throws<TimeoutException>(() => inner.Send("fire")).Message != "True");
            Machine outer = Hero.StartMachine("enemy");
            outer.Send("look");
            Check.Equal(("idle", "firing"), (outer.State, inner.State));
        }

        public void AGuardThatThrowsIsFalseAndAnEaseLinear()
        {
            World.SetGuard("sees", call => throw new TimeoutException());
            Machine brain = Hero.StartMachine("enemy");
            Check.Throws<TimeoutException>(() => brain.Send("look"));
            Check.Equal("idle", brain.State);

            World.SetEase("wobble", progress => progress == 0.25 ? throw new TimeoutException() : progress);
            Hero.Play("wobbly");
            Check.Throws<TimeoutException>(() => World.Update(0.25));
            World.SetEase("wobble", progress => progress);
            Check.Near(0.25, HeroX);
        }

        public void UpdatingFromACallbackIsAnErrorEvent()
        {
            World.SetAction("shoot", call => World.Update(1));
            Hero.StartMachine("enemy").Send("fire");
            Check.Equal(1, Errors().Count());
            Check.Equal((0.0, EventReason.BadCall), (World.Now, EventsOf(World, WorldEventType.Error)[0].Reason));
        }

        public void AWorldHoldsItsFunctionsUntilItIsDisposedOf()
        {
            WeakReference? function = null;
            OnAnotherStack(() =>
            {
                var action = new HostAction(Misfire);
                function = new WeakReference(action);
                World.SetAction("shoot", action);
            });
            bool isHeld = false;
            OnAnotherStack(() => isHeld = function!.IsAlive);
            OnAnotherStack(World.Dispose);
            Check.True(isHeld && !function!.IsAlive);
        }

        /// <summary>Mono takes any stale word on a stack for a reference, so the stack must end first.</summary>
        private static void OnAnotherStack(ThreadStart work)
        {
            var thread = new Thread(work);
            thread.Start();
            thread.Join();
            CollectGarbage();
        }

        private static void Misfire(HostCall call) => throw new TimeoutException();
    }
}
