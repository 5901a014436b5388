// The commands of `kinecue`. Each takes its options, already parsed, and returns the exit status.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kinecue::cli {

inline constexpr int exit_fine = 0;
/// The data has errors, or fails a test.
inline constexpr int exit_bad_data = 1;
/// The call was wrong, or a path could not be read or written.
inline constexpr int exit_bad_call = 2;

struct ValidateOptions {
  std::vector<std::string> paths;
  /// "text", "json" or "sarif".
  std::string format = "text";
  std::string assets;
  bool strict = false;
  bool watch = false;
};

/// Exactly one of `script`, `play` and `start` is given.
struct RunOptions {
  std::vector<std::string> paths;
  std::string script;
  std::string play;
  std::string start;
  /// The time after `--for`, as it was typed.
  std::string length;
  double fps = 60;
  std::uint64_t seed = 0;
  /// "text" or "json".
  std::string format = "text";
};

struct TestOptions {
  std::vector<std::string> paths;
  /// The file for the JUnit report; empty for none.
  std::string junit;
  bool coverage = false;
  double fps = 60;
  std::uint64_t seed = 0;
};

struct PackOptions {
  std::vector<std::string> paths;
  /// Empty for standard output.
  std::string output;
  /// Empty for none.
  std::string depfile;
};

struct SchemaOptions {
  std::vector<std::string> paths;
  std::string output = "schemas";
};

struct NamesOptions {
  std::vector<std::string> paths;
  /// "cpp", "cs" or "ts".
  std::string language;
  /// Empty for standard output.
  std::string output;
  /// The namespace; empty for the language's default.
  std::string outer;
};

struct GraphOptions {
  std::vector<std::string> paths;
  std::string machine;
  /// "mermaid" or "dot".
  std::string format = "mermaid";
};

struct PreviewOptions {
  std::vector<std::string> paths;
  /// 0 picks a free one.
  int port = 8420;
};

struct LspOptions {
  /// Empty to leave them to the editor.
  std::vector<std::string> paths;
};

struct MapOptions {
  std::string file;
  /// As a mapping's keys of these names. Either may be empty.
  std::string format;
  std::string encoding;
};

struct InitOptions {
  std::string folder;
};

struct ExplainOptions {
  /// Empty to list the codes.
  std::string code;
  bool markdown = false;
};

int validate(const ValidateOptions& options);
int run(const RunOptions& options);
int test(const TestOptions& options);
int pack(const PackOptions& options);
int schema(const SchemaOptions& options);
int names(const NamesOptions& options);
int graph(const GraphOptions& options);
int preview(const PreviewOptions& options);
int serve_editor(const LspOptions& options);
int map(const MapOptions& options);
int init(const InitOptions& options);
int explain(const ExplainOptions& options);

}  // namespace kinecue::cli
