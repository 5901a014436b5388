#include "preview/server.hpp"

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdio>
#include <string>

#include "support/scratch.hpp"

namespace kinecue::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* previewed_project = R"(
tweens:
  slide: {description: "a \"quoted\" <b>\ttext", params: {far: 8}, to: {position.x: $far}, duration: 1, ease: quad_in}
  flood: {sequence: [{spawn: spark}, {spawn: spark}, {wait: 1ms}], repeat: 100000}
effects:
  - {id: spark, file_path: fx/spark, loop: true}
)";

class Preview : public ::testing::Test {
 protected:
  std::string write_project() const {
    scratch.write("data/game.yaml", previewed_project);
    return scratch.path("data");
  }

  /// The start of a request that names a new session.
  std::string open_session() const {
    const std::string reply = server.call("open", "{}").body;
    return reply.substr(0, reply.rfind('}'));
  }

  Scratch scratch;
  PreviewServer server{write_project()};
};

TEST_F(Preview, PrintsItsAddressAndServesThePageThere) {
  EXPECT_THAT(server.greeting(), HasSubstr("http://127.0.0.1:" + server.port() + '/'));
  const HttpReply page = server.send("GET /", server.host());
  EXPECT_EQ(page.status, 200);
  EXPECT_EQ(page.body, read_file(KINECUE_SOURCE_DIR "/tools/preview/page/index.html"));
  EXPECT_THAT(page.head, HasSubstr("Content-Security-Policy: default-src 'self'"));
  EXPECT_EQ(server.send("GET /main.js", "Host: localhost:" + server.port() + "\r\n").status, 200);
}

#ifdef __linux__
TEST_F(Preview, ListensOnTheLoopbackAddressAlone) {
  std::array<char, 32> socket{};
  std::snprintf(socket.data(), socket.size(), "%08X:%04X 00000000:0000 0A", htonl(INADDR_LOOPBACK),
                static_cast<unsigned>(std::stoi(server.port())));
  EXPECT_TRUE(read_file("/proc/net/tcp").find(socket.data()) != std::string::npos);
}
#endif

TEST_F(Preview, RefusesAForeignHost) {
  const std::string port = ':' + server.port() + "\r\n";
  for (const std::string& host : {"Host: other.invalid" + port, "Host: localhost.other.invalid" + port,
                                  std::string("Host: 127.0.0.1\r\n"), server.host() + server.host(), std::string()}) {
    EXPECT_EQ(server.send("GET /", host).status, 403) << host;
  }
}

TEST_F(Preview, RefusesAForeignOrigin) {
  EXPECT_EQ(server.call("project", "{}", "Origin: http://127.0.0.1:" + server.port() + "\r\n").status, 200);
  for (const std::string origin : {"http://other.invalid", "http://127.0.0.1", "null"}) {
    EXPECT_EQ(server.call("project", "{}", "Origin: " + origin + "\r\n").status, 403) << origin;
  }
}

TEST_F(Preview, TakesNoRequestFromTheBodyOfARefusedOne) {
  const HttpReply reply = server.call("project", "GET / HTTP/1.1\r\n" + server.host() + "\r\n", "Origin: null\r\n");
  EXPECT_EQ(reply.status, 403);
  EXPECT_THAT(reply.body, Not(HasSubstr("HTTP/1.1")));
}

TEST_F(Preview, ServesNoFileFromDisk) {
  const std::string file = scratch.path("data/game.yaml");
  for (const std::string& path : {file, '/' + file, "/.." + file, "/%2e%2e" + file, std::string("/game.yaml")}) {
    EXPECT_EQ(server.send("GET " + path, server.host()).status, 404) << path;
  }
}

TEST_F(Preview, TakesOnlyShortJsonBodies) {
  const std::string json = server.host() + "Content-Type: application/json\r\n";
  EXPECT_EQ(server.send("POST /api/status", server.host() + "Content-Length: 0\r\n").status, 415);
  EXPECT_EQ(server.send("POST /api/status", json).status, 411);
  EXPECT_EQ(server.send("POST /api/status", json + "Transfer-Encoding: chunked\r\n").status, 400);
  EXPECT_EQ(server.send("DELETE /", server.host()).status, 405);
  EXPECT_EQ(server.call("status", std::string(70'000, ' ') + "{}").status, 413);
  EXPECT_EQ(server.call("status", std::string(30'000, '[') + std::string(30'000, ']')).status, 400);
  EXPECT_EQ(server.call("status", "{}").status, 200);
}

TEST_F(Preview, SaysWhatIsWrongWithACall) {
  struct Case {
    std::string call;
    std::string body;
    int status;
    std::string message;
  };
  for (const Case& wrong : {
           Case{"effects", "{", 400, "must be a JSON object"},
           Case{"effects", R"({"limit": 201})", 400, "'limit' must be a number from 0 to 200"},
           Case{"effect", R"({"name": 1})", 400, "'name' must be"},
           Case{"items", R"({"indices": [-1]})", 400, "'indices' must be"},
           Case{"frame", R"({"name": "slide", "places": {"target": [1e30]}})", 400, "'target' must be"},
           Case{"script", open_session() + '}', 400, "only a machine"},
           Case{"frame", R"({"name": "slide", "time": 1e9})", 400, "'time' must be a number from 0 to 600"},
           Case{"frame", R"({"name": "slide", "params": {"far": [1, 2, 3, 4, 5]}})", 400, "'far' must be"},
           Case{"frame", R"({"name": "slide", "absent": [1]})", 400, "'absent' must be a list of names"},
           Case{"tween", R"({"name": "slid"})", 404, "no tween named 'slid'"},
           Case{"tween", R"({"name": "flood"})", 422, "effects are live at once"},
           Case{"open", R"({"machine": "door"})", 404, "no machine named 'door'"},
           Case{"step", open_session() + R"(, "dt": -1})", 400, "'dt' must be"},
           Case{"step", open_session() + R"(, "spawn": "spark", "count": 101})", 400, "'count' must be"},
           Case{"dance", "{}", 404, "no such call"},
       }) {
    const HttpReply reply = server.call(wrong.call, wrong.body);
    EXPECT_EQ(reply.status, wrong.status) << wrong.body;
    EXPECT_THAT(reply.body, HasSubstr(wrong.message));
  }
}

TEST_F(Preview, DropsTheOldestOfTooManySessions) {
  const std::string oldest = open_session() + '}';
  EXPECT_EQ(server.call("step", oldest).status, 200);
  for (int session = 0; session < 32; ++session) open_session();
  EXPECT_EQ(server.call("step", oldest).status, 410);
}

TEST_F(Preview, GivesTheRuntimesValuesAndTheDatasText) {
  EXPECT_THAT(server.call("frame", R"({"name": "slide", "time": 0.5, "params": {"far": 10}})").body,
              HasSubstr(R"("position":[2.5,)"));
  EXPECT_THAT(server.call("tween", R"({"name": "slide"})").body, HasSubstr(R"("a \"quoted\" <b>\ttext")"));
}

TEST_F(Preview, SaysWhenItsPortIsInUse) {
  const Outcome second = scratch.run("preview data --port " + server.port());
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("port " + server.port() + " is in use"));
}

TEST(PreviewCommand, RefusesAPathThatCannotBeRead) {
  const Outcome outcome = Scratch().run("preview missing --port 0");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("missing"));
}

}  // namespace
}  // namespace kinecue::test
