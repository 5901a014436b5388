using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Threading.Tasks;

namespace Kinecue.Tests
{
    internal sealed class LoadingTests : Fixture
    {
        public static void TheAssemblyNeedsOnlyNetStandard21AndHasTheLibrarysVersion()
        {
            Assembly assembly = typeof(World).Assembly;
            var references = assembly.GetReferencedAssemblies().Select(each => $"{each.Name} {each.Version}");
            Check.Items(new[] { "netstandard 2.1.0.0" }, references);
            Check.Equal(World.NativeVersion, assembly.GetName().Version!.ToString(3));
        }

        public static void BadDataThrowsWithItsDiagnostics()
        {
            var error = Check.Throws<LoadException>(
                () => LoadText("tweens:\n  a: {to: {scale: 1}, duration: 1, ease: back_ou}"));
            Diagnostic first = error.Diagnostics.Single();
            Check.Equal((true, "unknown-name", "text.yaml"), (first.IsError, first.Code, first.File));
            Check.Equal((2, 42, 7), (first.Line, first.Column, first.Length));
            Check.True(first.Hint.Contains("back_out", StringComparison.Ordinal));
            Check.True(error.Message.Contains(first.Message, StringComparison.Ordinal));
            Check.Equal($"text.yaml:2:42: error[unknown-name]: {first.Message}", first.ToString());
        }

        public static void AMissingFileThrows() => Check.True(Check.Throws<LoadException>(
            () => Library.Load(Path.Combine(DataFolder, "absent.yaml"))).Diagnostics.Single().IsError);

        public static void WarningsComeWithTheLibrary()
        {
            using Library library = LoadText("effects: [{id: a, file_path: a, duration: 1, loudness: 3}]");
            Check.Equal((false, "unknown-column"), (library.Diagnostics.Single().IsError, library.Diagnostics[0].Code));
            Check.True(library.Report.Contains("loudness", StringComparison.Ordinal));
            Check.Equal("", Game.Report);
        }

        public static void BuffersMakeOneProjectAndMayBeSlices()
        {
            byte[] both = Encoding.UTF8.GetBytes("tweens: {a: {wait: 1}}{\"tweens\": {\"b\": {\"wait\": 1}}}");
            using Library library = Library.LoadBuffers(("a.yaml", both.AsMemory(..22)), ("b.json", both.AsMemory(22)));
            Check.Items(new[] { "a", "b" }, library.GetNames(NameKind.Tween));
        }

        public static void AssetsAreChecked()
        {
            static (string, ReadOnlyMemory<byte>)[] Naming(string file) => new (string, ReadOnlyMemory<byte>)[]
            {
                ("a.yaml", Encoding.UTF8.GetBytes($"effects: [{{id: a, file_path: {file}, duration: 1}}]")),
            };
            using Library found = Library.LoadBuffers(Naming("game.yaml"), DataFolder);
            Check.Equal("", found.Report);
            Check.Throws<LoadException>(() => Library.LoadBuffers(Naming("absent.png"), DataFolder));
            Check.Throws<LoadException>(() => Library.Load(new[] { DataFolder }, assets: DataFolder));
        }

        public static void NamesAreListedByKind()
        {
            Check.Items(new[] { "body", "enemy", "turret" }, Game.GetNames(NameKind.Machine).OrderBy(name => name));
            Check.True(Game.GetNames(NameKind.Tween).Contains("走る"));
            Check.True(Game.GetNames(NameKind.Effect).Contains("aura"));
            Check.True(Game.GetNames(NameKind.Property).Contains("gold"));
        }

        public static void CellsAreRead()
        {
            Check.Equal("zap", Game.GetCell("60010010", "sound")?.Text);
            Check.Equal("none", Game.GetCell("aura", "sound")?.Text);
            Check.Equal(9007199254740993, Game.GetCell("spark", "serial")?.WholeNumber);
            Check.Equal(new Value(0.5), Game.GetCell("spark", "hits", 1)?.Value);
            Check.Equal(null, Game.GetCell("spark", "hits", 2) ?? Game.GetCell("spark", "hits", -1));
        }

        public static void AWorldOutlivesItsLibrary()
        {
            Library library = LoadText("tweens: {a: {wait: 1}}");
            using var world = new World(library);
            library.Dispose();
            library.Dispose();
            Check.True(world.CreateTarget().Play("a").IsAlive);
            Check.Equal(0, library.GetNames(NameKind.Tween).Length);
            Check.False(world.Reload(library));
        }

        public static void ThreadsShareALibraryAndAgree()
        {
            var hashes = new ulong[8];
            Parallel.For(0, hashes.Length, at =>
            {
                using var world = new World(Game);
                world.SetGuard("sees", call => call.Target.Play("slide", new() { With = { { "goal", 3 } } }).IsAlive);
                world.CreateTarget().StartMachine("turret");
                for (int frame = 0; frame < 2000; ++frame) world.Update(0.125);
                hashes[at] = world.Hash();
            });
            Check.Equal(1, hashes.Distinct().Count());
            Check.True(hashes[0] != 0);
        }
    }
}
