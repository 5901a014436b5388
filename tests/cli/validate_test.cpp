// The command line itself, and `validate`, `explain` and `init`.
#include <cstdio>
#include <filesystem>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "loader/read/paths.hpp"
#include "loader/wording/codes.hpp"
#include "support/scratch.hpp"

#ifndef _WIN32
#include <signal.h>
#endif

namespace kinecue {
namespace {

using nlohmann::json;
using test::Outcome;
using test::Scratch;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr const char* clean = "tweens: {pop: {to: {scale: 2}}}";

TEST(CommandLine, HelpNamesEveryCommandAndEachHasItsOwn) {
  const Scratch folder;
  const Outcome help = folder.run("--help");
  EXPECT_EQ(help.status, 0);
  for (const std::string command : {"validate", "run", "test", "pack", "schema", "names", "graph", "init", "explain"}) {
    EXPECT_THAT(help.out, HasSubstr("  " + command + " "));
    EXPECT_THAT(folder.run(command + " --help").out, HasSubstr("kinecue " + command + " [OPTIONS]"));
  }
  EXPECT_THAT(folder.run("--version").out, testing::StartsWith("kinecue "));
}

TEST(CommandLine, AWrongCallExitsWith2AndSaysWhy) {
  const Scratch folder;
  for (const char* call : {"", "validate", "validate . --format xml", "validate . --nope", "explain x --markdown"}) {
    const Outcome outcome = folder.run(call);
    EXPECT_EQ(outcome.status, 2) << call;
    EXPECT_EQ(outcome.out, "") << call;
    EXPECT_NE(outcome.err, "") << call;
  }
  EXPECT_THAT(folder.run("valdate data").err, HasSubstr("did you mean 'validate'?"));
}

TEST(CommandLine, AFailedWriteLeavesNothingBehind) {
  const Scratch folder;
  folder.write("data/ui.yaml", clean);
  folder.write("out/taken.json/file", "kept");
  const Outcome outcome = folder.run("pack data -o out/taken.json");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write 'out/taken.json'"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(detail::to_path(folder.path("out"))), {}), 1);
}

TEST(Validate, TheStatusTellsCleanDataFromErrorsAndUnreadablePaths) {
  const Scratch folder;
  folder.write("clean.yaml", clean);
  folder.write("warning.yaml", "Tweens: {}");
  folder.write("error.yaml", "tweens: {nap: {wait: -1}}");
  EXPECT_EQ(folder.run("validate clean.yaml --strict").status, 0);
  EXPECT_EQ(folder.run("validate warning.yaml").status, 0);
  EXPECT_EQ(folder.run("validate warning.yaml --strict").status, 1);
  EXPECT_EQ(folder.run("validate error.yaml").status, 1);
  EXPECT_EQ(folder.run("validate error.yaml missing.yaml").status, 2);
  EXPECT_EQ(folder.run("validate clean.yaml --assets missing").status, 2);

  EXPECT_EQ(folder.run("validate clean.yaml").out, "no problems\n");
  const Outcome all = folder.run("validate .");
  EXPECT_THAT(all.out, EndsWith("\n1 error, 1 warning\n"));
  EXPECT_THAT(all.out, Not(HasSubstr("\x1b")));
  EXPECT_EQ(all.err, "");
}

class Reports : public testing::Test {
 protected:
  Reports() {
    folder.write("data/a.yaml", clean);
    folder.write("data/b #2.yaml", "\ntweens: {é: {wait: 1}, pop: {wait: 1}}");
  }

  Scratch folder;
};

TEST_F(Reports, JsonHasEveryField) {
  EXPECT_EQ(json::parse(folder.run("validate data --format json").out), json::parse(R"({"diagnostics": [{
    "severity": "error", "code": "duplicate-name", "file": "data/b #2.yaml", "line": 2, "column": 24,
    "message": "the tween 'pop' is defined twice",
    "hint": "rename or remove one of the two; to change the other, use 'patch'",
    "related": [{"file": "data/a.yaml", "line": 1, "column": 10, "message": "first defined here"}]}]})"));
}

TEST_F(Reports, SarifTiesEachResultToItsRuleAndRegion) {
  const json log = json::parse(folder.run("validate data --format sarif").out);
  EXPECT_EQ(log.at("version"), "2.1.0");
  const json& run = log.at("runs").at(0);
  const json& result = run.at("results").at(0);
  EXPECT_EQ(run.at("columnKind"), "unicodeCodePoints");
  EXPECT_EQ(run.at("tool").at("driver").at("rules").at(result.at("ruleIndex").get<std::size_t>()).at("id"),
            "duplicate-name");
  EXPECT_EQ(result.at("locations"), json::parse(R"([{"physicalLocation": {
    "artifactLocation": {"uri": "data/b%20%232.yaml"},
    "region": {"startLine": 2, "startColumn": 24, "endColumn": 27}}}])"));
  EXPECT_EQ(result.at("relatedLocations").at(0).at("message").at("text"), "first defined here");
}

