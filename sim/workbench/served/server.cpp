#include "sim/workbench/served/server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <spawn.h>
#include <sys/wait.h>

#include <future>
#include <random>

#include "sim/commands/core/outputs.h"
#include "sim/input/json/given_files.h"
#include "sim/report/render.h"
#include "sim/run/output_path.h"
#include "sim/text/messages.h"
#include "sim/workbench/calls.h"
#include "sim/workbench/served/opened_edition.h"

namespace lifesim::workbench {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kUsualPort = 8642;  // a browser keeps unsaved changes by port, so they outlive the program
constexpr std::size_t kMostRequestBytes = std::size_t{128} << 20;
constexpr std::size_t kMostCalls = 16;
constexpr std::size_t kConnections = 48;

// From a provider, since the library would otherwise spend far longer compressing than sending.
void send(httplib::Response& response, std::string body, const char* type) {
  const std::size_t size = body.size();
  response.set_content_provider(
      size, type, [kept = std::move(body)](std::size_t from, std::size_t length, httplib::DataSink& sink) {
        return sink.write(kept.data() + from, length);
      });
}

// The calls under way, each with its flag for stopping.
class Calls {
 public:
  // Null when there are too many, or the id is in use.
  std::shared_ptr<std::atomic<bool>> begin(const std::string& id) {
    const std::lock_guard lock(mutex_);
    std::erase_if(flags_, [](const auto& entry) { return entry.second.expired(); });
    auto flag = std::make_shared<std::atomic<bool>>(false);
    return flags_.size() < kMostCalls && flags_.emplace(id, flag).second ? flag : nullptr;
  }

  void stop(const std::string& id) {
    const std::lock_guard lock(mutex_);
    if (const auto found = flags_.find(id); found != flags_.end()) {
      if (const auto flag = found->second.lock()) *flag = true;
    }
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<std::atomic<bool>>> flags_;
};

// A line of JSON for each step of progress, and then the reply. A caller who has left stops the run.
void stream_answer(const std::string& body, std::atomic<bool>& cancelled, httplib::DataSink& sink) {
  constexpr auto kBeat = std::chrono::milliseconds(100);
  std::mutex mutex;
  Json progress{{"stage", ""}, {"done", 0}};
  auto reply = std::async(std::launch::async, [&] {
    Cluster alone;
    return answer(body, alone, cancelled, [&](const std::string& stage, double done) {
      const std::lock_guard lock(mutex);
      progress = {{"stage", stage}, {"done", done}};
    });
  });
  const auto write = [&](const std::string& line) {
    if (!sink.write(line.data(), line.size())) cancelled = true;
  };
  do {
    const std::lock_guard lock(mutex);
    write(line_of({{"progress", progress}}));
  } while (reply.wait_for(kBeat) != std::future_status::ready);
  write(line_of(reply.get()));
  sink.done();
}

std::string new_token() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

// scripts/web.sh builds it beside the program.
std::filesystem::path single_file() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename("lifesim.html");
}

void open_in_browser(std::string address) {
  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), address.data(), nullptr};
  pid_t child = 0;
  if (::posix_spawnp(&child, program.c_str(), nullptr, nullptr, words.data(), environ) == 0)
    std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
}

