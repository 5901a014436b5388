using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Kinecue.Tests
{
    /// <summary>
    /// Prints C++ that compiles only if the binding declares what kinecue.h does: every function, callback, struct,
    /// field and constant. Compiling it for 32 bits as well tells a size_t from a uint64_t.
    /// </summary>
    internal static class Declarations
    {
        private const BindingFlags Stored = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Type[] Types = typeof(World).Assembly.GetTypes();

        private static readonly Dictionary<string, string> CppNames = new()
        {
            ["Void"] = "void",
            ["Byte"] = "uint8_t",
            ["Int32"] = "int32_t",
            ["UInt32"] = "uint32_t",
            ["Int64"] = "int64_t",
            ["UInt64"] = "uint64_t",
            ["UIntPtr"] = "size_t",
            ["Single"] = "float",
            ["Double"] = "double",
            ["Floats3"] = "Array<float, 3>",
            ["Floats4"] = "Array<float, 4>",
            ["Doubles4"] = "Array<double, 4>",
        };

        public static int Print(string headerPath)
        {
            string header = Regex.Replace(File.ReadAllText(headerPath), "//.*", "");
            Console.WriteLine("#include \"shapes.hpp\"");
            foreach (string name in Find(header, @"KINECUE_C_API [^(;]*\b(kinecue_\w+)\(")) PrintFunction(name);
            foreach (Match match in Regex.Matches(header, @"typedef struct (\w+) \{\n([^}]*)\}"))
            {
                PrintStruct(Named(match.Groups[1].Value), match.Groups[2].Value.Count(each => each == ';'));
            }

            PrintCallback("EaseFunction", "kinecue_set_ease");
            PrintCallback("ActionFunction", "kinecue_set_action");
            PrintCallback("GuardFunction", "kinecue_set_guard");
            PrintCallback("CreateFunction", "kinecue_backend::create");
            PrintCallback("ApplyFunction", "kinecue_backend::apply");
            PrintCallback("LengthFunction", "kinecue_backend::length");

            PrintEnum(typeof(NameKind), "KINECUE_KIND_", header);
            PrintEnum(Named("ChangeType"), "KINECUE_CHANGE_", header);
            PrintEnum(typeof(WorldEventType), "KINECUE_EVENT_", header);
            PrintEnum(typeof(EventReason), "KINECUE_REASON_", header);
            PrintEnum(typeof(PropertyType), "KINECUE_TYPE_", header);
            PrintEnum(typeof(OnWrite), "KINECUE_ON_WRITE_", header);
            return 0;
        }

        private static void PrintFunction(string name)
        {
            MethodInfo method = Named("Native").GetMethod(name) ?? throw new MissingMethodException("Native", name);
            Check.Equal(CallingConvention.Cdecl, method.GetCustomAttribute<DllImportAttribute>()!.CallingConvention);
            Assert($"agree<{Signature(method)}, decltype({name})>");
        }

        /// <summary>Also checks what IL2CPP asks of a callback.</summary>
        private static void PrintCallback(string name, string taker)
        {
            Type function = Named(name);
            var pointer = function.GetCustomAttribute<UnmanagedFunctionPointerAttribute>()!;
            Check.Equal(CallingConvention.Cdecl, pointer.CallingConvention);
            Check.Equal(1, Named("Callbacks").GetMethods(BindingFlags.Static | BindingFlags.NonPublic)
                .SelectMany(method => method.CustomAttributes)
                .Where(attribute => attribute.AttributeType.Name == "MonoPInvokeCallbackAttribute")
                .Count(attribute => function.Equals(attribute.ConstructorArguments[0].Value)));
            Assert($"agree<{Signature(function.GetMethod("Invoke")!)}, Callback<decltype({taker})>::type>");
        }

        private static void PrintStruct(Type type, int fieldCount)
        {
            FieldInfo[] fields = type.GetFields(Stored);
            Assert($"{fields.Length} == {fieldCount} && \"{type.Name} has this many fields\"");
            // The offsets are this runtime's own, so they hold only for a target of its width.
            string here = $"sizeof(void*) != {IntPtr.Size} || ";
            Assert($"{here}sizeof({type.Name}) == {Marshal.SizeOf(type)}");
            foreach (FieldInfo field in fields)
            {
                Assert($"agree<{CppName(field.FieldType)}, decltype({type.Name}::{field.Name})>");
                Assert($"{here}offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}");
            }
        }

        private static void PrintEnum(Type type, string prefix, string header)
        {
            string[] constants = Find(header, $@"\b{prefix}(\w+)").Distinct().ToArray();
            Check.Equal(constants.Length, Enum.GetNames(type).Length);
            foreach (string constant in constants)
            {
                object value = Enum.Parse(type, constant.Replace("_", "", StringComparison.Ordinal), ignoreCase: true);
                Assert($"{prefix}{constant} == {value:D}");
            }
        }

        private static void Assert(string condition) => Console.WriteLine($"static_assert({condition});");

        private static Type Named(string name) =>
            Types.SingleOrDefault(type => type.Name == name) ?? throw new TypeLoadException($"There is no {name}.");

        private static IEnumerable<string> Find(string text, string pattern) =>
            Regex.Matches(text, pattern).Select(match => match.Groups[1].Value);

        // A type that is not blittable, such as Boolean or String, has no name in C++, and so fails to compile.
        private static string CppName(Type type) =>
            type.IsPointer ? CppName(type.GetElementType()!) + "*" : CppNames.GetValueOrDefault(type.Name, type.Name);

        private static string Signature(MethodInfo method)
        {
            var parameters = method.GetParameters().Select(parameter => CppName(parameter.ParameterType));
            return $"{CppName(method.ReturnType)}({string.Join(", ", parameters)})";
        }
    }
}
