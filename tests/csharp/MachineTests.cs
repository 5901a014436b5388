using System.Linq;

namespace Kinecue.Tests
{
    internal sealed class MachineTests : Fixture
    {
        public void AMachineTakesEventsUntilItFinishes()
        {
            Machine brain = Hero.StartMachine("enemy", new() { With = { { "hp", 5 } } });
            Check.Equal((Hero, "idle", false), (brain.Target, brain.State, brain.IsFinished));
            Check.True(brain.Send("hit", new() { { "damage", 2 } }));
            Check.Equal(3, brain.Get("hp"));
            Check.True(brain.Set("hp", 0));
            Check.Equal(("dead", true, true), (brain.State, brain.IsFinished, brain.IsAlive));
            Check.False(brain.Send("fire"));
            Check.True(brain.Stop() && !brain.IsAlive);
        }

        public void VariablesKeepTheirTypes()
        {
            Machine brain = Hero.StartMachine("enemy");
            Check.False(brain.Set("angry", 1) || brain.Set("hp", true));
            Check.True(brain.Set(new() { { "hp", 8 }, { "angry", true } }));
            Machine twin = World.CreateTarget().StartMachine("enemy", new() { With = brain.GetVariables() });
            Check.Items(
                new[] { ("hp", 8.0, false), ("angry", 1.0, true) },
                twin.GetVariables().Select(each => (each.Key, each.Value.Number, each.Value.IsBoolean)));
        }

        public void RolesReachOtherMachines()
        {
            Machine victim = Hero.StartMachine("enemy");
            World.CreateTarget().StartMachine("enemy", new() { Roles = { { "foe", Hero } } }).Send("taunt");
            World.Update(0.1);
            Check.Equal(2, victim.Get("hp"));
        }

        public void StatesAreListedTimedAndChanged()
        {
            Machine body = Hero.StartMachine("body");
            Check.True(body.ChangeState("swing"));
            World.Update(0.5);
            Check.Items(new[] { "stand", "swing" }, body.GetStates());
            Check.Equal((true, false, 0.5), (body.IsIn("arms"), body.IsIn("rest"), body.TimeIn("swing")));
            Check.False(body.ChangeState("swing"));
            Check.True(body.ChangeState("swing", force: true) && body.TimeIn("swing") == 0);
        }
    }
}