TEST_F(Reports, SarifGivesEachRuleTheHelpThatGitHubAsksFor) {
  const json log = json::parse(folder.run("validate data --format sarif").out);
  const json& rules = log.at("runs").at(0).at("tool").at("driver").at("rules");
  ASSERT_FALSE(rules.empty());
  for (const json& rule : rules) {
    const std::string help = rule.at("help").at("text");
    EXPECT_THAT(help, testing::StartsWith(rule.at("shortDescription").at("text").get<std::string>()));
    EXPECT_THAT(help, testing::HasSubstr(rule.at("fullDescription").at("text").get<std::string>()));
    EXPECT_THAT(help, testing::HasSubstr("`kinecue explain " + rule.at("id").get<std::string>() + '`'));
  }
}

TEST(Validate, HasStackEnoughForATweenThatNestsAsDeepAsItMay) {
  std::string chain = "tweens:\n  t0: {wait: 0.1}\n";
  for (int level = 1; level < 1000; ++level) {
    chain += "  t" + std::to_string(level) + ": {play: t" + std::to_string(level - 1) + "}\n";
  }
  const Scratch folder;
  folder.write("chain.yaml", chain);
  EXPECT_EQ(folder.run("validate chain.yaml").status, 0);
}

#ifndef _WIN32
TEST(Validate, WatchReportsAgainAfterASave) {
  const Scratch folder;
  folder.write("ui.yaml", clean);
  const std::string command = "echo $$; exec '" KINECUE_COMMAND "' validate --watch --format json " + folder.path();
  std::FILE* output = popen(command.c_str(), "r");
  const auto next_line = [&] {
    std::string line;
    for (int letter = std::fgetc(output); letter != '\n' && letter != EOF; letter = std::fgetc(output)) {
      line += static_cast<char>(letter);
    }
    return line;
  };
  const int process = std::stoi(next_line());
  EXPECT_EQ(next_line(), R"({"diagnostics":[]})");
  folder.write("ui.yaml", "tweens: [");
  EXPECT_THAT(next_line(), HasSubstr(R"("code":"syntax")"));
  kill(process, SIGTERM);
  pclose(output);
}
#endif

std::string between(const std::string& text, const std::string& before, const std::string& after) {
  const std::size_t start = text.find(before) + before.size();
  return text.substr(start, after.empty() ? std::string::npos : text.find(after, start) - start);
}

TEST(Explain, EachExampleGivesItsCodeAloneAndEachFixIsClean) {
  const Scratch folder;
  for (const char* name : {"assets/fx/spark.prefab", "assets/fx/smoke.prefab", "assets/fx/blast.prefab"}) {
    folder.write(name, "");
  }
  const auto diagnostics_of = [&](const std::string& project) {
    folder.write("data/example.yaml", project);
    return json::parse(folder.run("validate data --assets assets --format json").out).at("diagnostics");
  };
  for (const std::string_view code : detail::code_names) {
    SCOPED_TRACE(code);
    const std::string entry = folder.run("explain " + std::string(code)).out;
    EXPECT_THAT(entry, HasSubstr("[" + std::string(code) + "]: "));
    // No file's text can show these two.
    if (code == "unreadable" || code == "encoding") continue;
    const json found = diagnostics_of(between(entry, "\nExample:\n", "\nFix:\n"));
    EXPECT_EQ(found.size(), 1U) << found;
    EXPECT_THAT(found.dump(), HasSubstr(R"("code":")" + std::string(code)));
    EXPECT_EQ(diagnostics_of(between(entry, "\nFix:\n", "")), json::array());
  }
}

TEST(Explain, ListsTheCodesAndSuggestsOne) {
  const Scratch folder;
  EXPECT_THAT(folder.run("explain").out, HasSubstr("warning[piling-up]"));
  const Outcome outcome = folder.run("explain unknwon-name");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("did you mean 'unknown-name'?"));
}

TEST(Explain, TheManualsPageIsNotStale) {
  EXPECT_EQ(test::read_file(KINECUE_SOURCE_DIR "/docs/diagnostics.md"), Scratch().run("explain --markdown").out)
      << "run: kinecue explain --markdown > docs/diagnostics.md";
}

TEST(Init, TheStarterProjectValidatesPlaysAndFindsItsSchemas) {
  const Scratch folder;
  ASSERT_EQ(folder.run("init game").status, 0);
  EXPECT_EQ(folder.run("validate game --strict").out, "no problems\n");
  EXPECT_THAT(folder.run("run game/data --script game/demo.yaml --format json").out, HasSubstr("machine_finished"));
  const json settings = json::parse(folder.read("game/.vscode/settings.json"));
  EXPECT_TRUE(folder.has("game/" + settings.at("json.schemas").at(0).at("url").get<std::string>()));
  EXPECT_TRUE(folder.has("game/" + settings.at("yaml.schemas").begin().key()));
}

TEST(Init, NeverOverwrites) {
  const Scratch folder;
  folder.write("data/tweens.yaml", "mine");
  folder.write(".vscode/settings.json", "{}");
  const Outcome outcome = folder.run("init .");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(folder.read("data/tweens.yaml"), "mine");
  EXPECT_EQ(folder.read(".vscode/settings.json"), "{}");
  EXPECT_THAT(outcome.out, HasSubstr("yaml.schemas"));
  EXPECT_TRUE(folder.has("data/effects.csv"));
}

}  // namespace
}  // namespace kinecue
