#nullable enable
using System;
using System.Collections.Generic;
using Kinecue.Interop;

namespace Kinecue
{
    /// <summary>An error or a warning about data.</summary>
    public sealed class Diagnostic
    {
        internal unsafe Diagnostic(in kinecue_diagnostic raw)
        {
            IsError = raw.is_error != 0;
            Code = Strings.Copy(raw.code);
            Message = Strings.Copy(raw.message);
            Hint = Strings.Copy(raw.hint);
            File = Strings.Copy(raw.file);
            (Line, Column, Length) = ((int)raw.line, (int)raw.column, (int)raw.length);
        }

        /// <summary>False for a warning.</summary>
        public bool IsError { get; }
        /// <summary>Such as "unknown-name". Codes are stable.</summary>
        public string Code { get; }
        /// <summary>What is wrong.</summary>
        public string Message { get; }
        /// <summary>What to do about it. May be empty.</summary>
        public string Hint { get; }
        /// <summary>The file's path, or the buffer's name.</summary>
        public string File { get; }
        /// <summary>It counts from 1.</summary>
        public int Line { get; }
        /// <summary>It counts code points, from 1.</summary>
        public int Column { get; }
        /// <summary>How many code points are at fault.</summary>
        public int Length { get; }

        /// <summary>Its place, code and message, on one line.</summary>
        public override string ToString() =>
            $"{File}:{Line}:{Column}: {(IsError ? "error" : "warning")}[{Code}]: {Message}";
    }

    /// <summary>The data has errors. The message is what <c>kinecue validate</c> would print.</summary>
    public sealed class LoadException : Exception
    {
        internal LoadException(string report, IReadOnlyList<Diagnostic> diagnostics) : base(report) =>
            Diagnostics = diagnostics;

        /// <summary>The errors, and any warnings.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }
}