class Server {
 public:
  explicit Server(const std::string& source) : opened_(source) {
    http_.new_task_queue = [] { return new httplib::ThreadPool(kConnections); };
    // The library's own choice, SO_REUSEPORT, would let a second program share the port.
    http_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_.set_tcp_nodelay(true);
    http_.set_keep_alive_max_count(1);  // the body of a refused request must never be read as another request
    http_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self'; "
          "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"Referrer-Policy", "no-referrer"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      const auto [status, message] = refusal_of(request);
      if (status == 0) return httplib::Server::HandlerResponse::Unhandled;
      response.status = status;
      response.set_content(message, "text/plain; charset=utf-8");
      return httplib::Server::HandlerResponse::Handled;
    });
    add_routes();
  }

  void bind(const Options& options) {
    constexpr std::uint64_t kLastPort = 65'535;
    port_ = static_cast<int>(options.count("port", kUsualPort, 0, kLastPort));
    if (port_ != 0 && http_.bind_to_port(kLoopback, port_)) return;
    if (port_ != 0 && options.has("port"))
      refuse("--port", fmt::format("port {} is in use, or is closed to you", port_),
             "Give another, or 0 for any free one.");
    port_ = http_.bind_to_any_port(kLoopback);
    if (port_ < 0) throw IoError("no port on this computer could be opened for the workbench.");
  }

  std::string address() const { return fmt::format("http://{}:{}{}", kLoopback, port_, root_); }
  void listen() { http_.listen_after_bind(); }

 private:
  // A name that another site has pointed at this computer is not one of ours.
  bool is_own(const std::string& text, std::string_view scheme) const {
    return std::ranges::any_of(std::array{kLoopback, "localhost"},
                               [&](const char* host) { return text == fmt::format("{}{}:{}", scheme, host, port_); });
  }

  bool has_token(const std::string& path) const {
    unsigned differences = path.size() < root_.size() ? 1 : 0;  // in the same time, however much of it is right
    for (std::size_t at = 0; at < std::min(path.size(), root_.size()); ++at) differences |= path[at] ^ root_[at];
    return differences == 0;
  }

  // The status is 0 for a request that may go on.
  std::pair<int, std::string> refusal_of(const httplib::Request& request) const {
    if (!is_own(request.get_header_value("Host"), "") ||
        (request.has_header("Origin") && !is_own(request.get_header_value("Origin"), "http://")))
      return {403, "The workbench answers only its own page, on this computer."};
    if (!has_token(request.path))
      return {403,
              "This is not the workbench's address. Open the one that lifesim workbench printed when it last started."};
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (request.method != "GET" && !request.has_header("Content-Length")))
      return {411, "A request must give its length, and not be compressed."};
    if (request.get_header_value<std::uint64_t>("Content-Length") > kMostRequestBytes)
      return {413,
              fmt::format("The request is past the limit of {} MiB. Open a smaller file.", kMostRequestBytes >> 20)};
    return {};
  }

  void add_routes() {
    using httplib::Request;
    using httplib::Response;
    http_.Get(root_ + "opened", [this](const Request& request, Response& response) {
      Json state = opened_.state(request.get_param_value("stamp"));
      state["can_copy"] = is_input_file(single_file());
      send(response, line_of(state), "application/json");
    });
    http_.Get(root_ + "single-file", [](const Request&, Response& response) {
      send(response, read_file(single_file(), kMostRequestBytes), "application/octet-stream");
    });
    http_.Post(root_ + "stop",
               [this](const Request& request, Response&) { calls_.stop(request.get_param_value("id")); });
    http_.Post(root_ + "call", [this](const Request& request, Response& response) {
      const auto cancelled = calls_.begin(request.get_param_value("id"));
      if (!cancelled)
        return send(response, line_of(failure("too many runs are under way. Stop one, or close a tab, and try again.")),
                    "application/x-ndjson");
      response.set_chunked_content_provider("application/x-ndjson",
                                            [body = request.body, cancelled](std::size_t, httplib::DataSink& sink) {
                                              stream_answer(body, *cancelled, sink);
                                              return true;
                                            });
    });
    http_.Get(root_ + "report.css",
              [](const Request&, Response& response) { send(response, report::html_style(), "text/css"); });
    for (const EmbeddedFile& file : page_files()) {
      const std::string name(file.path.substr(file.path.find('/') + 1));
      const char* const type = name.ends_with(".js")    ? "text/javascript; charset=utf-8"
                               : name.ends_with(".css") ? "text/css; charset=utf-8"
                                                        : "text/html; charset=utf-8";
      http_.Get(root_ + (name == "index.html" ? "" : name),
                [&file, type](const Request&, Response& response) { send(response, std::string(file.text), type); });
    }
  }

  httplib::Server http_;
  OpenedEdition opened_;
  Calls calls_;
  std::string root_ = "/" + new_token() + "/";
  int port_ = 0;
};

}  // namespace

Command workbench_command() {
  return {
      .name = "workbench",
      .summary = "See your game, change it and play it, in a browser",
      .operands = {"[NAME|FILE]", 0, 1},
      .options = {{"port", "N", "The port on this computer, or 0 for any free one; 8642 by default, if that is free"},
                  {"no-open", "", "Only print the address, and open no browser"}},
      .examples = {"workbench my-game.xlsx", "workbench --no-open --port 0"},
      .featured = true};
}

void serve(const Options& options) {
  Server server(options.operands.empty() ? "" : options.operands.front());
  server.bind(options);
  write_output(kStandardOutput, server.address() + "\nThe workbench is at that address. Ctrl+C stops it.\n");
  if (!options.has("no-open")) open_in_browser(server.address());
  server.listen();
  throw IoError("the workbench could no longer listen on its port.");
}

}  // namespace lifesim::workbench
