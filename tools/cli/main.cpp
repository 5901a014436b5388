// The command line of `kinecue`. CLI11 is slow to compile, so no other file includes it.
#include <algorithm>
#include <exception>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text.hpp"

namespace kinecue::cli {
namespace {

CLI::Option* add_paths(CLI::App& command, std::vector<std::string>& paths) {
  return command.add_option("PATH", paths, "Data files, and folders to search for them")->type_name("");
}

void add_format(CLI::App& command, std::string& format, const std::vector<std::string>& formats) {
  command.add_option("--format", format, "The form of the output")
      ->check(CLI::IsMember(formats))
      ->type_name("")
      ->capture_default_str();
}

void add_fps_and_seed(CLI::App& command, double& fps, std::uint64_t& seed) {
  command.add_option("--fps", fps, "Frames a second; 0 makes each advance one frame")
      ->type_name("N")
      ->capture_default_str();
  command.add_option("--seed", seed, "The seed of shakes and random()")->type_name("N")->capture_default_str();
}

void describe(CLI::App& command, ValidateOptions& options) {
  command.description("Check the data, and report every problem");
  add_paths(command, options.paths)->required();
  add_format(command, options.format, {"text", "json", "sarif"});
  command.add_flag("--strict", options.strict, "Fail on warnings too");
  command.add_option("--assets", options.assets, "Check that each file_path exists in this folder")->type_name("DIR");
  command.add_flag("--watch", options.watch, "Check again whenever a file is saved, until interrupted");
}

void describe(CLI::App& command, RunOptions& options) {
  command.description("Play the data with no engine, and print what happens");
  add_paths(command, options.paths)->required();
  CLI::Option_group* what = command.add_option_group("What to play");
  what->add_option("--script", options.script, "Follow this script")->type_name("FILE");
  what->add_option("--play", options.play, "Play one tween")->type_name("TWEEN");
  what->add_option("--start", options.start, "Start one machine")->type_name("MACHINE");
  what->require_option(1);
  command.add_option("--for", options.length, "How long to run, such as 2 or 250ms")->type_name("TIME");
  add_fps_and_seed(command, options.fps, options.seed);
  add_format(command, options.format, {"text", "json"});
}

void describe(CLI::App& command, TestOptions& options) {
  command.description("Run every script among the data, and check what each expects");
  add_paths(command, options.paths)->required();
  command.add_option("--junit", options.junit, "Also write the results to this file, as JUnit XML")->type_name("FILE");
  command.add_flag("--coverage", options.coverage, "List the states and rows that no script reached");
  add_fps_and_seed(command, options.fps, options.seed);
}

void describe(CLI::App& command, PackOptions& options) {
  command.description("Write the whole project as one file, in canonical spelling");
  add_paths(command, options.paths)->required();
  command.add_option("-o,--output", options.output, "A .json or .kcpack file; JSON on standard output by default")
      ->type_name("FILE");
  command.add_option("--depfile", options.depfile, "Also list what the output depends on, for Make or Ninja")
      ->type_name("FILE");
}

void describe(CLI::App& command, SchemaOptions& options) {
  command.description("Write the JSON Schemas; given a project, with its own names and columns");
  add_paths(command, options.paths);
  command.add_option("-o,--output", options.output, "The folder to write to")->type_name("DIR")->capture_default_str();
}

void describe(CLI::App& command, NamesOptions& options) {
  command.description("Write the project's names as constants, so that a typo in the game fails to compile");
  add_paths(command, options.paths)->required();
  command.add_option("--lang", options.language, "C++, C# or TypeScript")
      ->check(CLI::IsMember({"cpp", "cs", "ts"}))
      ->type_name("")
      ->required();
  command.add_option("-o,--output", options.output, "The file to write; standard output by default")->type_name("FILE");
  command.add_option("--namespace", options.outer, "What to put them in, such as game::names or Game.Data")
      ->type_name("NAME");
}

void describe(CLI::App& command, GraphOptions& options) {
  command.description("Print a machine's state diagram");
  add_paths(command, options.paths)->required();
  command.add_option("--machine", options.machine, "The machine to draw")->type_name("NAME")->required();
  add_format(command, options.format, {"mermaid", "dot"});
}

#ifdef KINECUE_WITH_PREVIEW
void describe(CLI::App& command, PreviewOptions& options) {
  command.description("Serve a live page that plays the data in a browser");
  add_paths(command, options.paths)->required();
  command.add_option("--port", options.port, "The port on this computer; 0 picks a free one")
      ->check(CLI::Range(0, 65535).description(""))
      ->type_name("N")
      ->capture_default_str();
}
#endif

void describe(CLI::App& command, LspOptions& options) {
  command.description("Serve an editor, by the Language Server Protocol on standard input and output");
  add_paths(command, options.paths);
  command.add_flag("--stdio")->description("Changes nothing; some editors pass it");
}

void describe(CLI::App& command, MapOptions& options) {
  command.description("Print a first draft of the mapping for a table with column names of its own");
  command.add_option("FILE", options.file, "A workbook, or a table in CSV, TSV, JSON or YAML")
      ->type_name("")
      ->required();
  command.add_option("--format", options.format, "The file's format, where its extension does not say")
      ->check(CLI::IsMember({"csv", "tsv", "xlsx", "json", "yaml"}))
      ->type_name("");
  command.add_option("--encoding", options.encoding, "The file's encoding, such as gbk; UTF-8 by default")
      ->type_name("NAME");
}

void describe(CLI::App& command, InitOptions& options) {
  command.description("Start a small project, with schemas and settings for VS Code");
  command.add_option("DIR", options.folder, "The project's folder; no file in it is overwritten")
      ->type_name("")
      ->required();
}

void describe(CLI::App& command, ExplainOptions& options) {
  command.description("Say what a diagnostic means, with an example and its fix");
  CLI::Option* code =
      command.add_option("CODE", options.code, "Such as unknown-name; without it, the codes are listed");
  command.add_flag("--markdown", options.markdown, "Print all of them as the manual's page")
      ->excludes(code->type_name(""));
}

template <class Options>
void add_command(CLI::App& app, const char* name, int (*command)(const Options&), int& status) {
  auto options = std::make_shared<Options>();
  CLI::App* subcommand = app.add_subcommand(name);
  describe(*subcommand, *options);
  subcommand->callback([command, options, &status] { status = command(*options); });
}

int refuse_call(CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  if (!chosen.empty()) return refuse(error.what() + ("; see 'kinecue " + chosen.front()->get_name() + " --help'"));
  const std::vector<std::string> words = app.remaining();
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
  if (const std::string hint = words.empty() ? "" : suggestion(words.front(), names); !hint.empty()) {
    return refuse("there is no command " + quote(words.front()) + "; " + hint);
  }
  return refuse(error.what() + std::string("; see 'kinecue --help'"));
}

int dispatch(std::vector<std::string> arguments) {
  CLI::App app("Checks, plays and packs Kinecue's tweens, effect tables and state machines.", "kinecue");
  app.set_version_flag("--version", "kinecue " KINECUE_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // or, on Windows, the path /data would be an option
  app.footer("Exit status: 0 fine, 1 the data has errors, 2 the call was wrong or a path could not be read.");

  int status = exit_bad_call;
  add_command(app, "validate", validate, status);
  add_command(app, "run", run, status);
  add_command(app, "test", test, status);
  add_command(app, "pack", pack, status);
  add_command(app, "schema", schema, status);
  add_command(app, "names", names, status);
  add_command(app, "graph", graph, status);
#ifdef KINECUE_WITH_PREVIEW
  add_command(app, "preview", preview, status);
#endif
  add_command(app, "lsp", serve_editor, status);
  add_command(app, "map", map, status);
  add_command(app, "init", init, status);
  add_command(app, "explain", explain, status);

  try {
    // CLI11 takes them last first.
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) return refuse_call(app, error);
    app.exit(error);
    return exit_fine;
  }
  if (app.get_subcommands().empty()) std::cerr << app.help();
  return std::cout.flush() ? status : refuse("cannot write to standard output");
}

}  // namespace
}  // namespace kinecue::cli

int main(int argc, char** argv) {
  try {
    return kinecue::cli::dispatch(kinecue::cli::start_console(argc, argv));
  } catch (const std::exception& error) {
    return kinecue::cli::refuse(error.what());
  }
}
