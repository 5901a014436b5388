// A preview of a project, to be called as the page calls it.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include <nlohmann/json.hpp>

#include "preview/server.hpp"
#include "support/scratch.hpp"

namespace kinecue::test {

using Json = nlohmann::json;

/// One field of each item.
inline Json column(const Json& items, const char* key) {
  Json fields = Json::array();
  for (const Json& item : items) fields.push_back(item.at(key));
  return fields;
}

class PreviewCalls : public ::testing::Test {
 protected:
  explicit PreviewCalls(const char* yaml) : server(write_project(yaml)) {}

  Json call(const std::string& name, const Json& fields) const {
    const HttpReply reply = server.call(name, fields.dump());
    EXPECT_EQ(reply.status, 200) << reply.body;
    return Json::parse(reply.body, nullptr, false);
  }

  Scratch scratch;
  PreviewServer server;

 private:
  std::string write_project(const char* yaml) const {
    scratch.write("data/game.yaml", yaml);
    return scratch.path("data");
  }
};

}  // namespace kinecue::test
