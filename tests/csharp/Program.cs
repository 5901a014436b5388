using System;
using System.Linq;
using System.Reflection;

namespace Kinecue.Tests
{
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            switch (arguments.FirstOrDefault())
            {
                case "test": return RunTests(arguments.ElementAtOrDefault(1) ?? "");
                case "scene" when arguments.Length == 5:
                    return Scene.Run(new[] { arguments[1], arguments[2] }, arguments[3], arguments[4]);
                case "declarations" when arguments.Length == 2: return Declarations.Print(arguments[1]);
                case "crossings": return Crossings.Run();
                default:
                    Console.Error.WriteLine(
                        "usage: test [NAME] | scene DATA DATA play|resume FILE | declarations HEADER | crossings");
                    return 2;
            }
        }

        /// <summary>A test is a public method of a class that derives from <see cref="Fixture"/>.</summary>
        private static int RunTests(string filter)
        {
            var tests =
                from type in typeof(Fixture).Assembly.GetTypes()
                where type.IsSubclassOf(typeof(Fixture))
                from method in type.GetMethods(
                    BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly)
                let name = $"{type.Name}.{method.Name}"
                where name.Contains(filter, StringComparison.Ordinal)
                select (type, method, name);

            int passed = 0, failed = 0;
            foreach (var (type, method, name) in tests)
            {
                try
                {
                    using var fixture = (Fixture)Activator.CreateInstance(type)!;
                    method.Invoke(fixture, null);
                    ++passed;
                }
                catch (TargetInvocationException exception)
                {
                    Console.WriteLine($"FAILED {name}: {exception.InnerException}");
                    ++failed;
                }
            }
            Console.WriteLine($"{passed} passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }
    }
}
